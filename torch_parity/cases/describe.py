"""A case in Python's terms, for people."""

import functools
from typing import Any

import torch

from torch_parity.cases.case import (
    Case,
    FunctionArgument,
    GeneratorArgument,
    ModuleArgument,
    Operand,
    Packed,
)
from torch_parity.frontends.python import supported_apis

_MOST_LITERAL_ELEMENTS = 8


def describe(case: Case) -> str:
    kind = case.kind if case.port else supported_apis().get(case.api)
    if case.snippets:
        text = f"snippets of {case.api} on ({_arguments(case.inputs, case.options)})"
    elif kind == "module":
        built = f"{case.api}{f'.{case.constructor}' if case.constructor else ''}"
        mode = ".eval()" if case.mode == "eval" else ""
        method = "" if case.method == "forward" else f".{case.method}"
        called = _arguments(case.inputs, case.call)
        text = f"{built}({_arguments([], case.options)}){mode}{method}({called})"
    elif kind == "optimizer":
        text = f"{case.api}({_arguments([case.inputs], case.options)}), {case.steps} steps"
        for group in case.groups:
            when = "" if group.added_after is None else f" added after {group.added_after} steps"
            text += f", group({_arguments([group.params], group.options)}){when}"
        if case.gradients:
            text += f", gradients {describe_value(case.gradients)}"
    elif kind == "scheduler":
        steps = f"metrics {case.metrics}" if case.metrics else f"{case.steps} steps"
        text = f"{case.api}({_arguments([], case.options)}), {steps}, rates {case.rates}"
    else:
        text = f"{case.api}({_arguments(case.inputs, case.options)})"
    circumstances = {
        "without grad": case.no_grad,
        f"{case.calls} times": case.calls > 1,
        "on the meta device": case.meta,
    }
    return ", ".join([text, *(phrase for phrase, holds in circumstances.items() if holds)])


def describe_value(value: Any) -> str:
    match value:
        case Operand():
            return _tensor(value.tensor)
        case Packed():
            return f"PackedSequence({_arguments(value.parts, {})})"
        case ModuleArgument() | FunctionArgument():
            return f"{value.api}({_arguments([], value.options)})"
        case GeneratorArgument():
            return f"Generator(seed={value.seed})"
        case list():
            return f"[{_arguments(value, {})}]"
        case tuple():
            return f"({_arguments(list(value), {})})"
        case torch.device():
            return repr(str(value))
    return repr(value)


@functools.cache
def name_of(value: torch.dtype | torch.layout | torch.memory_format) -> str:
    return str(value).removeprefix("torch.")


def _arguments(inputs: list[Any], options: dict[str, Any]) -> str:
    named = (f"{name}={describe_value(value)}" for name, value in options.items())
    return ", ".join([*map(describe_value, inputs), *named])


def _tensor(tensor: torch.Tensor) -> str:
    text = f"{name_of(tensor.dtype)}{list(tensor.shape)}"
    if tensor.layout != torch.strided:
        return f"{text} {name_of(tensor.layout)}"
    if not tensor.is_contiguous():
        text += f" strides {list(tensor.stride())}"
    if 0 < tensor.numel() <= _MOST_LITERAL_ELEMENTS:
        numbers = tensor.flatten().tolist()
        text += f"{{{', '.join(str(n) if isinstance(n, int) else f'{n:.4g}' for n in numbers)}}}"
    return text
