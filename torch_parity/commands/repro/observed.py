"""Runs the case to reproduce: what each side gave decides what its programs show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from torch_parity.cases.case import Case
from torch_parity.cases.materialise import materialise
from torch_parity.support.errors import ParityError, did_you_mean
from torch_parity.check.checker import inference_calls, may_be_refused_for_grad
from torch_parity.harness.servers import Observation
from torch_parity.harness.sides import Pair, Sides
from torch_parity.results.model import CaseResult, read_results
from torch_parity.run.samples.store import load_cases
from torch_parity.run.execution import Execution
from torch_parity.run.suite import Suite

_DEATHS = {"crash", "timeout"}


@dataclass(frozen=True)
class Run:
    """One call on both sides."""

    case: Case
    pair: Pair
    device: str
    differentiate: bool
    prefix: str = ""
    """Of each line that the programs print for it."""


@dataclass(frozen=True)
class Observed:
    case: Case
    result: CaseResult
    runs: list[Run]


def found_spec(results_file: Path, case_id: str) -> str:
    """`explore` keeps each finding's spec as its last note."""
    cases = read_results(results_file).cases
    found = {case.id: case.notes[-1] for case in cases if "/found-" in case.id and case.notes}
    if not found.get(case_id, "").startswith("api: "):
        suggestion = did_you_mean(case_id, found.keys() - {case_id})
        raise ParityError(f"{results_file} has no finding of `explore` named {case_id}{suggestion}")
    return found[case_id]


def require_one_case(suite: Suite) -> None:
    chosen, (selector,) = suite.chosen, suite.settings.selectors
    samples = [sample for its in chosen.samples.values() for sample in its]
    ids = [*chosen.written, *chosen.single_variants, *(sample.id for sample in samples)]
    if len(ids) > 1:
        listed = "".join(f"\n  {name}" for name in ids[:10]) + ("\n  ..." if ids[10:] else "")
        raise ParityError(f"'{selector}' selects {len(ids)} cases; give one id:{listed}")
    reasons = [*map(suite.skip_reason, chosen.sources()), *(sample.skip for sample in samples)]
    if reasons[0]:
        raise ParityError(f"{ids[0]} cannot be run: {reasons[0]}")


def chosen_cases(execution: Execution) -> Iterator[Case]:
    """Variants only where they are asked for by id."""
    chosen = execution.suite.chosen
    runnable = (case for case in chosen.written.values() if not execution.suite.skip_reason(case))
    yield from map(materialise, runnable)
    yield from map(execution.variant_named, chosen.single_variants)
    for samples in chosen.samples.values():
        yield from load_cases(sample for sample in samples if not sample.skip)


def observe(case: Case, execution: Execution) -> Observed:
    sides, result = execution.runner.sides, execution.run(case)
    if case.meta:
        real, predicted = inference_calls(case)
        calls = ((real, sides.device, "real "), (predicted, "meta", "predicted "))
        runs = [_run(sides, call, device, False, prefix) for call, device, prefix in calls]
        return Observed(case, result, runs)
    run = _run(sides, case, sides.device, True)
    if may_be_refused_for_grad(case, run.pair):
        run = _run(sides, case, sides.device, False)
    if run.pair.outcomes & _DEATHS:
        # A meta case has no backward pass, and on a real device nothing else sets it apart.
        forward = sides.observe(replace(case, meta=True), run.differentiate)
        python, cpp = map(_located, (run.pair.python, run.pair.cpp), (forward.python, forward.cpp))
        run = replace(run, pair=Pair(python, cpp))
    return Observed(case, result, [run])


def _run(sides: Sides, case: Case, device: str, differentiate: bool, prefix: str = "") -> Run:
    pair = sides.observe(case, differentiate, device)
    return Run(sides.made_on(device, case), pair, device, differentiate, prefix)


def _located(whole: Observation, forward: Observation) -> Observation:
    """A side that dies reports nothing, not even that the call itself returned."""
    if whole["outcome"] in _DEATHS and forward["outcome"] == "returned":
        return forward | whole | {"stage": "backward"}
    return whole
