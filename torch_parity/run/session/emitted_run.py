"""Runs emitted tests: it builds, emits them, and tells xdist's workers what to run."""

import sys
from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import execnet
import pytest

from torch_parity.results.storage import to_json
from torch_parity.run.session.emitting import render_tests, write_emitted
from torch_parity.run.session.fixture import PAYLOAD, ParityFixture
from torch_parity.run.session.options import HAS_A_RUN, refusing
from torch_parity.run.session.planning import plan_tests
from torch_parity.run.session.remote import RemoteBundle
from torch_parity.run.session.session import Session
from torch_parity.run.session.worker import WorkerConfig
from torch_parity.run.settings import Settings
from torch_parity.support import cache
from torch_parity.support.errors import ParityError
from torch_parity.support.text import show_progress

if TYPE_CHECKING:
    from xdist.workermanage import WorkerController

_STOPPED = "the run cannot go on"


class EmittedRun:
    """The plugin of `torch-parity run`, and of pytest in a checkout of torch-parity."""

    def __init__(self, settings: Settings, folder: Path) -> None:
        self.session = session = Session(settings, self._is_emitted, show_progress)
        self.plugins = [self, session, session.checks, ParityFixture(session.checks)]
        self._folder = folder
        self._texts, self._apis = render_tests(plan_tests(session.suite))
        self.file_names = [*self._texts, "test_surface.py"]
        self._lock = ExitStack()
        self._collecting: set[object] = set()
        """The workers that have yet to collect the tests."""

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[HAS_A_RUN] = True

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionstart(self, session: pytest.Session) -> Generator[None, None, None]:
        self._pytest, option = session, session.config.option
        session.config.add_cleanup(self._lock.close)
        places = getattr(option, "tx", []) if getattr(option, "dist", "no") != "no" else []
        remote = [_is_remote(execnet.XSpec(place.split("*")[-1])) for place in places]
        self._skips_build = option.collectonly or all(remote or [False])
        with refusing():
            if any(remote):
                self.session.suite.refuse_ports("a worker on another machine")
            if not option.collectonly:
                self.session.write_incomplete_results()
            self._emit()
        try:
            return (yield)
        except (execnet.HostNotFound, execnet.RemoteError, EOFError, OSError) as error:
            if not places:
                raise
            with refusing():
                raise _no_worker(error, any(remote)) from None

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: "WorkerController") -> None:
        suite, baseline = self.session.suite, self.session.baseline
        config = WorkerConfig(settings=suite.settings)
        if baseline is not None:  # A case without findings excuses nothing.
            cases = [case for case in baseline.cases if case.findings or case.fails_gate]
            config.baseline = to_json(replace(baseline, cases=cases)).decode()
        if _is_remote(node.gateway.spec):
            config.bundle = RemoteBundle.of(suite.settings, self._texts, suite.environment)
        node.workerinput[PAYLOAD] = config.model_dump_json()
        self._collecting.add(node)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: "WorkerController", error: object) -> None:
        self._collected_by(node)
        if error and not hasattr(node, "workerinfo"):
            self.session.refusal = str(_no_worker(error, _is_remote(node.gateway.spec)))
            self._pytest.shouldstop = _STOPPED

    def pytest_collection_finish(self) -> None:
        self._lock.close()
        self._build()

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(
        self, node: "WorkerController", ids: list[str]
    ) -> None:
        self._collected_by(node)
        classes = {name.rpartition("::")[0].rpartition("/")[2] for name in ids}
        self.session.checks.apis = {api for name, api in self._apis.items() if name in classes}
        if not self._collecting:
            self._build()

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self) -> None:
        if self.session.refusal:
            self._pytest.shouldstop = _STOPPED

    def _is_emitted(self, nodeid: str) -> bool:
        return Path(nodeid.partition("::")[0]).name in self.file_names

    def _emit(self) -> None:
        """Another run may emit other tests here, so it must wait until these are collected."""
        waiting = partial(show_progress, f"waiting for another run to collect {self._folder}")
        try:
            self._lock.enter_context(cache.locked(self._folder / ".emitting", waiting))
            write_emitted(self._texts, self._folder)
        except OSError as error:
            raise ParityError(f"cannot write in {self._folder}: {error.strerror}") from None

    def _collected_by(self, node: object) -> None:
        self._collecting.discard(node)
        if not self._collecting:
            self._lock.close()

    def _build(self) -> None:
        checks = self.session.checks
        if not self._skips_build and checks.apis != set():
            with refusing():
                try:
                    checks.build()
                except ParityError:  # No case has run, so there is nothing to sum up.
                    self._pytest.config.pluginmanager.unregister(self.session)
                    raise


def _is_remote(place: execnet.XSpec) -> bool:
    """A worker that starts in another folder cannot follow our relative paths either."""
    return bool(place.ssh or place.socket or place.via or place.chdir or place.vagrant_ssh)


def _no_worker(error: object, is_remote: bool) -> ParityError:
    cause = (str(error).strip() or type(error).__name__).splitlines()[-1]
    message = f"a worker did not start: {cause.rstrip('.')}"
    if is_remote:
        message += (
            ". It needs ssh without a password, and torch-parity installed for the Python that "
            "`//python=` names"
        )
    elif hiding := files_hiding_modules():
        message += (
            f". It imports {', '.join(hiding)} from this folder, in place of the module of that "
            "name. Rename that, or run from another folder"
        )
    return ParityError(message)


def files_hiding_modules() -> list[str]:
    """Returns the files here that a new Python would import in place of a module that we use."""
    found = {path.stem: path for path in Path().glob("*.py")}
    found |= {path.parent.name: path for path in Path().glob("*/__init__.py")}
    used = {name: getattr(sys.modules.get(name), "__file__", None) for name in found}
    hiding = (name for name, file in used.items() if file and not found[name].samefile(file))
    return sorted(str(found[name]) for name in hiding if name != "__main__")
