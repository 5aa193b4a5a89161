"""A case as bytes. A plain pickle would lose the storage that its tensors share."""

import io
import pickle
from typing import cast

import torch

from torch_parity.cases.case import Case, name_of
from torch_parity.harness.protocol import TensorDescriptor
from torch_parity.harness.tensors import TensorWriter, build_tensor, byte_tensor


def pack(case: Case) -> bytes:
    """Turns a case into bytes."""
    writer, stream = TensorWriter(), io.BytesIO()

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: object) -> object:
            if isinstance(value, torch.memory_format | torch.layout):
                return name_of(value)
            return writer.describe(value, "cpu") if isinstance(value, torch.Tensor) else None

    Pickler(stream).dump(case)
    return pickle.dumps((stream.getvalue(), [storage["bytes"] for storage in writer.storages]))


def unpack(packed: bytes) -> Case:
    """Turns those bytes back into the case."""
    pickled, contents = pickle.loads(packed)
    storages = [byte_tensor(content) for content in contents]

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, saved: object) -> object:
            if isinstance(saved, str):
                return getattr(torch, saved)
            return build_tensor(cast(TensorDescriptor, saved), storages)

    case: Case = Unpickler(io.BytesIO(pickled)).load()
    return case
