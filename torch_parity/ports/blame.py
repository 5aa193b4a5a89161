"""Tells a wrong layer from a block that only inherits its difference."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from torch_parity.check.call import CallCheck
from torch_parity.ports.layers import LayerPair
from torch_parity.ports.names import WHOLE, is_below
from torch_parity.ports.structure import StructureFault
from torch_parity.results.model import Difference, LayerVerdict


@dataclass(eq=False)
class LayerRow:
    """All that was found about one layer or block."""

    layer: LayerPair
    faults: list[StructureFault] = field(default_factory=list)
    is_called: bool = True
    calls: int = 0
    """How many of its calls were compared."""
    forward: float | None = None
    backward: float | None = None
    differing: CallCheck | None = None
    """The first call that differs."""
    differences: list[Difference] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    """The entries on record that cover all of those."""
    remarks: list[str] = field(default_factory=list)
    verdict: LayerVerdict = "unchecked"
    explained_by: list["LayerRow"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.layer.name


Explains = Callable[[LayerRow, list[LayerRow]], bool]
"""Whether a block differs just as it would if these layers were its only difference."""


def assign_verdicts(rows: list[LayerRow], explains: Explains) -> None:
    """Gives each row its verdict, from the deepest layers up.

    A known divergence is the fault only if it reaches the whole, since a block can undo it.
    """
    for row in sorted(rows, key=lambda row: -_depth(row.name)):
        row.verdict = _verdict(row, _nearest_judged(row, rows), explains)
    whole = next(row for row in rows if row.name == WHOLE)
    if whole.verdict == "known":
        _reached_the_whole(whole)


def _verdict(row: LayerRow, below: list[LayerRow], explains: Explains) -> LayerVerdict:
    if row.faults:
        return "wrong"
    if not row.differences:
        return "match" if row.calls else "unchecked"
    if any(layer.verdict in ("wrong", "inherits") for layer in below):
        return "inherits"
    if row.known:
        return "known"
    suspects = [layer for layer in below if layer.verdict == "known"]
    if suspects and explains(row, suspects):
        row.explained_by = suspects
        return "known"
    return "wrong"


def _reached_the_whole(row: LayerRow) -> None:
    row.verdict = "inherits" if row.explained_by else "wrong"
    for layer in row.explained_by:
        _reached_the_whole(layer)


def _depth(name: str) -> int:
    return name.count(".") + (name != WHOLE)


def _nearest_judged(block: LayerRow, rows: list[LayerRow]) -> list[LayerRow]:
    judged = [r for r in below(block, rows) if r.verdict != "unchecked"]
    compared = {row.name for row in judged if row.calls}
    return [row for row in judged if compared.isdisjoint(_owners(row.name))]


def below(block: LayerRow, rows: list[LayerRow]) -> list[LayerRow]:
    """Returns the rows of the layers inside a block."""
    return [row for row in rows if is_below(row.name, block.name)]


def unchecked_in(block: LayerRow, rows: list[LayerRow]) -> list[LayerRow]:
    """Returns the unchecked layers in a block, whose fault would look like the block's own."""
    inside = below(block, rows)
    compared = {row.name for row in inside if row.calls}
    unchecked = (row for row in inside if row.is_called and not row.calls)
    return [row for row in unchecked if compared.isdisjoint(_owners(row.name))]


def _owners(name: str) -> Iterator[str]:
    while name := name.rpartition(".")[0]:
        yield name
