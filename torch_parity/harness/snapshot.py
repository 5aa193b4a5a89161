"""Copies out what is compared of a value, as cpp_harness/snapshot.cpp and encode.cpp do in C++."""

import operator
from collections.abc import Iterable, Iterator, Mapping

import torch

from torch_parity.cases.case import name_of
from torch_parity.harness.protocol import NameSnapshot, NumberSnapshot, Snapshot, TensorSnapshot
from torch_parity.harness.tensors import byte_tensor, raw_bytes, sparse_parts


class Unobservable(BaseException):
    """Not an Exception, so that it cannot be taken for "Python raised"."""

    is_bad_port = False


def snapshot(value: object) -> Snapshot:
    """Copies a tensor, a number, a name, or a structure of those."""
    match value:
        case torch.Tensor():
            return tensor_snapshot(value)
        case None | str():
            return value
        case int() | float() | complex():
            base = next(t for t in (bool, int, float, complex) if isinstance(value, t))
            return NumberSnapshot(base.__name__, value)
        case list() | tuple():
            return [snapshot(item) for item in value]
        case Mapping():
            return {str(key): snapshot(item) for key, item in value.items()}
        case torch.dtype() | torch.layout() | torch.device() | torch.qscheme():
            return NameSnapshot(type(value).__name__, str(value).removeprefix("torch."))
    raise Unobservable(f"a result of type {type(value).__name__} cannot be compared")


def named_snapshots(named: Iterable[tuple[str, torch.Tensor]]) -> dict[str, TensorSnapshot]:
    """Copies each tensor under its name."""
    return {name: tensor_snapshot(tensor) for name, tensor in named}


def tensor_snapshot(live: torch.Tensor) -> TensorSnapshot:
    """Copies a tensor's form and values."""
    if live.is_nested:
        raise Unobservable("nested tensors cannot be observed")
    device = "cpu" if live.is_cpu else live.device.type
    taken = TensorSnapshot(
        list(live.shape), name_of(live.dtype), name_of(live.layout), device, live.requires_grad
    )
    try:
        if taken.layout == "strided" and not live.is_quantized:
            taken.strides, taken.offset = list(live.stride()), int(live.storage_offset())
            taken.conj, taken.neg = live.is_conj(), live.is_neg()
            taken.data = _values_of(live, taken)
        elif live.is_quantized:  # The two together show the scale and the zero point.
            parts = {"integers": live.detach().int_repr(), "values": live.detach().dequantize()}
            taken.parts = named_snapshots(parts.items())
        elif live.is_mkldnn:
            taken.parts = {"values": tensor_snapshot(live.detach().to_dense())}
        else:
            taken.coalesced = live.is_coalesced() if live.is_sparse else None
            taken.sparse_dim, taken.dense_dim = live.sparse_dim(), live.dense_dim()
            taken.parts = named_snapshots(sparse_parts(live.detach()).items())
    except RuntimeError as error:
        raise Unobservable(f"cannot observe a tensor: {error}") from None
    return taken


def tensor_from(taken: TensorSnapshot) -> torch.Tensor:
    """Makes a contiguous CPU tensor of a strided snapshot's values."""
    dtype = getattr(torch, taken.dtype)
    if not taken.data:
        return torch.zeros(taken.shape, dtype=dtype)
    return byte_tensor(taken.data).view(dtype).view(taken.shape)


def tensors_in(value: object) -> Iterator[torch.Tensor]:
    """Yields the tensors in a live result, in the order of `snapshots_in`."""
    if isinstance(value, torch.Tensor):
        yield value
    elif isinstance(value, list | tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from tensors_in(item)


def children(value: Snapshot, where: str) -> Iterator[tuple[Snapshot, str]]:
    """Yields the items of a list or a mapping, each with its place below `where`."""
    if isinstance(value, list):
        yield from ((item, f"{where}[{index}]") for index, item in enumerate(value))
    elif isinstance(value, dict):
        yield from ((item, f"{where} {key}".strip()) for key, item in value.items())


def snapshots_in(value: Snapshot, where: str = "result") -> Iterator[tuple[TensorSnapshot, str]]:
    """Yields the tensors in a snapshot, each with its place below `where`."""
    if isinstance(value, TensorSnapshot):
        yield value, where
        return
    for item, place in children(value, where):
        yield from snapshots_in(item, place)


def leaves_in(value: Snapshot, where: str = "") -> Iterator[tuple[Snapshot, str]]:
    """Yields the tensors, numbers, names and Nones in a snapshot, each with its place."""
    if not isinstance(value, list | dict):
        yield value, where
        return
    for item, place in children(value, where):
        yield from leaves_in(item, place)


def _values_of(tensor: torch.Tensor, taken: TensorSnapshot) -> bytes | None:
    """`taken` has the tensor's form already, and is quicker to ask."""
    strides, offset = taken.strides or [], taken.offset or 0
    if taken.device == "meta":
        return None
    if tensor._is_zerotensor() or 0 in taken.shape:
        return bytes(tensor.nbytes)
    # A resize can leave a tensor reaching past its storage.
    span = sum(map(operator.mul, taken.shape, strides)) - sum(strides)
    if (offset + span + 1) * tensor.itemsize > tensor.untyped_storage().nbytes():
        return None
    if taken.conj or taken.neg or taken.device != "cpu" or not tensor.is_contiguous():
        tensor = tensor.detach().resolve_conj().resolve_neg().cpu().contiguous()
    return raw_bytes(tensor.data_ptr(), tensor.nbytes)
