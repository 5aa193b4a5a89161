"""Reads a user's `state_dict`, as weights only: a checkpoint runs no code here."""

import pickle
import warnings
from collections.abc import Mapping
from pathlib import Path

import safetensors
import safetensors.torch
import torch

from torch_parity.support.errors import ParityError

# Where training scripts keep the model among the optimizer's state and the like.
_USUAL_KEYS = ("state_dict", "model_state_dict", "model")


def read_state_dict(path: Path) -> dict[str, torch.Tensor]:
    """Reads the tensors of a `torch.save` or safetensors file, by name."""
    saved = _loaded(path)
    if isinstance(saved, Mapping):
        inner = [saved[key] for key in _USUAL_KEYS if isinstance(saved.get(key), Mapping)]
        saved = inner[0] if len(inner) == 1 else saved
    if not isinstance(saved, Mapping) or not saved:
        found = "nothing" if isinstance(saved, Mapping) else f"a {type(saved).__name__}"
        raise ParityError(f"{path} holds {found}; save `model.state_dict()`")
    for name, value in saved.items():
        if not isinstance(name, str) or not isinstance(value, torch.Tensor):
            found = type(value).__name__
            raise ParityError(f"{path} is no state_dict: {name!r} is a {found}, not a tensor")
    return dict(saved)


def _loaded(path: Path) -> object:
    try:
        with path.open("rb") as file:
            is_safetensors = file.read(9)[8:] == b"{"
        if is_safetensors:
            return safetensors.torch.load_file(path)
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return torch.load(file, map_location="cpu", weights_only=True)
    except OSError as error:
        raise ParityError(f"cannot read {path}: {error.strerror or error}") from None
    except pickle.UnpicklingError:
        raise ParityError(
            f"{path} is no checkpoint, or holds more than weights, and loading that would run "
            "code; save `model.state_dict()`"
        ) from None
    except Exception as error:  # A damaged file fails in as many ways as the unpickler has steps.
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise ParityError(f"cannot read {path} as a checkpoint: {cause}") from None
