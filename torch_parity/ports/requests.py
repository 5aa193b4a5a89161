"""What each side is asked about a port: to build its model, and to call one of its layers."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from torch_parity.cases.case import Argument, Case, Options, operands_in
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.python import parameters_of
from torch_parity.harness.protocol import Absence, Call, Observation, Task
from torch_parity.harness.requests import CppWriter, PythonWriter, RequestWriter
from torch_parity.ports.layers import LayerPair
from torch_parity.ports.names import WHOLE
from torch_parity.spec.port import Port


@dataclass(frozen=True)
class PortSetup:
    """How both sides build the model of one case."""

    port: Port
    case: Case
    parameters: list[str] | None = None
    """Of the Python class or function, in their order, with `*` before the keyword-only."""
    cast: torch.dtype | None = None

    def shared_task(self, side: RequestWriter, driver: str, layer: str) -> Task:
        """Writes what both sides are told, and gives the side the constructor's tensors."""
        options = (operand for operand, _ in operands_in(list(self.case.options.values())))
        side.operands = list(dict.fromkeys([*side.operands, *options]))
        return {
            "driver": driver,
            "cast": side.encode(self.cast),
            "training": self.case.keys.mode == "train",
            "model": "" if layer == WHOLE else f"{self.case.id} {self.cast}",
        }


class PythonPortWriter(PythonWriter):
    """Writes a request for one of the drivers in drivers.py."""

    def __init__(self, model: PortSetup, call: Case, driver: str, layer: str) -> None:
        super().__init__(call)
        self._model, self._driver, self._layer = model, driver, layer

    def task(self) -> Task:
        model, port, call = self._model, self._model.port, self.case
        checkpoint = model.case.keys.checkpoint
        named = call.call if port.is_module else call.options
        return model.shared_task(self, self._driver, self._layer) | {
            "port_api": port.api,
            "python_path": [str(port.path(folder)) for folder in port.model.python_path],
            "constructor": {"inputs": [], "options": self.encode(model.case.options)},
            "checkpoint": checkpoint and str(port.path(checkpoint)),
            "layer": self._layer,
            "call": {"inputs": self.encode(call.inputs), "options": self.encode(named)},
        }


class CppPortWriter(CppWriter):
    """Writes a request for one of the drivers in cpp_harness/layers.h, or for a function."""

    def __init__(
        self, model: PortSetup, call: Case, catalog: Catalog, driver: str, layer: LayerPair | None
    ) -> None:
        super().__init__(call, catalog)
        self._model, self._driver, self._layer = model, driver, layer

    def task(self) -> Task:
        model, case, layer = self._model, self.case, self._layer
        task = model.shared_task(self, self._driver, layer.name if layer else WHOLE)
        if not model.port.is_module:
            call = self._by_position("port call", case.inputs, case.options, model.parameters)
            return task | {"call": call}
        task["constructor"] = self._constructor()
        if layer:
            task["layer"], task["call"] = layer.cpp_name, self._layer_call(layer)
        return task

    def refusal(self, seen: Observation) -> Absence:
        return Absence("value", seen.parameter or None, seen.message)

    def _constructor(self) -> Call:
        model, options = self._model, self._model.case.options
        if model.port.model.constructor:
            return {"adapter": "port constructor", "arguments": {"options": self.encode(options)}}
        return self._by_position("port constructor", [], options, model.parameters)

    def _layer_call(self, layer: LayerPair) -> Call:
        if layer.cpp_api:
            return self._built_in_call(layer.cpp_api)
        is_container = layer.is_cpp_container and layer.name != WHOLE
        adapter = layer.cpp["type"] if layer.cpp and is_container else "port call"
        order = layer.python["parameters"]
        return self._by_position(adapter, self.case.inputs, self.case.call, order)

    def _built_in_call(self, api: str) -> Call:
        """Python's own layers pass options that C++ lacks, such as `is_causal`, at the default."""
        case = self.case
        attempt = CppWriter(case, self.catalog)
        attempt.bind(api, "forward", case.inputs, case.call)
        lacking = {absence.option for absence in attempt.absences if absence.lacks == "option"}
        defaults = {p.name: p.default for p in parameters_of(api, "forward") or ()}
        idle = {name for name in lacking if name and case.call.get(name) is defaults.get(name, ...)}
        named = {name: value for name, value in case.call.items() if name not in idle}
        return self.call(api, "forward", case.inputs, named)

    def _by_position(
        self, adapter: str, inputs: Sequence[Argument], named: Options, order: list[str] | None
    ) -> Call:
        """C++ has no keyword arguments, so they follow in the order of Python's signature."""
        order = order or []
        positional = order.index("*") if "*" in order else len(order)
        following = [*order[len(inputs) : positional], *order[positional + 1 :]]
        following += [name for name in named if name not in following]
        used = max((following.index(name) + 1 for name in named), default=0)
        for name in following[:used]:
            if name not in named:
                message = (
                    f"C++ takes `{following[used - 1]}` by position, so `{name}` must be given"
                )
                self.absences.append(Absence("default", name, message))
        given = [*inputs, *(named[name] for name in following if name in named)]
        return {"adapter": adapter, "arguments": {"inputs": self.encode(given)}}
