"""Renders the files of a reproducer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from torch_parity.cases.describe import describe
from torch_parity.check.aspects import outcome_text
from torch_parity.check.values import snapshots_in
from torch_parity.support.templates import render
from torch_parity.harness.servers import Observation
from torch_parity.reports.wording import finding_lines, one_line, printable
from torch_parity.repro.cpp import Cpp
from torch_parity.repro.cpp_values import Inexpressible
from torch_parity.repro.language import DataFiles
from torch_parity.commands.repro.observed import Observed
from torch_parity.repro.python import Python
from torch_parity.repro.steps import Planner, Steps
from torch_parity.run.suite import Suite

_WIDTH = 96
_TOKENS = re.compile(r'"(?:\\.|[^"\\])*"?|[][(){}]|, ')


@dataclass(frozen=True)
class Needs:
    """The parts of a program's `show` that this case has a use for."""

    structures: bool
    collects: bool
    sparse: bool
    complex: bool
    quantized: bool
    meta: bool


def reproducer_files(observed: Observed, suite: Suite) -> dict[str, str | bytes]:
    data = DataFiles()
    python, cpp = _python_program(observed, data), _cpp_program(observed, data, suite)
    known = dict.fromkeys(finding.known for finding in observed.result.findings if finding.known)
    report = render(
        "repro/report.md.j2",
        case=observed.case,
        result=observed.result,
        call=describe(observed.case),
        environment=suite.environment,
        outcomes=list(_outcomes(observed)),
        findings=[line for f in observed.result.findings for line in finding_lines(f)],
        causes=[suite.known.cause(entry) for entry in known],
        python=python,
        cpp=cpp,
        data=list(data),
    )
    return {
        "repro.py": python,
        "repro.cpp": cpp,
        "CMakeLists.txt": render("repro/CMakeLists.txt.j2"),
        "report.md": printable(report),
        **data,
    }


def _as_comment(text: str) -> str:
    """Python would take `coding=x` for the encoding, and C++ joins lines at a last backslash."""
    return re.sub(r"(?<=coding)(?=[:=])", " ", one_line(text)).rstrip("\\ ")


def _python_program(observed: Observed, data: DataFiles) -> str:
    planned = [Planner(r, observed.result, Python(r.case, data)).steps() for r in observed.runs]
    body = render("repro/body.py.j2", planned=planned, wrapped=_wrapped)
    return render(
        "repro/repro.py.j2",
        title=_as_comment(observed.case.id),
        body=body.strip(),
        needs=_needs(observed, planned, body),
        words=set(re.findall(r"(?<![\w.])\w+", body)),
    )


def _cpp_program(observed: Observed, data: DataFiles, suite: Suite) -> str:
    absences = [a for run in observed.runs for a in run.pair.cpp.get("absences", ())]
    lacks = list(dict.fromkeys(one_line(absence.message) for absence in absences))
    planned, languages = [], []
    for run in observed.runs:
        language = Cpp(run.case, data, suite.toolchain.libtorch, suite.catalog)
        if all(absence.lacks == "option" for absence in run.pair.cpp.get("absences", ())):
            try:
                planned.append(Planner(run, observed.result, language).steps())
                languages.append(language)
            except Inexpressible as obstacle:
                lacks.append(one_line(str(obstacle)))
    pairs = list(zip(planned, languages, strict=True))
    body = render("repro/body.cpp.j2", planned=pairs, wrapped=_wrapped)
    return render(
        "repro/repro.cpp.j2",
        title=_as_comment(observed.case.id),
        api=observed.case.api,
        lacks=list(dict.fromkeys(lacks)),
        body=body.strip(),
        needs=_needs(observed, planned, body),
        needs_namespace=any(language.needs_namespace for language in languages),
        has_preparation=observed.case.before is not None,
        has_snippets=observed.case.snippets is not None,
    )


def _needs(observed: Observed, planned: list[Steps], body: str) -> Needs:
    sides = [side for run in observed.runs for side in (run.pair.python, run.pair.cpp)]
    tensors = [tensor for side in sides for tensor, _ in snapshots_in(side)]
    given = [operand.tensor for operand in observed.case.operands]
    return Needs(
        structures=not all(steps.shows_only_tensors for steps in planned),
        collects="shown[" in body,
        sparse=any(tensor["layout"] != "strided" for tensor in tensors),
        complex=any(t["dtype"].startswith("complex") for t in tensors)
        or any(tensor.is_complex() for tensor in given),
        quantized=any(tensor["dtype"].startswith("q") for tensor in tensors),
        meta=any(tensor["device"] == "meta" for tensor in tensors),
    )


def _outcomes(observed: Observed) -> Iterator[str]:
    for run in observed.runs:
        yield f"{run.prefix}Python: {_outcome(run.pair.python)}"
        yield f"{run.prefix}C++:    {_outcome(run.pair.cpp)}"


def _outcome(seen: Observation) -> str:
    if seen["outcome"] in ("returned", "raised"):
        return outcome_text(seen)
    messages = [absence.message for absence in seen.get("absences", ())] or [seen["message"]]
    stage = f" in {seen['stage']}" if "stage" in seen else ""
    return f"{seen['outcome']}{stage}: {one_line('; '.join(messages), 600)}"


def _wrapped(code: str) -> str:
    """Breaks long lines after commas. Those are inside brackets, so Python allows it too."""
    lines = []
    for line in code.split("\n"):
        while len(line) > _WIDTH and (end := _best_break(line)):
            lines.append(line[:end])
            line = f"    {line[end:].lstrip()}"
        lines.append(line)
    return "\n".join(lines)


def _best_break(line: str) -> int | None:
    """The last of the outermost commas that fit, so that a tensor's rows stay whole."""
    depth = 0
    breaks: list[tuple[bool, int, int]] = []
    for token in _TOKENS.finditer(line, 0, 4 * _WIDTH):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == ", " and (token.start() < _WIDTH or not breaks):
            breaks.append((token.start() > _WIDTH // 3, -depth, token.start() + 1))
    return max(breaks)[-1] if breaks else None
