"""Checks the cases of torch's own APIs, one at a time or in batches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.input_variants import other_precision
from torch_parity.check.aspects import compare_inference, outcome_text
from torch_parity.check.call import Checking, Policy, advance, check_call, complete
from torch_parity.check.facts import facts_of
from torch_parity.check.fingerprints import add_fingerprints
from torch_parity.check.known import KnownList
from torch_parity.check.rounding import ROUNDING_SHARE, Allowance
from torch_parity.check.status import compared_result, result_of, uncompared_result
from torch_parity.check.tolerances import Tolerances
from torch_parity.check.uninitialised import blank_outputs, blank_uninitialised
from torch_parity.harness.sides import CallRequest, Pair, Sides
from torch_parity.harness.snapshot import snapshots_in
from torch_parity.results.case_result import ASPECTS, CaseResult
from torch_parity.spec.condition import TooCostly, holds
from torch_parity.support.errors import ParityError
from torch_parity.support.memory import exhaustion

_LAST_BITS = Policy(tolerances=Tolerances(last_bits=True))
_STATED = Policy(allowance=Allowance())
_STATED_ROUNDING = Allowance(usual=True, cancelled_share=0)
_NOISE_FACTOR = 4
_SCALED = Policy(
    allowance=Allowance(
        dict.fromkeys(ASPECTS, 1e-5) | {"gradients": ROUNDING_SHARE},
        noise_factor=_NOISE_FACTOR,
        usual=True,
    )
)
# An entry may record a difference in rounding, and would go stale if its example passed for that.
_EXAMPLE = Policy(allowance=Allowance(usual=True))


@dataclass
class Checker:
    """Turns a case into its result, with the known entries applied."""

    sides: Sides
    known: KnownList
    is_one_build: bool = False
    """Whether both sides run the same kernels on the CPU."""

    def run(self, case: Case, cpp_case: Case | None = None) -> CaseResult:
        """Checks one case. If there is a `cpp_case`, C++ is given that in its place."""
        checking = self._checking(case, may_settle_rounding=cpp_case is None)
        result = complete(checking, lambda asked: self._observe(asked._replace(cpp_case=cpp_case)))
        if self.known.may_damage_memory(case):  # Also without a crash, and a later case would pay.
            self.sides.restart()
        return result

    def run_together(self, cases: list[Case]) -> Iterator[tuple[int, CaseResult]]:
        """Checks many cases in a few exchanges, and yields each index and result once known."""
        waiting = {}
        for index, case in enumerate(cases):
            if self.known.may_damage_memory(case) or self.known.timeout_for(case):
                yield index, self.run(case)
            else:
                checking = self._checking(case, may_settle_rounding=True)
                waiting[index] = checking, next(checking)
        while waiting:
            asked, waiting = waiting, {}
            pairs = self.sides.observe_some([request for _, request in asked.values()])
            for (index, (checking, request)), pair in zip(asked.items(), pairs, strict=True):
                if pair is None:
                    yield index, complete(checking, self._observe, request)
                    continue
                state = advance(checking, self._blanked(request.case, pair))
                if isinstance(state, CallRequest):
                    waiting[index] = checking, state
                else:
                    yield index, state

    def _observe(self, request: CallRequest) -> Pair:
        seconds = self.known.timeout_for(request.case)
        with self.sides.python.waiting_at_most(seconds), self.sides.cpp.waiting_at_most(seconds):
            pair = self.sides.observe(request)
        for seen in (pair.python, pair.cpp):
            # A size that was read out of bounds says nothing of this machine.
            if exhaustion(seen.message) and self.known.may_damage_memory(request.case):
                seen.outcome = "crash"
        return self._blanked(request.case, pair)

    def _blanked(self, case: Case, pair: Pair) -> Pair:
        if case.kind.calls_api:
            traits = self.sides.catalog.api(case.api).traits
            is_unwritten = self._why_unwritten(case)
            for seen in (pair.python, pair.cpp):
                blank_uninitialised(seen, case, traits.uninitialised)
                if is_unwritten:
                    blank_outputs(seen)
        return pair

    def _checking(self, case: Case, may_settle_rounding: bool) -> Checking[CaseResult]:
        if case.is_bundled and case.keys.raises and self.sides.device_for(case) != "cpu":
            case = case.changed(raises=True)  # The stated text is that of the CPU's kernel.
        if case.meta:
            result = yield from _check_inference(case)
        else:
            precision = other_precision(case) if may_settle_rounding else None
            check = yield from check_call(case, self._policy(case), precision)
            if case.id in self.known.without_patch and check.pair.outcomes == {"raised"}:
                # The patch makes C++ refuse it as Python does, which is no fault of the case.
                check.case = case.changed(raises=case.keys.raises or True)
            result = result_of(check)
            if result.shows_little and (reason := self._why_unwritten(case)):
                result.notes.append(f"its values are blanked: {reason}")
        if self.sides.device_for(case) != self.sides.device:
            result.notes.append("it ran on the CPU, as the bundled snippets do")
        self.known.mark(case, result)
        return result

    def _policy(self, case: Case) -> Policy:
        if case.keys.tolerance:
            return _STATED
        is_example = case.id in self.known.by_example
        if not (case.is_bundled and self.is_one_build):
            return _EXAMPLE if is_example else _SCALED
        rounding = self.sides.catalog.api(case.api).traits.rounding
        if rounding is None or (rounding.when and not _meets(case, rounding.when, "rounding")):
            return _LAST_BITS
        tolerances = Tolerances(epsilons=rounding.epsilons)
        noise_factor = 0 if is_example else _NOISE_FACTOR
        allowance = replace(_STATED_ROUNDING, noise_factor=noise_factor)
        return Policy(tolerances=tolerances, allowance=allowance)

    def _why_unwritten(self, case: Case) -> str:
        """Says why the call's values are not compared, or returns "" if they are."""
        traits = self.sides.catalog.api(case.api).traits
        condition = traits.uninitialised_when if case.kind.calls_api else None
        if not (condition and _meets(case, condition, "uninitialised_when")):
            return ""
        return traits.uninitialised_reason or "its spec's `uninitialised_when` holds"


def inference_requests(case: Case) -> tuple[CallRequest, CallRequest]:
    """Returns the real call of a `[meta]` case, and the one to make on the meta device."""
    real = on_meta = case.without_grad(case.operands)
    if not case.operands or "device" in case.options:
        on_meta = real.changed(options=real.options | {"device": torch.device("meta")})
    return CallRequest(real, False), CallRequest(on_meta, False, "meta")


def _check_inference(case: Case) -> Checking[CaseResult]:
    real_request, meta_request = inference_requests(case)
    real = yield real_request
    if not real.is_comparable:
        return uncompared_result(case, real)
    if real.outcomes != {"returned"}:
        return case.result("skip", "the real call does not return on both sides")
    if not all(operand.is_strided for operand in case.operands):
        return case.result("skip", "sparse tensors have no form on the meta device")
    predicted = yield meta_request
    if predicted.cpp.outcome == "missing":
        return case.result("skip", "C++ cannot be asked for this call on the meta device")
    if not predicted.is_comparable:
        return uncompared_result(case, predicted)
    if not any(snapshots_in(real.python.result)):
        return case.result("skip", "the call returns no tensor to predict")
    comparison = compare_inference(real, predicted)
    if comparison.compared:
        result = compared_result(case, comparison)
        add_fingerprints(result, case, predicted)
        return result
    why = outcome_text(predicted.python)[:160]
    return case.result("skip", f"neither side makes a prediction: Python {why}")


def _meets(case: Case, condition: str, key: str) -> bool:
    try:
        return holds(condition, facts_of(case))
    except TooCostly as error:
        message = f"`{key}` cannot judge {case.id}: {error}"
        raise ParityError(message, case.source) from None
