"""Compares two snapshots of one value: a tensor, a number, or a structure of them."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from torch_parity.check.numbers import (
    MAX_SHOWN_ELEMENTS,
    Array,
    ArrayComparison,
    array_of,
    number_text,
    scale_of,
    scale_without_mask,
    values_text,
)
from torch_parity.check.pictures import planes_of, preview_of
from torch_parity.check.tolerances import Tolerances, epsilon, usual_bounds
from torch_parity.harness.protocol import NameSnapshot, NumberSnapshot, Snapshot, TensorSnapshot
from torch_parity.results.case_result import Aspect, Difference
from torch_parity.support.text import shortlist

_FORM = ("shape", "dtype", "layout", "device", "sparse_dim", "dense_dim", "coalesced")
PROPERTIES: dict[Aspect, tuple[str, ...]] = {
    "result": (*_FORM, "strides", "requires_grad", "conj", "neg"),
    "effects": (*_FORM, "strides", "offset", "requires_grad", "conj", "neg"),
    "gradients": _FORM,
    "state": (*_FORM, "requires_grad"),
    "inference": ("shape", "dtype"),
}
_INDEPENDENT_OF_SHAPE = ("shape", "layout", "dtype", "requires_grad")

Place = tuple[Aspect, str]
"""An aspect, and the part `where` in it."""


class Distance(NamedTuple):
    """How far the two sides' values are apart in one place."""

    error: float
    scale: float
    """Python's largest finite magnitude."""
    epsilon: float
    is_outside: bool
    """Whether it is outside the case's tolerance."""
    is_usual: bool
    """Whether it is within `torch.testing`'s, which has absolute slack."""
    is_number: bool = False
    """Whether it is of plain numbers, which are float64 whatever they were computed in."""


def summary(value: Snapshot) -> str:
    """Writes a snapshot as short text."""
    match value:
        case TensorSnapshot():
            layout = "" if value.layout == "strided" else f" {value.layout}"
            values = f" {values_text(array_of(value))}" if value.data else ""
            return f"{value.dtype}{value.shape}{layout}{values}"
        case NumberSnapshot():
            return f"{value.type} {number_text(value.value, 10)}"
        case NameSnapshot():
            return value.name
        case list():
            return f"({shortlist([summary(item) for item in value[:5]], 4)})"
        case dict():
            return f"{{{', '.join(value)}}}"
    return repr(value)


class Comparison:
    """Collects the differences of one case."""

    def __init__(
        self,
        tolerances: Tolerances | None = None,
        rounded: Container[Place] = (),
        is_draft: bool = False,
    ) -> None:
        """Values in the `rounded` places are known to differ by rounding alone.

        A draft measures values and names those that differ, but spends no time on showing them.
        """
        self._tolerances, self._rounded = tolerances or Tolerances(), rounded
        self._is_draft = is_draft
        self.distances: dict[Place, Distance] = {}
        """For each place whose values are not identical."""
        self.differences: list[Difference] = []
        self.compared: list[Aspect] = []
        self.largest_error = 0.0
        self.largest_shares: dict[Aspect, float] = defaultdict(float)
        """Of the tolerance, within it or not."""

    def add(self, aspect: Aspect, where: str, what: str, python: object, cpp: object) -> Difference:
        """Records that a property `what` of the part `where` differs."""
        found = Difference(aspect=aspect, where=where, what=what, python=str(python), cpp=str(cpp))
        self.differences.append(found)
        return found

    def values(self, aspect: Aspect, where: str, python: Snapshot, cpp: Snapshot) -> None:
        """Compares two snapshots of the part `where`."""
        if isinstance(python, TensorSnapshot) and isinstance(cpp, TensorSnapshot):
            if python != cpp:
                self._tensors(aspect, where, python, cpp)
        elif isinstance(python, dict) and isinstance(cpp, dict):
            self._mappings(aspect, where, python, cpp)
        elif isinstance(python, list) and isinstance(cpp, list) and len(python) == len(cpp):
            for index, items in enumerate(zip(python, cpp, strict=True)):
                self.values(aspect, f"{where}[{index}]", *items)
        elif isinstance(python, NumberSnapshot) and isinstance(cpp, NumberSnapshot):
            self._numbers(aspect, where, python, cpp)
        elif python != cpp:
            self._unlike(aspect, where, python, cpp)

    def _unlike(self, aspect: Aspect, where: str, python: Snapshot, cpp: Snapshot) -> None:
        what = "structure"
        match python, cpp:
            case str(), str():
                what = "values"
            case NameSnapshot(python_type), NameSnapshot(cpp_type) if python_type == cpp_type:
                what = "values"
        self.add(aspect, where, what, summary(python), summary(cpp))
        match python, cpp:
            # That one side wraps its number in a tensor must not hide that it is another number.
            case TensorSnapshot([], data=bytes()) as tensor, NumberSnapshot(
                "float" | "int", number
            ):
                self._arrays(aspect, where, array_of(tensor), np.array(number), (tensor.dtype,))
            # Nor must it hide a wrong tensor that C++ returns further ones.
            case TensorSnapshot(), [TensorSnapshot(), *_] as more if where == "result":
                self._among_more(aspect, where, [python], more)
            case [TensorSnapshot(), *_] as fewer, list() as more if where == "result":
                if len(fewer) < len(more):
                    self._among_more(aspect, where, fewer, more)

    def _among_more(
        self, aspect: Aspect, where: str, python: Sequence[Snapshot], cpp: Sequence[Snapshot]
    ) -> None:
        """The first items must agree, and each other of Python's with some other of C++'s."""
        for index, item in enumerate(python):
            if not (index and any(self._agrees(aspect, item, other) for other in cpp[1:])):
                self.values(aspect, f"{where}[{index}]", item, cpp[index])

    def _agrees(self, aspect: Aspect, python: Snapshot, cpp: Snapshot) -> bool:
        trial = Comparison(self._tolerances)
        trial.values(aspect, "", python, cpp)
        return not trial.differences

    def _mappings(
        self, aspect: Aspect, where: str, python: dict[str, Snapshot], cpp: dict[str, Snapshot]
    ) -> None:
        if list(python) != list(cpp):
            what = "order" if python.keys() == cpp.keys() else "names"
            self.add(aspect, where, what, summary(python), summary(cpp))
        for key in python:
            if key in cpp:
                self.values(aspect, f"{where} {key}".strip(), python[key], cpp[key])

    def _tensors(
        self, aspect: Aspect, where: str, python: TensorSnapshot, cpp: TensorSnapshot
    ) -> None:
        reshaped = (python.shape, python.layout) != (cpp.shape, cpp.layout)
        for name in PROPERTIES[aspect]:
            in_python, in_cpp = getattr(python, name), getattr(cpp, name)
            if in_python != in_cpp and (not reshaped or name in _INDEPENDENT_OF_SHAPE):
                self.add(aspect, where, name, in_python, in_cpp)
        if not reshaped and aspect != "inference":
            self._contents(aspect, where, python, cpp)

    def _contents(
        self, aspect: Aspect, where: str, python: TensorSnapshot, cpp: TensorSnapshot
    ) -> None:
        if python.parts and cpp.parts:
            for name, part in python.parts.items():
                other = cpp.parts[name]
                if part.shape != other.shape:
                    self.add(aspect, f"{where} {name}", "values", summary(part), summary(other))
                else:
                    self._contents(aspect, f"{where} {name}", part, other)
        elif python.data is None or cpp.data is None:
            if python.data != cpp.data and python.device == cpp.device:
                self.add(aspect, where, "readable", python.data is not None, cpp.data is not None)
        elif python.data != cpp.data or python.dtype != cpp.dtype:
            self._arrays(aspect, where, array_of(python), array_of(cpp), (python.dtype, cpp.dtype))

    def _numbers(
        self, aspect: Aspect, where: str, python: NumberSnapshot, cpp: NumberSnapshot
    ) -> None:
        if python.type != cpp.type:
            self.add(aspect, where, "type", summary(python), summary(cpp))
        elif repr(python.value) == repr(cpp.value):
            return
        values = np.array(python.value), np.array(cpp.value)
        self._arrays(aspect, where, *values, (python.type, cpp.type))

    def _arrays(
        self, aspect: Aspect, where: str, python: Array, cpp: Array, dtypes: tuple[str, ...]
    ) -> None:
        scale = scale_without_mask(python) if self._tolerances.share else scale_of(python)
        compared = ArrayComparison(python, cpp, self._tolerances.bounds(dtypes, scale))
        self.largest_error = max(self.largest_error, compared.largest_within)
        is_outside = compared.is_outside and (aspect, where) not in self._rounded
        is_usual = (
            not is_outside or not ArrayComparison(python, cpp, usual_bounds(*dtypes)).is_outside
        )
        is_number = {"float", "complex"}.issuperset(dtypes)
        self.distances[aspect, where] = Distance(
            compared.error, scale, epsilon(*dtypes), is_outside, is_usual, is_number=is_number
        )
        share = compared.largest if is_outside else compared.largest_within
        self.largest_shares[aspect] = max(self.largest_shares[aspect], share)
        if is_outside and self._is_draft:
            self.add(aspect, where, "values", "", "")
        elif is_outside:
            worst = compared.worst()
            found = self.add(aspect, where, "values", values_text(python), values_text(cpp))
            found.worst, found.planes = worst, planes_of(compared.shares, worst.index)
            found.picture = next(iter(found.planes.pictures.values()))
            if python.size > MAX_SHOWN_ELEMENTS or found.python == found.cpp:
                worst.preview = preview_of(python, cpp, worst.index)
