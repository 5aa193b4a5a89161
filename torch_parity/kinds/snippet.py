"""Snippets: a Python and a C++ function body from a spec, for behaviour that is not one call."""

import ast
import copy
import functools
import linecache
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping

import torch

from torch_parity.cases.case import Argument, Case, Options
from torch_parity.cases.describe import describe_arguments
from torch_parity.cases.input_variants import grad_variants
from torch_parity.cases.option_variants import Option
from torch_parity.frontends.catalog import USER_UNIT, Catalog
from torch_parity.frontends.python import PythonParameter
from torch_parity.frontends.stable_headers import STABLE_UNIT
from torch_parity.harness.adapters import Adapter, code_key
from torch_parity.harness.protocol import RETURNED_TENSOR, Observation, Task
from torch_parity.harness.requests import RequestWriter
from torch_parity.harness.sides import CallRequest, Pair, Sides
from torch_parity.harness.snapshot import Unobservable, tensors_in
from torch_parity.harness.trial import Trial
from torch_parity.kinds.kind import Kind
from torch_parity.repro.cpp import CppLanguage
from torch_parity.repro.program import Program
from torch_parity.spec.keys import Domains
from torch_parity.spec.model import Traits, WrittenCase
from torch_parity.support.errors import ParityError

# TorchScript numbers a class whose name an earlier case has used, so this depends on their order.
_SCRIPT_CLASS_NUMBER = re.compile(r"[./]___torch_mangle_\d+")


class SnippetKind(Kind):
    """The kind of every case that has `python` and `cpp`, whatever its API."""

    name = "snippet"
    noun = "a pair of snippets"
    keys = ("inputs", "no_grad", "calls", "python", "cpp", "before", "includes", "frontend")
    calls_api = False

    def describe(self, case: Case) -> str:
        return f"snippets of {case.api} on ({describe_arguments(case.inputs, case.options)})"

    def validate(self, written: WrittenCase, catalog: Catalog) -> None:
        if written.model.frontend == "stable" and "stable" not in (written.model.cpp or ""):
            message = "the C++ snippet uses neither `torch::stable` nor `to_stable`"
            raise ParityError(message, written.raw.at("frontend"))

    def shared_domains(self, written: WrittenCase, traits: Traits) -> Domains:
        return {}

    def options(self, case: Case, domains: dict[str, list[Argument]]) -> list[Option]:
        return [Option(n, "options", PythonParameter(n), domains.get(n, [])) for n in case.options]

    def variants(self, case: Case) -> Iterable[Case]:
        return grad_variants(case)

    def units(self, written: WrittenCase, catalog: Catalog) -> Iterable[str]:
        """A bundled snippet stands beside its API's adapters, so that one API needs one unit."""
        if written.model.frontend == "stable":
            return [STABLE_UNIT]
        if not written.spec.is_bundled:
            return [USER_UNIT]
        api = catalog.api(written.api)
        return [api.unit if api.signatures else self.unit]

    def adapters(self, written: WrittenCase, catalog: Catalog) -> Iterator[Adapter]:
        (unit,), before = self.units(written, catalog), written.model.before
        includes = written.model.includes
        if unit == STABLE_UNIT and not written.spec.is_bundled:
            includes = ["torch/types.h", *includes]  # The bundled ones are quicker without it.
        for code in [written.model.cpp or "", *([before.cpp] if before else [])]:
            values = {"code": code.rstrip(), "includes": includes}
            key, template = code_key(code), "kinds/snippet.j2"
            yield Adapter(key, unit, template, values, is_from_a_spec=True, includes=includes)

    def task(self, case: Case, side: RequestWriter) -> Task:
        arguments: Options = {"inputs": case.inputs, "options": case.options, "folder": side.folder}
        call = side.code(case.keys.python or "", case.keys.cpp or "", arguments)
        return {"call": call, "defaults_to_float64": False}

    def drive(self, trial: Trial) -> None:
        if trial.request["defaults_to_float64"]:
            torch.set_default_dtype(torch.float64)
        trial.build_nested_modules()
        try:
            result = trial.call(_compiled(trial.request["call"]["snippet"]))
        except NameError as error:  # As a refusal, a typo would match any that C++ raises.
            raise Unobservable(f"the Python snippet has a fault: {error}") from None
        trial.record(result)
        _differentiate(trial, result)

    def observe(self, sides: Sides, request: CallRequest) -> Pair:
        with tempfile.TemporaryDirectory() as folder:
            prepared = run_before(sides, request, folder)
            if prepared and prepared.outcomes != {"returned"}:
                return Pair(*map(_failed_preparation, (prepared.python, prepared.cpp)))
            return _in_folder(sides, request, folder)

    def reproduce(self, program: Program) -> Mapping[str, object]:
        case, language, before = program.case, program.language, program.case.keys.before
        is_cpp = isinstance(language, CppLanguage)
        call = "snippet()" if is_cpp else 'snippet(inputs, options, ".")'
        return {
            "inputs": language.tensors(case.inputs),
            "options": "" if is_cpp else language.argument(case.options, ""),
            "code": language.code(case.keys.python or "", case.keys.cpp or ""),
            "before": language.code(before.python, before.cpp) if before else "",
            "plan": program.plan_call(call),
        }


SNIPPET = SnippetKind()


def run_before(sides: Sides, request: CallRequest, folder: str) -> Pair | None:
    """Runs a case's `before` snippets in a folder, if it has any."""
    if (before := request.case.keys.before) is None:
        return None
    preparing = request.case.changed(python=before.python, cpp=before.cpp)
    first = CallRequest(preparing, False, request.device, precision=request.precision)
    return _in_folder(sides, first, folder)


def _differentiate(trial: Trial, result: object) -> None:
    """A returned leaf that is no input, such as a parameter, gets a gradient and gives none."""
    outputs, parameters = list(tensors_in(result)), []
    for position, tensor in enumerate(outputs):
        is_input = any(tensor is given.leaf for given in trial.inputs)
        if tensor.requires_grad and tensor.is_leaf and not is_input:
            parameters.append((f"{RETURNED_TENSOR} {position}", tensor))
            outputs[position] = tensor.detach()
    trial.differentiate(outputs, parameters)


def _in_folder(sides: Sides, request: CallRequest, folder: str) -> Pair:
    call = sides.prepare(request, folder)
    for sent in (call.python_request, call.cpp_request):
        sent["defaults_to_float64"] = request.precision == torch.float64
    pair = sides.exchange(call)
    for seen in (pair.python, pair.cpp):
        seen.message = _SCRIPT_CLASS_NUMBER.sub("", seen.message.replace(folder, "<folder>"))
    return pair


def _failed_preparation(seen: Observation) -> Observation:
    if seen.outcome != "raised":
        return seen
    return Observation("error", f"the `before` snippet raised {seen.message}")


@functools.cache
def _compiled(snippet: str) -> object:
    module = ast.parse("def snippet(inputs, options, folder): pass")
    function = module.body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = ast.parse(snippet).body or function.body
    # TorchScript reads a function's source, and looks its module up.
    file = f"<{code_key(snippet)}>"
    linecache.cache[file] = (len(snippet), None, f"{snippet}\n".splitlines(keepends=True), file)
    names = {
        "__name__": "__main__",
        "torch": torch,
        "nn": torch.nn,
        "F": torch.nn.functional,
        "copy": copy,
    }
    exec(compile(module, file, "exec"), names)
    return names["snippet"]
