"""A `Case` as the text of a spec, which loads back to the same call."""

import json
import math
import re
import tempfile
import textwrap
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from pydantic import BaseModel
from torch.nn.utils.rnn import PackedSequence, unpack_sequence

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
from torch_parity.cases.literals import shortest, storage_key
from torch_parity.cases.materialise import materialise
from torch_parity.spec.loading import load_library

_ARGUMENTS = ("inputs", "options", "call", "gradients")
_CIRCUMSTANCES = (
    "constructor", "method", "mode", "no_grad", "calls", "seed", "steps", "groups", "metrics",
    "rates", "tolerance", "raises",
)  # fmt: skip
_INFERRED = (torch.float32, torch.int64, torch.bool)
_READ_AS_OTHER_THAN_TEXT = ("null", "none", "true", "false", "inf", "nan", "infj", "nanj")
_WIDTH = 100


def spec_text(case: Case, name: str) -> str:
    """Tensors are literals, so the text depends on no random generator."""
    plain, writer = Case(case.id, case.api), _Writer(case)
    keys: dict[str, Any] = {"name": name}
    keys |= {key: writer.value(getattr(case, key)) for key in _ARGUMENTS if getattr(case, key)}
    keys |= {k: getattr(case, k) for k in _CIRCUMSTANCES if getattr(case, k) != getattr(plain, k)}
    lines = [line for key, value in keys.items() for line in _entry(key, value)]
    if case.snippets:
        lines += [*_code("python", case.snippets.python), *_code("cpp", case.snippets.cpp)]
    if case.before:
        before = (*_code("python", case.before.python), *_code("cpp", case.before.cpp))
        lines += ["before:", *(f"  {line}" for line in before)]
    body = textwrap.indent("\n".join(lines), "    ").removeprefix("    ")
    return f"api: {case.api}\ncases:\n  - {body}\n"


def load_case(text: str) -> Case:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "found.yaml")
        path.write_text(text)
        (written,) = load_library([path]).cases.values()
    return materialise(written)


class _Writer:
    def __init__(self, case: Case) -> None:
        arguments = [case.inputs, *case.options.values(), *case.call.values(), case.gradients]
        uses = Counter(_storage(operand) for operand, _ in operands_in(arguments))
        self._shared = {storage for storage, number in uses.items() if number > 1}
        self._names: dict[Operand, str] = {}

    def value(self, value: Any) -> Any:
        match value:
            case Operand():
                return self._operand(value)
            case Packed():
                return _packed(value)
            case list():
                return [self.value(item) for item in value]
            case tuple():
                return {"tuple": self.value(list(value))}
            case dict():
                return {name: self.value(item) for name, item in value.items()}
            case ModuleArgument():
                return {"module": value.api, "options": self.value(value.options)}
            case FunctionArgument():
                options = self.value(value.options)
                return {"function": value.api, "takes": value.takes, "options": options}
            case GeneratorArgument():
                return {"generator": value.seed}
            case slice():
                return {"slice": [value.start, value.stop, value.step]}
            case torch.dtype() | torch.layout() | torch.memory_format():
                return name_of(value)
            case torch.device():
                return str(value)
        return "..." if value is ... else value

    def _operand(self, operand: Operand) -> dict[str, Any]:
        if operand in self._names:
            return {"same": self._names[operand]}
        storage = _storage(operand)
        base = next((name for o, name in self._names.items() if _storage(o) == storage), None)
        form = {"view_of": base, "view": _view(operand.tensor)} if base else _tensor(operand.tensor)
        if storage in self._shared:
            form["as"] = self._names[operand] = f"t{len(self._names)}"
        further = {
            "requires_grad": operand.requires_grad,
            "leaf": operand.leaf or None,
            "grad": None if operand.grad is None else _tensor(operand.grad),
            "device": operand.device,
        }
        return form | {key: value for key, value in further.items() if value is not None}


def _storage(operand: Operand) -> int:
    return storage_key(operand.tensor) if operand.is_strided else id(operand)


def _tensor(tensor: torch.Tensor) -> dict[str, Any]:
    if tensor.layout != torch.strided:
        return _sparse(tensor)
    stored = tensor.new_empty(0).set_(tensor.untyped_storage())
    fresh = torch.empty(tensor.shape, device="meta")
    is_whole = stored.numel() == tensor.numel() and tensor.storage_offset() == 0
    if is_whole and tensor.stride() == fresh.stride() and not tensor.is_conj():
        return _literal(tensor)
    return _literal(stored) | {"view": _view(tensor)}


def _view(tensor: torch.Tensor) -> list[dict[str, Any]]:
    place = [list(tensor.shape), list(tensor.stride()), tensor.storage_offset()]
    return [{"as_strided": place}, *([{"conj": []}] if tensor.is_conj() else [])]


def _literal(tensor: torch.Tensor) -> dict[str, Any]:
    if not tensor.numel():
        return {"shape": list(tensor.shape), "dtype": name_of(tensor.dtype)}
    dtype = {} if tensor.dtype in _INFERRED else {"dtype": name_of(tensor.dtype)}
    return {"data": _numbers(tensor), **dtype}


def _sparse(tensor: torch.Tensor) -> dict[str, Any]:
    if tensor.is_sparse and tensor._nnz() and tensor.sparse_dim():
        return {
            "shape": list(tensor.shape),
            "indices": tensor._indices().tolist(),
            "values": _numbers(tensor._values()),
            "dtype": name_of(tensor.dtype),
            "coalesced": tensor.is_coalesced(),
        }
    form = _literal(tensor.to_dense()) | {"layout": name_of(tensor.layout)}
    if tensor.dense_dim():
        form["sparse_dim"] = tensor.dim() - tensor.dense_dim()
    if tensor.layout in (torch.sparse_bsr, torch.sparse_bsc):
        end = tensor.values().dim() - tensor.dense_dim()
        form["blocksize"] = list(tensor.values().shape[end - 2 : end])
    return form


def _packed(packed: Packed) -> dict[str, Any]:
    parts: list[Any] = [part and part.tensor for part in packed.parts]
    sequence = PackedSequence(*parts)
    call = {
        "api": "torch.nn.utils.rnn.pack_sequence",
        "inputs": [[_literal(tensor) for tensor in unpack_sequence(sequence)]],
        "options": {"enforce_sorted": sequence.sorted_indices is None},
    }
    requires_grad = packed.parts[0] and packed.parts[0].requires_grad
    return {"from": call} | ({} if requires_grad is None else {"requires_grad": requires_grad})


def _numbers(tensor: torch.Tensor) -> Any:
    """Nested lists, each number with the fewest digits that give it back in this dtype."""
    if tensor.is_complex():
        real, imaginary = map(shortest, torch.view_as_real(tensor.resolve_conj()).unbind(-1))
        return torch.complex(real, imaginary).tolist()
    return shortest(tensor).tolist()


def _entry(key: str, value: Any) -> list[str]:
    line = f"{key}: {_flow(value)}"
    if len(line) <= _WIDTH - 4 or not isinstance(value, list | dict):
        return [line]
    if isinstance(value, list):
        return [f"{key}:", *(f"  - {_flow(item)}" for item in value)]
    return [f"{key}:", *(f"  {name}: {_flow(item)}" for name, item in value.items())]


def _code(key: str, code: str) -> list[str]:
    if code.endswith("\n") and code[:-1] == code.strip():
        return [f"{key}: |", *(f"  {line}" if line else "" for line in code.splitlines())]
    return [f"{key}: {json.dumps(code)}"]


def _flow(value: Any) -> str:
    """By hand, since specs read scalars as Python does and PyYAML writes them as YAML 1.1."""
    match value:
        case BaseModel():
            return _flow(value.model_dump(exclude_defaults=True))
        case dict():
            return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
        case list():
            return f"[{', '.join(map(_flow, value))}]"
        case complex():
            sign = "-" if math.copysign(1, value.imag) < 0 else "+"
            return f"{_flow(value.real)}{sign}{_flow(abs(value.imag))}j"
        case float():
            return "-nan" if math.isnan(value) and math.copysign(1, value) < 0 else repr(value)
        case str() if re.fullmatch(r"[A-Za-z][-\w.]*", value):
            return json.dumps(value) if value.lower() in _READ_AS_OTHER_THAN_TEXT else value
    return json.dumps(value)
