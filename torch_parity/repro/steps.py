"""What one side's program does for a run. It shows the result, and whatever else differed."""

from dataclasses import dataclass, field
from typing import Any

import torch

from torch_parity.check.values import is_tensor, snapshots_in
from torch_parity.harness.servers import Observation
from torch_parity.harness.requests import PythonSide
from torch_parity.harness.tensors import byte_tensor
from torch_parity.repro.cpp import Cpp
from torch_parity.commands.repro.observed import Run
from torch_parity.repro.python import Python
from torch_parity.results.model import CaseResult
from torch_parity.frontends.catalog import unit_of

Shown = tuple[str, str]
"""A label, and the expression to print under it."""


@dataclass
class Steps:
    run: Run
    kind: str
    inputs: list[str]
    setup: list[str] = field(default_factory=list)
    construction: list[str] = field(default_factory=list)
    before: list[Shown] = field(default_factory=list)
    weights: list[str] = field(default_factory=list)
    is_random: bool = False
    call: str = ""
    has_result: bool = True
    after: list[Shown] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    cotangents: list[str] = field(default_factory=list)
    leaves: list[Shown] = field(default_factory=list)
    shows_only_tensors: bool = False

    tensors: str = ""
    """The list of an optimizer's parameters, or of a snippet's inputs."""
    options: str = ""
    snippet: str = ""
    preparation: str = ""
    gradients: list[str] = field(default_factory=list)
    added_groups: list[tuple[int, str]] = field(default_factory=list)
    shows_state: bool = False


class Planner:
    def __init__(self, run: Run, result: CaseResult, language: Python | Cpp) -> None:
        self._run, self._case, self._language = run, run.case, language
        self._differences = result.differences
        self._request = PythonSide(run.case).request(run.device, run.differentiate)
        own, other = run.pair.python, run.pair.cpp
        self._own, self._other = (other, own) if isinstance(language, Cpp) else (own, other)
        self._roles = [tensor["role"] for tensor in self._request["tensors"]]

    def steps(self) -> Steps:
        kind = "snippet" if self._case.snippets else self._request["kind"]
        steps = Steps(self._run, kind, self._language.declare_inputs(self._roles, self._run.device))
        steps.is_random = self._seen("is_random") is not False or self._differs("effects")
        getattr(self, f"_plan_{kind}")(steps)
        steps.setup = self._language.setup
        return steps

    def _seen(self, key: str) -> Any:
        """A side that did not get so far is expected to give what the other did."""
        return self._own.get(key, self._other.get(key))

    def _differs(self, aspect: str) -> bool:
        return any(difference.aspect == aspect for difference in self._differences)

    def _plan_function(self, steps: Steps) -> None:
        steps.call = self._language.function_call()
        self._plan_observations(steps)

    def _plan_snippet(self, steps: Steps) -> None:
        case, language = self._case, self._language
        assert case.snippets is not None
        steps.tensors, steps.snippet = (
            language.tensors(case.inputs),
            language.snippet(case.snippets),
        )
        steps.preparation = language.snippet(case.before) if case.before else ""
        steps.call, steps.is_random = "snippet()", True
        if isinstance(language, Python):
            steps.options = language.value(case.options)
            steps.call = 'snippet(inputs, options, ".")'
        self._plan_observations(steps)

    def _plan_module(self, steps: Steps) -> None:
        language, member = self._language, f"layer{self._language.arrow}"
        steps.construction = language.construct_module()
        moves = []
        if cast := self._request["cast"]:
            moves.append(f"to({language.dtype(getattr(torch, cast['name']))})")
        if self._run.device != "cpu":
            device = torch.device(self._run.device)
            is_cpp = isinstance(language, Cpp)
            moves.append(f'to(torch::Device("{device}"))' if is_cpp else f'to("{device}")')
        if self._case.mode == "eval":
            moves.append("eval()")
        steps.construction += [language.statement(member + move) for move in moves]
        steps.call = language.module_call()
        if isinstance(language, Cpp):
            steps.weights = self._copied_weights(language)
        if self._differs("state"):
            for group in ("parameters", "buffers"):
                named = f"{member}named_{group}()"
                named = named if isinstance(language, Cpp) else f"dict({named})"
                steps.before.append((f"initial {group}", named))
                steps.after.append((f"final {group}", named))
        self._plan_observations(steps)

    def _copied_weights(self, language: Cpp) -> list[str]:
        """The same seed nearly always gives the same weights. These are the exceptions."""
        if "initial" not in self._own or "initial" not in self._other:
            return []
        lines = []
        for group, own in self._own["initial"].items():
            python = self._other["initial"][group]
            for position, (name, mine) in enumerate(own.items()):
                by_position = list(python.values())[position] if len(own) == len(python) else {}
                theirs = python.get(name, by_position)
                if (
                    theirs.get("data")
                    and theirs["data"] != mine.get("data")
                    and list(theirs["shape"]) == list(mine["shape"])
                ):
                    values = byte_tensor(theirs["data"]).view(getattr(torch, theirs["dtype"]))
                    literal = language.tensor(values.view(theirs["shape"]).clone())
                    lines.append(f'layer->named_{group}()["{name}"].data().copy_({literal});')
        return lines

    def _plan_optimizer(self, steps: Steps) -> None:
        case, language = self._case, self._language
        groups = case.groups
        steps.tensors = language.tensors(case.inputs)
        steps.construction = language.construct_optimizer(
            [group for group in groups if group.added_after is None]
        )
        steps.added_groups = [
            (g.added_after + 1, language.group(g)) for g in groups if g.added_after is not None
        ]
        steps.gradients = [language.tensors(step) for step in case.gradients]
        steps.shows_state = self._differs("state")

    def _plan_scheduler(self, steps: Steps) -> None:
        steps.construction = self._language.construct_scheduler()

    def _plan_observations(self, steps: Steps) -> None:
        result = self._seen("result")
        # Only a value proves that the C++ function is not void.
        steps.has_result = not all(
            _is_nothing(side.get("result")) for side in (self._own, self._other)
        )
        # A tensor operation may return more in C++ than in Python, as `unique` does.
        is_certain = "result" in self._own or unit_of(self._case.api) != "tensor"
        is_single = is_tensor(result) and is_certain and steps.kind != "snippet"
        snapshots = [snapshot for snapshot, _ in snapshots_in(result)]
        names = ["result"] if is_single else [f"shown[{i}]" for i in range(len(snapshots))]
        outputs = list(zip(names, snapshots, strict=True))
        if self._differs("effects") or (not steps.has_result and self._seen("inputs")):
            self._plan_effects(steps, outputs)
        stages = (self._own.get("stage"), self._other.get("stage"))
        if self._differs("gradients") or "backward" in stages:
            self._plan_gradients(steps, outputs)
        is_plain = not (steps.before or self._differs("effects"))
        steps.shows_only_tensors = is_plain and (is_single or not steps.has_result)

    def _plan_effects(self, steps: Steps, outputs: list[tuple[str, Any]]) -> None:
        language = self._language
        whats = {d.what for d in self._differences if d.aspect == "effects"}
        has_grads = any(d.where.endswith(" grad") for d in self._differences)
        for operand, label in self._case.operands.items():
            name = language.names[operand]
            steps.after.append((label, name))
            if (has_grads or not steps.has_result) and language.leaves.get(operand) == name:
                steps.after.append((f"{label} grad", language.grad_of(name)))
            if not operand.is_strided:
                continue
            if whats & {"offset", "storage"}:
                steps.after.append((f"{label} offset", f"{name}.storage_offset()"))
                steps.after.append((f"{label} storage bytes", language.storage_size(name)))
            for index, (output, snapshot) in enumerate(outputs if "aliasing" in whats else ()):
                if snapshot["layout"] == "strided":
                    same, shares = language.aliasing(output, name)
                    steps.after.append((f"output {index} is {label}", same))
                    steps.after.append((f"output {index} shares storage with {label}", shares))
        if "generator" in whats:
            draw = f"{language.namespace}rand({language.sizes([1])})"
            steps.after.append(("next random number", draw))

    def _plan_gradients(self, steps: Steps, outputs: list[tuple[str, Any]]) -> None:
        """The twin of `Trial.differentiate`, with its cotangents written out."""
        language, afterwards = self._language, self._seen("inputs")
        if self._request["cotangent"] is None or afterwards is None:
            return
        weights = byte_tensor(self._request["cotangent"]["data"]).view(torch.float64)
        written = [
            (language.names[operand], seen["tensor"])
            for operand, role, seen in zip(
                self._case.operands, self._roles, afterwards, strict=True
            )
            if role == "written"
        ]
        state: Observation = self._seen("final") or {"parameters": {}}
        parameters = [name for name, seen in state["parameters"].items() if seen["requires_grad"]]
        leaves = [(name, language.parameter(name)) for name in parameters]
        leaves += [(self._case.operands[o], leaf) for o, leaf in language.leaves.items()]
        for position, (name, seen) in enumerate([*outputs, *written] if leaves else ()):
            if seen["requires_grad"] and seen["device"] != "meta":
                dense = name if seen["layout"] == "strided" else f"{name}.to_dense()"
                device = "cpu" if seen["device"] == "cpu" else self._run.device
                steps.outputs.append(dense)
                steps.cotangents.append(
                    language.tensor(_cotangent(seen, weights, position), device)
                )
                steps.leaves = leaves


def _is_nothing(result: Any) -> bool:
    is_repeated = isinstance(result, list) and bool(result)
    return all(item is None for item in result) if is_repeated else result is None


def _cotangent(output: dict[str, Any], weights: torch.Tensor, position: int) -> torch.Tensor:
    dtype: torch.dtype = getattr(torch, output["dtype"])
    shape = torch.Size([*output["shape"], 2] if dtype.is_complex else output["shape"])
    picked = weights[(torch.arange(shape.numel()) + position * 37) % len(weights)]
    real = picked.to(dtype.to_real()).view(shape).clone()
    return torch.view_as_complex(real).clone() if dtype.is_complex else real
