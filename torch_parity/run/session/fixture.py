"""The `parity` fixture, which emitted tests call in whichever process runs them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

import pytest
from pydantic import BaseModel

from torch_parity.harness.build import Harness, Progress
from torch_parity.results.changes import Excuses
from torch_parity.run.surface import surface_problems
from torch_parity.support.errors import ParityError
from torch_parity.harness.servers import PythonServer
from torch_parity.reports.terminal import failure_text
from torch_parity.results.model import CaseResult, Problem, Results
from torch_parity.run.execution import Execution
from torch_parity.run.suite import Suite

PROPERTY = "torch_parity"
_EXCUSED = "as in the baseline"


class Delivery(BaseModel):
    """What one test sends to the controller, as one JSON string: xdist carries only plain types."""

    cases: list[CaseResult] = []
    problems: list[Problem] = []
    refusal: str | None = None
    """Why the run cannot go on."""
    is_whole: bool = False
    compiler: str = ""
    """That of a worker on another machine."""


@dataclass(frozen=True)
class Remote:
    """What a worker on another machine needs to report in the controller's terms."""

    host: str
    file_names: dict[str, str]
    rerun_flags: list[str]

    def rename_files(self, delivery: Delivery) -> None:
        sources = [*(c.source for c in delivery.cases), *(p.source for p in delivery.problems)]
        for source in filter(None, sources):
            source.file = self.file_names.get(source.file, source.file)


def _xfail(reason: str) -> NoReturn:
    """Without the traceback, which pytest would take longer to format than the case took."""
    raise pytest.xfail.Exception(reason, pytrace=False)


class Checks:
    def __init__(
        self,
        load: Callable[[], Suite],
        progress: Progress,
        baseline: Results | None,
        remote: Remote | None = None,
    ) -> None:
        self.excuses = Excuses(baseline)
        self.remote = remote
        self.interrupted: list[CaseResult] = []
        """What a test had found when Ctrl-C ended it. pytest makes no report of that test."""
        self.apis: set[str] | None = None
        """Those whose tests will run, if pytest has selected fewer than the suite."""
        self.python_server = PythonServer
        self._load = load
        self._harness: Harness | None = None
        self._cannot_start: ParityError | None = None
        self._progress = progress
        self._execution: Execution | None = None

    @cached_property
    def suite(self) -> Suite:
        """Loaded by the first test, which can tell the controller why it could not be."""
        return self._load()

    def harness(self) -> Harness:
        if self._harness is None:
            cases = (c for c in self.suite.chosen.sources() if not self.apis or c.api in self.apis)
            self._harness = self.suite.build(cases, self._progress)
        return self._harness

    def execution(self) -> Execution:
        if self._cannot_start:  # Every further test would compile the same error again.
            raise self._cannot_start
        if self._execution is None:
            try:
                self._execution = Execution(self.suite, self.harness(), self.python_server)
            except ParityError as error:
                self._cannot_start = error
                raise
        return self._execution

    @pytest.fixture
    def parity(self, request: pytest.FixtureRequest) -> "Parity":
        return Parity(self, request.node)

    def pytest_unconfigure(self) -> None:
        if self._execution is not None:
            self._execution.close()


class Parity:
    def __init__(self, checks: Checks, item: pytest.Item) -> None:
        self._checks = checks
        self._item = item

    def check(self, case_id: str) -> None:
        self._one(lambda execution: execution.written(execution.suite.library.cases[case_id]))

    def check_variant(self, case_id: str) -> None:
        self._one(lambda execution: execution.single_variant(case_id))

    def check_variants(self, api: str) -> None:
        if not self._run(lambda execution: execution.variants(api)):
            pytest.skip("no written case returns on both sides")

    def check_samples(self, api: str) -> None:
        results = self._run(lambda execution: execution.samples(api))
        if all(result.status == "skip" for result in results):
            pytest.skip("; ".join(dict.fromkeys(result.reason for result in results)))

    def check_surface(self) -> None:
        with self._delivering() as delivery:
            delivery.problems = list(surface_problems(self._checks.suite))
        if new := [p for p in delivery.problems if not self._checks.excuses.problem(p)]:
            pytest.fail("\n".join(problem.message for problem in new), pytrace=False)
        if delivery.problems:
            _xfail(_EXCUSED)

    def _one(self, run: Callable[[Execution], CaseResult]) -> None:
        (result,) = self._run(lambda execution: [run(execution)])
        if result.status == "skip":
            pytest.skip(result.reason)
        if result.known:
            _xfail(f"known: {', '.join(result.known)}")

    def _run(self, run: Callable[[Execution], Iterable[CaseResult]]) -> list[CaseResult]:
        checks = self._checks
        with self._delivering() as delivery:
            for result in run(checks.execution()):
                delivery.cases.append(result)
        failures = [case for case in delivery.cases if case.fails_gate]
        if new := [case for case in failures if not checks.excuses.case(case)]:
            remote = checks.remote
            flags = remote.rerun_flags if remote else checks.suite.settings.rerun_flags()
            causes = {entry: checks.suite.known.cause(entry) for c in new for entry in c.causes}
            pytest.fail(failure_text(new, flags, causes), pytrace=False)
        if failures:
            _xfail(_EXCUSED)
        return delivery.cases

    @contextmanager
    def _delivering(self) -> Iterator[Delivery]:
        """What was found is kept also if the test ends early."""
        delivery, remote = Delivery(), self._checks.remote
        try:
            yield delivery
            delivery.is_whole = True
            delivery.compiler = self._checks.suite.environment.compiler if remote else ""
        except ParityError as error:
            delivery.refusal = f"the worker on {remote.host}: {error}" if remote else str(error)
        except KeyboardInterrupt:
            self._checks.interrupted = delivery.cases
            raise
        finally:
            if remote:
                remote.rename_files(delivery)
            self._item.user_properties.append(
                (PROPERTY, delivery.model_dump_json(exclude_defaults=True))
            )
        if delivery.refusal:
            pytest.fail(delivery.refusal, pytrace=False)
