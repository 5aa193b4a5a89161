"""A walk: some tries of one API, each a few changes away from an earlier one that returned."""

import functools
import itertools
import math
import time
import traceback
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from torch_parity.cases.case import Case
from torch_parity.cases.variants import options_of
from torch_parity.cases.writing import spec_text
from torch_parity.commands.explore.failures import FailureKey, Found, conditions_of, symptom_of
from torch_parity.commands.explore.mutations import Mutator
from torch_parity.kinds.module import MODULE
from torch_parity.results.case_result import CaseResult
from torch_parity.results.ids import FOUND_PREFIX, CaseId
from torch_parity.run.execution import Execution
from torch_parity.run.registry import load_case, make_case
from torch_parity.run.shrink.consistency import Oracle, consistent_forms
from torch_parity.run.shrink.sizes import arguments, elements, packed_parts
from torch_parity.run.shrink.steps import shrink
from torch_parity.spec.model import WrittenCase
from torch_parity.support.errors import ParityError

TRIES_PER_WALK = 20
MAX_ELEMENTS = 4096
MAX_RESULT_ELEMENTS = 65536
SECONDS_TO_FINISH_SHRINKING = 10
BOTH_CRASH = "both sides crash"

# C++ may accept what Python refuses, so some refused calls are tried as well.
_SHARE_OF_REFUSED = 0.15
_MAX_DRAWS = 12
_MAX_FORMS = 16
_MAX_FOUND_PER_SYMPTOM = 3


@dataclass(frozen=True)
class Walk:
    """A worker's job: one walk of one API."""

    api: str
    number: int
    seed: int
    until: float
    """By `time.monotonic`, which all processes share."""
    found: list[Found]
    """What is shrunk already."""

    @property
    def name(self) -> str:
        return f"{self.api}/try-{self.seed}-{self.number}"


@dataclass
class Walked:
    """The outcome of one walk."""

    passing: list[CaseResult] = field(default_factory=list)
    failing: list[Found] = field(default_factory=list)
    """One for each failing try: what it was shrunk to, or the earlier one that explains it."""
    returned: int = 0
    questions: int = 0

    @property
    def tries(self) -> int:
        return len(self.failing) + sum(result.status != "skip" for result in self.passing)


class Walker:
    """Makes walks in one process."""

    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._sides = execution.sides
        self._oracle = Oracle(execution.python_alone)
        self._starts_of = functools.cache(self._starts)

    def walk(self, walk: Walk) -> Walked:
        """Makes a walk. Its tries depend only on the seed, the API and the walk's number."""
        walked, asked = Walked(), self._oracle.questions
        try:
            self._make_tries(walk, walked)
        except ParityError:
            raise
        except Exception:  # It fails the search, which keeps what it has found and goes on.
            self._sides.restart()
            reason = f"a fault in torch-parity:\n{traceback.format_exc()}"
            fault = CaseResult.of(CaseId(walk.name), "error", reason)
            fault.call = walk.name
            walked.failing.append(
                Found(symptom_of(fault) or FailureKey("error", ""), frozenset(), fault, "", 0)
            )
        walked.questions = self._oracle.questions - asked
        return walked

    def _make_tries(self, walk: Walk, walked: Walked) -> None:
        random = Random(f"{walk.seed} {walk.api} {walk.number}")
        if not (starts := self._starts_of(walk.api)):
            reason = "no written case of it returns in Python and can be expressed in C++"
            walked.passing.append(CaseResult.of(CaseId(f"{walk.api}/try"), "skip", reason))
            return
        # The first case is the one on which every option has an effect.
        written, start = random.choice([starts[0], random.choice(starts)])
        traits = self._execution.suite.catalog.api(walk.api).traits
        options = options_of(written, start, traits)
        mutator = Mutator(options, traits.batch_dim, self._oracle, random)
        reached = [start]
        for index in range(TRIES_PER_WALK):
            if index and time.monotonic() > walk.until:
                break
            case = self._next_try(random.choice(reached), mutator, random) if index else start
            if index and any(case is earlier for earlier in reached):
                continue  # No change applied.
            result = self._execution.run(case)
            walked.returned += "result" in result.compared
            if result.fails_gate and _both_crashed(result):
                result = case.result("skip", f"{BOTH_CRASH}: {result.call}")
            if symptom := symptom_of(result):
                walked.failing.append(self._found(case, result, symptom, walk, walked))
                continue
            result.id = CaseId(f"{walk.name}-{index}")
            walked.passing.append(result)
            reached += [case] if result.agrees_on_result else []

    def _starts(self, api: str) -> list[tuple[WrittenCase, Case]]:
        suite, starts = self._execution.suite, []
        for written in suite.runnable:
            # A proof's C++ stands in for Python's call only on the input that it was written for.
            if written.api == api and not (written.model.raises or written.proves):
                case = make_case(written).changed(is_written=False, is_bundled=False, expect=None)
                with suppress(TimeoutError):
                    if suite.cpp_can_express(case) and self._oracle.shapes(case) is not None:
                        starts.append((written, case))
        return starts

    def _next_try(self, case: Case, mutator: Mutator, random: Random) -> Case:
        wanted = random.choice([1, 2, 2, 3, 4])
        may_be_refused = random.random() < _SHARE_OF_REFUSED and not case.port
        most = max(MAX_ELEMENTS, elements(case))
        for _ in range(_MAX_DRAWS):
            latest = case
            try:
                changed = mutator.mutated(case)
                if changed is case or not self._is_fit(case, changed, most):
                    continue
                forms = itertools.islice(consistent_forms(case, changed, self._oracle), _MAX_FORMS)
                for latest in (form for form in forms if elements(form) <= most):
                    if (shapes := self._oracle.shapes(latest)) is not None:
                        if sum(map(math.prod, shapes)) <= MAX_RESULT_ELEMENTS or case.port:
                            case, wanted = latest, wanted - 1
                        break
                    if may_be_refused:
                        return latest
            except TimeoutError:
                return latest
            if not wanted and not may_be_refused:
                break
        return case

    def _is_fit(self, case: Case, changed: Case, most_elements: int) -> bool:
        """An option that C++ lacks is the business of `run`, and would end every comparison."""
        return (
            elements(changed) <= most_elements
            and packed_parts(changed) == packed_parts(case)
            and (_types(changed) == _types(case) or self._execution.suite.cpp_can_express(changed))
            and not self._swells(case, changed)
        )

    def _swells(self, case: Case, changed: Case) -> bool:
        """An option that is dropped may have a large default, as a Transformer's sizes do."""
        if case.kind is not MODULE or set(case.options) <= set(changed.options):
            return False
        weights = self._oracle.weights(changed)
        return weights > MAX_ELEMENTS and weights > self._oracle.weights(case)

    def _found(
        self, case: Case, result: CaseResult, symptom: FailureKey, walk: Walk, walked: Walked
    ) -> Found:
        earlier = [found for found in (*walk.found, *walked.failing) if found.symptom == symptom]
        conditions = conditions_of(case, symptom)
        for found in earlier:
            if found.explains(case.api, symptom, conditions):
                return found
        if len({found.conditions for found in earlier}) >= _MAX_FOUND_PER_SYMPTOM:
            return earlier[0]

        first = case

        def fails_alike(other: Case) -> bool:
            nonlocal result
            if self._swells(first, other):
                return False
            again = self._execution.run(other)
            result = again if symptom_of(again) == symptom else result
            return result is again

        if result.status != "timeout":  # Each step would take the whole timeout.
            case = shrink(case, fails_alike, self._oracle, walk.until + SECONDS_TO_FINISH_SHRINKING)
        name = f"{FOUND_PREFIX}{zlib.crc32(spec_text(case, 'found').encode()):08x}"
        text = spec_text(case, name)
        try:
            # A port is built already, and a written case of it would be probed further.
            written = case if case.port else load_case(text)
            repeats = result.status == "timeout" or fails_alike(written)
        except ParityError:
            repeats = False
        result.id, result.source = CaseId(f"{case.api}/{name}"), None
        if not repeats:
            result.notes.append("as written here, it did not fail in this way a second time")
        return Found(symptom, conditions_of(case, symptom), result, text, elements(case))


def _types(case: Case) -> list[tuple[object, type]]:
    """Binding is slow, and these mostly decide whether it succeeds."""
    return [(slot, type(value)) for slot, value in arguments(case)]


def _both_crashed(result: CaseResult) -> bool:
    """A kernel that trusts its input, which is no difference between the frontends."""
    return {i.side for i in result.incidents if i.kind == "crash"} == {"python", "cpp"}
