"""Hooks on a Python model: what each layer was given, and results put in place of a layer's own."""

import itertools
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

import torch
from torch.nn.utils.rnn import PackedSequence

from torch_parity.cases.case import Argument, Operand, Options, Packed
from torch_parity.harness.protocol import Snapshot, TensorSnapshot
from torch_parity.harness.snapshot import tensor_from

# A cell in a loop is called once per step, and its later calls say little more.
MAX_CALLS = 16

_PLAIN = (bool, int, float, complex, str, torch.dtype, torch.device, type(None))


@dataclass
class LayerCall:
    """The arguments of one call of one layer."""

    layer: str
    """Below the module that was traced."""
    number: int
    inputs: list[Argument] = field(default_factory=list)
    named: Options = field(default_factory=dict)
    obstacle: str = ""
    """Why its arguments could not be kept."""


@contextmanager
def tracing(model: torch.nn.Module, device: str) -> Iterator[list[LayerCall]]:
    """Records the layers' calls in the order in which they return: a block after its layers."""
    finished: list[LayerCall] = []
    entered: list[LayerCall | None] = []
    counts: Counter[str] = Counter()

    def before(name: str, _: object, inputs: tuple[object, ...], named: dict[str, object]) -> None:
        call = LayerCall(name, counts[name]) if counts[name] < MAX_CALLS else None
        counts[name] += 1
        entered.append(call)
        if call is None:
            return
        keep = partial(_kept, seen={}, device=torch.device(device))
        try:
            call.inputs, call.named = keep(list(inputs)), keep(named)
        except TypeError as error:
            call.obstacle = str(error)

    def after(*_: object) -> None:
        if call := entered.pop():
            finished.append(call)

    with ExitStack() as hooks:
        for name, layer in itertools.islice(model.named_modules(), 1, None):
            hook = partial(before, name)
            hooks.enter_context(
                layer.register_forward_pre_hook(hook, prepend=True, with_kwargs=True)
            )
            hooks.enter_context(layer.register_forward_hook(after))
        yield finished


def _kept(value: object, seen: dict[int, Operand], device: torch.device) -> Any:
    keep = partial(_kept, seen=seen, device=device)
    if isinstance(value, torch.Tensor):
        if value.is_nested or value.is_quantized or value.is_meta:
            raise TypeError("it is given a nested, quantized or meta tensor")
        if id(value) not in seen:
            seen[id(value)] = Operand(
                value.detach().to("cpu", copy=True),  # An in-place layer is about to overwrite it.
                requires_grad=None if value.requires_grad else False,
                device=None if value.device.type == device.type else "cpu",
            )
        return seen[id(value)]
    if isinstance(value, PackedSequence):
        return Packed([keep(part) for part in value])
    if isinstance(value, list | tuple) and type(value) in (list, tuple, torch.Size):
        return list(map(keep, value)) if isinstance(value, list) else tuple(map(keep, value))
    if type(value) is dict and all(isinstance(key, str) for key in value):
        return {key: keep(item) for key, item in value.items()}
    if not isinstance(value, _PLAIN):
        raise TypeError(f"it is given a {type(value).__name__}, which cannot be passed to C++")
    return value


@contextmanager
def substituting(model: torch.nn.Module, results: dict[str, list[Snapshot]]) -> Iterator[None]:
    """Makes each named layer return these results, one per call, and then its own again."""

    def after(remaining: Iterator[Snapshot], device: torch.device, *_: object) -> object:
        return _revived(next(remaining, None), device)

    with ExitStack() as hooks:
        device = next((tensor.device for tensor in model.parameters()), torch.device("cpu"))
        for name, snapshots in results.items():
            hook = partial(after, iter(snapshots), device)
            hooks.enter_context(model.get_submodule(name).register_forward_hook(hook))
        yield


def _revived(taken: Snapshot, device: torch.device) -> object:
    if isinstance(taken, list):
        return tuple(_revived(item, device) for item in taken)
    is_readable = isinstance(taken, TensorSnapshot) and taken.data is not None
    return tensor_from(cast(TensorSnapshot, taken)).to(device) if is_readable else None
