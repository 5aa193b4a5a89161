"""Gives a checked call its status. docs/running.md defines each."""

import re
from functools import partial

from torch_parity.cases.case import Case
from torch_parity.check.aspects import outcome_text
from torch_parity.check.call import CallCheck
from torch_parity.check.emptiness import is_all_nan, why_it_shows_nothing
from torch_parity.check.expectation import unmet
from torch_parity.check.values import Comparison
from torch_parity.harness.sides import Pair
from torch_parity.results.model import ALL_NAN, SIDE_NAMES, CaseResult, Incident, Status


def result_of(check: CallCheck) -> CaseResult:
    """Returns the result of a checked call, before any known entry is applied."""
    case, pair, comparison = check.case, check.pair, check.comparison
    if comparison is None:
        return uncompared_result(case, pair)
    result = compared_result(case, comparison)
    result.notes = check.notes
    if pair.outcomes == {"raised"}:
        result.status = "refused"
        result.reason = f"Python {outcome_text(pair.python)}\nC++ {outcome_text(pair.cpp)}"
    if not comparison.differences and (fault := _against_the_spec(case, pair)):
        result.status, result.reason = "error", "\n".join(filter(None, [fault, result.reason]))
    if result.status == "match" and case.is_written and case.keys.expect is None:
        if check.policy.refuses_empty and (why := why_it_shows_nothing(case, pair)):
            result.status, result.reason = "error", f"{why}, so a wrong port would pass too"
        elif is_all_nan(pair.python.returned):
            result.notes.append(ALL_NAN)
    return result


def compared_result(case: Case, comparison: Comparison) -> CaseResult:
    """Returns a `match` or a `diverge`."""
    result = case.result("diverge" if comparison.differences else "match")
    result.compared, result.differences = comparison.compared, comparison.differences
    result.largest_error = float(f"{comparison.largest_error:.3g}")
    return result


def uncompared_result(case: Case, pair: Pair) -> CaseResult:
    """Returns the result of a call in which a side neither returned nor raised."""
    ranking: tuple[Status, ...] = ("error", "missing", "crash", "timeout")
    result, faults = case.result(next(s for s in ranking if s in pair.outcomes)), []
    for side, name in SIDE_NAMES.items():
        seen, other = pair.of(side), pair.of("cpp" if side == "python" else "python")
        incident = partial(Incident, side=side, other_side=other.outcome)
        if seen.outcome == "missing":
            result.incidents += [incident(kind="missing", **vars(a)) for a in seen.absences]
        elif seen.outcome == "crash" or seen.outcome == "timeout":
            result.incidents.append(incident(kind=seen.outcome, message=seen.message))
        elif seen.outcome == "error":
            faults.append(f"{name} side: {seen.message}")
        else:
            result.notes.append(f"{name} {outcome_text(seen)}")
    result.reason = "\n".join(faults)
    is_refused_twice = (pair.python.outcome, pair.cpp.outcome) == ("raised", "missing")
    has_only_lists = not case.operands and any(isinstance(value, list) for value in case.inputs)
    if case.is_written and is_refused_twice and has_only_lists:
        result.notes.append("a list stays a list; a tensor is written `{data: [...]}`")
    return result


def _against_the_spec(case: Case, pair: Pair) -> str:
    """Asked only when the sides agree."""
    keys = case.keys
    if pair.outcomes == {"raised"}:
        if case.is_written and not keys.raises:
            return "both sides refuse this case; mend it, or say `raises` if that is its point"
        if isinstance(keys.raises, str) and not _mentions(pair.python.message, keys.raises):
            return f"Python's message does not contain '{keys.raises}'"
        return ""
    if keys.raises:
        return f"the case says `raises`, but both sides {outcome_text(pair.python)}"
    if keys.expect is None:
        return ""
    failures = unmet(keys.expect, case.kind.result_to_expect(case, pair.python), keys.tolerance)
    return "\n".join(f"both sides agree, but not with `expect`: {text}" for text in failures)


def _mentions(message: str, wanted: str) -> bool:
    """As plain text, or else as a regular expression."""
    try:
        return wanted in message or re.search(wanted, message) is not None
    except re.error:
        return False
