"""Stores a model's weights, and lends them to one call at a time, as cpp_harness/weights.h does."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import torch

from torch_parity.cases.case import name_of
from torch_parity.harness.port_records import StoredTensor

_MAX_SMALL_ELEMENTS = 2**18


def is_large(shape: Sequence[int]) -> bool:
    """Whether a weight is too large for its gradient to be compared element by element."""
    return len(shape) > 1 and math.prod(shape) > _MAX_SMALL_ELEMENTS


def weights_of(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    """Returns the parameters and buffers, under each of their names."""
    parameters = model.named_parameters(remove_duplicate=False)
    return {**dict(parameters), **dict(model.named_buffers(remove_duplicate=False))}


def is_storable(tensor: torch.Tensor) -> bool:
    """Whether a tensor is its plain values."""
    is_special = tensor.is_quantized or tensor.is_meta or torch.nn.parameter.is_lazy(tensor)
    return tensor.layout == torch.strided and not is_special


def store(tensor: torch.Tensor, file: BinaryIO) -> StoredTensor:
    """Appends a tensor's values to a file of weights."""
    offset = file.tell()
    plain = tensor.detach().resolve_conj().resolve_neg().cpu()
    file.write(_bytes_of(plain.contiguous()))
    return {"offset": offset, "shape": list(tensor.shape), "dtype": name_of(tensor.dtype)}


def load_stored(model: torch.nn.Module, path: str, stored: Mapping[str, StoredTensor]) -> None:
    """Copies tensors from a file of weights into a model."""
    own = weights_of(model)
    for name, place in stored.items():
        values = torch.empty(place["shape"], dtype=getattr(torch, place["dtype"]))
        with Path(path).open("rb") as file:
            file.seek(place["offset"])
            file.readinto(_bytes_of(values))
        _assign(own[name].data, values)


def _bytes_of(tensor: torch.Tensor) -> memoryview:
    return tensor.as_strided([tensor.numel()], [1]).view(torch.uint8).numpy().data


def _assign(tensor: torch.Tensor, values: torch.Tensor) -> None:
    """An expanded tensor cannot be written to, and so cannot have changed."""
    if not is_storable(tensor) or torch._debug_has_internal_overlap(tensor) != 1:
        tensor.copy_(values)


def condensed(gradient: torch.Tensor) -> torch.Tensor | dict[str, torch.Tensor]:
    """Returns a small gradient itself, and of a large one weighted means by row and by column."""
    if not is_large(gradient.shape) or gradient.layout != torch.strided or gradient.is_complex():
        return gradient
    matrix = gradient.detach().flatten(1)
    of_rows, of_columns = (
        torch.arange(size, dtype=torch.float64).square().cos().div(size).to(matrix)
        for size in matrix.shape
    )
    return {"by row": matrix.mv(of_columns), "by column": matrix.t().mv(of_rows)}


@contextmanager
def condensing(
    parameters: Iterable[torch.Tensor],
) -> Iterator[Callable[[torch.Tensor, torch.Tensor], object]]:
    """Condenses each large gradient as it arrives, so that they are never all in memory at once.

    It yields the function that gives what is compared of a parameter and its gradient.
    """
    arrived: dict[int, object] = {}

    def hook(key: int, gradient: torch.Tensor | None) -> torch.Tensor | None:
        if gradient is None or (small := condensed(gradient)) is gradient:
            return None
        arrived[key] = small
        return gradient.new_zeros(()).expand(gradient.shape)

    with ExitStack() as hooks:
        for key, large in {id(p): p for p in parameters if is_large(p.shape)}.items():
            if large.requires_grad:
                hooks.enter_context(large.register_hook(partial(hook, key)))
        yield lambda parameter, gradient: arrived.get(id(parameter)) or condensed(gradient)


class _Original(NamedTuple):
    tensor: torch.Tensor
    held: torch.Tensor
    """The memory that it had."""
    values: torch.Tensor
    gain: float


class Loan:
    """A layer's weights, in one call's precision and times their gains."""

    def __init__(
        self, layer: torch.nn.Module, gains: Mapping[str, float], precision: torch.dtype | None
    ) -> None:
        """Those named in `gains` are put back afterwards. The rest keep what the call does."""
        self._layer, self._precision, self._named = layer, precision, list(gains)
        self.tensors = weights_of(layer)
        self._originals: dict[int, _Original] = {}
        for name, gain in gains.items():
            self._lend(self.tensors[name], gain)
        for tensor in self.tensors.values():
            if self._dtype_for(tensor) != tensor.dtype:
                self._lend(tensor, 1)

    def _dtype_for(self, tensor: torch.Tensor) -> torch.dtype:
        return self._precision if self._precision and tensor.is_floating_point() else tensor.dtype

    def _lend(self, tensor: torch.Tensor, gain: float) -> None:
        if id(tensor) in self._originals:  # It is tied.
            return
        held = tensor.data
        is_cast = self._dtype_for(held) != held.dtype
        self._originals[id(tensor)] = _Original(
            tensor, held, held if is_cast else held.clone(), gain
        )
        if is_cast:
            tensor.data = held.to(self._dtype_for(held))
        if gain != 1:
            tensor.data.mul_(gain)

    def changes(self) -> dict[str, torch.Tensor | None]:
        """Returns the weights that the call has changed, removed or added to the `state_dict`."""
        afterwards = weights_of(self._layer)
        changed: dict[str, torch.Tensor | None] = {}
        for name in self._named:
            original, now = self._originals[id(self.tensors[name])], afterwards.get(name)
            given = original.values.to(self._dtype_for(original.values))
            given = given if original.gain == 1 else given * original.gain
            if now is None:
                changed[name] = None
            elif not (is_storable(now) and now.dtype == given.dtype and now.equal(given)):
                changed[name] = now.detach()
        if added := afterwards.keys() - self.tensors.keys():
            changed |= {n: afterwards[n].detach() for n in self._layer.state_dict() if n in added}
        return changed

    def put_back(self) -> None:
        """Ends the loan."""
        for tensor, held, values, _ in self._originals.values():
            if held is not values:
                _assign(held, values)
            tensor.grad, tensor.data = None, held
        for name, tensor in self.tensors.items():
            if id(tensor) in self._originals:
                owner, _, leaf = name.rpartition(".")
                setattr(self._layer.get_submodule(owner), leaf, tensor)
