"""Runs each API's cases to find what they cover."""

import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor

import torch

from torch_parity.harness.build import Harness, Progress
from torch_parity.commands.coverage.model import ApiCoverage, Coverage, Group, Totals
from torch_parity.commands.coverage.sensitivity import fails_without, sets
from torch_parity.commands.coverage.surface import surface_of
from torch_parity.run.execution import Execution
from torch_parity.run.suite import Suite

_execution: Execution | None = None


def measure(suite: Suite, workers: int, progress: Progress) -> Coverage:
    harness = suite.build(suite.chosen.sources(), progress)
    with_cases = suite.chosen.apis()
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, context, _start, (suite, harness)) as pool:
        measured = dict(
            zip(
                with_cases,
                _counted(pool.map(_measure, with_cases), len(with_cases), progress),
                strict=True,
            )
        )
    names = sorted({*with_cases, *suite.chosen.named})
    apis = [measured.get(name) or surface_of(name, suite.catalog) for name in names]
    groups: list[Group] = ["nn", "training", "tensor"]
    return Coverage(
        environment=suite.environment,
        totals={g: _totals(its) for g in groups if (its := [a for a in apis if a.group == g])},
        apis=apis,
        unbindable=suite.catalog.frontend.unbindable | harness.broken,
    )


def _counted(
    apis: Iterable[ApiCoverage], total: int, progress: Callable[[str], None]
) -> Iterable[ApiCoverage]:
    for done, api in enumerate(apis, start=1):
        if done % 50 == 0:
            progress(f"measured {done} of {total} APIs")
        yield api


def _start(suite: Suite, harness: Harness) -> None:
    global _execution
    torch.set_num_threads(1)  # A fork would wait for OpenMP threads that it does not have.
    _execution = Execution(suite, harness)


def _measure(name: str) -> ApiCoverage:
    assert _execution is not None
    return measure_api(name, _execution)


def measure_api(name: str, execution: Execution) -> ApiCoverage:
    suite = execution.suite
    coverage = surface_of(name, suite.catalog)
    shared = [option for option in coverage.options if option.status != "missing"]
    for option in shared:
        option.sensitivity = "unset"
    statuses: Counter[str] = Counter()
    known: dict[str, None] = {}
    is_covered = False
    for case in execution.cases_of(name):
        result = execution.run(case)
        statuses[result.status] += 1
        known |= dict.fromkeys(f.known for f in result.findings if f.known)
        is_covered |= result.covers_api
        if result.fails_gate or not result.compared:
            continue
        for option in shared:
            if option.sensitivity != "sensitive" and sets(case, option):
                option.sensitivity = "insensitive"
                if fails_without(execution.runner, case, option):
                    option.sensitivity, option.evidence = "sensitive", case.id
    reasons = suite.catalog.api(name).traits.inert
    for option in shared:
        if option.sensitivity != "sensitive" and option.name in reasons:
            option.sensitivity, option.evidence = "inert", reasons[option.name]
    coverage.cases, coverage.known = dict(statuses), list(known)
    if is_covered or coverage.status != "missing":
        coverage.status, coverage.reason = "covered" if is_covered else "not covered", ""
    return coverage


def _totals(apis: list[ApiCoverage]) -> Totals:
    options = [option for api in apis for option in api.options if option.status != "missing"]
    return Totals(
        apis=len(apis),
        shared=sum(api.status != "missing" for api in apis),
        covered=sum(api.status == "covered" for api in apis),
        shared_options=len(options),
        sensitive=sum(option.sensitivity == "sensitive" for option in options),
        inert=sum(option.sensitivity == "inert" for option in options),
    )
