"""The `parity` fixture, which emitted tests call in whichever process runs them."""

from collections.abc import Callable, Iterable
from typing import NoReturn

import pytest
from pydantic import BaseModel

from torch_parity.builder.build import Progress
from torch_parity.coverage.gaps import surface_problems
from torch_parity.errors import ParityError
from torch_parity.reports.terminal import failure_text
from torch_parity.results import CaseResult, Problem
from torch_parity.settings import Settings
from torch_parity.suite.execution import Execution
from torch_parity.suite.suite import Suite

PROPERTY = "torch_parity"


class Delivery(BaseModel):
    """What one test sends to the controller, as one JSON string: xdist carries only plain types."""

    cases: list[CaseResult] = []
    problems: list[Problem] = []
    refusal: str | None = None
    """Why the run cannot go on."""
    is_whole: bool = False


def stop(error: ParityError) -> NoReturn:
    pytest.exit(f"error: {error}", returncode=2)


class Checks:
    def __init__(self, suite: Suite, progress: Progress) -> None:
        self.suite = suite
        self._progress = progress
        self._execution: Execution | None = None

    @staticmethod
    def from_controller(sent: str) -> "Checks":
        return Checks(Suite(Settings.model_validate_json(sent)), lambda _: None)

    def execution(self) -> Execution:
        if self._execution is None:
            harness = self.suite.build(self.suite.chosen.sources(), self._progress)
            self._execution = Execution(self.suite, harness)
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
        written = self._checks.suite.library.cases[case_id]
        self._one(lambda execution: execution.written(written))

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
        problems = list(surface_problems(self._checks.suite))
        self._deliver(Delivery(problems=problems, is_whole=True))
        if problems:
            pytest.fail("\n".join(problem.message for problem in problems), pytrace=False)

    def _one(self, run: Callable[[Execution], CaseResult]) -> None:
        (result,) = self._run(lambda execution: [run(execution)])
        if result.status == "skip":
            pytest.skip(result.reason)
        if result.known:
            pytest.xfail(f"known: {', '.join(result.known)}")

    def _run(self, run: Callable[[Execution], Iterable[CaseResult]]) -> list[CaseResult]:
        delivery = Delivery()
        try:
            for result in run(self._checks.execution()):
                delivery.cases.append(result)
            delivery.is_whole = True
        except ParityError as error:
            delivery.refusal = str(error)
        finally:
            self._deliver(delivery)
        if delivery.refusal:
            pytest.fail(delivery.refusal, pytrace=False)
        if failures := [case for case in delivery.cases if case.fails_gate]:
            pytest.fail(
                failure_text(failures, self._checks.suite.settings.rerun_flags()), pytrace=False
            )
        return delivery.cases

    def _deliver(self, delivery: Delivery) -> None:
        self._item.user_properties.append(
            (PROPERTY, delivery.model_dump_json(exclude_defaults=True))
        )
