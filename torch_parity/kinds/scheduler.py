"""Variants that change an optimizer's groups and gradients, or a scheduler's metrics and rates."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import torch

from torch_parity.cases.case import Case, Operand
from torch_parity.cases.option_variants import Option, Setting, default_settings, with_settings
from torch_parity.spec.model import Group
from torch_parity.frontends.python import Kind

Changes = dict[str, dict[str, Any]]
"""For each variant's label, the fields of the case that it replaces."""

# Given a plain gradient, the step and the parameter's position, the gradient to use.
GradientChange = Callable[[torch.Tensor, int, int], torch.Tensor | None]

_GRADIENT_STEPS = 4
_WITH_EACH_SETTING = (
    "sparse-gradients", "absent-gradients", "rising", "falling", "flat", "negative-rising",
)  # fmt: skip


def training_variants(case: Case, kind: Kind | None) -> Iterator[Case]:
    for label, changes in _changes(case, kind).items():
        yield case.variant(label, **changes)


def training_sweep(
    case: Case, kind: Kind | None, options: list[Option], settings: list[Setting]
) -> Iterator[Case]:
    """Each setting under other gradients or metrics, and as one group's own."""
    for label, changes in _changes(case, kind).items():
        if label in _WITH_EACH_SETTING:
            yield from (with_settings(case, s, suffix=f",{label}", **changes) for s in settings)
    if kind == "optimizer" and case.inputs and not case.groups:
        overridden = [option for option in options if option.name in case.options]
        for setting in (*settings, *default_settings(overridden)):
            groups = _first_apart(case, options={setting.option.name: setting.value})
            yield case.variant(f"group:{setting.label}", groups=groups)


def _changes(case: Case, kind: Kind | None) -> Changes:
    if kind == "optimizer" and case.inputs:
        return _groups(case) | _gradients(case)
    return _metrics(case) | _rates(case) if kind == "scheduler" else {}


def _first_apart(case: Case, **fields: Any) -> list[Group]:
    """A group for the first parameter, and one that inherits everything for any others."""
    others = list(range(1, len(case.inputs)))
    return [Group(params=[0], **fields), *([Group(params=others)] if others else [])]


def _groups(case: Case) -> Changes:
    if case.groups:
        return {}
    groups = {
        "groups-inherit": _first_apart(case),
        "parameter-in-two-groups": [*_first_apart(case), Group(params=[0])],
    }
    if len(case.inputs) > 1:
        groups["group-added-at-once"] = _first_apart(case, added_after=0)
        if case.steps > 1:
            groups["group-added-later"] = _first_apart(case, added_after=case.steps // 2)
    return {label: {"groups": chosen} for label, chosen in groups.items()}


def _sparse(gradient: torch.Tensor, step: int, _: int) -> torch.Tensor:
    """Every other element, and the others at the next step."""
    kept = (torch.arange(gradient.numel()) + step) % 2 == 0
    return (gradient * kept.view(gradient.shape)).to_sparse()


def _uncoalesced(gradient: torch.Tensor, step: int, position: int) -> torch.Tensor:
    """Each index twice, as an Embedding's gradient has it for a repeated word."""
    sparse = _sparse(gradient, step, position)
    indices, values = sparse.indices().repeat(1, 2), sparse.values()
    return torch.sparse_coo_tensor(
        indices, torch.cat([values, -values / 2]), gradient.shape, check_invariants=True
    )


def _once(number: float) -> GradientChange:
    """In one element at the second step, so that the steps after it show what it left behind."""

    def change(gradient: torch.Tensor, step: int, position: int) -> torch.Tensor:
        if (step, position) == (1, 0):
            gradient.view(-1)[:1] = number
        return gradient

    return change


_GRADIENTS: dict[str, GradientChange] = {
    "absent-gradients": lambda gradient, step, position: (
        gradient if (step + position) % 2 else None
    ),
    "zero-gradients": lambda gradient, _step, _position: torch.zeros_like(gradient),
    "sparse-gradients": _sparse,
    "uncoalesced-gradients": _uncoalesced,
    "nan-gradient": _once(math.nan),
    "infinite-gradient": _once(math.inf),
}


def _gradients(case: Case) -> Changes:
    if case.gradients or not all(
        isinstance(p, Operand) and p.is_strided and p.is_differentiable for p in case.inputs
    ):
        return {}

    def at_step(step: int, change: GradientChange) -> list[Operand | None]:
        plain = ((parameter.tensor + step).cos().contiguous() for parameter in case.inputs)
        changed = (change(gradient, step, position) for position, gradient in enumerate(plain))
        return [None if g is None else Operand(g, requires_grad=False) for g in changed]

    return {
        label: {"gradients": [at_step(step, change) for step in range(_GRADIENT_STEPS)]}
        for label, change in _GRADIENTS.items()
    }


def _metrics(case: Case) -> Changes:
    if not case.metrics:
        return {}
    rising = [1 + step / 4 for step in range(len(case.metrics))]
    series = {
        "rising": rising,
        "falling": rising[::-1],
        "flat": [1.0] * len(rising),
        "zero": [0.0] * len(rising),
        "negative-rising": [-metric for metric in rising[::-1]],
        "negative-falling": [-metric for metric in rising],
        "negative-flat": [-1.0] * len(rising),
        "nan-metric": [math.nan, *case.metrics[1:]],
        "infinite-metric": [math.inf, *case.metrics[1:]],
    }
    return {label: {"metrics": metrics} for label, metrics in series.items()}


def _rates(case: Case) -> Changes:
    return {
        "extra-group": {"rates": [*case.rates, case.rates[0] / 8]},
        "tiny-rates": {"rates": [rate * 1e-8 for rate in case.rates]},
    }
