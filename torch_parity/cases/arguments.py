"""The values that a case passes to a call, once a spec's YAML has been turned into them."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import EllipsisType
from typing import TypeAlias, TypeVar, cast

import torch

Argument: TypeAlias = (
    "bool | int | float | complex | str | slice | EllipsisType | torch.dtype | torch.layout"
    " | torch.memory_format | torch.device | Operand | Packed | ModuleArgument | FunctionArgument"
    " | GeneratorArgument | ParameterGroup | Sequence[Argument] | Mapping[str, Argument] | None"
)
Options: TypeAlias = "dict[str, Argument]"
"""Arguments by name."""
Held = TypeVar("Held", bound="Argument")


@dataclass(frozen=True, eq=False)
class Operand:
    """A tensor argument. One operand in two places is one tensor passed twice."""

    tensor: torch.Tensor
    """On the CPU and without grad. It is never written to: each side gets a copy."""
    requires_grad: bool | None = None
    """None: differentiated if it can be."""
    leaf: bool = False
    grad: torch.Tensor | None = None
    device: str | None = None
    """None: the run's device."""

    @property
    def is_differentiable(self) -> bool:
        return self.tensor.is_floating_point() or self.tensor.is_complex()

    @property
    def is_strided(self) -> bool:
        return self.tensor.layout == torch.strided


@dataclass(frozen=True)
class ModuleArgument:
    api: str
    options: Options


@dataclass(frozen=True)
class FunctionArgument:
    api: str
    takes: int
    options: Options


@dataclass(frozen=True, eq=False)
class GeneratorArgument:
    seed: int


@dataclass(frozen=True)
class Packed:
    """The four fields of a PackedSequence."""

    parts: list[Operand | None]


@dataclass(frozen=True)
class ParameterGroup:
    """Some of a case's inputs, by index, with options of their own."""

    params: list[int]
    options: Options = field(default_factory=dict)
    added_after: int | None = None
    """The number of steps after which it is added. None: it is there from the start."""


def operands_in(value: Argument, label: str = "") -> Iterator[tuple[Operand, str]]:
    """Yields each tensor in a value, with its place below `label`."""
    if isinstance(value, Operand):
        yield value, label
    elif isinstance(value, Packed | list | tuple):
        for index, item in enumerate(value.parts if isinstance(value, Packed) else value):
            yield from operands_in(item, f"{label}[{index}]")
    elif isinstance(value, ModuleArgument | FunctionArgument | ParameterGroup):
        prefix = "" if isinstance(value, ParameterGroup) else f"{label}."
        for name, item in value.options.items():
            yield from operands_in(item, prefix + name)


def map_operands(value: Held, change: Callable[[Operand], object]) -> Held:
    """Returns a copy of a value with each tensor replaced by what `change` makes of it."""
    copied: object = value
    if isinstance(value, Operand):
        copied = change(value)
    elif isinstance(value, list | tuple):
        items = [map_operands(item, change) for item in value]
        copied = items if isinstance(value, list) else tuple(items)
    elif isinstance(value, dict):
        copied = {name: map_operands(item, change) for name, item in value.items()}
    elif isinstance(value, Packed):
        copied = Packed(map_operands(value.parts, change))
    elif isinstance(value, ModuleArgument | FunctionArgument | ParameterGroup):
        copied = replace(value, options=map_operands(value.options, change))
    return cast(Held, copied)


@functools.cache
def name_of(value: torch.dtype | torch.layout | torch.memory_format) -> str:
    return str(value).removeprefix("torch.")
