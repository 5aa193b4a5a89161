"""Holds a result against what the spec's author expected of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

from torch_parity.check.numbers import (
    Array,
    Snapshot,
    array_of,
    compare_arrays,
    tolerance_for,
    values_text,
)
from torch_parity.check.values import children, is_tensor, number_of, summary, tag_of
from torch_parity.spec.model import Expectation, Tolerance


def unmet(expected: Any, result: Any, tolerance: Tolerance | None) -> list[str]:
    if isinstance(result, dict) and tag_of(result) is None and "step 1" in result:
        result = _of_steps(expected, list(result.values()))
    return list(_unmet(expected, result, "result", tolerance))


def _of_steps(expected: Any, steps: list[dict[str, Any]]) -> Any:
    """An optimizer's last parameters, or a scheduler's rate after each step."""
    if "parameters" in steps[-1]:
        last = steps[-1]["parameters"]
        return last if isinstance(expected, list) or len(last) != 1 else last[0]
    return [step["lr"][0] if len(step["lr"]) == 1 else step["lr"] for step in steps]


def _unmet(expected: Any, result: Any, where: str, tolerance: Tolerance | None) -> Iterator[str]:
    wrong = f"{where} is {summary(result)}, expected {expected}"
    if isinstance(expected, list):
        items = list(children(result, where))
        if len(items) != len(expected):
            items = list(_leaves(result, where))
        if len(items) != len(expected) or not isinstance(result, list | dict) or tag_of(result):
            yield f"{where} is {summary(result)}, expected {len(expected)} results"
            return
        for wanted, (item, place) in zip(expected, items, strict=True):
            yield from _unmet(wanted, item, place, tolerance)
    elif isinstance(expected, dict) and is_tensor(result):
        yield from _unmet_by_tensor(Expectation.model_validate(expected), result, where, tolerance)
    elif isinstance(expected, dict):
        yield from (
            _unmet(expected["data"], result, where, tolerance)
            if list(expected) == ["data"]
            else [wrong]
        )
    elif isinstance(expected, int | float | complex):
        if not tag_of(result) or "value" not in result:
            yield wrong
        else:
            bounds = tolerance_for("float32" if result["$"] in ("float", "complex", "rate") else "")
            yield from _unmet_values(
                expected,
                np.array(number_of(result)),
                where,
                bounds[0],
                bounds[1] * (result["$"] != "rate"),
            )
    elif result != expected and not (tag_of(result) and result.get("name") == expected):
        yield wrong


def _leaves(value: Any, where: str) -> Iterator[tuple[Any, str]]:
    items = list(children(value, where))
    if not items and not isinstance(value, list):
        yield value, where
    for item, place in items:
        yield from _leaves(item, place)


def _unmet_by_tensor(
    expected: Expectation, result: Snapshot, where: str, tolerance: Tolerance | None
) -> Iterator[str]:
    stated = expected.model_dump(exclude_none=True, exclude={"data", "indices", "values"})
    if expected.dtype:
        stated["dtype"] = str(getattr(torch, expected.dtype)).removeprefix("torch.")
    for name, wanted in stated.items():
        if result.get(name) != wanted:
            yield f"{where} has {name} {result.get(name)}, expected {wanted}"
    bounds = tolerance_for(result["dtype"])
    rtol, atol = (tolerance.rtol, tolerance.atol) if tolerance else bounds
    contents = {"data": result, **result.get("parts", {})}
    for name in ("data", "indices", "values"):
        if (wanted := getattr(expected, name)) is None:
            continue
        found = _dense(contents[name]) if name in contents else None
        if found is None:
            yield f"{where} is {summary(result)}, and has no {name} to compare"
        else:
            yield from _unmet_values(wanted, found, f"{where} {name}", rtol, atol)


def _dense(snapshot: Snapshot) -> Array | None:
    if "parts" not in snapshot:
        return None if snapshot["data"] is None else array_of(snapshot)
    parts = [torch.from_numpy(array_of(part)) for part in snapshot["parts"].values()]
    *indices, values = parts
    indices = [index.long() for index in indices]
    if not indices:
        return values.numpy()
    if snapshot["layout"] == "sparse_coo":
        sparse = torch.sparse_coo_tensor(
            indices[0], values, snapshot["shape"], check_invariants=True
        )
    else:
        layout = getattr(torch, snapshot["layout"])
        sparse = torch.sparse_compressed_tensor(
            indices[0], indices[1], values, snapshot["shape"], layout=layout, check_invariants=True
        )
    return sparse.to_dense().numpy()


def _unmet_values(
    expected: Any, found: Array, where: str, rtol: float, atol: float
) -> Iterator[str]:
    try:
        wanted = np.array(expected)
    except ValueError:
        wanted = np.array(None)
    if wanted.dtype.kind not in "biufc":
        yield f"`expect` for {where} is not an array of numbers: {expected}"
    elif wanted.shape != found.shape and (wanted.size or found.size):
        yield f"{where} has shape {list(found.shape)}, expected {list(wanted.shape)}"
    elif wanted.size and (worst := compare_arrays(wanted, found, rtol, atol).worst):
        element = f"at {worst.index} it has {worst.cpp}, expected {worst.python}"
        yield f"{where} is {values_text(found)}; {element}"
