"""Compares two observations, one aspect at a time. docs/running.md lists the aspects."""

import zlib
from collections.abc import Iterator

from torch_parity.cases.case import Case
from torch_parity.check.values import Comparison, summary
from torch_parity.harness.protocol import InputAfterwards, Observation
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import snapshots_in
from torch_parity.results.model import SIDE_NAMES, Difference

_MAX_MESSAGE_CHARACTERS = 600


def compare(case: Case, pair: Pair) -> Comparison:
    """Compares whatever both sides got as far as showing, also if one then raised."""
    comparison = Comparison(case.keys.tolerance)
    python, cpp = pair.python, pair.cpp
    comparison.compared.append("raises")
    if pair.outcomes == {"raised"}:
        return comparison
    if python.outcome != cpp.outcome:
        comparison.differences.append(outcome_difference(pair))
    if python.inputs is not None and cpp.inputs is not None:
        comparison.compared += ["result", "effects"]
        comparison.values("result", "result", python.result, cpp.result)
        _compare_inputs(comparison, case, python.inputs, cpp.inputs)
        _compare_aliasing(comparison, case, python, cpp)
        if python.generators != cpp.generators:
            states = (f"state {zlib.crc32(b''.join(s.generators)):08x}" for s in (python, cpp))
            comparison.add("effects", "random generator", "generator", *states)
    if pair.outcomes == {"returned"}:
        _compare_gradients(comparison, case, python, cpp)
    case.kind.compare(comparison, case, pair)
    return comparison


def compare_inference(real: Pair, predicted: Pair) -> Comparison:
    """Compares the sides' predictions with each other, and each with its side's real result."""
    comparison = Comparison()
    if predicted.outcomes == {"returned"}:
        comparison.compared = ["inference"]
        comparison.values("inference", "result", predicted.python.result, predicted.cpp.result)
    for side in ("python", "cpp"):
        if predicted.of(side).outcome != "returned":
            continue
        against_real = Comparison()
        against_real.values("inference", "result", predicted.of(side).result, real.of(side).result)
        for found in against_real.differences:
            texts = {"python": "-", "cpp": "-", side: f"predicted {found.python}, real {found.cpp}"}
            comparison.add("inference", f"{found.where} against the real call", found.what, **texts)
            comparison.compared = ["inference"]
    return comparison


def outcome_difference(pair: Pair) -> Difference:
    """Returns the difference between two sides that ended in different ways."""
    python, cpp = outcome_text(pair.python), outcome_text(pair.cpp)
    outcomes = {side: pair.of(side).outcome for side in SIDE_NAMES}
    return Difference(aspect="raises", python=python, cpp=cpp, outcomes=outcomes)


def outcome_text(seen: Observation) -> str:
    """Says what a side returned, or what it raised and where, or how it died."""
    if seen.outcome == "returned":
        return f"returned {summary(seen.returned)}"
    if seen.outcome != "raised":
        return seen.message
    # Some errors quote a C++ backtrace, whose addresses change from run to run.
    words = seen.message.partition("\nException raised from ")[0].split()
    return f"raised in {seen.stage}: {' '.join(words)[:_MAX_MESSAGE_CHARACTERS]}"


def _compare_inputs(
    comparison: Comparison, case: Case, python: list[InputAfterwards], cpp: list[InputAfterwards]
) -> None:
    for name, in_python, in_cpp in zip(case.operands.values(), python, cpp, strict=True):
        if in_python == in_cpp:
            continue
        comparison.values("effects", name, in_python["tensor"], in_cpp["tensor"])
        comparison.values("effects", f"{name} grad", in_python["grad"], in_cpp["grad"])
        if in_python["storage"] != in_cpp["storage"]:
            sizes = (f"{seen['storage']} bytes" for seen in (in_python, in_cpp))
            comparison.add("effects", name, "storage", *sizes)


def _compare_aliasing(
    comparison: Comparison, case: Case, python: Observation, cpp: Observation
) -> None:
    names = list(case.operands.values())

    def relations(seen: Observation) -> Iterator[tuple[str, str]]:
        for (tensor, where), aliases in zip(snapshots_in(seen.result), seen.aliases, strict=True):
            same = ", ".join(names[i] for i in aliases["is"] if i < len(names))
            shared = ", ".join(names[i] for i in aliases["shares"] if i < len(names))
            sharing = shared and f"shares storage with {shared} at offset {tensor.offset}"
            yield where, f"is {same}" if same else sharing or "new storage"

    # Results of another structure cannot be paired, and are reported as such already.
    if len(python.aliases) == len(cpp.aliases):
        for (where, in_python), (_, in_cpp) in zip(relations(python), relations(cpp), strict=True):
            if in_python != in_cpp:
                comparison.add("effects", where, "aliasing", in_python, in_cpp)


def _compare_gradients(
    comparison: Comparison, case: Case, python: Observation, cpp: Observation
) -> None:
    if python.gradients is None and cpp.gradients is None:
        return
    # Results of other shapes get other cotangents, so their gradients say nothing more.
    if {d.what for d in comparison.differences if d.aspect == "result"} & {"shape", "structure"}:
        return
    comparison.compared.append("gradients")
    labels = {f"#{index}": name for index, name in enumerate(case.operands.values())}
    in_python, in_cpp = python.gradients or {}, cpp.gradients or {}
    for key in in_python | in_cpp:
        comparison.values("gradients", labels.get(key, key), in_python.get(key), in_cpp.get(key))
