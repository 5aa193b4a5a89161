"""What the kinds share that take steps, and are compared after each step."""

import math
from collections.abc import Iterable, Mapping
from random import Random

import torch

from torch_parity.cases.case import Case
from torch_parity.check.aspects import outcome_difference
from torch_parity.check.values import Comparison
from torch_parity.harness.protocol import NumberSnapshot, Snapshot
from torch_parity.harness.sides import Pair
from torch_parity.harness.trial import Trial
from torch_parity.kinds.kind import KeyChanges, Kind, Near
from torch_parity.results.case_result import Aspect

_Steps = Mapping[str, Snapshot]
_MAX_EXPLORED_STEPS = 12
MANY_STEPS = 24


class SteppingKind(Kind):
    """A class whose constructor's first argument the driver supplies, and which it then steps."""

    supplied_parameters = 1
    needs_dynamo = True

    def compare(self, comparison: Comparison, case: Case, pair: Pair) -> None:
        if pair.python.steps and pair.cpp.steps:
            compare_steps(comparison, "result", pair.python.steps, pair.cpp.steps)
        taken = {len(seen.steps or ()) for seen in (pair.python, pair.cpp)}
        if pair.outcomes == {"raised"} and len(taken) > 1:
            comparison.differences.append(outcome_difference(pair))

    def mutations(self, case: Case, random: Random, near: Near) -> list[KeyChanges]:
        return [{"steps": random.randint(1, _MAX_EXPLORED_STEPS)}]

    def shortened(self, case: Case) -> Iterable[Case]:
        steps = case.keys.steps
        return [case.changed(steps=fewer) for fewer in (1, steps - 1) if 0 < fewer < steps]


def record_step(trial: Trial, optimizer: torch.optim.Optimizer, **more: list[Snapshot]) -> None:
    """Records the learning rates after a step, so that a later step's error does not lose them."""
    rates = [NumberSnapshot("rate", float(group["lr"])) for group in optimizer.param_groups]
    trial.observation.steps = steps = trial.observation.steps or {}
    steps[trial.stage] = {**more, "lr": [*rates]}


def compare_steps(comparison: Comparison, aspect: Aspect, python: _Steps, cpp: _Steps) -> None:
    """Names each difference at the step where it begins, since the next steps inherit it.

    Every step that both sides took is compared, so one difference hides none that begins later: in
    another place, of another property, or in a place that had come to agree again.
    """
    comparison.compared.append(aspect)
    inherited: set[tuple[str, str, bool]] = set()
    for step in (step for step in python if step in cpp):
        before = len(comparison.differences)
        comparison.values(aspect, step, python[step], cpp[step])
        # A number that turns NaN or infinite on one side only is no longer the same difference.
        found = [
            ((d.where.removeprefix(step), d.what, math.isfinite(d.error)), d)
            for d in comparison.differences[before:]
        ]
        comparison.differences[before:] = [d for identity, d in found if identity not in inherited]
        inherited = {identity for identity, _ in found}
