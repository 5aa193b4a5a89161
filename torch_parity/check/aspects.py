"""Compares two observations, one aspect at a time. docs/running.md lists the aspects."""

import zlib
from collections.abc import Container, Iterator
from dataclasses import replace

from torch_parity.cases.case import Case
from torch_parity.check.numbers import array_of
from torch_parity.check.tolerances import Tolerances
from torch_parity.check.values import Comparison, Place, summary
from torch_parity.harness.protocol import InputAfterwards, Observation, Snapshot, TensorSnapshot
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import snapshots_in
from torch_parity.results.case_result import SECOND_DERIVATIVE, SIDE_NAMES, Difference

_MAX_MESSAGE_CHARACTERS = 600


def compare(
    case: Case,
    pair: Pair,
    tolerances: Tolerances,
    rounded: Container[Place] = (),
    is_draft: bool = False,
) -> Comparison:
    """Compares whatever both sides got as far as showing, also if one or both then raised."""
    comparison = Comparison(tolerances, rounded, is_draft)
    python, cpp = pair.python, pair.cpp
    comparison.compared.append("raises")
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
        _compare_after_backward(comparison, case, python, cpp)
    case.kind.compare(comparison, case, pair)
    if python.gradients and cpp.gradients:
        _compare_second_derivatives(comparison, case, pair)
    return comparison


def compare_inference(real: Pair, predicted: Pair) -> Comparison:
    """Compares the sides' predictions with each other, and each with its side's real result."""
    comparison = Comparison()
    if predicted.outcomes == {"returned"}:
        comparison.compared = ["inference"]
        comparison.values("inference", "result", predicted.python.result, predicted.cpp.result)
    elif "returned" in predicted.outcomes:
        comparison.compared = ["inference"]
        endings = outcome_text(predicted.python), outcome_text(predicted.cpp)
        comparison.add("inference", "result", "prediction", *endings)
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
    return f"raised in {seen.stage}: {_shortened(seen.message)}"


def _shortened(message: str) -> str:
    # Some errors quote a C++ backtrace, whose addresses change from run to run.
    words = message.partition("\nException raised from ")[0].split()
    return " ".join(words)[:_MAX_MESSAGE_CHARACTERS]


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
    if python.aliases == cpp.aliases and not any(found["shares"] for found in python.aliases):
        return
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
    labels = _labels(case)
    in_python, in_cpp = python.gradients or {}, cpp.gradients or {}
    for key in in_python | in_cpp:
        comparison.values("gradients", labels.get(key, key), in_python.get(key), in_cpp.get(key))


def _compare_after_backward(
    comparison: Comparison, case: Case, python: Observation, cpp: Observation
) -> None:
    """Each side sends only the inputs that its backward pass changed."""
    changed = python.after_backward or {}, cpp.after_backward or {}
    if not any(changed) or python.inputs is None or cpp.inputs is None:
        return
    for (key, name), *before in zip(_labels(case).items(), python.inputs, cpp.inputs, strict=True):
        if key in changed[0] or key in changed[1]:
            now = (
                side.get(key, seen["tensor"]) for side, seen in zip(changed, before, strict=True)
            )
            comparison.values("effects", f"{name} after backward", *now)


def _compare_second_derivatives(comparison: Comparison, case: Case, pair: Pair) -> None:
    """Reports them only where the values before them agree, since they inherit a difference."""
    python, cpp, earlier = pair.python, pair.cpp, len(comparison.differences)
    if python.second_gradients and cpp.second_gradients:
        labels = _labels(case)
        for key in filter(cpp.second_gradients.__contains__, python.second_gradients):
            first, second = python.second_gradients[key], cpp.second_gradients[key]
            where = f"{SECOND_DERIVATIVE} of {labels.get(key, key)}"
            comparison.values("gradients", where, first or _zeros(second), second or _zeros(first))
    elif python.second_gradients or cpp.second_gradients:
        refusals = (python.second_refusal, cpp.second_refusal)
        texts = (f"raised {_shortened(text)}" if text else "returned" for text in refusals)
        comparison.add("gradients", SECOND_DERIVATIVE, "differentiable", *texts)
    found = comparison.differences[:earlier]
    if any(d.aspect == "gradients" or (d.aspect == "result" and d.hides_values) for d in found):
        del comparison.differences[earlier:]


def _zeros(like: Snapshot) -> Snapshot:
    """One formula leaves out a term that another computes as 0."""
    if isinstance(like, TensorSnapshot) and like.data is not None:
        return like if not array_of(like).any() else replace(like, data=bytes(len(like.data)))
    return None


def _labels(case: Case) -> dict[str, str]:
    return {f"#{index}": name for index, name in enumerate(case.operands.values())}
