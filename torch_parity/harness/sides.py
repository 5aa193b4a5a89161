"""Makes a call on both sides: first in Python, and then in C++."""

from dataclasses import dataclass
from typing import NamedTuple

import torch

from torch_parity.cases.case import Case
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.signature import TENSOR_OPTIONS
from torch_parity.harness.protocol import Observation, Request
from torch_parity.harness.requests import CppWriter, PythonWriter
from torch_parity.harness.servers import CppServer, PythonServer
from torch_parity.results.case_result import Outcome, Side


class CallRequest(NamedTuple):
    """A call to be made on both sides."""

    case: Case
    differentiate: bool
    device: str = ""
    """Empty for the run's device."""
    cpp_case: Case | None = None
    """What C++ is given in place of `case`, to measure whether the difference shows."""
    precision: torch.dtype | None = None
    """Set where a call is repeated with its tensors in this other precision."""
    places: tuple[str, ...] = ()
    """Then the `where` of each difference that it is repeated for."""


@dataclass(frozen=True)
class Pair:
    """What the two sides did for one call."""

    python: Observation
    cpp: Observation

    @property
    def outcomes(self) -> set[Outcome]:
        """The ways in which the sides ended: one if they agree, else two."""
        return {self.python.outcome, self.cpp.outcome}

    @property
    def is_comparable(self) -> bool:
        """Whether each side either returned or raised."""
        return self.outcomes <= {"returned", "raised"}

    def of(self, side: Side) -> Observation:
        """Returns one side's observation."""
        return self.python if side == "python" else self.cpp


@dataclass
class PendingCall:
    """One call on its way through Python and then C++."""

    case: Case
    python_request: Request
    cpp_request: Request
    cpp_writer: CppWriter
    python: Observation | None = None

    @staticmethod
    def of(python: PythonWriter, cpp: CppWriter, device: str, differentiate: bool) -> "PendingCall":
        """Has both writers write their requests."""
        case, python_task, cpp_task = python.case, python.task(), cpp.task()
        setup = cpp_setup = python.setup(case, device, differentiate)
        if cpp.operands != python.operands:
            cpp_setup = cpp.setup(case, device, differentiate)
        requests = python.request(python_task, setup), cpp.request(cpp_task, cpp_setup)
        return PendingCall(case, *requests, cpp)

    def set_python_result(self, python: Observation) -> None:
        """Keeps Python's observation, and lets the kind pass some of it on to C++."""
        self.python = python
        self.case.kind.pass_on(python, self.cpp_request)

    def pair(self, cpp: Observation) -> Pair:
        """Completes the call with C++'s observation."""
        assert self.python is not None
        if cpp.outcome == "missing" and not cpp.absences:
            cpp.absences = [self.cpp_writer.refusal(cpp)]
        for seen in (self.python, cpp):
            if seen.inputs:  # A side may have been given further tensors, as by a conversion.
                del seen.inputs[len(self.case.operands) :]
        return Pair(self.python, cpp)


@dataclass
class Sides:
    """A Python server and a C++ server."""

    catalog: Catalog
    python: PythonServer
    cpp: CppServer
    broken: dict[str, str]
    """The compiler's message for each adapter that does not compile."""
    device: str

    def close(self) -> None:
        """Ends both servers."""
        self.python.close()
        self.cpp.close()

    def restart(self) -> None:
        """Gives the next call fresh processes."""
        self.python.restart()
        self.cpp.restart()

    def observe(self, request: CallRequest) -> Pair:
        """Makes a call on both sides, in the way of its kind."""
        return request.case.kind.observe(self, request)

    def python_alone(self, case: Case, differentiate: bool) -> Observation:
        """Makes a call in Python, and in C++ only if Python may depend on that."""
        if not case.kind.calls_api:
            return self.observe(CallRequest(case, differentiate)).python
        return self.python.observe(self.prepare(CallRequest(case, differentiate)).python_request)

    def observe_some(self, requests: list[CallRequest]) -> list[Pair | None]:
        """Makes many calls in one exchange with each side. None marks one that needs `observe`."""
        calls = {n: self.prepare(r) for n, r in enumerate(requests) if r.case.kind.calls_api}
        pythons = self.python.observe_some([call.python_request for call in calls.values()])
        answers = {}
        for (n, call), python in zip(calls.items(), pythons, strict=False):
            call.set_python_result(python)
            answers[n] = call.cpp_writer.obstacle(self.broken)
        sent = [n for n, obstacle in answers.items() if obstacle is None]
        cpps = self.cpp.observe_some([calls[n].cpp_request for n in sent])
        answers.update(zip(sent, cpps, strict=False))
        pairs = {n: calls[n].pair(cpp) for n, cpp in answers.items() if cpp}
        return [pairs.get(n) for n in range(len(requests))]

    def prepare(self, request: CallRequest, folder: str = "") -> PendingCall:
        """Writes both sides' requests."""
        device = request.device or self.device_for(request.case)
        case = self.placed_on(device, request.case)
        cpp_case = self.placed_on(device, request.cpp_case) if request.cpp_case else case
        if device == "meta" or case.kind.needs_dynamo:
            self.python.import_dynamo()
        python, cpp = PythonWriter(case, folder), CppWriter(cpp_case, self.catalog, folder)
        # C++ gets all of the case's tensors, even if its own call leaves some out.
        cpp.operands = list(case.operands | cpp_case.operands)
        return PendingCall.of(python, cpp, device, request.differentiate)

    def exchange(self, call: PendingCall) -> Pair:
        """Sends one prepared call to each side."""
        call.set_python_result(self.python.observe(call.python_request))
        return self.finish_in_cpp(call)

    def finish_in_cpp(self, call: PendingCall) -> Pair:
        """Sends C++ a call that Python has made."""
        obstacle = call.cpp_writer.obstacle(self.broken)
        return call.pair(obstacle or self.cpp.observe(call.cpp_request))

    def device_for(self, case: Case) -> str:
        """Returns the run's device, but the CPU for a bundled snippet, whose modules are there."""
        is_of_the_cpu = case.is_bundled and case.keys.cpp and case.keys.frontend != "stable"
        return "cpu" if is_of_the_cpu else self.device

    def placed_on(self, device: str, case: Case) -> Case:
        """Gives a factory its `device` option, since it has no input to take the device from."""
        # A generator among the options is the CPU's.
        is_placed = case.operands or case.options.get("device") or case.options.get("generator")
        if device == "cpu" or is_placed or not case.kind.calls_api:
            return case
        if all(s.options != TENSOR_OPTIONS for s in self.catalog.api(case.api).signatures):
            return case
        return case.changed(options=case.options | {"device": torch.device(device)})
