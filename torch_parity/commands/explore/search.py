"""Shares walks out among processes until the time is up, and gathers what they find."""

import itertools
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from random import Random

from torch_parity.commands.explore.failures import Found
from torch_parity.commands.explore.walk import Walk, Walked, Walker
from torch_parity.results.case_result import CaseResult
from torch_parity.results.model import Results
from torch_parity.results.storage import write_results
from torch_parity.run.conclusion import conclude
from torch_parity.run.execution import execution_pool
from torch_parity.run.suite import Suite
from torch_parity.support.files import is_stream
from torch_parity.support.processes import WorkerPool
from torch_parity.support.text import Progress, count

_SECONDS_BETWEEN_REPORTS = 30


@dataclass
class Search:
    """All that a search has tried and found so far."""

    apis: list[str]
    seed: int
    passing: list[CaseResult] = field(default_factory=list)
    found: list[Found] = field(default_factory=list)
    reached: set[str] = field(default_factory=set)
    without_a_start: set[str] = field(default_factory=set)
    tries: int = 0
    returned: int = 0
    questions: int = 0
    is_complete: bool = True

    def add(self, api: str, walked: Walked) -> None:
        """Takes in the outcome of one walk."""
        if api not in self.without_a_start:
            self.passing += walked.passing
        (self.reached if walked.tries else self.without_a_start).add(api)
        self.tries += walked.tries
        self.returned += walked.returned
        self.questions += walked.questions
        for new in walked.failing:
            same = (old for old in self.found if old.explains(api, new.symptom, new.conditions))
            if old := next(same, None):
                old.tries += 1
            else:
                self.found.append(replace(new, tries=1))


def explore(
    suite: Suite, seconds: float, seed: int, workers: int, progress: Progress
) -> tuple[Search, Results]:
    """Searches for `seconds`, and returns what was found and its results file."""
    started = datetime.now(UTC)
    if (path := suite.settings.results_file) and (path.is_dir() or not is_stream(path)):
        # A search that is killed must not leave the last one's pass behind as its own.
        write_results(conclude(suite, [], [], False, started, None), path)
    built = suite.build(progress)
    search = Search(suite.chosen.apis(), seed)
    pool = execution_pool(suite, built, workers, lambda execution: Walker(execution).walk)
    with closing(pool):
        try:
            _share_out(search, pool, workers, seconds, progress)
        except (KeyboardInterrupt, BrokenProcessPool):
            search.is_complete = False
            progress("interrupted; what was found so far follows")
    shrunk = [
        replace(found.result, notes=[*found.result.notes, found.text]) for found in search.found
    ]
    cases = [*search.passing, *{result.id: result for result in shrunk}.values()]
    return search, conclude(suite, cases, [], search.is_complete, started, None)


def _share_out(
    search: Search, pool: WorkerPool[Walk, Walked], workers: int, seconds: float, progress: Progress
) -> None:
    reported = time.monotonic()
    until, turns = reported + seconds, _turns(search)
    running: dict[Future[Walked], str] = {}
    while True:
        if time.monotonic() < until or not (running or search.reached):
            for api, number in itertools.islice(turns, workers - len(running)):
                earlier = [found for found in search.found if found.result.api == api]
                running[pool.submit(Walk(api, number, search.seed, until, earlier))] = api
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            search.add(running.pop(future), future.result())
        if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            progress(f"tries so far: {search.tries:,}; {count(len(search.found), 'finding')}")


def _turns(search: Search) -> Iterator[tuple[str, int]]:
    """Every API has one walk before any has two, in an order that the seed decides."""
    apis = Random(search.seed).sample(search.apis, len(search.apis))
    for number in itertools.count():
        if not (apis := [api for api in apis if api not in search.without_a_start]):
            return
        yield from ((api, number) for api in apis)
