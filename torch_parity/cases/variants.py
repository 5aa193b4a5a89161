"""All the variants of one written case. The same spec always gives the same ones."""

import itertools
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import torch

from torch_parity.support import memory
from torch_parity.cases.case import Case
from torch_parity.cases.input_variants import dtype_variants, input_variants, unbatched_variant
from torch_parity.cases.materialise import Materialiser
from torch_parity.cases.option_variants import (
    Option,
    Setting,
    pair_variants,
    single_variants,
    unset_variants,
    usual_settings,
    with_settings,
)
from torch_parity.kinds.scheduler import training_sweep, training_variants
from torch_parity.support.errors import ParityError
from torch_parity.spec.model import Traits, WrittenCase
from torch_parity.frontends.python import PythonParameter, parameters_of, supported_apis

MAX_VARIANTS = 5_000
"""Of one written case."""

_LEAST_PER_TENSOR = 4  # Each alone in another dtype.


def derive(
    written: WrittenCase, case: Case, traits: Traits, cpp_can_express: Callable[[Case], bool]
) -> list[Case]:
    refuse_too_many_variants(written, case, traits)
    made = _variants(written, case, traits, cpp_can_express)
    try:
        with warnings.catch_warnings(action="ignore"), memory.within_share():
            variants = list(itertools.islice(made, MAX_VARIANTS + 1))
    except (MemoryError, RuntimeError) as error:
        if not (lack := memory.exhaustion(f"{type(error).__name__}: {error}")):
            raise
        message = f"deriving the variants of {written.id} {lack}; use smaller tensors"
        raise ParityError(message, written.place) from None
    if len(variants) > MAX_VARIANTS:
        raise _too_many(written)
    return list({variant.id: variant for variant in variants if variant.gradients_fit}.values())


def refuse_too_many_variants(written: WrittenCase, case: Case, traits: Traits) -> None:
    """What can be told without deriving any."""
    if _is_swept(written):
        domains = _stated_domains(written, case, traits).values()
        tensors = len(case.operands) * _LEAST_PER_TENSOR
        if sum(map(len, domains)) + tensors > MAX_VARIANTS:
            raise _too_many(written)


def _too_many(written: WrittenCase) -> ParityError:
    return ParityError(
        f"{written.id} has more variants than the limit of {MAX_VARIANTS:,}; "
        "give it shorter `domains` or fewer tensors",
        written.place,
    )


def _is_swept(written: WrittenCase) -> bool:
    return written.is_first or written.model.domains is not None


def _variants(
    written: WrittenCase, case: Case, traits: Traits, cpp_can_express: Callable[[Case], bool]
) -> Iterator[Case]:
    kind = case.kind
    yield from input_variants(case, kind, traits.batch_dim, thorough=_is_swept(written))
    yield from training_variants(case, kind)
    if _is_swept(written) and case.port:
        yield from _port_sweep(case, _stated_domains(written, case, traits))
    elif _is_swept(written):
        options = options_of(written, case, traits)
        yield from single_variants(case, options)
        yield from unset_variants(case, options, cpp_can_express)
        # A setting that C++ lacks makes every pair `missing`, which says nothing new.
        settings = [s for s in usual_settings(case, options) if cpp_can_express(s.applied(case))]
        yield from pair_variants(case, settings)
        yield from _settings_in_other_circumstances(case, settings, traits, kind == "module")
        yield from training_sweep(case, kind, options, settings)


def _stated_domains(written: WrittenCase, case: Case, traits: Traits) -> dict[str, list[Any]]:
    if case.port:
        return written.spec.model.domains | (written.model.domains or {})
    has_its_own_options = case.snippets or case.constructor or case.method != "forward"
    return ({} if has_its_own_options else traits.domains) | (written.model.domains or {})


def _port_sweep(case: Case, domains: dict[str, list[Any]]) -> Iterator[Case]:
    """Stated values alone: a port need not refuse nonsense as its Python does."""
    make = Materialiser(case.seed + 1).value
    for name, values in domains.items():
        option = Option(name, "options", None, make(values))
        for setting in usual_settings(case, [option]):
            yield with_settings(case, setting)


def options_of(written: WrittenCase, case: Case, traits: Traits) -> list[Option]:
    """Every option that the case can set, with its domain."""
    make = Materialiser(case.seed + 1).value
    stated = _stated_domains(written, case, traits)
    domains = make(stated)
    if case.snippets:
        return [
            Option(name, "options", PythonParameter(name), domains.get(name, []))
            for name in case.options
        ]

    kind = supported_apis()[case.api]
    constructing = parameters_of(case.api, case.constructor or "")
    if constructing is None:
        names = dict.fromkeys([*case.options, *domains])
        return [Option(name, "options", None, domains.get(name, [])) for name in names]
    given = {"module": 0, "function": len(case.inputs)}.get(kind, 1)
    holders = {"options": [p for i, p in enumerate(constructing) if i >= given or not p.positional]}
    if kind == "module":
        holders["call"] = list(parameters_of(case.api, case.method) or ())[len(case.inputs) :]
    return [
        Option(parameter.name, holder, parameter, domains.get(parameter.name, []))
        for holder, parameters in holders.items()
        for parameter in parameters
        if not parameter.variadic
    ]


def _settings_in_other_circumstances(
    case: Case, settings: list[Setting], traits: Traits, is_module: bool
) -> Iterator[Case]:
    for setting in settings:
        if is_module and case.mode == "train":
            yield with_settings(case, setting, suffix=",eval", mode="eval")
        base = setting.applied(case).changed(id="")
        wider = dtype_variants(base, only=torch.float64)
        for variant in (*wider, *unbatched_variant(base, traits.batch_dim)):
            yield variant.changed(id=f"{case.id}[{setting.label},{variant.id.strip('[]')}]")
