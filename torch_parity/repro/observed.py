"""Runs the case to reproduce: what each side gave decides what its programs show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.materialise import materialise
from torch_parity.cases.variants import derive
from torch_parity.errors import ParityError, did_you_mean
from torch_parity.judge.runner import may_be_refused_for_grad
from torch_parity.observe.processes import Observation
from torch_parity.observe.sides import Pair
from torch_parity.results import CaseResult
from torch_parity.samples.store import load_cases
from torch_parity.suite.execution import Execution
from torch_parity.suite.suite import Suite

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
    for name, written in chosen.single_variants.items():
        traits = execution.suite.catalog.api(written.api).traits
        can_express = execution.runner.sides.cpp_can_express
        variants = {v.id: v for v in derive(written, materialise(written), traits, can_express)}
        if name not in variants:
            raise ParityError(f"nothing selected by '{name}'{did_you_mean(name, variants)}")
        yield variants[name]
    for samples in chosen.samples.values():
        yield from load_cases(sample for sample in samples if not sample.skip)


def observe(case: Case, execution: Execution) -> Observed:
    sides, result = execution.runner.sides, execution.run(case)
    if case.meta:
        real = case.with_operands({o: replace(o, requires_grad=False) for o in case.operands})
        predicted = real
        if not case.operands or "device" in case.options:
            predicted = replace(real, options=real.options | {"device": torch.device("meta")})
        calls = ((real, sides.device, "real "), (predicted, "meta", "predicted "))
        runs = [Run(c, sides.observe(c, False, on), on, False, prefix) for c, on, prefix in calls]
        return Observed(case, result, runs)
    run = Run(case, sides.observe(case, True), sides.device, True)
    if run.pair.outcomes == {"raised"} and may_be_refused_for_grad(case, run.pair):
        run = Run(case, sides.observe(case, False), sides.device, False)
    if run.pair.outcomes & _DEATHS:
        # A meta case has no backward pass, and on a real device nothing else sets it apart.
        forward = sides.observe(replace(case, meta=True), run.differentiate)
        python, cpp = map(_located, (run.pair.python, run.pair.cpp), (forward.python, forward.cpp))
        run = replace(run, pair=Pair(python, cpp))
    return Observed(case, result, [run])


def _located(whole: Observation, forward: Observation) -> Observation:
    """A side that dies reports nothing, not even that the call itself returned."""
    if whole["outcome"] in _DEATHS and forward["outcome"] == "returned":
        return forward | whole | {"stage": "backward"}
    return whole
