"""What a C++ user can call. One adapter is emitted per signature."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from torch_parity.frontends.cpp_types import CppType, cpp_type

CallForm = Literal["function", "method", "constructor", "member", "expression"]
"""A `method` takes its object as the first parameter. A `member`'s object is built beforehand."""


@dataclass(frozen=True)
class Parameter:
    """A C++ parameter, or a field of an options struct."""

    name: str
    type: CppType
    default: str | None = None
    """The header's own text."""
    keyword_only: bool = False
    is_out: bool = False
    doc: str = ""


@dataclass(frozen=True)
class OptionsStruct:
    """A struct such as `LinearOptions`."""

    name: str
    fields: tuple[Parameter, ...]
    required: tuple[str, ...] = ()
    """The fields that its shortest constructor takes, in order."""
    doc: str = ""
    enums: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The `torch::k...` tags that each enum field accepts."""


TENSOR_FIELDS = {
    "dtype": "ScalarType", "device": "Device", "layout": "Layout", "requires_grad": "bool",
    "pin_memory": "bool",
}  # fmt: skip
TENSOR_OPTIONS = OptionsStruct(
    "TensorOptions", tuple(Parameter(n, cpp_type(t), "{}") for n, t in TENSOR_FIELDS.items())
)


@dataclass(frozen=True)
class Signature:
    """One overload of a C++ function, method or constructor."""

    name: str
    """What overloads share: `torch::sum`, `Tensor::sum`, `torch::nn::Linear::forward`."""
    form: CallForm
    callee: str
    """What the adapter writes before the parentheses; all of the call for an `expression`."""
    unit: str
    parameters: tuple[Parameter, ...]
    options: OptionsStruct | None = None
    """The type of the parameter named `options`."""
    template: str = "function"
    """The file in generators/kinds/ that emits its adapter."""
    owner: str = ""
    """The class of a `member`."""
    state: tuple[str, ...] = ()
    """The fields that the adapter reads from the object's state."""
    doc: str = ""

    @cached_property
    def key(self) -> str:
        """The adapter's name in the harness."""
        out = "_out" if any(p.is_out for p in self.parameters) else ""
        return f"{self.name}{out}({', '.join(p.type.spelling for p in self.parameters)})"

    @property
    def declaration(self) -> str:
        """One line for people, with the parameters' names and defaults."""
        if self.form == "expression":
            return " ".join(self.callee.split())
        parameters = (
            f"{p.type.plain} {p.name}" + (f" = {p.default.lstrip(':')}" if p.default else "")
            for p in self.parameters[self.form == "method" :]
        )
        out = "_out" if any(p.is_out for p in self.parameters) else ""
        return f"{self.name}{out}({', '.join(parameters)})"

    @cached_property
    def direct(self) -> tuple[Parameter, ...]:
        """The parameters that a case fills one by one."""
        return tuple(p for p in self.parameters if not (self.options and p.name == "options"))

    @cached_property
    def settable(self) -> dict[str, Parameter]:
        """Direct parameters and the fields of the options."""
        fields = self.options.fields if self.options else ()
        return {p.name: p for p in (*fields, *self.direct)}

    @cached_property
    def direct_names(self) -> frozenset[str]:
        return frozenset(p.name for p in self.direct)

    @cached_property
    def names(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Of all that is settable, and of the direct inputs in their order."""
        return tuple(self.settable), tuple(p.name for p in self.direct if not p.is_out)

    @cached_property
    def required(self) -> tuple[Parameter, ...]:
        options = self.options
        fields = [f for f in options.fields if f.name in options.required] if options else []
        return (*(p for p in self.direct if p.default is None), *fields)


def tensor_options_among(parameters: Iterable[Parameter]) -> OptionsStruct | None:
    """Returns the fields of `TensorOptions` if one of the parameters has that type."""
    return TENSOR_OPTIONS if any(p.type.plain == "TensorOptions" for p in parameters) else None
