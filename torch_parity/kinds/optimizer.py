"""Optimizers: stepped on given or computed gradients. Parameters and state are compared."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import torch

from torch_parity.cases.case import Argument, Case, Operand, ParameterGroup, operands_in
from torch_parity.cases.describe import describe_arguments, describe_value
from torch_parity.cases.input_variants import in_precision
from torch_parity.cases.option_variants import Sweep, default_settings
from torch_parity.check.numbers import array_of
from torch_parity.check.values import Comparison
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.cpp_types import cpp_type
from torch_parity.frontends.declarations import Declaration
from torch_parity.frontends.frontend_headers import FrontendHeaders
from torch_parity.frontends.options import option_names, require_options
from torch_parity.frontends.python import subclasses
from torch_parity.frontends.signature import Parameter, Signature
from torch_parity.harness.protocol import (
    NumberSnapshot,
    Observation,
    Snapshot,
    Task,
    TensorSnapshot,
)
from torch_parity.harness.requests import RequestWriter
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import snapshot
from torch_parity.harness.trial import Trial
from torch_parity.kinds.stepping import MANY_STEPS, SteppingKind, compare_steps, record_step
from torch_parity.repro.cpp import CppLanguage
from torch_parity.repro.program import Program
from torch_parity.spec.model import WrittenCase
from torch_parity.support.errors import ParityError

_State = dict[str, Snapshot]
# Given a plain gradient, the step and the parameter's position, the gradient to use.
_GradientChange = Callable[[torch.Tensor, int, int], torch.Tensor | None]

_GRADIENT_STEPS = 4


class OptimizerKind(SteppingKind):
    """A subclass of `torch.optim.Optimizer`. A case's inputs are its parameters."""

    name = "optimizer"
    noun = "an optimizer"
    keys = ("inputs", "steps", "groups", "gradients")
    headers = ("optim/*.h",)

    def apis(self) -> Iterable[str]:
        return subclasses("torch.optim", torch.optim.Optimizer)

    def signatures(self, headers: FrontendHeaders) -> Iterator[Signature]:
        for short, declared in headers.classes.items():
            if "Optimizer" in declared.bases:
                options = Parameter("options", cpp_type(f"{short}Options"))
                constructor = Declaration(short, (options,), declared.doc)
                name, state = f"torch::optim::{short}", headers.classes[f"{short}ParamState"]
                made = headers.signature(name, "constructor", constructor, self.unit, self.name)
                yield replace(made, state=tuple(field.name for field in state.fields()))

    def validate(self, written: WrittenCase, catalog: Catalog) -> None:
        model, raw = written.model, written.raw
        names = option_names(written.api, [""], catalog)
        for group, place in zip(model.groups, raw.get("groups", ()), strict=True):
            require_options(place.get("options"), written.api, names)
            if any(index >= len(model.inputs) for index in group.params):
                message = f"`params` is {group.params}, but there are {len(model.inputs)} inputs"
                raise ParityError(message, place.at("params"))
            if group.added_after is not None and group.added_after >= model.steps:
                message = (
                    f"a group added after {group.added_after} of {model.steps} steps takes none"
                )
                raise ParityError(message, place.at("added_after"))
        if any(len(step) != len(model.inputs) for step in model.gradients):
            message = "each step of `gradients` needs one entry per input"
            raise ParityError(message, raw.at("gradients"))

    def find_conflict(self, case: Case) -> tuple[str, str] | None:
        all_fit = all(
            isinstance(gradient, Operand)
            and isinstance(parameter, Operand)
            and gradient.tensor.shape == parameter.tensor.shape
            and gradient.tensor.dtype == parameter.tensor.dtype
            for step in case.gradients
            for parameter, gradient in zip(case.inputs, step, strict=True)
            if gradient is not None
        )
        message = "each of `gradients` is null, or a tensor with its parameter's shape and dtype"
        return None if all_fit else ("gradients", message)

    def describe(self, case: Case) -> str:
        arguments = describe_arguments([case.inputs], case.options)
        text = f"{case.api}({arguments}), {case.keys.steps} steps"
        for group in case.groups:
            when = "" if group.added_after is None else f" added after {group.added_after} steps"
            text += f", group({describe_arguments([group.params], group.options)}){when}"
        return f"{text}, gradients {describe_value(case.gradients)}" if case.gradients else text

    def variants(self, case: Case) -> Iterator[Case]:
        if case.inputs and not case.groups:
            yield from (case.variant(label, groups=groups) for label, groups in _groupings(case))
        for label, gradients in _derived_gradients(case, _GRADIENTS):
            yield case.variant(label, gradients=gradients)

    def setting_variants(self, case: Case, sweep: Sweep) -> Iterator[Case]:
        for label, gradients in _derived_gradients(case, ("sparse-gradients", "absent-gradients")):
            yield from sweep.combined(case, label, gradients=gradients)
        # In float32 rounding would grow from step to step, until it hid any fault.
        longer = in_precision(case, torch.float64).changed(steps=max(MANY_STEPS, case.keys.steps))
        yield longer.variant("many-steps")
        yield from sweep.combined(longer, "many-steps")
        if case.inputs and not case.groups:
            overridden = [option for option in sweep.options if option.name in case.options]
            for setting in (*sweep.settings, *default_settings(overridden)):
                first = ParameterGroup([0], {setting.option.name: setting.value})
                yield case.variant(f"group:{setting.label}", groups=[first, *_other_inputs(case)])

    def task(self, case: Case, side: RequestWriter) -> Task:
        given: Sequence[Argument] = case.gradients or [None]
        return {
            "constructor": side.call(case.api, "", [], case.options),
            "parameters": side.encode(case.inputs),
            "groups": [
                {
                    "params": side.encode([case.inputs[index] for index in group.params]),
                    "options": side.overrides(group.options) if group.options else None,
                    "added_after": group.added_after,
                }
                for group in case.groups
            ],
            "steps": [side.encode(given[step % len(given)]) for step in range(case.keys.steps)],
        }

    def drive(self, trial: Trial) -> None:
        request, seen = trial.request, trial.observation
        parameters = trial.value(request["parameters"])

        def groups_added_after(step: int | None) -> list[dict[str, object]]:
            chosen = (trial.value(g) for g in request["groups"] if g["added_after"] == step)
            return [{"params": group["params"], **(group["options"] or {})} for group in chosen]

        trial.begin("construction")
        first = groups_added_after(None) if request["groups"] else parameters
        optimizer = trial.invoke(request["constructor"], first)
        trial.begin("call")
        seen.step_states = {}
        for step, given in enumerate(trial.value(request["steps"])):
            trial.stage = f"step {step + 1}"
            for group in groups_added_after(step):
                optimizer.add_param_group(group)
            optimizer.step(partial(_evaluate_loss, parameters, given))
            record_step(trial, optimizer, parameters=list(map(snapshot, parameters)))
            states = (optimizer.state.get(parameter, {}).items() for parameter in parameters)
            seen.step_states[trial.stage] = [{k: snapshot(v) for k, v in s} for s in states]

    def compare(self, comparison: Comparison, case: Case, pair: Pair) -> None:
        super().compare(comparison, case, pair)
        python, cpp = pair.python.step_states, pair.cpp.step_states
        if not (python and cpp):
            return
        parameters = dict(operands_in(case.inputs))
        dtypes = (o.tensor.dtype.to_real() for o in parameters if o.is_differentiable)
        precision = max(dtypes, key=lambda dtype: torch.finfo(dtype).eps, default=torch.float64)
        in_python: dict[str, _State] = defaultdict(dict)
        in_cpp: dict[str, _State] = defaultdict(dict)
        for step in filter(cpp.__contains__, python):
            for index, states in enumerate(zip(python[step], cpp[step], strict=True)):
                name = f"state[{index}]"
                in_python[step][name], in_cpp[step][name] = _in_one_form(*states, precision)
        compare_steps(comparison, "state", in_python, in_cpp)

    def result_to_expect(self, case: Case, seen: Observation) -> Snapshot:
        *_, last = (step["parameters"] for step in (seen.steps or {}).values())
        return last if isinstance(case.keys.expect, list) or len(last) != 1 else last[0]

    def reproduce(self, program: Program) -> Mapping[str, object]:
        case, language = program.case, program.language
        groups = [(group.added_after, _group_code(program, group)) for group in case.groups]
        return {
            "parameters": language.tensors(case.inputs),
            "first_groups": [code for added_after, code in groups if added_after is None],
            "added_groups": [(after + 1, code) for after, code in groups if after is not None],
            "construction": language.construct(
                "optimizer", first="groups" if groups else "parameters"
            ),
            "gradients": [language.tensors(step) for step in case.gradients],
        }


OPTIMIZER = OptimizerKind()


def _other_inputs(case: Case) -> list[ParameterGroup]:
    """A group that inherits every option, for the parameters after the first."""
    return [ParameterGroup(list(range(1, len(case.inputs))))] if case.inputs[1:] else []


def _groupings(case: Case) -> Iterator[tuple[str, list[ParameterGroup]]]:
    first, others = ParameterGroup([0]), _other_inputs(case)
    yield "groups-inherit", [first, *others]
    yield "parameter-in-two-groups", [first, *others, first]
    if others:
        yield "group-added-at-once", [replace(first, added_after=0), *others]
    if others and case.keys.steps > 1:
        yield "group-added-later", [replace(first, added_after=case.keys.steps // 2), *others]


def _sparse(gradient: torch.Tensor, step: int, _: int) -> torch.Tensor:
    """Every other element, and the others at the next step."""
    kept = (torch.arange(gradient.numel()) + step) % 2 == 0
    return (gradient * kept.view(gradient.shape)).to_sparse()


def _uncoalesced(gradient: torch.Tensor, step: int, position: int) -> torch.Tensor:
    """Each index twice, as an Embedding's gradient has it for a repeated word."""
    sparse = _sparse(gradient, step, position)
    indices, values = sparse.indices().repeat(1, 2), sparse.values()
    return torch.sparse_coo_tensor(
        indices, torch.cat([values, -values / 2]), gradient.shape, check_invariants=True
    )


def _once(number: float) -> _GradientChange:
    """In one element at the second step, so that the steps after it show what it left behind."""

    def change(gradient: torch.Tensor, step: int, position: int) -> torch.Tensor:
        if (step, position) == (1, 0):
            gradient.view(-1)[:1] = number
        return gradient

    return change


_GRADIENTS: dict[str, _GradientChange] = {
    "absent-gradients": lambda grad, step, position: grad if (step + position) % 2 else None,
    "zero-gradients": lambda gradient, _step, _position: torch.zeros_like(gradient),
    "sparse-gradients": _sparse,
    "uncoalesced-gradients": _uncoalesced,
    "nan-gradient": _once(math.nan),
    "infinite-gradient": _once(math.inf),
}


def _derived_gradients(
    case: Case, labels: Iterable[str]
) -> Iterator[tuple[str, list[list[Operand | None]]]]:
    parameters = [
        p.tensor
        for p in case.inputs
        if isinstance(p, Operand) and p.is_strided and p.is_differentiable
    ]

    def at_step(step: int, change: _GradientChange) -> list[Operand | None]:
        plain = ((parameter + step).cos().contiguous() for parameter in parameters)
        changed = (change(gradient, step, position) for position, gradient in enumerate(plain))
        return [None if g is None else Operand(g, requires_grad=False) for g in changed]

    if not case.gradients and 0 < len(parameters) == len(case.inputs):
        for label in labels:
            yield label, [at_step(step, _GRADIENTS[label]) for step in range(_GRADIENT_STEPS)]


def _evaluate_loss(
    parameters: list[torch.Tensor], given: list[torch.Tensor | None] | None
) -> torch.Tensor | None:
    """Sets the gradients of sum(|p|^2), or those that the case gives for this step."""
    loss = None
    for parameter in parameters:
        parameter.grad = None
        term = parameter.abs().square().sum()
        loss = term if loss is None else loss + term
    if given is None and loss is not None and loss.requires_grad:
        loss.backward()
    for parameter, gradient in zip(parameters, given or (), strict=False):
        parameter.grad = None if gradient is None else gradient.detach().clone()
    return loss


def _in_one_form(python: _State, cpp: _State, precision: torch.dtype) -> tuple[_State, _State]:
    """C++ declares every field and leaves the unused ones empty or 0; Python leaves them out."""
    python, cpp = _without_blanks(python), _without_blanks(cpp)
    for name, value in list(cpp.items()):
        if name not in python:
            if _real_number(value) == 0:
                del cpp[name]
        elif _real_number(value) is not None or _real_number(python[name]) is not None:
            # A count is exact. Any other number is worked out in the parameters' precision.
            dtype = torch.float64 if isinstance(_real_number(value), int) else precision
            python[name], cpp[name] = _as_scalar(python[name], dtype), _as_scalar(value, dtype)
    return python, cpp


def _without_blanks(state: _State) -> _State:
    lists = {n: [i for i in v if i is not None] for n, v in state.items() if isinstance(v, list)}
    return {n: v for n, v in sorted((state | lists).items()) if v is not None and v != []}


def _real_number(value: Snapshot) -> complex | None:
    is_real = isinstance(value, NumberSnapshot) and value.type in ("int", "float")
    return cast(NumberSnapshot, value).value if is_real else None


def _as_scalar(value: Snapshot, dtype: torch.dtype) -> Snapshot:
    """One side keeps a number where the other keeps a tensor, as for the count of steps."""
    number = _real_number(value)
    if isinstance(value, TensorSnapshot) and value.data and math.prod(value.shape) == 1:
        number = array_of(value).item()
    return snapshot(torch.tensor(number, dtype=dtype)) if isinstance(number, int | float) else value


def _group_code(program: Program, group: ParameterGroup) -> str:
    language, inputs = program.language, [program.case.inputs[index] for index in group.params]
    if not isinstance(language, CppLanguage):
        return language.argument({"params": inputs, **group.options}, "")
    options = f", {language.overrides(group.options)}" if group.options else ""
    return f"torch::optim::OptimizerParamGroup({language.tensors(inputs)}{options})"
