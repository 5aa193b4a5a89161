"""Gives a checked call its status. docs/running.md defines each."""

import re
from functools import partial

from torch_parity.cases.case import Case
from torch_parity.check.aspects import outcome_text
from torch_parity.check.call import CallCheck
from torch_parity.check.emptiness import (
    does_nothing,
    is_all_nan,
    why_it_shows_little,
    why_it_shows_nothing,
)
from torch_parity.check.expectation import unmet
from torch_parity.check.fingerprints import add_fingerprints
from torch_parity.check.values import Comparison
from torch_parity.harness.cuda import is_device_assert
from torch_parity.harness.sides import Pair
from torch_parity.results.case_result import ALL_NAN, SIDE_NAMES, CaseResult, Incident, Status


def result_of(check: CallCheck) -> CaseResult:
    """Returns the result of a checked call, before any known entry is applied."""
    case, pair, comparison = check.case, check.pair, check.comparison
    result = compared_result(case, comparison) if comparison else uncompared_result(case, pair)
    result.notes += check.notes
    refusals = ""
    if pair.outcomes == {"raised"}:
        refusals = f"Python {outcome_text(pair.python)}\nC++ {outcome_text(pair.cpp)}"
        if not result.differences:
            result.status, result.reason = "refused", refusals
    # With findings it becomes an `error` once they turn out to be known.
    if result.status != "error" and (fault := _against_the_spec(case, pair, not result.findings)):
        result.reason = "\n".join(filter(None, [fault, refusals]))
        result.status = result.status if result.findings else "error"
    if case.keys.expect is None and result.agrees_on_result and result.status != "error":
        _judge_substance(check, result)
    add_fingerprints(result, case, pair)
    return result


def _judge_substance(check: CallCheck, result: CaseResult) -> None:
    """Refuses or notes an agreement that any two implementations would reach."""
    case, pair = check.case, check.pair
    if case.is_written and result.status == "match":
        if check.policy.refuses_empty and (why := why_it_shows_nothing(case, pair)):
            result.status, result.reason = "error", f"{why}, so a wrong port would pass too"
            return
        if case.keys.python is not None and does_nothing(case, pair.python):
            result.status = "error"
            result.reason = "the snippets return nothing and change no input; add a `return`"
            return
    if why := why_it_shows_little(case, pair.python):
        result.shows_little = True
        result.notes.append(f"it shows little: {why}")
    elif case.is_written and is_all_nan(pair.python.returned):
        result.notes.append(ALL_NAN)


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


def _against_the_spec(case: Case, pair: Pair, sides_agree: bool) -> str:
    """Holds Python to `raises` and `expect`, whatever C++ did."""
    keys, python = case.keys, pair.python
    if python.outcome == "raised":
        if pair.outcomes == {"raised"} and case.is_written and not keys.raises:
            return "both sides refuse this case; mend it, or say `raises` if that is its point"
        has_text = isinstance(keys.raises, str) and not is_device_assert(python.message)
        if has_text and not _mentions(python.message, str(keys.raises)):
            return f"Python's message does not contain '{keys.raises}'"
        if keys.expect is not None and not keys.raises and not python.has_result:
            return f"the case has an `expect`, but Python {outcome_text(python)}"
    elif python.outcome == "returned" and keys.raises:
        who = "both sides" if sides_agree else "Python"
        return f"the case says `raises`, but {who} {outcome_text(python)}"
    if keys.expect is None or keys.raises or not python.has_result:
        return ""
    opening = "both sides agree, but not with" if sides_agree else "Python does not meet"
    failures = unmet(keys.expect, case.kind.result_to_expect(case, python), keys.tolerance)
    return "\n".join(f"{opening} `expect`: {text}" for text in failures)


def _mentions(message: str, wanted: str) -> bool:
    """As plain text, or else as a regular expression."""
    try:
        return wanted in message or re.search(wanted, message) is not None
    except re.error:
        return False
