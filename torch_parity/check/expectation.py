"""Holds a result against what the spec's author expected of it."""

from collections.abc import Iterator

import numpy as np
import torch

from torch_parity.cases.case import name_of
from torch_parity.check.numbers import Array, ArrayComparison, array_of, scale_of, values_text
from torch_parity.check.tolerances import Bounds, usual_bounds
from torch_parity.check.values import summary
from torch_parity.harness.protocol import NameSnapshot, NumberSnapshot, Snapshot, TensorSnapshot
from torch_parity.harness.snapshot import children
from torch_parity.harness.tensors import sparse_tensor
from torch_parity.spec.keys import Expectation, Nothing, Tolerance

_COARSEST = 0.01


def unmet(
    expected: object, result: Snapshot, tolerance: Tolerance | None, where: str = "result"
) -> Iterator[str]:
    """Yields a sentence for each way in which a result is not what `expect` says."""
    match expected, result:
        case Nothing.NOTHING, _:
            yield from unmet(None, result, tolerance, where)
        case list(wanted), _:
            items = list(children(result, where))
            if len(items) != len(wanted):
                items = list(_leaves(result, where))
            if len(items) != len(wanted) or not isinstance(result, list | dict):
                yield f"{where} is {summary(result)}, expected {len(wanted)} results"
                return
            for one, (item, place) in zip(wanted, items, strict=True):
                yield from unmet(one, item, tolerance, place)
        case dict(), TensorSnapshot() as tensor:
            stated = Expectation.model_validate(expected)
            yield from _unmet_by_tensor(stated, tensor, where, tolerance)
        case {"data": data, **others}, _ if not others:
            yield from unmet(data, result, tolerance, where)
        case int() | float() | complex(), NumberSnapshot(number_type, number):
            bounds = usual_bounds("" if number_type in ("bool", "int") else "float32")
            bounds = bounds._replace(atol=0.0) if number_type == "rate" else bounds
            yield from _unmet_values(expected, np.array(number), where, bounds, None)
        case _ if expected != (result.name if isinstance(result, NameSnapshot) else result):
            yield f"{where} is {summary(result)}, expected {expected}"


def _leaves(value: Snapshot, where: str) -> Iterator[tuple[Snapshot, str]]:
    items = list(children(value, where))
    if not items and not isinstance(value, list):
        yield value, where
    for item, place in items:
        yield from _leaves(item, place)


def _unmet_by_tensor(
    expected: Expectation, result: TensorSnapshot, where: str, tolerance: Tolerance | None
) -> Iterator[str]:
    stated = expected.model_dump(exclude_none=True, exclude={"data", "indices", "values"})
    if expected.dtype:
        stated["dtype"] = name_of(getattr(torch, expected.dtype))
    for name, wanted in stated.items():
        if getattr(result, name) != wanted:
            yield f"{where} has {name} {getattr(result, name)}, expected {wanted}"
    bounds = usual_bounds(result.dtype)
    contents = {"data": result, **(result.parts or {})}
    for name in ("data", "indices", "values"):
        if (wanted := getattr(expected, name)) is None:
            continue
        found = _dense(contents[name]) if name in contents else None
        if found is None:
            yield f"{where} is {summary(result)}, and has no {name} to compare"
        else:
            yield from _unmet_values(wanted, found, f"{where} {name}", bounds, tolerance)


def _dense(snapshot: TensorSnapshot) -> Array | None:
    if snapshot.parts is None:
        return None if snapshot.data is None else array_of(snapshot)
    *indices, values = (torch.from_numpy(array_of(part)) for part in snapshot.parts.values())
    if indices and snapshot.layout != "strided":  # A quantized tensor has its integers there.
        parts = [*(index.long() for index in indices), values]
        values = sparse_tensor(snapshot.layout, parts, snapshot.shape).to_dense()
    return values.numpy()


def _unmet_values(
    expected: object, found: Array, where: str, usual: Bounds, stated: Tolerance | None
) -> Iterator[str]:
    try:
        wanted = np.array(expected)
    except ValueError:
        wanted = np.array(None)
    if wanted.dtype.kind not in "biufc":
        yield f"`expect` for {where} is not an array of numbers: {expected}"
    elif wanted.shape != found.shape and (wanted.size or found.size):
        yield f"{where} has shape {list(found.shape)}, expected {list(wanted.shape)}"
    elif wanted.size:
        # People write few decimals, but 0 must not pass for an expected 1e-7.
        atol = min(usual.atol, _COARSEST * scale_of(wanted) or usual.atol)
        bounds = Bounds(stated.rtol, stated.atol) if stated else Bounds(usual.rtol, atol)
        if (compared := ArrayComparison(wanted, found, bounds)).is_outside:
            worst = compared.worst()
            element = f"at {worst.index} it has {worst.cpp}, expected {worst.python}"
            yield f"{where} is {values_text(found)}; {element}"
