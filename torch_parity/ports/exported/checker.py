"""Checks one case of an exported model, and the inputs that are derived around it."""

from collections import defaultdict
from dataclasses import replace

from torch_parity.check.call import CallCheck
from torch_parity.check.rounding import ROUNDING_SHARE
from torch_parity.check.status import result_of
from torch_parity.check.tolerances import Tolerances
from torch_parity.ports.dependence import refuse_if_lost, why_an_input_is_lost
from torch_parity.ports.derived_inputs import add_failure, row_of
from torch_parity.ports.exported.calls import ExportCalls
from torch_parity.ports.exported.causes import causes, other_processor
from torch_parity.ports.exported.files import InputPromise, read_exported
from torch_parity.ports.exported.inputs import derived_inputs
from torch_parity.ports.exported.promise import breach, promises
from torch_parity.ports.judging import DERIVED, check_port_call, differences_of
from torch_parity.ports.modules.checker import survey_in_python
from torch_parity.ports.parting import first_parting
from torch_parity.ports.requests import PortSetup
from torch_parity.ports.sides import PortSides
from torch_parity.results.case_result import CaseResult, InputVerdict
from torch_parity.support.text import shortlist

# Compiled kernels are fused and reordered.
_AROUND = replace(DERIVED, tolerances=Tolerances(share=ROUNDING_SHARE / 4, finite_only=True))
_OWN = replace(_AROUND, tolerances=replace(_AROUND.tolerances, finite_only=False))
_CHECKS = "; AOTI_RUNTIME_CHECK_INPUTS=1 turns on the package's own checks"


def eager_setup(model: PortSetup) -> PortSetup:
    """An export is for inference, and has the dtypes that its model had."""
    keys = model.case.keys
    mode = keys.mode if "mode" in keys.model_fields_set else "eval"
    return replace(model, case=model.case.changed(mode=mode, no_grad=True), cast=None)


def check_exported(sides: PortSides, model: PortSetup) -> CaseResult:
    """Fails for a written input and for a promised one, and warns of the others."""
    case, file = model.case, read_exported(model.port.path(model.port.model.exported or ""))
    calls = ExportCalls(survey_in_python(sides, model, signal_gain=0), file)
    promised, elsewhere = promises(file, case), other_processor(file)
    own = check_port_call(case, calls.callee, _OWN if case.is_written else _AROUND)
    outside = breach(file, promised, case)
    if not case.is_written and (outside or own.pair.python.outcome != "returned"):
        return case.result(
            "skip", f"outside the export's promise: {outside or 'Python refuses it'}"
        )
    result = result_of(own)
    if elsewhere and own.pair.cpp.outcome != "returned":
        result.notes.append(elsewhere)
        return result
    result.warnings += filter(None, [elsewhere])
    if outside and differences_of(own):
        result.notes.append(f"this input is outside the export's promise: {outside}")
    elif case.is_written and own.pair.outcomes == {"returned"}:
        _check_around(calls, promised, own, result)
        if parting := first_parting(own, calls.callee):
            result.notes.append(parting[1])
    return refuse_if_lost(result, why_an_input_is_lost(case, calls.callee))


def _check_around(
    calls: ExportCalls, promised: list[InputPromise], own: CallCheck, result: CaseResult
) -> None:
    wrong, matching = ([own], []) if differences_of(own) else ([], [own.case])
    unsafe: dict[str, list[str]] = defaultdict(list)
    for name, case in derived_inputs(own.case, calls.file, promised):
        outside = breach(calls.file, promised, case)
        check = check_port_call(case, calls.callee, _AROUND)
        if (verdict := _verdict(check, bool(outside))) is None:
            continue
        result.inputs.append(row_of(name, check, verdict))
        if verdict == "match":
            matching.append(case)
        elif verdict == "unsafe":
            unsafe[outside].append(name)
        elif verdict == "wrong":
            wrong.append(check)
            if not differences_of(own):
                add_failure(result, name, check)
        if outside and calls.file.format == "package":  # It may have written out of bounds.
            calls.eager.sides.cpp.restart()
    if wrong:
        result.notes += causes(calls, wrong[0], matching)
    if matching:  # Otherwise it is wrong everywhere, for one reason.
        checks = _CHECKS if calls.file.format == "package" else ""
        result.warnings += (
            f"silently wrong or crashing with {shortlist(names, 4)}: {remedy}{checks}"
            for remedy, names in unsafe.items()
        )


def _verdict(check: CallCheck, is_outside: bool) -> InputVerdict | None:
    """None for an input that says nothing: Python refuses it, though it is of the promised form."""
    python, cpp = check.pair.python, check.pair.cpp
    is_refused = cpp.outcome in ("raised", "missing")
    if python.outcome != "returned":
        return "refused" if is_refused else "unsafe" if is_outside else None
    if not differences_of(check):
        return "match"
    if is_refused:
        return "refused" if is_outside else "wrong"
    return "unsafe" if is_outside else "wrong"
