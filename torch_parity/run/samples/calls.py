"""Which public call an entry of PyTorch's makes.

Many entries are lambdas that reorder arguments, seed the generator or combine several calls. Each
is run on stand-ins that record its call, since its name alone would often give another call.
"""

import functools
import types
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch

from torch_parity.frontends.python import resolve
from torch_parity.kinds import supported_apis

NOT_PUBLIC = "its operation is private, or outside the namespaces that a case can call"
_TEST_PACKAGE = "torch.testing."


class Unpassable(Exception):
    """Why a sample cannot be given to both sides."""


@dataclass(frozen=True)
class SampleCall:
    """A call of a public API, with live arguments."""

    api: str
    inputs: list[object]
    options: dict[str, object]


def call_of(
    function: Callable[..., object], name: str, inputs: Sequence[object], options: dict[str, object]
) -> SampleCall:
    """Finds the public call that `function` makes, or raises Unpassable.

    `name` chooses among the names of one function, such as F.conv1d and torch.conv1d.
    """
    if isinstance(function, functools.partial):
        return call_of(function.func, name, [*function.args, *inputs], function.keywords | options)
    if isinstance(function, types.FunctionType) and function.__module__.startswith(_TEST_PACKAGE):
        return _recorded(function, inputs, options)
    if (api := api_of(function, name)) is None:
        raise Unpassable(NOT_PUBLIC)
    return SampleCall(api, list(inputs), dict(options))


def api_of(function: object, name: str = "") -> str | None:
    """Returns the public name of a function or class, or None if it has none."""
    names = _names_by_identity().get(id(function), [])
    last = name.rpartition(".")[2]
    preferred = (f"torch.{name}", f"torch.Tensor.{last}", f"torch.Tensor.{last}_")
    return next((api for api in (*preferred, *names) if api in names), None)


@functools.cache
def _names_by_identity() -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for api in supported_apis():
        names.setdefault(id(resolve(api)), []).append(api)
    return names


class _StandIn:
    """A dotted name below `torch`, or a tensor and then its attribute."""

    def __init__(
        self, calls: list[SampleCall], path: str, receiver: torch.Tensor | None = None
    ) -> None:
        self.calls_ = calls
        self.path_ = path
        self.receiver_ = receiver

    def __getattr__(self, name: str) -> "_StandIn":
        return _StandIn(self.calls_, f"{self.path_}.{name}", self.receiver_)

    def __call__(self, *inputs: object, **options: object) -> SampleCall:
        receiver = [] if self.receiver_ is None else [self.receiver_]
        given = {name: _real(value) for name, value in options.items()}
        self.calls_.append(SampleCall(self.path_, [*receiver, *map(_real, inputs)], given))
        return self.calls_[-1]


def _real(value: object) -> object:
    if isinstance(value, _StandIn) and value.path_ == "torch.Tensor":
        return value.receiver_
    if isinstance(value, _StandIn | SampleCall):
        raise TypeError("an argument is computed")
    if type(value) is list or type(value) is tuple:
        return type(value)(map(_real, value))
    return value


def _recorded(
    function: types.FunctionType, inputs: Sequence[object], options: dict[str, object]
) -> SampleCall:
    calls: list[SampleCall] = []

    def stand_in(value: object) -> object:
        return _StandIn(calls, "torch.Tensor", value) if isinstance(value, torch.Tensor) else value

    replaced = {
        "torch": _StandIn(calls, "torch"),
        "wrapper_set_seed": lambda f, *a, **k: f(*a, **k),  # The runner seeds both sides itself.
    }
    recording = types.FunctionType(
        function.__code__,
        function.__globals__ | replaced,
        argdefs=function.__defaults__,
        closure=function.__closure__,
    )
    recording.__kwdefaults__ = function.__kwdefaults__
    try:
        made = recording(*map(stand_in, inputs), **options)
    except (TypeError, AttributeError):
        made = None
    if isinstance(made, _StandIn) and made.receiver_ is not None:
        made = made()  # A property, as `x.T`.
    if not isinstance(made, SampleCall) or len(calls) != 1:
        raise Unpassable("PyTorch's entry is not a single call")
    if made.api not in supported_apis():
        raise Unpassable(NOT_PUBLIC)
    return made
