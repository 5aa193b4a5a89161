"""The gate's one rule. `run`, `explore`, `diff`, `merge` and every report ask here."""

from torch_parity.results.changes import compare_runs
from torch_parity.results.model import Results


def obstacle(results: Results) -> str:
    """Says why a run cannot pass whatever its cases show, or returns "" if it can."""
    if not results.complete:
        return "the run is incomplete"
    return "" if results.ran_cases else "no case ran"


def passes(results: Results, baseline: Results | None = None) -> bool:
    """Whether a run passes: it is complete, ran a case, and has no regression.

    Without a baseline, every failing case and every problem is a regression.
    """
    if obstacle(results):
        return False
    if baseline is None:
        return not results.problems and not any(results.failures())
    return not compare_runs(baseline, results).regressions


def is_idle_shard(results: Results) -> bool:
    """Whether this is a sound shard with nothing to run. Only all shards together need a case."""
    has_nothing = not results.ran_cases and not results.problems and not results.regressions
    return results.selection.shard is not None and results.complete and has_nothing
