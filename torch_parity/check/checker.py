"""The one runner: a case in, its result out."""

import re
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import TypeVar

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.describe import describe
from torch_parity.cases.input_variants import in_float64
from torch_parity.check.aspects import compare, compare_inference, outcome_text
from torch_parity.check.expectation import unmet
from torch_parity.check.uninitialised import blank_outputs, blank_uninitialised
from torch_parity.check.values import Comparison, is_all_nan, snapshots_in
from torch_parity.support.errors import ParityError
from torch_parity.check.facts import facts_of
from torch_parity.check.known import KnownList
from torch_parity.harness.sides import Pair, Question, Sides
from torch_parity.results.model import ALL_NAN, CaseResult, Incident, Side, Source, Status
from torch_parity.spec.condition import TooCostly, holds

# Float32 gradients can leave the tolerance by rounding alone, by up to this share of the largest.
ROUNDING_SHARE = 1e-4
COMPARABLE = {"returned", "raised"}

_Outcome = TypeVar("_Outcome")
_Asking = Generator[Question, Pair, _Outcome]
"""Yields each call that it wants observed, so that many cases can share one exchange."""


def bare_result(case: Case, status: Status, reason: str = "") -> CaseResult:
    source = Source(file=case.source.file, line=case.source.line) if case.source else None
    return CaseResult(id=case.id, api=case.api, status=status, reason=reason, source=source)


class Runner:
    def __init__(self, sides: Sides, known: KnownList) -> None:
        self.sides = sides
        self.known = known

    def run(self, case: Case, cpp_case: Case | None = None) -> CaseResult:
        """`cpp_case` is what C++ is given instead, to measure whether the difference shows."""
        judging = self._judging(case, may_settle_rounding=cpp_case is None)
        result = self._finished(judging, next(judging), cpp_case)
        if self.known.may_damage_memory(case):  # Also without a crash, and a later case would pay.
            self.sides.restart()
        return result

    def run_together(self, cases: list[Case]) -> Iterator[tuple[int, CaseResult]]:
        """As `run` on each, in a few exchanges. Each result comes once known, with its index."""
        waiting = {}
        for index, case in enumerate(cases):
            if self.known.may_damage_memory(case):
                yield index, self.run(case)
            else:
                judging = self._judging(case, may_settle_rounding=True)
                waiting[index] = judging, next(judging)
        while waiting:
            asked, waiting = waiting, {}
            pairs = self.sides.observe_some([question for _, question in asked.values()])
            for (index, (judging, question)), pair in zip(asked.items(), pairs, strict=True):
                state = _resumed(judging, pair) if pair else self._finished(judging, question)
                if isinstance(state, Question):
                    waiting[index] = judging, state
                else:
                    yield index, state

    def _finished(
        self,
        judging: _Asking[CaseResult],
        state: Question | CaseResult,
        cpp_case: Case | None = None,
    ) -> CaseResult:
        while isinstance(state, Question):
            state = _resumed(judging, self.sides.observe(*state, cpp_case=cpp_case))
        return state

    def _judging(self, case: Case, may_settle_rounding: bool) -> _Asking[CaseResult]:
        result = yield from (
            self._inference(case) if case.meta else self._call(case, may_settle_rounding)
        )
        self.known.mark(case, result)
        if result.status != "match":
            result.call = describe(case)
        return result

    def _observe(self, case: Case, differentiate: bool) -> _Asking[Pair]:
        pair = yield Question(case, differentiate)
        if case.snippets:
            return pair
        traits = self.sides.catalog.api(case.api).traits
        for observation in (pair.python, pair.cpp) if traits.uninitialised else ():
            blank_uninitialised(observation, case, traits.uninitialised)
        if traits.uninitialised_when and _meets(case, traits.uninitialised_when):
            blank_outputs(pair.python)
            blank_outputs(pair.cpp)
        return pair

    def _call(self, case: Case, may_settle_rounding: bool) -> _Asking[CaseResult]:
        notes = []
        pair = yield from self._observe(case, differentiate=True)
        if may_be_refused_for_grad(case, pair):
            pair = yield from self._observe(case, differentiate=False)
            if pair.outcomes != {"raised"}:
                notes.append("both sides refuse to differentiate this call, so it ran without")
        if not pair.outcomes <= COMPARABLE:
            return without_comparison(case, pair)
        comparison = compare(case, pair)
        if may_settle_rounding and (yield from self._is_rounding(case, pair, comparison)):
            comparison.differences = [d for d in comparison.differences if d.aspect != "gradients"]
            notes.append("float32 gradients differ by rounding alone: they agree in float64")
        result = judged(case, pair, comparison, notes)
        is_unguarded = case.is_written and case.expect is None and result.status == "match"
        if is_unguarded and is_all_nan(pair.python["result"]):
            result.notes.append(ALL_NAN)
        return result

    def _is_rounding(self, case: Case, pair: Pair, comparison: Comparison) -> _Asking[bool]:
        gradients = [d for d in comparison.differences if d.aspect == "gradients"]
        if not gradients or pair.python["is_random"]:
            return False
        has_singles = any(o.tensor.dtype == torch.float32 for o in case.operands)
        if not has_singles or not all(d.is_within(ROUNDING_SHARE) for d in gradients):
            return False
        wider = in_float64(case)
        again = yield from self._observe(wider, differentiate=True)
        if again.outcomes != {"returned"}:
            return False
        settled = compare(wider, again)
        return "gradients" in settled.compared and all(
            d.aspect != "gradients" for d in settled.differences
        )

    def _inference(self, case: Case) -> _Asking[CaseResult]:
        constants, on_meta = inference_calls(case)
        real = yield from self._observe(constants, differentiate=False)
        if not real.outcomes <= COMPARABLE:
            return without_comparison(case, real)
        if real.outcomes != {"returned"}:
            return bare_result(case, "skip", "the real call does not return on both sides")
        if not all(operand.is_strided for operand in case.operands):
            return bare_result(case, "skip", "sparse tensors have no form on the meta device")
        predicted = yield Question(on_meta, differentiate=False, device="meta")
        if predicted.cpp["outcome"] == "missing":
            return bare_result(case, "skip", "C++ cannot be asked for this call on the meta device")
        if not predicted.outcomes <= COMPARABLE:
            return without_comparison(case, predicted)
        if not any(snapshots_in(real.python["result"])):
            return bare_result(case, "skip", "the call returns no tensor to predict")
        comparison = compare_inference(real, predicted)
        if comparison.compared:
            return _compared(case, comparison)
        side, silent = (
            ("Python", predicted.python)
            if predicted.python["outcome"] == "raised"
            else ("C++", predicted.cpp)
        )
        return bare_result(case, "skip", f"no prediction: {side} {outcome_text(silent)[:160]}")


def _meets(case: Case, condition: str) -> bool:
    try:
        return holds(condition, facts_of(case))
    except TooCostly as error:
        message = f"`uninitialised_when` cannot judge {case.id}: {error}"
        raise ParityError(message, case.source) from None


def _resumed(judging: _Asking[CaseResult], answer: Pair) -> Question | CaseResult:
    try:
        return judging.send(answer)
    except StopIteration as end:
        result: CaseResult = end.value
        return result


def inference_calls(case: Case) -> tuple[Case, Case]:
    """The real call of a `[meta]` case, and the one to make on the meta device."""
    real = case.with_operands({o: replace(o, requires_grad=False) for o in case.operands})
    if case.operands and "device" not in case.options:
        return real, real
    return real, replace(real, options=real.options | {"device": torch.device("meta")})


def may_be_refused_for_grad(case: Case, pair: Pair) -> bool:
    if pair.outcomes != {"raised"}:
        return False
    by_default = any(o.requires_grad is None and o.is_differentiable for o in case.operands)
    stages = (pair.python["stage"], pair.cpp["stage"])
    return (by_default and not any(s.startswith("step") for s in stages)) or "backward" in stages


def judged(case: Case, pair: Pair, comparison: Comparison, notes: list[str]) -> CaseResult:
    result = _compared(case, comparison)
    result.notes = notes
    if pair.outcomes == {"raised"}:
        result.status = "refused"
        result.reason = f"Python {outcome_text(pair.python)}\nC++ {outcome_text(pair.cpp)}"
    if not comparison.differences and (fault := _against_the_spec(case, pair)):
        result.status, result.reason = "error", "\n".join(filter(None, [fault, result.reason]))
    return result


def _compared(case: Case, comparison: Comparison) -> CaseResult:
    result = bare_result(case, "diverge" if comparison.differences else "match")
    result.compared, result.differences = comparison.compared, comparison.differences
    result.largest_error = float(f"{comparison.largest_error:.3g}")
    return result


def without_comparison(case: Case, pair: Pair) -> CaseResult:
    incidents, faults, others = [], [], []
    names: dict[Side, str] = {"cpp": "C++", "python": "Python"}
    for side, name in names.items():
        seen = pair.cpp if side == "cpp" else pair.python
        if seen["outcome"] == "missing":
            incidents += [Incident(kind="missing", side=side, **vars(a)) for a in seen["absences"]]
        elif seen["outcome"] in ("crash", "timeout"):
            incidents.append(Incident(kind=seen["outcome"], side=side, message=seen["message"]))
        elif seen["outcome"] == "error":
            faults.append(f"{name} side: {seen['message']}")
        else:
            others.append(f"{name} {outcome_text(seen)}")
    ranking: tuple[Status, ...] = ("error", "missing", "crash", "timeout")
    result = bare_result(case, next(s for s in ranking if s in pair.outcomes), "\n".join(faults))
    result.incidents, result.notes = incidents, others
    is_refused_twice = (pair.python["outcome"], pair.cpp["outcome"]) == ("raised", "missing")
    has_only_lists = not case.operands and any(isinstance(value, list) for value in case.inputs)
    if case.is_written and is_refused_twice and has_only_lists:
        result.notes.append("a list stays a list; a tensor is written `{data: [...]}`")
    return result


def _against_the_spec(case: Case, pair: Pair) -> str:
    """Asked only when the sides agree."""
    if pair.outcomes == {"raised"}:
        if case.is_written and not case.raises:
            return "both sides refuse this case; mend it, or say `raises` if that is its point"
        if isinstance(case.raises, str) and not _mentions(pair.python["message"], case.raises):
            return f"Python's message does not contain '{case.raises}'"
        return ""
    if case.raises:
        return f"the case says `raises`, but both sides {outcome_text(pair.python)}"
    if case.expect is None:
        return ""
    failures = unmet(case.expect, pair.python["result"], case.tolerance)
    return "\n".join(f"both sides agree, but not with `expect`: {text}" for text in failures)


def _mentions(message: str, wanted: str) -> bool:
    """As plain text, or else as a regular expression."""
    try:
        return wanted in message or re.search(wanted, message) is not None
    except re.error:
        return False
