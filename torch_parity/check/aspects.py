"""The aspects of the Contract, one function each."""

import zlib

from torch_parity.cases.case import Case
from torch_parity.kinds.optimizer_state import comparable_state
from torch_parity.kinds.stepping import compare_steps
from torch_parity.check.values import Comparison, snapshots_in, summary
from torch_parity.harness.servers import Observation
from torch_parity.harness.sides import Pair

_MOST_MESSAGE_CHARACTERS = 600


def compare(case: Case, pair: Pair) -> Comparison:
    """Whatever both sides got as far as showing is compared, also if one then raised."""
    comparison = Comparison(case.tolerance)
    python, cpp = pair.python, pair.cpp
    comparison.compared.append("raises")
    if pair.outcomes == {"raised"}:
        return comparison
    if python["outcome"] != cpp["outcome"]:
        comparison.add("raises", "", "", outcome_text(python), outcome_text(cpp))
    if "result" in python and "result" in cpp:
        _result(comparison, python, cpp)
    if "inputs" in python and "inputs" in cpp:
        _effects(comparison, case, python, cpp)
    if pair.outcomes == {"returned"}:
        _gradients(comparison, case, python, cpp)
    _state(comparison, case, python, cpp)
    return comparison


def compare_inference(real: Pair, predicted: Pair) -> Comparison:
    comparison = Comparison()
    if predicted.outcomes == {"returned"}:
        comparison.compared.append("inference")
        comparison.values(
            "inference", "result", predicted.python["result"], predicted.cpp["result"]
        )
    for side, made, foreseen in (
        ("python", real.python, predicted.python),
        ("cpp", real.cpp, predicted.cpp),
    ):
        if foreseen["outcome"] != "returned":
            continue
        against_real = Comparison()
        against_real.values("inference", "result", foreseen["result"], made["result"])
        for found in against_real.differences:
            texts = {"python": "-", "cpp": "-", side: f"predicted {found.python}, real {found.cpp}"}
            comparison.add(
                "inference",
                f"{found.where} against the real call",
                found.what,
                texts["python"],
                texts["cpp"],
            )
            comparison.compared = ["inference"]
    return comparison


def outcome_text(observation: Observation) -> str:
    if observation["outcome"] == "returned":
        return f"returned {summary(observation.get('result'))}"
    # Some errors quote a C++ backtrace, whose addresses change from run to run.
    words = observation["message"].partition("\nException raised from ")[0].split()
    message = " ".join(words)[:_MOST_MESSAGE_CHARACTERS]
    return f"raised in {observation['stage']}: {message}"


def _result(comparison: Comparison, python: Observation, cpp: Observation) -> None:
    comparison.compared.append("result")
    if "inputs" in python:
        comparison.values("result", "result", python["result"], cpp["result"])
    else:
        compare_steps(comparison, "result", python["result"], cpp["result"])


def _effects(comparison: Comparison, case: Case, python: Observation, cpp: Observation) -> None:
    comparison.compared.append("effects")
    names = list(case.operands.values())
    for name, ours, theirs in zip(names, python["inputs"], cpp["inputs"], strict=True):
        if ours == theirs:
            continue
        comparison.values("effects", name, ours["tensor"], theirs["tensor"])
        comparison.values("effects", f"{name} grad", ours["grad"], theirs["grad"])
        if ours["storage"] != theirs["storage"]:
            comparison.add(
                "effects", name, "storage", f"{ours['storage']} bytes", f"{theirs['storage']} bytes"
            )

    def relation(aliases: dict[str, list[int]], offset: int | None) -> str:
        same, shared = (
            [names[i] for i in aliases[key] if i < len(names)] for key in ("is", "shares")
        )
        if same:
            return f"is {', '.join(same)}"
        return (
            f"shares storage with {', '.join(shared)} at offset {offset}"
            if shared
            else "new storage"
        )

    # Results of another structure cannot be paired, and are reported as such already.
    if len(python["aliases"]) == len(cpp["aliases"]):
        results = zip(snapshots_in(python["result"]), snapshots_in(cpp["result"]), strict=True)
        for index, ((ours, where), (theirs, _)) in enumerate(results):
            in_python = relation(python["aliases"][index], ours.get("offset"))
            in_cpp = relation(cpp["aliases"][index], theirs.get("offset"))
            if in_python != in_cpp:
                comparison.add("effects", where, "aliasing", in_python, in_cpp)
    if python["generators"] != cpp["generators"]:
        states = (f"state {zlib.crc32(b''.join(side['generators'])):08x}" for side in (python, cpp))
        comparison.add("effects", "random generator", "generator", *states)


def _gradients(comparison: Comparison, case: Case, python: Observation, cpp: Observation) -> None:
    if "gradients" not in python and "gradients" not in cpp:
        return
    # Results of other shapes get other cotangents, so their gradients say nothing more.
    if any(
        d.aspect == "result" and d.what in ("shape", "structure") for d in comparison.differences
    ):
        return
    comparison.compared.append("gradients")
    labels = {f"#{index}": name for index, name in enumerate(case.operands.values())}
    ours, theirs = python.get("gradients", {}), cpp.get("gradients", {})
    for key in ours | theirs:
        comparison.values("gradients", labels.get(key, key), ours.get(key), theirs.get(key))


def _state(comparison: Comparison, case: Case, python: Observation, cpp: Observation) -> None:
    if "optimizer" in python and "optimizer" in cpp:
        comparison.compared.append("state")
        states = comparable_state(python["optimizer"], cpp["optimizer"], case.inputs)
        compare_steps(comparison, "state", *states)
    if "initial" not in python or "initial" not in cpp:
        return
    if not any(group for side in (python, cpp) for group in side["initial"].values()):
        return
    comparison.compared.append("state")
    for group in ("parameters", "buffers"):
        comparison.values(
            "state", f"initial {group}", python["initial"][group], cpp["initial"][group]
        )
    if "final" in python and "final" in cpp:
        # Only the values were copied over: a name or dtype that differed at first still does.
        shown = {(d.where, d.what) for d in comparison.differences if d.what != "values"}
        before = len(comparison.differences)
        for group in ("parameters", "buffers"):
            comparison.values(
                "state", f"final {group}", python["final"][group], cpp["final"][group]
            )
        comparison.differences[before:] = [
            d
            for d in comparison.differences[before:]
            if (d.where.replace("final", "initial", 1), d.what) not in shown
        ]
