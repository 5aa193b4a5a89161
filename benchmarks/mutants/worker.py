"""Runs cases in one process's servers: first without a mutant, and then with one at a time."""

import builtins
import functools
import os
import socket
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from torch_parity.cases.case import Case
from torch_parity.frontends.python import parameters_of
from torch_parity.harness.servers import PythonServer
from torch_parity.results.case_result import CaseResult, Status
from torch_parity.results.ids import CaseId
from torch_parity.run.execution import Execution
from torch_parity.run.suite import Built, Suite
from torch_parity.run.surface import surface_problems

from .mutant import Mutant
from .probes import Probes
from .python_mutants import PythonMutant
from .python_patches import PROBES, Patch, applied, mutating, probing


class Traced(NamedTuple):
    """What a case does without any mutant."""

    id: CaseId
    status: Status
    reached: tuple[int, ...]
    """The numbers of the mutants whose statements it executes."""
    failure: str


class Attempt(NamedTuple):
    """What some cases do with one mutant."""

    failure: str
    """The first thing that fails the gate, or ""."""
    cases_run: int
    seconds: float


class _PatchedServer(PythonServer):
    """Applies patches after the fork, so that they cannot affect the cases that a worker keeps."""

    patches: Sequence[Patch] = ()

    def _serve(self, connection: socket.socket) -> None:
        for patch in self.patches:
            patch.apply()
        super()._serve(connection)


class Worker:
    """A mutant is known by its index in `mutants`."""

    def __init__(self, suite: Suite, built: Built, mutants: Sequence[Mutant], folder: Path) -> None:
        torch.set_num_threads(1)  # A fork would wait for OpenMP threads that it does not have.
        self._suite, self._mutants = suite, mutants
        self._probes = Probes(folder / f"probes-{os.getpid()}", len(mutants))
        setattr(builtins, PROBES, self._probes.flags)
        self._execution = Execution(suite, built, _PatchedServer)
        self._probing = probing(
            {number: m for number, m in enumerate(mutants) if isinstance(m, PythonMutant)}
        )
        self._variants = functools.cache(
            lambda name: {case.id: case for case in suite.derived(suite.library.cases[name])}
        )

    def trace(self, api: str) -> list[Traced]:
        """Runs an API's cases without a mutant, one by one, and notes what each executes."""
        self._switch_to(self._probing, None)
        traced = []
        for case in self._execution.cases_of(api):
            self._probes.collect()
            result = self._execution.run(case)
            reached = self._probes.collect()
            traced.append(Traced(result.id, result.status, reached, self._failure(result)))
        return traced

    def attempt(self, number: int, cases: Sequence[CaseId]) -> Attempt:
        """Runs cases with a mutant, until one fails the gate."""
        started, mutant = time.monotonic(), self._mutants[number]
        failure, count = "", 0
        if isinstance(mutant, PythonMutant):
            self._switch_to(patches := mutating(mutant), None)
            failure = "" if mutant.statement else self._surface_failure(patches)
        else:
            self._switch_to([], number)
        # Most mutants fail their first case, and a whole batch of crashes would be slow.
        for part in (cases[:1], cases[1:8], cases[8:]):
            results = self._execution.run_all(map(self._case, part))
            while not failure and (result := next(results, None)):
                failure, count = self._failure(result), count + 1
        return Attempt(failure, count, time.monotonic() - started)

    def _switch_to(self, patches: list[Patch], cpp_mutant: int | None) -> None:
        server = self._execution.sides.python
        assert isinstance(server, _PatchedServer)
        if patches is not server.patches:
            # A patch that cannot be applied must raise here. In the server it would be a crash.
            with applied(patches):
                server.patches = patches
            self._execution.sides.restart()
        self._probes.activate(cpp_mutant)

    def _case(self, case_id: CaseId) -> Case:
        if case_id == case_id.base:
            return self._execution.case_named(case_id)
        return self._variants(case_id.base)[case_id]

    def _failure(self, result: CaseResult) -> str:
        if result.fails_gate:
            return f"{result.id} is `{result.status}`"
        if self._suite.entries_shown_by(result.id):
            for problem in self._suite.known.stale(result):
                return f"{result.id} no longer shows {problem.subject}"
        return ""

    def _surface_failure(self, patches: list[Patch]) -> str:
        parameters_of.cache_clear()
        with applied(patches):
            problem = next(surface_problems(self._suite), None)
        parameters_of.cache_clear()
        return f"the surface check of {problem.subject} fails" if problem else ""
