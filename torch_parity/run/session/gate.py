"""Gathers what the tests deliver, writes the results and gives the verdict."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import pytest

from torch_parity.support.errors import ParityError
from torch_parity.support.files import is_stream, refuse_to_overwrite
from torch_parity.run.session.fixture import PROPERTY, Checks, Delivery
from torch_parity.reports.changes_text import render_changes
from torch_parity.reports.github import publish_to_github
from torch_parity.reports.terminal import summary_lines
from torch_parity.results.model import CaseResult, Problem, Results, read_results
from torch_parity.run.settings import Settings
from torch_parity.run.conclusion import conclude

# A checkpoint waits this many times as long as the last one took.
_CHECKPOINT_SPACING = 100


def checked_baseline(settings: Settings) -> Results | None:
    """Asked before anything is loaded or built, so that a wrong file name fails at once."""
    if settings.results_file:
        refuse_to_overwrite([*settings.specs, *settings.known], [settings.results_file])
    return read_results(settings.baseline) if settings.baseline else None


class Gate:
    def __init__(
        self,
        checks: Checks,
        baseline: Results | None,
        is_ours: Callable[[str], bool],
        started: datetime,
    ) -> None:
        """`is_ours` tells our tests from any others in the run, by their ids."""
        self._started = started
        self._checks = checks
        self._baseline = baseline
        self._is_ours = is_ours
        self._cases: list[CaseResult] = []
        self._problems: list[Problem] = []
        self._compilers: set[str] = set()
        self._expected: set[str] = set()
        self._finished: set[str] = set()
        self._others_failed = False
        self._next_checkpoint = 0.0
        self._results: Results | None = None
        self.refusal: str | None = None

    def expect(self, ids: list[str]) -> None:
        self._expected.update(filter(self._is_ours, ids))

    def write_incomplete_results(self) -> None:
        """A run that is killed leaves what it has found, and not the last run's pass."""
        suite = self._checks.suite
        path, baseline = suite.settings.results_file, suite.settings.baseline
        if path and not is_stream(path) and not (baseline and baseline.resolve() == path.resolve()):
            conclude(suite, self._cases, self._problems, False, self._started, None).write(path)

    def receive(self, report: pytest.TestReport) -> None:
        self._others_failed |= report.failed and not self._is_ours(report.nodeid)
        if report.when != "call":
            return
        for text in (value for name, value in report.user_properties if name == PROPERTY):
            delivery = Delivery.model_validate_json(str(text))
            self._cases += delivery.cases
            self._problems += delivery.problems
            self._compilers.add(delivery.compiler or self._checks.suite.environment.compiler)
            self._finished |= {report.nodeid} if delivery.is_whole else set()
            self.refusal = self.refusal or delivery.refusal
            self.checkpoint()

    def checkpoint(self) -> None:
        if time.monotonic() >= self._next_checkpoint:
            before = time.process_time()
            with suppress(ParityError):  # The last write, at the end, reports it.
                self.write_incomplete_results()
            cost = time.process_time() - before
            self._next_checkpoint = time.monotonic() + cost * _CHECKPOINT_SPACING

    def close(self, pytest_status: int) -> int:
        """Returns the exit status."""
        suite = self._checks.suite
        ended_well = pytest_status in (0, 1, pytest.ExitCode.NO_TESTS_COLLECTED)
        complete = ended_well and self._expected <= self._finished
        if self._compilers:
            suite.environment.compiler = ", ".join(sorted(self._compilers))
        cases = [*self._cases, *self._checks.interrupted]
        self._results = results = conclude(
            suite, cases, self._problems, complete, self._started, self._baseline
        )
        try:
            if suite.settings.results_file:
                results.write(suite.settings.results_file)
        except ParityError as error:
            self.refusal = str(error)
        if complete and not results.passed and not results.ran_cases and not results.problems:
            nothing = "nothing was compared: no case was selected, or all were skipped"
            self.refusal = self.refusal or nothing
        return 2 if self.refusal else 0 if results.passed and not self._others_failed else 1

    def summarise(self, terminal: pytest.TerminalReporter, with_tables: bool = True) -> None:
        if self._results is None:
            return
        terminal.section("torch-parity")
        if self._baseline is not None:
            terminal.line(render_changes(self._baseline, self._results))
        for line in summary_lines(self._results, with_tables):
            is_bad = line.startswith(("FAILED", "PROBLEM"))
            terminal.line(line, green=line.startswith("PASSED"), red=is_bad)
        if self.refusal:
            print(f"error: {self.refusal}", file=sys.stderr)
        publish_to_github(self._results, self._baseline)
