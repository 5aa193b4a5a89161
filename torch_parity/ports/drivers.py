"""Describes, traces and runs a user's Python model, as cpp_harness/layers.h does in C++."""

import inspect
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

from torch_parity.cases.case import Options, name_of
from torch_parity.frontends.python import module_apis, parameters_of
from torch_parity.harness.protocol import LayerInfo, Request, Snapshot
from torch_parity.harness.snapshot import named_snapshots
from torch_parity.harness.trial import Trial
from torch_parity.ports.python_model import build_model, find_target
from torch_parity.ports.tracing import substituting, tracing

_NAMED_ACTIVATIONS = (torch.nn.functional.relu, torch.nn.functional.gelu)
_ATTRIBUTES = {("torch.nn.PairwiseDistance", "p"): "norm"}
_kept: dict[str, torch.nn.Module] = {}


def _drive_signature(trial: Trial) -> None:
    trial.observation.parameter_names = _parameter_names(find_target(trial.request))


def _drive_port_function(trial: Trial) -> None:
    result = _by_key(trial.call(find_target(trial.request)))
    trial.record(result)
    _differentiate(trial, result)


def _drive_survey(trial: Trial) -> None:
    model = build_model(trial)
    saved = model.state_dict().keys()
    trial.observation.tensors = {
        name: {
            "kind": kind,
            "shape": list(tensor.shape),
            "dtype": name_of(tensor.dtype),
            "requires_grad": tensor.requires_grad,
            "identity": id(tensor),
            "is_saved": kind == "parameter" or name in saved,
        }
        for kind, named in _tensors_of(model).items()
        for name, tensor in named.items()
    }
    first = {layer: name for name, layer in model.named_modules()}
    layers = model.named_modules(remove_duplicate=False)
    trial.observation.layers = {name: _layer_info(layer, first[layer]) for name, layer in layers}


def _drive_layer(trial: Trial) -> None:
    request = trial.request
    with _chosen_layer(trial) as layer, substituting(layer, _substitutes(request)):
        own = _tensors_of(layer)
        weights = named_snapshots((own["parameter"] | own["buffer"]).items())
        trial.observation.weights = weights
        result = _by_key(trial.call(layer))
        trial.record(result)
        afterwards = _tensors_of(layer)
        trial.observation.buffers = named_snapshots(afterwards["buffer"].items())
        now = named_snapshots(afterwards["parameter"].items())
        trial.observation.changed = {name: t for name, t in now.items() if t != weights.get(name)}
        _differentiate(trial, result, own["parameter"].items())


def _drive_trace(trial: Trial) -> None:
    request = trial.request
    with ExitStack() as stack:
        layer = stack.enter_context(_chosen_layer(trial))
        stack.enter_context(substituting(layer, _substitutes(request)))
        calls = stack.enter_context(tracing(layer, request["device"]))
        try:
            trial.call(layer)
        finally:
            trial.observation.trace = pickle.dumps(calls)


def _substitutes(request: Request) -> dict[str, list[Snapshot]]:
    return pickle.loads(request["substitutes"]) if "substitutes" in request else {}


def _by_key(result: object) -> object:
    """A C++ map has no order of insertion, and each tensor's cotangent follows from its place."""
    if isinstance(result, Mapping):
        return {key: _by_key(result[key]) for key in sorted(result, key=str)}
    return list(map(_by_key, result)) if isinstance(result, list | tuple) else result


def _differentiate(
    trial: Trial, result: object, parameters: Iterable[tuple[str, torch.Tensor]] = ()
) -> None:
    for given in trial.inputs:  # Whether a layer works in place is no concern of its gradients.
        given.is_written = False
    trial.differentiate(result, parameters)


@contextmanager
def _chosen_layer(trial: Trial) -> Iterator[torch.nn.Module]:
    """Layers share one model, which each leaves as it was. The whole gets a new one."""
    key = trial.request["model"]
    if not key:
        yield build_model(trial).get_submodule(trial.request["layer"])
        return
    if key not in _kept:
        _kept.clear()
        _kept[key] = build_model(trial)
    layer = _kept[key].get_submodule(trial.request["layer"])
    before = [
        (owner, name, tensor, tensor.detach().clone())
        for owner in layer.modules()
        for name, tensor in (*owner.named_parameters("", False), *owner.named_buffers("", False))
    ]
    try:
        yield layer
    finally:
        for owner, name, tensor, values in before:
            tensor.data = values
            setattr(owner, name, tensor)


def _tensors_of(module: torch.nn.Module) -> dict[str, dict[str, torch.Tensor]]:
    return {
        "parameter": dict(module.named_parameters(remove_duplicate=False)),
        "buffer": dict(module.named_buffers(remove_duplicate=False)),
    }


def _layer_info(layer: torch.nn.Module, first_name: str) -> LayerInfo:
    kind = type(layer)
    api = f"torch.nn.{kind.__name__}"
    is_built_in = api in module_apis() and getattr(torch.nn, kind.__name__) is kind
    is_private = kind.__module__.startswith("torch.nn.modules.") and not is_built_in
    return {
        "type": (kind.__mro__[1] if is_private else kind).__name__,
        "api": api if is_built_in else None,
        "options": _options(layer, api) if is_built_in else {},
        "parameters": _parameter_names(layer.forward),
        "has_forward": kind.forward is not torch.nn.Module.forward,
        "first_name": first_name,
    }


def _options(layer: torch.nn.Module, api: str) -> Options:
    """The constructor's arguments, as far as the layer still shows them."""
    found: dict[str, Any] = {}
    for parameter in parameters_of(api) or ():
        value = getattr(layer, _ATTRIBUTES.get((api, parameter.name), parameter.name), ...)
        if parameter.name == "bias" and (value is None or isinstance(value, torch.Tensor)):
            value = value is not None
        elif inspect.isroutine(value) and value in _NAMED_ACTIVATIONS:
            value = value.__name__
        items = value if isinstance(value, list | tuple) else [value]
        if all(item is None or isinstance(item, int | float | str) for item in items):
            found[parameter.name] = value
    if hasattr(layer, "norm_first"):  # A Transformer layer keeps this in its attention.
        found["batch_first"] = layer.get_submodule("self_attn").batch_first
    if "cutoffs" in found:  # Python has added `n_classes` to them.
        found["cutoffs"] = found["cutoffs"][:-1]
    return found


def _parameter_names(function: Callable[..., object]) -> list[str] | None:
    """With `*` before the keyword-only ones. None where the signature names nothing."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    named = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    if keywords := [p.name for p in parameters if p.kind == p.KEYWORD_ONLY]:
        named += ["*", *keywords]
    return named if named or not parameters else None


PORT_DRIVERS = {
    "signature": _drive_signature,
    "port function": _drive_port_function,
    "survey": _drive_survey,
    "layer": _drive_layer,
    "trace": _drive_trace,
}
