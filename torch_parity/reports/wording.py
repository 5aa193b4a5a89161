"""Phrases that all reports share."""

from collections.abc import Iterator, Mapping

from torch_parity.results.case_result import CaseResult, Incident
from torch_parity.results.changes import Change, ChangeGroup, ChangeKind, Changes
from torch_parity.results.findings import Finding, label
from torch_parity.results.gate import obstacle
from torch_parity.results.harm import by_harm
from torch_parity.results.model import Cause, Results
from torch_parity.results.symptoms import earliest_first
from torch_parity.support.text import count, one_line, printable


def versions(results: Results) -> str:
    """Names a run's torch and libtorch, any patch, and its device unless that is the CPU."""
    environment = results.environment
    device = "" if environment.device == "cpu" else f" on {environment.device}"
    libtorch = environment.libtorch + " with edited headers" * bool(environment.edited_headers)
    libtorch += f" with patch {environment.patch.digest[:8]}" if environment.patch else ""
    return f"torch {environment.python_torch}, libtorch {libtorch}{device}"


def as_run(results: Results) -> str:
    """Says how a run ended, by its own results file."""
    if not results.complete:
        return "incomplete"
    return "passed" if results.passed else "failed"


def heading(kind: ChangeKind, groups: list[ChangeGroup], changes: Changes) -> str:
    """Returns the heading of a kind of change, with its count."""
    title = kind.value
    if kind is ChangeKind.REMOVED and not changes.same_scope:
        title = "Removed, or not part of this run"
    return f"{title} ({sum(len(group.changes) for group in groups):,})"


def conclusion(changes: Changes) -> str:
    """Sums up a comparison in a sentence or two."""
    if regressions := changes.regressions:
        apis = {change.subject for change in regressions if change.new}
        text = count(len(regressions), "regression")
        text += f" in {count(len(apis), 'API')}." if apis else "."
    else:
        text = "" if obstacle(changes.new) else "No regressions."
    if obstacle(changes.new):
        text += f" Cannot pass: {obstacle(changes.new)}."
    if recorded := sum(change.kind is ChangeKind.NOW_KNOWN for change in changes.changes):
        text += f" {count(recorded, 'case')} with a new divergence that is on record."
    if changes.excused:
        text += f" {count(changes.excused, 'failure')} as before."
    if not changes.shared:
        text += " The runs have no case in common."
    return text.strip()


def finding_lines(finding: Finding) -> list[str]:
    """Writes a finding: its label, and what each side gave."""
    title = label(finding) + (f" (known: {finding.known})" if finding.known else "")
    if isinstance(finding, Incident):
        return [title, f"  {finding.message}"]
    python, cpp, worst = finding.python, finding.cpp, finding.worst
    if worst and (near := worst.preview):
        place = "" if near.place == "[]" else f" at {near.place}"
        python, cpp = (f"[{', '.join(side)}]{place}" for side in (near.python, near.cpp))
    lines = [title, f"  Python: {python}", f"  C++:    {cpp}"]
    if worst:
        amount = f"off by {worst.error} (tolerance {worst.tolerance})"
        lines.append(
            f"  {worst.differing:,} of {worst.total:,} elements differ; worst at {worst.index}: "
            f"{worst.python} against {worst.cpp}, "
            + ("in the sign of a zero" if worst.error == "0" else amount)
        )
    return lines


def group_cause(group: ChangeGroup, causes: Mapping[str, Cause]) -> str:
    """Says in one line why a group of cases changed, and what they have in common."""
    cause = f"{causes[group.cause].title} ({group.cause})" if group.cause in causes else group.cause
    if group.common and len(group.changes) > 1:
        cause += f"; all have {', '.join(group.common)}"
    return one_line(cause, 400)


def pointer(case: CaseResult) -> str:
    """Says where to look first in a port, or returns ""."""
    layer = case.first_wrong_layer
    return f"first wrong: {layer.name}: {one_line(layer.detail, 400)}" if layer else ""


def warnings_of(results: Results) -> Iterator[tuple[CaseResult, str]]:
    """Yields each warning with its case."""
    return ((case, warning) for case in results.cases for warning in case.warnings)


def regressed_first(case: CaseResult, change: Change | None) -> list[list[str]]:
    """Writes each finding of a case. Those that fail the gate come first, marked if others pass."""
    failing = change.regressed_findings if change else []
    ordered = case.findings if case.layers or case.inputs else earliest_first(case.findings)
    texts = []
    for finding in sorted(ordered, key=lambda finding: finding not in failing):
        title, *details = finding_lines(finding)
        is_marked = finding in failing and len(failing) < len(ordered)
        texts.append([title + " (fails the gate)" * is_marked, *details])
    return texts


def explanation(case: CaseResult, results: Results, change: Change | None = None) -> str:
    """Writes all that the results say of a case, as plain text."""
    lines = [text for text in (case.call, case.reason, pointer(case)) if text]
    lines += case.notes if case.inputs else []  # They name the cause, and the text may be cut.
    lines += [line for finding in regressed_first(case, change) for line in finding]
    for entry in by_harm(case.causes, results.causes):
        if cause := results.causes.get(entry):
            lines.append(f"{entry}: {cause.title}")
            lines += [f"  Workaround: {cause.workaround}"] if cause.workaround else []
            lines += [f"    {line}" for line in cause.workaround_code.splitlines()]
    return printable("\n".join([*lines, *([] if case.inputs else case.notes)]))
