"""The one way to check a call: its retries, its comparison, and the guards against an empty pass.

The check is a generator. It yields each call that it wants made and is sent the sides' answers, so
that many checks can share one exchange with the servers.
"""

import functools
from collections.abc import Callable, Container, Generator
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.input_variants import in_precision
from torch_parity.check.aspects import compare
from torch_parity.check.emptiness import returns_nothing
from torch_parity.check.rounding import (
    Allowance,
    Distances,
    Evidence,
    as_computed,
    is_rounding_by_its_size,
)
from torch_parity.check.tolerances import Tolerances
from torch_parity.check.values import Comparison, Place
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.results.case_result import Side

_LAST_EPSILONS = 8

Checked = TypeVar("Checked")
Checking = Generator[CallRequest, Pair, Checked]


@dataclass(frozen=True)
class Policy:
    """What may differ from one use of the check to another. The defaults are for torch's APIs."""

    ignored_properties: tuple[str, ...] = ()
    compares_effects: bool = True
    """If false, effects on the inputs count only for a call that returns nothing."""
    tolerances: Tolerances = field(default_factory=Tolerances)
    allowance: Allowance | None = None
    """For differences that may be rounding. None: no difference is."""
    refuses_empty: bool = False
    """A written case that shows nothing is an `error`. If false, it gets a note."""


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


def check_call(case: Case, policy: Policy, precision: torch.dtype | None) -> Checking[CallCheck]:
    """Makes a call and compares it. It can be repeated in `precision`, to recognise rounding."""
    check = CallCheck(case, policy, (yield CallRequest(case, True)), differentiated=True)
    if _may_be_refused_for_grad(case, check.pair):
        check.pair, check.differentiated = (yield CallRequest(case, False)), False
        if check.pair.outcomes != {"raised"}:
            check.notes.append("both sides refuse to differentiate this call, so it ran without")
    if check.pair.is_comparable:
        found = compare_by(case, check.pair, policy, is_draft=policy.allowance is not None)
        if policy.allowance and any(distance.is_outside for distance in found.distances.values()):
            rounded = yield from _rounded_places(check, found, policy.allowance, precision)
            found = compare_by(case, check.pair, policy, rounded)
        check.comparison = found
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


def compare_by(
    case: Case, pair: Pair, policy: Policy, rounded: Container[Place] = (), is_draft: bool = False
) -> Comparison:
    """Compares two observations under a policy. The `rounded` places differ by rounding alone."""
    tolerances, stated = policy.tolerances, case.keys.tolerance
    if stated is not tolerances.stated:
        tolerances = replace(tolerances, stated=stated)
    comparison = compare(case, pair, tolerances, rounded, is_draft)
    with_effects = policy.compares_effects or returns_nothing(pair.python)
    kept = (d for d in comparison.differences if d.what not in policy.ignored_properties)
    comparison.differences = [d for d in kept if with_effects or d.aspect != "effects"]
    return comparison


def _rounded_places(
    check: CallCheck, comparison: Comparison, allowance: Allowance, precision: torch.dtype | None
) -> Checking[set[Place]]:
    """Returns the places that differ by rounding alone, and adds a note of them to the check."""
    distances = comparison.distances.items()
    outside = {p: as_computed(found, check.case) for p, found in distances if found.is_outside}
    suspects = {p: found for p, found in outside.items() if allowance.may_cover(p[0], found)}
    if not suspects:
        return set()
    evidence = (yield from _second_call(check, comparison, precision)) if precision else None
    rounded, imprecise = set[Place](), set[Place]()
    for place, found in suspects.items():
        if not (evidence and evidence.has_other_precision(place, found)):
            if allowance.usual and is_rounding_by_its_size(place, found, check.pair.python):
                rounded.add(place)
        elif evidence.shrinks(place, found):
            # A random call takes other numbers in another precision, and perhaps another path.
            is_last_bits = found.error <= _LAST_EPSILONS * found.epsilon * found.scale
            is_sure = found.is_usual or is_last_bits or not check.pair.python.is_random
            is_small = is_sure and evidence.is_small(place, found, allowance)
            (rounded if is_small else imprecise).add(place)
    check.is_imprecise = bool(imprecise) and outside.keys() == rounded | imprecise
    if rounded:
        aspects = ", ".join(dict.fromkeys(place[0] for place in suspects if place in rounded))
        why = (
            "the two agree in float64" if evidence and precision == torch.float64 else "it is tiny"
        )
        check.notes.append(f"only rounding differs in {aspects}: {why}")
    return rounded


def _second_call(
    check: CallCheck, comparison: Comparison, precision: torch.dtype
) -> Checking[Evidence | None]:
    other = in_precision(check.case, precision)
    places = tuple(found.where for found in comparison.differences)
    request = CallRequest(other, check.differentiated, precision=precision, places=places)
    first, again = check.pair, (yield request)
    if (again.python.outcome, again.cpp.outcome) != (first.python.outcome, first.cpp.outcome):
        return None
    usual = Tolerances(check.case.keys.tolerance, allows_float_constants=True)
    between_sides = compare(other, again, usual, is_draft=True)
    if not set(between_sides.compared).issuperset(comparison.compared):
        return None

    @functools.cache
    def within_side(side: Side) -> Distances:
        precisions = Pair(again.of(side), first.of(side))
        return compare(other, precisions, usual, is_draft=True).distances

    return Evidence(between_sides.distances, within_side)
