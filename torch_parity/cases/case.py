"""The one value that every source of cases makes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import torch

from torch_parity.support.errors import Location
from torch_parity.spec.model import Group, Snippets, Tolerance
from torch_parity.spec.port import Port
from torch_parity.frontends.python import Kind, supported_apis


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
    options: dict[str, Any]


@dataclass(frozen=True)
class FunctionArgument:
    api: str
    takes: int
    options: dict[str, Any]


@dataclass(frozen=True, eq=False)
class GeneratorArgument:
    seed: int


@dataclass(frozen=True)
class Packed:
    """The four fields of a PackedSequence."""

    parts: list[Operand | None]


@dataclass(frozen=True)
class Case:
    id: str
    api: str
    inputs: list[Any] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    call: dict[str, Any] = field(default_factory=dict)
    source: Location | None = None
    seed: int = 0
    no_grad: bool = False
    calls: int = 1
    tolerance: Tolerance | None = None
    meta: bool = False
    """Compare what the meta device predicts, and nothing else."""

    mode: str = "train"
    method: str = "forward"
    constructor: str | None = None

    steps: int = 5
    groups: list[Group] = field(default_factory=list)
    gradients: list[list[Any]] = field(default_factory=list)
    metrics: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=lambda: [1.0])

    snippets: Snippets | None = None
    before: Snippets | None = None

    port: Port | None = None
    checkpoint: str | None = None

    is_written: bool = False
    """Somebody wrote it and meant it to return, unless it says that it `raises`."""
    expect: Any = None
    raises: bool | str = False

    @property
    def kind(self) -> Kind | None:
        """None for a pair of snippets."""
        if self.port:
            return "module" if self.port.is_module else "function"
        return None if self.snippets else supported_apis()[self.api]

    @property
    def cast(self) -> torch.dtype | None:
        """A module is moved to its first floating or complex input's dtype, unless float32."""
        dtypes = (o.tensor.dtype for o, _ in operands_in(self.inputs) if o.is_differentiable)
        dtype = next(dtypes, torch.float32)
        return None if dtype == torch.float32 else dtype

    @cached_property
    def operands(self) -> dict[Operand, str]:
        """Each distinct tensor, with the name that reports give it."""
        named = [
            *((f"input {index}", value) for index, value in enumerate(self.inputs)),
            *self.options.items(),
            *self.call.items(),
            ("gradients", self.gradients),
            *(item for group in self.groups for item in group.options.items()),
        ]
        found: dict[Operand, str] = {}
        for name, value in named:
            for operand, label in operands_in(value, name):
                found.setdefault(operand, label)
        return found

    @property
    def gradients_fit(self) -> bool:
        """Whether each given gradient is one that its parameter could have."""
        return all(
            isinstance(gradient, Operand)
            and isinstance(parameter, Operand)
            and gradient.tensor.shape == parameter.tensor.shape
            and gradient.tensor.dtype == parameter.tensor.dtype
            for step in self.gradients
            for parameter, gradient in zip(self.inputs, step, strict=True)
            if gradient is not None
        )

    def variant(self, label: str, **changes: Any) -> "Case":
        """A derived case. What the author expected of the original does not hold for it."""
        derived: dict[str, Any] = {
            "id": f"{self.id}[{label}]",
            "is_written": False,
            "expect": None,
            "raises": False,
        }
        return self.changed(**(derived | changes))

    def changed(self, **changes: Any) -> "Case":
        """As `dataclasses.replace`, which takes longer than some cases take to run."""
        other = object.__new__(Case)
        vars(other).update(vars(self), **changes)
        vars(other).pop("operands", None)
        return other

    def with_operands(self, changed: dict[Operand, Operand]) -> "Case":
        def swapped(value: Any) -> Any:
            return map_operands(value, lambda operand: changed.get(operand, operand))

        return self.changed(
            inputs=swapped(self.inputs),
            options=swapped(self.options),
            call=swapped(self.call),
            gradients=swapped(self.gradients),
            groups=[g.model_copy(update={"options": swapped(g.options)}) for g in self.groups],
        )


def operands_in(value: Any, label: str = "") -> Iterator[tuple[Operand, str]]:
    if isinstance(value, Operand):
        yield value, label
    elif isinstance(value, Packed | list | tuple):
        for index, item in enumerate(value.parts if isinstance(value, Packed) else value):
            yield from operands_in(item, f"{label}[{index}]")
    elif isinstance(value, ModuleArgument | FunctionArgument):
        for name, item in value.options.items():
            yield from operands_in(item, f"{label}.{name}")


def map_operands(value: Any, change: Callable[[Operand], Any]) -> Any:
    if isinstance(value, Operand):
        return change(value)
    if isinstance(value, list | tuple):
        changed = (map_operands(item, change) for item in value)
        return list(changed) if isinstance(value, list) else tuple(changed)
    if isinstance(value, dict):
        return {name: map_operands(item, change) for name, item in value.items()}
    if isinstance(value, Packed):
        return Packed(map_operands(value.parts, change))
    if isinstance(value, ModuleArgument | FunctionArgument):
        return replace(value, options=map_operands(value.options, change))
    return value
