"""Builders of results, for the tests of what is made from them."""

import sys

import pytest

from torch_parity.cli import run_command_line
from torch_parity.results.case_result import CaseResult, Difference, Incident, WorstElement
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Environment, Problem, Results
from torch_parity.results.storage import write_results
from torch_parity.support.errors import Location

COMPARED = {
    "match": ["raises", "result", "effects", "gradients"],
    "diverge": ["raises", "result", "effects", "gradients"],
    "refused": ["raises"],
}


def case(status="match", *findings, id="torch.nn.Tanh/plain", **fields):
    entries = [finding.known for finding in findings]
    defaults = {
        "api": id.partition("/")[0],
        "compared": COMPARED.get(status, []),
        "known": sorted(set(entries)) if all(entries) else [],
        "differences": [f for f in findings if isinstance(f, Difference)],
        "incidents": [f for f in findings if isinstance(f, Incident)],
    }
    return CaseResult(id=CaseId(id), status=status, **defaults | fields)


def difference(aspect="result", **fields):
    defaults = {"where": "result", "what": "dtype", "python": "float32", "cpp": "float64"}
    return Difference(aspect=aspect, **defaults | fields)


def wrong_values(error="0.5", differing=4, cpp="1.5", **fields):
    worst = WorstElement(
        index=[0, 1],
        python="1.0",
        cpp=cpp,
        error=error,
        tolerance="1.1e-05",
        differing=differing,
        total=100,
    )
    return difference(
        what="values", python="[1.0, ...]", cpp=f"[{cpp}, ...]", worst=worst, **fields
    )


def one_side_raises(side="cpp", message="no", **fields):
    sides = {"python": "returned", "cpp": "returned", side: f"raised RuntimeError: {message}"}
    found = Difference(aspect="raises", **sides, **fields)
    return case("diverge", found, compared=["raises"])


def incident(kind="crash", **fields):
    return Incident(kind=kind, **{"side": "cpp", "message": "SIGSEGV"} | fields)


def problem(kind="gap", **fields):
    return Problem(kind=kind, **{"subject": "torch.nn.Tanh", "message": "C++ lacks it"} | fields)


def results(*cases, version="2.13.0", **fields):
    complete = fields.get("complete", True)
    defaults = {
        "complete": complete,
        "passed": complete and not fields.get("problems") and not any(c.fails_gate for c in cases),
        "environment": Environment(python_torch=f"{version}+cpu", libtorch=version),
    }
    return Results(cases=list(cases), **defaults | fields)


def saved(path, run):
    write_results(run, path)
    return path


def invoke(*arguments):
    """Runs the command in this process and gives its exit status."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "argv", ["torch-parity", *map(str, arguments)])
        run_command_line()
    return stop.value.code


def at(file, line):
    return Location(file=str(file), line=line)
