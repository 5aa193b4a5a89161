"""`Case`: one call to make on both sides. Specs, variants, samples and `explore` all make it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from torch_parity.cases.arguments import (
    Argument,
    Operand,
    Options,
    ParameterGroup,
    map_operands,
    operands_in,
)
from torch_parity.results.ids import CaseId
from torch_parity.results.model import CaseResult, Status
from torch_parity.spec.keys import ARGUMENT_KEYS, CaseKeys
from torch_parity.spec.port import Port
from torch_parity.support.errors import Location

if TYPE_CHECKING:
    from torch_parity.kinds.kind import Kind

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
