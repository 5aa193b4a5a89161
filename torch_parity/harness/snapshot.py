"""Copies out what is compared of a value. The twin of cpp_harness/snapshot.cpp and encode.cpp."""

import operator
from collections.abc import Iterator, Mapping
from typing import Any

import torch

from torch_parity.cases.describe import name_of
from torch_parity.harness.tensors import raw_bytes, sparse_parts


class Unobservable(BaseException):
    """Not an Exception, so that it cannot be taken for "Python raised"."""


def snapshot(value: Any) -> Any:
    match value:
        case None | str():
            return value
        case torch.Tensor():
            try:
                return _tensor_snapshot(value)
            except RuntimeError as error:
                raise Unobservable(f"cannot observe a tensor: {error}") from None
        case bool() | float():
            return {"$": "bool" if isinstance(value, bool) else "float", "value": value}
        case int():
            return {"$": "int", "value": str(value)}
        case complex():
            return {"$": "complex", "value": [value.real, value.imag]}
        case list() | tuple():
            return [snapshot(item) for item in value]
        case Mapping():
            return {str(key): snapshot(item) for key, item in value.items()}
        case torch.dtype() | torch.layout() | torch.device() | torch.qscheme():
            return {"$": type(value).__name__, "name": str(value).removeprefix("torch.")}
    raise Unobservable(f"a result of type {type(value).__name__} cannot be compared")


def tensors_in(value: Any) -> Iterator[torch.Tensor]:
    if isinstance(value, torch.Tensor):
        yield value
    elif isinstance(value, list | tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from tensors_in(item)


def _tensor_snapshot(live: torch.Tensor) -> dict[str, Any]:
    if live.is_nested:
        raise Unobservable("nested tensors cannot be observed")
    taken: dict[str, Any] = {
        "$": "tensor",
        "shape": live.shape,
        "dtype": name_of(live.dtype),
        "layout": name_of(live.layout),
        "device": "cpu" if live.is_cpu else live.device.type,
        "requires_grad": live.requires_grad,
    }
    if taken["layout"] == "strided" and not live.is_quantized:
        taken["strides"], taken["offset"] = live.stride(), live.storage_offset()
        taken["data"] = _values_of(live, taken)
        return taken
    tensor = live.detach()
    if tensor.is_quantized:
        return taken | {"parts": snapshot({"values": tensor.dequantize()})}
    if tensor.is_mkldnn:
        return taken | {"parts": snapshot({"values": tensor.to_dense()})}
    if tensor.is_sparse:
        taken["coalesced"] = tensor.is_coalesced()
    dims = {"sparse_dim": tensor.sparse_dim(), "dense_dim": tensor.dense_dim()}
    return taken | dims | {"parts": snapshot(sparse_parts(tensor))}


def _values_of(tensor: torch.Tensor, taken: dict[str, Any]) -> bytes | None:
    if taken["device"] == "meta":
        return None
    if tensor._is_zerotensor():
        return bytes(tensor.nbytes)
    if 0 in taken["shape"]:
        return b""
    # A resize can leave a tensor reaching past its storage.
    span = sum(map(operator.mul, taken["shape"], taken["strides"])) - sum(taken["strides"])
    if (taken["offset"] + span + 1) * tensor.itemsize > tensor.untyped_storage().nbytes():
        return None
    is_lazy = tensor.is_conj() or tensor.is_neg()
    if is_lazy or taken["device"] != "cpu" or not tensor.is_contiguous():
        tensor = tensor.detach().resolve_conj().resolve_neg().cpu().contiguous()
    return raw_bytes(tensor.data_ptr(), tensor.nbytes)
