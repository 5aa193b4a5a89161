"""Turns the rows of a port's layers into its result's differences and table."""

from dataclasses import replace

from torch_parity.cases.case import operands_in
from torch_parity.ports.modules.blame import DifferingCall, LayerRow, below, unchecked_in
from torch_parity.ports.names import WHOLE, shown
from torch_parity.ports.probes import labelled
from torch_parity.results.case_result import Difference, Layer, finite_share
from torch_parity.results.findings import labels
from torch_parity.support.text import shortlist

_MAX_NAMED = 4


def layers_differences(rows: list[LayerRow]) -> list[Difference]:
    """Returns the faults of each wrong layer and what it does alone, the most urgent one first."""
    differences: list[Difference] = []
    for row in sorted(rows, key=lambda row: layer_of(row, rows).urgency, reverse=True):
        differences += (found.difference for found in row.faults)
        if row.differing and (row.verdict == "wrong" or row.name == WHOLE):
            differences += _own_differences(row, row.differing)
    return differences


def _own_differences(row: LayerRow, differing: DifferingCall) -> list[Difference]:
    """Those of the whole model's own call are in its result already."""
    found = differing.differences
    if row.name != WHOLE:
        found = [_of_layer(row.name, difference) for difference in found]
    elif not differing.probe:
        return []
    return labelled(differing.probe, found) if differing.probe else found


def _of_layer(name: str, difference: Difference) -> Difference:
    part = "" if difference.where == "result" else difference.where
    return replace(difference, where=f"layer {name} {part}".strip())


def layer_of(row: LayerRow, rows: list[LayerRow]) -> Layer:
    """Returns a row as the results hold it."""
    return Layer(
        name=shown(row.name),
        python=row.layer.python["type"],
        cpp=row.layer.cpp_type,
        verdict=row.verdict,
        forward=finite_share(row.forward),
        backward=finite_share(row.backward),
        detail="; ".join(dict.fromkeys(filter(None, [*_causes(row, rows), *row.remarks]))),
        known=row.differing.known if row.differing else [],
        impact=finite_share(row.impact),
    )


def _causes(row: LayerRow, rows: list[LayerRow]) -> list[str]:
    if row.verdict == "known":
        return ["differs alone for a known cause, which does not show in the whole model"]
    faults = [found.summary for found in row.faults]
    if row.verdict == "wrong" and row.differing and row.own_share and row.has_only_harmless_faults:
        return [_cause_of_values(row, row.differing, rows), *faults]
    return faults


def _cause_of_values(row: LayerRow, differing: DifferingCall, rows: list[LayerRow]) -> str:
    if differing.known:
        return "a known divergence of libtorch"
    first, case = differing.differences[0], differing.check.case
    how = first.cpp[:200] if first.aspect == "raises" else labels([first])
    if differing.needs_strides:
        tensors = (operand.tensor for operand, _ in operands_in([case.inputs, case.call]))
        strides = next(list(t.stride()) for t in tensors if not t.is_contiguous())
        return f"is right only on contiguous input, and is given strides {strides} ({how})"
    if differing.check.is_imprecise:
        return "less precise than Python in float32, though the two agree in float64"
    if not below(row, rows) or row.layer.shared_api:
        given = (
            f"with {differing.probe}" if differing.probe else "on the input that Python's layer saw"
        )
        return f"differs {given} ({how})"
    unchecked = [shown(layer.name) for layer in unchecked_in(row, rows)]
    others = f", or the unchecked {shortlist(unchecked, _MAX_NAMED)}" if unchecked else ""
    scale = f", with {differing.probe}" if differing.probe else ""
    return f"its own forward is at fault{others} ({how}{scale})"
