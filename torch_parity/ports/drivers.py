"""Describes, traces and runs a user's Python model. The twin of cpp_harness/layers.h."""

import inspect
import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

from torch_parity.cases.describe import name_of
from torch_parity.ports.python_model import build_model, find_target
from torch_parity.ports.tracing import substituting, tracing
from torch_parity.harness.snapshot import snapshot
from torch_parity.harness.trial import Trial
from torch_parity.frontends.python import parameters_of, supported_apis

_NAMED_ACTIVATIONS = (torch.nn.functional.relu, torch.nn.functional.gelu)
_ATTRIBUTES = {("torch.nn.PairwiseDistance", "p"): "norm"}
_kept: dict[str, torch.nn.Module] = {}


def drive_signature(trial: Trial) -> None:
    trial.observation["parameters"] = _parameter_names(find_target(trial.request["port"]))


def drive_port_function(trial: Trial) -> None:
    target = find_target(trial.request["port"])
    trial.begin("call")
    result = _by_key(trial.call(lambda: trial.invoke(trial.request["call"], target)))
    trial.record(result)
    _differentiate(trial, result)


def drive_survey(trial: Trial) -> None:
    model = build_model(trial)
    saved = model.state_dict().keys()
    trial.observation["tensors"] = {
        name: {
            "kind": kind,
            "shape": tensor.shape,
            "dtype": name_of(tensor.dtype),
            "requires_grad": tensor.requires_grad,
            "identity": id(tensor),
            "is_saved": kind == "parameter" or name in saved,
        }
        for kind, named in _tensors_of(model).items()
        for name, tensor in named.items()
    }
    first_names = {layer: name for name, layer in model.named_modules()}
    trial.observation["layers"] = {
        name: layer_facts(layer) | {"first_name": first_names[layer]}
        for name, layer in model.named_modules(remove_duplicate=False)
    }


def drive_layer(trial: Trial) -> None:
    request = trial.request
    with _chosen_layer(trial) as layer, substituting(layer, request["substitutes"]):
        own = _tensors_of(layer)
        weights = trial.observation["weights"] = snapshot(own["parameter"] | own["buffer"])
        trial.begin("call")
        result = _by_key(trial.call(lambda: trial.invoke(request["call"], layer)))
        trial.record(result)
        afterwards = _tensors_of(layer)
        trial.observation["buffers"] = snapshot(afterwards["buffer"])
        trial.observation["changed"] = {
            name: taken
            for name, parameter in afterwards["parameter"].items()
            if (taken := snapshot(parameter)) != weights.get(name)
        }
        _differentiate(trial, result, own["parameter"])


def drive_trace(trial: Trial) -> None:
    request = trial.request
    with ExitStack() as stack:
        layer = stack.enter_context(_chosen_layer(trial))
        stack.enter_context(substituting(layer, request["substitutes"]))
        calls = stack.enter_context(tracing(layer, request["device"]))
        trial.begin("call")
        try:
            trial.call(lambda: trial.invoke(request["call"], layer))
        finally:
            trial.observation["calls"] = pickle.dumps(calls)


def _by_key(result: Any) -> Any:
    """A C++ map has no order of insertion, and each tensor's cotangent follows from its place."""
    if isinstance(result, Mapping):
        return {key: _by_key(result[key]) for key in sorted(result, key=str)}
    return list(map(_by_key, result)) if isinstance(result, list | tuple) else result


def _differentiate(trial: Trial, result: Any, parameters: Any = ()) -> None:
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


def layer_facts(layer: torch.nn.Module) -> dict[str, Any]:
    kind = type(layer)
    api = f"torch.nn.{kind.__name__}"
    is_built_in = api in supported_apis() and getattr(torch.nn, kind.__name__) is kind
    is_private = kind.__module__.startswith("torch.nn.modules.") and not is_built_in
    return {
        "type": (kind.__mro__[1] if is_private else kind).__name__,
        "api": api if is_built_in else None,
        "options": _options(layer, api) if is_built_in else {},
        "parameters": _parameter_names(layer.forward),
        "has_forward": kind.forward is not torch.nn.Module.forward,
    }


def _options(layer: torch.nn.Module, api: str) -> dict[str, Any]:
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


def _parameter_names(function: Callable[..., Any]) -> list[str] | None:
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
    "signature": drive_signature,
    "port function": drive_port_function,
    "survey": drive_survey,
    "layer": drive_layer,
    "trace": drive_trace,
}
