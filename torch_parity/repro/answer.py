"""Python's answer, which repro.cpp asserts: what repro.py prints, where the sides differ."""

import json
import math
import os
import re
from dataclasses import dataclass

from torch_parity.harness.protocol import Observation, Snapshot
from torch_parity.harness.trial import Trial
from torch_parity.repro.language import DataFiles
from torch_parity.results.case_result import Aspect, CaseResult

PROGRAM_DRIVER = "program"

_LABELS: dict[Aspect, str] = {
    "inference": r"predicted ",
    "state": r"(initial|final) |step \d+ state|next random number after",
    "gradients": r"gradient of |second derivative of ",
    "result": r"(real )?result|step \d+ |shown\[",
    "effects": r"",
}
# As a share of a line's largest number.
_USUAL_ROUNDING = {"bfloat16": 2e-2, "float16": 2e-3, "float32": 1e-5, "complex64": 1e-5}
_NINE_DIGITS = 2e-8
_FLOATING = re.compile(r"(b?float|complex|q\w*int)\d+\[.*? = (.*)|(-?\d*\.[\de+-]*)$")
_MAX_LITERAL = 2000


@dataclass(frozen=True)
class Line:
    """One line that repro.cpp must print. The texts are C++ expressions."""

    label: str
    text: str
    rounding: float
    """How far each number may be off. With 0 the text must be the same."""


@dataclass(frozen=True)
class Answer:
    """What repro.cpp must do to exit with status 0."""

    lines: list[Line]
    raises: bool
    with_strides: bool
    labels: list[str] | None
    """All that it must print, in order, where that is what differs."""


def run_program(trial: Trial) -> None:
    """The Python side's driver for a whole repro.py. Its result is a list of what was printed."""
    os.chdir(trial.request["program_folder"])
    printed: list[Snapshot] = []
    trial.observation.result = printed

    def keep(*words: object, **_: object) -> None:
        printed.append(" ".join(map(str, words)))

    code = compile(trial.request["program"], "repro.py", "exec")
    exec(code, {"__name__": "__main__", "print": keep})


def answer_of(program: Observation, result: CaseResult, data: DataFiles) -> Answer:
    """Picks the lines to assert. The two languages may rightly print the others differently."""
    differences, raises = result.differences, program.outcome == "raised"
    aspects = {d.aspect for d in differences} - {"raises"} or {"result", "inference"}
    properties = {difference.what for difference in differences}
    with_strides = not properties.isdisjoint({"strides", "prediction"})
    printed = program.result if isinstance(program.result, list) else []
    every = [str(line).partition(": ")[::2] for line in printed]
    is_blank = result.shows_little and not differences  # It may be uninitialised memory.
    errors = [d.worst.relative_error for d in differences if d.worst]
    lines = []
    for label, whole in every:
        text = whole if with_strides else re.sub(r" strides \[.*?\] =", " =", whole, count=1)
        if _aspect_of(label) in aspects and not is_blank:
            rounding = 0.0 if "type" in properties else _rounding(text, list(filter(None, errors)))
            lines.append(Line(_literal(label, data), _literal(text, data), rounding))
    is_listed = raises or not properties.isdisjoint({"names", "order", "structure"})
    labels = [_literal(label, data) for label, text in every if text != "None"]
    return Answer(lines, raises, with_strides, labels if is_listed else None)


def _aspect_of(label: str) -> Aspect:
    return next(aspect for aspect, start in _LABELS.items() if re.match(start, label))


def _rounding(text: str, errors: list[float]) -> float:
    """The dtype's usual rounding, but never so much that it would hide the difference."""
    if not (floating := _FLOATING.match(text)):
        return 0.0
    usual = _USUAL_ROUNDING.get(text.partition("[")[0], _NINE_DIGITS)
    sizes = (abs(float(word)) for word in (floating[2] or floating[3] or "").split())
    largest = max(filter(math.isfinite, sizes), default=0.0)
    return float(f"{max(min([usual, *(error / 3 for error in errors)]) * largest, 1e-300):.1g}")


def _literal(text: str, data: DataFiles) -> str:
    if len(text) <= _MAX_LITERAL:
        return json.dumps(text, ensure_ascii=False)
    name = data.name_of(text.encode(), "answer{}.txt")
    return f'(std::ostringstream() << std::ifstream("{name}").rdbuf()).str()'
