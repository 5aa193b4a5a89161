"""Describes a user's Python model, chooses its weights, and stores them for both sides."""

import inspect
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import torch

from torch_parity.cases.case import Options, name_of
from torch_parity.frontends.python import module_apis, parameters_of
from torch_parity.harness.port_records import LayerInfo, TensorInfo
from torch_parity.harness.snapshot import named_snapshots
from torch_parity.harness.trial import Trial
from torch_parity.ports.python.calibration import carry_signal, vary_constants
from torch_parity.ports.python.model import (
    BadPort,
    construct,
    import_callable,
    load_checkpoint,
    method_of,
    parameter_names,
    place,
)
from torch_parity.ports.python.weights import is_storable, store, weights_of

_NAMED_ACTIVATIONS = (torch.nn.functional.relu, torch.nn.functional.gelu)
_ATTRIBUTES = {("torch.nn.PairwiseDistance", "p"): "norm"}


def survey(trial: Trial) -> None:
    """Lists the model's layers and tensors, and writes the request's file of weights."""
    request, seen = trial.request, trial.observation
    model = construct(trial)
    if (
        any(map(torch.nn.parameter.is_lazy, weights_of(model).values()))
        and not request["checkpoint"]
    ):
        raise BadPort("the model has lazy parameters, which C++ does not have")
    computed = _computed_buffers(model, trial)
    load_checkpoint(model, trial)
    if not request["checkpoint"] and request["varies_constants"]:
        vary_constants(model, request["seed"])
    place(model, trial)
    first = {layer: name for name, layer in model.named_modules()}
    layers = model.named_modules(remove_duplicate=False)
    seen.layers = {name: _layer_info(layer, first[layer]) for name, layer in layers}
    seen.parameter_names = parameter_names(getattr(model, request["method"], model.forward))
    tensors, saved = weights_of(model), model.state_dict().keys()
    seen.buffers = named_snapshots((n, t.to(tensors[n].dtype)) for n, t in computed.items())
    seen.tensors = {
        name: _tensor_info(tensor, name in saved or isinstance(tensor, torch.nn.Parameter))
        for name, tensor in tensors.items()
    }
    method = method_of(model, trial)
    if request["signal_gain"] and not request["checkpoint"]:
        carry_signal(model, method, trial)
    with Path(request["weights_file"]).open("wb") as file:
        places = {key: store(t, file) for key, t in _distinct(tensors).items() if is_storable(t)}
        for info in seen.tensors.values():
            if info["identity"] in places:
                info["stored"] = places[info["identity"]]
        if function := request["weights_function"]:
            seen.mapped = _mapped(function, request["python_path"], tensors, seen.tensors, file)


def _distinct(tensors: dict[str, torch.Tensor]) -> dict[int, torch.Tensor]:
    return {id(tensor): tensor for tensor in tensors.values()}


def _tensor_info(tensor: torch.Tensor, is_saved: bool) -> TensorInfo:
    return {
        "kind": "parameter" if isinstance(tensor, torch.nn.Parameter) else "buffer",
        "shape": list(tensor.shape),
        "dtype": name_of(tensor.dtype),
        "requires_grad": tensor.requires_grad,
        "identity": id(tensor),
        "is_saved": is_saved,
    }


def _computed_buffers(model: torch.nn.Module, trial: Trial) -> dict[str, torch.Tensor]:
    """Those that C++ must compute too: no checkpoint supplies them, and they are not drawn."""
    saved, named = model.state_dict().keys(), model.named_buffers(remove_duplicate=False)
    buffers = {name: tensor.detach() for name, tensor in named if is_storable(tensor)}
    computed = {name: tensor.clone() for name, tensor in buffers.items() if name not in saved}
    if trial.request["checkpoint"] or len(computed) == len(buffers):
        return computed
    again: dict[str, torch.Tensor] = {}
    # This mode fills what `torch.empty` returns with NaN, which then equals nothing.
    torch._C._set_deterministic_algorithms(True, warn_only=True)
    try:
        with suppress(Exception):
            again = weights_of(construct(trial, seed_offset=1))
    finally:
        torch._C._set_deterministic_algorithms(False)
    steady = (n for n, t in buffers.items() if n in again and _is_same(t, again[n]))
    return computed | {name: buffers[name].clone() for name in steady}


def _is_same(first: torch.Tensor, second: torch.Tensor) -> bool:
    return first.dtype == second.dtype and torch.equal(first, second.to(first.device))


def mapped_weights(
    function: str, folders: list[str], state: dict[str, torch.Tensor]
) -> dict[str, torch.Tensor]:
    """Passes a `state_dict` through a port's `weights`."""
    convert = import_callable(function, folders)
    try:
        made = convert(dict(state))
    except Exception as error:
        raise BadPort(f"{function} raised {type(error).__name__}: {error}") from None
    if not (isinstance(made, dict) and all(isinstance(t, torch.Tensor) for t in made.values())):
        raise BadPort(f"{function} must return a dict of tensors, as a `state_dict` is")
    return made


def _mapped(
    function: str,
    folders: list[str],
    tensors: dict[str, torch.Tensor],
    infos: dict[str, TensorInfo],
    file: BinaryIO,
) -> dict[str, TensorInfo]:
    state = {name: t.detach().clone() for name, t in tensors.items() if infos[name]["is_saved"]}
    by_storage = {t.untyped_storage()._cdata: n for n, t in state.items() if is_storable(t)}
    mapped = {name: info for name, info in infos.items() if not info["is_saved"]}
    for name, made in mapped_weights(function, folders, state).items():
        source = by_storage.get(made.untyped_storage()._cdata, name)
        original = tensors[source].detach() if source in tensors else None
        if original is not None and _is_same(original, made):
            mapped[name] = infos[source] | {"source": source}
            continue
        info = mapped[name] = _tensor_info(made, is_saved=True)
        info.update({"stored": store(made, file), "source": None})
        if original is not None and original.dim() == 2 and _is_same(original.t(), made):
            own = infos[source]
            info.update({"source": source, "is_transposed": True, "identity": own["identity"]})
            info.update({"kind": own["kind"], "requires_grad": own["requires_grad"]})
    return mapped


def _layer_info(layer: torch.nn.Module, first_name: str) -> LayerInfo:
    kind = type(layer)
    api = f"torch.nn.{kind.__name__}"
    is_built_in = api in module_apis() and getattr(torch.nn, kind.__name__) is kind
    is_private = kind.__module__.startswith("torch.nn.modules.") and not is_built_in
    return {
        "type": (kind.__mro__[1] if is_private else kind).__name__,
        "api": api if is_built_in else None,
        "options": _options(layer, api) if is_built_in else {},
        "parameters": parameter_names(layer.forward),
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
