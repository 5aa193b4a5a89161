"""Checks one case of a function's port."""

from collections.abc import Callable

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.input_variants import other_precision
from torch_parity.check.status import result_of
from torch_parity.harness.protocol import Observation, Task
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.ports.dependence import refuse_if_lost, why_an_input_is_lost
from torch_parity.ports.hints import ONLY_IN_PROBES
from torch_parity.ports.judging import Callee, check_port_call, differences_of, policy_for
from torch_parity.ports.names import WHOLE, shown
from torch_parity.ports.parting import first_parting
from torch_parity.ports.probes import failing_check, input_probes, labelled
from torch_parity.ports.requests import CppPortWriter, PortSetup
from torch_parity.ports.sides import PortSides
from torch_parity.results.case_result import CaseResult
from torch_parity.spec.port import reason_for

PYTHON_FUNCTION: Task = {"driver": "port function"}


def check_function(sides: PortSides, model: PortSetup) -> CaseResult:
    """Compares the call, and the same at other scales."""

    def in_cpp(writer: CppPortWriter) -> Task:
        case = writer.case
        call = writer.by_position("port call", case.inputs, case.options, model.parameters)
        return {"driver": "port function", "call": call}

    def both(request: CallRequest) -> Pair:
        call = sides.pending(model, request, PYTHON_FUNCTION, in_cpp)
        sides.run_python(call)
        return sides.finish_in_cpp(call)

    return check_at_all_scales(model, function_callee(sides, model, model.case, both))


def function_callee(
    sides: PortSides, model: PortSetup, case: Case, both: Callable[[CallRequest], Pair]
) -> Callee:
    """Returns the port's Python function, with a way to call it beside its C++."""

    def python(call: Case, differentiate: bool, _: float) -> Observation:
        return sides.python_only(model, CallRequest(call, differentiate), PYTHON_FUNCTION)

    return Callee(both, python, other_precision(case) or torch.float64)


def check_at_all_scales(model: PortSetup, callee: Callee) -> CaseResult:
    """Checks a case, and if a written one agrees, tries to make it differ."""
    case = model.case
    check = check_port_call(case, callee, policy_for(case))
    if parting := first_parting(check, callee):
        check.notes.append(parting[1])
    comparison = check.comparison
    has_returned = check.pair.outcomes == {"returned"}
    if comparison is None or comparison.differences or not (case.is_written and has_returned):
        return result_of(check)
    if not reason_for(shown(WHOLE), model.port.model.unscaled):
        for probe in input_probes(case.changed(calls=1), callee):
            if failing := failing_check(probe):
                comparison.differences = labelled(probe.label, differences_of(failing))
                check.notes.append(ONLY_IN_PROBES)
                return result_of(check)
    return refuse_if_lost(result_of(check), why_an_input_is_lost(case, callee))
