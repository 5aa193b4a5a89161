"""Learning-rate schedulers: stepped over an SGD, whose rates are compared after each step."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

import torch

from torch_parity.cases.case import Case
from torch_parity.cases.describe import describe_arguments
from torch_parity.cases.option_variants import Sweep
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.frontend_headers import FrontendHeaders
from torch_parity.frontends.python import subclasses
from torch_parity.frontends.signature import Signature
from torch_parity.harness.protocol import Observation, Snapshot, Task
from torch_parity.harness.requests import RequestWriter
from torch_parity.harness.trial import Trial
from torch_parity.kinds.kind import KeyChanges, Near
from torch_parity.kinds.stepping import MANY_STEPS, SteppingKind, record_step
from torch_parity.repro.program import Program
from torch_parity.spec.model import WrittenCase
from torch_parity.support.errors import ParityError

_NAMESPACE = "torch.optim.lr_scheduler"
_WITH_EACH_SETTING = ("rising", "falling", "flat", "negative-rising")


class SchedulerKind(SteppingKind):
    """A subclass of `LRScheduler`."""

    name = "scheduler"
    noun = "a scheduler"
    keys = ("steps", "metrics", "rates")
    headers = ("optim/schedulers/*.h",)
    also_uses = ("SGD",)

    def apis(self) -> Iterable[str]:
        return subclasses(_NAMESPACE, torch.optim.lr_scheduler.LRScheduler)

    def signatures(self, headers: FrontendHeaders) -> Iterator[Signature]:
        for short, declared in headers.classes.items():
            if short != "LRScheduler" and short.endswith(("LR", "Scheduler")):
                constructor = declared.constructors()[0]
                own = replace(constructor, parameters=constructor.parameters[1:])
                name = self.cpp_name(short)
                yield headers.signature(name, "constructor", own, self.unit, self.name)

    def cpp_name(self, api: str) -> str:
        return f"torch::optim::{api.removeprefix(f'{_NAMESPACE}.')}"

    def validate(self, written: WrittenCase, catalog: Catalog) -> None:
        model = written.model
        if model.metrics and "steps" in written.raw and model.steps != len(model.metrics):
            message = "there is one step for each of `metrics`; drop `steps`"
            raise ParityError(message, written.raw.at("steps"))

    def describe(self, case: Case) -> str:
        keys = case.keys
        steps = f"metrics {keys.metrics}" if keys.metrics else f"{keys.steps} steps"
        return f"{case.api}({describe_arguments([], case.options)}), {steps}, rates {keys.rates}"

    def variants(self, case: Case) -> Iterator[Case]:
        rates = case.keys.rates
        for label, metrics in _derived_metrics(case.keys.metrics).items():
            yield case.variant(label, metrics=metrics)
        yield case.variant("extra-group", rates=[*rates, rates[0] / 8])
        yield case.variant("tiny-rates", rates=[rate * 1e-8 for rate in rates])

    def setting_variants(self, case: Case, sweep: Sweep) -> Iterator[Case]:
        for label, metrics in _derived_metrics(case.keys.metrics).items():
            if label in _WITH_EACH_SETTING:
                yield from sweep.combined(case, label, metrics=metrics)
        metrics = case.keys.metrics * (MANY_STEPS // len(case.keys.metrics or [0]) + 1)
        longer = case.changed(
            metrics=metrics, steps=len(metrics) or max(MANY_STEPS, case.keys.steps)
        )
        yield longer.variant("many-steps")
        yield from sweep.combined(longer, "many-steps")

    def task(self, case: Case, side: RequestWriter) -> Task:
        return {
            "constructor": side.call(case.api, "", [], case.options),
            "rates": case.keys.rates,
            "steps": case.keys.metrics or [None] * case.keys.steps,
        }

    def drive(self, trial: Trial) -> None:
        request = trial.request
        groups = [{"params": torch.zeros(1).requires_grad_(), "lr": lr} for lr in request["rates"]]
        sgd = torch.optim.SGD(groups, lr=1)
        trial.begin("construction")
        scheduler = trial.invoke(request["constructor"], sgd)
        for step, metric in enumerate(request["steps"], start=1):
            trial.stage = f"step {step}"
            sgd.step()
            scheduler.step(*([] if metric is None else [metric]))
            record_step(trial, sgd)

    def result_to_expect(self, case: Case, seen: Observation) -> Snapshot:
        after_each_step = (step["lr"] for step in (seen.steps or {}).values())
        return [rates[0] if len(rates) == 1 else rates for rates in after_each_step]

    def first_keys(self, api: str) -> dict[str, object]:
        return {"metrics": [3.0, 2.0, 2.0, 2.0]} if api.endswith("Plateau") else {}

    def mutations(self, case: Case, random: Random, near: Near) -> list[KeyChanges]:
        rates: dict[str, object] = {"rates": near(case.keys.rates)}
        if case.keys.metrics:
            return [rates, {"metrics": near(case.keys.metrics)}]
        return [rates, *super().mutations(case, random, near)]

    def shortened(self, case: Case) -> Iterable[Case]:
        if not (metrics := case.keys.metrics):
            return super().shortened(case)
        return [case.changed(metrics=fewer) for fewer in (metrics[:-1], metrics[1:]) if fewer]

    def reproduce(self, program: Program) -> Mapping[str, object]:
        keys, language = program.case.keys, program.language
        return {
            "rates": language.argument(keys.rates, "vector<double>"),
            "metrics": keys.metrics and language.argument(keys.metrics, "vector<double>"),
            "steps": len(keys.metrics) or keys.steps,
            "construction": language.construct("scheduler", first="optimizer"),
        }


SCHEDULER = SchedulerKind()


def _derived_metrics(metrics: list[float]) -> dict[str, list[float]]:
    if not metrics:
        return {}
    rising = [1 + step / 4 for step in range(len(metrics))]
    return {
        "rising": rising,
        "falling": rising[::-1],
        "flat": [1.0] * len(rising),
        "zero": [0.0] * len(rising),
        "negative-rising": [-metric for metric in rising[::-1]],
        "negative-falling": [-metric for metric in rising],
        "negative-flat": [-1.0] * len(rising),
        "nan-metric": [math.nan, *metrics[1:]],
        "infinite-metric": [math.inf, *metrics[1:]],
    }
