"""A pair of servers for one port alone, since two ports may use the same names."""

import pickle
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import replace

import torch

from torch_parity.cases.case import Case
from torch_parity.check.call import CallCheck, Policy, check_call, complete
from torch_parity.check.rounding import ROUNDING_SHARE, Allowance
from torch_parity.check.tolerances import Tolerances
from torch_parity.harness.protocol import Observation, Request, Snapshot, TensorSnapshot
from torch_parity.harness.sides import CallRequest, Pair, PendingCall, Sides
from torch_parity.ports.kinds import describers
from torch_parity.ports.layers import LayerPair
from torch_parity.ports.names import WHOLE, joined
from torch_parity.ports.requests import CppPortWriter, PortSetup, PythonPortWriter
from torch_parity.ports.structure import Pairing
from torch_parity.ports.tracing import LayerCall
from torch_parity.results.model import ASPECTS
from torch_parity.spec.port import Port
from torch_parity.support.errors import ParityError

Substitutes = dict[str, list[Snapshot]]
"""By a layer's name, the results that it returns in place of its own, one per call."""

_POLICY = Policy(
    # How a result lies in memory is a port's own business, and so is how many numbers it draws.
    ignored_properties=("strides", "offset", "storage", "aliasing", "conj", "neg", "generator"),
    tolerances=Tolerances(allows_float_constants=True),
    # Two roundings of one formula are about as far from each other as from the exact value.
    allowance=Allowance(dict.fromkeys(ASPECTS, ROUNDING_SHARE), noise_factor=4, usual=True),
    refuses_empty=True,
)


class PortSides(Sides):
    """Asks about a port's model, its layers or its function."""

    def require_loaded(self, port: Port) -> None:
        """Raises, and ends the servers, if C++ cannot load the port's library."""
        try:
            self.cpp.wait_until_ready()
        except BaseException as error:
            self.close()
            if isinstance(error, ParityError):
                raise _does_not_load(port, str(error)) from None
            raise

    def parameter_names(self, model: PortSetup) -> list[str] | None:
        """Imports the Python class or function, and returns its parameters."""
        seen = self.python_only(model, model.case, "signature", WHOLE, {})
        if seen.outcome != "returned":
            raise ParityError(f"cannot import {model.port.api}: {seen.message}", model.case.source)
        return seen.parameter_names

    def survey(self, model: PortSetup) -> Pair:
        """Lists each side's layers, parameters and buffers."""
        call = self._after_python(model, CallRequest(model.case, False), "survey", None)
        call.cpp_request["describers"] = {
            cpp_type: {"adapter": adapter.key, "arguments": {}}
            for cpp_type, adapter in describers(self.catalog).items()
            if adapter.key not in self.broken
        }
        return self.finish_in_cpp(call)

    def function(self, model: PortSetup, request: CallRequest) -> Pair:
        """Calls a port's function on both sides."""
        return self.finish_in_cpp(self._after_python(model, request, "port function", None))

    def layer(
        self, model: PortSetup, layer: LayerPair, pairing: Pairing, request: CallRequest
    ) -> Pair:
        """Calls one layer on both sides, once C++ has Python's values of the saved tensors."""
        if request.precision:
            cast = None if request.precision == torch.float32 else request.precision
            model = replace(model, cast=cast)
        call = self._after_python(model, request, "layer", layer)
        weights = (call.python and call.python.weights) or {}
        paired = call.cpp_request["paired"] = []
        for name, values in weights.items():
            if (full := joined(layer.name, name)) in pairing.tensors:
                paired.append({"python": name, "cpp": pairing.tensors[full]})
                if full in pairing.saved and values.data is not None:
                    paired[-1]["values"] = values
        pair = self.finish_in_cpp(call)
        _keep_only(pair.python, {tensor["python"] for tensor in paired})
        _fill_in_the_unchanged(pair.python, pair.cpp, weights)
        return pair

    def python_only(
        self, model: PortSetup, call: Case, driver: str, layer: str, substitutes: Substitutes
    ) -> Observation:
        """Runs one of Python's drivers, with some layers' results replaced."""
        writer = PythonPortWriter(model, call, driver, layer)
        request = writer.whole_request(self.device, differentiate=driver == "trace")
        request["substitutes"] = pickle.dumps(substitutes)
        return self._ask_python(request, call)

    def trace(
        self, model: PortSetup, layer: str, call: Case, substitutes: Substitutes
    ) -> list[LayerCall] | str:
        """Returns the calls of the layers below, as far as Python got, or why there is no trace."""
        seen = self.python_only(model, call, "trace", layer, substitutes)
        return seen.message if seen.trace is None else pickle.loads(seen.trace)

    def _after_python(
        self, model: PortSetup, request: CallRequest, driver: str, layer: LayerPair | None
    ) -> PendingCall:
        python = PythonPortWriter(model, request.case, driver, layer.name if layer else WHOLE)
        cpp = CppPortWriter(model, request.case, self.catalog, driver, layer)
        call = PendingCall.of(python, cpp, self.device, request.differentiate)
        call.set_python_result(self._ask_python(call.python_request, request.case))
        return call

    def _ask_python(self, request: Request, call: Case) -> Observation:
        seen = self.python.observe(request)
        if seen.is_bad_port:
            raise ParityError(seen.message, call.source)
        return seen


def check_port_call(
    call: Case,
    observe: Callable[[CallRequest], Pair],
    is_whole: bool,
    precision: torch.dtype | None,
) -> CallCheck:
    """Checks a call under the policy for ports. A single layer may write to its input."""
    policy = replace(_POLICY, compares_effects=is_whole)
    return complete(check_call(call, policy, precision), observe)


def _keep_only(python: Observation, paired: set[str]) -> None:
    """A tensor that C++ lacks is a fault of structure, and is reported once, as that."""
    for tensors in (python.buffers, python.changed, python.gradients):
        for name in [name for name in tensors or () if name not in paired and name[0] != "#"]:
            del (tensors or {})[name]


def _fill_in_the_unchanged(
    python: Observation, cpp: Observation, weights: dict[str, TensorSnapshot]
) -> None:
    """Neither side sends back an unchanged parameter, and C++ may keep a buffer as a parameter."""
    if python.changed is None or python.buffers is None or cpp.changed is None:
        return
    in_cpp = (cpp.buffers or {}) | cpp.changed
    for name in cpp.changed:
        if name not in python.buffers:
            python.changed.setdefault(name, weights[name])
    cpp.buffers = {name: in_cpp.get(name) or weights[name] for name in python.buffers}
    cpp.changed = {name: in_cpp.get(name) or weights[name] for name in python.changed}


def _does_not_load(port: Port, message: str) -> ParityError:
    if undefined := re.search(r"undefined symbol: (\w+)", message):
        message = (
            f"{_demangled(undefined[1])} is declared and never defined; "
            "name its file under `sources`, or its library under `flags`"
        )
    return ParityError(f"the C++ of {port.api} does not load: {message}", port.raw.start)


def _demangled(symbol: str) -> str:
    if program := shutil.which("c++filt"):
        done = subprocess.run([program, symbol], capture_output=True, text=True, check=False)
        return done.stdout.strip() or symbol
    return symbol
