"""Calls a port's model, or one of its layers, with the same weights on both sides."""

import pickle
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import torch

from torch_parity.cases.case import Case, name_of
from torch_parity.harness.port_records import PairedTensor, StoredTensor
from torch_parity.harness.protocol import Call, Observation, Snapshot, Task
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.harness.snapshot import snapshots_in
from torch_parity.ports.judging import Callee
from torch_parity.ports.modules.layers import LayerPair
from torch_parity.ports.modules.structure import Pairing, Tensors
from torch_parity.ports.names import WHOLE, is_below, joined, relative
from torch_parity.ports.python.tracing import LayerCall
from torch_parity.ports.python.weights import is_large
from torch_parity.ports.requests import CppPortWriter, PortSetup
from torch_parity.ports.sides import PortSides

Substitutes = Mapping[str, list[Snapshot]]
"""By a layer's name, the results that it returns in place of its own, one per call."""


@dataclass(frozen=True)
class ModelCalls:
    """The calls of one case's model, once Python's survey has stored its weights."""

    sides: PortSides
    model: PortSetup
    survey: Observation
    """Python's."""
    pairing: Pairing = field(default_factory=Pairing)
    cpp_tensors: Tensors = field(default_factory=dict)
    gains: Mapping[str, float] = field(default_factory=dict)
    """What some of the weights are multiplied by, by their Python names."""
    is_probing: bool = False
    """Then large weights are not differentiated, which is most of a call's time."""
    writes_to_large: bool = True
    """Whether Python's call may change a large weight. If not, few calls need to keep a copy."""
    keeps_state: bool = True
    """Whether Python's call may leave a trace in the model. Then the whole needs a new one."""

    @property
    def tensors(self) -> Tensors:
        """Python's parameters and buffers."""
        return self.survey.tensors or {}

    @property
    def tensors_for_cpp(self) -> Tensors:
        """The same after the port's `weights`."""
        return self.tensors if self.survey.mapped is None else self.survey.mapped

    def callee(self, layer: LayerPair) -> Callee:
        """Returns a layer as something to check."""

        def python(case: Case, differentiate: bool, nudge: float) -> Observation:
            return self.python(layer.name, CallRequest(case, differentiate), {"nudge": nudge})

        # A cast to float64 would cut complex weights down.
        is_complex = any("complex" in tensor["dtype"] for tensor in self.tensors.values())
        other = torch.float32 if self.model.cast == torch.float64 else torch.float64
        both = partial(self.both, layer)
        return Callee(both, python, None if is_complex else other, layer.name == WHOLE)

    def after(self, whole: Observation) -> "ModelCalls":
        """Returns the calls that follow Python's call of the whole model."""
        changed = (tensor for tensor, _ in snapshots_in(whole.changed))
        is_written = not whole.has_result or any(is_large(tensor.shape) for tensor in changed)
        keeps_state = not whole.has_result or whole.keeps_state or bool(whole.changed)
        return replace(self, writes_to_large=is_written, keeps_state=keeps_state)

    def case_of(self, layer: LayerPair, call: LayerCall) -> Case:
        """Returns the case in which a layer is called as Python has called it."""
        own = {"inputs": call.inputs, "call": call.named, "options": layer.python["options"]}
        return self.model.case.changed(calls=1, method="forward", expect=None, **own)

    def both(self, layer: LayerPair, request: CallRequest) -> Pair:
        """Calls a layer on both sides."""
        task = self._task(layer.name, request, is_alone=False)

        def in_cpp(writer: CppPortWriter) -> Task:
            own: Task = {"layer": layer.cpp_name, "stored": self._stored_for_cpp}
            calls: Task = {"constructor": writer.constructor(), "call": self._call(writer, layer)}
            return {**task, **own, **calls}

        call = self.sides.pending(self.model, request, task, in_cpp)
        changed = self.sides.run_python(call).changed or {}
        for pair in call.cpp_request["paired"]:
            if pair["python"] in changed:
                pair["is_wanted"] = True
        pair_of_sides = self.sides.finish_in_cpp(call)
        self._align_changes(layer.name, pair_of_sides)
        return pair_of_sides

    def python(self, layer: str, request: CallRequest, further: Task) -> Observation:
        """Calls a layer in Python alone."""
        task: Task = {**self._task(layer, request, is_alone=True), **further}
        seen = self.sides.python_only(self.model, request, task)
        seen.changed = self._by_kind(layer, seen.changed or {})
        return seen

    def substituted(self, layer: str, call: Case, substitutes: Substitutes) -> Observation:
        """Calls a block in Python, with the results of some layers in it replaced."""
        return self.python(layer, CallRequest(call, False), _substituting(substitutes))

    def trace(self, layer: str, call: Case, substitutes: Substitutes) -> list[LayerCall] | str:
        """Returns the calls of the layers below, as far as Python got, or why there is no trace."""
        further: Task = {**_substituting(substitutes), "driver": "trace"}
        seen = replace(self, is_probing=True).python(layer, CallRequest(call, True), further)
        return seen.message if seen.trace is None else pickle.loads(seen.trace)

    def _task(self, layer: str, request: CallRequest, is_alone: bool) -> Task:
        precision = request.precision
        return {
            "driver": "layer",
            "model": ""
            if layer == WHOLE and self.keeps_state and not is_alone
            else self.model.weights_file,
            "layer": layer,
            "method": request.case.keys.method,
            "stored": _stored(self.tensors),
            "paired": list(self._paired(layer, request, is_alone)),
            "precision": {"$": "dtype", "name": name_of(precision)} if precision else None,
            "is_alone": is_alone,
            "lends_large": self.writes_to_large,
            "nudge": 1.0,
        }

    def _call(self, writer: CppPortWriter, layer: LayerPair) -> Call:
        case = writer.case
        if (method := case.keys.method) != "forward":
            order = self.survey.parameter_names
            return writer.by_position(f"port method {method}", case.inputs, case.call, order)
        if layer.cpp_api:
            return writer.built_in_call(layer.cpp_api)
        is_container = layer.is_cpp_container and layer.name != WHOLE
        adapter = layer.cpp["type"] if layer.cpp and is_container else "port call"
        return writer.by_position(adapter, case.inputs, case.call, layer.python["parameters"])

    @cached_property
    def _stored_for_cpp(self) -> dict[str, StoredTensor]:
        stored, pairing = _stored(self.tensors_for_cpp), self.pairing
        copied = (name for name in pairing.tensors if name not in pairing.miscomputed)
        return {pairing.tensors[name]: stored[name] for name in copied if name in stored}

    @cached_property
    def counterparts(self) -> dict[str, tuple[str, bool]]:
        """For each Python tensor that C++ holds too: its name there, and if it is transposed."""
        infos = ((self.tensors_for_cpp[n], n, cpp) for n, cpp in self.pairing.tensors.items())
        return {
            source: (cpp, info.get("is_transposed", False))
            for info, name, cpp in infos
            if (source := info.get("source", name))
        }

    @cached_property
    def _differentiated(self) -> set[str]:
        """Not one that only one side ties, whose gradient is then split on the other."""
        partners: dict[tuple[str, int], set[int]] = defaultdict(set)
        identities = {
            name: (self.tensors[name]["identity"], self.cpp_tensors[cpp]["identity"])
            for name, (cpp, _) in self.counterparts.items()
            if self.tensors[name]["requires_grad"] and self.cpp_tensors[cpp]["requires_grad"]
        }
        for in_python, in_cpp in identities.values():
            partners["python", in_python].add(in_cpp)
            partners["cpp", in_cpp].add(in_python)
        return {
            name
            for name, (in_python, in_cpp) in identities.items()
            if len(partners["python", in_python]) == len(partners["cpp", in_cpp]) == 1
        }

    def _paired(self, layer: str, request: CallRequest, is_alone: bool) -> Iterator[PairedTensor]:
        for name, (cpp, is_transposed) in self.counterparts.items():
            if not is_below(name, layer):
                continue
            is_wanted = is_watched = True
            if is_large(self.tensors[name]["shape"]):
                # A call in another precision is only for the differences that there are.
                is_asked = any(relative(name, layer) in place for place in request.places)
                is_wanted = not self.is_probing and (is_asked or not request.precision)
                is_wanted &= request.differentiate or not is_alone
                is_watched = is_wanted or self.writes_to_large or name in self.gains
            if is_watched:
                yield {
                    "python": relative(name, layer),
                    "cpp": cpp,
                    "is_transposed": is_transposed,
                    "is_differentiated": is_wanted and name in self._differentiated,
                    "gain": float(self.gains.get(name, 1)),
                }

    def _align_changes(self, layer: str, pair: Pair) -> None:
        """Gives both sides the same names. What Python has not changed is as C++ was given it."""
        python, cpp = pair.python, pair.cpp
        if python.changed is None or cpp.changed is None:
            return
        names, before = list(python.changed | cpp.changed), cpp.weights or {}
        in_python = {name: python.changed.get(name, before.get(name)) for name in names}
        python.changed = self._by_kind(layer, in_python)
        cpp.changed = self._by_kind(layer, {name: cpp.changed.get(name) for name in names})

    def _by_kind(self, layer: str, changed: dict[str, Snapshot]) -> dict[str, Snapshot]:
        groups: dict[str, dict[str, Snapshot]] = defaultdict(dict)
        for name, values in changed.items():
            info = self.tensors.get(joined(layer, name))
            groups[f"final {info['kind'] if info else 'buffer'}s"][name] = values
        return dict(groups)


def _stored(tensors: Tensors) -> dict[str, StoredTensor]:
    return {name: info["stored"] for name, info in tensors.items() if "stored" in info}


def _substituting(substitutes: Substitutes) -> Task:
    return {"substitutes": pickle.dumps(dict(substitutes))}
