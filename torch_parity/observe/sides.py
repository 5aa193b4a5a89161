"""Both sides of one case, observed."""

import tempfile
from contextlib import nullcontext
from dataclasses import dataclass, replace

import torch

from torch_parity.builder.build import Harness
from torch_parity.cases.case import Case
from torch_parity.observe.binding import Absence
from torch_parity.observe.processes import CppServer, Observation, PythonServer
from torch_parity.observe.requests import CppSide, PythonSide, Request
from torch_parity.surface.catalog import Catalog
from torch_parity.surface.signature import TENSOR_OPTIONS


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
                prepared = self._both(preparing, preparing, device, False, folder)
                if prepared.outcomes != {"returned"}:
                    return Pair(*map(_failed_preparation, (prepared.python, prepared.cpp)))
            return self._both(case, cpp_case or case, device, differentiate, folder)

    def made_on(self, device: str, case: Case) -> Case:
        """A factory has no input to take the device from. A given generator is the CPU's."""
        if device == "cpu" or case.snippets or case.operands or case.options.get("generator"):
            return case
        signatures = self.catalog.api(case.api).signatures
        if case.options.get("device") or all(s.options != TENSOR_OPTIONS for s in signatures):
            return case
        return replace(case, options=case.options | {"device": torch.device(device)})

    def observe_some(self, cases: list[Case], differentiate: bool) -> list[Pair | None]:
        """Plain calls in one exchange with each side. None: that one needs `observe`."""
        device = self.device
        placed = [self.made_on(device, case) for case in cases]
        requests = [PythonSide(case).request(device, differentiate) for case in placed]
        pythons = self._python.observe_some(requests)
        asks = [
            self._cpp_ask(case, case, python, device, differentiate, "")
            for case, python in zip(placed, pythons, strict=False)
        ]
        sent = [ask for ask in asks if ask.answer is None]
        for ask, answer in zip(
            sent, self._cpp.observe_some([a.request for a in sent]), strict=False
        ):
            ask.answer = answer
        pairs = [ask.pair() if ask.answer else None for ask in asks]
        return pairs + [None] * (len(cases) - len(pairs))

    def _both(
        self, case: Case, cpp_case: Case, device: str, differentiate: bool, folder: str
    ) -> Pair:
        python = self._python.observe(PythonSide(case).request(device, differentiate, folder))
        ask = self._cpp_ask(case, cpp_case, python, device, differentiate, folder)
        ask.answer = ask.answer or self._cpp.observe(ask.request)
        pair = ask.pair()
        for observation in (pair.python, pair.cpp) if folder else ():
            if "message" in observation:
                observation["message"] = observation["message"].replace(folder, "<folder>")
        return pair

    def _cpp_ask(
        self,
        case: Case,
        cpp_case: Case,
        python: Observation,
        device: str,
        differentiate: bool,
        folder: str,
    ) -> "_Ask":
        side = CppSide(cpp_case, self.catalog)
        side.observe_as(case)
        ask = _Ask(case, python, side.request(device, differentiate, folder), side.python_names)
        ask.answer = side.obstacle(self._broken)
        if ask.answer is None and "initial" in python:
            initial = python["initial"].items()
            ask.request["weights"] = {group: _copyable(its) for group, its in initial}
        return ask


@dataclass
class _Ask:
    """What C++ is asked, once Python has answered."""

    case: Case
    python: Observation
    request: Request
    python_names: dict[str, str]
    answer: Observation | None = None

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
        steps = zip(tensor["shape"], tensor.get("strides") or (), strict=False)
        return any(size > 1 and stride == 0 for size, stride in steps)

    return {name: t | {"data": None} if is_expanded(t) else t for name, t in weights.items()}


def _failed_preparation(observation: Observation) -> Observation:
    if observation["outcome"] != "raised":
        return observation
    return {"outcome": "error", "message": f"the `before` snippet raised {observation['message']}"}
