"""How well a value fits a C++ parameter type, to choose between overloads as C++ would."""

import functools
import re
from typing import Any

import torch

from torch_parity.cases.case import GeneratorArgument, Operand, Packed
from torch_parity.frontends.declarations import plain_type

_NONE = type(None)
_INTEGER: dict[type, int] = {int: 0, bool: 2}
_REAL: dict[type, int] = {float: 0, int: 2, bool: 3}
_COSTS: dict[str, dict[type, int]] = {
    "Tensor": {Operand: 0, _NONE: 6},
    "bool": {bool: 0, int: 5},
    **dict.fromkeys(("int64_t", "int", "unsigned", "SymInt"), _INTEGER),
    **dict.fromkeys(("double", "float"), _REAL),
    "Scalar": dict.fromkeys((bool, int, float, complex), 1),
    **{name: {str: 0} for name in ("string", "string_view")},
    **{name: {torch.dtype: 0} for name in ("ScalarType", "Dtype")},
    "Device": {torch.device: 0},
    "Layout": {torch.layout: 0},
    "MemoryFormat": {torch.memory_format: 0},
    "Generator": {GeneratorArgument: 0},
    "PackedSequence": {Packed: 0},
}
_SPELLED_OUT = {
    "IntArrayRef": "vector<int64_t>",
    "OptionalIntArrayRef": "optional<vector<int64_t>>",
    **dict.fromkeys(("TensorList", "ITensorListRef", "variable_list"), "vector<Tensor>"),
}
_LEFT_TO_THE_HARNESS = 4
_ONE_FOR_A_LIST = 3


def misfit(cpp_type: str, value: Any) -> int | None:
    """0 for an exact fit, more for a conversion, None if C++ cannot take the value."""
    outer, inner = _parsed(cpp_type)
    if outer == "optional":
        return 0 if value is None else misfit(inner, value)
    if outer in ("vector", "ArrayRef", "List"):
        if not isinstance(value, list | tuple):
            single = None if value is None else misfit(inner, value)
            return None if single is None else single + _ONE_FOR_A_LIST
        costs = [misfit(inner, item) for item in value]
        return None if None in costs else max(filter(None, costs), default=0)
    return _COSTS[outer].get(type(value)) if outer in _COSTS else _LEFT_TO_THE_HARNESS


@functools.cache
def _parsed(cpp_type: str) -> tuple[str, str]:
    plain = plain_type(cpp_type)
    parts = re.fullmatch(r"(\w+)<(.*)>", _SPELLED_OUT.get(plain, plain))
    return (parts[1], parts[2]) if parts else (plain, "")
