"""A pair of servers for one port alone, since two ports may use the same names."""

import pickle
import re
import shutil
import subprocess
from collections.abc import Callable, Mapping
from typing import Any

from torch_parity.harness.build import Harness
from torch_parity.cases.case import Case
from torch_parity.support.errors import ParityError
from torch_parity.harness.adapters import describer_keys
from torch_parity.harness.units import LAYER_UNIT
from torch_parity.harness.binding import Absence
from torch_parity.ports.tracing import LayerCall
from torch_parity.harness.servers import CppServer, Observation, PythonServer
from torch_parity.harness.requests import PythonSide, Request
from torch_parity.harness.sides import Pair
from torch_parity.ports.names import WHOLE, joined
from torch_parity.ports.requests import CppPortSide, Model, python_request, python_target
from torch_parity.ports.layers import Twin
from torch_parity.spec.port import Port
from torch_parity.frontends.catalog import Catalog

Substitutes = dict[str, list[Any]]


class PortSides:
    def __init__(
        self, port: Port, catalog: Catalog, harness: Harness, python: PythonServer, timeout: float
    ) -> None:
        self.port = port
        self.catalog = catalog
        self._broken = harness.broken
        self._python = python
        units = [*([harness.units[LAYER_UNIT]] if port.is_module else []), harness.ports[port]]
        self._cpp = CppServer(harness.program, units, timeout)
        try:
            self._cpp.wait_until_ready()
        except BaseException as error:
            self.close()
            if isinstance(error, ParityError):
                raise self._does_not_load(str(error)) from None
            raise

    def close(self) -> None:
        self._python.close()
        self._cpp.close()

    def signature(self, case: Case) -> Observation:
        side = PythonSide(case)
        request = {"kind": "signature", "port": python_target(self.port)}
        return self._ask_python(request | side.common_fields(case, "cpu", False), case)

    def survey(self, model: Model) -> Pair:
        case = model.case
        python = self._ask_python(python_request("survey", model, WHOLE, case, False), case)
        describers = describer_keys(self.catalog)
        usable = {kind: key for kind, key in describers.items() if key not in self._broken}
        return Pair(python, self._ask_cpp(model, case, lambda side: side.survey_request(usable)))

    def function(self, model: Model, call: Case, differentiate: bool) -> Pair:
        request = python_request("port function", model, WHOLE, call, differentiate)
        python = self._ask_python(request, call)
        return Pair(python, self._ask_cpp(model, call, lambda s: s.function_request(differentiate)))

    def layer(
        self,
        model: Model,
        twin: Twin,
        call: Case,
        differentiate: bool,
        names: Mapping[str, str],
        saved: set[str],
    ) -> Pair:
        """`names` pairs the tensors, and Python's values of the `saved` ones are copied over."""
        python = self.python_layer(model, twin.name, call, differentiate, {})
        paired = []
        weights = python.pop("weights", {})
        for name, values in weights.items():
            if (full := joined(twin.name, name)) in names:
                is_copied = full in saved and values.get("data") is not None
                copied = {"values": values} if is_copied else {}
                paired.append({"python": name, "cpp": names[full], **copied})
        cpp = self._ask_cpp(model, call, lambda s: s.layer_request(twin, paired, differentiate))
        # What has no twin is a fault of structure, and is reported once, as that.
        shared = {pair["python"] for pair in paired}
        afterwards = python.get("buffers", {}) | python.get("changed", {})
        python["changes_state"] = any(weights.get(name) != t for name, t in afterwards.items())
        for key in ("buffers", "changed", "gradients"):
            if key in python:
                python[key] = {n: t for n, t in python[key].items() if n in shared or n[0] == "#"}
        if "changed" in python and "changed" in cpp:
            _fill_in_the_unchanged(python, cpp, weights)
        return Pair(python, cpp)

    def python_layer(
        self, model: Model, layer: str, call: Case, differentiate: bool, substitutes: Substitutes
    ) -> Observation:
        request = python_request("layer", model, layer, call, differentiate)
        return self._ask_python(request | {"substitutes": substitutes}, call)

    def trace(
        self, model: Model, layer: str, call: Case, substitutes: Substitutes
    ) -> list[LayerCall] | str:
        """The calls of the layers below, as far as Python got; or why there is no trace."""
        request = python_request("trace", model, layer, call, True)
        seen = self._ask_python(request | {"substitutes": substitutes}, call)
        return pickle.loads(seen["calls"]) if "calls" in seen else str(seen["message"])

    def _ask_python(self, request: Request, call: Case) -> Observation:
        seen = self._python.observe(request)
        if seen.get("is_bad_port"):
            raise ParityError(seen["message"], call.source)
        del seen.get("inputs", [])[len(call.operands) :]
        return seen

    def _ask_cpp(
        self, model: Model, call: Case, make: Callable[[CppPortSide], Request]
    ) -> Observation:
        side = CppPortSide(model, call, self.catalog)
        request = make(side)
        if obstacle := side.obstacle(self._broken):
            return obstacle
        seen = self._cpp.observe(request)
        if seen["outcome"] == "missing":
            seen["absences"] = [Absence("value", seen["parameter"] or None, seen["message"])]
        del seen.get("inputs", [])[len(call.operands) :]
        return seen

    def _does_not_load(self, message: str) -> ParityError:
        port = self.port
        if undefined := re.search(r"undefined symbol: (\w+)", message):
            message = (
                f"{_demangled(undefined[1])} is declared and never defined; "
                "name its file under `sources`, or its library under `flags`"
            )
        return ParityError(f"the C++ of {port.api} does not load: {message}", port.raw.start)


def _fill_in_the_unchanged(python: Observation, cpp: Observation, weights: dict[str, Any]) -> None:
    """Neither side sends back a parameter that is as it was, and a buffer's twin may be one."""
    theirs = cpp["buffers"] | cpp["changed"]
    python["changed"] |= {
        name: weights[name]
        for name in cpp["changed"]
        if name not in python["buffers"] and name not in python["changed"]
    }
    for key in ("buffers", "changed"):
        cpp[key] = {name: theirs.get(name, weights[name]) for name in python[key]}


def _demangled(symbol: str) -> str:
    if program := shutil.which("c++filt"):
        done = subprocess.run([program, symbol], capture_output=True, text=True, check=False)
        return done.stdout.strip() or symbol
    return symbol
