"""Both sides of one case, observed."""

import tempfile
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import torch

from torch_parity.harness.build import Harness
from torch_parity.cases.case import Case
from torch_parity.harness.binding import Absence
from torch_parity.harness.servers import CppServer, Observation, PythonServer
from torch_parity.harness.requests import CppSide, PythonSide, Request
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.signature import TENSOR_OPTIONS


class Question(NamedTuple):
    case: Case
    differentiate: bool
    device: str = ""
    """Empty: the run's."""


@dataclass(frozen=True)
class Pair:
    python: Observation
    cpp: Observation

    @property
    def outcomes(self) -> set[str]:
        return {self.python["outcome"], self.cpp["outcome"]}


class Sides:
    def __init__(
        self,
        catalog: Catalog,
        harness: Harness,
        device: str,
        timeout: float,
        python_server: type[PythonServer] = PythonServer,
    ) -> None:
        self.catalog = catalog
        self.device = device
        self._broken = harness.broken
        self._cpp = CppServer(harness.program, harness.units.values(), timeout)
        self._python = python_server(timeout)

    def close(self) -> None:
        self._python.close()
        self._cpp.close()

    def restart(self) -> None:
        self._python.restart()
        self._cpp.restart()

    def cpp_can_express(self, case: Case) -> bool:
        side = CppSide(case, self.catalog)
        side.fields()
        return not side.absences

    def python_alone(self, case: Case, differentiate: bool) -> Observation:
        if case.snippets:  # It may read what the C++ side saved.
            return self.observe(case, differentiate).python
        return self._python.observe(PythonSide(case).request(self.device, differentiate))

    def observe(
        self, case: Case, differentiate: bool, device: str = "", cpp_case: Case | None = None
    ) -> Pair:
        """`cpp_case` is what C++ is given instead, to measure whether the difference shows."""
        device = device or self.device
        case, cpp_case = self.made_on(device, case), cpp_case and self.made_on(device, cpp_case)
        with tempfile.TemporaryDirectory() if case.snippets else nullcontext("") as folder:
            if case.before:
                preparing = replace(case, snippets=case.before)
                prepared = self._both(preparing, preparing, False, device, folder)
                if prepared.outcomes != {"returned"}:
                    return Pair(*map(_failed_preparation, (prepared.python, prepared.cpp)))
            return self._both(case, cpp_case or case, differentiate, device, folder)

    def made_on(self, device: str, case: Case) -> Case:
        """A factory has no input to take the device from. A given generator is the CPU's."""
        if device == "cpu" or case.snippets or case.operands or case.options.get("generator"):
            return case
        signatures = self.catalog.api(case.api).signatures
        if case.options.get("device") or all(s.options != TENSOR_OPTIONS for s in signatures):
            return case
        return replace(case, options=case.options | {"device": torch.device(device)})

    def observe_some(self, questions: list[Question]) -> list[Pair | None]:
        """In one exchange with each side. None: that one needs `observe`."""
        plain = {n: asked for n, asked in enumerate(questions) if not asked.case.snippets}
        placed = map(self._placed, plain.values())
        asks = [self._ask(p.case, p.case, p.differentiate, p.device) for p in placed]
        pythons = self._python.observe_some([ask.python_request for ask in asks])
        del asks[len(pythons) :]
        for ask, python in zip(asks, pythons, strict=True):
            ask.hear_python(python)
        sent = [ask for ask in asks if ask.answer is None]
        answers = self._cpp.observe_some([ask.cpp_request for ask in sent])
        for ask, answer in zip(sent, answers, strict=False):
            ask.answer = answer
        pairs = {n: ask.pair() for n, ask in zip(plain, asks, strict=False) if ask.answer}
        return [pairs.get(n) for n in range(len(questions))]

    def _placed(self, question: Question) -> Question:
        device = question.device or self.device
        return Question(self.made_on(device, question.case), question.differentiate, device)

    def _both(
        self, case: Case, cpp_case: Case, differentiate: bool, device: str, folder: str
    ) -> Pair:
        ask = self._ask(case, cpp_case, differentiate, device, folder)
        ask.hear_python(self._python.observe(ask.python_request))
        ask.answer = ask.answer or self._cpp.observe(ask.cpp_request)
        pair = ask.pair()
        for observation in (pair.python, pair.cpp) if folder else ():
            if "message" in observation:
                observation["message"] = observation["message"].replace(folder, "<folder>")
        return pair

    def _ask(
        self, case: Case, cpp_case: Case, differentiate: bool, device: str, folder: str = ""
    ) -> "_Ask":
        python, cpp = PythonSide(case), CppSide(cpp_case, self.catalog)
        cpp.observe_as(case)
        python_fields, cpp_fields = python.fields(folder), cpp.fields(folder)
        ours = python.tensor_fields(case, device, differentiate)
        is_alike = cpp.operands == python.operands
        theirs = ours if is_alike else cpp.tensor_fields(case, device, differentiate)
        return _Ask(
            case,
            python_fields | ours | python.object_fields(),
            cpp_fields | theirs | cpp.object_fields(),
            cpp.python_names,
            cpp.obstacle(self._broken),
        )


@dataclass
class _Ask:
    """One call on its way through Python and then C++."""

    case: Case
    python_request: Request
    cpp_request: Request
    python_names: dict[str, str]
    answer: Observation | None
    """C++'s. It is there from the start if C++ cannot be asked."""
    python: Observation = field(default_factory=dict)

    def hear_python(self, python: Observation) -> None:
        self.python = python
        if "initial" in python:
            initial = python["initial"].items()
            self.cpp_request["weights"] = {group: _copyable(its) for group, its in initial}

    def pair(self) -> Pair:
        cpp = self.answer or {}
        if "parameter" in cpp:
            name = self.python_names.get(cpp["parameter"], cpp["parameter"])
            cpp["absences"] = [Absence("value", name, f"for `{name}`, {cpp['message']}")]
        for observation in (self.python, cpp):
            # A conversion may have given C++ further tensors, which Python has no twin of.
            del observation.get("inputs", [])[len(self.case.operands) :]
        return Pair(self.python, cpp)


def _copyable(weights: Observation) -> Observation:
    """An expanded tensor cannot be written to. It is the case's own, which C++ has already."""

    def is_expanded(tensor: Observation) -> bool:
        strides = tensor.get("strides") or ()
        return 0 in strides and any(
            size > 1 and stride == 0 for size, stride in zip(tensor["shape"], strides, strict=True)
        )

    return {name: t | {"data": None} if is_expanded(t) else t for name, t in weights.items()}


def _failed_preparation(observation: Observation) -> Observation:
    if observation["outcome"] != "raised":
        return observation
    return {"outcome": "error", "message": f"the `before` snippet raised {observation['message']}"}
