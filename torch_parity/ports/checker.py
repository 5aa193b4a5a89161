"""A port's case in, its result out."""

from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase

from torch_parity.harness.build import Harness
from torch_parity.cases.case import Case, operands_in
from torch_parity.cases.describe import describe
from torch_parity.check.aspects import outcome_text
from torch_parity.support.errors import ParityError
from torch_parity.results.findings import labels
from torch_parity.check.known import KnownList
from torch_parity.check.checker import COMPARABLE, bare_result, judged, without_comparison
from torch_parity.harness.servers import PythonServer
from torch_parity.ports.blame import Row, below, unchecked_in
from torch_parity.ports.checks import Check, check
from torch_parity.check.emptiness import why_it_shows_nothing
from torch_parity.ports.inspection import Inspection
from torch_parity.ports.names import WHOLE, fits, shown
from torch_parity.ports.requests import Model
from torch_parity.ports.sides import PortSides
from torch_parity.results.model import CaseResult, Difference, Layer
from torch_parity.run.settings import Settings
from torch_parity.spec.port import Port
from torch_parity.frontends.catalog import Catalog

# JSON has no infinity, which is what a NaN on one side comes to.
_LARGEST_SHARE = 1e30
_MOST_NAMED = 4


class PortRunner:
    def __init__(
        self,
        catalog: Catalog,
        harness: Harness,
        known: KnownList,
        settings: Settings,
        python_server: Callable[[float], PythonServer],
    ) -> None:
        self._known = known
        self._device = settings.device
        timeout = settings.timeout
        self._start: Callable[[Port], PortSides] = lambda port: PortSides(
            port, catalog, harness, python_server(timeout), timeout
        )
        self._sides: PortSides | None = None

    def close(self) -> None:
        sides, self._sides = self._sides, None
        if sides:
            sides.close()

    def run(self, case: Case, port: Port) -> CaseResult:
        if self._sides is None or self._sides.port is not port:
            self.close()
            self._sides = self._start(port)
        model = self._model_of(case, port, self._sides)
        if port.is_module:
            result = self._module(model, self._sides)
        else:
            result = _result_of(check(self._sides.function, model, model.case, with_effects=True))
        self._known.mark(case, result)
        if result.status != "match":
            result.call = describe(case)
        return result

    def _model_of(self, case: Case, port: Port, sides: PortSides) -> Model:
        signature = sides.signature(case)
        if signature["outcome"] != "returned":
            raise ParityError(f"cannot import {port.api}: {signature['message']}", case.source)
        if not port.is_module:
            return Model(port, case, signature["parameters"], None, self._device)
        # A tensor that a constructor is given becomes a weight, or a constant.
        given = (operand for operand, _ in operands_in(list(case.options.values())))
        case = case.with_operands({o: replace(o, requires_grad=False) for o in given})
        return Model(port, case, signature["parameters"], case.cast, self._device)

    def _module(self, model: Model, sides: PortSides) -> CaseResult:
        survey = sides.survey(model)
        if not survey.outcomes <= COMPARABLE:
            return without_comparison(model.case, survey)
        inspection = Inspection(sides, self._known, model, survey)
        whole = inspection.whole()
        outcomes = whole.pair.outcomes
        if outcomes == {"returned"} and survey.outcomes != outcomes:
            failed = survey.python if survey.python["outcome"] == "raised" else survey.cpp
            reason = f"the model runs, but listing its weights {outcome_text(failed)}"
            return bare_result(model.case, "error", reason)
        python_ran = whole.pair.python["outcome"] in COMPARABLE
        has_layers = survey.outcomes == {"returned"} and python_ran
        if not has_layers or outcomes == {"raised"} or outcomes & {"missing", "error"}:
            return _result_of(whole)
        rows = inspection.rows(whole)
        own = _layers_differences(rows)
        if whole.comparison is None:  # C++ died, and the layers may show where.
            result = _result_of(whole)
            result.differences = own
        else:
            whole.comparison.differences = [*own, *whole.comparison.differences]
            if "state" not in whole.comparison.compared:
                whole.comparison.compared.append("state")
            result = _result_of(whole)
        result.layers = [_layer(row, rows) for row in rows]
        result.notes += [inspection.pairing.advice] if inspection.pairing.suggested else []
        result.notes += _idle_keys(model.port, [*inspection.twins, *survey.python["tensors"]])
        return result


def _result_of(made: Check) -> CaseResult:
    if made.comparison is None:
        return without_comparison(made.call, made.pair)
    case = made.call
    result = judged(case, made.pair, made.comparison, made.notes)
    must_show = result.status == "match" and case.is_written and case.expect is None
    if must_show and (void := why_it_shows_nothing(case, made.pair)):
        result.status = "error"
        result.reason = f"{void}, so a wrong port would pass too"
    return result


def _layers_differences(rows: list[Row]) -> list[Difference]:
    """Structure first, and then what each wrong layer does with its twin's input."""
    differences = [found.difference for row in rows for found in row.faults]
    for row in rows:
        if row.verdict == "wrong" and row.name != WHOLE:
            differences += (_of_layer(row.name, difference) for difference in row.differences)
    return differences


def _of_layer(name: str, difference: Difference) -> Difference:
    part = "" if difference.where == "result" else difference.where
    return difference.model_copy(update={"where": f"layer {name} {part}".strip()})


def _layer(row: Row, rows: list[Row]) -> Layer:
    def capped(share: float | None) -> float | None:
        return share if share is None else float(f"{min(share, _LARGEST_SHARE):.3g}")

    return Layer(
        name=shown(row.name),
        python=row.twin.python["type"],
        cpp=row.twin.cpp_type,
        verdict=row.verdict,
        forward=capped(row.forward),
        backward=capped(row.backward),
        detail="; ".join(dict.fromkeys(filter(None, [_cause(row, rows), *row.remarks]))),
        known=row.known,
    )


def _cause(row: Row, rows: list[Row]) -> str:
    if row.faults:
        return "; ".join(found.summary for found in row.faults)
    if row.verdict == "known":
        return "differs alone for a known cause, which does not show in the whole model"
    if row.verdict != "wrong":
        return ""
    if row.known:
        return "a known divergence of libtorch"
    if row.differing and row.differing.agrees_in_float64:
        return "less precise than Python in float32, though the two agree in float64"
    first = row.differences[0]
    how = first.cpp[:200] if first.aspect == "raises" else labels([first])
    if not below(row, rows) or row.twin.shared_api:
        return f"differs on the input that Python's layer saw ({how})"
    unchecked = [shown(layer.name) for layer in unchecked_in(row, rows)]
    more = ", ..." if len(unchecked) > _MOST_NAMED else ""
    others = f", or the unchecked {', '.join(unchecked[:_MOST_NAMED])}{more}" if unchecked else ""
    return f"its own forward is at fault{others} ({how})"


def _idle_keys(port: Port, names: list[str]) -> list[str]:
    """No error, since another case's options may give the model that layer."""
    renames = (rule for rule in port.model.rename if not any(fits(rule, n) for n in names))
    patterns = (p for p in port.model.unchecked if not any(fnmatchcase(n, p) for n in names))
    return [
        f"`{key}` names {name}, which the Python model does not have"
        for key, idle in (("rename", renames), ("unchecked", patterns))
        for name in idle
    ]
