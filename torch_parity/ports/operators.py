"""Checks a registered operator against its Python reference, in each dtype, layout and size."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import torch

from torch_parity.cases.case import Case
from torch_parity.check.aspects import outcome_text
from torch_parity.check.call import CallCheck
from torch_parity.check.tolerances import Tolerances
from torch_parity.harness.protocol import Task, TensorValues
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.ports.derived_inputs import (
    add_failure,
    changed,
    in_dtype,
    in_other_layouts,
    in_other_sizes,
    row_of,
)
from torch_parity.ports.functions import PYTHON_FUNCTION, check_at_all_scales, function_callee
from torch_parity.ports.judging import DERIVED, WRITTEN, Callee, check_port_call, differences_of
from torch_parity.ports.requests import CppPortWriter, PortSetup
from torch_parity.ports.scales import scalable_inputs
from torch_parity.ports.sides import PortSides
from torch_parity.results.case_result import CaseResult, InputVerdict
from torch_parity.support.errors import ParityError
from torch_parity.support.text import shortlist

_UPSTREAM_LAYOUTS = ("transposed", "with gaps", "expanded")
# An expanded gradient has one value throughout.
_ONE_VALUE: TensorValues = {"dtype": "float64", "shape": [1], "data": np.float64(0.75).tobytes()}
_IN_FLOAT64 = replace(WRITTEN, tolerances=Tolerances())
_NO_GRADIENT = (
    "C++ gives no gradient: register the operator's backward for the Autograd key, or if it has "
    "none, give the case `no_grad: true`"
)


def check_operator(sides: PortSides, model: PortSetup) -> CaseResult:
    """Compares the case's own call, and then those derived from it."""
    case = model.case
    result = check_at_all_scales(model, _callee(sides, model, case, "contiguous"))
    if "is registered" in result.reason:
        raise ParityError(result.reason.removeprefix("C++ side: "), model.port.raw.at("operator"))
    if any(d.aspect == "gradients" and d.cpp == "None" for d in result.differences):
        result.notes.append(_NO_GRADIENT)
    if case.is_written and result.status == "match":
        _check_derived(sides, model, result)
    return result


def _check_derived(sides: PortSides, model: PortSetup, result: CaseResult) -> None:
    refused = []
    for dtype, base in _in_each_dtype(model):
        # A kernel that is declared for float64 must not compute in float32.
        is_exact = dtype in ("float64", "double", "complex128", "cdouble")
        policy = _IN_FLOAT64 if is_exact else DERIVED
        check = check_port_call(base, _callee(sides, model, base, "contiguous"), policy)
        if check.pair.python.outcome != "returned":
            result.status, why = "error", outcome_text(check.pair.python)
            result.reason = f"in {dtype}, which `dtypes` names, Python {why}"
            return
        if dtype and not _add(result, dtype, check, "wrong"):
            continue
        refused += _check_each(sides, model, in_other_layouts(base), dtype, result)
        for layout in _UPSTREAM_LAYOUTS if check.pair.python.gradients else ():
            name = ", ".join(filter(None, [dtype, f"upstream gradient {layout}"]))
            _add(
                result,
                name,
                check_port_call(base, _callee(sides, model, base, layout), DERIVED),
                "wrong",
            )
    result.notes += _stride_advice(result)
    others = list(in_other_sizes(case := model.case))
    for operand in scalable_inputs(case):
        others.append((f"{case.operands[operand]} negated", changed(case, [operand], torch.neg)))
    refused += _check_each(sides, model, others, "", result)
    if refused:
        result.warnings.append(
            f"the operator refuses {shortlist(list(dict.fromkeys(refused)), 3)}, which its "
            "reference takes; avoid such inputs, or for strides call `.contiguous()` in it"
        )


def _check_each(
    sides: PortSides,
    model: PortSetup,
    cases: Iterable[tuple[str, Case]],
    dtype: str,
    result: CaseResult,
) -> list[str]:
    """Returns the names of those that the operator refuses. It may, as long as it says so."""
    refused = []
    for name, case in cases:
        check = check_port_call(case, _callee(sides, model, case, "contiguous"), DERIVED)
        if check.pair.python.outcome == "returned":
            is_refused = (check.pair.cpp.outcome, check.pair.cpp.stage) == ("raised", "call")
            refused += [name] if is_refused else []
            full_name = ", ".join(filter(None, [dtype, name]))
            _add(result, full_name, check, "refused" if is_refused else "wrong")
    return refused


def _in_each_dtype(model: PortSetup) -> Iterator[tuple[str, Case]]:
    """The case's own dtype has no name here, since its call has been checked."""
    own = changed(model.case, [], torch.clone)
    yield "", own
    for name in dict.fromkeys(model.port.model.dtypes):
        other = in_dtype(model.case, getattr(torch, name))
        if [o.tensor.dtype for o in other.operands] != [o.tensor.dtype for o in own.operands]:
            yield name, other


def _add(result: CaseResult, name: str, check: CallCheck, otherwise: InputVerdict) -> bool:
    verdict = otherwise if differences_of(check) else "match"
    result.inputs.append(row_of(name, check, verdict))
    if verdict == "wrong":
        add_failure(result, name, check)
    return verdict == "match"


def _stride_advice(result: CaseResult) -> Iterator[str]:
    wrong = [row.name.rpartition(", ")[2] for row in result.inputs if row.verdict == "wrong"]
    if upstream := [name for name in wrong if name.startswith("upstream")]:
        yield (
            f"stride fault: the backward is wrong with the {upstream[0]}, and right with a "
            "contiguous one; `sum().backward()` and a transpose give such gradients, so call "
            "`.contiguous()` on the gradient, or use its strides"
        )
    if inputs := [name for name in wrong if " " in name and name not in upstream]:
        yield (
            f"stride fault: the operator is wrong with {inputs[0]}, and right with the case's own "
            "layout; call `.contiguous()` on it before `data_ptr`, or use its strides"
        )


def _callee(sides: PortSides, model: PortSetup, case: Case, upstream: str) -> Callee:
    return function_callee(sides, model, case, partial(_both, sides, model, upstream))


def _both(sides: PortSides, model: PortSetup, upstream: str, request: CallRequest) -> Pair:
    def in_cpp(writer: CppPortWriter) -> Task:
        return {"driver": "operator", "upstream": upstream, "call": writer.by_schema(name)}

    name = model.port.model.operator or ""
    call = sides.pending(model, request, PYTHON_FUNCTION, in_cpp)
    if upstream == "expanded" and call.python_request["cotangent"]:
        call.python_request["cotangent"] = call.cpp_request["cotangent"] = _ONE_VALUE
    sides.run_python(call)
    return sides.finish_in_cpp(call)
