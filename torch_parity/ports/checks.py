"""Runs one call of a port, or of one of its layers, on both sides and compares it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.input_variants import in_float64
from torch_parity.check.aspects import compare
from torch_parity.check.values import Comparison
from torch_parity.check.checker import COMPARABLE, ROUNDING_SHARE, may_be_refused_for_grad
from torch_parity.harness.servers import Observation
from torch_parity.harness.sides import Pair
from torch_parity.check.emptiness import returns_nothing
from torch_parity.ports.requests import Model
from torch_parity.results.model import Difference
from torch_parity.spec.model import Tolerance

# How a result lies in memory is a port's own business, and so is how many numbers it draws.
_NOT_COMPARED = ("strides", "offset", "storage", "aliasing", "generator")

# Two roundings of one formula are about as far from each other as from the exact value.
_NOISE_FACTOR = 4

Place = tuple[str, str]
Observe = Callable[[Model, Case, bool], Pair]


@dataclass
class Check:
    call: Case
    pair: Pair
    comparison: Comparison | None
    """None unless both sides returned or raised."""
    notes: list[str] = field(default_factory=list)
    agrees_in_float64: bool = False
    """Though it differs in float32 by more than Python's own rounding."""


def check(observe: Observe, model: Model, call: Case, with_effects: bool) -> Check:
    notes = []
    differentiate = True
    pair = observe(model, call, differentiate)
    if may_be_refused_for_grad(call, pair):
        differentiate = False
        pair = observe(model, call, differentiate)
        if pair.outcomes != {"raised"}:
            notes.append("both sides refuse to differentiate this call, so it ran without")
    if not pair.outcomes <= COMPARABLE:
        return Check(call, pair, None)
    comparison = _compared(call, pair, with_effects)
    made = Check(call, pair, comparison, notes)
    if _may_be_rounding(model, pair, comparison):
        wider = in_float64(call)
        again = observe(replace(model, cast=torch.float64), wider, differentiate)
        if again.outcomes == {"returned"} and not _compared(wider, again, with_effects).differences:
            noise = _rounding_errors(call, pair.python, again.python)
            if all(_is_rounding(difference, noise) for difference in comparison.differences):
                comparison.differences = []
                notes.append("float32 differs by rounding alone: the two agree in float64")
            else:
                made.agrees_in_float64 = True
    return made


def _compared(call: Case, pair: Pair, with_effects: bool) -> Comparison:
    comparison = compare(call, pair)
    for key, group in (("buffers", "buffers"), ("changed", "parameters")):
        ours, theirs = pair.python.get(key, {}), pair.cpp.get(key, {})
        for name in filter(theirs.__contains__, ours):
            comparison.compared += [] if "state" in comparison.compared else ["state"]
            comparison.values("state", f"final {group} {name}", ours[name], theirs[name])
    # What returns nothing works through its inputs.
    with_effects = with_effects or returns_nothing(pair.python)
    comparison.differences = [
        difference
        for difference in comparison.differences
        if difference.what not in _NOT_COMPARED and (with_effects or difference.aspect != "effects")
    ]
    return comparison


def _may_be_rounding(model: Model, pair: Pair, comparison: Comparison) -> bool:
    differences = comparison.differences
    of_values = bool(differences) and all(difference.worst for difference in differences)
    is_single = model.cast is None and not model.is_complex
    return of_values and is_single and not pair.python["is_random"]


def _rounding_errors(call: Case, single: Observation, double: Observation) -> dict[Place, float]:
    """How far Python's own float32 is from its float64."""
    exact = Tolerance(rtol=0.0, atol=1e-30, reason="to measure the error")
    found = _compared(replace(call, tolerance=exact), Pair(single, double), True).differences
    return {(d.aspect, d.where): float(d.worst.error) for d in found if d.worst}


def _is_rounding(difference: Difference, noise: dict[Place, float]) -> bool:
    """The second test is for a gradient that should be 0, as a bias's before a norm."""
    error = float(difference.worst.error) if difference.worst else math.inf
    own = noise.get((difference.aspect, difference.where), 0.0)
    return difference.is_within(ROUNDING_SHARE) or error <= _NOISE_FACTOR * own < math.inf
