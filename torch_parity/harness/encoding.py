"""A case's values as each side is sent them."""

import functools
import re
from typing import Any

import numpy as np
import torch

from torch_parity.cases.case import (
    Case,
    FunctionArgument,
    GeneratorArgument,
    ModuleArgument,
    Operand,
    Packed,
    operands_in,
)
from torch_parity.cases.describe import name_of
from torch_parity.harness.tensors import TensorWriter

_IN_PLACE = re.compile(r".*[a-z\d]_|.*\.__(i(?!nt|nvert)\w+|setitem)__")
# These write without autograd's knowledge, to leaves.
_WRITES_TO_LEAVES = re.compile(r"torch\.nn\.(init|utils)\..*|.*\.(requires_grad|detach)_")
_COTANGENT_PERIOD = 509


class Encoder:
    """Collects what the values refer to by position: tensors, generators and modules."""

    def __init__(self, case: Case) -> None:
        self.operands = list(case.operands)
        self.generators: list[GeneratorArgument] = []
        self.modules: list[dict[str, Any]] = []

    def module(self, argument: ModuleArgument) -> dict[str, Any]:
        raise NotImplementedError

    def function(self, argument: FunctionArgument) -> dict[str, Any]:
        raise NotImplementedError

    def sequence(self, items: list[Any], is_tuple: bool) -> Any:
        return items

    def encode(self, value: Any) -> Any:
        match value:
            case None | bool() | float() | str():
                return value
            case int():
                if -(2**63) <= value < 2**63:
                    return value
                return {"$": "uint64" if 0 < value < 2**64 else "big integer", "digits": str(value)}
            case Operand():
                return {"$": "tensor", "index": _position(self.operands, value)}
            case list() | tuple():
                return self.sequence(
                    [self.encode(item) for item in value], isinstance(value, tuple)
                )
            case dict():
                return {name: self.encode(item) for name, item in value.items()}
            case complex():
                return {"$": "complex", "real": value.real, "imag": value.imag}
            case torch.dtype() | torch.layout() | torch.memory_format():
                return {"$": type(value).__name__, "name": name_of(value)}
            case torch.device():
                return {"$": "device", "name": str(value)}
            case slice():
                return {
                    "$": "slice",
                    "bounds": [self.encode(b) for b in (value.start, value.stop, value.step)],
                }
            case Packed():
                return {"$": "packed", "parts": [self.encode(part) for part in value.parts]}
            case GeneratorArgument():
                return {"$": "generator", "index": _position(self.generators, value)}
            case FunctionArgument():
                return {"$": "function", **self.function(value)}
            case ModuleArgument():
                call = self.module(value)
                self.modules.append(call)
                return {"$": "module", "index": len(self.modules) - 1}
        if value is ...:
            return {"$": "ellipsis"}
        raise TypeError(f"a {type(value).__name__} cannot be passed to both sides")

    def common_fields(self, case: Case, device: str, differentiate: bool) -> dict[str, Any]:
        """To be asked for last, once every value is encoded."""
        return self.tensor_fields(case, device, differentiate) | self.object_fields()

    def object_fields(self) -> dict[str, Any]:
        return {"generators": [g.seed for g in self.generators], "modules": self.modules}

    def tensor_fields(self, case: Case, device: str, differentiate: bool) -> dict[str, Any]:
        """The same for both sides, unless one has made further tensors."""
        writer, written = TensorWriter(), written_operands(case)
        tensors = []
        for operand in self.operands:
            place = device if device == "meta" else operand.device or device
            described = writer.describe(operand.tensor, place)
            described["role"] = _role(operand, differentiate, operand in written)
            if operand.grad is not None:
                described["grad"] = writer.describe(operand.grad, place)
            tensors.append(described)
        backward = differentiate or any(operand.requires_grad for operand in self.operands)
        return {
            "seed": case.seed,
            "device": device,
            "calls": case.calls,
            "grad_enabled": not case.no_grad,
            "cotangent": _cotangent(case.seed) if backward and not case.meta else None,
            "tensors": tensors,
            "storages": writer.storages,
        }


def written_operands(case: Case) -> set[Operand]:
    if case.port:  # Nothing says whether it writes to them.
        return set(case.operands)
    writes_to_leaves, in_place = _writes_by_name(case.api)
    if case.snippets or writes_to_leaves:
        return set()
    in_place = in_place or bool(case.options.get("inplace"))
    in_place = in_place or (
        ".functional." in case.api and any(value is True for value in case.inputs)
    )
    if not in_place and "out" not in case.options:
        return set()
    targets = [case.inputs[:1] if in_place else None, case.options.get("out")]
    return {operand for operand, _ in operands_in(targets)}


@functools.cache
def _writes_by_name(api: str) -> tuple[bool, bool]:
    return bool(_WRITES_TO_LEAVES.fullmatch(api)), bool(_IN_PLACE.fullmatch(api))


def _role(operand: Operand, differentiate: bool, is_written: bool) -> str:
    by_default = differentiate and operand.is_differentiable
    if not (by_default if operand.requires_grad is None else operand.requires_grad):
        return "plain"
    # An expanded tensor cannot be copied into, and a call that writes to it is refused anyway.
    if (
        not is_written
        or operand.leaf
        or (operand.is_strided and torch._debug_has_internal_overlap(operand.tensor) == 1)
    ):
        return "leaf"
    return "written"


def _position(seen: list[Any], value: object) -> int:
    if value not in seen:
        seen.append(value)
    return seen.index(value)


@functools.lru_cache(maxsize=16)
def _cotangent(seed: int) -> dict[str, Any]:
    """Random, since a plain sum has zero gradient through softmax and the norms."""
    numbers = np.random.RandomState([seed, 1]).standard_normal(_COTANGENT_PERIOD)
    return {"dtype": "float64", "shape": [_COTANGENT_PERIOD], "data": numbers.tobytes()}
