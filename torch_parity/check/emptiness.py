"""Recognises a call that shows nothing, on which any two implementations would agree."""

import numpy as np

from torch_parity.cases.case import Case
from torch_parity.check.numbers import array_of
from torch_parity.harness.protocol import NumberSnapshot, Observation, Snapshot, TensorSnapshot
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import children, leaves_in, snapshots_in, tensor_snapshot


def why_it_shows_nothing(case: Case, pair: Pair) -> str:
    """Says why a call on which the two sides agree proves nothing, or returns ""."""
    python = pair.python
    if pair.outcomes != {"returned"}:
        return ""
    if does_nothing(case, python):
        return "it returns nothing and changes no input, parameter or buffer"
    return "its result is all NaN" if is_all_nan(python.returned) else ""


def why_it_shows_little(case: Case, python: Observation) -> str:
    """Says why a call's result and gradients are those of most wrong code too, or returns ""."""
    if returns_nothing(python):
        return "it returns nothing and changes no input" if does_nothing(case, python) else ""
    found = set()
    for value, _ in leaves_in([python.returned, python.gradients]):
        if (blank := _blankness(value)) is None:
            return ""
        found.add(blank)
    blanks = " or ".join(sorted(found - {""}))
    return f"its values are all {blanks}" if blanks else "its result has no values"


def does_nothing(case: Case, python: Observation) -> bool:
    """Whether a call returned nothing, and changed no input, parameter or buffer."""
    has_effect = returns_nothing(python) and (
        bool(python.changed or python.left_gradients) or _writes_to_input(case, python)
    )
    return returns_nothing(python) and not has_effect


def _blankness(value: Snapshot) -> str | None:
    """`0` or `NaN` for a value that holds nothing else, "" for an empty one, and else None."""
    match value:
        case TensorSnapshot(parts=dict(parts)):
            return _blankness(parts["values"])
        case TensorSnapshot(data=None | b"") | None:
            return ""
        case TensorSnapshot():
            numbers = array_of(value)
        case NumberSnapshot(_, number):
            numbers = np.array(complex(number))
        case _:
            return None
    if (first := numbers.item(0)) and first == first:  # Mostly neither 0 nor NaN, and quick.
        return None
    is_nan = numbers != numbers
    return None if ((numbers != 0) & ~is_nan).any() else "NaN" if is_nan.any() else "0"


def is_all_nan(value: Snapshot) -> bool:
    """Whether a result has tensors, and none of them holds a number."""
    tensors = [tensor for tensor, _ in snapshots_in(value)]
    return bool(tensors) and all(t.data and np.isnan(array_of(t)).all() for t in tensors)


def returns_nothing(seen: Observation) -> bool:
    """Whether a call returned None, or containers of nothing else."""
    return seen.has_result and _is_nothing(seen.returned)


def _is_nothing(value: Snapshot) -> bool:
    is_container = isinstance(value, list | dict)
    return value is None or (is_container and all(_is_nothing(v) for v, _ in children(value, "")))


def _writes_to_input(case: Case, python: Observation) -> bool:
    """A sparse one is taken to be written to."""
    for operand, seen in zip(case.operands, python.inputs or (), strict=True):
        if not operand.is_strided:
            return True
        before, after = tensor_snapshot(operand.tensor), seen["tensor"]
        grad = None if operand.grad is None else tensor_snapshot(operand.grad).data
        if (before.shape, before.data, grad) != (
            after.shape,
            after.data,
            seen["grad"] and seen["grad"].data,
        ):
            return True
    return False
