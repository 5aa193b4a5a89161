"""The method, in-place, `out=` and alias forms of an operation, for a few of its samples."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import torch

from torch_parity.frontends.python import resolve
from torch_parity.frontends.signature import TENSOR_FIELDS
from torch_parity.run.samples.calls import SampleCall, Unpassable, call_of
from torch_parity.run.samples.conversion import Sample

_MAX_PER_FORM = 4
_MAX_TRIES = 3


def form_samples(entry: Any, given: list[Any]) -> Iterator[Sample]:
    """Yields samples of an OpInfo's other forms, made from its own SampleInputs."""
    kinds = _by_argument_types(given)
    for owner in (entry, *entry.aliases):
        others = [owner.method_variant, owner.inplace_variant]
        for function in others if owner is entry else [owner.op, *others]:
            if callable(function):
                yield from _few(kinds, function, owner.name, with_out=False)
        if entry.supports_out:
            yield from _few(kinds, owner.op, owner.name, with_out=True)


def _by_argument_types(given: list[Any]) -> list[list[Any]]:
    """The types choose the overload, so a sample of each kind says more than many of one."""
    kinds = defaultdict(list)
    for sample in given:
        arguments = [*enumerate([sample.input, *sample.args]), *sample.kwargs.items()]
        kinds[tuple((name, type(value)) for name, value in arguments)].append(sample)
    return [sorted(kind, key=_sample_priority) for kind in kinds.values()]


def _sample_priority(sample: Any) -> tuple[bool, bool]:
    is_tiny = isinstance(sample.input, torch.Tensor) and sample.input.numel() < 4
    return sample.broadcasts_input, is_tiny


def _few(
    kinds: list[list[Any]], function: Callable[..., Any], name: str, with_out: bool
) -> Iterator[Sample]:
    """Only calls that Python accepts: not every sample fits every form."""
    found = 0
    for kind in kinds:
        for given in kind[:_MAX_TRIES]:
            with suppress(Unpassable):
                call = call_of(function, name, [given.input, *given.args], given.kwargs)
                call = _with_out(call) if with_out else call
                _result_of(call)
                yield Sample(call.api, "sample-form", call.inputs, call.options)
                found += 1
                break
        if found == _MAX_PER_FORM:
            return


def _with_out(call: SampleCall) -> SampleCall:
    """Without grad, which no `out=` form supports."""
    out = _mapped(_result_of(call), torch.zeros_like)
    inputs, options = _mapped([call.inputs, call.options], torch.Tensor.detach)
    if "device" in options or "requires_grad" in options:  # A factory takes them from `out`.
        options = {name: value for name, value in options.items() if name not in TENSOR_FIELDS}
    return replace(call, inputs=inputs, options=options | {"out": out})


def _result_of(call: SampleCall) -> Any:
    target = resolve(call.api)
    inputs, options = _mapped([call.inputs, call.options], lambda t: t.detach().clone())
    try:
        return (target if callable(target) else target.__get__)(*inputs, **options)
    except Exception as error:
        raise Unpassable(str(error)) from None


def _mapped(value: Any, change: Callable[[torch.Tensor], torch.Tensor]) -> Any:
    if isinstance(value, torch.Tensor):
        return change(value)
    if isinstance(value, dict):
        return {name: _mapped(item, change) for name, item in value.items()}
    if isinstance(value, list | tuple):
        items = [_mapped(item, change) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return value
