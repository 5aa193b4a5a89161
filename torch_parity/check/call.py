"""The one way to check a call: its retries, its comparison, and the guards against an empty pass.

The check is a generator. It yields each call that it wants made and is sent the sides' answers, so
that many checks can share one exchange with the servers.
"""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import TypeVar, cast

from torch_parity.cases.case import Case
from torch_parity.cases.input_variants import in_float64
from torch_parity.check.aspects import compare
from torch_parity.check.emptiness import returns_nothing
from torch_parity.check.values import Comparison
from torch_parity.harness.protocol import Observation
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.results.model import Aspect, Difference
from torch_parity.spec.keys import Tolerance

# Float32 values can leave the tolerance by rounding alone, by up to this share of the largest.
ROUNDING_SHARE = 1e-4

Checked = TypeVar("Checked")
Checking = Generator[CallRequest, Pair, Checked]


@dataclass(frozen=True)
class Policy:
    """What may differ from one use of the check to another. The defaults are for torch's APIs."""

    ignored_properties: tuple[str, ...] = ()
    compares_effects: bool = True
    """If false, effects on the inputs count only for a call that returns nothing."""
    rounding_aspects: tuple[Aspect, ...] = ("gradients",)
    """The aspects in which a float32 difference passes if it is small and is gone in float64."""
    noise_factor: float = 0
    """A difference is small too if it is at most this many times Python's own rounding error."""
    refuses_empty: bool = False
    """A written case that shows nothing is an `error`. If false, an all-NaN one gets a note."""


@dataclass
class CallCheck:
    """One call, made on both sides and compared."""

    case: Case
    policy: Policy
    pair: Pair
    differentiated: bool
    comparison: Comparison | None = None
    """None unless each side returned or raised."""
    notes: list[str] = field(default_factory=list)
    is_imprecise: bool = False
    """It agrees in float64, but differs in float32 by more than rounding."""


def check_call(case: Case, policy: Policy, is_float32: bool) -> Checking[CallCheck]:
    """Makes a call and compares it. `is_float32` says that it can be repeated in float64."""
    check = CallCheck(case, policy, (yield CallRequest(case, True)), differentiated=True)
    if _may_be_refused_for_grad(case, check.pair):
        check.pair, check.differentiated = (yield CallRequest(case, False)), False
        if check.pair.outcomes != {"raised"}:
            check.notes.append("both sides refuse to differentiate this call, so it ran without")
    if check.pair.is_comparable:
        check.comparison = _compared(case, check.pair, policy)
        if is_float32 and not check.pair.python.is_random:
            yield from _settle_rounding(check, check.comparison)
    return check


def advance(checking: Checking[Checked], answer: Pair) -> CallRequest | Checked:
    """Gives a check the sides' answer, and returns its next request or its result."""
    try:
        return checking.send(answer)
    except StopIteration as end:
        return cast(Checked, end.value)


def complete(
    checking: Checking[Checked],
    observe: Callable[[CallRequest], Pair],
    pending: CallRequest | None = None,
) -> Checked:
    """Runs a check to its end, one call at a time, from its start or from a `pending` request."""
    state: CallRequest | Checked = pending or next(checking)
    while isinstance(state, CallRequest):
        state = advance(checking, observe(state))
    return state


def _may_be_refused_for_grad(case: Case, pair: Pair) -> bool:
    if pair.outcomes != {"raised"}:
        return False
    by_default = any(o.requires_grad is None and o.is_differentiable for o in case.operands)
    stages = {pair.python.stage, pair.cpp.stage}
    return (by_default and stages <= {"construction", "call"}) or "backward" in stages


def _compared(case: Case, pair: Pair, policy: Policy) -> Comparison:
    comparison = compare(case, pair)
    with_effects = policy.compares_effects or returns_nothing(pair.python)
    kept = (d for d in comparison.differences if d.what not in policy.ignored_properties)
    comparison.differences = [d for d in kept if with_effects or d.aspect != "effects"]
    return comparison


def _settle_rounding(check: CallCheck, comparison: Comparison) -> Checking[None]:
    """Drops the differences that are only float32's rounding."""
    policy = check.policy
    suspects = [d for d in comparison.differences if d.aspect in policy.rounding_aspects]
    large = [d for d in suspects if not d.is_within(ROUNDING_SHARE)]
    if not suspects or not all(d.worst for d in suspects) or (large and not policy.noise_factor):
        return
    wider = in_float64(check.case)
    again = yield CallRequest(wider, check.differentiated, in_float64=True)
    if again.outcomes != {"returned"}:
        return
    settled, aspects = _compared(wider, again, policy), dict.fromkeys(d.aspect for d in suspects)
    still_differs = any(d.aspect in policy.rounding_aspects for d in settled.differences)
    if still_differs or aspects.keys() - settled.compared:
        return
    if large and not _are_noise(large, check, again.python):
        check.is_imprecise = True
        return
    comparison.differences = [d for d in comparison.differences if d.aspect not in aspects]
    check.notes.append(f"only rounding differs in {', '.join(aspects)}: the two agree in float64")


def _are_noise(differences: list[Difference], check: CallCheck, in_double: Observation) -> bool:
    """For a value that should be 0, such as the gradient of a bias before a norm."""
    exact = Tolerance(rtol=0.0, atol=1e-30, reason="to measure the error")
    own = compare(check.case.changed(tolerance=exact), Pair(check.pair.python, in_double))
    noise = {(d.aspect, d.where): d.error for d in own.differences if d.worst}
    factor = check.policy.noise_factor
    limits = ((d.error, factor * noise.get((d.aspect, d.where), 0)) for d in differences)
    return all(error <= limit < math.inf for error, limit in limits)
