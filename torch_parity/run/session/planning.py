"""Decides which tests a suite has, and what each says of itself."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from torch_parity.results.ids import CaseId
from torch_parity.run.suite import Suite
from torch_parity.run.summary import expectation
from torch_parity.spec.keys import CaseKeys
from torch_parity.spec.model import WrittenCase
from torch_parity.support.errors import Location
from torch_parity.support.text import count


@dataclass(frozen=True)
class PlannedTest:
    """One pytest test, whether it is emitted or collected from a project's spec."""

    source: Location | None
    """The place in a spec, or None for PyTorch's samples."""
    api: str
    check: str
    """The method of the `parity` fixture that it calls, with `argument`."""
    argument: str
    title: str
    facts: dict[str, list[str]]
    """For its docstring: lines under each label."""
    known: list[str] = field(default_factory=list)
    """The entries whose example it runs. It is a strict xfail if there are any."""


def plan_tests(suite: Suite) -> Iterator[PlannedTest]:
    """Yields a test per written case and known example, and two per API for the other cases."""
    chosen = suite.chosen
    for name, written in (chosen.written | chosen.single_variants).items():
        yield _one_case(suite, "check", CaseId(name), written)
    for example in _separate_examples(suite):
        yield _one_case(suite, "check_example", example, chosen.varied.get(example.base))
    for api, first in {case.api: case for case in reversed(chosen.varied.values())}.items():
        facts = {"Runs": ["the variants that are derived from this API's written cases"]} | _AGREE
        yield PlannedTest(first.place, api, "check_variants", api, "derived variants", facts)
    for api, samples in chosen.samples.items():
        facts = {"Runs": [f"{count(len(samples), 'sample')} from PyTorch's own tests"]} | _AGREE
        yield PlannedTest(None, api, "check_samples", api, "samples", facts)


_AGREE = {"Expects": ["both sides agree on each, or differ as a known entry says"]}


def _separate_examples(suite: Suite) -> list[CaseId]:
    """Returns the selected variants and samples that are a known entry's example."""
    chosen = suite.chosen
    samples = {sample.id for of_api in chosen.samples.values() for sample in of_api}
    examples = map(CaseId, suite.known.by_example)
    selected = (e for e in examples if e in samples or (e.variant and chosen.has_variant(e)))
    return list(filter(suite.entries_shown_by, selected))


def _one_case(
    suite: Suite, check: str, case_id: CaseId, written: WrittenCase | None
) -> PlannedTest:
    facts: dict[str, list[str]] = {}
    if summary := suite.summaries.get(case_id.base):
        facts = {"Python": [summary.python], "C++": summary.cpp}
    if case_id.variant:
        facts["Variant"] = [f"that call, changed by [{case_id.variant}]"]
    entries = [] if suite.patch else suite.entries_shown_by(case_id)
    if written and (reason := suite.skip_reason(written)):
        facts["Skipped"] = [reason]
    elif entries:
        facts["Expects"] = [f"the known divergence {entry.id}: {entry.title}" for entry in entries]
    else:
        keys = written.model if written and not case_id.variant else CaseKeys()
        facts["Expects"] = [expectation(keys)]
    place, known = written.place if written else None, [entry.id for entry in entries]
    return PlannedTest(place, case_id.api, check, case_id, case_id.within_api, facts, known)
