"""The `parity` fixture, which tests call in whichever process runs them."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn

import pytest

from torch_parity.harness.servers import PythonServer
from torch_parity.reports.failures import failure_text
from torch_parity.results.case_result import CaseResult
from torch_parity.results.changes import BaselineFilter
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Problem, Results
from torch_parity.results.storage import to_json
from torch_parity.run.execution import Execution
from torch_parity.run.suite import Built, Suite
from torch_parity.run.surface import surface_problems
from torch_parity.support.errors import Location, ParityError
from torch_parity.support.text import Progress

PAYLOAD = "torch_parity"
"""The attribute of a test's report that carries its results. JUnit XML would embed a property."""

_PAYLOAD_KEY = pytest.StashKey[bytes]()
_EXCUSED = "as in the baseline"


@dataclass
class TestPayload:
    """What one test sends to the session, as JSON: xdist carries only plain types."""

    cases: list[CaseResult] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    refusal: str | None = None
    """Why the run cannot go on."""
    is_whole: bool = False
    sources_run: set[str] = field(default_factory=set)
    """Those of a patch whose code has run."""
    compiler: str = ""
    """That of a worker on another machine."""


@dataclass(frozen=True)
class Remote:
    """What a worker on another machine needs to report in the controller's terms."""

    host: str
    file_names: dict[str, str]
    rerun_flags: list[str]

    def rename_files(self, payload: TestPayload) -> None:
        """Replaces the names of this worker's copies by those of the controller's files."""
        located: list[CaseResult | Problem] = [*payload.cases, *payload.problems]
        for found in located:
            if place := found.source:
                found.source = Location(self.file_names.get(place.file, place.file), place.line)


class Checks:
    """The plugin of each process that runs tests. It builds and starts the servers on first use."""

    def __init__(
        self,
        load: Callable[[], Suite],
        progress: Progress,
        baseline: Results | None,
        remote: Remote | None = None,
        python_server: type[PythonServer] = PythonServer,
    ) -> None:
        self.baseline, self.remote = BaselineFilter(baseline), remote
        self.interrupted: list[CaseResult] = []
        """What a test had found when Ctrl-C ended it. pytest makes no report of that test."""
        self.apis: set[str] | None = None
        """Those whose tests pytest has selected, once it has."""
        self.examples: set[str] = set()
        """The variants and samples whose own test pytest has selected."""
        self._load, self._progress, self._python_server = load, progress, python_server
        self._built: Built | None = None
        self._execution: Execution | ParityError | None = None

    @cached_property
    def suite(self) -> Suite:
        """Loaded by the first test, which can tell the controller why it could not be."""
        return self._load()

    def build(self) -> Built:
        """Compiles what the selected tests need, unless that is done."""
        self._built = self._built or self.suite.build(self._progress, self.apis)
        return self._built

    def execution(self) -> Execution:
        """Returns this process's servers. An error is kept, so that it is compiled once."""
        if self._execution is None:
            try:
                self._execution = Execution(self.suite, self.build(), self._python_server)
            except ParityError as error:
                self._execution = error
        if isinstance(self._execution, ParityError):
            raise self._execution
        return self._execution

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "parity_example(id): runs a known entry's example")

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        marks = (mark for item in session.items for mark in item.iter_markers("parity_example"))
        self.examples = {mark.args[0] for mark in marks}
        owners = (getattr(item, "cls", item) for item in session.items)
        self.apis = {api for owner in owners if isinstance(api := getattr(owner, "api", None), str)}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if _PAYLOAD_KEY in item.stash:
            setattr(report, PAYLOAD, item.stash[_PAYLOAD_KEY])
            del item.stash[_PAYLOAD_KEY]
        return report

    def pytest_unconfigure(self) -> None:
        if isinstance(self._execution, Execution):
            self._execution.close()


@dataclass
class Parity:
    """What a test calls. Each method fails, skips or xfails the test as its results say."""

    _checks: Checks
    _item: pytest.Item

    def check(self, case_id: str) -> None:
        """Checks a written case, or one variant of it."""
        self._one(lambda execution: [execution.run_named(CaseId(case_id))])

    def check_example(self, case_id: str) -> None:
        """Checks the variant or sample that a known entry gives as its example."""
        example = CaseId(case_id)
        run = Execution.run_variants if example.variant else Execution.run_samples
        self._one(lambda execution: run(execution, example.api, example.__eq__))

    def check_variants(self, api: str) -> None:
        """Checks an API's derived variants."""
        if not self._run(lambda execution: execution.run_variants(api, self._has_no_own_test)):
            pytest.skip("no written case returns on both sides")

    def check_samples(self, api: str) -> None:
        """Checks PyTorch's samples of an API."""
        results = self._run(
            lambda execution: execution.run_samples(api, self._has_no_own_test),
            lambda suite: suite.entries_without_their_sample(api),
        )
        if all(result.status == "skip" for result in results):
            pytest.skip("; ".join(dict.fromkeys(result.reason for result in results)))

    def check_surface(self) -> None:
        """Checks that every gap between the frontends is on record."""
        with self._reporting() as payload:
            payload.problems = list(surface_problems(self._checks.suite))

    def _has_no_own_test(self, case_id: CaseId) -> bool:
        return case_id not in self._checks.examples

    def _one(self, run: Callable[[Execution], Iterable[CaseResult]]) -> None:
        results = self._run(run)
        if not results or results[0].status == "skip":
            pytest.skip(results[0].reason if results else "this variant is not derived here")
        if results[0].known:
            _xfail(f"known: {', '.join(results[0].known)}")

    def _run(
        self,
        run: Callable[[Execution], Iterable[CaseResult]],
        find_problems: Callable[[Suite], Iterable[Problem]] = lambda _: (),
    ) -> list[CaseResult]:
        with self._reporting() as payload:
            execution = self._checks.execution()
            payload.problems += find_problems(execution.suite)
            for result in run(execution):
                payload.cases.append(result)
                payload.problems += execution.stale_entries(result)
            payload.sources_run = execution.sources_run()
        return payload.cases

    @contextmanager
    def _reporting(self) -> Iterator[TestPayload]:
        """Sends what the block found to the session, even if it ends early, and then judges it."""
        payload, remote = TestPayload(), self._checks.remote
        try:
            yield payload
            payload.is_whole = True
            payload.compiler = self._checks.suite.environment.compiler if remote else ""
        except ParityError as error:
            payload.refusal = f"the worker on {remote.host}: {error}" if remote else str(error)
        except KeyboardInterrupt:
            self._checks.interrupted = payload.cases
            raise
        finally:
            if remote:
                remote.rename_files(payload)
            self._item.stash[_PAYLOAD_KEY] = to_json(payload)
        if payload.refusal:
            pytest.fail(payload.refusal, pytrace=False)
        self._judge(payload)

    def _judge(self, payload: TestPayload) -> None:
        checks = self._checks
        failures = [case for case in payload.cases if case.fails_gate]
        # What a patch makes stale is fixed. The session finds those that are stale without it.
        problems = [p for p in payload.problems if p.kind != "stale" or not checks.suite.patch]
        texts = [p.message for p in problems if not checks.baseline.problem(p)]
        if new := [case for case in failures if not checks.baseline.case(case)]:
            remote, settings = checks.remote, checks.suite.settings
            flags = remote.rerun_flags if remote else settings.rerun_flags()
            causes = {entry: checks.suite.known.cause(entry) for c in new for entry in c.causes}
            texts.insert(0, failure_text(new, flags, causes))
        if texts:
            pytest.fail("\n".join(texts), pytrace=False)
        if failures or problems:
            _xfail(_EXCUSED)


@dataclass(eq=False)
class ParityFixture:
    """The plugin with the fixture for emitted tests. A project may have its own of that name."""

    _checks: Checks

    @pytest.fixture
    def parity(self, request: pytest.FixtureRequest) -> Parity:
        """Runs cases on both sides."""
        return Parity(self._checks, request.node)


def _xfail(reason: str) -> NoReturn:
    """Without the traceback, which pytest would take longer to format than the case took."""
    raise pytest.xfail.Exception(reason, pytrace=False)
