"""Compares two snapshots of one value: a tensor, a number, or a structure of them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from torch_parity.check.numbers import (
    Array,
    Snapshot,
    array_of,
    compare_arrays,
    number_text,
    tolerance_for,
    values_text,
)
from torch_parity.results.model import Aspect, Difference
from torch_parity.spec.model import Tolerance

_FORM = ("shape", "dtype", "layout", "device", "sparse_dim", "dense_dim", "coalesced")
PROPERTIES: dict[Aspect, tuple[str, ...]] = {
    "result": (*_FORM, "strides", "requires_grad"),
    "effects": (*_FORM, "strides", "offset", "requires_grad"),
    "gradients": _FORM,
    "state": (*_FORM, "requires_grad"),
    "inference": ("shape", "dtype"),
}
_NUMBER_DTYPES = {"float": "float64", "complex": "complex128", "rate": "float64"}


def is_tensor(value: Any) -> bool:
    return tag_of(value) == "tensor"


def tag_of(value: Any) -> str | None:
    return value.get("$") if isinstance(value, dict) else None


def children(value: Any, where: str) -> Iterator[tuple[Any, str]]:
    if isinstance(value, list):
        yield from ((item, f"{where}[{index}]") for index, item in enumerate(value))
    elif isinstance(value, dict) and tag_of(value) is None:
        yield from ((item, f"{where} {key}".strip()) for key, item in value.items())


def snapshots_in(value: Any, where: str = "result") -> Iterator[tuple[Snapshot, str]]:
    if is_tensor(value):
        yield value, where
    for item, place in children(value, where):
        yield from snapshots_in(item, place)


def is_all_nan(value: Any) -> bool:
    """Of a result with tensors, none of which holds a number."""
    tensors = [tensor for tensor, _ in snapshots_in(value)]
    return bool(tensors) and all(t.get("data") and np.isnan(array_of(t)).all() for t in tensors)


def number_of(value: Snapshot) -> Any:
    content = value["value"]
    return (
        complex(*content)
        if value["$"] == "complex"
        else int(content)
        if value["$"] == "int"
        else content
    )


def summary(value: Any) -> str:
    if is_tensor(value):
        layout = "" if value["layout"] == "strided" else f" {value['layout']}"
        values = f" {values_text(array_of(value))}" if value.get("data") else ""
        return f"{value['dtype']}{list(value['shape'])}{layout}{values}"
    if isinstance(value, list):
        return f"({', '.join(map(summary, value[:4]))}{', ...' if len(value) > 4 else ''})"
    if tag := tag_of(value):
        return (
            str(value["name"]) if "name" in value else f"{tag} {number_text(number_of(value), 10)}"
        )
    return f"{{{', '.join(value)}}}" if isinstance(value, dict) else repr(value)


class Comparison:
    """Collects the differences of one case."""

    def __init__(self, tolerance: Tolerance | None = None) -> None:
        self._tolerance = tolerance
        self.differences: list[Difference] = []
        self.compared: list[Aspect] = []
        self.largest_error = 0.0
        self.largest_shares: dict[Aspect, float] = defaultdict(float)
        """Of the tolerance, within it or not."""

    def add(
        self, aspect: Aspect, where: str, what: str, python: object, cpp: object, **more: Any
    ) -> None:
        self.differences.append(
            Difference(
                aspect=aspect, where=where, what=what, python=str(python), cpp=str(cpp), **more
            )
        )

    def values(self, aspect: Aspect, where: str, python: Any, cpp: Any) -> None:
        is_mapping = isinstance(python, dict) and isinstance(cpp, dict) and tag_of(python) is None
        if is_mapping and tag_of(cpp) is None:
            self._mappings(aspect, where, python, cpp)
        elif isinstance(python, list) and isinstance(cpp, list) and len(python) == len(cpp):
            for index, items in enumerate(zip(python, cpp, strict=True)):
                self.values(aspect, f"{where}[{index}]", *items)
        elif python == cpp:
            return
        elif is_tensor(python) and is_tensor(cpp):
            self._tensors(aspect, where, python, cpp)
        elif tag_of(python) and tag_of(cpp) and "value" in python and "value" in cpp:
            self._numbers(aspect, where, python, cpp)
        else:
            is_alike = type(python) is type(cpp) and tag_of(python) == tag_of(cpp)
            what = "values" if is_alike and not isinstance(python, list) else "structure"
            self.add(aspect, where, what, summary(python), summary(cpp))
            self._tensor_against_number(aspect, where, python, cpp)

    def _tensor_against_number(self, aspect: Aspect, where: str, python: Any, cpp: Any) -> None:
        """That one side wraps its number in a tensor must not hide that it is another number."""
        holds_a_number = is_tensor(python) and python.get("data") and not python["shape"]
        if holds_a_number and tag_of(cpp) in ("float", "int"):
            bounds = tolerance_for(python["dtype"])
            self._arrays(aspect, where, array_of(python), np.array(number_of(cpp)), bounds)

    def _mappings(self, aspect: Aspect, where: str, python: Snapshot, cpp: Snapshot) -> None:
        if list(python) != list(cpp):
            what = "order" if python.keys() == cpp.keys() else "names"
            self.add(aspect, where, what, summary(python), summary(cpp))
        for key in python:
            if key in cpp and not (python[key] == cpp[key] and is_tensor(cpp[key])):
                self.values(aspect, f"{where} {key}".strip(), python[key], cpp[key])

    def _tensors(self, aspect: Aspect, where: str, python: Snapshot, cpp: Snapshot) -> None:
        reshaped = any(python[key] != cpp[key] for key in ("shape", "layout"))
        for name in PROPERTIES[aspect]:
            follows_from_shape = reshaped and name not in (
                "shape",
                "layout",
                "dtype",
                "requires_grad",
            )
            if python.get(name) != cpp.get(name) and not follows_from_shape:
                self.add(aspect, where, name, python.get(name), cpp.get(name))
        if not reshaped and aspect != "inference":
            self._contents(aspect, where, python, cpp)

    def _contents(self, aspect: Aspect, where: str, python: Snapshot, cpp: Snapshot) -> None:
        if "parts" in python and "parts" in cpp:
            for name, part in python["parts"].items():
                other = cpp["parts"][name]
                if part["shape"] != other["shape"]:
                    self.add(aspect, f"{where} {name}", "values", summary(part), summary(other))
                else:
                    self._contents(aspect, f"{where} {name}", part, other)
        elif python.get("data") is None or cpp.get("data") is None:
            if python.get("data") != cpp.get("data") and python["device"] == cpp["device"]:
                self.add(
                    aspect,
                    where,
                    "readable",
                    python.get("data") is not None,
                    cpp.get("data") is not None,
                )
        elif python["data"] != cpp["data"] or python["dtype"] != cpp["dtype"]:
            bounds = tolerance_for(python["dtype"], cpp["dtype"])
            self._arrays(aspect, where, array_of(python), array_of(cpp), bounds)

    def _numbers(self, aspect: Aspect, where: str, python: Snapshot, cpp: Snapshot) -> None:
        if python["$"] != cpp["$"]:
            self.add(aspect, where, "type", summary(python), summary(cpp))
        rtol, atol = tolerance_for(*(_NUMBER_DTYPES.get(side["$"], "") for side in (python, cpp)))
        # Learning rates are routinely smaller than any absolute tolerance.
        bounds = (rtol, 0.0 if python["$"] == "rate" else atol)
        self._arrays(aspect, where, np.array(number_of(python)), np.array(number_of(cpp)), bounds)

    def _arrays(
        self, aspect: Aspect, where: str, python: Array, cpp: Array, bounds: tuple[float, float]
    ) -> None:
        if self._tolerance and bounds != (0.0, 0.0):
            bounds = (self._tolerance.rtol, self._tolerance.atol)
        verdict = compare_arrays(python, cpp, *bounds)
        self.largest_error = max(self.largest_error, verdict.largest_within)
        self.largest_shares[aspect] = max(self.largest_shares[aspect], verdict.largest)
        if verdict.worst is None:
            return
        shown = (values_text(python), values_text(cpp))
        self.add(aspect, where, "values", *shown, worst=verdict.worst, picture=verdict.picture)
