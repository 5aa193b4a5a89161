"""Input tensors on the wire: a descriptor each, and the raw bytes of each storage."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch

from torch_parity.cases.case import name_of
from torch_parity.harness.protocol import Setup, Storage, TensorDescriptor

# `ctypes.string_at` stops at 2 GiB, and an array type of each size is slow to make.
_Memory: Any = ctypes.c_char * 2**48


def raw_bytes(address: int, size: int) -> bytes:
    """Copies memory."""
    return _Memory.from_address(address)[:size] if size else b""


def sparse_parts(tensor: torch.Tensor) -> dict[str, torch.Tensor]:
    """Returns a sparse tensor's indices and values by name, the values last."""
    if tensor.layout == torch.sparse_coo:
        return {"indices": tensor._indices(), "values": tensor._values()}
    by_row = tensor.layout in (torch.sparse_csr, torch.sparse_bsr)
    return {
        "compressed_indices": tensor.crow_indices() if by_row else tensor.ccol_indices(),
        "plain_indices": tensor.col_indices() if by_row else tensor.row_indices(),
        "values": tensor.values(),
    }


def sparse_tensor(
    layout: str, parts: list[torch.Tensor], shape: list[int], coalesced: bool | None = None
) -> torch.Tensor:
    """Puts together what `sparse_parts` takes apart. Without `coalesced`, the parts are checked."""
    checked = coalesced is None
    make: Callable[..., torch.Tensor] = partial(torch.sparse_coo_tensor, is_coalesced=coalesced)
    if layout != "sparse_coo":
        make = partial(torch.sparse_compressed_tensor, layout=getattr(torch, layout))
    return make(*parts, shape, device=parts[-1].device, check_invariants=checked)


class TensorWriter:
    """Describes tensors, and collects each distinct storage once."""

    def __init__(self) -> None:
        self.storages: list[Storage] = []
        self._positions: dict[tuple[int, str], int] = {}

    def describe(self, tensor: torch.Tensor, device: str) -> TensorDescriptor:
        """Describes a tensor that is to be built on `device`."""
        if tensor.layout != torch.strided:
            return {
                "shape": tensor.shape,
                "layout": {"$": "layout", "name": name_of(tensor.layout)},
                "coalesced": tensor.is_sparse and tensor.is_coalesced(),
                "parts": [self.describe(part, device) for part in sparse_parts(tensor).values()],
            }
        storage = tensor.untyped_storage()
        position = self._positions.setdefault((storage._cdata, device), len(self.storages))
        if position == len(self.storages):
            content = raw_bytes(storage.data_ptr(), storage.nbytes())
            self.storages.append({"bytes": content, "device": device})
        return {
            "storage": position,
            "dtype": name_of(tensor.dtype),
            "shape": tensor.shape,
            "strides": tensor.stride(),
            "offset": int(tensor.storage_offset()),
            "conj": tensor.is_conj(),
            "neg": tensor.is_neg(),
        }


@dataclass
class Input:
    """An input tensor in the Python server."""

    tensor: torch.Tensor
    leaf: torch.Tensor | None = None
    """What gradients are taken for. It is not `tensor` where the call writes to that."""
    is_written: bool = False


def build_inputs(request: Setup) -> list[Input]:
    """Makes the input tensors of a request, as cpp_harness/inputs.cpp does in C++."""
    storages = list(map(_build_storage, request["storages"]))
    inputs = []
    for described in request["tensors"]:
        built = Input(build_tensor(described, storages))
        if described["role"] == "leaf":
            built.leaf = built.tensor.requires_grad_()
        if described["role"] == "written":
            built.leaf, built.is_written = built.tensor.clone().requires_grad_(), True
            is_strided = built.tensor.layout == torch.strided
            built.tensor = built.tensor.copy_(built.leaf) if is_strided else built.leaf.clone()
        if "grad" in described:
            built.tensor.grad = build_tensor(described["grad"], storages)
        inputs.append(built)
    return inputs


def _build_storage(storage: Storage) -> torch.Tensor:
    holder = byte_tensor(storage["bytes"])
    return holder if storage["device"] == "cpu" else holder.to(storage["device"])


def byte_tensor(content: bytes) -> torch.Tensor:
    """Copies bytes into a tensor that owns its memory, so that `resize_` can grow it."""
    tensor = torch.empty(len(content), dtype=torch.uint8)
    ctypes.memmove(tensor.data_ptr(), content, len(content))
    return tensor


def build_tensor(described: TensorDescriptor, storages: list[torch.Tensor]) -> torch.Tensor:
    """Makes the tensor that `TensorWriter.describe` described."""
    shape = list(described["shape"])
    if "parts" in described:
        parts = [build_tensor(part, storages) for part in described["parts"]]
        return sparse_tensor(described["layout"]["name"], parts, shape, described["coalesced"])
    holder = storages[described["storage"]]
    tensor = holder.new_empty(0, dtype=getattr(torch, described["dtype"]))
    tensor.set_(holder.untyped_storage(), described["offset"], shape, described["strides"])
    if described["conj"] or described["neg"]:
        torch._C._set_conj(tensor, described["conj"])
        torch._C._set_neg(tensor, described["neg"])
    return tensor
