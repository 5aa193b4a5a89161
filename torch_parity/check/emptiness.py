"""Recognises a call that shows nothing, on which any two implementations would agree."""

import numpy as np

from torch_parity.cases.case import Case
from torch_parity.check.numbers import array_of
from torch_parity.harness.protocol import Observation, Snapshot
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import children, snapshots_in, tensor_snapshot


def why_it_shows_nothing(case: Case, pair: Pair) -> str:
    """Says why a call on which the two sides agree proves nothing, or returns ""."""
    python = pair.python
    if pair.outcomes != {"returned"}:
        return ""
    if returns_nothing(python) and not (_changes_state(python) or _writes_to_input(case, python)):
        return "it returns nothing and changes no input, parameter or buffer"
    return "its result is all NaN" if is_all_nan(python.returned) else ""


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


def _changes_state(python: Observation) -> bool:
    afterwards = (python.buffers or {}) | (python.changed or {})
    return any((python.weights or {}).get(name) != taken for name, taken in afterwards.items())


def _writes_to_input(case: Case, python: Observation) -> bool:
    """A sparse one is taken to be written to."""
    afterwards = (seen["tensor"] for seen in python.inputs or ())
    return not all(
        operand.is_strided
        and list(operand.tensor.shape) == after.shape
        and tensor_snapshot(operand.tensor).data == after.data
        for operand, after in zip(case.operands, afterwards, strict=True)
    )
