"""Checks the cases of users' ports, each in the way of its port's form."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from torch_parity.cases.case import Case, operands_in
from torch_parity.check.known import KnownList
from torch_parity.harness.protocol import Observation
from torch_parity.harness.sides import CallRequest
from torch_parity.kinds.module import module_dtype
from torch_parity.ports.exported.checker import check_exported, eager_setup
from torch_parity.ports.functions import PYTHON_FUNCTION, check_function
from torch_parity.ports.hints import hints
from torch_parity.ports.modules.checker import check_module, survey_in_python
from torch_parity.ports.names import WHOLE
from torch_parity.ports.operators import check_operator
from torch_parity.ports.requests import PortSetup
from torch_parity.ports.sides import PortSides
from torch_parity.results.case_result import CaseResult
from torch_parity.spec.port import Port


class PortChecker:
    """Turns a port's case into its result. It keeps the servers of the last port."""

    def __init__(
        self, start: Callable[[Port], PortSides], libraries: Mapping[Port, Path], known: KnownList
    ) -> None:
        self._start, self._libraries, self._known = start, libraries, known
        self._running: tuple[Port, PortSides] | None = None

    def close(self) -> None:
        """Ends the servers."""
        running, self._running = self._running, None
        if running:
            running[1].close()

    def run(self, case: Case, port: Port) -> CaseResult:
        """Checks one case, with the known entries applied."""
        with self._setup(case, port) as (sides, model):
            match port.model.form:
                case "type":
                    result = check_module(sides, model, self._known, self._libraries[port])
                case "function":
                    result = check_function(sides, model)
                case "exported":
                    result = check_exported(sides, model)
                case "operator":
                    result = check_operator(sides, model)
        self._known.mark(case, result)
        result.notes += hints(result)
        return result

    def python_alone(self, case: Case, port: Port, differentiate: bool) -> Observation:
        """Makes a case's call in Python, to learn whether it returns."""
        with self._setup(case, port) as (sides, model):
            request = CallRequest(model.case, differentiate)
            if not port.has_constructor:
                return sides.python_only(model, request, PYTHON_FUNCTION)
            calls = survey_in_python(sides, model, signal_gain=0)
            is_built = calls.survey.outcome == "returned"
            return calls.python(WHOLE, request, {}) if is_built else calls.survey

    @contextmanager
    def _setup(self, case: Case, port: Port) -> Iterator[tuple[PortSides, PortSetup]]:
        sides = self._sides(port)
        with tempfile.TemporaryDirectory(prefix="torch-parity-") as folder:
            model = PortSetup(port, case, folder)
            model = replace(model, parameters=sides.parameter_names(model))
            if port.has_constructor:
                # A tensor that a constructor is given becomes a weight, or a constant.
                built = case.without_grad(dict(operands_in(list(case.options.values()))))
                model = replace(model, case=built, cast=module_dtype(built))
            yield sides, eager_setup(model) if port.model.exported else model

    def _sides(self, port: Port) -> PortSides:
        if self._running is None or self._running[0] is not port:
            self.close()
            sides = self._start(port)
            sides.require_loaded(port)
            self._running = port, sides
        return self._running[1]
