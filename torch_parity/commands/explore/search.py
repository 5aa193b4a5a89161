"""Shares walks out among processes until the time is up, and gathers what they find."""

import itertools
import multiprocessing
import os
import signal
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from random import Random

import torch

from torch_parity.harness.build import Harness, Progress
from torch_parity.commands.explore.failures import Found
from torch_parity.commands.explore.walk import Walk, Walked, Walker
from torch_parity.support.files import is_stream
from torch_parity.reports.wording import count
from torch_parity.results.model import CaseResult, Results
from torch_parity.run.execution import Execution
from torch_parity.run.suite import Suite
from torch_parity.run.conclusion import conclude

_SECONDS_BETWEEN_REPORTS = 30

_start: tuple[Suite, Harness] | None = None
_walker: Walker | None = None


@dataclass
class Search:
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
    started = datetime.now(UTC)
    if (path := suite.settings.results_file) and (path.is_dir() or not is_stream(path)):
        # A search that is killed must not leave the last one's pass behind as its own.
        conclude(suite, [], [], False, started, None).write(path)
    harness = suite.build(suite.chosen.sources(), progress)
    search = Search(suite.chosen.apis(), seed)
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, context, _start_worker, (suite, harness)) as pool:
        try:
            _share_out(search, pool, workers, seconds, progress)
        except (KeyboardInterrupt, BrokenProcessPool):
            search.is_complete = False
            progress("interrupted; what was found so far follows")
    shrunk = [
        found.result.model_copy(update={"notes": [*found.result.notes, found.text]})
        for found in search.found
    ]
    cases = [*search.passing, *{result.id: result for result in shrunk}.values()]
    return search, conclude(suite, cases, [], search.is_complete, started, None)


def _share_out(
    search: Search, pool: ProcessPoolExecutor, workers: int, seconds: float, progress: Progress
) -> None:
    reported = time.monotonic()
    until, turns = reported + seconds, _turns(search)
    running: dict[Future[Walked], str] = {}
    while True:
        if time.monotonic() < until or not (running or search.reached):
            for api, number in itertools.islice(turns, workers - len(running)):
                its = [found for found in search.found if found.result.api == api]
                running[pool.submit(_walk, Walk(api, number, search.seed, until, its))] = api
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


def _start_worker(suite: Suite, harness: Harness) -> None:
    global _start
    torch.set_num_threads(1)  # A fork would wait for OpenMP threads that it does not have.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    _start = suite, harness


def _end_with_the_parent() -> None:
    """A pool's worker would wait for ever for work from a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _walk(walk: Walk) -> Walked:
    """Starts the servers itself: an error in a pool's initialiser would lose its message."""
    global _walker
    assert _start is not None
    _walker = _walker or Walker(Execution(*_start))
    return _walker.walk(walk)
