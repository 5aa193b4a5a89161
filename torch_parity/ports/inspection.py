"""One case of a module's port: its structure, the whole call, and then each layer alone."""

from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial

from torch_parity.cases.case import Case, Operand
from torch_parity.check.aspects import outcome_text
from torch_parity.check.values import Comparison, is_tensor
from torch_parity.check.known import KnownList, gap_covers
from torch_parity.check.checker import ROUNDING_SHARE, bare_result
from torch_parity.ports.tracing import LayerCall
from torch_parity.harness.sides import Pair
from torch_parity.ports.blame import Row, assign_verdicts
from torch_parity.ports.checks import Check, check
from torch_parity.check.emptiness import why_it_shows_nothing
from torch_parity.ports.names import WHOLE, joined, owner_of, relative
from torch_parity.ports.requests import Model
from torch_parity.ports.sides import PortSides, Substitutes
from torch_parity.ports.structure import Pairing, pair_tensors
from torch_parity.ports.layers import (
    CONTAINERS,
    Twin,
    layer_faults,
    options_that_cpp_lacks,
    pair_layers,
)
from torch_parity.results.model import Difference
from torch_parity.spec.known import Gap

_MOST_SUBSTITUTES = 64


class Inspection:
    def __init__(self, sides: PortSides, known: KnownList, model: Model, survey: Pair) -> None:
        self._sides = sides
        self._known = known
        tensors = survey.python.get("tensors", {})
        is_complex = any("complex" in tensor["dtype"] for tensor in tensors.values())
        self._model = replace(model, is_complex=is_complex)
        self._saved = {name for name, tensor in tensors.items() if tensor["is_saved"]}
        if survey.outcomes == {"returned"}:
            self.pairing = pair_tensors(tensors, survey.cpp["tensors"], model.port.model.rename)
            layers = survey.python["layers"], survey.cpp["layers"]
            self.twins = pair_layers(*layers, self.pairing.renames)
        else:  # The whole call will show what each side does in place of building its model.
            self.pairing = Pairing()
            facts = survey.python.get("layers", {}).get(WHOLE, {"parameters": None})
            self.twins = {WHOLE: Twin(WHOLE, WHOLE, facts, survey.cpp.get("layers", {}).get(WHOLE))}

    def whole(self) -> Check:
        return self._check(self.twins[WHOLE], self._model.case)

    def rows(self, whole: Check) -> list[Row]:
        """In the order in which Python's calls return, with the whole model last."""
        traced = self._sides.trace(self._model, WHOLE, self._model.case, {})
        untraced = f"Python could not be traced: {traced}" if isinstance(traced, str) else ""
        calls: dict[str, list[LayerCall]] = defaultdict(list)
        for call in [] if isinstance(traced, str) else traced:
            calls[call.layer].append(call)
        rows = {name: Row(self.twins[name]) for name in self._listed(calls)}
        for found in self.pairing.faults:
            owner = found.layer
            while owner not in rows:
                owner = owner_of(owner)
            rows[owner].faults.append(found)
        for name, row in rows.items():
            if name == WHOLE:
                row.faults += layer_faults(row.twin, self._sides.catalog)
                self._add(row, whole)
            elif reason := self._left_unchecked(name):
                row.remarks.append(reason)
            else:
                row.faults += layer_faults(row.twin, self._sides.catalog)
                self._check_calls(row, calls.pop(name, []), untraced)
        assign_verdicts(list(rows.values()), self._explains)
        return list(rows.values())

    def _listed(self, calls: dict[str, list[LayerCall]]) -> list[str]:
        """A layer that Python never calls stands before the nearest block that it does call."""
        uncalled = defaultdict(list)
        for name, twin in self.twins.items():
            if name != WHOLE and name not in calls and twin.python["has_forward"]:
                block = owner_of(name)
                while block != WHOLE and block not in calls:
                    block = owner_of(block)
                uncalled[block].append(name)
        return [name for block in (*calls, WHOLE) for name in (*uncalled[block], block)]

    def _left_unchecked(self, name: str) -> str:
        reasons = self._model.port.model.unchecked.items()
        return next((reason for pattern, reason in reasons if fnmatchcase(name, pattern)), "")

    def _check_calls(self, row: Row, calls: list[LayerCall], untraced: str) -> None:
        if (first := row.twin.python["first_name"]) != row.name:
            row.is_called = False
            row.remarks.append(f"in Python it is {first} again, and its calls count there")
        elif not calls:
            row.is_called = bool(untraced)
            row.remarks.append(untraced or "Python does not call it")
        elif row.twin.cpp is None:
            row.remarks.append("C++ has no layer of this name")
            return
        for call in calls:
            if obstacle := call.obstacle or _beyond_a_container(row.twin, call):
                row.remarks.append(obstacle)
            else:
                self._add(row, self._check(row.twin, self._case_of(row.twin, call)))

    def _case_of(self, twin: Twin, call: LayerCall) -> Case:
        own = {"inputs": call.inputs, "call": call.named, "options": twin.python["options"]}
        return replace(self._model.case, calls=1, expect=None, **own)

    def _check(self, twin: Twin, call: Case) -> Check:
        return check(partial(self._observe, twin), self._model, call, twin.name == WHOLE)

    def _observe(self, twin: Twin, model: Model, call: Case, differentiate: bool) -> Pair:
        names = self.pairing.tensors
        return self._sides.layer(model, twin, call, differentiate, names, self._saved)

    def _add(self, row: Row, made: Check) -> None:
        if obstacle := _not_comparable(row.twin, made.pair):
            row.remarks.append(obstacle)
            return
        agrees = made.comparison and not made.comparison.differences
        if agrees and row.name != WHOLE and (void := why_it_shows_nothing(made.call, made.pair)):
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
            ending = made.pair.cpp["message"]
            texts = {"python": outcome_text(made.pair.python), "cpp": ending}
            differences = [Difference(aspect="raises", where="", what="", **texts)]
        if not differences:
            return
        known = self._known_causes(row.twin, made.call, differences)
        # A call that differs in a way that is not on record outweighs those that are.
        if not row.differences or (row.known and not known):
            row.differences, row.known, row.differing = differences, known, _slimmed(made)

    def _known_causes(self, twin: Twin, call: Case, differences: list[Difference]) -> list[str]:
        if not (api := twin.shared_api):
            return []
        lacking = options_that_cpp_lacks(twin, self._sides.catalog)
        gaps = [entry for entry in self._known.for_api(api) if isinstance(entry, Gap)]
        if found := [gap.id for gap in gaps if any(gap_covers(gap, "option", o) for o in lacking)]:
            return found
        case = replace(call, id=f"{api}/{twin.name}", api=api, port=None)
        result = bare_result(case, "diverge")
        result.differences = [difference.model_copy() for difference in differences]
        self._known.mark(case, result)
        return result.known

    def _explains(self, block: Row, suspects: list[Row]) -> bool:
        """Runs Python's block with C++'s results in place of the suspects' own."""
        assert block.differing is not None
        call, cpp = block.differing.call, block.differing.pair.cpp
        twins = {relative(row.name, block.name): row.twin for row in suspects}
        substitutes: Substitutes = defaultdict(list)
        for _ in range(_MOST_SUBSTITUTES):
            traced = self._sides.trace(self._model, block.name, call, substitutes)
            if isinstance(traced, str):
                return False
            due = (c for c in traced if c.layer in twins and c.number == len(substitutes[c.layer]))
            if (next_call := next(due, None)) is None:
                break
            twin = self.twins[joined(block.name, next_call.layer)]
            theirs = self._observe(twin, self._model, self._case_of(twin, next_call), True).cpp
            if theirs["outcome"] != "returned":
                return bool(theirs["outcome"] == cpp["outcome"])
            substitutes[next_call.layer].append(theirs["result"])
        python = self._sides.python_layer(self._model, block.name, call, False, substitutes)
        if "result" not in python or "result" not in cpp:
            return bool(python["outcome"] == cpp["outcome"] == "raised")
        comparison = Comparison(call.tolerance)
        comparison.values("gradients", "", python["result"], cpp["result"])  # Forms and values.
        return all(difference.is_within(ROUNDING_SHARE) for difference in comparison.differences)


def _beyond_a_container(twin: Twin, call: LayerCall) -> str:
    given = [*call.inputs, *call.named.values()]
    is_container = twin.cpp is not None and twin.cpp["type"] in CONTAINERS
    if is_container and not (len(given) == 1 and isinstance(given[0], Operand)):
        return f"a {twin.cpp_type} can be called only with one tensor"
    if twin.cpp_type == "Sequential" and is_container and not twin.cpp_has_layers:
        return "libtorch cannot call an empty Sequential"
    if twin.cpp and twin.cpp["type"] in ("torch::nn::ModuleListImpl", "torch::nn::ModuleDictImpl"):
        return f"a {twin.cpp_type} has no forward"
    return ""


def _not_comparable(twin: Twin, pair: Pair) -> str:
    python, cpp = pair.python, pair.cpp
    if twin.name == WHOLE:
        return ""
    if python["outcome"] != "returned":
        return f"Python cannot repeat the call alone: {' '.join(python['message'].split())[:200]}"
    if twin.cpp and twin.cpp["type"] in CONTAINERS and not is_tensor(python["result"]):
        return f"a {twin.cpp_type} can be called only for one tensor"
    if cpp["outcome"] == "missing":
        return str(cpp["absences"][0].message)
    return str(cpp["message"]) if cpp["outcome"] == "error" else ""


def _slimmed(made: Check) -> Check:
    """Without the gradients, which are as large as the layer's weights."""
    cpp = {key: value for key, value in made.pair.cpp.items() if key in ("outcome", "result")}
    return replace(made, pair=Pair({}, cpp))
