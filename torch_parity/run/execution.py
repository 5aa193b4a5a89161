"""Runs a suite's cases in this process's pair of servers."""

import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from torch_parity.harness.build import Harness
from torch_parity.cases.case import Case
from torch_parity.cases.materialise import materialise
from torch_parity.cases.variants import derive
from torch_parity.support.errors import ParityError, did_you_mean
from torch_parity.check.checker import Runner, bare_result
from torch_parity.harness.servers import PythonServer
from torch_parity.harness.sides import Sides
from torch_parity.ports.checker import PortRunner
from torch_parity.results.model import CaseResult
from torch_parity.run.samples.store import load_cases
from torch_parity.spec.model import WrittenCase
from torch_parity.run.suite import Suite

_BATCH_CASES = 64
_BATCH_BYTES = 2**20
_ILL_TYPED = "Python refuses this error input, and C++ has no type that could express it"


class Execution:
    def __init__(
        self, suite: Suite, harness: Harness, python_server: type[PythonServer] = PythonServer
    ) -> None:
        self.suite = suite
        catalog, settings = suite.catalog, suite.settings
        sides = Sides(catalog, harness, settings.device, settings.timeout, python_server)
        self.runner = Runner(sides, suite.known)
        self._returns: dict[str, bool] = {}
        self._ports = PortRunner(catalog, harness, suite.known, settings, python_server)

    def close(self) -> None:
        self._ports.close()
        self.runner.sides.close()

    def run(self, case: Case) -> CaseResult:
        try:
            if case.port:
                return self._ports.run(case, case.port)
            return self.runner.run(case)
        except ParityError:
            raise
        except Exception:
            self._ports.close()
            self.runner.sides.restart()
            return bare_result(case, "error", f"a fault in torch-parity:\n{traceback.format_exc()}")

    def run_all(self, cases: Iterable[Case]) -> Iterator[CaseResult]:
        """In the order in which they finish, so that an interrupted run keeps all that did."""
        for batch in _batches(cases):
            left = dict(enumerate(batch))
            try:
                together = [] if any(case.port for case in batch) else batch
                for index, result in self.runner.run_together(together):
                    del left[index]
                    yield result
            except ParityError:
                raise
            except Exception:  # `run` will meet it again, and blame its case.
                self.runner.sides.restart()
            yield from map(self.run, left.values())

    def written(self, written: WrittenCase) -> CaseResult:
        if reason := self.suite.skip_reason(written):
            return bare_result(Case(written.id, written.api, source=written.place), "skip", reason)
        result = self.run(materialise(written))
        self._returns[written.id] = "result" in result.compared
        return result

    def variants(self, api: str) -> Iterator[CaseResult]:
        sources = self._varied_by_api.get(api, [])
        return self.run_all(case for written in sources for case in self.variants_of(written))

    @cached_property
    def _varied_by_api(self) -> dict[str, list[WrittenCase]]:
        found = defaultdict(list)
        for written in self.suite.chosen.varied.values():
            found[written.api].append(written)
        return found

    def cases_of(self, api: str) -> Iterator[Case]:
        """Every selected case of one API that is for these versions."""
        chosen = self.suite.chosen
        mine = [
            w for w in chosen.written.values() if w.api == api and not self.suite.skip_reason(w)
        ]
        yield from map(materialise, mine)
        for written in mine:
            yield from self.variants_of(written) if written.id in chosen.varied else ()
        yield from load_cases(s for s in chosen.samples.get(api, []) if not s.skip)

    def variants_of(self, written: WrittenCase) -> list[Case]:
        """None unless it returns on both sides: its variants would only repeat its refusal."""
        if written.model.raises:
            return []
        if written.id not in self._returns:
            self.written(written)
        return self._derived(written) if self._returns.get(written.id) else []

    def single_variant(self, case_id: str) -> CaseResult:
        written = self.suite.chosen.single_variants[case_id]
        if reason := self.suite.skip_reason(written):
            return bare_result(Case(case_id, written.api, source=written.place), "skip", reason)
        return self.run(self.variant_named(case_id))

    def variant_named(self, case_id: str) -> Case:
        written = self.suite.chosen.single_variants[case_id]
        variants = {variant.id: variant for variant in self._derived(written)}
        if case_id not in variants:
            raise ParityError(f"nothing selected by '{case_id}'{did_you_mean(case_id, variants)}")
        return variants[case_id]

    def samples(self, api: str) -> Iterator[CaseResult]:
        chosen = self.suite.chosen.samples.get(api, [])
        yield from (bare_result(Case(s.id, s.api), "skip", s.skip) for s in chosen if s.skip)
        for result in self.run_all(load_cases(sample for sample in chosen if not sample.skip)):
            skipped = _is_ill_typed(result)
            yield bare_result(Case(result.id, api), "skip", _ILL_TYPED) if skipped else result

    def _derived(self, written: WrittenCase) -> list[Case]:
        traits = self.suite.catalog.api(written.api).traits
        return derive(written, materialise(written), traits, self.runner.sides.cpp_can_express)


def _batches(cases: Iterable[Case]) -> Iterator[list[Case]]:
    batch: list[Case] = []
    size = 0
    for case in cases:
        batch.append(case)
        size += sum(o.tensor.untyped_storage().nbytes() for o in case.operands if o.is_strided)
        if len(batch) == _BATCH_CASES or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield from [batch] if batch else []


def _is_ill_typed(result: CaseResult) -> bool:
    """What Python refuses when it runs, C++ refuses when it compiles: there is no gap to record."""
    return (
        "/sample-error-" in result.id
        and result.status == "missing"
        and all(incident.kind == "missing" for incident in result.incidents)
        and any(incident.lacks == "value" for incident in result.incidents)
        and any(note.startswith("Python raised") for note in result.notes)
    )
