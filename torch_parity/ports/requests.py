"""What each side is asked about a port: its model, and the call of one of its layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from torch_parity.cases.case import Case, operands_in
from torch_parity.harness.binding import Absence
from torch_parity.harness.requests import CppSide, PythonSide, Request, Side
from torch_parity.ports.names import WHOLE
from torch_parity.ports.layers import CONTAINERS, Twin
from torch_parity.spec.port import Port
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.python import parameters_of


@dataclass(frozen=True)
class Model:
    """How both sides build the model of one case."""

    port: Port
    case: Case
    parameters: list[str] | None
    """Of the Python class or function, in their order, with `*` before the keyword-only."""
    cast: torch.dtype | None
    device: str
    is_complex: bool = False
    """It has complex weights, which a cast to float64 would cut down."""

    def common_fields(self, side: Side, layer: str) -> Request:
        options = (operand for operand, _ in operands_in(list(self.case.options.values())))
        side.operands = list(dict.fromkeys([*side.operands, *options]))
        return {
            "cast": side.encode(self.cast),
            "training": self.case.mode == "train",
            "model": "" if layer == WHOLE else f"{self.case.id} {self.cast}",
        }


def python_target(port: Port) -> dict[str, Any]:
    return {"api": port.api, "python_path": [str(port.path(p)) for p in port.model.python_path]}


def python_request(kind: str, model: Model, layer: str, call: Case, differentiate: bool) -> Request:
    side = PythonSide(call)
    checkpoint = model.case.checkpoint
    fields = model.common_fields(side, layer) | {
        "kind": kind,
        "port": python_target(model.port),
        "constructor": side.encode(model.case.options),
        "checkpoint": checkpoint and str(model.port.path(checkpoint)),
        "layer": layer,
        "substitutes": {},
        "call": {
            "inputs": side.encode(call.inputs),
            "options": side.encode(call.call if model.port.is_module else call.options),
        },
    }
    return fields | side.common_fields(call, model.device, differentiate)


class CppPortSide(CppSide):
    def __init__(self, model: Model, call: Case, catalog: Catalog) -> None:
        super().__init__(call, catalog)
        self._model = model

    def function_request(self, differentiate: bool) -> Request:
        case = self.case
        call = self._by_position("port call", case.inputs, case.options, self._model.parameters)
        return self._request({"kind": "port function", "call": call}, differentiate)

    def survey_request(self, describers: dict[str, str]) -> Request:
        calls = {kind: {"adapter": key, "arguments": {}} for kind, key in describers.items()}
        fields = {"kind": "survey", **self._model_fields(WHOLE), "describers": calls}
        return self._request(fields, False)

    def layer_request(self, twin: Twin, paired: list[Request], differentiate: bool) -> Request:
        fields = {"kind": "layer", **self._model_fields(twin.name), "layer": twin.cpp_name}
        return self._request(fields | {"paired": paired, "call": self._call(twin)}, differentiate)

    def _request(self, fields: Request, differentiate: bool) -> Request:
        return fields | self.common_fields(self.case, self._model.device, differentiate)

    def _model_fields(self, layer: str) -> Request:
        model = self._model
        fields, options = model.common_fields(self, layer), model.case.options
        if model.port.model.constructor:
            arguments = {"options": self.encode(options)}
            return fields | {"constructor": {"adapter": "port constructor", "arguments": arguments}}
        call = self._by_position("port constructor", [], options, model.parameters)
        return fields | {"constructor": call}

    def _call(self, twin: Twin) -> Request:
        case = self.case
        if twin.cpp_api:
            return self._built_in_call(twin.cpp_api)
        is_container = twin.cpp and twin.cpp["type"] in CONTAINERS and twin.name != WHOLE
        adapter = twin.cpp["type"] if twin.cpp and is_container else "port call"
        return self._by_position(adapter, case.inputs, case.call, twin.python["parameters"])

    def _built_in_call(self, api: str) -> Request:
        """Python's own layers pass options that C++ lacks, such as `is_causal`, at the default."""
        case = self.case
        trial = CppSide(case, self._catalog)
        trial.call(api, "forward", case.inputs, case.call)
        lacking = {absence.option for absence in trial.absences if absence.lacks == "option"}
        defaults = {p.name: p.default for p in parameters_of(api, "forward") or ()}
        named = {
            name: value
            for name, value in case.call.items()
            if name not in lacking or value is not defaults.get(name, ...)
        }
        return self.call(api, "forward", case.inputs, named)

    def _by_position(
        self, adapter: str, inputs: Sequence[Any], named: dict[str, Any], order: list[str] | None
    ) -> Request:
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
