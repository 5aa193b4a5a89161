"""What changed between two runs, for a terminal."""

from collections.abc import Iterator, Mapping

from torch_parity.reports.wording import conclusion, finding_lines, heading, versions
from torch_parity.results.changes import ChangeGroup, ChangeKind, Changes
from torch_parity.results.findings import shows
from torch_parity.results.model import Cause, Results
from torch_parity.support.text import count, one_line

CASES_SHOWN = 5
GROUPS_SHOWN = 20  # of a harmless kind; every API that regressed is named


def describe_changes(changes: Changes, *, everything: bool = False) -> str:
    """Writes the changes by kind and API. Long lists are cut short unless `everything`."""
    runs = {"old": changes.old, "new": changes.new}
    compilers_differ = changes.old.environment.compiler != changes.new.environment.compiler
    lines = [_describe_run(name, run, compilers_differ) for name, run in runs.items()]
    causes = changes.old.causes | changes.new.causes
    for kind, groups in changes.sections().items():
        lines += ["", heading(kind, groups, changes)]
        if kind is ChangeKind.REMOVED and not (everything or changes.same_scope):
            continue  # The cases that were not selected are no news.
        shown = groups if everything or kind.regresses else groups[:GROUPS_SHOWN]
        for group in shown:
            lines += _describe_group(kind, group, causes, everything)
        if hidden := sum(len(group.changes) for group in groups[len(shown) :]):
            lines.append(f"  and {hidden:,} more")
    if not changes.changes:
        lines += ["", "Nothing changed."]
    return "\n".join([*lines, "", conclusion(changes)])


def _describe_run(name: str, results: Results, with_compiler: bool) -> str:
    state = "" if results.complete else ", incomplete"
    if with_compiler and results.environment.compiler:
        state += f", {results.environment.compiler}"
    return one_line(f"{name}: {versions(results)} ({count(len(results.cases), 'case')}{state})")


def _describe_group(
    kind: ChangeKind, group: ChangeGroup, causes: Mapping[str, Cause], everything: bool
) -> Iterator[str]:
    cause = f"{causes[group.cause].title} ({group.cause})" if group.cause in causes else group.cause
    yield "  " + one_line(f"{group.subject}: {cause}" if cause else group.subject, 400)
    cases = [change for change in group.changes if change.case_id]
    shown = cases if everything else cases[:CASES_SHOWN]
    for change in shown:
        yield f"    {one_line(change.case_id, 400)}  ({change.transition})"
        if kind.regresses and change is shown[0] and change.new:
            unseen = [f for f in change.new.findings if not (change.old and shows(change.old, f))]
            for finding in unseen:
                title, *details = map(one_line, finding_lines(finding))
                if len(unseen) > 1:  # else the group's heading has said it
                    yield f"      {title}"
                    details = [f"  {line}" for line in details]
                yield from (f"      {line}" for line in details)
    if len(cases) > len(shown):
        yield f"    and {len(cases) - len(shown):,} more"
