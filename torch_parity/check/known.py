"""Matches findings to known entries, and finds the entries that have gone stale."""

import functools
import platform
import re
import sys
from collections.abc import Callable, Iterator

from torch_parity.cases.case import Case
from torch_parity.cases.describe import describe
from torch_parity.check.facts import facts_of
from torch_parity.check.records import Record
from torch_parity.harness.cuda import is_device_assert
from torch_parity.results.case_result import SIDE_NAMES, CaseResult, Difference, Incident
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Cause, Problem
from torch_parity.spec.condition import TooCostly, holds
from torch_parity.spec.known import Divergence, Entry, Gap, Symptom
from torch_parity.spec.loading import Library
from torch_parity.support.errors import ParityError

_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}


class KnownList:
    """The known entries that hold for one run."""

    def __init__(
        self, library: Library, versions: tuple[str, str], device: str, strict: bool = False
    ) -> None:
        """Keeps the entries that hold for these versions here. If `strict`, they excuse nothing."""
        self._strict = strict
        self._record = functools.cache(Record)
        # Other devices and processors draw other random numbers.
        self._uses_records = device == "cpu" and _machine() == "x86_64"
        self.entries = {
            name: _as_it_shows_in(entry, versions)
            for name, entry in library.entries.items()
            if entry.holds_for(*versions) and _holds_here(entry, device)
        }
        self.fixed: set[str] = set()
        """The entries whose examples a patch has fixed."""
        self.without_patch: dict[str, list[str]] = {}
        """For each case that has findings without the patch, their entries."""
        self.places = library.entry_places
        self.for_api = functools.cache(
            lambda api: [e for e in self.entries.values() if e.names(api)]
        )
        self._unstable = self._by_api(lambda entry: entry.unstable)
        self._damaging = self._by_api(lambda entry: entry.unstable and entry.may_crash)
        self._hanging = self._by_api(lambda entry: entry.timeout)
        self.by_example: dict[str, list[Divergence]] = {}
        """The entries that go stale if the case with this id does not show them."""
        for entry in self.entries.values():
            if isinstance(entry, Divergence) and not entry.unstable:
                for example in entry.all_examples:
                    self.by_example.setdefault(example, []).append(entry)
        self.variant_examples: dict[str, list[CaseId]] = {}
        """The examples that are variants, by their written case."""
        for example in map(CaseId, self.by_example):
            if example.variant:
                self.variant_examples.setdefault(example.base, []).append(example)

    def may_damage_memory(self, case: Case) -> bool:
        """Whether it is on record as undefined behaviour that can end in a crash."""
        return any(_may_apply(entry, case) for entry in self._damaging(case.api))

    def timeout_for(self, case: Case) -> float | None:
        """Returns how long to wait for a call that is on record as hanging, or None for another."""
        timeouts = [e.timeout for e in self._hanging(case.api) if e.timeout and _may_apply(e, case)]
        return min(timeouts) if timeouts else None

    def _by_api(
        self, is_wanted: Callable[[Divergence], object]
    ) -> Callable[[str], list[Divergence]]:
        return functools.cache(
            lambda api: [e for e in self.for_api(api) if isinstance(e, Divergence) and is_wanted(e)]
        )

    def mark(self, case: Case, result: CaseResult) -> None:
        """Names the entry that covers each finding, and describes a call that is no match."""
        if result.status != "match":
            result.call = describe(case)
        result.is_undefined = any(_may_apply(entry, case) for entry in self._unstable(case.api))
        if not result.findings:
            return
        covering = self._covering(case, result)
        for finding, entries in zip(result.findings, covering, strict=True):
            # Where entries overlap, an example counts for its own.
            entries.sort(key=lambda entry: not _has_example(entry, case.id))
            if other := self._cause_beside_a_fixed_one(case, finding, entries):
                finding.known, result.has_unconfirmed_values = other, True
                continue
            departures = {e.id: self._departure(e, case, result, finding) for e in entries}
            finding.known = next((name for name, how in departures.items() if not how), None)
            if departures and not finding.known and isinstance(finding, Difference):
                finding.departs_from, how = next(iter(departures.items()))
                result.notes += [] if how in result.notes else [how]
        if result.status == "error" or not all(finding.known for finding in result.findings):
            return
        self._drop_unsteady_fingerprints(result)
        if result.reason:  # It goes against its spec, which no entry excuses.
            result.status = "error"
        elif not self._strict:
            result.known = list(dict.fromkeys(f.known for f in result.findings if f.known))

    def _cause_beside_a_fixed_one(
        self, case: Case, finding: Difference | Incident, covering: list[Entry]
    ) -> str | None:
        """Where two causes meet, a fix of one rightly changes the values that the other leaves."""
        if not (self.fixed and isinstance(finding, Difference) and finding.hides_values):
            return None
        causes = [*self.without_patch.get(case.id, ()), *(entry.id for entry in covering)]
        others = (entry.id for entry in covering if entry.id not in self.fixed)
        return None if self.fixed.isdisjoint(causes) else next(others, None)

    def _departure(
        self, entry: Entry, case: Case, result: CaseResult, finding: Difference | Incident
    ) -> str:
        """Says how a finding's values depart from the entry's record, or returns ""."""
        is_recorded = isinstance(entry, Divergence) and entry.recorded and self._uses_records
        has_record = is_recorded and case.is_bundled and case.source is not None
        if not (has_record and isinstance(finding, Difference) and finding.hides_values):
            return ""
        record, aspect = self._record(entry.id), finding.aspect
        if (case.id, aspect) not in record.values:
            return f"{entry.id} has no {aspect} of this case on record; `accept --record` adds it"
        sides = record.other_sides(case.id, aspect, result.fingerprints[aspect])
        who = " and ".join(SIDE_NAMES[side] for side in sides)
        return who and f"in {who}, the values of {aspect} are not those on record for {entry.id}"

    def _drop_unsteady_fingerprints(self, result: CaseResult) -> None:
        """Undefined behaviour, and rounding within its bound, may change from run to run."""
        for aspect in list(result.fingerprints):
            found = [d for d in result.differences if d.aspect == aspect and d.hides_values]
            is_unsteady = all(_is_unsteady(self.entries[d.known or ""], d) for d in found)
            if is_unsteady or result.has_unconfirmed_values:
                del result.fingerprints[aspect]

    def _covering(self, case: Case, result: CaseResult) -> list[list[Entry]]:
        """For each finding, the entries that cover it."""
        is_met = functools.cache(functools.partial(holds, facts=facts_of(case)))
        findings = result.findings
        covering: list[list[Entry]] = [[] for _ in findings]
        for entry in self.for_api(case.api):
            try:
                for found, entries in zip(findings, covering, strict=True):
                    if _covers(entry, found, is_met):
                        entries.append(entry)
            except TooCostly as error:
                message = f"a `when` of {entry.id} cannot judge {case.id}: {error}"
                raise ParityError(message, self.places[entry.id]) from None
        return covering

    def stale(self, result: CaseResult) -> Iterator[Problem]:
        """Yields a problem for each entry whose example this is, and which it no longer shows."""
        for entry in self.by_example.get(result.id, ()):
            is_shown = result.shows(entry.id)
            if not is_shown and result.status not in ("skip", "error"):
                why = f"its example {result.id} is now `{result.status}` and does not show it"
                yield self.stale_problem(entry, why)

    def stale_problem(self, entry: Entry, why: str) -> Problem:
        """Returns the problem that reports an entry as stale."""
        has_others = isinstance(entry, Divergence) and len(entry.examples) > 1
        remedy = "take that example out" if has_others else "remove it or limit its versions"
        message = f"the known entry {entry.id} is stale: {why}; {remedy}"
        place = self.places[entry.id]
        return Problem(kind="stale", subject=entry.id, message=message, source=place)

    def cause(self, entry_id: str) -> Cause:
        """Returns what the results file records of an entry."""
        return self.entries[entry_id].as_cause()


def _has_example(entry: Entry, case_id: CaseId) -> bool:
    return isinstance(entry, Divergence) and case_id in entry.all_examples


def _may_apply(entry: Divergence, case: Case) -> bool:
    try:
        return entry.when is None or holds(entry.when, facts_of(case))
    except TooCostly:  # `mark` reports that.
        return True


def _machine() -> str:
    machine = platform.machine().lower()
    return _MACHINES.get(machine, machine)


def _is_unsteady(entry: Entry, finding: Difference) -> bool:
    assert isinstance(entry, Divergence)
    symptoms = [] if entry.recorded else entry.shows
    return entry.unstable or any(
        symptom.within and _shows(symptom, finding) for symptom in symptoms
    )


def _holds_here(entry: Entry, device: str) -> bool:
    if not isinstance(entry, Divergence):
        return True
    platforms = (None, sys.platform, _machine())
    return entry.platform in platforms and entry.device in (None, device.split(":")[0])


def _as_it_shows_in(entry: Entry, versions: tuple[str, str]) -> Entry:
    if not isinstance(entry, Divergence):
        return entry
    return entry.model_copy(update={"shows": [s for s in entry.shows if s.holds_for(*versions)]})


def _covers(entry: Entry, finding: Difference | Incident, is_met: Callable[[str], bool]) -> bool:
    if isinstance(entry, Gap):
        return isinstance(finding, Incident) and entry.covers_absence(finding.lacks, finding.option)
    assert isinstance(entry, Divergence)
    return any(
        _shows(symptom, finding) and all(map(is_met, filter(None, (entry.when, symptom.when))))
        for symptom in entry.shows
    )


def _shows(symptom: Symptom, finding: Difference | Incident) -> bool:
    if symptom.aspect != (finding.kind if isinstance(finding, Incident) else finding.aspect):
        return False
    if isinstance(finding, Incident):
        what, is_small = str(finding.lacks or ""), False
        texts = {"where": finding.option or "", finding.side: finding.message}
    else:
        what, is_small = finding.what, finding.is_within(symptom.within or 0)
        texts = {"where": finding.where, "python": finding.python, "cpp": finding.cpp}
    if (symptom.what and what not in symptom.what) or not (symptom.within is None or is_small):
        return False
    patterns = {"where": symptom.where, "python": symptom.python, "cpp": symptom.cpp}
    # On a GPU, the side that a pattern names may refuse without a text of its own.
    return all(
        re.search(pattern, texts.get(key, "")) or is_device_assert(texts.get(key, ""))
        for key, pattern in patterns.items()
        if pattern
    )
