"""Element-wise comparison."""

import math
from typing import Any

import numpy as np
import numpy.typing as npt
import torch

from torch_parity.check.tolerances import Bounds
from torch_parity.harness.protocol import TensorSnapshot
from torch_parity.harness.snapshot import tensor_from
from torch_parity.results.case_result import WorstElement

Array = npt.NDArray[Any]

MAX_SHOWN_ELEMENTS = 12
_LARGEST_EXACT_FLOAT = 2.0**53
_MASK_VALUE = -1e3


def array_of(snapshot: TensorSnapshot) -> Array:
    """Returns a strided snapshot's values. Floats are widened to 64 bits."""
    if not snapshot.data:
        return np.zeros(snapshot.shape)
    if snapshot.dtype in ("float32", "float64"):  # The usual ones, and NumPy is quicker.
        with np.errstate(invalid="ignore"):
            numbers = np.frombuffer(snapshot.data, snapshot.dtype).astype(np.float64)
        return numbers.reshape(snapshot.shape)
    tensor = tensor_from(snapshot)
    if tensor.is_floating_point() or tensor.is_complex():
        tensor = tensor.to(torch.complex128 if tensor.is_complex() else torch.float64)
    return tensor.numpy()


def scale_of(array: Array) -> float:
    """Returns the largest finite magnitude in an array, or 0 if it has none."""
    if array.dtype == np.float64 and math.isfinite(usual := np.abs(array).max(initial=0.0)):
        return float(usual)
    with np.errstate(all="ignore"):
        magnitudes = np.abs(array.astype(np.result_type(array, np.float64), copy=False))
    return float(magnitudes[np.isfinite(magnitudes)].max(initial=0.0))


def scale_without_mask(array: Array) -> float:
    """Returns `scale_of` the elements that are not masked out by a very negative number."""
    lowest = array[np.isfinite(array)].min(initial=0.0) if array.dtype.kind == "f" else 0.0
    if lowest > _MASK_VALUE:
        return scale_of(array)
    return scale_of(array[array > 0.99 * lowest]) or scale_of(array)


class ArrayComparison:
    """How far two arrays of one shape are apart. NaN equals NaN, and an infinity equals itself."""

    def __init__(self, python: Array, cpp: Array, bounds: Bounds) -> None:
        self._shape, self._python, self._cpp = python.shape, python.reshape(-1), cpp.reshape(-1)
        self._is_integral = python.dtype.kind in "iu" and cpp.dtype.kind in "iu"
        with np.errstate(all="ignore"):
            self.error = self._measure(self._python, self._cpp, bounds)
            """The largest error. It is infinite where a value is NaN on one side only."""
        shares = self._shares
        self.largest = self.largest_within = float(shares.max(initial=0.0))
        """The largest error as a share of its tolerance, and the largest that is within it."""
        self.is_outside = self.largest > 1
        if self.is_outside:
            self.largest_within = float(shares[shares <= 1].max(initial=0.0))

    @property
    def shares(self) -> Array:
        """Each element's error as a share of its tolerance."""
        return self._shares.reshape(self._shape)

    def _measure(self, python: Array, cpp: Array, bounds: Bounds) -> float:
        """Finds each element's error, tolerance and share, and returns the largest error."""
        common = np.result_type(python, cpp, np.float64)
        widened = python.astype(common, copy=False)
        self._errors = errors = np.abs(widened - cpp.astype(common, copy=False))
        self._allowed = np.minimum(bounds.atol + bounds.rtol * np.abs(widened), bounds.limit)
        if self._is_integral:  # The conversion has rounded those above 2^53.
            large = (python != cpp) & (np.abs(widened) >= _LARGEST_EXACT_FLOAT)
            errors[large] = np.abs(python[large].astype(object) - cpp[large].astype(object))
        largest = float(errors.max(initial=0.0))
        if not math.isfinite(largest):
            errors[_same_part(python.real, cpp.real) & _same_part(python.imag, cpp.imag)] = 0.0
            if bounds.finite_only and not (is_finite := np.isfinite(python)).all():
                errors[~(is_finite & np.isfinite(cpp))] = 0.0
            largest = math.inf if np.isnan(errors).any() else float(errors.max())
        shares = errors / self._allowed
        self._shares: Array = shares
        shares[np.isnan(shares)] = np.inf
        shares[errors == 0] = 0.0
        if bounds.signed_zeros:
            zeros = _other_zero(python.real, cpp.real) | _other_zero(python.imag, cpp.imag)
            shares[zeros] = np.inf
        return largest

    def worst(self) -> WorstElement:
        """Describes the element that is furthest outside its tolerance. There must be one."""
        errors, shares = self._errors, self._shares
        position, outside = int(shares.argmax()), shares > 1
        if self.largest == math.inf:  # Of several that are infinitely far out, the largest error.
            position = int(np.lexsort((np.nan_to_num(errors, nan=np.inf), shares))[-1])
        scale, furthest = scale_of(self._python), float(errors[outside].max())
        relative = furthest / scale if scale else math.inf if furthest else 0.0
        python, cpp = self._python[position].item(), self._cpp[position].item()
        digits = digits_to_tell(python, cpp, fewest=10)
        return WorstElement(
            index=[int(i) for i in np.unravel_index(position, self._shape)],
            python=number_text(python, digits),
            cpp=number_text(cpp, digits),
            error=str(abs(python - cpp)) if self._is_integral else f"{errors[position]:.3g}",
            tolerance=f"{self._allowed[position]:.3g}",
            differing=int(np.count_nonzero(outside)),
            total=errors.size,
            relative_error=float(f"{relative:.3g}") if math.isfinite(relative) else None,
        )


def digits_to_tell(first: complex, second: complex, fewest: int = 6) -> int:
    """Returns how many digits show that two numbers differ: `fewest`, 10 or 17."""
    enough = (n for n in (fewest, 10) if number_text(first, n) != number_text(second, n))
    return next(enough, 17)


def number_text(number: complex, digits: int = 6) -> str:
    """Writes an integer in full, and any other number to `digits` significant digits."""
    return str(number) if isinstance(number, int) else f"{number:.{digits}g}"


def values_text(array: Array) -> str:
    """Writes a small array in full, and a large one's first elements."""

    def nested(value: complex | list[complex]) -> str:
        return (
            f"[{', '.join(map(nested, value))}]" if isinstance(value, list) else number_text(value)
        )

    if array.size <= MAX_SHOWN_ELEMENTS:
        return nested(array.tolist()) if array.size else "[]"
    return f"{nested(array.reshape(-1)[: MAX_SHOWN_ELEMENTS // 2].tolist())[:-1]}, ...]"


def _same_part(python: Array, cpp: Array) -> Array:
    same: Array = (python == cpp) | (np.isnan(python) & np.isnan(cpp))
    return same


def _other_zero(python: Array, cpp: Array) -> Array:
    differs: Array = (python == 0) & (cpp == 0) & (np.signbit(python) != np.signbit(cpp))
    return differs
