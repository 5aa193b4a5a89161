"""Element-wise comparison, with `torch.testing`'s tolerances."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import torch

from torch_parity.harness.protocol import TensorSnapshot
from torch_parity.harness.snapshot import tensor_from
from torch_parity.results.model import WorstElement

Array = npt.NDArray[Any]

# (rtol, atol). Other dtypes must be equal.
TOLERANCES = {
    "float16": (1e-3, 1e-5),
    "bfloat16": (1.6e-2, 1e-5),
    "float32": (1.3e-6, 1e-5),
    "float64": (1e-7, 1e-7),
    "complex32": (1e-3, 1e-5),
    "complex64": (1.3e-6, 1e-5),
    "complex128": (1e-7, 1e-7),
}
_PICTURE_SIZE = (16, 48)
_MAX_SHOWN_ELEMENTS = 12


@dataclass(frozen=True)
class ArrayComparison:
    """How far two arrays are apart, and where."""

    largest: float
    """The largest error, as a share of its tolerance."""
    largest_within: float
    """The same of the errors that are within it."""
    worst: WorstElement | None = None
    picture: list[str] | None = None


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


def tolerance_for(*dtypes: str) -> tuple[float, float]:
    """Returns the widest rtol and atol of these dtypes."""
    rtols, atols = zip(*(TOLERANCES.get(dtype, (0.0, 0.0)) for dtype in dtypes), strict=True)
    return max(rtols), max(atols)


def compare_arrays(python: Array, cpp: Array, rtol: float, atol: float) -> ArrayComparison:
    """Compares two arrays of one shape. NaN equals NaN, and an infinity equals itself."""
    shape, python, cpp = python.shape, python.reshape(-1), cpp.reshape(-1)
    common = np.result_type(python, cpp, np.float64)
    with np.errstate(all="ignore"):
        # Compared before conversion, which rounds integers above 2^53.
        same = _same_part(python.real, cpp.real)
        if common.kind == "c":
            same &= _same_part(python.imag, cpp.imag)
        widened = python.astype(common, copy=False)
        error = np.abs(widened - cpp.astype(common, copy=False))
        allowed = atol + rtol * np.abs(widened)
        share = error / allowed
    share[np.isnan(share)] = np.inf
    error[same] = share[same] = 0.0
    outside = share > 1
    largest_within = float(share[~outside].max(initial=0.0))
    if not outside.any():
        return ArrayComparison(largest_within, largest_within)
    position = int(share.argmax())
    if np.isinf(share).any():  # Of several that are infinitely far out, the largest error.
        position = int(np.lexsort((np.nan_to_num(error, nan=np.inf), share))[-1])
    scale = float(np.abs(widened[np.isfinite(python)]).max(initial=0.0))
    relative = float(error[outside].max()) / scale if scale else math.inf
    worst = WorstElement(
        index=[int(i) for i in np.unravel_index(position, shape)],
        python=number_text(python[position].item(), 10),
        cpp=number_text(cpp[position].item(), 10),
        error=f"{error[position]:.3g}",
        tolerance=f"{allowed[position]:.3g}",
        differing=int(outside.sum()),
        total=python.size,
        relative_error=float(f"{relative:.3g}") if math.isfinite(relative) else None,
    )
    picture = _picture(share.reshape(-1, shape[-1] if shape else 1))
    return ArrayComparison(float(share[position]), largest_within, worst, picture)


def number_text(number: complex, digits: int = 6) -> str:
    """Writes an integer in full, and any other number to `digits` significant digits."""
    return str(number) if isinstance(number, int) else f"{number:.{digits}g}"


def values_text(array: Array) -> str:
    """Writes a small array in full, and a large one's first elements."""

    def nested(value: complex | list[complex]) -> str:
        return (
            f"[{', '.join(map(nested, value))}]" if isinstance(value, list) else number_text(value)
        )

    if array.size <= _MAX_SHOWN_ELEMENTS:
        return nested(array.tolist()) if array.size else "[]"
    return f"{nested(array.reshape(-1)[: _MAX_SHOWN_ELEMENTS // 2].tolist())[:-1]}, ...]"


def _same_part(python: Array, cpp: Array) -> Array:
    same: Array = (python == cpp) | (np.isnan(python) & np.isnan(cpp))
    return same


def _picture(share: Array) -> list[str]:
    for axis, most in enumerate(_PICTURE_SIZE):
        starts = np.arange(0, share.shape[axis], math.ceil(share.shape[axis] / most))
        share = np.maximum.reduceat(share, starts, axis=axis)
    digits = np.where(share > 1, np.clip(np.log10(np.maximum(share, 1)), 0, 8) + 1, 0).astype(int)
    return ["".join(map(str, row)) for row in digits]
