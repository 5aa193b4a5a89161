"""Emits the tests, builds before any worker starts, and gives the workers their orders."""

import sys
from collections.abc import Generator, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import execnet
import pytest

from torch_parity.run.entry_warnings import own_entries_warnings
from torch_parity.support.errors import ParityError
from torch_parity.run.session.emitting import EmittedTest, emit_tests
from torch_parity.plugin import refuse
from torch_parity.run.session.fixture import PROPERTY, Checks
from torch_parity.run.session.gate import Gate, checked_baseline
from torch_parity.run.session.remote import Shipment
from torch_parity.run.session.worker import Orders
from torch_parity.reports.wording import printable
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.support.versions import untested_notice

_STOPPED = "the run cannot go on"


class Controller:
    def __init__(self, settings: Settings, folder: Path) -> None:
        started = datetime.now(UTC)
        self._settings = settings
        self._baseline = checked_baseline(settings)
        self.suite = Suite(settings, show_progress)
        self.checks = Checks(lambda: self.suite, show_progress, self._baseline)
        self._folder = folder
        self._gate = Gate(self.checks, self._baseline, _is_ours, started)
        environment = self.suite.environment
        if notice := untested_notice(environment.python_torch, environment.libtorch):
            show_progress(notice)
        for warning in own_entries_warnings(self.suite):
            show_progress(f"warning: {printable(warning)}")
        emit_tests(self._tests(), folder)
        self._session: pytest.Session | None = None

    def _tests(self) -> Iterator[EmittedTest]:
        chosen = self.suite.chosen
        for check, argument, case in chosen.checks():
            title, summary = argument.partition("/")[2], "One variant."
            if check == "check":
                summary = self.suite.skip_reason(case) or self.suite.descriptions[case.id]
            elif check == "check_variants":
                title = "derived variants"
                summary = "Every variant derived from this API's written cases."
            yield EmittedTest(case.place.file, case.api, check, argument, title, summary)
        for api in chosen.samples:
            summary = "PyTorch's own samples of this API."
            yield EmittedTest("samples", api, "check_samples", api, "samples", summary)

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionstart(self, session: pytest.Session) -> Generator[None, None, None]:
        self._session = session
        option = session.config.option
        places = getattr(option, "tx", None) if getattr(option, "dist", "no") != "no" else None
        remote = [_is_remote(execnet.XSpec(place.split("*")[-1])) for place in places or ()]
        try:
            if any(remote):
                self.suite.refuse_ports("a worker on another machine")
            if not option.collectonly:
                self._gate.write_incomplete_results()
                if not places:
                    self.checks.execution()  # libtorch then loads while pytest collects.
                elif not all(remote):
                    self.checks.harness()
        except ParityError as error:
            refuse(error)
        try:
            return (yield)
        except (execnet.HostNotFound, execnet.RemoteError, EOFError, OSError) as error:
            if not places:
                raise
            refuse(_no_worker(error))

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
            self._gate.refusal, self._session.shouldstop = str(_no_worker(error)), _STOPPED

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._gate.expect([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._gate.expect(ids)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._gate.receive(report)
        if self._gate.refusal and self._session:
            self._session.shouldstop = _STOPPED

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if not session.config.option.collectonly:
            session.exitstatus = self._gate.close(exitstatus)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        self._gate.summarise(terminalreporter)


def _is_ours(nodeid: str) -> bool:
    file = nodeid.partition("::")[0]
    return "test_spec_" in file or "test_surface" in file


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
