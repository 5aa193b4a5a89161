"""Variants of a real size: thousands of elements, long sequences, wide layers, large kernels.

Written cases are tiny, so that people can read them. Some code runs only above a size.
"""

import math
import re
from collections.abc import Iterator

import torch

from torch_parity.cases.case import Argument, Case, Operand
from torch_parity.cases.input_variants import batched_operands, data_operands, tensor_variant
from torch_parity.cases.option_variants import Option, dimensions_of, setting_of, with_settings

_ELEMENTS = 4100
_MAX_ELEMENTS = 2**17
_LEAST_SIZE = 33
_MAX_WIDTH = 72
"""Of a layer, whose weights grow with its square."""
_LARGER_NUMBERS = (3, 7)
_SPATIAL_SIZES = {1: 33, 2: 17, 3: 9}
_SIZE_OPTION = re.compile(
    r"features|channels|normalized_shape|(input|hidden)_size|embed_dim|[kv]dim|d_model|parameters"
)


def large_batch(case: Case, batch_dim: int) -> Iterator[Case]:
    """Yields the case with a batch that brings its first input to thousands of elements."""
    data = data_operands(case)
    batched = batched_operands(data, batch_dim) or [o for o in data[:1] if o.tensor.dim() == 1]
    if batched and batched[0].tensor.numel():
        dim = min(batch_dim, batched[0].tensor.dim() - 1)
        size = _large_size(batched[0].tensor, dim) | 1  # Odd, to leave a vector loop its tail.
        variants = tensor_variant(case, "large-batch", batched, lambda t: _grown(t, {dim: size}))
        yield from filter(_fits, variants)


def size_variants(case: Case, options: list[Option], batch_dim: int) -> Iterator[Case]:
    """Yields the case with each other dim made large, and with larger whole numbers."""
    data = data_operands(case)
    if data and data[0].tensor.numel():
        for dim in range(data[0].tensor.dim()):
            if dim != batch_dim:
                yield from filter(_fits, _large_dim(case, options, data[0].tensor, dim))
    roomy = next(_large_image(case), case)
    if roomy is not case:
        yield roomy
        yield from _large_kernel(roomy)
    for number in _LARGER_NUMBERS:
        for option in options:
            if (larger := _larger(option.value_in(case), number)) is not None:
                yield with_settings(roomy, setting_of(option, larger))
        for index, given in enumerate(roomy.inputs):
            if type(given) is int and (larger := _larger(given, number)) is not None:
                inputs = [*roomy.inputs[:index], larger, *roomy.inputs[index + 1 :]]
                yield roomy.variant(f"input{index}={larger}", inputs=inputs)


def _large_dim(case: Case, options: list[Option], first: torch.Tensor, dim: int) -> Iterator[Case]:
    """Every dim of that size grows with it, as a mask's or a weight's must, and so do options."""
    old = first.shape[dim]
    tied = [
        (option, value)
        for option in options
        if _SIZE_OPTION.search(option.name)
        if (value := option.value_in(case)) == old or (isinstance(value, list) and old in value)
    ]
    most = _MAX_WIDTH if tied or first.shape.count(old) > 1 or case.strided[1:] else _ELEMENTS
    new = max(min(_large_size(first, dim), most) // old, 2) * old  # Heads still divide it.

    def grow(tensor: torch.Tensor) -> torch.Tensor:
        alike = [d for d, size in enumerate(tensor.shape) if size == old]
        is_like_first = tensor.shape == first.shape
        return _grown(tensor, dict.fromkeys([dim] if is_like_first else alike, new))

    growing = [o for o in case.strided if _may_grow(o, old, new, first)]
    for variant in tensor_variant(case, f"large-dim{dim}", growing, grow):
        for option, value in tied:
            wider = [new if v == old else v for v in value] if isinstance(value, list) else new
            variant = setting_of(option, wider).applied(variant)
        yield variant


def _may_grow(operand: Operand, old: int, new: int, first: torch.Tensor) -> bool:
    shape = operand.tensor.shape
    is_small = math.prod(new if size == old else size for size in shape) <= _MAX_ELEMENTS
    return shape == first.shape or (old > 1 and old in shape and is_small)


def _large_image(case: Case) -> Iterator[Case]:
    count, data = dimensions_of(case.api), data_operands(case)
    if count and data and data[0].tensor.dim() > count and data[0].tensor.numel():
        alike = [operand for operand in data if operand.tensor.shape == data[0].tensor.shape]
        sizes = dict.fromkeys(range(-count, 0), _SPATIAL_SIZES[count])
        yield from tensor_variant(case, "large-image", alike, lambda t: _grown(t, sizes))


def _large_kernel(case: Case) -> Iterator[Case]:
    """A functional convolution's kernel size is its weight's shape."""
    count, (first, *others) = dimensions_of(case.api), case.strided
    shapes = ((operand, operand.tensor.shape) for operand in others)
    weights = [o for o, shape in shapes if len(shape) == count + 2 and shape != first.tensor.shape]
    sizes = dict.fromkeys(range(-count, 0), _LARGER_NUMBERS[-1])
    return tensor_variant(case, "large-kernel", weights, lambda t: _grown(t, sizes))


def _larger(value: Argument, number: int) -> Argument:
    """Returns `number` in place of a smaller whole number or a list of them, or else None."""
    if isinstance(value, list | tuple):
        is_smaller = value and all(type(item) is int and 0 <= item < number for item in value)
        return [number] * len(value) if is_smaller else None
    return number if type(value) is int and 0 <= value < number else None


def _large_size(tensor: torch.Tensor, dim: int) -> int:
    return max(math.ceil(_ELEMENTS * tensor.shape[dim] / tensor.numel()), _LEAST_SIZE)


def _grown(tensor: torch.Tensor, sizes: dict[int, int]) -> torch.Tensor:
    """Repeats a tensor. Floating values shrink a little each time, which keeps their range."""
    for dim, size in sizes.items():
        if 0 < (old := tensor.shape[dim]) < size:
            positions = torch.arange(size)
            tensor = tensor.index_select(dim, positions % old)
            if tensor.is_floating_point() or tensor.is_complex():
                factors = 1 - (positions // old * 37 % 101) / 256
                shape = [size if d == dim % tensor.dim() else 1 for d in range(tensor.dim())]
                wide = tensor.to(torch.complex128 if tensor.is_complex() else torch.float64)
                tensor = (wide * factors.view(shape)).to(tensor.dtype)
    return tensor


def _fits(case: Case) -> bool:
    return all(operand.tensor.numel() <= _MAX_ELEMENTS for operand in case.strided)
