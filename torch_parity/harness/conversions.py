"""How well a value fits a C++ parameter type, to choose between overloads as C++ would."""

import torch

from torch_parity.cases.arguments import Argument, GeneratorArgument, Operand, Packed
from torch_parity.frontends.cpp_types import CppType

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
_LEFT_TO_THE_HARNESS = 4
_ONE_FOR_A_LIST = 3


def conversion_cost(wanted: CppType, value: Argument) -> int | None:
    """Returns 0 for an exact fit, more for a conversion, and None if C++ cannot take the value."""
    if wanted.is_optional and value is None:
        return 0
    if wanted.name == "optional":
        return conversion_cost(wanted.arguments[0], value)
    if wanted.element is None:
        name = wanted.name
        return _COSTS[name].get(type(value)) if name in _COSTS else _LEFT_TO_THE_HARNESS
    if isinstance(value, list | tuple):
        costs = [conversion_cost(wanted.element, item) for item in value]
        return None if None in costs else max(filter(None, costs), default=0)
    single = None if value is None else conversion_cost(wanted.element, value)
    return None if single is None else single + _ONE_FOR_A_LIST
