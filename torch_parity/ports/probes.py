"""Calls a port on other values, which reach what its case's own input does not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from torch_parity.cases.case import Case
from torch_parity.check.call import CallCheck
from torch_parity.ports.judging import DERIVED, Callee, check_port_call
from torch_parity.ports.patterns import without_patterns
from torch_parity.ports.scales import (
    factor_text,
    scalable_inputs,
    scaled_cases,
    with_tolerance_times,
    with_values,
)
from torch_parity.results.case_result import Difference

_ALONE = 32


@dataclass(frozen=True)
class Probe:
    """A call on other values."""

    label: str
    """Such as `its input times 8`."""
    case: Case
    callee: Callee


def input_probes(case: Case, callee: Callee) -> Iterator[Probe]:
    """Yields the call with its inputs at each other scale, and without their patterns."""
    for factor, scaled in scaled_cases(case):
        yield Probe(f"its input {factor_text(factor)}", scaled, callee)
    # Inputs that grow together keep their ratio, which may be what a clamp acts on.
    if len(operands := scalable_inputs(case)) > 1:
        for operand in operands:
            alone = with_values(case, {operand: operand.tensor * _ALONE})
            label = f"{case.operands[operand]} {factor_text(_ALONE)}"
            yield Probe(label, with_tolerance_times(alone, _ALONE), callee)
    # A layer may rely on a pattern that the block around it always makes.
    if callee.is_whole:
        yield from (Probe(name, other, callee) for name, other in without_patterns(case))


def failing_check(probe: Probe) -> CallCheck | None:
    """Returns the check of a probe that shows a difference. Python may refuse a scale."""
    check = check_port_call(probe.case, probe.callee, DERIVED)
    python, cpp = check.pair.python, check.pair.cpp
    if python.outcome != "returned" or cpp.outcome in ("missing", "error"):
        return None
    if check.comparison is None:
        return check
    found = [d for d in check.comparison.differences if not _is_overflow_in_backward(d)]
    check.comparison.differences = found
    return check if found else None


def _is_overflow_in_backward(found: Difference) -> bool:
    """`1 / (1 + exp(-x))` is a sigmoid at any scale, though its gradient is NaN far out."""
    return found.aspect == "gradients" and bool(found.worst) and not found.error < float("inf")


def labelled(label: str, differences: list[Difference]) -> list[Difference]:
    """Returns differences whose place also names the derived input that showed them."""
    return [replace(d, where=f"{d.where} with {label}".strip()) for d in differences]
