"""Calls each layer of a port alone, on the input that Python's layer saw and at other scales."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from torch_parity.cases.case import Case, Operand
from torch_parity.check.call import CallCheck
from torch_parity.check.emptiness import why_it_shows_nothing
from torch_parity.check.known import KnownList
from torch_parity.harness.protocol import Observation, TensorSnapshot
from torch_parity.harness.sides import Pair
from torch_parity.kinds.module import MODULE
from torch_parity.ports.judging import check_port_call, differences_of, policy_for
from torch_parity.ports.modules.blame import DifferingCall, LayerRow
from torch_parity.ports.modules.calls import ModelCalls
from torch_parity.ports.modules.gains import gain_probes
from torch_parity.ports.modules.layers import LayerPair, layer_faults, options_that_cpp_lacks
from torch_parity.ports.modules.structure import StructureFault
from torch_parity.ports.names import WHOLE, owner_of, shown
from torch_parity.ports.probes import Probe, failing_check, input_probes
from torch_parity.ports.python.tracing import LayerCall
from torch_parity.results.case_result import Aspect, Difference
from torch_parity.results.ids import CaseId
from torch_parity.spec.known import Gap
from torch_parity.spec.port import reason_for

# Both sides run one kernel with equal options, and it is linear.
_ALIKE_AT_ANY_SCALE = re.compile(r"torch\.nn\.(Linear|Conv(Transpose)?\dd|Dropout|Identity)")


class Inspection:
    """Makes the rows of one case's table of layers, without their verdicts."""

    def __init__(self, calls: ModelCalls, layers: dict[str, LayerPair], known: KnownList) -> None:
        self._calls, self.layers, self._known = calls, layers, known
        self._case, self._port = calls.model.case, calls.model.port.model
        self._catalog = calls.sides.catalog

    def rows(self, whole: CallCheck) -> list[LayerRow]:
        """Checks each layer, in the order in which Python's calls return. The whole comes last."""
        whole_row = LayerRow(self.layers[WHOLE])
        self._add(whole_row, whole)
        self._probe(whole_row, self._case)
        traced = self._calls.trace(WHOLE, self._case, {})
        untraced = f"Python could not be traced: {traced}" if isinstance(traced, str) else ""
        calls: dict[str, list[LayerCall]] = defaultdict(list)
        for call in [] if isinstance(traced, str) else traced:
            calls[call.layer].append(call)
        rows = {name: LayerRow(self.layers[name]) for name in self._listed(calls)}
        rows[WHOLE] = whole_row
        for found in self._calls.pairing.faults:
            owner = found.layer
            while owner not in rows:
                owner = owner_of(owner)
            self._add_fault(rows[owner], found)
        for name, row in rows.items():
            if name != WHOLE and (reason := reason_for(name, self._port.unchecked)):
                row.remarks.append(reason)
                continue
            for found in layer_faults(row.layer, self._catalog):
                self._add_fault(row, found)
            if name != WHOLE:
                self._check_calls(row, calls.pop(name, []), untraced)
        return list(rows.values())

    def _listed(self, calls: dict[str, list[LayerCall]]) -> list[str]:
        """A layer that Python never calls stands before the nearest block that it does call."""
        uncalled = defaultdict(list)
        for name, layer in self.layers.items():
            if name != WHOLE and name not in calls and layer.python["has_forward"]:
                block = owner_of(name)
                while block != WHOLE and block not in calls:
                    block = owner_of(block)
                uncalled[block].append(name)
        return [name for block in (*calls, WHOLE) for name in (*uncalled[block], block)]

    def _add_fault(self, row: LayerRow, found: StructureFault) -> None:
        if found.name and (reason := reason_for(found.name, self._port.waive)):
            row.remarks.append(f"waived: {found.summary} ({reason})")
        else:
            row.faults.append(found)

    def _check_calls(self, row: LayerRow, calls: list[LayerCall], untraced: str) -> None:
        if (first := row.layer.python["first_name"]) != row.name:
            row.is_called = False
            row.remarks.append(f"in Python it is {first} again, and its calls count there")
        elif not calls:
            row.is_called = bool(untraced)
            row.remarks.append(untraced or "Python does not call it")
        elif row.layer.cpp is None:
            row.remarks.append("C++ has no layer of this name")
            return
        compared: list[Case] = []
        for call in calls:
            if obstacle := call.obstacle or _beyond_a_container(row.layer, call):
                row.remarks.append(obstacle)
                continue
            case = self._calls.case_of(row.layer, call)
            compared += [case] if self._add(row, self._check(row.layer, case), call.number) else []
        for case in compared[:1]:
            self._probe(row, case)

    def _check(self, layer: LayerPair, call: Case) -> CallCheck:
        return check_port_call(call, self._calls.callee(layer), policy_for(self._case))

    def _add(self, row: LayerRow, made: CallCheck, number: int = 0) -> bool:
        """Returns whether the call could be compared."""
        if obstacle := _not_comparable(row.layer, made.pair):
            row.remarks.append(obstacle)
            return False
        differences = differences_of(made)
        void = (
            "" if differences or row.name == WHOLE else why_it_shows_nothing(made.case, made.pair)
        )
        if void:
            row.remarks.append(void)
            return False
        row.calls += 1
        row.remarks += (n for n in made.notes if row.name == WHOLE or "rounding" not in n)
        _measure(row, made)
        if any(found.aspect == "result" for found in differences):
            row.cpp_results[number] = made.pair.cpp.result
        if differences:
            self._keep(row, made, self._calls, "")
        return True

    def _probe(self, row: LayerRow, call: Case) -> None:
        """Tries other scales, unless the layer is wrong already."""
        if reason := reason_for(shown(row.name), self._port.unscaled):
            row.remarks.append(f"not tried at other scales: {reason}")
            return
        is_open = row.differing is None or row.differing.known or row.differing.needs_strides
        if not (self._case.is_written and is_open) or self._case.keys.raises:
            return
        for calls, probe in self._probes(row.layer, call):
            if check := failing_check(probe):
                self._keep(row, check, calls, probe.label)
                if row.differing and row.differing.probe and not row.differing.known:
                    _measure(row, check)
                    return

    def _probes(self, layer: LayerPair, call: Case) -> Iterator[tuple[ModelCalls, Probe]]:
        if _ALIKE_AT_ANY_SCALE.fullmatch(layer.shared_api or ""):
            return
        calls, call = replace(self._calls, is_probing=True), call.changed(calls=1)
        yield from ((calls, probe) for probe in input_probes(call, calls.callee(layer)))
        if not layer.shared_api:
            yield from gain_probes(calls, layer, call)

    def _keep(self, row: LayerRow, made: CallCheck, calls: ModelCalls, probe: str) -> None:
        """A call that differs in a way that is not on record outweighs those that are."""
        differences = differences_of(made)
        known = self._known_causes(row.layer, made.case, differences)
        needs_strides = not known and self._agrees_when_contiguous(row.layer, made, calls, probe)
        earlier = row.differing
        if earlier and (known or needs_strides or not (earlier.known or earlier.needs_strides)):
            return
        # Without the gradients, which can be as large as the layer's weights.
        python, cpp = made.pair.python, replace(made.pair.cpp, gradients=None)
        kept = replace(made, pair=Pair(Observation(python.outcome, result=python.result), cpp))
        row.differing = DifferingCall(kept, calls, differences, known, probe, needs_strides)

    def _agrees_when_contiguous(
        self, layer: LayerPair, made: CallCheck, calls: ModelCalls, probe: str
    ) -> bool:
        strided = [operand for operand in made.case.strided if not operand.tensor.is_contiguous()]
        if not strided or layer.name == WHOLE:
            return False
        copies = {o: replace(o, tensor=o.tensor.contiguous()) for o in strided}
        case = made.case.with_operands(copies)
        if probe:
            return failing_check(Probe(probe, case, calls.callee(layer))) is None
        return not differences_of(self._check(layer, case))

    def _known_causes(
        self, layer: LayerPair, call: Case, differences: list[Difference]
    ) -> list[str]:
        if not (api := layer.shared_api):
            return []
        lacking = options_that_cpp_lacks(layer, self._catalog)
        gaps = [entry for entry in self._known.for_api(api) if isinstance(entry, Gap)]
        if found := [g.id for g in gaps if any(g.covers_absence("option", o) for o in lacking)]:
            return found
        case = call.changed(id=CaseId(f"{api}/{layer.name}"), kind=MODULE, port=None)
        result = case.result("diverge")
        result.differences = [replace(difference) for difference in differences]
        self._known.mark(case, result)
        return result.known


def _measure(row: LayerRow, made: CallCheck) -> None:
    """Raises the row's errors to this call's. Values that cannot be paired are infinitely apart."""
    if (comparison := made.comparison) is None:
        return

    def share(*aspects: Aspect) -> float:
        found = (d for d in comparison.differences if d.aspect in aspects)
        is_unpaired = any(d.what in ("shape", "structure", "names", "layout") for d in found)
        return math.inf if is_unpaired else max(comparison.largest_shares[a] for a in aspects)

    if "result" in comparison.compared:
        row.forward = max(row.forward or 0, share("result", "state"))
    if "gradients" in comparison.compared:
        row.backward = max(row.backward or 0, share("gradients"))


def _beyond_a_container(layer: LayerPair, call: LayerCall) -> str:
    given = [*call.inputs, *call.named.values()]
    is_container = layer.is_cpp_container
    if is_container and not (len(given) == 1 and isinstance(given[0], Operand)):
        return f"a {layer.cpp_type} can be called only with one tensor"
    if layer.cpp_type == "Sequential" and is_container and not layer.cpp_has_layers:
        return "libtorch cannot call an empty Sequential"
    if layer.cpp and re.fullmatch("torch::nn::Module(List|Dict)Impl", layer.cpp["type"]):
        return f"a {layer.cpp_type} has no forward"
    return ""


def _not_comparable(layer: LayerPair, pair: Pair) -> str:
    python, cpp = pair.python, pair.cpp
    if layer.name == WHOLE:
        return ""
    if python.outcome != "returned":
        return f"Python cannot repeat the call alone: {' '.join(python.message.split())[:200]}"
    if layer.is_cpp_container and not isinstance(python.result, TensorSnapshot):
        return f"a {layer.cpp_type} can be called only for one tensor"
    if cpp.outcome == "missing":
        return cpp.absences[0].message
    return cpp.message if cpp.outcome == "error" else ""
