"""Tells a wrong layer from a block that only inherits its difference."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from torch_parity.check.call import CallCheck
from torch_parity.harness.protocol import Snapshot
from torch_parity.ports.modules.calls import ModelCalls
from torch_parity.ports.modules.layers import LayerPair
from torch_parity.ports.modules.structure import StructureFault
from torch_parity.ports.names import WHOLE, is_below
from torch_parity.results.case_result import Difference, LayerVerdict


@dataclass(frozen=True)
class DifferingCall:
    """The call in which a layer differs."""

    check: CallCheck
    calls: ModelCalls
    """They have the gains of a probe."""
    differences: list[Difference]
    known: list[str]
    """The entries on record that cover all of those."""
    probe: str = ""
    """The other scale that it takes, if the layer agrees on the input that Python's layer saw."""
    needs_strides: bool = False
    """The layer agrees on a contiguous copy of its input."""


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
    differing: DifferingCall | None = None
    cpp_results: dict[int, Snapshot] = field(default_factory=dict)
    """By the call's number, those that differ from Python's."""
    remarks: list[str] = field(default_factory=list)
    verdict: LayerVerdict = "unchecked"
    own_share: float = 0.0
    """How much of its error the layers in it do not explain, from 0 to 1."""
    explained_by: list["LayerRow"] = field(default_factory=list)
    """The layers in it that differ alone, and are at fault only if that reaches the whole."""
    impact: float | None = None

    @property
    def name(self) -> str:
        return self.layer.name

    @property
    def differences(self) -> list[Difference]:
        return self.differing.differences if self.differing else []

    @property
    def has_only_harmless_faults(self) -> bool:
        return all(found.may_be_harmless for found in self.faults)


Unexplained = Callable[[LayerRow, list[LayerRow]], float | None]
"""The share of a block's error that these layers in it do not explain; None if it is not known."""


def assign_verdicts(rows: list[LayerRow], unexplained: Unexplained) -> None:
    """Gives each row its verdict, from the deepest layers up.

    A known divergence is the fault only if it reaches the whole, since a block can undo it. So is a
    need for contiguous input, since a block can make a copy.
    """
    for row in sorted(rows, key=lambda row: -_depth(row.name)):
        verdict = _verdict_by_values(row, _nearest_judged(row, rows), unexplained)
        row.verdict = "wrong" if row.faults else verdict
    for row in rows:
        if row.verdict in ("wrong", "inherits") or (row.name, row.verdict) == (WHOLE, "known"):
            _reached_the_whole(row)
    for row in rows:
        if row.verdict == "known" and not _has_known_cause(row):
            row.verdict, row.differing, row.forward, row.backward = "match", None, None, None
            row.remarks.append("only on a contiguous copy of its input, which C++ may well make")


def _verdict_by_values(
    row: LayerRow, below: list[LayerRow], unexplained: Unexplained
) -> LayerVerdict:
    if row.differing is None:
        return "match" if row.calls else "unchecked"
    wrong = [layer for layer in below if layer.verdict in ("wrong", "inherits")]
    latent = [layer for layer in below if layer.verdict == "known"]
    share = unexplained(row, wrong) if wrong else 1.0
    if not share:
        return "inherits"
    if not row.differing.known and latent and unexplained(row, [*wrong, *latent]) == 0:
        row.explained_by = latent
        return "inherits" if wrong else "known"
    row.own_share = share
    return "known" if row.differing.known or row.differing.needs_strides else "wrong"


def _reached_the_whole(row: LayerRow) -> None:
    if row.verdict == "known":
        row.verdict = "inherits" if row.explained_by else "wrong"
    for layer in row.explained_by:
        _reached_the_whole(layer)


def _has_known_cause(row: LayerRow) -> bool:
    is_own = bool(row.differing and row.differing.known)
    return is_own or any(map(_has_known_cause, row.explained_by))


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
