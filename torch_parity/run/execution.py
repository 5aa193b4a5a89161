"""Runs a suite's cases in this process's pair of servers."""

import functools
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.variants import variant_named
from torch_parity.check.checker import Checker
from torch_parity.harness.preload import Preload
from torch_parity.harness.protocol import Observation
from torch_parity.harness.servers import CppServer, PythonServer
from torch_parity.harness.sides import Sides
from torch_parity.ports.kinds import PORT_UNITS
from torch_parity.ports.sides import PortSides
from torch_parity.results.case_result import CaseResult
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Problem
from torch_parity.results.storage import read_results
from torch_parity.run.registry import DRIVERS, make_case
from torch_parity.run.samples.store import load_cases
from torch_parity.run.spawned import SpawnedPythonServer, can_fork_torch
from torch_parity.run.suite import Built, Suite
from torch_parity.spec.known import Divergence
from torch_parity.spec.model import WrittenCase
from torch_parity.spec.port import Port
from torch_parity.support.errors import ParityError, did_you_mean
from torch_parity.support.processes import Answer, Job, WorkerPool

if TYPE_CHECKING:
    from torch_parity.ports.checker import PortChecker

_Sides = TypeVar("_Sides", bound=Sides)

_BATCH_CASES = 64
_BATCH_BYTES = 2**20
_ILL_TYPED = "Python refuses this error input, and C++ has no type that could express it"


class Execution:
    """Runs cases, and turns a fault of our own into an `error` of the case that met it."""

    def __init__(
        self, suite: Suite, built: Built, python_server: type[PythonServer] = PythonServer
    ) -> None:
        self.suite = suite
        harness, settings = built.harness, suite.settings
        if not can_fork_torch(settings.device):
            python_server = SpawnedPythonServer
        self._preload = Preload(built.patch) if built.patch else None

        def start(sides: type[_Sides], libraries: Iterable[Path]) -> _Sides:
            cpp = CppServer(harness.program, libraries, settings.timeout, self._preload)
            python = python_server(DRIVERS, settings.timeout)
            return sides(suite.catalog, python, cpp, harness.broken, settings.device)

        def start_port(port: Port) -> PortSides:
            driver = [harness.units[unit]] if (unit := PORT_UNITS.get(port.model.form)) else []
            return start(PortSides, [*driver, built.ports[port]])

        units = (path for name, path in harness.units.items() if name not in PORT_UNITS.values())
        self.sides = start(Sides, units)
        self.checker = Checker(self.sides, suite.known, suite.is_one_build)
        self._start_port, self._port_libraries = start_port, built.ports
        self._written = suite.merged.cases | suite.library.cases
        self._is_gone = functools.cache(self._example_is_gone)
        self._returns: dict[str, bool] = {}
        # A known entry's example has a test of its own, next to that of the other variants.
        self._derived = functools.lru_cache(maxsize=8)(
            lambda name: suite.derived(self._written[name])
        )
        if suite.patch and settings.stock_results:
            stock = read_results(settings.stock_results).cases
            suite.known.without_patch = {case.id: case.causes for case in stock if case.findings}
            suite.known.fixed = self._fixed_entries()

    @functools.cached_property
    def _ports(self) -> "PortChecker":
        from torch_parity.ports.checker import PortChecker  # Here, since most runs have no port.

        return PortChecker(self._start_port, self._port_libraries, self.suite.known)

    def _close_ports(self) -> None:
        if self._port_libraries:
            self._ports.close()

    def close(self) -> None:
        """Ends the servers."""
        self._close_ports()
        self.sides.close()
        if self._preload:
            self._preload.close()

    def sources_run(self) -> set[str]:
        """Returns the sources of the patch whose code a case has run so far."""
        return self._preload.sources_run() if self._preload else set()

    def _fixed_entries(self) -> set[str]:
        """The entries of the selected APIs whose example no longer shows them."""
        known = self.suite.known
        names = {entry.id for api in self.suite.chosen.apis() for entry in known.for_api(api)}
        return set(filter(self._is_gone, sorted(names)))

    def run(self, case: Case) -> CaseResult:
        """Checks one case."""
        try:
            return self._ports.run(case, case.port) if case.port else self.checker.run(case)
        except ParityError:
            raise
        except Exception:
            self._close_ports()
            self.sides.restart()
            return case.result("error", f"a fault in torch-parity:\n{traceback.format_exc()}")

    def python_alone(self, case: Case, differentiate: bool) -> Observation:
        """Makes a case's call in Python."""
        if case.port:
            return self._ports.python_alone(case, case.port, differentiate)
        return self.sides.python_alone(case, differentiate)

    def run_all(self, cases: Iterable[Case]) -> Iterator[CaseResult]:
        """Checks cases in batches, and yields each result at once: the run may be interrupted."""
        for batch in _batches(cases):
            left = dict(enumerate(batch))
            try:
                together = [] if any(case.port for case in batch) else batch
                for index, result in self.checker.run_together(together):
                    del left[index]
                    yield result
            except ParityError:
                raise
            except Exception:  # `run` will meet it again, and blame its case.
                self.sides.restart()
            yield from map(self.run, left.values())

    def run_named(self, case_id: CaseId) -> CaseResult:
        """Checks a written case or one of its variants."""
        written = self._written[case_id.base]
        if reason := self.suite.skip_reason(written):
            result = CaseResult.of(case_id, "skip", reason, written.place)
        else:
            result = self.run(self.case_named(case_id))
        result = self._as_proof(result)
        self._returns[case_id] = "result" in result.compared and result.status != "refused"
        return result

    def _as_proof(self, result: CaseResult) -> CaseResult:
        """A workaround must give Python's answer for as long as the divergence is there."""
        written = self._written[result.id.base]
        if (name := written.proves) is None:
            return result
        if result.status not in ("match", "skip") and self._is_gone(name):
            reason = f"it proves the workaround of {name}, which its example no longer shows"
            result = CaseResult.of(result.id, "skip", reason, written.place)
        elif result.findings and not result.id.variant:  # No entry excuses a wrong workaround.
            result.known = []
            result.notes.append(f"the workaround of {name} does not give Python's answer")
        result.proves = name
        return result

    def _example_is_gone(self, entry_id: str) -> bool:
        entry = self.suite.merged.entries[entry_id]
        if not isinstance(entry, Divergence) or entry.example.base not in self._written:
            return False
        if entry_id not in self.suite.known.entries:  # It is for another platform or device.
            return True
        if entry.unstable or self._written[entry.example.base].proves:
            return False
        example = self.run_named(entry.example)
        return example.status not in ("skip", "error") and not example.shows(entry_id)

    def run_variants(self, api: str, is_wanted: Callable[[CaseId], bool]) -> Iterator[CaseResult]:
        """Checks the wanted variants of an API's selected cases."""
        sources = self.suite.chosen.varied_by_api.get(api, [])
        variants = (v for written in sources for v in self.variants_of(written))
        is_chosen = self.suite.chosen.has_variant
        wanted = (
            variant for variant in variants if is_chosen(variant.id) and is_wanted(variant.id)
        )
        return map(self._as_proof, self.run_all(wanted))

    def run_samples(self, api: str, is_wanted: Callable[[CaseId], bool]) -> Iterator[CaseResult]:
        """Checks the wanted ones of an API's selected samples."""
        chosen = [s for s in self.suite.chosen.samples.get(api, []) if is_wanted(s.id)]
        yield from (CaseResult.of(s.id, "skip", s.skip) for s in chosen if s.skip)
        for result in self.run_all(load_cases(sample for sample in chosen if not sample.skip)):
            yield CaseResult.of(result.id, "skip", _ILL_TYPED) if _is_ill_typed(result) else result

    def cases_of(self, api: str) -> Iterator[Case]:
        """Yields every selected case of one API that can run."""
        chosen = self.suite.chosen
        written = [w for w in self.suite.runnable if w.api == api]
        yield from (make_case(source) for source in written if source.id in chosen.written)
        for source in written:
            if source.id in chosen.varied:
                yield from (v for v in self.variants_of(source) if chosen.has_variant(v.id))
        yield from load_cases(s for s in chosen.samples.get(api, []) if not s.skip)

    def variants_of(self, written: WrittenCase) -> list[Case]:
        """Returns the variants of a case that returns on both sides, and none of any other."""
        if written.id not in self._returns and not written.model.raises:
            self.run_named(written.id)
        has_variants = self._returns.get(written.id) and not written.model.raises
        return self._derived(written.id) if has_variants else []

    def stale_entries(self, result: CaseResult) -> Iterator[Problem]:
        """Yields a problem for each entry that this result shows to be stale."""
        suite = self.suite
        if suite.entries_shown_by(result.id):
            yield from suite.known.stale(result)
        if result.status in ("skip", "error"):
            return
        for example in suite.known.variant_examples.get(result.id, ()):
            derived = [variant.id for variant in self.variants_of(suite.library.cases[result.id])]
            if example not in derived:
                why = f"its example {example} is never run{did_you_mean(example, derived)}"
                for entry in suite.entries_shown_by(example):
                    yield suite.known.stale_problem(entry, why)

    def case_named(self, case_id: CaseId) -> Case:
        """Makes a written case or one of its variants."""
        if case_id == case_id.base:
            return make_case(self._written[case_id])
        return variant_named(case_id, self._derived(case_id.base))


def execution_pool(
    suite: Suite, built: Built, workers: int, start: Callable[[Execution], Callable[[Job], Answer]]
) -> WorkerPool[Job, Answer]:
    """Starts workers with servers of their own. `start` returns the function that does a job."""

    def start_worker() -> Callable[[Job], Answer]:
        torch.set_num_threads(1)  # A fork would wait for OpenMP threads that it does not have.
        return start(Execution(suite, built))

    return WorkerPool(workers, start_worker)


def _batches(cases: Iterable[Case]) -> Iterator[list[Case]]:
    batch: list[Case] = []
    size = 0
    for case in cases:
        batch.append(case)
        size += sum(operand.tensor.untyped_storage().nbytes() for operand in case.strided)
        if len(batch) == _BATCH_CASES or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _is_ill_typed(result: CaseResult) -> bool:
    """What Python refuses when it runs, C++ refuses when it compiles: there is no gap to record."""
    return (
        result.id.is_sample("sample-error")
        and result.status == "missing"
        and all(incident.kind == "missing" for incident in result.incidents)
        and any(i.lacks == "value" and i.other_side == "raised" for i in result.incidents)
    )
