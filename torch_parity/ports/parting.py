"""For a case with several calls: the first in which the sides part, and a recorded cause."""

from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from torch_parity.cases.case import Case, ParameterGroup
from torch_parity.check.call import CallCheck
from torch_parity.check.facts import facts_of
from torch_parity.check.known import KnownList
from torch_parity.harness.port_records import TrainerInfo
from torch_parity.harness.protocol import Observation
from torch_parity.kinds import kind_of_api
from torch_parity.ports.judging import Callee, check_port_call
from torch_parity.results.case_result import Difference
from torch_parity.results.findings import label
from torch_parity.results.ids import CaseId
from torch_parity.spec.condition import holds
from torch_parity.spec.known import Divergence


def first_parting(check: CallCheck, callee: Callee) -> tuple[int, str] | None:
    """Returns the first call after which results or weights differ, and says so."""
    case = check.case
    if case.keys.calls == 1 or not case.is_written or not _parted(check):
        return None
    found = {case.keys.calls: _parted(check)}

    def has_parted(calls: int) -> bool:
        shorter = case.changed(calls=calls, expect=None)
        found[calls] = _parted(check_port_call(shorter, callee, check.policy))
        return bool(found[calls])

    first = 1 + bisect_left(range(1, case.keys.calls), True, key=has_parted)
    return (
        first,
        f"the sides first part in call {first} of {case.keys.calls} ({label(found[first][0])})",
    )


def _parted(check: CallCheck) -> list[Difference]:
    differences = check.comparison.differences if check.comparison else []
    return [found for found in differences if found.aspect != "gradients"]


def fitting_entries(
    python: Observation, call: int, known: KnownList, library: Path
) -> Iterator[str]:
    """Yields the entries on values of an optimizer or scheduler that both sides use."""
    rates = python.rates or []
    # A scheduler can be the cause only if Python's rate moves about then.
    has_new_rate = any(rate != rates[0] for rate in rates[: call + 1]) and any(
        rate != rates[min(call, len(rates) - 1)] for rate in rates[max(call - 3, 0) : call]
    )
    for trainer in python.trainers or ():
        name = trainer["api"].rpartition(".")[2]
        is_in_cpp = (
            f"5optim{len(name)}{name}".encode() in library.read_bytes()
        )  # As the compiler mangles it.
        if is_in_cpp and (has_new_rate or "lr_scheduler" not in trainer["api"]):
            yield from _entries_for(trainer, call, known)


def _entries_for(trainer: TrainerInfo, steps: int, known: KnownList) -> Iterator[str]:
    api = trainer["api"]
    groups = [ParameterGroup([], options) for options in trainer["groups"]]
    case = Case(CaseId(f"{api}/port"), kind_of_api(api), options=trainer["options"], groups=groups)
    facts = facts_of(case.changed(steps=steps))
    for entry in known.for_api(api):
        if isinstance(entry, Divergence) and entry.when and holds(entry.when, facts):
            of_results = (s for s in entry.shows if s.aspect == "result" and "values" in s.what)
            if any(not symptom.when or holds(symptom.when, facts) for symptom in of_results):
                yield entry.id
