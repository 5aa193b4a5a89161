"""The output of `torch-parity run`, in place of pytest's dots and its report of every test."""

import os
import sys
import time
from collections.abc import Generator
from contextlib import ExitStack

import click
import pytest

from torch_parity.reports.failures import full_failures
from torch_parity.reports.verdict import judge_run
from torch_parity.results.storage import from_json
from torch_parity.run.session.fixture import PAYLOAD, TestPayload
from torch_parity.run.session.session import Session
from torch_parity.support.text import count, show_progress

_SECONDS_BETWEEN_LINES = 60
_MAX_FAULTS = 5


class Console:
    """The plugin that shows a run's progress, a few failures and the summary."""

    def __init__(self, session: Session, verbose: bool) -> None:
        self._session, self._verbose = session, verbose
        self._faults: list[str] = []
        """The failures that no case's result explains, such as a worker that has died."""
        self._total = self._done = 0
        self._next_line = 0.0
        self._bar = ExitStack()
        self._advance = self._log_progress

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.pluginmanager.unregister(name="terminalreporter")
        config.add_cleanup(self._bar.close)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._total = len(session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._total = len(ids)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._faults.append(f"ERROR collecting {report.nodeid}\n{report.longreprtext}")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and not _has_whole_results(report):
            self._faults.append(f"ERROR {report.nodeid}\n{report.longreprtext}")
        if report.when == "teardown":
            if not self._done:  # Until now the build has had the terminal.
                self._start_progress()
            self._done += 1
            self._advance()

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionfinish(self) -> Generator[None, None, None]:
        self._bar.close()
        yield
        try:
            self._report()
        except BrokenPipeError:  # As after `| head`. The exit status must still be the verdict's.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _report(self) -> None:
        session = self._session
        if not session.refusal:  # It is then the one fault, which every test repeats.
            for fault in self._faults[:_MAX_FAULTS]:
                click.echo(f"{fault}\n")
        if (results := session.results) is None:
            return
        verdict = judge_run(results, session.baseline)
        failing = [group for group in verdict.gate.regressed_groups() if group.is_failing]
        for line in full_failures(failing, results.rerun_flags, results.causes, self._verbose):
            click.echo(line)
        session.print_summary(verdict, _echo, with_tables=True, verbose=self._verbose)

    def _start_progress(self) -> None:
        self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
        if sys.stderr.isatty():
            shown = click.progressbar(
                range(self._total), file=sys.stderr, item_show_func=lambda _: self._tally()
            )
            bar = self._bar.enter_context(shown)
            self._advance = lambda: bar.update(1)

    def _log_progress(self) -> None:
        """A log has no bar, but should show that a long run is alive."""
        if time.monotonic() >= self._next_line:
            self._next_line += _SECONDS_BETWEEN_LINES
            show_progress(f"{self._done / self._total:.0%} done: {self._tally()}")

    def _tally(self) -> str:
        cases, failing = self._session.tally
        return count(cases, "case") + (f", {failing:,} failing" if failing else "")


def _has_whole_results(report: pytest.TestReport) -> bool:
    sent = vars(report).get(PAYLOAD)
    return bool(sent and from_json(sent, TestPayload).is_whole)


def _echo(line: str, red: bool = False, green: bool = False) -> None:
    click.secho(line, fg="red" if red else "green" if green else None)
