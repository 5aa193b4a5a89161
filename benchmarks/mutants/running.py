"""Runs a sample of mutants against the cases that execute them."""

import gc
import importlib
import random
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from torch_parity.results.ids import CaseId
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.run.surface import surface_problems
from torch_parity.run.workspace import Workspace
from torch_parity.support.errors import ParityError
from torch_parity.support.processes import WorkerPool
from torch_parity.support.text import Progress

from .cpp_copy import mutated_libtorch
from .cpp_mutants import CppMutant
from .mutant import Mutant
from .worker import Attempt, Traced, Worker

MAX_CASES = 3000
"""For one mutant. Nearly every case of a module executes `Module.__init__`, for example."""
MAX_CASES_IF_EXCUSED = 100

_TIMEOUT = 10.0  # A mutant may loop for ever.

_Job = str | tuple[int, list[CaseId]]


@dataclass(frozen=True)
class Outcome:
    """What became of one mutant."""

    mutant: Mutant
    excuse: str
    reaching: int
    """How many cases execute its statement."""
    attempt: Attempt

    @property
    def verdict(self) -> str:
        """`caught`, `unobservable` or `survived`. A mutant that is caught needs no excuse."""
        if self.attempt.failure:
            return "caught"
        return "unobservable" if self.excuse else "survived"


def run_mutants(
    workspace: Workspace,
    mutants: Sequence[Mutant],
    labels: Mapping[str, str],
    progress: Progress,
    workers: int = 1,
    selectors: Sequence[str] = (),
    is_exhaustive: bool = False,
) -> list[Outcome]:
    """Returns each mutant's outcome. Raises if the gate fails without a mutant."""
    in_cpp = {number: m for number, m in enumerate(mutants) if isinstance(m, CppMutant)}
    libtorch = mutated_libtorch(workspace.libtorch, in_cpp) if in_cpp else None
    selectors = list(selectors) or _apis_with_frontend_code(workspace)
    suite = Suite(Settings(selectors=selectors, libtorch=libtorch, timeout=_TIMEOUT))
    _require_no_failure(problem.message for problem in surface_problems(suite))
    built = suite.build(progress)
    importlib.import_module("torch._dynamo")  # Once here, and not in every worker.

    def start_worker() -> Callable[[_Job], list[Traced] | Attempt]:
        worker = Worker(suite, built, mutants, Path(folder))
        gc.freeze()  # Each collection would otherwise walk all of torch's objects.
        return lambda job: worker.trace(job) if isinstance(job, str) else worker.attempt(*job)

    with (
        tempfile.TemporaryDirectory() as folder,
        closing(WorkerPool(workers, start_worker)) as pool,
    ):
        progress("running the cases without a mutant")
        started = time.monotonic()
        traced: list[Traced] = []
        for future in [pool.submit(api) for api in suite.chosen.apis()]:
            of_api = future.result()
            assert isinstance(of_api, list)
            traced += of_api
        _require_no_failure(case.failure for case in traced)
        progress(f"{len(traced):,} cases pass ({time.monotonic() - started:.0f} s)")
        reaching: list[list[Traced]] = [[] for _ in mutants]
        # C++ cannot make a `missing` call, so nothing of it is compared.
        for case in (case for case in traced if case.status != "missing"):
            for number in case.reached:
                reaching[number].append(case)
        excuses = [mutant.excuse() or labels.get(mutant.id, "") for mutant in mutants]
        futures = []
        for number, excuse in enumerate(excuses):
            limit = None if is_exhaustive else MAX_CASES_IF_EXCUSED if excuse else MAX_CASES
            futures.append(pool.submit((number, _most_varied_first(reaching[number])[:limit])))
        outcomes = []
        for number, (mutant, future) in enumerate(zip(mutants, futures, strict=True)):
            attempt = future.result()
            assert isinstance(attempt, Attempt)
            outcomes.append(Outcome(mutant, excuses[number], len(reaching[number]), attempt))
            count = f"[{number + 1}/{len(mutants)}]"
            said = attempt.failure or outcomes[-1].verdict
            progress(f"{count} {mutant.id} ({mutant.change}): {said} ({attempt.seconds:.1f} s)")
        return outcomes


def _apis_with_frontend_code(workspace: Workspace) -> list[str]:
    """Returns the APIs with a spec, except the tensor operations that only call a kernel."""
    cases = workspace.library.cases.values()
    catalog = workspace.catalog
    return sorted({c.api for c in cases if c.model.python or catalog.api(c.api).unit != "tensor"})


def _require_no_failure(failures: Iterable[str]) -> None:
    if found := list(filter(None, failures)):
        raise ParityError("\n  ".join(["the gate fails without any mutant:", *found[:20]]))


def _most_varied_first(cases: list[Traced]) -> list[CaseId]:
    """Takes cases in turn from groups that differ in their API, their status or their path."""
    mixed = random.Random(0).sample(cases, len(cases))
    groups: dict[object, list[CaseId]] = {}
    for case in sorted(mixed, key=lambda case: (case.id != case.id.base, case.status != "match")):
        groups.setdefault((case.id.api, case.status, case.reached), []).append(case.id)
    return [case_id for turn in zip_longest(*groups.values()) for case_id in turn if case_id]
