"""The gate's one rule. `run`, `explore`, `diff`, `merge` and every report ask here."""

from torch_parity.results.changes import Changes
from torch_parity.results.model import Results


def obstacle(results: Results) -> str:
    """Says why a run cannot pass whatever its cases show, or returns "" if it can."""
    if not results.complete:
        return "the run is incomplete"
    return "" if results.ran_cases else "no case ran"


def passes(results: Results) -> bool:
    """Whether a run passes by itself: it is complete, ran a case, and nothing in it fails."""
    return not (obstacle(results) or results.problems or any(results.failures()))


def passes_with(changes: Changes) -> bool:
    """Whether a run passes against a baseline: it is complete, ran a case, and is no worse."""
    return not (obstacle(changes.new) or changes.regressions)


def is_idle_shard(results: Results) -> bool:
    """Whether this is a sound shard with nothing to run. Only all shards together need a case."""
    has_nothing = not results.ran_cases and not results.problems and not results.regressions
    return results.selection.shard is not None and results.complete and has_nothing
