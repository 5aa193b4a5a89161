"""Decides what one side's program prints: the result, and whatever else differed."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import torch

from torch_parity.harness.protocol import RETURNED_TENSOR, Snapshot, TensorSnapshot
from torch_parity.harness.requests import PythonWriter
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.harness.snapshot import snapshots_in
from torch_parity.harness.trial import cotangent_for
from torch_parity.repro.language import Language
from torch_parity.results.case_result import SECOND_DERIVATIVE, Aspect, CaseResult
from torch_parity.support.templates import render_macro, wrap_code

Shown = tuple[str, str]
"""A label, and the expression to print under it."""
_Output = tuple[str, TensorSnapshot]


@dataclass(frozen=True)
class ObservedCall:
    """One call as it was made on both sides."""

    request: CallRequest
    pair: Pair
    prefix: str = ""
    """Stands before each line that the programs print for it."""


@dataclass
class CallPlan:
    """What a program does around one call."""

    call: str
    is_random: bool
    has_result: bool
    after: list[Shown] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    cotangents: list[str] = field(default_factory=list)
    leaves: list[Shown] = field(default_factory=list)
    after_backward: list[Shown] = field(default_factory=list)
    second_outputs: list[str] = field(default_factory=list)
    """The gradients to differentiate again, with their `second_cotangents`."""
    second_cotangents: list[str] = field(default_factory=list)


class Program:
    """Writes the part of one side's program that repeats one observed call."""

    def __init__(self, observed: ObservedCall, result: CaseResult, language: Language) -> None:
        self.case, self.device = observed.request.case, observed.request.device
        self.pair, self.prefix, self.language = observed.pair, observed.prefix, language
        self.seeds_construction = False
        self.shows_structures = True
        """Whether it prints anything but single tensors."""
        self._differences = result.differences
        differentiate = observed.request.differentiate
        self._setup = PythonWriter(self.case).setup(self.case, self.device, differentiate)
        self._roles = [tensor["role"] for tensor in self._setup["tensors"]]
        self._own = self.pair.of(language.side)
        # A side that did not get so far is expected to give what the other did.
        sides = (self._own, self.pair.python, self.pair.cpp)
        self._seen = next((side for side in sides if side.has_result), self._own)

    def body(self) -> str:
        """Writes the code, with the kind's template."""
        kind, language = self.case.kind, self.language
        lines = language.declare_inputs(self._roles, self.device)
        values = kind.reproduce(self)
        if self.seeds_construction or language.setup:
            lines.append(
                language.syntax.statement(
                    f"{language.syntax.namespace}manual_seed({self.case.keys.seed})"
                )
            )
        rest = render_macro(f"kinds/{kind.name}.j2", language.side, program=self, **values)
        return "\n".join([*map(wrap_code, (*lines, *language.setup)), rest.rstrip()])

    def differs(self, aspect: Aspect, *properties: str) -> bool:
        """Whether the suite found a difference in this aspect, and in one of any `properties`."""
        found = (difference for difference in self._differences if difference.aspect == aspect)
        return any(not properties or difference.what in properties for difference in found)

    def plan_call(self, call: str) -> CallPlan:
        """Plans a call whose result, effects and gradients were observed."""
        python, cpp, result = self.pair.python, self.pair.cpp, self._seen.result
        calls_api = self.case.kind.calls_api
        is_steady = calls_api and python.has_result and not python.is_random
        # Only a value proves that the C++ function is not void.
        has_result = not (_is_nothing(python.result) and _is_nothing(cpp.result))
        plan = CallPlan(call, not is_steady or self.differs("effects"), has_result)
        # A tensor operation may return more in C++ than in Python, as `unique` does.
        is_certain = self._own.has_result or self.case.kind.unit_of(self.case.api) != "tensor"
        is_single = isinstance(result, TensorSnapshot) and is_certain and calls_api
        outputs = [
            ("result" if is_single else f"shown[{index}]", tensor)
            for index, (tensor, _) in enumerate(snapshots_in(result))
        ]
        if self.differs("effects") or (not has_result and self._seen.inputs):
            plan.after = list(self._effects(has_result, outputs))
        for bit in ("conj", "neg"):
            if self.differs("result", bit):
                plan.after += [(f"{name} is_{bit}", f"{name}.is_{bit}()") for name, _ in outputs]
        changed = {*(python.after_backward or ()), *(cpp.after_backward or ())}
        for index, (operand, label) in enumerate(self.case.operands.items()):
            if f"#{index}" in changed:
                plan.after_backward.append(
                    (f"{label} after backward", self.language.names[operand])
                )
        if self.differs("gradients") or "backward" in (python.stage, cpp.stage) or changed:
            self._plan_gradients(plan, outputs)
        self.shows_structures = bool(plan.after) or (has_result and not is_single)
        return plan

    def _effects(self, has_result: bool, outputs: list[_Output]) -> Iterator[Shown]:
        language, syntax = self.language, self.language.syntax
        differing = {d.what for d in self._differences if d.aspect == "effects"}
        places = {d.where for d in self._differences}
        for operand, label in self.case.operands.items():
            name = language.names[operand]
            yield label, name
            is_leaf = language.leaves.get(operand) == name
            if is_leaf and (f"{label} grad" in places or not has_result):
                yield f"{label} grad", syntax.grad_of(name)
            if operand.is_strided and differing & {"offset", "storage"}:
                yield f"{label} offset", f"{name}.storage_offset()"
                yield f"{label} storage bytes", syntax.storage_size(name)
            for index, (output, tensor) in enumerate(outputs):
                if operand.is_strided and tensor.layout == "strided" and "aliasing" in differing:
                    yield f"output {index} is {label}", syntax.is_same(output, name)
                    shares = syntax.shares_storage(output, name)
                    yield f"output {index} shares storage with {label}", shares
        if "generator" in differing:
            yield "next random number", f"{syntax.namespace}rand({language.sizes([1])})"

    def _plan_gradients(self, plan: CallPlan, outputs: list[_Output]) -> None:
        """Does what `Trial.differentiate` does, with the cotangents written out."""
        language, seen, cotangent = self.language, self._seen, self._setup["cotangent"]
        parameters = seen.final["parameters"] if seen.final else {}
        trained = (name for name, parameter in parameters.items() if parameter.requires_grad)
        leaves = [(name, language.syntax.parameter(name)) for name in trained]
        returned = {f"{RETURNED_TENSOR} {index}": name for index, (name, _) in enumerate(outputs)}
        leaves += [leaf for leaf in returned.items() if leaf[0] in (seen.gradients or ())]
        not_outputs = {name for label, name in leaves if label in returned}
        leaves += [(self.case.operands[o], leaf) for o, leaf in language.leaves.items()]
        if cotangent is None or seen.inputs is None or not leaves:
            return
        given = zip(self.case.operands, self._roles, seen.inputs, strict=True)
        written = [(language.names[o], t["tensor"]) for o, role, t in given if role == "written"]
        for position, (name, tensor) in enumerate([*outputs, *written]):
            if tensor.requires_grad and tensor.device != "meta" and name not in not_outputs:
                weights = _cotangent(tensor, cotangent["data"], position)
                plan.outputs.append(name if tensor.layout == "strided" else f"{name}.to_dense()")
                plan.cotangents.append(
                    language.tensor(weights, "cpu" if tensor.device == "cpu" else self.device)
                )
                plan.leaves = leaves
        if any(d.where.startswith(SECOND_DERIVATIVE) for d in self._differences):
            for position, gradient in enumerate((seen.gradients or {}).values()):
                if isinstance(gradient, TensorSnapshot):
                    dense = "" if gradient.layout == "strided" else ".to_dense()"
                    weights = _cotangent(gradient, cotangent["data"], position)
                    plan.second_outputs.append(f"gradients[{position}]{dense}")
                    plan.second_cotangents.append(language.tensor(weights, self.device))


def _is_nothing(result: Snapshot) -> bool:
    """A repeated call gives a list."""
    return all(item is None for item in (result if result and type(result) is list else [result]))


def _cotangent(output: TensorSnapshot, weights: bytes, position: int) -> torch.Tensor:
    dtype: torch.dtype = getattr(torch, output.dtype)
    shape = torch.Size([*output.shape, 2] if dtype.is_complex else output.shape)
    real = cotangent_for(weights, position, shape, dtype.to_real(), torch.device("cpu")).clone()
    return torch.view_as_complex(real).clone() if dtype.is_complex else real
