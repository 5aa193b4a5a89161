"""The score, and the text that lists the survivors and the unobservable mutants."""

from collections import Counter
from collections.abc import Iterator, Sequence

from torch_parity.results.case_result import SIDE_NAMES

from .running import Outcome

TARGET_PERCENT = 98


def meets_target(outcomes: Sequence[Outcome]) -> bool:
    """Whether each side has at least the target's share of its observable mutants caught."""
    for side in SIDE_NAMES:
        counts = Counter(o.verdict for o in outcomes if o.mutant.side == side)
        if 100 * counts["caught"] < TARGET_PERCENT * (counts["caught"] + counts["survived"]):
            return False
    return True


def report(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Yields the lines of the report. The survivors and the scores come last."""
    ordered = sorted(outcomes, key=lambda outcome: (outcome.mutant.file, outcome.mutant.line))
    sides = {
        name: [o for o in ordered if o.mutant.side == side] for side, name in SIDE_NAMES.items()
    }
    for name, of_side in sides.items():
        excused = [outcome for outcome in of_side if outcome.verdict == "unobservable"]
        for reason in sorted({outcome.excuse for outcome in excused}):
            yield f"\n{name}, unobservable: {reason}"
            yield from (_described(outcome) for outcome in excused if outcome.excuse == reason)
    if refuted := [outcome for outcome in ordered if outcome.excuse and outcome.attempt.failure]:
        yield "\nCaught in spite of an excuse:"
        for outcome in refuted:
            yield f"{_described(outcome)}\n    {outcome.excuse}; but {outcome.attempt.failure}"
    for name, of_side in sides.items():
        if survivors := [outcome for outcome in of_side if outcome.verdict == "survived"]:
            yield f"\n{name}, survivors:"
            yield from (f"{_described(outcome)}\n    {_coverage(outcome)}" for outcome in survivors)
    yield ""
    yield from (f"{name}: {_score(of_side)}" for name, of_side in sides.items() if of_side)


def _described(outcome: Outcome) -> str:
    mutant = outcome.mutant
    return f"  {mutant.id}  {mutant.file}:{mutant.line}  {mutant.change}"


def _coverage(outcome: Outcome) -> str:
    if not outcome.reaching:
        return "no shared case executes the statement"
    run, reaching = outcome.attempt.cases_run, outcome.reaching
    limited = f"; only {run:,} were run" if run < reaching else ""
    return f"cases that execute the statement: {reaching:,}{limited}"


def _score(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.verdict for outcome in outcomes)
    caught, observable = counts["caught"], counts["caught"] + counts["survived"]
    # Rounded down, so that a score below the target never reads as the target.
    score = f"{1000 * caught // observable / 10}% of {observable}" if observable else "none"
    return (
        f"{len(outcomes)} drawn, {caught} caught, {counts['unobservable']} unobservable, "
        f"{counts['survived']} survived; score {score}"
    )
