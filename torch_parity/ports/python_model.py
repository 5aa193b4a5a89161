"""Imports and builds a user's Python model, in the Python server."""

import importlib
import importlib.machinery
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import torch

from torch_parity.harness.protocol import Request
from torch_parity.harness.snapshot import Unobservable
from torch_parity.harness.trial import Trial
from torch_parity.kinds.module import place_module
from torch_parity.ports.checkpoints import read_state_dict
from torch_parity.support.errors import ParityError

_RUNNING_STATISTICS = ("running_mean", "running_var")


class BadPort(Unobservable):
    """The spec or what it names is at fault, so the run cannot be made."""

    is_bad_port = True


def find_target(request: Request) -> Callable[..., object]:
    """Imports what `api` names: the longest prefix that is a module, and then attributes."""
    api, folders = request["port_api"], request["python_path"]
    # Bytecode is dated to the second, and would outlive a quick edit of the same length.
    sys.dont_write_bytecode = True
    parts = api.split(".")
    if sys.path[: len(folders)] != folders:
        sys.path[:0] = folders
        _forget_namesakes(parts[0], folders)
    try:
        target: object = importlib.import_module(parts[0])
        for count, part in enumerate(parts[1:], 2):
            is_submodule = hasattr(target, "__path__") and not hasattr(target, part)
            module = ".".join(parts[:count])
            target = importlib.import_module(module) if is_submodule else getattr(target, part)
    except (Exception, SystemExit) as error:
        raise BadPort(f"cannot import {api}: {_with_place(error)}") from None
    if not callable(target):
        raise BadPort(f"{api} is a {type(target).__name__}, not a class or a function")
    return target


def _forget_namesakes(name: str, folders: list[str]) -> None:
    """The user's model.py must win over a `model` that this process has imported already."""
    if importlib.machinery.PathFinder.find_spec(name, folders):
        for loaded in [key for key in sys.modules if key.partition(".")[0] == name]:
            del sys.modules[loaded]


def _with_place(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: {error.msg}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"]
    place = f"{frames[-1].filename}:{frames[-1].lineno}: " if frames else ""
    return f"{place}{type(error).__name__}: {error}"


def build_model(trial: Trial) -> torch.nn.Module:
    """Builds the model, with its checkpoint or with varied weights."""
    request = trial.request
    target = find_target(request)
    trial.begin("construction")
    model = trial.invoke(request["constructor"], target=target)
    if not isinstance(model, torch.nn.Module):
        found = type(model).__name__
        raise BadPort(
            f"{request['port_api']} gives a {found}, but a `type` is the port of a module"
        )
    if request["checkpoint"]:
        _load(model, Path(request["checkpoint"]))
    else:
        _vary_constants(model, request["seed"])
    model.train()
    place_module(model, trial)
    return model


def _load(model: torch.nn.Module, checkpoint: Path) -> None:
    try:
        model.load_state_dict(read_state_dict(checkpoint))
    except ParityError as error:
        raise BadPort(str(error)) from None
    except RuntimeError as error:
        faults = " ".join(str(error).partition("\n")[2].split())[:600]
        raise BadPort(f"{checkpoint} does not fit the Python model: {faults}") from None


def _vary_constants(model: torch.nn.Module, seed: int) -> None:
    """Fresh norms are all alike, and a scale of 0 mutes a branch: either would hide a fault."""
    generator = torch.Generator().manual_seed(seed)
    statistics = (t for name, t in model.named_buffers() if name.endswith(_RUNNING_STATISTICS))
    for tensor in (*model.parameters(), *statistics):
        if torch.nn.parameter.is_lazy(tensor):
            raise BadPort("the model has lazy parameters, which C++ does not have")
        flat = tensor.detach().reshape(-1)
        if tensor.is_floating_point() and len(flat) and bool((flat == flat[0]).all()):
            noise = torch.rand(tensor.shape, generator=generator, dtype=torch.float32) - 0.5
            tensor.detach().add_(noise.to(tensor), alpha=0.5)
