"""Brings two optimizers' states into one form: they keep the same things in other containers."""

from typing import Any

import torch

from torch_parity.cases.case import operands_in
from torch_parity.check.numbers import array_of
from torch_parity.check.values import is_tensor, number_of, tag_of
from torch_parity.harness.snapshot import snapshot

State = dict[str, Any]


def comparable_state(
    python: dict[str, list[State]], cpp: dict[str, list[State]], parameters: list[Any]
) -> tuple[State, State]:
    """For each step that both sides took, the state of each parameter."""
    dtypes = [o.tensor.dtype.to_real() for o, _ in operands_in(parameters) if o.is_differentiable]
    precision = max(dtypes, key=lambda dtype: torch.finfo(dtype).eps, default=torch.float64)
    ours: State = {}
    theirs: State = {}
    for step in (step for step in python if step in cpp):
        ours[step], theirs[step] = {}, {}
        for index, (in_python, in_cpp) in enumerate(zip(python[step], cpp[step], strict=True)):
            name = f"state[{index}]"
            ours[step][name], theirs[step][name] = _paired(in_python, in_cpp, precision)
    return ours, theirs


def _paired(python: State, cpp: State, precision: torch.dtype) -> tuple[State, State]:
    """C++ declares every field and leaves the unused ones empty or 0; Python leaves them out."""
    ours, theirs = (
        {name: kept for name in sorted(state) if (kept := _without_blanks(state[name])) is not None}
        for state in (python, cpp)
    )
    for name, value in list(theirs.items()):
        if name not in ours:
            if _is_number(value) and number_of(value) == 0:
                del theirs[name]
        elif _is_number(value) or _is_number(ours[name]):
            # A count is exact. Any other number is worked out in the parameters' precision.
            dtype = torch.float64 if tag_of(value) == "int" else precision
            ours[name], theirs[name] = _as_scalar(ours[name], dtype), _as_scalar(value, dtype)
    return ours, theirs


def _without_blanks(value: Any) -> Any:
    if isinstance(value, list):
        return [item for item in value if item is not None] or None
    return value


def _is_number(value: Any) -> bool:
    return tag_of(value) in ("int", "float")


def _as_scalar(value: Any, dtype: torch.dtype) -> Any:
    """One side keeps a number where the other keeps a tensor, as for the count of steps."""
    if _is_number(value):
        number = number_of(value)
    elif is_tensor(value) and value.get("data") and array_of(value).size == 1:
        number = array_of(value).item()
    else:
        return value
    return value if isinstance(number, complex) else snapshot(torch.tensor(number, dtype=dtype))
