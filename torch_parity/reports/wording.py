"""Phrases that all reports share."""

import re

from torch_parity.results.changes import Changes, Group, Kind
from torch_parity.results.findings import Finding, label
from torch_parity.results.model import CaseResult, Incident, Results

# What a terminal would obey or XML forbids. Line feed and tab are left alone.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, limit: int = 200) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= limit else line[: limit - 3] + "..."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def versions(results: Results) -> str:
    environment = results.environment
    device = "" if environment.device == "cpu" else f" on {environment.device}"
    return f"torch {environment.python_torch}, libtorch {environment.libtorch}{device}"


def as_run(results: Results) -> str:
    if not results.complete:
        return "incomplete"
    return "passed" if results.passed else "failed"


def heading(kind: Kind, groups: list[Group], changes: Changes) -> str:
    title = kind.value
    if kind is Kind.REMOVED and not changes.same_scope:
        title = "Removed, or not part of this run"
    return f"{title} ({sum(len(group.changes) for group in groups):,})"


def conclusion(changes: Changes) -> str:
    """A comparison in a sentence or two."""
    if regressions := changes.regressions:
        apis = {change.subject for change in regressions if change.new}
        text = count(len(regressions), "regression")
        text += f" in {count(len(apis), 'API')}." if apis else "."
    else:
        text = "" if changes.obstacle else "No regressions."
    if changes.obstacle:
        text += f" Cannot pass: {changes.obstacle}."
    if recorded := sum(change.kind is Kind.NOW_KNOWN for change in changes.changes):
        text += f" {count(recorded, 'case')} with a new divergence that is on record."
    if changes.excused:
        text += f" {count(changes.excused, 'failure')} as before."
    if not changes.shared:
        text += " The runs have no case in common."
    return text.strip()


def finding_lines(finding: Finding) -> list[str]:
    title = label(finding) + (f" (known: {finding.known})" if finding.known else "")
    if isinstance(finding, Incident):
        return [title, f"  {finding.message}"]
    lines = [title, f"  Python: {finding.python}", f"  C++:    {finding.cpp}"]
    if worst := finding.worst:
        lines.append(
            f"  {worst.differing:,} of {worst.total:,} elements differ; worst at {worst.index}: "
            f"{worst.python} against {worst.cpp}, off by {worst.error} "
            f"(tolerance {worst.tolerance})"
        )
    return lines


def pointer(case: CaseResult) -> str:
    """Where to look first in a port."""
    layer = case.first_wrong_layer
    return f"first wrong: {layer.name}: {one_line(layer.detail, 400)}" if layer else ""


def explanation(case: CaseResult, results: Results) -> str:
    """All that is on file about a case, as plain text."""
    lines = [text for text in (case.call, case.reason, pointer(case)) if text]
    for finding in case.findings:
        lines += finding_lines(finding)
    for entry in case.causes:
        if cause := results.causes.get(entry):
            lines.append(f"{entry}: {cause.title}")
            lines += [f"  Workaround: {cause.workaround}"] if cause.workaround else []
    return printable("\n".join([*lines, *case.notes]))
