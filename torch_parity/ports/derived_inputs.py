"""The inputs that are derived around a case of an exported model or an operator."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import torch

from torch_parity.cases.case import Case, Operand
from torch_parity.cases.input_variants import TensorChange, converter, tensor_variant
from torch_parity.check.call import CallCheck
from torch_parity.harness.protocol import Observation
from torch_parity.ports.judging import differences_of
from torch_parity.ports.probes import labelled
from torch_parity.ports.scales import data_inputs
from torch_parity.results.case_result import CaseResult, DerivedInput, InputVerdict, finite_share
from torch_parity.results.findings import label

_BEYOND_A_BLOCK = 4099
"""More than a kernel's usual block of work, and prime, so that every blocked loop has a tail."""
_MAX_ELEMENTS = 2**20
_CHANNELS_LAST = {4: torch.channels_last, 5: torch.channels_last_3d}
# What lies between the elements is valid data, but other data.
_LAYOUTS: dict[str, TensorChange] = {
    "transposed": lambda t: t.mT.contiguous().mT if t.dim() > 1 else t,
    "permuted from channels last": lambda t: t.clone(
        memory_format=_CHANNELS_LAST.get(t.dim(), torch.contiguous_format)
    ),
    "with gaps": lambda t: torch.stack([t.flip(0), t], -1)[..., 1],
    "as a slice of wider rows": lambda t: torch.cat([t, t.flip(-1)], -1)[..., : t.shape[-1]],
    "expanded": lambda t: torch.cat([t, t])[:1].expand(t.shape),
    "at an offset": lambda t: torch.cat([t.flip(0), t])[len(t) :],
}


def changed(case: Case, operands: Iterable[Operand], change: TensorChange) -> Case:
    """Returns a derived case with some tensors changed, under the same id."""
    derived = next(tensor_variant(case, "", operands, change), case)
    return derived.changed(id=case.id, is_written=False, expect=None, calls=1)


def in_dtype(case: Case, dtype: torch.dtype) -> Case:
    """Converts the floating inputs, or the others if there are none."""
    data = data_inputs(case)
    return changed(case, [o for o in data if o.is_differentiable] or data, converter(dtype))


def in_other_layouts(case: Case) -> Iterator[tuple[str, Case]]:
    """Yields the case with each of its inputs in each other layout, and a name for that."""
    for operand in (o for o in data_inputs(case) if o.tensor.numel() > 1):
        seen = {_layout_of(operand.tensor)}
        for name, change in {"contiguous": torch.Tensor.contiguous, **_LAYOUTS}.items():
            tensor = change(operand.tensor)
            if _layout_of(tensor) not in seen:
                seen.add(_layout_of(tensor))
                other = case.with_operands({operand: replace(operand, tensor=tensor)})
                yield f"{case.operands[operand]} {name}", changed(other, [], change)
    # A kernel may take inputs whose strides agree to be contiguous.
    matrices = [operand for operand in data_inputs(case) if operand.tensor.dim() > 1]
    if len(matrices) > 1:
        yield "all inputs transposed", changed(case, matrices, _LAYOUTS["transposed"])


def resized(tensor: torch.Tensor, dim: int, size: int) -> torch.Tensor:
    """Gives a dim another size. New items repeat old values, so indices stay in their range."""
    rounds = [tensor]
    while len(rounds) * tensor.shape[dim] < size:
        rounds.append(rounds[-1].roll(1, -1) if tensor.dim() > 1 else tensor)
    longer = torch.cat(rounds, dim).narrow(dim, 0, size)
    order = range(tensor.dim()) if tensor.is_contiguous() else tensor.dim_order()
    return torch.empty_permuted(longer.shape, list(order), dtype=tensor.dtype).copy_(longer)


def in_other_sizes(case: Case) -> Iterator[tuple[str, Case]]:
    """Yields the case with each size of its first input changed, wherever that size occurs."""
    data = [operand for operand in data_inputs(case) if operand.tensor.numel()]
    for old in dict.fromkeys(data[0].tensor.shape if data else ()):
        for new in dict.fromkeys([1, old + 1, _BEYOND_A_BLOCK]):
            counts = (math.prod(new if n == old else n for n in o.tensor.shape) for o in data)
            if new != old and max(counts) <= _MAX_ELEMENTS:
                change = partial(_with_size_replaced, old=old, new=new)
                yield f"size {new} for {old}", changed(case, data, change)


def _with_size_replaced(tensor: torch.Tensor, old: int, new: int) -> torch.Tensor:
    for dim, size in enumerate(tensor.shape):
        if size == old:
            tensor = resized(tensor, dim, new)
    return tensor


def _layout_of(tensor: torch.Tensor) -> tuple[int, ...]:
    strides = (step for size, step in zip(tensor.shape, tensor.stride(), strict=True) if size > 1)
    return (int(tensor.storage_offset()), *strides)


def row_of(name: str, check: CallCheck, verdict: InputVerdict) -> DerivedInput:
    """Returns the row of the results for a derived input."""
    row = DerivedInput(name=name, verdict=verdict)
    cpp, found = check.pair.cpp, differences_of(check)
    if cpp.outcome != "returned":
        row.detail = cpp.absences[0].message if cpp.absences else _last_line(cpp)
    elif check.pair.python.outcome != "returned":
        row.detail = "Python refuses it, and C++ returns something"
    elif check.comparison:
        distances = check.comparison.distances.values()
        shares = [d.error / d.scale if d.scale else float("inf") for d in distances if d.error]
        has_other_form = any(not difference.worst for difference in found)
        row.error = None if has_other_form else finite_share(max(shares, default=0.0))
        row.detail = label(found[0]) if found else ""
    return row


def _last_line(cpp: Observation) -> str:
    """TorchScript puts two tracebacks before its message."""
    if cpp.outcome != "raised":
        return f"C++ {cpp.message}"
    lines = cpp.message.partition("\nException raised from ")[0].strip().splitlines() or [""]
    return f"C++ raised in {cpp.stage}: {lines[-1 if 'TorchScript' in lines[0] else 0]}"


def add_failure(result: CaseResult, name: str, check: CallCheck) -> None:
    """Fails a result for the differences on a derived input."""
    result.differences += labelled(name, differences_of(check))
    result.status = "diverge" if result.status in ("match", "error") else result.status
