"""Brings two optimizers' states into one form: they hold the same in other containers."""

from typing import Any

from torch_parity.compare.numbers import array_of
from torch_parity.compare.values import is_tensor, number_of, tag_of

States = dict[str, list[dict[str, Any]]]


def comparable_state(python: States, cpp: States) -> tuple[States, States]:
    ours: States = {}
    theirs: States = {}
    for step in python:
        pairs = [_paired(*states) for states in zip(python[step], cpp[step], strict=True)]
        ours[step], theirs[step] = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return ours, theirs


def _paired(python: dict[str, Any], cpp: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """C++ declares every field and leaves the unused ones empty; Python leaves them out."""
    ours, theirs = (
        {name: kept for name in sorted(state) if (kept := _without_blanks(state[name])) is not None}
        for state in (python, cpp)
    )
    for name in ours.keys() & theirs.keys():
        if is_tensor(ours[name]) != is_tensor(theirs[name]):
            ours[name], theirs[name] = (
                _as_number(ours[name], theirs[name]),
                _as_number(theirs[name], ours[name]),
            )
    return ours, theirs


def _without_blanks(value: Any) -> Any:
    return (
        ([item for item in value if item is not None] or None) if isinstance(value, list) else value
    )


def _as_number(value: Any, other: Any) -> Any:
    """A step count is a tensor in Python and an integer in C++."""
    if is_tensor(value) and value.get("data") and array_of(value).size == 1 and tag_of(other):
        return {"$": "float", "value": array_of(value).item()}
    if tag_of(value) in ("int", "float"):
        return {"$": "float", "value": float(number_of(value))}
    return value
