"""One case of a module's port: its structure, the whole call, and then each layer alone."""

import re
from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial

import torch

from torch_parity.cases.case import Case, Operand
from torch_parity.check.aspects import outcome_difference
from torch_parity.check.call import CallCheck
from torch_parity.check.emptiness import why_it_shows_nothing
from torch_parity.check.known import KnownList
from torch_parity.check.rounding import ROUNDING_SHARE
from torch_parity.check.tolerances import Tolerances
from torch_parity.check.values import Comparison
from torch_parity.harness.protocol import Observation, TensorSnapshot
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.kinds.module import MODULE
from torch_parity.ports.blame import LayerRow, assign_verdicts
from torch_parity.ports.layers import LayerPair, layer_faults, options_that_cpp_lacks, pair_layers
from torch_parity.ports.names import WHOLE, joined, owner_of, relative
from torch_parity.ports.requests import PortSetup
from torch_parity.ports.sides import PortSides, Substitutes, check_port_call
from torch_parity.ports.structure import Pairing, pair_tensors
from torch_parity.ports.tracing import LayerCall
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Difference
from torch_parity.spec.known import Gap

_MAX_SUBSTITUTES = 64


class Inspection:
    """Checks the whole model of one case, and then each of its layers."""

    def __init__(self, sides: PortSides, known: KnownList, model: PortSetup, survey: Pair) -> None:
        self._sides, self._known, self._model = sides, known, model
        tensors = survey.python.tensors or {}
        # A cast to float64 would cut complex weights down.
        is_complex = any("complex" in tensor["dtype"] for tensor in tensors.values())
        other = torch.float32 if model.cast == torch.float64 else torch.float64
        self._precision = None if is_complex else other
        python, cpp = survey.python.layers or {}, survey.cpp.layers or {}
        if survey.outcomes == {"returned"}:
            self.pairing = pair_tensors(tensors, survey.cpp.tensors or {}, model.port.model.rename)
            self.layers = pair_layers(python, cpp, self.pairing.renames)
        else:  # The whole call will show what each side does in place of building its model.
            self.pairing = Pairing()
            facts = python.get(WHOLE, {"parameters": None})
            self.layers = {WHOLE: LayerPair(WHOLE, WHOLE, facts, cpp.get(WHOLE))}

    def whole(self) -> CallCheck:
        """Checks the call of the whole model."""
        return self._check(self.layers[WHOLE], self._model.case)

    def rows(self, whole: CallCheck) -> list[LayerRow]:
        """Checks each layer, in the order in which Python's calls return. The whole comes last."""
        traced = self._sides.trace(self._model, WHOLE, self._model.case, {})
        untraced = f"Python could not be traced: {traced}" if isinstance(traced, str) else ""
        calls: dict[str, list[LayerCall]] = defaultdict(list)
        for call in [] if isinstance(traced, str) else traced:
            calls[call.layer].append(call)
        rows = {name: LayerRow(self.layers[name]) for name in self._listed(calls)}
        for found in self.pairing.faults:
            owner = found.layer
            while owner not in rows:
                owner = owner_of(owner)
            rows[owner].faults.append(found)
        for name, row in rows.items():
            if name == WHOLE:
                row.faults += layer_faults(row.layer, self._sides.catalog)
                self._add(row, whole)
            elif reason := self._left_unchecked(name):
                row.remarks.append(reason)
            else:
                row.faults += layer_faults(row.layer, self._sides.catalog)
                self._check_calls(row, calls.pop(name, []), untraced)
        assign_verdicts(list(rows.values()), self._explains)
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

    def _left_unchecked(self, name: str) -> str:
        reasons = self._model.port.model.unchecked.items()
        return next((reason for pattern, reason in reasons if fnmatchcase(name, pattern)), "")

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
        for call in calls:
            if obstacle := call.obstacle or _beyond_a_container(row.layer, call):
                row.remarks.append(obstacle)
            else:
                self._add(row, self._check(row.layer, self._case_of(row.layer, call)))

    def _case_of(self, layer: LayerPair, call: LayerCall) -> Case:
        own = {"inputs": call.inputs, "call": call.named, "options": layer.python["options"]}
        return self._model.case.changed(calls=1, expect=None, **own)

    def _check(self, layer: LayerPair, call: Case) -> CallCheck:
        observe = partial(self._sides.layer, self._model, layer, self.pairing)
        return check_port_call(call, observe, layer.name == WHOLE, self._precision)

    def _add(self, row: LayerRow, made: CallCheck) -> None:
        if obstacle := _not_comparable(row.layer, made.pair):
            row.remarks.append(obstacle)
            return
        agrees = made.comparison and not made.comparison.differences
        if agrees and row.name != WHOLE and (void := why_it_shows_nothing(made.case, made.pair)):
            row.remarks.append(void)
            return
        row.calls += 1
        row.remarks += made.notes
        if made.comparison:
            differences, shares = made.comparison.differences, made.comparison.largest_shares
            if "result" in made.comparison.compared:
                row.forward = max(row.forward or 0, shares["result"], shares["state"])
            if "gradients" in made.comparison.compared:
                row.backward = max(row.backward or 0, shares["gradients"])
        else:
            differences = [outcome_difference(made.pair)]
        if not differences:
            return
        known = self._known_causes(row.layer, made.case, differences)
        # A call that differs in a way that is not on record outweighs those that are.
        if not row.differences or (row.known and not known):
            # Without the gradients, which are as large as the layer's weights.
            cpp = made.pair.cpp
            kept = Pair(Observation(), replace(cpp, gradients=None))
            row.differences, row.known, row.differing = differences, known, replace(made, pair=kept)

    def _known_causes(
        self, layer: LayerPair, call: Case, differences: list[Difference]
    ) -> list[str]:
        if not (api := layer.shared_api):
            return []
        lacking = options_that_cpp_lacks(layer, self._sides.catalog)
        gaps = [entry for entry in self._known.for_api(api) if isinstance(entry, Gap)]
        if found := [g.id for g in gaps if any(g.covers_absence("option", o) for o in lacking)]:
            return found
        case = call.changed(id=CaseId(f"{api}/{layer.name}"), kind=MODULE, port=None)
        result = case.result("diverge")
        result.differences = [difference.model_copy() for difference in differences]
        self._known.mark(case, result)
        return result.known

    def _explains(self, block: LayerRow, suspects: list[LayerRow]) -> bool:
        """Runs Python's block with C++'s results in place of the suspects' own."""
        assert block.differing is not None
        call, cpp = block.differing.case, block.differing.pair.cpp
        names = {relative(row.name, block.name) for row in suspects}
        substitutes: Substitutes = defaultdict(list)
        for _ in range(_MAX_SUBSTITUTES):
            traced = self._sides.trace(self._model, block.name, call, substitutes)
            if isinstance(traced, str):
                return False
            due = (c for c in traced if c.layer in names and c.number == len(substitutes[c.layer]))
            if (next_call := next(due, None)) is None:
                break
            layer = self.layers[joined(block.name, next_call.layer)]
            request = CallRequest(self._case_of(layer, next_call), True)
            alone = self._sides.layer(self._model, layer, self.pairing, request).cpp
            if alone.outcome != "returned":
                return alone.outcome == cpp.outcome
            substitutes[next_call.layer].append(alone.result)
        python = self._sides.python_only(self._model, call, "layer", block.name, substitutes)
        if not (python.has_result and cpp.has_result):
            return python.outcome == cpp.outcome == "raised"
        comparison = Comparison(Tolerances(call.keys.tolerance, allows_float_constants=True))
        comparison.values("gradients", "", python.result, cpp.result)  # Forms and values.
        return all(difference.is_within(ROUNDING_SHARE) for difference in comparison.differences)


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
