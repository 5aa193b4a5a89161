"""Checks the cases of users' ports, and builds the table of layers."""

from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial

import torch

from torch_parity.cases.case import Case, operands_in
from torch_parity.cases.input_variants import other_precision
from torch_parity.check.aspects import outcome_text
from torch_parity.check.known import KnownList
from torch_parity.check.status import result_of, uncompared_result
from torch_parity.kinds.module import module_dtype
from torch_parity.ports.blame import LayerRow, below, unchecked_in
from torch_parity.ports.inspection import Inspection
from torch_parity.ports.names import WHOLE, fits, shown
from torch_parity.ports.requests import PortSetup
from torch_parity.ports.sides import PortSides, check_port_call
from torch_parity.results.findings import labels
from torch_parity.results.model import CaseResult, Difference, Layer
from torch_parity.spec.port import Port
from torch_parity.support.text import shortlist

# JSON has no infinity, which is what a NaN on one side comes to.
_LARGEST_SHARE = 1e30
_MAX_NAMED = 4


class PortChecker:
    """Turns a port's case into its result. It keeps the servers of the last port."""

    def __init__(self, start: Callable[[Port], PortSides], known: KnownList) -> None:
        self._start, self._known = start, known
        self._running: tuple[Port, PortSides] | None = None

    def close(self) -> None:
        """Ends the servers."""
        running, self._running = self._running, None
        if running:
            running[1].close()

    def run(self, case: Case, port: Port) -> CaseResult:
        """Checks one case, with the known entries applied."""
        if self._running is None or self._running[0] is not port:
            self.close()
            sides = self._start(port)
            sides.require_loaded(port)
            self._running = port, sides
        sides = self._running[1]
        model = PortSetup(port, case, sides.parameter_names(PortSetup(port, case)))
        if port.is_module:
            # A tensor that a constructor is given becomes a weight, or a constant.
            built = case.without_grad(dict(operands_in(list(case.options.values()))))
            result = self._module(replace(model, case=built, cast=module_dtype(built)), sides)
        else:
            observe, precision = partial(sides.function, model), other_precision(case)
            result = result_of(check_port_call(case, observe, True, precision or torch.float64))
        self._known.mark(case, result)
        return result

    def _module(self, model: PortSetup, sides: PortSides) -> CaseResult:
        survey = sides.survey(model)
        if not survey.is_comparable:
            return uncompared_result(model.case, survey)
        inspection = Inspection(sides, self._known, model, survey)
        whole = inspection.whole()
        outcomes = whole.pair.outcomes
        if outcomes == {"returned"} and survey.outcomes != outcomes:
            failed = survey.python if survey.python.outcome == "raised" else survey.cpp
            reason = f"the model runs, but listing its weights {outcome_text(failed)}"
            return model.case.result("error", reason)
        python_ran = whole.pair.python.outcome in ("returned", "raised")
        has_layers = survey.outcomes == {"returned"} and python_ran
        if not has_layers or outcomes == {"raised"} or outcomes & {"missing", "error"}:
            return result_of(whole)
        rows = inspection.rows(whole)
        own = _layers_differences(rows)
        if whole.comparison is None:  # C++ died, and the layers may show where.
            result = result_of(whole)
            result.differences = own
        else:
            whole.comparison.differences = [*own, *whole.comparison.differences]
            if "state" not in whole.comparison.compared:
                whole.comparison.compared.append("state")
            result = result_of(whole)
        result.layers = [_layer(row, rows) for row in rows]
        result.notes += [inspection.pairing.advice] if inspection.pairing.suggested else []
        result.notes += _idle_keys(model.port, [*inspection.layers, *(survey.python.tensors or ())])
        return result


def _layers_differences(rows: list[LayerRow]) -> list[Difference]:
    """Structure first, and then what each wrong layer does when it is called alone."""
    differences = [found.difference for row in rows for found in row.faults]
    for row in rows:
        if row.verdict == "wrong" and row.name != WHOLE:
            differences += (_of_layer(row.name, difference) for difference in row.differences)
    return differences


def _of_layer(name: str, difference: Difference) -> Difference:
    part = "" if difference.where == "result" else difference.where
    return difference.model_copy(update={"where": f"layer {name} {part}".strip()})


def _layer(row: LayerRow, rows: list[LayerRow]) -> Layer:
    def capped(share: float | None) -> float | None:
        return share if share is None else float(f"{min(share, _LARGEST_SHARE):.3g}")

    return Layer(
        name=shown(row.name),
        python=row.layer.python["type"],
        cpp=row.layer.cpp_type,
        verdict=row.verdict,
        forward=capped(row.forward),
        backward=capped(row.backward),
        detail="; ".join(dict.fromkeys(filter(None, [_cause(row, rows), *row.remarks]))),
        known=row.known,
    )


def _cause(row: LayerRow, rows: list[LayerRow]) -> str:
    if row.faults:
        return "; ".join(found.summary for found in row.faults)
    if row.verdict == "known":
        return "differs alone for a known cause, which does not show in the whole model"
    if row.verdict != "wrong":
        return ""
    if row.known:
        return "a known divergence of libtorch"
    if row.differing and row.differing.is_imprecise:
        return "less precise than Python in float32, though the two agree in float64"
    first = row.differences[0]
    how = first.cpp[:200] if first.aspect == "raises" else labels([first])
    if not below(row, rows) or row.layer.shared_api:
        return f"differs on the input that Python's layer saw ({how})"
    unchecked = [shown(layer.name) for layer in unchecked_in(row, rows)]
    others = f", or the unchecked {shortlist(unchecked, _MAX_NAMED)}" if unchecked else ""
    return f"its own forward is at fault{others} ({how})"


def _idle_keys(port: Port, names: list[str]) -> list[str]:
    """No error, since another case's options may give the model that layer."""
    renames = (rule for rule in port.model.rename if not any(fits(rule, n) for n in names))
    patterns = (p for p in port.model.unchecked if not any(fnmatchcase(n, p) for n in names))
    idle = [*(("rename", rule) for rule in renames), *(("unchecked", p) for p in patterns)]
    return [f"`{key}` names {name}, which the Python model does not have" for key, name in idle]
