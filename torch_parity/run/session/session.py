"""The one pytest session: it gathers the results, writes them and gives the verdict.

`torch-parity run`, pytest in a checkout and a project's own pytest run all register it.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from torch_parity.harness.servers import PythonServer
from torch_parity.reports.github import publish_to_github
from torch_parity.reports.terminal import summary_lines, verdict_line
from torch_parity.reports.verdict import Verdict, judge_run
from torch_parity.results.gate import obstacle
from torch_parity.results.model import Results
from torch_parity.results.storage import from_json, read_results, share_fields, write_results
from torch_parity.run.conclusion import add_explanations, conclude
from torch_parity.run.entry_warnings import entry_warnings, spec_warnings
from torch_parity.run.session.fixture import PAYLOAD, Checks, TestPayload
from torch_parity.run.settings import Settings
from torch_parity.run.spawned import SpawnedPythonServer
from torch_parity.run.suite import Suite
from torch_parity.support.errors import ParityError
from torch_parity.support.files import is_stream
from torch_parity.support.text import Progress, printable, shortlist
from torch_parity.support.versions import untested_notice

# A checkpoint waits this many times as long as the last one took.
_CHECKPOINT_SPACING = 100


class Session:
    """The plugin of the process that reports. `checks` is the plugin that runs tests there."""

    def __init__(
        self,
        settings: Settings,
        is_ours: Callable[[str], bool],
        progress: Progress,
        in_project: bool = False,
    ) -> None:
        """`is_ours` tells our tests from any others in the run, by their node ids."""
        self._started = datetime.now(UTC)
        self.baseline = read_results(settings.baseline) if settings.baseline else None
        self.suite = Suite(settings, progress)
        environment = self.suite.environment
        if notice := untested_notice(environment.python_torch, environment.libtorch):
            progress(notice)
        if edited := environment.edited_headers:
            progress(
                f"warning: {shortlist(edited, 3)} in this libtorch was edited after its library "
                "was built. Modules and optimizers keep the old code; --patch compiles them again"
            )
        # The user's entries alone: the bundled ones also name APIs of other releases.
        places, bundled = self.suite.known.places, self.suite.bundled.entry_places
        own = (name for name in self.suite.known.entries if places[name] != bundled.get(name))
        of_specs = spec_warnings(spec for spec in self.suite.library.specs if not spec.is_bundled)
        for warning in (*entry_warnings(self.suite, own), *dict.fromkeys(of_specs)):
            progress(f"warning: {printable(warning)}")
        server = SpawnedPythonServer if in_project else PythonServer
        self.checks = Checks(lambda: self.suite, progress, self.baseline, python_server=server)
        self.refusal: str | None = None
        """Why the run could not be made."""
        self._is_ours, self._in_project = is_ours, in_project
        self._found = TestPayload()
        self._seconds: dict[str, float] = defaultdict(float)
        self._compilers: set[str] = set()
        self._expected: set[str] = set()
        self._finished: set[str] = set()
        self._others_failed = False
        self._next_checkpoint = 0.0
        self._failing = 0
        self.results: Results | None = None
        """Set when the session ends."""

    def write_incomplete_results(self) -> None:
        """Writes the results so far, so that a killed run leaves no stale pass."""
        path = self.suite.settings.results_file
        if path and not is_stream(path) and not self.suite.settings.replaces_baseline:
            write_results(self._conclude(complete=False), path)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        # With workers pytest runs the other files anyway, and this one's tests are in no list.
        if report.failed and self._is_ours(report.nodeid):
            self._expected.add(report.nodeid)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not session.config.option.collectonly:
            self.pytest_xdist_node_collection_finished([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._expected.update(filter(self._is_ours, ids))
        if self._expected:
            self._checkpoint()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._others_failed |= report.failed and not self._is_ours(report.nodeid)
        if sent := vars(report).pop(PAYLOAD, None):
            payload = from_json(sent, TestPayload)
            share_fields(payload.cases)
            self._found.cases += payload.cases
            self._failing += sum(case.fails_gate for case in payload.cases)
            if payload.cases:
                self._seconds[payload.cases[0].api] += report.duration
            self._found.problems += payload.problems
            self._found.sources_run |= payload.sources_run
            self._compilers.add(payload.compiler or self.suite.environment.compiler)
            if payload.is_whole:
                self._finished.add(report.nodeid)
            self.refusal = self.refusal or payload.refusal
            self._checkpoint()

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if session.config.option.collectonly or (self._in_project and not self._expected):
            return
        status = self._finish(exitstatus)
        # In a project, our verdict can only make pytest's worse.
        session.exitstatus = max(int(session.exitstatus), status) if self._in_project else status

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if self.results is not None:
            terminalreporter.section("torch-parity")
            verdict, verbose = (
                judge_run(self.results, self.baseline),
                terminalreporter.verbosity > 0,
            )
            self.print_summary(
                verdict, terminalreporter.line, verbose or not self._in_project, verbose
            )

    def pytest_unconfigure(self, config: pytest.Config) -> None:
        """pytest's own last line can be "2 passed" when the gate fails, as after Ctrl-C."""
        reporter = config.pluginmanager.get_plugin("terminalreporter")
        if reporter and self.results and not self.results.passed:
            reporter.line(f"torch-parity: {verdict_line(self.results)}", red=True)

    def print_summary(
        self, verdict: Verdict, write: Callable[..., None], with_tables: bool, verbose: bool
    ) -> None:
        """Prints the end of the run. `write` takes a line, and `red` and `green`."""
        # Annotations come first, so that the verdict is the last line of a CI log too.
        publish_to_github(verdict.results, self.baseline)
        for line in summary_lines(verdict, with_tables, verbose):
            is_bad = line.startswith(("FAILED", "PROBLEM"))
            write(line, green=line.startswith("PASSED"), red=is_bad)
        if self.refusal:
            print(f"error: {self.refusal}", file=sys.stderr)

    @property
    def tally(self) -> tuple[int, int]:
        """How many cases have run so far, and how many of them fail."""
        return len(self._found.cases), self._failing

    def _conclude(self, complete: bool) -> Results:
        cases = [*self._found.cases, *self.checks.interrupted]
        problems, sources = self._found.problems, self._found.sources_run
        return conclude(
            self.suite, cases, problems, complete, self._started, self.baseline, sources
        )

    def _checkpoint(self) -> None:
        if time.monotonic() >= self._next_checkpoint:
            before = time.process_time()
            with suppress(ParityError):  # The last write, at the end, reports it.
                self.write_incomplete_results()
            cost = time.process_time() - before
            self._next_checkpoint = time.monotonic() + cost * _CHECKPOINT_SPACING

    def _finish(self, pytest_status: int) -> int:
        """Writes the results, and returns the exit status."""
        ended_well = pytest_status in (0, 1, pytest.ExitCode.NO_TESTS_COLLECTED)
        complete = ended_well and self._expected <= self._finished
        if self._compilers:
            self.suite.environment.compiler = ", ".join(sorted(self._compilers))
        self.results = results = self._conclude(complete)
        add_explanations(results, self.suite)
        results.api_seconds = {api: round(self._seconds[api], 3) for api in sorted(self._seconds)}
        try:
            settings = self.suite.settings
            keeps_baseline = settings.replaces_baseline and obstacle(results)
            if settings.results_file and not keeps_baseline:
                write_results(results, settings.results_file)
        except ParityError as error:
            self.refusal = str(error)
        if complete and not results.passed and not results.ran_cases and not results.problems:
            nothing = "nothing was compared: no case was selected, or all were skipped"
            self.refusal = self.refusal or nothing
        return 2 if self.refusal else 0 if results.passed and not self._others_failed else 1
