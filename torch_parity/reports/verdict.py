"""What every report says first: whether a run passes, and what stands in the way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from torch_parity.reports.patch import patch_summary
from torch_parity.reports.wording import conclusion, heading
from torch_parity.results.case_result import CaseResult
from torch_parity.results.changes import ChangeGroup, ChangeKind, Changes, compare_runs
from torch_parity.results.gate import obstacle, passes_with
from torch_parity.results.model import Results
from torch_parity.support.text import count

Standing = Literal["failing", "known", "match", "refused", "skip"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)


@dataclass(frozen=True)
class ReportSection:
    """The changes of one kind, under a heading."""

    title: str
    kind: ChangeKind
    groups: list[ChangeGroup]


@dataclass(frozen=True)
class Verdict:
    """One or more runs, with the gate's answer for the last."""

    runs: list[Results]  # oldest first; the last is the one judged
    passed: bool
    gate: Changes  # against the baseline; with none, against a run that excuses nothing
    changes: Changes | None  # since the baseline, else since the run before

    @property
    def results(self) -> Results:
        return self.runs[-1]

    @property
    def has_baseline(self) -> bool:
        return self.gate is self.changes

    @property
    def headline(self) -> str:
        if not self.results.complete:
            return "The run is incomplete"
        outcome = "The gate passes" if self.passed else "The gate fails"
        return f"{outcome} against the baseline" if self.has_baseline else outcome

    @property
    def summary(self) -> str:
        effect = self.results.patch
        return self._findings + (f" T{patch_summary(effect)[1:]}." if effect else "")

    @property
    def _findings(self) -> str:
        if self.has_baseline:
            return conclusion(self.gate)
        sentences = []
        if failing := list(self.results.failures()):
            apis = count(len({case.api for case in failing}), "API")
            sentences.append(f"{count(len(failing), 'failing case')} in {apis}.")
        if self.results.problems:
            sentences.append(f"{count(len(self.results.problems), 'problem')} beyond the cases.")
        if why := obstacle(self.results):
            sentences.append(f"Cannot pass: {why}.")
        elif self.passed and sentences:
            sentences.append("The run's baseline excused that.")
        elif not self.passed and not sentences:
            sentences.append("No case fails by itself; give the run's --baseline to see why.")
        return " ".join(sentences) or "Every difference that was found is on record."

    def change_sections(self) -> list[ReportSection]:
        """Returns what changed since the baseline, or else since the run before."""
        if (changes := self.changes) is None:
            return []
        sections = changes.sections().items()
        return [ReportSection(heading(kind, gs, changes), kind, gs) for kind, gs in sections]

    def failure_sections(self) -> list[ReportSection]:
        """Returns all that fails by itself, even if a baseline excuses it."""
        may_excuse = self.has_baseline or self.gate.excused
        alone = _against_nothing(self.results) if may_excuse else self.gate
        titles = {ChangeKind.NEW_FAILURE: "Failing cases", ChangeKind.NEW_PROBLEM: "Problems"}
        return [
            ReportSection(f"{titles[kind]} ({sum(len(g.changes) for g in groups):,})", kind, groups)
            for kind, groups in alone.sections().items()
            if kind in titles
        ]


def judge_run(
    results: Results, baseline: Results | None = None, earlier: Sequence[Results] = ()
) -> Verdict:
    """Returns the verdict of a run. `earlier` runs are only shown beside it."""
    if baseline is not None:
        gate = compare_runs(baseline, results)
        return Verdict([baseline, *earlier, results], passes_with(gate), gate, gate)
    # A run that passed against its own baseline has nothing but what that excused.
    was_excused = results.passed and results.regressions == 0
    gate = compare_runs(results, results) if was_excused else _against_nothing(results)
    changes = compare_runs(earlier[-1], results) if earlier else None
    return Verdict([*earlier, results], results.passed and not obstacle(results), gate, changes)


def outcome_of(case: CaseResult) -> Standing:
    """Returns the column that a case is counted in."""
    if case.fails_gate:
        return "failing"
    if case.status == "match" or case.status == "refused" or case.status == "skip":
        return case.status
    return "known"


def tally(results: Results) -> dict[Standing, int]:
    """Counts a run's cases by column."""
    counts = Counter(map(outcome_of, results.cases))
    return {outcome: counts[outcome] for outcome in STANDINGS}


def _against_nothing(results: Results) -> Changes:
    """Lists what fails by itself. The other cases would only be listed as added."""
    failing = [case for case in results.cases if case.fails_gate or case.status == "error"]
    found = compare_runs(replace(results, cases=[], problems=[]), replace(results, cases=failing))
    return replace(found, new=results)
