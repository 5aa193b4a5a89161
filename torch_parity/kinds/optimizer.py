"""Steps an optimizer or a scheduler in Python. The twin of cpp_harness/training.h."""

import functools
from typing import Any

import torch

from torch_parity.harness.snapshot import snapshot
from torch_parity.harness.trial import Trial
from torch_parity.frontends.python import resolve


def drive_optimizer(trial: Trial) -> None:
    request = trial.request
    parameters = trial.value(request["parameters"])

    def groups_added_after(step: int | None) -> list[dict[str, Any]]:
        chosen = (trial.value(g) for g in request["groups"] if g["added_after"] == step)
        return [{"params": group["params"], **(group["options"] or {})} for group in chosen]

    trial.begin("construction")
    optimized = groups_added_after(None) if request["groups"] else parameters
    construct = functools.partial(resolve(request["constructor"]["api"]), optimized)
    optimizer = trial.invoke(request["constructor"], construct)
    trial.begin("call")
    for step, given in enumerate(trial.value(request["steps"])):
        trial.stage = f"step {step + 1}"
        for group in groups_added_after(step):
            optimizer.add_param_group(group)
        optimizer.step(functools.partial(_evaluate_loss, parameters, given))
        _log(trial, "result", {"parameters": snapshot(parameters), "lr": _rates_of(optimizer)})
        _log(trial, "optimizer", snapshot([optimizer.state.get(p, {}) for p in parameters]))


def drive_scheduler(trial: Trial) -> None:
    request = trial.request
    groups = [{"params": [torch.zeros(1, requires_grad=True)], "lr": lr} for lr in request["rates"]]
    sgd = torch.optim.SGD(groups, lr=1)
    trial.begin("construction")
    construct = functools.partial(resolve(request["constructor"]["api"]), sgd)
    scheduler = trial.invoke(request["constructor"], construct)
    for step, metric in enumerate(request["metrics"], start=1):
        trial.stage = f"step {step}"
        sgd.step()
        scheduler.step(*([] if metric is None else [metric]))
        _log(trial, "result", {"lr": _rates_of(sgd)})


def _log(trial: Trial, key: str, value: Any) -> None:
    """At once, so that a step which raises does not take the earlier ones with it."""
    trial.observation.setdefault(key, {})[trial.stage] = value


def _rates_of(optimizer: torch.optim.Optimizer) -> list[dict[str, Any]]:
    return [{"$": "rate", "value": float(group["lr"])} for group in optimizer.param_groups]


def _evaluate_loss(parameters: list[torch.Tensor], given: list[Any] | None) -> torch.Tensor | None:
    """Sets the gradients of sum(|p|^2), or those that the case gives for this step."""
    loss = None
    for parameter in parameters:
        parameter.grad = None
        term = parameter.abs().square().sum()
        loss = term if loss is None else loss + term
    if given is None and loss is not None and loss.requires_grad:
        loss.backward()
    for parameter, gradient in zip(parameters, given or (), strict=False):
        parameter.grad = None if gradient is None else gradient.detach().clone()
    return loss
