"""Finds the optimizers and schedulers that a model holds, for a method such as `train_step`."""

from collections.abc import Iterator, Mapping

import torch

from torch_parity.cases.case import Options
from torch_parity.frontends.python import parameters_of
from torch_parity.harness.port_records import TrainerInfo
from torch_parity.kinds import supported_apis

_Trainer = torch.optim.Optimizer | torch.optim.lr_scheduler.LRScheduler


def _held_by(model: torch.nn.Module) -> Iterator[_Trainer]:
    for value in vars(model).values():
        items = value if isinstance(value, list | tuple) else [value]
        yield from (item for item in items if isinstance(item, _Trainer))


def learning_rates(model: torch.nn.Module) -> list[float]:
    """Returns the rate of each parameter group."""
    optimizers = (held for held in _held_by(model) if isinstance(held, torch.optim.Optimizer))
    return [float(group.get("lr", 0)) for held in optimizers for group in held.param_groups]


def trainers_of(model: torch.nn.Module) -> list[TrainerInfo]:
    """Describes those that are PyTorch's own."""
    found: list[TrainerInfo] = []
    for held in _held_by(model):
        is_optimizer = isinstance(held, torch.optim.Optimizer)
        api = f"torch.optim.{'' if is_optimizer else 'lr_scheduler.'}{type(held).__name__}"
        if api not in supported_apis():
            continue
        defaults = {parameter.name: parameter.default for parameter in parameters_of(api) or ()}
        if isinstance(held, torch.optim.Optimizer):
            # A scheduler has moved `lr` since.
            first = [g | {"lr": g.get("initial_lr", g["lr"])} for g in held.param_groups]
            groups = [_other_than(held.defaults, group) for group in first]
            found.append(
                {"api": api, "options": _other_than(defaults, held.defaults), "groups": groups}
            )
        else:
            found.append({"api": api, "options": _other_than(defaults, vars(held)), "groups": []})
    return found


def _other_than(defaults: Mapping[str, object], values: Mapping[str, object]) -> Options:
    plain = ((n, v) for n, v in values.items() if isinstance(v, int | float | str | tuple))
    return {name: value for name, value in plain if name in defaults and value != defaults[name]}
