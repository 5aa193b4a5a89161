"""Emits the tests, builds before any worker starts, gathers the results and closes the gate."""

import sys
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import execnet
import pytest

from torch_parity.cases.describe import describe
from torch_parity.cases.materialise import materialise
from torch_parity.errors import ParityError
from torch_parity.files import is_stream, refuse_to_overwrite
from torch_parity.generate.tests import EmittedTest, emit_tests
from torch_parity.plugin.checks import PROPERTY, Checks, Delivery, stop
from torch_parity.plugin.shipment import Shipment
from torch_parity.plugin.worker import Orders
from torch_parity.reports.changes_text import render_changes
from torch_parity.reports.github import publish_to_github
from torch_parity.reports.terminal import summary_lines
from torch_parity.results import CaseResult, Problem, Results, read_results
from torch_parity.settings import Settings
from torch_parity.suite.suite import Suite
from torch_parity.suite.verdict import conclude
from torch_parity.versions import untested_notice

# A checkpoint waits this many times as long as the last one took.
_CHECKPOINT_SPACING = 100


class Controller:
    def __init__(self, settings: Settings, folder: Path) -> None:
        self._started = datetime.now(UTC)
        self._settings = settings
        if settings.results_file:
            refuse_to_overwrite([*settings.specs, *settings.known], [settings.results_file])
        self._baseline = read_results(settings.baseline) if settings.baseline else None
        self.suite = Suite(settings, show_progress)
        self.checks = Checks(lambda: self.suite, show_progress, self._baseline)
        self._folder = folder
        self._compilers: set[str] = set()
        environment = self.suite.environment
        if notice := untested_notice(environment.python_torch, environment.libtorch):
            show_progress(notice)
        emit_tests(self._tests(), folder)
        self._cases: list[CaseResult] = []
        self._problems: list[Problem] = []
        self._expected: set[str] = set()
        self._finished: set[str] = set()
        self._refusal: str | None = None
        self._results: Results | None = None
        self._session: pytest.Session | None = None
        self._next_checkpoint = 0.0

    def _tests(self) -> Iterator[EmittedTest]:
        chosen = self.suite.chosen
        for case in chosen.written.values():
            summary = self.suite.skip_reason(case) or describe(materialise(case))
            yield EmittedTest(case.place.file, case.api, "check", case.id, case.model.name, summary)
        for case in {case.api: case for case in reversed(chosen.varied.values())}.values():
            summary = "Every variant derived from this API's written cases."
            yield EmittedTest(
                case.place.file, case.api, "check_variants", case.api, "derived variants", summary
            )
        for name, case in chosen.single_variants.items():
            yield EmittedTest(
                case.place.file,
                case.api,
                "check_variant",
                name,
                name.partition("/")[2],
                "One variant.",
            )
        for api in chosen.samples:
            summary = "PyTorch's own samples of this API."
            yield EmittedTest("samples", api, "check_samples", api, "samples", summary)

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionstart(self, session: pytest.Session) -> Generator[None, None, None]:
        self._session = session
        option = session.config.option
        places = getattr(option, "tx", None) if getattr(option, "dist", "no") != "no" else None
        runs_here = not places or any(
            not _is_remote(execnet.XSpec(p.split("*")[-1])) for p in places
        )
        if runs_here and not option.collectonly:
            try:
                self._write_incomplete_results()
                self.suite.build(self.suite.chosen.sources(), show_progress)
            except ParityError as error:
                stop(error)
        try:
            return (yield)
        except (execnet.HostNotFound, execnet.RemoteError, EOFError, OSError) as error:
            if not places:
                raise
            stop(_no_worker(error))

    def _write_incomplete_results(self) -> None:
        """A run that is killed leaves what it has found, and not the last run's pass."""
        path, baseline = self._settings.results_file, self._settings.baseline
        if path and not is_stream(path) and not (baseline and baseline.resolve() == path.resolve()):
            conclude(self.suite, self._cases, self._problems, False, self._started, None).write(
                path
            )

    def _checkpoint(self) -> None:
        if time.monotonic() >= self._next_checkpoint:
            before = time.process_time()
            with suppress(ParityError):  # The last write, at the end, reports it.
                self._write_incomplete_results()
            cost = time.process_time() - before
            self._next_checkpoint = time.monotonic() + cost * _CHECKPOINT_SPACING

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        orders = Orders(settings=self._settings, baseline=self._baseline)
        if self._baseline is not None:  # A case without findings excuses nothing.
            cases = [case for case in self._baseline.cases if case.findings or case.fails_gate]
            orders.baseline = self._baseline.model_copy(update={"cases": cases})
        if _is_remote(node.gateway.spec):
            orders.shipment = Shipment.of(self._settings, self._folder, self.suite.environment)
        node.workerinput[PROPERTY] = orders.model_dump_json()

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error and self._session and not hasattr(node, "workerinfo"):
            self._refusal = self._session.shouldstop = str(_no_worker(error))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._expected |= {item.nodeid for item in session.items}

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._expected.update(ids)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        sent = [value for name, value in report.user_properties if name == PROPERTY]
        if report.when != "call":
            return
        for delivery in (Delivery.model_validate_json(str(text)) for text in sent):
            self._cases += delivery.cases
            self._problems += delivery.problems
            self._compilers.add(delivery.compiler or self.suite.environment.compiler)
            if delivery.is_whole:
                self._finished.add(report.nodeid)
            if delivery.refusal and self._session:
                self._refusal = self._session.shouldstop = delivery.refusal
        self._checkpoint()

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if session.config.option.collectonly:
            return
        self._cases += self.checks.interrupted
        ours = {n for n in self._expected if "test_spec_" in n or "test_surface" in n}
        ended_well = exitstatus in (0, 1, pytest.ExitCode.NO_TESTS_COLLECTED)
        complete = ended_well and ours <= self._finished
        if self._compilers:
            self.suite.environment.compiler = ", ".join(sorted(self._compilers))
        self._results = results = conclude(
            self.suite, self._cases, self._problems, complete, self._started, self._baseline
        )
        try:
            if self._settings.results_file:
                results.write(self._settings.results_file)
        except ParityError as error:
            self._refusal = str(error)
        if complete and not results.passed and not results.ran_cases and not results.problems:
            self._refusal = "nothing was compared: no case was selected, or all were skipped"
        others_failed = (
            session.testsfailed > 0 and self._expected != ours and self._baseline is None
        )
        session.exitstatus = (
            2 if self._refusal else 0 if results.passed and not others_failed else 1
        )

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._results is None:
            return
        terminalreporter.section("torch-parity")
        if self._baseline is not None:
            terminalreporter.line(render_changes(self._baseline, self._results))
        for line in summary_lines(self._results):
            terminalreporter.line(
                line, green=line.startswith("PASSED"), red=line.startswith(("FAILED", "PROBLEM"))
            )
        if self._refusal:
            print(f"error: {self._refusal}", file=sys.stderr)
        publish_to_github(self._results, self._baseline)


def _is_remote(place: execnet.XSpec) -> bool:
    """A worker that starts in another folder cannot follow our relative paths either."""
    return bool(place.ssh or place.socket or place.via or place.chdir or place.vagrant_ssh)


def _no_worker(error: object) -> ParityError:
    cause = (str(error).strip() or type(error).__name__).splitlines()[-1]
    return ParityError(
        f"a worker did not start: {cause}. It needs ssh without a password, and torch-parity "
        "installed for the Python that `//python=` names"
    )


def show_progress(message: str) -> None:
    print(f"torch-parity: {message}", file=sys.stderr, flush=True)
