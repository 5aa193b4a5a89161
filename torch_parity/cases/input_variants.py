"""Variants that change a case's tensors or how it is called."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import torch

from torch_parity.cases.case import Case, Operand, name_of, operands_in

TensorChange = Callable[[torch.Tensor], torch.Tensor]

_FOR_FLOATS = (
    torch.float32, torch.float64, torch.float16, torch.bfloat16, torch.complex64, torch.int64,
    torch.int8, torch.bool,
)  # fmt: skip
_FOR_INTEGERS = (torch.int32, torch.int16, torch.int8, torch.uint8, torch.bool, torch.float32)
_FOR_ONE_OF_SEVERAL = (torch.float32, torch.float64, torch.int64, torch.int32, torch.bool)


def input_variants(case: Case, batch_dim: int, thorough: bool) -> Iterator[Case]:
    """Yields every variant of a case's tensors. `thorough` also changes them one at a time."""
    yield from dtype_variants(case)
    yield from shape_variants(case, batch_dim)
    yield from _layouts(case)
    yield from _special_values(case, thorough)
    yield from _repeated_tensors(case)
    yield from case.kind.variants(case)
    if thorough and len(case.operands) > 1:
        yield from _one_at_a_time(case)


def tensor_variant(
    case: Case, label: str, operands: Iterable[Operand], change: TensorChange
) -> Iterator[Case]:
    """Yields the case with some tensors changed, or nothing if `operands` is empty."""
    if swaps := {operand: _changed_operand(operand, change) for operand in operands}:
        yield case.with_operands(swaps).variant(label)


def _changed_operand(operand: Operand, change: TensorChange) -> Operand:
    tensor = change(operand.tensor)
    if not (tensor.is_floating_point() or tensor.is_complex()):
        return replace(operand, tensor=tensor, requires_grad=None, grad=None)
    grad = None if operand.grad is None else _changed_grad(operand.grad, change)
    return replace(operand, tensor=tensor, grad=grad)


def _changed_grad(grad: torch.Tensor, change: TensorChange) -> torch.Tensor:
    """A dense tensor may have a sparse gradient, which cannot be sliced or reshaped as it is."""
    return change(grad.to_dense()).to_sparse() if grad.is_sparse else change(grad)


def converter(dtype: torch.dtype) -> TensorChange:
    """Returns a change that casts a tensor to `dtype` and keeps its values varied."""

    def convert(tensor: torch.Tensor) -> torch.Tensor:
        if tensor.layout != torch.strided or tensor.is_complex():
            return tensor.to(dtype)
        if dtype.is_complex:  # With a zero imaginary part, a missing conjugate would go unseen.
            real = tensor.to(dtype.to_real())
            return torch.complex(real, real.cos())
        if dtype == torch.bool:
            return tensor.double() > 0  # uint64 has no comparison.
        if tensor.is_floating_point() and not dtype.is_floating_point:
            return (tensor.double() * 3).nan_to_num(0, 9, -9).clamp(-99, 99).round().to(dtype)
        return tensor.to(dtype)

    return convert


def other_precision(case: Case) -> torch.dtype | None:
    """Returns float64, or float32 if all its floating tensors are float64. None without any."""
    widths = {o.tensor.dtype.to_real() for o in case.operands if o.is_differentiable}
    if not widths:
        return None
    return torch.float32 if widths == {torch.float64} else torch.float64


def in_precision(case: Case, precision: torch.dtype) -> Case:
    """Returns the case with its floating and complex tensors in float32 or float64."""

    def convert(tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(precision.to_complex() if tensor.is_complex() else precision)

    floats = (operand for operand in case.operands if operand.is_differentiable)
    return case.with_operands({operand: _changed_operand(operand, convert) for operand in floats})


def dtype_variants(case: Case, only: torch.dtype | None = None) -> Iterator[Case]:
    """Yields the case in each other dtype, or in `only` that one."""
    floats = [operand for operand in case.operands if operand.tensor.is_floating_point()]
    integers = [operand for operand in case.operands if not operand.is_differentiable]
    chosen, dtypes = (floats, _FOR_FLOATS) if floats else (integers, _FOR_INTEGERS)
    for dtype in dtypes:
        if only in (None, dtype) and any(operand.tensor.dtype != dtype for operand in chosen):
            yield from tensor_variant(case, name_of(dtype), chosen, converter(dtype))


def data_operands(case: Case) -> list[Operand]:
    """What flows through the call, as against the weights in a module's options."""
    found = operands_in([*case.inputs, *case.call.values()])
    return [operand for operand in dict(found) if operand.is_strided]


def batched_operands(data: list[Operand], batch_dim: int) -> list[Operand]:
    """Those with the first one's batch size, if it has a batch and elements."""
    shape = data[0].tensor.shape if data else ()
    if len(shape) <= batch_dim or 0 in shape:
        return []
    return [o for o in data if o.tensor.shape[batch_dim : batch_dim + 1] == (shape[batch_dim],)]


def unbatched_variant(case: Case, batch_dim: int) -> Iterator[Case]:
    """Yields the case for the first item of its batch, without the batch dim."""
    batched = batched_operands(data_operands(case), batch_dim)
    return tensor_variant(case, "unbatched", batched, lambda t: t.select(batch_dim, 0).clone())


def shape_variants(case: Case, batch_dim: int) -> Iterator[Case]:
    """Yields the case with its data in other shapes: a dim more or less, empty, or of size 1."""
    if not (data := data_operands(case)):
        return
    shape, variant = data[0].tensor.shape, partial(tensor_variant, case)
    alike = [operand for operand in data if operand.tensor.shape == shape]
    yield from variant("extra-dim", alike, lambda t: torch.stack([t, t]))
    if not (batched := batched_operands(data, batch_dim)):
        return
    yield from unbatched_variant(case, batch_dim)
    yield from variant("empty-batch", batched, lambda t: t.narrow(batch_dim, 0, 0).clone())
    if shape[batch_dim] > 1:
        yield from variant("batch-of-1", batched, lambda t: t.narrow(batch_dim, 0, 1).clone())
    if len(shape) > 1:
        yield from variant("empty-last-dim", alike, lambda t: t.narrow(-1, 0, 0).clone())
        yield from variant("0-d", alike, lambda t: t.flatten()[0].clone())
        yield from variant("size-1", alike, lambda t: t[(slice(1),) * t.dim()].clone())
    if len(shape) > 2:
        yield from variant("no-channels", alike, lambda t: t.narrow(1, 0, 0).clone())
        corner = (slice(None),) * 2 + (slice(1),) * (len(shape) - 2)
        yield from variant("spatial-size-1", alike, lambda t: t[corner].clone())


def _layouts(case: Case) -> Iterator[Case]:
    variant = partial(tensor_variant, case)
    several = [operand for operand in case.strided if operand.tensor.numel() > 1]
    yield from variant("non-contiguous", several, lambda t: torch.stack([t, t], -1)[..., 1])
    matrices = [operand for operand in several if operand.tensor.dim() > 1]
    yield from variant("transposed", matrices, lambda t: t.mT.contiguous().mT)
    formats = {4: torch.channels_last, 5: torch.channels_last_3d}
    images = [operand for operand in several if operand.tensor.dim() in formats]
    yield from variant("channels-last", images, lambda t: t.clone(memory_format=formats[t.dim()]))


def _sprinkler(*numbers: float) -> TensorChange:
    """Sets a few elements only, so that a result which is all NaN hides nothing."""

    def sprinkle(tensor: torch.Tensor) -> torch.Tensor:
        flat = tensor.flatten().clone()
        for position, number in zip((0, -1), numbers, strict=False):
            flat[position] = number
        return flat.view(tensor.shape)

    return sprinkle


_SPECIAL_VALUES: dict[str, TensorChange] = {
    "nan": _sprinkler(math.nan),
    "infinities": _sprinkler(math.inf, -math.inf),
    "signed-zeros": lambda t: torch.zeros_like(t) * t.sgn().nan_to_num(),
    "huge": lambda t: t * (torch.finfo(t.dtype).max ** 0.8),
    "large": lambda t: t * 64,
    "tiny": lambda t: t * torch.finfo(t.dtype).tiny,
    "tied": torch.ones_like,
    "negated": torch.neg,
}
_USUAL_FLOATS = (torch.float16, torch.bfloat16, torch.float32, torch.float64)


def _special_values(case: Case, thorough: bool) -> Iterator[Case]:
    floats = [o for o in case.strided if o.tensor.dtype in _USUAL_FLOATS and o.tensor.numel()]
    for label, change in _SPECIAL_VALUES.items():
        yield from tensor_variant(case, label, floats[:1], change)
        if thorough:
            for operand in floats[1:]:
                yield from _variant_of_one(case, operand, label, change)


def _repeated_tensors(case: Case) -> Iterator[Case]:
    data = data_operands(case)
    forms = [(operand.tensor.shape, operand.tensor.dtype) for operand in data]
    alike = [operand for n, operand in enumerate(data) if n and forms[n] == forms[0]]
    if alike:
        yield case.with_operands(dict.fromkeys(alike, data[0])).variant("same-tensor")
        yield from tensor_variant(case, "equal-tensors", alike, lambda _: data[0].tensor.clone())


def _one_at_a_time(case: Case) -> Iterator[Case]:
    for operand in case.operands:
        tensor, variant = operand.tensor, partial(_variant_of_one, case, operand)
        for dtype in _FOR_ONE_OF_SEVERAL:
            if dtype != tensor.dtype:
                yield from variant(name_of(dtype), converter(dtype))
        if operand.is_strided:
            yield from variant("extra-dim", lambda t: t.unsqueeze(0).clone())
        if operand.is_strided and tensor.dim() > 0 and len(tensor) > 1:
            yield from variant("broadcast", lambda t: t[:1].clone())
            yield from variant("one-dim-less", lambda t: t[0].clone())
            yield from variant("doubled", lambda t: torch.cat([t, t]))


def grad_variants(case: Case, has_weights: bool = False) -> Iterator[Case]:
    """Yields the case with autograd switched off, and with inputs that need no gradient."""
    differentiable = [operand for operand in case.operands if operand.is_differentiable]
    if (differentiable or has_weights) and not case.keys.no_grad:
        yield case.variant("no-grad", no_grad=True)
    if differentiable:
        yield case.without_grad(differentiable).variant("constant-inputs")


def _variant_of_one(case: Case, one: Operand, label: str, change: TensorChange) -> Iterator[Case]:
    name = case.operands[one].replace(" ", "").replace("[", ".").replace("]", "")
    return tensor_variant(case, f"{name}:{label}", [one], change)
