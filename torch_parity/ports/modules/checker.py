"""Checks one case of a module's port."""

from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from torch_parity.check.aspects import outcome_text
from torch_parity.check.call import CallCheck
from torch_parity.check.known import KnownList
from torch_parity.check.status import result_of, uncompared_result
from torch_parity.harness.protocol import Observation, Task
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.ports.dependence import refuse_if_lost, why_an_input_is_lost
from torch_parity.ports.hints import ONLY_IN_PROBES
from torch_parity.ports.judging import check_port_call, policy_for
from torch_parity.ports.kinds import describers
from torch_parity.ports.modules.blame import LayerRow, assign_verdicts
from torch_parity.ports.modules.buffers import compare_buffers
from torch_parity.ports.modules.calls import ModelCalls
from torch_parity.ports.modules.explaining import measure_impacts, unexplained
from torch_parity.ports.modules.guesses import guess_at_input
from torch_parity.ports.modules.inspection import Inspection
from torch_parity.ports.modules.layers import LayerPair, pair_layers
from torch_parity.ports.modules.structure import pair_tensors
from torch_parity.ports.modules.table import layer_of, layers_differences
from torch_parity.ports.names import WHOLE, fits, shown
from torch_parity.ports.parting import first_parting, fitting_entries
from torch_parity.ports.requests import CppPortWriter, PortSetup
from torch_parity.ports.sides import PortSides
from torch_parity.results.case_result import CaseResult
from torch_parity.support.text import shortlist

# Layers that squash, such as sigmoids, pass a signal on only if they are driven harder.
_SIGNAL_GAINS = (1.0, 4.0, 16.0)
_ANY_WHOLE = LayerPair(WHOLE, WHOLE, {"parameters": None}, None)


def check_module(sides: PortSides, model: PortSetup, known: KnownList, library: Path) -> CaseResult:
    """Compares the structure, the whole call, and each layer alone."""
    calls, lost = _with_weights(sides, model)
    survey = Pair(calls.survey, _survey_in_cpp(sides, model))
    if not survey.is_comparable:
        return uncompared_result(model.case, survey)
    is_built = survey.outcomes == {"returned"}
    python, cpp = survey.python.layers or {}, survey.cpp.layers or {}
    if is_built:
        calls = _paired(calls, survey)
        layers = pair_layers(python, cpp, calls.pairing.renames)
    else:  # The whole call will show what each side does in place of building its model.
        layers = {
            WHOLE: LayerPair(WHOLE, WHOLE, python.get(WHOLE, _ANY_WHOLE.python), cpp.get(WHOLE))
        }
    callee = calls.callee(layers[WHOLE])
    whole = check_port_call(model.case, callee, policy_for(model.case))
    outcomes = whole.pair.outcomes
    if outcomes == {"returned"} and not is_built:
        failed = survey.python if survey.python.outcome == "raised" else survey.cpp
        reason = f"the model runs, but listing its weights {outcome_text(failed)}"
        return model.case.result("error", reason)
    python_ran = whole.pair.python.outcome in ("returned", "raised")
    if not (is_built and python_ran) or outcomes == {"raised"} or outcomes & {"missing", "error"}:
        return result_of(whole)
    parting = first_parting(whole, callee)
    calls = calls.after(whole.pair.python)
    rows = Inspection(calls, layers, known).rows(whole)
    assign_verdicts(rows, partial(unexplained, layers))
    measure_impacts(calls, rows, whole.pair.python.result)
    at_fault = [row for row in rows if row.verdict == "wrong" and row.own_share]
    for row in at_fault[-1:] if model.case.is_written else []:  # The outermost one.
        row.remarks.insert(0, guess_at_input(row))
    result = _result(whole, rows)
    if parting:
        result.notes.append(parting[1])
        own = result.layers[-1]
        if own.verdict == "wrong" and rows[-1].own_share:
            own.known = list(fitting_entries(whole.pair.python, parting[0], known, library))
            fit = ", as with a known divergence of libtorch" if own.known else ""
            own.detail = f"{parting[1]}{fit}; {own.detail}"
    if result.differences and all(_agrees_on_its_own_input(row) for row in rows):
        result.notes.append(ONLY_IN_PROBES)
    result.notes += _notes(calls, layers)
    return refuse_if_lost(result, lost)


def _agrees_on_its_own_input(row: LayerRow) -> bool:
    return not row.faults and (row.differing is None or bool(row.differing.probe))


def survey_in_python(sides: PortSides, model: PortSetup, signal_gain: float) -> ModelCalls:
    """Has Python build the model, choose its weights and store them."""
    task: Task = {"driver": "survey", "signal_gain": signal_gain}
    task["weights_function"] = model.port.model.weights
    task["varies_constants"] = not model.port.model.exported  # An export has its own weights.
    request = CallRequest(model.case.changed(calls=1), False)
    return ModelCalls(sides, model, sides.python_only(model, request, task))


def _with_weights(sides: PortSides, model: PortSetup) -> tuple[ModelCalls, str]:
    """Also says which input does not reach the result, at the best weights that were found."""
    keys, reasons = model.case.keys, []
    # `expect` describes the result at the weights that the seed gives.
    gains = (0.0,) if keys.checkpoint or keys.expect is not None else _SIGNAL_GAINS
    for gain in gains:
        calls = survey_in_python(sides, model, gain)
        if calls.survey.outcome != "returned":
            return calls, ""
        if not (lost := why_an_input_is_lost(model.case, calls.callee(_ANY_WHOLE))):
            return calls, ""
        reasons.append(lost)
    return (calls if len(gains) == 1 else survey_in_python(sides, model, gains[0])), reasons[0]


def _survey_in_cpp(sides: PortSides, model: PortSetup) -> Observation:
    def task(writer: CppPortWriter) -> Task:
        adapters = describers(sides.catalog).items()
        return {
            "driver": "survey",
            "constructor": writer.constructor(),
            "describers": {
                cpp_type: {"adapter": adapter.key, "arguments": {}}
                for cpp_type, adapter in adapters
                if adapter.key not in sides.broken
            },
        }

    return sides.cpp_only(model, CallRequest(model.case, False), task)


def _paired(calls: ModelCalls, survey: Pair) -> ModelCalls:
    port, in_cpp = calls.model.port.model, survey.cpp.tensors or {}
    pairing = pair_tensors(calls.tensors_for_cpp, in_cpp, port.rename, port.waive)
    compare_buffers(survey, pairing, calls.model.case.keys.tolerance)
    survey.python.buffers = survey.cpp.buffers = None  # They may be large.
    return replace(calls, pairing=pairing, cpp_tensors=in_cpp)


def _result(whole: CallCheck, rows: list[LayerRow]) -> CaseResult:
    own = layers_differences(rows)
    if whole.comparison is None:  # C++ died, and the layers may show where.
        result = result_of(whole)
        result.differences = own
    else:
        whole.comparison.differences = [*own, *whole.comparison.differences]
        if "state" not in whole.comparison.compared:
            whole.comparison.compared.append("state")
        result = result_of(whole)
    result.layers = [layer_of(row, rows) for row in rows]
    return result


def _notes(calls: ModelCalls, layers: dict[str, LayerPair]) -> Iterator[str]:
    if calls.pairing.suggested:
        yield calls.pairing.advice
    if made := [n for n, info in calls.tensors_for_cpp.items() if not info.get("source", n)]:
        yield f"gradients are not compared for what `weights` computes: {shortlist(made, 3)}"
    # No error, since another case's options may give the model that layer.
    port, names = calls.model.port.model, [*map(shown, layers), *calls.tensors_for_cpp]
    for rule in port.rename:
        if not any(fits(rule, name) for name in names):
            yield f"`rename` names {rule}, which the Python model does not have"
    for key, patterns in {"unchecked": port.unchecked, "unscaled": port.unscaled}.items():
        for pattern in patterns:
            if not any(fnmatchcase(name, pattern) for name in names):
                yield f"`{key}` names {pattern}, which the Python model does not have"
    options = (f"{n}.{option}" for n, layer in layers.items() for option in layer.python["options"])
    names += [*calls.cpp_tensors, *options]
    for pattern in port.waive:
        if not any(fnmatchcase(name, pattern) for name in names):
            yield f"`waive` names {pattern}, which neither model has"
