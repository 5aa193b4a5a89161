"""What changed between two runs, case by case, and which changes fail the gate."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from torch_parity.results.case_result import CaseResult
from torch_parity.results.drift import drifted
from torch_parity.results.findings import Finding, is_smaller, labels, moved, shows, unrecorded
from torch_parity.results.harm import harm_rank
from torch_parity.results.model import Problem, Results
from torch_parity.results.symptoms import common_features, likely_causes

# An error within tolerance is worth a line once it has doubled and uses a tenth of the tolerance.
GREW_BY = 2.0
GREW_TO = 0.1

_UNCOMPARED = ("skip", "refused")
# Without them, the cases that one check refuses share their cause.
_PARTICULARS = re.compile(r"^Python raised in [\w ]+: |, (but )?got .*")
_ADDRESS = re.compile(r"\b0x[0-9a-f]{8,}\b")


class ChangeKind(Enum):
    """In the order of a report; the value is its heading."""

    NEW_FAILURE = "New failures"
    OTHER_FAILURE = "Failing in a new way"
    OTHER_VALUES = "Known findings whose values have changed"
    ERROR = "Errors, which a baseline never excuses"
    LOST = "No longer compared"
    NEW_PROBLEM = "New problems"
    NOW_KNOWN = "New divergences that are on record"
    GREW = "Errors that grew within tolerance"
    FIXED = "Fixed"
    CHANGED = "Changed"
    ADDED = "Added"
    REMOVED = "Removed"

    @property
    def regresses(self) -> bool:
        """Whether it fails the gate."""
        kinds = list(ChangeKind)
        return kinds.index(self) <= kinds.index(ChangeKind.NEW_PROBLEM)


@dataclass(frozen=True)
class Change:
    """One case or problem that differs between two runs."""

    kind: ChangeKind
    subject: str  # an API, or a problem's subject
    cause: str  # shared by the cases that changed for one reason
    old: CaseResult | None = None
    new: CaseResult | None = None
    problem: Problem | None = None

    @property
    def new_findings(self) -> list[Finding]:
        """The findings that fail the gate, and that the old run did not show."""
        found = unrecorded(self.new) if self.new else []
        return [finding for finding in found if not (self.old and shows(self.old, finding))]

    @property
    def regressed_findings(self) -> list[Finding]:
        """The findings for which it fails the gate: the new ones, or those with other values."""
        if not (self.new and self.kind.regresses):
            return []
        changed = drifted(self.old, self.new) if self.old else []
        return self.new_findings or [*changed] or unrecorded(self.new)

    @property
    def case_id(self) -> str:
        case = self.new or self.old
        return case.id if case else ""

    @property
    def transition(self) -> str:
        if self.old and self.new and self.kind is ChangeKind.GREW:
            return f"{self.old.largest_error:.0%} -> {self.new.largest_error:.0%} of the tolerance"
        return " -> ".join(dict.fromkeys(standing(case) for case in (self.old, self.new) if case))


@dataclass(frozen=True)
class ChangeGroup:
    """The changes of one API that have one cause."""

    subject: str
    cause: str
    changes: list[Change]

    @property
    def cases(self) -> list[CaseResult]:
        """Its cases in the new run."""
        return [change.new for change in self.changes if change.new]

    @property
    def is_failing(self) -> bool:
        """Whether it is of cases that have a finding or an error to show."""
        return any(case.findings or case.status == "error" for case in self.cases)

    @cached_property
    def common(self) -> list[str]:
        """What all its cases have, and few of the API's passing cases."""
        return common_features(self.cases)


@dataclass(frozen=True)
class Changes:
    """The comparison of two runs."""

    old: Results
    new: Results
    changes: list[Change]
    shared: int  # cases that both runs have
    excused: int  # failures and problems that the old run showed in the same way

    @property
    def regressions(self) -> list[Change]:
        return [change for change in self.changes if change.kind.regresses]

    @property
    def same_scope(self) -> bool:
        """Whether a case that is absent from the new run is gone, and not merely left out."""
        return self.new.complete and self.old.selection == self.new.selection

    def sections(self) -> dict[ChangeKind, list[ChangeGroup]]:
        """Groups the changes by kind, then by API and cause. Known causes go by their harm."""
        by_kind: dict[ChangeKind, list[Change]] = defaultdict(list)
        for change in self.changes:
            by_kind[change.kind].append(change)
        causes = self.old.causes | self.new.causes

        def rank(group: ChangeGroup) -> int:
            named = (causes[name].harm for name in group.cause.split(", ") if name in causes)
            return min(map(harm_rank, named), default=-1)

        kinds = filter(by_kind.__contains__, ChangeKind)
        return {kind: sorted(_grouped(by_kind[kind]), key=rank) for kind in kinds}

    @cached_property
    def regressed_cases(self) -> dict[str, Change]:
        """The changes that fail the gate, by the id of their case."""
        return {change.case_id: change for change in self.regressions if change.case_id}

    def regressed_groups(self) -> list[ChangeGroup]:
        """Returns the groups that fail the gate."""
        return [g for kind, groups in self.sections().items() if kind.regresses for g in groups]


class BaselineFilter:
    """What a baseline excuses, for one failure at a time, while the run is still going."""

    def __init__(self, baseline: Results | None) -> None:
        self._cases = {case.id: case for case in baseline.cases} if baseline else {}
        self._problems = set(map(_identity, baseline.problems if baseline else ()))

    def case(self, case: CaseResult) -> bool:
        """Whether the baseline excuses this case's failure."""
        if case.id not in self._cases:
            return False
        found = _classify(self._cases[case.id], case)
        return not (found and found[0].regresses)

    def problem(self, problem: Problem) -> bool:
        """Whether the baseline has this problem too."""
        return _identity(problem) in self._problems


def compare_runs(old: Results, new: Results) -> Changes:
    """Compares two runs case by case."""
    before = {case.id: case for case in old.cases}
    changes: list[Change] = []
    excused = 0
    for case in new.cases:
        earlier = before.get(case.id)
        found = _classify(earlier, case) if earlier else _classify_added(case)
        if found:
            changes.append(Change(found[0], case.api, found[1], earlier, case))
        if case.fails_gate and not (found and found[0].regresses):
            excused += 1

    absent = before.keys() - (case.id for case in new.cases)
    removed = (case for case in old.cases if case.id in absent)
    changes += [Change(ChangeKind.REMOVED, case.api, "", old=case) for case in removed]

    appeared = _absent_from(old, new.problems)
    changes += [Change(ChangeKind.NEW_PROBLEM, p.subject, p.message, problem=p) for p in appeared]
    solved = _solved(old, new)
    changes += [Change(ChangeKind.FIXED, p.subject, p.message, problem=p) for p in solved]
    excused += len(new.problems) - len(appeared)
    return Changes(old, new, changes, len(before) - len(absent), excused)


def failure_groups(cases: Iterable[CaseResult]) -> list[ChangeGroup]:
    """Groups failing cases by API and cause."""
    return _grouped([Change(ChangeKind.NEW_FAILURE, c.api, cause_of(c), new=c) for c in cases])


def _grouped(changes: list[Change]) -> list[ChangeGroup]:
    failures: dict[str, list[tuple[CaseResult, list[Finding]]]] = defaultdict(list)
    for change in changes:
        if change.new and change.new.status != "error" and (findings := change.new_findings):
            failures[change.subject].append((change.new, findings))
    causes = {case: cause for of_api in failures.values() for case, cause in likely_causes(of_api)}
    groups: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in changes:
        groups[change.subject, causes.get(change.case_id, change.cause)].append(change)
    return [ChangeGroup(*key, groups[key]) for key in sorted(groups)]


def standing(case: CaseResult) -> str:
    """Returns a case's status, with "known" before it if it is on record."""
    return f"known {case.status}" if case.known else case.status


def cause_of(case: CaseResult) -> str:
    """Says why a case is not a plain match, in the same words for cases that are alike."""
    if case.status == "error":
        return _ADDRESS.sub("0x...", case.reason.partition("\n")[0])
    if case.known:
        return ", ".join(case.known)
    return labels(unrecorded(case)) or case.reason.partition("\n")[0] or case.status


def _classify_added(case: CaseResult) -> tuple[ChangeKind, str]:
    if case.fails_gate or case.status == "error":
        return ChangeKind.NEW_FAILURE, cause_of(case)
    return ChangeKind.ADDED, ", ".join(case.known)


def _classify(old: CaseResult, new: CaseResult) -> tuple[ChangeKind, str] | None:
    if new.status == "error":
        return ChangeKind.ERROR if old.status == "error" else ChangeKind.NEW_FAILURE, cause_of(new)

    # Most cases, and quick to tell.
    if (old is new or old == new) and not (new.reason and new.findings):
        return None

    unseen = [finding for finding in unrecorded(new) if not shows(old, finding)]
    if unseen or (new.fails_gate and not new.findings and new.status != old.status):
        kind = ChangeKind.OTHER_FAILURE if old.fails_gate else ChangeKind.NEW_FAILURE
        return kind, labels(unseen) or new.status

    if new.findings and new.reason:  # It also goes against its spec.
        return ChangeKind.ERROR, new.reason.partition("\n")[0]

    if old.known and new.fails_gate and all(finding.known for finding in new.findings):
        return ChangeKind.NEW_FAILURE, f"{_names(new.findings)}, under --strict"

    if changed := drifted(old, new):
        if known := [found for found in changed if found.known]:
            return ChangeKind.OTHER_VALUES, f"{_names(known)} ({labels(known)})"
        if not all(is_smaller(old, found) for found in changed):
            return ChangeKind.OTHER_FAILURE, f"other values: {labels(changed)}"

    # Somebody has accepted this, and with it whatever it keeps from being compared.
    fresh = [finding for finding in new.findings if not shows(old, finding)]
    if fresh or (new.known and not _is_divergent(old)):
        if _is_divergent(old) and all(finding.known in _entries(old) for finding in fresh):
            cause = f"{_names(fresh)} shows differently ({labels(fresh)})"
            return _lost(old, new) or (ChangeKind.CHANGED, cause)
        unheard_of = [finding for finding in fresh if finding.known not in _entries(old)]
        return ChangeKind.NOW_KNOWN, _names(unheard_of) or ", ".join(new.known)

    return _lost(old, new) or _harmless(old, new)


def _lost(old: CaseResult, new: CaseResult) -> tuple[ChangeKind, str] | None:
    if new.status == "refused" and _only_raising_differed(old):
        return None  # now the sides agree, and no result was compared before either
    if new.status == "skip" and new.proves:
        return None  # it retires with its entry
    if new.is_undefined and new.status != "skip":
        return None  # how far it gets is a matter of chance
    if new.status in _UNCOMPARED and new.status != old.status:
        compared = old.status in ("match", "diverge") or "result" in old.compared
        if compared or (old.status, new.status) == ("refused", "skip"):
            verb = "skipped" if new.status == "skip" else "refused by both sides"
            reason = _PARTICULARS.sub("", new.reason.partition("\n")[0])
            return ChangeKind.LOST, f"{verb}: {reason}" if reason else verb
        return None
    lost = [aspect for aspect in old.compared if aspect not in new.compared]
    return (ChangeKind.LOST, ", ".join(lost)) if lost else None


def _only_raising_differed(case: CaseResult) -> bool:
    return {d.aspect for d in case.differences} == {"raises"} and "result" not in case.compared


def _harmless(old: CaseResult, new: CaseResult) -> tuple[ChangeKind, str] | None:
    if new.status in ("match", "refused") and (_is_divergent(old) or old.status == "error"):
        return ChangeKind.FIXED, cause_of(old)
    if old.status != new.status:
        return ChangeKind.CHANGED, cause_of(new) if new.status != "match" else "now compared"
    if gone := [finding for finding in old.findings if not shows(new, finding)]:
        return ChangeKind.CHANGED, f"gone or smaller: {labels(gone)}"
    if set(old.known) != set(new.known):
        if new.known:
            return ChangeKind.CHANGED, f"now on record as {', '.join(new.known)}"
        return ChangeKind.CHANGED, f"no longer on record as {', '.join(old.known)}"
    if resized := moved(old, new):
        return ChangeKind.CHANGED, f"by another amount: {labels(resized)}"
    if new.largest_error >= GREW_TO and new.largest_error > GREW_BY * old.largest_error:
        return ChangeKind.GREW, ""
    if gained := [aspect for aspect in new.compared if aspect not in old.compared]:
        return ChangeKind.CHANGED, f"now also compares {', '.join(gained)}"
    return None


def _is_divergent(case: CaseResult) -> bool:
    return case.status in ("diverge", "missing", "crash", "timeout")


def _entries(case: CaseResult) -> set[str]:
    return {finding.known for finding in case.findings if finding.known}


def _names(findings: Sequence[Finding]) -> str:
    return ", ".join(dict.fromkeys(finding.known for finding in findings if finding.known))


def _absent_from(results: Results, problems: Iterable[Problem]) -> list[Problem]:
    present = set(map(_identity, results.problems))
    return [problem for problem in problems if _identity(problem) not in present]


def _identity(problem: Problem) -> tuple[str, ...]:
    # Only the message says which two defaults differ.
    values = problem.message if problem.kind == "default" else ""
    return problem.kind, problem.subject, problem.option or "", values


def _solved(old: Results, new: Results) -> list[Problem]:
    """The old problems that the new run looked for and did not find."""
    if not new.complete:
        return []
    apis = {case.api for case in new.cases}
    still = {(p.kind, p.subject, p.option) for p in new.problems}
    gone = (p for p in old.problems if (p.kind, p.subject, p.option) not in still)
    return [p for p in gone if old.selection == new.selection or p.subject in apis]
