"""How the Python side runs each kind of API."""

import ast
import copy
import functools
from collections.abc import Callable
from typing import Any

import torch

from torch_parity.ports.drivers import PORT_DRIVERS
from torch_parity.ports.python_model import BadPort
from torch_parity.harness.snapshot import Unobservable, snapshot
from torch_parity.kinds.optimizer import drive_optimizer, drive_scheduler
from torch_parity.harness.trial import Trial


def observe(request: dict[str, Any]) -> dict[str, Any]:
    try:
        trial = Trial(request)
    except Exception as error:
        return {"outcome": "error", "message": f"cannot build the inputs: {error}"}
    try:
        _DRIVERS[request["kind"]](trial)
    except Unobservable as fault:
        is_bad_port = isinstance(fault, BadPort)
        return {"outcome": "error", "message": str(fault), "is_bad_port": is_bad_port}
    except Exception as error:
        message = f"{type(error).__name__}: {error}"
        return trial.observation | {"outcome": "raised", "stage": trial.stage, "message": message}
    return trial.observation | {"outcome": "returned", "message": ""}


def _drive_function(trial: Trial) -> None:
    call = trial.request["call"]
    target = _compiled(call["snippet"]) if "snippet" in call else None
    trial.build_nested_modules()
    trial.begin("call")
    result = trial.call(lambda: trial.invoke(call, target))
    trial.record(result)
    trial.differentiate(result)


def _drive_module(trial: Trial) -> None:
    request = trial.request
    trial.build_nested_modules()
    module = trial.invoke(request["constructor"])
    if request["cast"]:
        module.to(trial.value(request["cast"]))
    if request["device"] != "cpu":
        module.to(request["device"])
    if not request["training"]:
        module.eval()
    trial.observation["initial"] = _state_of(module)

    trial.begin("call")
    method = module if request["method"] == "forward" else getattr(module, request["method"])
    result = trial.call(lambda: trial.invoke(request["call"], method))
    trial.record(result)
    trial.observation["final"] = _state_of(module)
    trial.differentiate(result, module.named_parameters())


def _state_of(module: torch.nn.Module) -> Any:
    def materialised(named: Any) -> dict[str, torch.Tensor]:
        return {name: tensor for name, tensor in named if not torch.nn.parameter.is_lazy(tensor)}

    parameters, buffers = (
        materialised(module.named_parameters()),
        materialised(module.named_buffers()),
    )
    return snapshot({"parameters": parameters, "buffers": buffers})


@functools.cache
def _compiled(snippet: str) -> Any:
    module = ast.parse("def snippet(inputs, options, folder): pass")
    function = module.body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = ast.parse(snippet).body or function.body
    names = {"torch": torch, "nn": torch.nn, "F": torch.nn.functional, "copy": copy}
    exec(compile(module, "<snippet>", "exec"), names)
    return names["snippet"]


_DRIVERS: dict[str, Callable[[Trial], None]] = {
    "function": _drive_function,
    "module": _drive_module,
    "optimizer": drive_optimizer,
    "scheduler": drive_scheduler,
    **PORT_DRIVERS,
}
