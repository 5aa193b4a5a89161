"""Runs one call of a port, or of one of its layers, on both sides and compares it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.input_variants import converter
from torch_parity.compare.aspects import compare
from torch_parity.compare.values import Comparison
from torch_parity.judge.runner import COMPARABLE, ROUNDING_SHARE, may_be_refused_for_grad
from torch_parity.observe.sides import Pair
from torch_parity.ports.requests import Model

# How a result lies in memory is a port's own business, and so is how many numbers it draws.
_NOT_COMPARED = ("strides", "offset", "storage", "aliasing", "generator")

Observe = Callable[[Model, Case, bool], Pair]


@dataclass
class Check:
    call: Case
    pair: Pair
    comparison: Comparison | None
    """None unless both sides returned or raised."""
    notes: list[str] = field(default_factory=list)


def check(observe: Observe, model: Model, call: Case, with_effects: bool) -> Check:
    notes = []
    differentiate = True
    pair = observe(model, call, differentiate)
    if pair.outcomes == {"raised"} and may_be_refused_for_grad(call, pair):
        differentiate = False
        pair = observe(model, call, differentiate)
        if pair.outcomes != {"raised"}:
            notes.append("both sides refuse to differentiate this call, so it ran without")
    if not pair.outcomes <= COMPARABLE:
        return Check(call, pair, None)
    comparison = _compared(call, pair, with_effects)
    if _may_be_rounding(model, pair, comparison):
        wider = _in_float64(call)
        again = observe(replace(model, cast=torch.float64), wider, differentiate)
        if again.outcomes == {"returned"} and not _compared(wider, again, with_effects).differences:
            comparison.differences = []
            notes.append("float32 differs by rounding alone: the two agree in float64")
    return Check(call, pair, comparison, notes)


def _compared(call: Case, pair: Pair, with_effects: bool) -> Comparison:
    comparison = compare(call, pair)
    if pair.python.get("buffers") and "buffers" in pair.cpp:
        comparison.compared.append("state")
        for name, values in pair.python["buffers"].items():
            comparison.values("state", f"final buffers {name}", values, pair.cpp["buffers"][name])
    comparison.differences = [
        difference
        for difference in comparison.differences
        if difference.what not in _NOT_COMPARED and (with_effects or difference.aspect != "effects")
    ]
    return comparison


def _may_be_rounding(model: Model, pair: Pair, comparison: Comparison) -> bool:
    differences = comparison.differences
    is_small = bool(differences) and all(d.is_within(ROUNDING_SHARE) for d in differences)
    return is_small and model.cast is None and not model.is_complex and not pair.python["is_random"]


def _in_float64(call: Case) -> Case:
    widen = converter(torch.float64)
    singles = (operand for operand in call.operands if operand.tensor.dtype == torch.float32)
    return call.with_operands({o: replace(o, tensor=widen(o.tensor)) for o in singles})
