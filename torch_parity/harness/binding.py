"""Finds the C++ overload for a Python call, and gives each argument its C++ name.

An argument either reaches C++ or is reported as absent. What the call leaves unset stays unset.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import torch

from torch_parity.cases.case import Operand, operands_in
from torch_parity.cases.describe import describe_value
from torch_parity.harness.conversions import misfit
from torch_parity.spec.model import CppMapping
from torch_parity.frontends.declarations import plain_type
from torch_parity.frontends.python import PythonParameter
from torch_parity.frontends.signature import Parameter, Signature

# Python's argument parser accepts these for the schema's names.
SYNONYMS = {
    "input": "self", "x": "self", "a": "self", "x1": "self", "x2": "other", "axis": "dim",
    "keepdims": "keepdim",
}  # fmt: skip

Lacks = Literal["api", "option", "value", "default"]
PythonSignature = tuple[PythonParameter, ...] | None


@dataclass(frozen=True)
class Absence:
    lacks: Lacks
    option: str | None
    message: str


@dataclass
class Binding:
    signature: Signature
    values: dict[str, Any] = field(default_factory=dict)
    """By C++ name, the fields of the options among them."""
    python_names: dict[str, str] = field(default_factory=dict)
    absences: list[Absence] = field(default_factory=list)
    cost: int = 0


@dataclass(frozen=True)
class PythonCall:
    inputs: Sequence[Any]
    options: dict[str, Any]
    parameters: PythonSignature
    mapping: CppMapping
    data: Sequence[Any] = ()
    """The case's inputs, for conversions that depend on their shape."""


def bind(signatures: Sequence[Signature], call: PythonCall) -> Binding:
    """The overload that fits best. If none fits, the one with the fewest absences."""
    if len(signatures) == 1:
        return _attempt(signatures[0], call)
    calls = [call]
    # An overload without the parameter is how C++ says None, as for `meshgrid`'s `indexing`.
    if unsaid := _nones_that_an_overload_takes(signatures, call):
        options = {name: value for name, value in call.options.items() if name not in unsaid}
        calls.append(replace(call, options=options))
    return min((_attempt(signature, c) for c in calls for signature in signatures), key=_distance)


def _nones_that_an_overload_takes(signatures: Sequence[Signature], call: PythonCall) -> set[str]:
    return {
        p.name
        for p in call.parameters or ()
        if p.default is None
        and call.options.get(p.name, ...) is None
        and any(p.name in s.settable for s in signatures)
        and any(p.name not in s.settable for s in signatures)
    }


def _distance(binding: Binding) -> tuple[int, int, int]:
    """An overload that only wants a further argument is nearer than one that refuses a value."""
    refusals = sum(absence.lacks != "default" for absence in binding.absences)
    return len(binding.absences), refusals, binding.cost


def cpp_names(
    signature: Signature, parameters: PythonSignature, mapping: CppMapping
) -> dict[str, str]:
    """Each Python parameter's C++ name, for those that C++ has."""
    names = tuple([p.name for p in parameters or ()])
    return _cpp_names(*signature.names, names, tuple(mapping.rename.items()))


@functools.cache
def _cpp_names(
    settable: tuple[str, ...],
    in_order: tuple[str, ...],
    python: tuple[str, ...],
    renames: tuple[tuple[str, str], ...],
) -> dict[str, str]:
    found = {name: cpp for name, cpp in renames if cpp in settable}
    found |= {name: name for name in python if name in settable and name not in found}
    # Parameters in the same place under names that the other side lacks are one parameter.
    for name, cpp in zip(python, in_order, strict=False):
        if name not in found and name != "out" and cpp not in found.values():
            found[name] = cpp
    return found


def _attempt(signature: Signature, call: PythonCall) -> Binding:
    binding = Binding(signature)
    names = cpp_names(signature, call.parameters, call.mapping)
    for name, value in _named_arguments(signature, call, binding):
        if (name == "out" and name not in signature.settable | names) or _is_out(signature, name):
            _bind_outputs(binding, value)
            continue
        cpp_name = names.get(name, name if call.parameters is None else "")
        parameter = signature.settable.get(cpp_name) or signature.settable.get(
            SYNONYMS.get(cpp_name, "")
        )
        if parameter is None or parameter.name in binding.values:
            binding.absences.append(Absence("option", name, f"C++ has no option `{name}`"))
        elif value is None and _none_means_unset(signature, parameter, name, call.parameters):
            continue
        else:
            _bind_value(
                binding, parameter, name, _converted(value, call.mapping.convert.get(name), call)
            )
    for parameter in signature.required:
        if parameter.name not in binding.values:
            python_names = {cpp: name for name, cpp in names.items()}
            name = python_names.get(parameter.name, "out" if parameter.is_out else parameter.name)
            binding.absences.append(Absence("default", name, f"C++ has no default for `{name}`"))
    binding.cost += len(signature.parameters)
    return binding


def _named_arguments(
    signature: Signature, call: PythonCall, binding: Binding
) -> list[tuple[str, Any]]:
    inputs = list(call.inputs)
    if call.parameters is None:
        slots = [p for p in signature.direct if not p.keyword_only]
        names = [p.name for p in slots]
        # `x.view(2, 3)` and `torch.zeros(2, 3)` spell out their only list.
        own = slots[1:] if signature.form != "function" and names[:1] == ["self"] else slots
        gathers = (
            len(own) == 1 and plain_type(own[0].type) == "IntArrayRef" and len(inputs) > len(slots)
        )
    else:
        positional = [p for p in call.parameters if p.positional]
        names = [p.name for p in positional]
        gathers = bool(positional) and positional[-1].variadic and len(inputs) > len(names)
    if gathers:
        inputs[len(names) - 1 :] = [inputs[len(names) - 1 :]]
    for position in range(len(names), len(inputs)):
        message = f"C++ takes {len(names)} positional arguments here, not {len(inputs)}"
        binding.absences.append(Absence("value", f"input {position}", message))
    return [*zip(names, inputs, strict=False), *call.options.items()]


def _is_out(signature: Signature, name: str) -> bool:
    return name == "out" and any(p.is_out for p in signature.direct)


def _bind_outputs(binding: Binding, value: Any) -> None:
    outputs = [p for p in binding.signature.direct if p.is_out]
    given = (
        []
        if value is None
        else value
        if len(outputs) > 1 and isinstance(value, list | tuple)
        else [value]
    )
    if len(given) != len(outputs):
        binding.absences.append(Absence("option", "out", "C++ has no `out` for this call"))
    for parameter, tensor in zip(outputs, given, strict=False):
        _bind_value(binding, parameter, "out", tensor)


def _bind_value(binding: Binding, parameter: Parameter, name: str, value: Any) -> None:
    binding.values[parameter.name], binding.python_names[parameter.name] = value, name
    # The fields of an options struct have no overloads to rank, and the harness checks them.
    cost = misfit(parameter.type, value) if parameter.name in binding.signature.direct_names else 0
    if cost is None:
        message = (
            f"C++ takes {plain_type(parameter.type)} for `{name}`, not {describe_value(value)}"
        )
        binding.absences.append(Absence("value", name, message))
    else:
        binding.cost += 10 * cost


def _none_means_unset(
    signature: Signature, parameter: Parameter, name: str, parameters: PythonSignature
) -> bool:
    """Where None is Python's "not given" and the C++ type has no None, C++ says it by omission."""
    defaults = {p.name: p.default for p in parameters or ()}
    can_be_none = plain_type(parameter.type).lower().startswith(("optional", "tensor"))
    if can_be_none or defaults.get(name) is not None:
        return False
    # If C++ requires what Python defaults to None, it is the default that C++ lacks.
    return name in defaults or parameter not in signature.required


def _converted(value: Any, conversion: str | None, call: PythonCall) -> Any:
    """What a C++ user writes in place of a shorthand that only Python has."""
    if conversion == "per_spatial_dim" and isinstance(value, int | float):
        first = next((operand for operand, _ in operands_in(list(call.data))), None)
        return [value] * max(first.tensor.dim() - 2 if first else 1, 1)
    if conversion == "tensor" and isinstance(value, int | list | tuple):
        return Operand(torch.tensor(value), device="cpu")
    if conversion == "subscript":
        indices = value if isinstance(value, tuple) else (value,)
        return [_converted(i, "tensor", call) if isinstance(i, list) else i for i in indices]
    return value
