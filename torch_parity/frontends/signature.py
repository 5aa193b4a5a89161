"""What a C++ user can call. One adapter is emitted per signature."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Form = Literal[
    "function", "method", "module", "module_method", "optimizer", "scheduler", "expression"
]


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    """As the header spells it, without `const` and `&`."""
    default: str | None = None
    """The header's own text."""
    keyword_only: bool = False
    is_out: bool = False
    doc: str = ""


@dataclass(frozen=True)
class OptionsStruct:
    name: str
    fields: tuple[Parameter, ...]
    required: tuple[str, ...] = ()
    """The fields that its shortest constructor takes, in order."""
    doc: str = ""
    enums: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The `torch::k...` tags that each enum field accepts."""


TENSOR_OPTIONS = OptionsStruct(
    "TensorOptions",
    tuple(
        Parameter(name, type_name, default="{}")
        for name, type_name in (
            ("dtype", "ScalarType"),
            ("device", "Device"),
            ("layout", "Layout"),
            ("requires_grad", "bool"),
            ("pin_memory", "bool"),
        )
    ),
)


@dataclass(frozen=True)
class Signature:
    name: str
    """What overloads share: `torch::sum`, `Tensor::sum`, `torch::nn::Linear::forward`."""
    form: Form
    callee: str
    """What the adapter writes before the parentheses; all of the call for an `expression`."""
    unit: str
    parameters: tuple[Parameter, ...]
    options: OptionsStruct | None = None
    """The type of the parameter named `options`."""
    owner: str = ""
    """The class of a `module_method`."""
    state: tuple[str, ...] = ()
    """What an optimizer keeps per parameter."""
    doc: str = ""

    @cached_property
    def key(self) -> str:
        """The adapter's name in the harness."""
        out = "_out" if any(p.is_out for p in self.parameters) else ""
        return f"{self.name}{out}({', '.join(p.type for p in self.parameters)})"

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
