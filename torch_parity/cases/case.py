"""`Case`, one call to make on both sides, and the types of its arguments."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import EllipsisType
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar, cast

import torch

from torch_parity.results.case_result import CaseResult, Status
from torch_parity.results.ids import CaseId
from torch_parity.spec.keys import ARGUMENT_KEYS, CaseKeys
from torch_parity.spec.port import Port
from torch_parity.support.errors import Location

if TYPE_CHECKING:
    from torch_parity.kinds.kind import Kind

Argument: TypeAlias = (
    "bool | int | float | complex | str | slice | EllipsisType | torch.dtype | torch.layout"
    " | torch.memory_format | torch.device | Operand | Packed | ModuleArgument | FunctionArgument"
    " | GeneratorArgument | ObjectArgument | ParameterGroup"
    " | Sequence[Argument] | Mapping[str, Argument] | None"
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
    """A module that each side builds, to pass it as an argument."""

    api: str
    options: Options


@dataclass(frozen=True)
class FunctionArgument:
    """A function that is passed as an argument, and will be called with `takes` tensors."""

    api: str
    takes: int
    options: Options


@dataclass(frozen=True)
class ObjectArgument:
    """An object that Python builds by calling the user's `api`. C++ is given its options."""

    api: str
    options: Options


@dataclass(frozen=True, eq=False)
class GeneratorArgument:
    """A random generator. One object in two places is one generator passed twice."""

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
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from operands_in(item, f"{label}.{name}")
    elif isinstance(value, ModuleArgument | FunctionArgument | ObjectArgument | ParameterGroup):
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
    elif isinstance(value, ModuleArgument | FunctionArgument | ObjectArgument | ParameterGroup):
        copied = replace(value, options=map_operands(value.options, change))
    return cast(Held, copied)


@functools.cache
def name_of(value: torch.dtype | torch.layout | torch.memory_format) -> str:
    """Returns the name of a dtype, layout or memory format, without `torch.`."""
    return str(value).removeprefix("torch.")


Holder = Literal["options", "call"]
"""The fields of a case that hold arguments by name."""

_KEPT_KEYS = frozenset(CaseKeys.model_fields)


@dataclass(frozen=True)
class Case:
    """A call with real tensors. Its argument fields are named as the keys of a spec are."""

    id: CaseId
    kind: "Kind"
    inputs: Sequence[Argument] = field(default_factory=list)
    options: Options = field(default_factory=dict)
    call: Options = field(default_factory=dict)
    gradients: Sequence[Sequence[Argument]] = ()
    groups: Sequence[ParameterGroup] = ()
    keys: CaseKeys = field(default_factory=CaseKeys)
    """Its other keys, such as `seed`."""
    source: Location | None = None
    port: Port | None = None
    meta: bool = False
    """Compare what the meta device predicts, and nothing else."""
    is_written: bool = False
    """Somebody wrote it and meant it to return, unless it says that it `raises`."""
    is_bundled: bool = False
    """It comes with the tool, so it is known how closely the sides agree on it."""
    second_order: bool = False
    """Compare the second derivatives too."""

    @property
    def api(self) -> str:
        """The Python name of its API."""
        return self.id.api

    @property
    def arguments(self) -> Options:
        """Its argument fields by name."""
        return {key: getattr(self, key) for key in ARGUMENT_KEYS}

    def named(self, holder: Holder) -> Options:
        """Returns the keyword arguments in one field."""
        return self.options if holder == "options" else self.call

    @cached_property
    def operands(self) -> dict[Operand, str]:
        """Each distinct tensor, with the name that reports give it."""
        numbered = {f"input {index}": value for index, value in enumerate(self.inputs)}
        found: dict[Operand, str] = {}
        for key, held in (self.arguments | {"inputs": numbered}).items():
            for name, value in held.items() if isinstance(held, dict) else [(key, held)]:
                for operand, label in operands_in(value, name):
                    found.setdefault(operand, label)
        return found

    @property
    def strided(self) -> list[Operand]:
        """Its tensors that are not sparse."""
        return [operand for operand in self.operands if operand.is_strided]

    def changed(self, **changes: object) -> "Case":
        """Returns a copy with some fields or keys replaced, quicker than `dataclasses.replace`."""
        if keys := {key: changes.pop(key) for key in _KEPT_KEYS.intersection(changes)}:
            changes["keys"] = self.keys.model_copy(update=keys)
        assert changes.keys() <= vars(self).keys(), changes
        other = object.__new__(Case)
        vars(other).update(vars(self), **changes)
        vars(other).pop("operands", None)
        return other

    def variant(self, label: str, **changes: object) -> "Case":
        """Returns a derived case. What the author expected of the original does not hold for it."""
        if self.keys.raises or self.keys.expect is not None:
            changes |= {"expect": None, "raises": False}
        changes.setdefault("second_order", False)
        return self.changed(id=self.id.with_variant(label), is_written=False, **changes)

    def with_operands(self, swaps: Mapping[Operand, Operand]) -> "Case":
        """Returns a copy with some tensors replaced, wherever they stand."""
        given = {key: held for key, held in self.arguments.items() if held}
        return self.changed(**map_operands(given, lambda operand: swaps.get(operand, operand)))

    def without_grad(self, operands: Iterable[Operand]) -> "Case":
        """Returns a copy in which these tensors are not differentiated."""
        return self.with_operands({o: replace(o, requires_grad=False) for o in operands})

    def result(self, status: Status, reason: str = "") -> CaseResult:
        """Makes a result of this case that has no findings yet."""
        return CaseResult.of(self.id, status, reason, self.source)
