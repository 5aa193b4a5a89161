"""Modules: built, given Python's weights, and called. Their parameters and buffers are compared."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import get_args

import torch

from torch_parity.cases.case import Case, Operand, operands_in
from torch_parity.cases.describe import describe_arguments
from torch_parity.cases.input_variants import grad_variants
from torch_parity.cases.option_variants import Sweep
from torch_parity.check.values import Comparison
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.cpp_types import cpp_type
from torch_parity.frontends.declarations import Class, Declaration
from torch_parity.frontends.frontend_headers import FrontendHeaders
from torch_parity.frontends.python import module_apis, resolve
from torch_parity.frontends.signature import Parameter, Signature
from torch_parity.harness.protocol import (
    ModuleState,
    Observation,
    Request,
    Task,
    TensorSnapshot,
    TensorValues,
)
from torch_parity.harness.requests import RequestWriter
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import named_snapshots, tensor_from
from torch_parity.harness.trial import Trial
from torch_parity.kinds.kind import KeyChanges, Kind, Member, Near
from torch_parity.repro.cpp import CppLanguage
from torch_parity.repro.program import Program
from torch_parity.spec.keys import MODULE_METHODS, CaseKeys, Domains, Reset
from torch_parity.spec.model import Traits, WrittenCase
from torch_parity.support.errors import ParityError, did_you_mean

_METHODS = "forward|forward_with_indices|forward_with_packed_input|log_prob|predict"
_MORE_CALLS = 11


class ModuleKind(Kind):
    """A subclass of `torch.nn.Module`."""

    name = "module"
    noun = "a module"
    keys = frozenset(
        {"inputs", "call", "constructor", "method", "mode", "trained", "reset", "no_grad", "calls"}
    )
    headers = ("nn/**/*.h",)
    unit = "modules"
    paired_members = ("forward", "from_pretrained")

    def apis(self) -> Iterable[str]:
        return module_apis()

    def signatures(self, headers: FrontendHeaders) -> Iterator[Signature]:
        signature = partial(headers.signature, unit=self.unit, template=self.name)
        for name in headers.module_docs():
            short = name.rpartition("::")[2]
            implementation = headers.classes[f"{short}Impl"]
            methods = _inherited_methods(implementation, headers, _METHODS)
            if not methods or short in ("Sequential", "Functional"):
                continue
            options = Parameter("options", cpp_type(f"{short}Options"))
            parameters = (options,) if headers.options(options.type) else ()
            yield signature(name, "constructor", Declaration(short, parameters, implementation.doc))
            for reset in get_args(Reset):
                methods += _inherited_methods(implementation, headers, reset)[:1]
            for method in methods:
                member = signature(f"{name}::{method.name}", "member", method)
                yield replace(member, callee=method.name, owner=f"{name}Impl")
            if holder := headers.classes.get(short):
                for factory in holder.methods("from_pretrained"):
                    yield signature(f"{name}::{factory.name}", "function", factory)

    def members(self, keys: CaseKeys) -> list[Member]:
        return [Member(keys.constructor or "", "options"), Member(keys.method, "call", True)]

    def validate(self, written: WrittenCase, catalog: Catalog) -> None:
        if (method := written.model.method) not in MODULE_METHODS:
            message = f"method cannot be '{method}'{did_you_mean(method, MODULE_METHODS)}"
            raise ParityError(message, written.raw.at("method"))

    def describe(self, case: Case) -> str:
        keys = case.keys
        built = f"{case.api}.{keys.constructor}" if keys.constructor else case.api
        mode = ".eval()" if keys.mode == "eval" else ""
        method = "" if keys.method == "forward" else f".{keys.method}"
        called = describe_arguments(case.inputs, case.call)
        text = f"{built}({describe_arguments([], case.options)}){mode}{method}({called})"
        text += ", trained" if keys.trained else ""
        return f"{text}, after {keys.reset}()" if keys.reset else text

    def shared_domains(self, written: WrittenCase, traits: Traits) -> Domains:
        has_other_options = written.model.constructor or written.model.method != "forward"
        return {} if has_other_options else traits.domains

    def variants(self, case: Case) -> Iterator[Case]:
        yield from grad_variants(case, has_weights=True)
        yield case.variant(_other_mode(case), mode=_other_mode(case))
        yield case.variant("eval,no-grad", mode="eval", no_grad=True)
        yield case.variant("repeated", calls=case.keys.calls + 2)
        if self.calls_api:
            yield case.variant("meta", meta=True)

    def setting_variants(self, case: Case, sweep: Sweep) -> Iterator[Case]:
        if case.keys.mode == "train":
            yield from sweep.combined(case, "eval", mode="eval")
        yield case.variant("many-calls", calls=case.keys.calls + _MORE_CALLS)
        python_class = resolve(case.api)
        resets = [name for name in get_args(Reset) if hasattr(python_class, name)]
        if case.keys.reset or not (resets or "Transformer" in case.api):  # It has no weights.
            return
        yield case.variant("trained", trained=True)
        yield case.variant("trained,eval", trained=True, mode="eval")
        yield from sweep.combined(case, "trained", trained=True)
        for name in resets:
            if sweep.cpp_can_express(again := case.variant(name, trained=True, reset=name)):
                yield again
                yield from sweep.combined(case, name, trained=True, reset=name)

    def written_operands(self, case: Case) -> Collection[Operand]:
        return dict(operands_in(case.inputs[:1])) if case.options.get("inplace") else ()

    def task(self, case: Case, side: RequestWriter) -> Task:
        return {
            "constructor": side.call(case.api, case.keys.constructor or "", [], case.options),
            "cast": side.encode(module_dtype(case)),
            "training": case.keys.mode == "train",
            "trained": case.keys.trained,
            "reset": side.call(case.api, case.keys.reset, [], {}) if case.keys.reset else None,
            "method": case.keys.method,
            "call": side.call(case.api, case.keys.method, case.inputs, case.call),
        }

    def drive(self, trial: Trial) -> None:
        trial.build_nested_modules()
        module, method = trial.invoke(trial.request["constructor"]), trial.request["method"]
        place_module(module, trial)
        if trial.request["trained"]:
            move_weights(module)
        if reset := trial.request["reset"]:
            trial.invoke(reset, module)
        trial.observation.initial = _state_of(module)
        trial.observation.next_draw = int(torch.randint(2**62, ()))
        result = trial.call(module if method == "forward" else getattr(module, method))
        trial.record(result)
        trial.observation.final = _state_of(module)
        trial.differentiate(result, module.named_parameters())

    def pass_on(self, python: Observation, cpp_request: Request) -> None:
        if python.initial:
            cpp_request["weights"] = {
                group: {name: _copyable(tensor) for name, tensor in tensors.items()}
                for group, tensors in python.initial.items()
            }

    def compare(self, comparison: Comparison, case: Case, pair: Pair) -> None:
        python, cpp = pair.python, pair.cpp
        if not (python.initial and cpp.initial):
            return
        if python.next_draw != cpp.next_draw:
            draws = (f"next draw {seen.next_draw}" for seen in (python, cpp))
            comparison.add("state", "random generator after construction", "generator", *draws)
        if not any((*python.initial.values(), *cpp.initial.values())):
            return
        comparison.compared.append("state")
        comparison.values("state", "initial", python.initial, cpp.initial)
        if python.final and cpp.final:
            # Only the values were copied over: a name or dtype that differed at first still does.
            lasting = (d for d in comparison.differences if d.what != "values")
            shown = {(d.where.replace("initial", "final", 1), d.what) for d in lasting}
            before = len(comparison.differences)
            comparison.values("state", "final", python.final, cpp.final)
            comparison.differences[before:] = [
                d for d in comparison.differences[before:] if (d.where, d.what) not in shown
            ]

    def mutations(self, case: Case, random: Random, near: Near) -> list[KeyChanges]:
        return [{"mode": _other_mode(case)}]

    def reproduce(self, program: Program) -> Mapping[str, object]:
        case, language = program.case, program.language
        program.seeds_construction = True
        construction = language.construct("layer", case.keys.constructor or "")
        moves = [f"to({language.dtype(dtype)})"] if (dtype := module_dtype(case)) else []
        if program.device != "cpu":
            moves.append(f"to({language.argument(torch.device(program.device), 'Device')})")
        if case.keys.mode == "eval":
            moves.append("eval()")
        syntax = language.syntax
        construction += [syntax.statement(f"layer{syntax.arrow}{move}") for move in moves]
        reset = case.keys.reset and language.reset_call("layer", case.keys.reset)
        plan = program.plan_call(language.method_call("layer", case.keys.method))
        shows_state = program.differs("state")
        program.shows_structures |= shows_state
        return {
            "plan": plan,
            "construction": construction,
            "reset": reset,
            "shows_state": shows_state,
            "weights": list(_other_weights(program)),
        }


MODULE = ModuleKind()


def module_dtype(case: Case) -> torch.dtype | None:
    """Returns the dtype to move a module to: its first floating input's, or None for float32."""
    dtypes = (o.tensor.dtype for o, _ in operands_in(case.inputs) if o.is_differentiable)
    dtype = next(dtypes, torch.float32)
    return None if dtype == torch.float32 else dtype


def place_module(module: torch.nn.Module, trial: Trial) -> None:
    """Gives a new module the request's dtype, device and mode."""
    request = trial.request
    if request["cast"]:
        module.to(trial.value(request["cast"]))
    if request["device"] != "cpu":
        module.to(request["device"])
    if not request["training"]:
        module.eval()


def move_weights(module: torch.nn.Module) -> None:
    """Moves every parameter and buffer from its initial value. A count goes up by 1."""
    for tensor in (*module.parameters(), *module.buffers()):
        steps = torch.arange(tensor.numel()).remainder(5).add(1)
        shift = steps if tensor.dim() == 0 else steps.div(16)
        tensor.data.add_(shift.view(tensor.shape).to(tensor))


def _other_mode(case: Case) -> str:
    return "eval" if case.keys.mode == "train" else "train"


def _inherited_methods(declared: Class, headers: FrontendHeaders, names: str) -> list[Declaration]:
    bases = (headers.classes[name] for name in declared.bases if name in headers.classes)
    return declared.methods(names) or [
        method for base in bases for method in _inherited_methods(base, headers, names)
    ]


def _state_of(module: torch.nn.Module) -> ModuleState:
    named = {"parameters": module.named_parameters(), "buffers": module.named_buffers()}
    return {
        group: named_snapshots((n, t) for n, t in tensors if not torch.nn.parameter.is_lazy(t))
        for group, tensors in named.items()
    }


def _copyable(weight: TensorSnapshot) -> TensorValues | None:
    """An expanded tensor cannot be written to. It is the case's own, which C++ has already."""
    strides = weight.strides or []
    dims = zip(weight.shape, strides, strict=False)
    is_expanded = 0 in strides and any(size > 1 and stride == 0 for size, stride in dims)
    if is_expanded or weight.data is None:
        return None
    return {"dtype": weight.dtype, "shape": weight.shape, "data": weight.data}


def _other_weights(program: Program) -> Iterator[tuple[str, str, str]]:
    """Python's weights where the same seed gives C++ others: group, name and a literal."""
    python, cpp = program.pair.python.initial, program.pair.cpp.initial
    if python and cpp and isinstance(program.language, CppLanguage):
        for group, in_cpp in cpp.items():
            by_position = list(python[group].values()) if len(python[group]) == len(in_cpp) else []
            for position, (name, own) in enumerate(in_cpp.items()):
                source = python[group].get(name, by_position[position] if by_position else own)
                if source.data and source.data != own.data and source.shape == own.shape:
                    yield group, name, program.language.tensor(tensor_from(source))
