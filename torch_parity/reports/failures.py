"""Failures as text: single cases in full, and a line for each API and cause."""

import shlex
from collections.abc import Iterator, Mapping, Sequence

from torch_parity.reports import layers
from torch_parity.reports.derived_inputs import input_lines
from torch_parity.reports.wording import group_cause, regressed_first
from torch_parity.results.case_result import CaseResult
from torch_parity.results.changes import Change, ChangeGroup, failure_groups
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Cause
from torch_parity.results.symptoms import earliest_first, symptom
from torch_parity.support.text import count, one_line, printable, shortlist, table

_MAX_FINDINGS = 8
_MAX_BRIEF_FINDINGS = 3
_MAX_SIBLINGS = 4
_MAX_CASES_IN_FULL = 5
_MAX_LINES_IN_FULL = 100


def failure_text(cases: list[CaseResult], flags: list[str], causes: Mapping[str, Cause]) -> str:
    """Writes the message of a failing test: one case in full for each cause."""
    return "\n".join(full_failures(failure_groups(cases), flags, causes, everything=True)).rstrip()


def full_failures(
    groups: Sequence[ChangeGroup], flags: list[str], causes: Mapping[str, Cause], everything: bool
) -> Iterator[str]:
    """Yields one case in full for each group, or else for a few groups that are unlike."""
    written = 0
    for position, group in enumerate(groups if everything else _unlike_first(groups)):
        if not everything and (position == _MAX_CASES_IN_FULL or written > _MAX_LINES_IN_FULL):
            yield from (f"{len(groups) - position:,} more not shown in full; add --verbose", "")
            return
        first, *others = sorted(group.changes, key=lambda change: _plainness(change, group.cause))
        lines = list(_case_lines(first, flags, causes, is_brief=not everything and len(groups) > 1))
        if others:
            names = shortlist([CaseId(other.case_id).within_api for other in others], _MAX_SIBLINGS)
            lines.append(f"  {count(len(others), 'more case')} in this group: {names}")
        written += len(lines)
        yield from (*map(printable, lines), "")


def group_lines(groups: Sequence[ChangeGroup], causes: Mapping[str, Cause]) -> Iterator[str]:
    """Yields a line for each API and cause, with what its cases have in common."""

    def row(group: ChangeGroup) -> list[str]:
        cases = [change.case_id for change in group.changes if change.case_id]
        cause = group_cause(group, causes)
        if len(cases) == 1:
            cause = "; ".join(filter(None, [cause, f"in {one_line(CaseId(cases[0]).within_api)}"]))
        return [one_line(group.subject), count(len(cases), "case") if cases else "", cause]

    return (f"  {line}" for line in table(map(row, groups), right=[1]))


def _plainness(change: Change, cause: str) -> tuple[bool, bool, bool]:
    """A written case with the main symptom explains a fault best, and a proof least."""
    assert change.new is not None
    symptoms = map(symptom, earliest_first(change.new_findings)[:1])
    is_typical = cause.startswith(tuple(symptoms))
    return not is_typical, change.new.proves is not None, change.new.id.variant is not None


def _unlike_first(groups: Sequence[ChangeGroup]) -> list[ChangeGroup]:
    """Conv1d, Conv2d and Conv3d with one fault should not be all that is shown."""
    first: dict[object, ChangeGroup] = {}
    for group in sorted(groups, key=lambda group: -len(group.changes)):
        first.setdefault((group.cause, *group.common[:1]), group)
    chosen = set(map(id, first.values()))
    return [*first.values(), *(group for group in groups if id(group) not in chosen)]


def _case_lines(
    change: Change, flags: list[str], causes: Mapping[str, Cause], is_brief: bool
) -> Iterator[str]:
    case = change.new
    assert case is not None
    yield f"{case.status.upper()} {case.id}"
    yield f"  call:  {case.call}"
    is_port = bool(case.layers or case.inputs)
    findings = regressed_first(case, change)
    most = _MAX_BRIEF_FINDINGS if is_brief or is_port else _MAX_FINDINGS
    details = [line for finding in findings[:most] for line in finding]
    if hidden := findings[most:]:
        aspects = dict.fromkeys(title.partition(":")[0] for title, *_ in hidden)
        details.append(f"and {count(len(hidden), 'more difference')} in {', '.join(aspects)}")
    if case.layers:  # The end of a long failure is what stays on the screen.
        details += ["", *layers.table_lines(case.layers), "", *layers.pointer_lines(case, causes)]
    if case.inputs:
        details += ["", *input_lines(case.inputs), ""]
    yield from (f"  {line}".rstrip() for line in (*case.reason.splitlines(), *details, *case.notes))
    if case.source:
        yield f"  spec:  {case.source}"
    yield f"  rerun: {shlex.join(['torch-parity', 'run', case.id, *flags])}"
