"""How far two values may be apart. docs/running.md gives the rules."""

import functools
import math
from dataclasses import dataclass
from typing import NamedTuple

import torch

from torch_parity.spec.keys import Tolerance

# `torch.testing`'s rtol and atol, which suit values of about 1. Other dtypes must be equal.
_USUAL = {
    "float16": (1e-3, 1e-5),
    "bfloat16": (1.6e-2, 1e-5),
    "float32": (1.3e-6, 1e-5),
    "float64": (1e-7, 1e-7),
    "complex32": (1e-3, 1e-5),
    "complex64": (1.3e-6, 1e-5),
    "complex128": (1e-7, 1e-7),
}
_EPSILONS = {dtype: torch.finfo(getattr(torch, dtype)).eps for dtype in _USUAL}
_USUAL |= dict.fromkeys(("float", "complex", "rate"), _USUAL["float64"])
_EPSILONS |= dict.fromkeys(("float", "complex", "rate"), _EPSILONS["float64"])
# Far above float64's rounding, and far below that of a detour through float32.
_FLOAT64 = 1e-10


class Bounds(NamedTuple):
    """An element may be off by `atol + rtol * abs(element)`, and never by more than `limit`."""

    rtol: float
    atol: float
    limit: float = math.inf
    signed_zeros: bool = False
    """Whether 0.0 differs from -0.0."""
    finite_only: bool = False
    """If Python has NaN or infinities, only the elements that are finite on both sides count."""


@functools.cache
def usual_bounds(*dtypes: str) -> Bounds:
    """Returns the widest of `torch.testing`'s tolerances for these dtypes or types of number."""
    rtols, atols = zip(*(_USUAL.get(dtype, (0.0, 0.0)) for dtype in dtypes), strict=True)
    return Bounds(max(rtols), max(atols))


@functools.cache
def epsilon(*dtypes: str) -> float:
    """Returns the largest machine epsilon of these dtypes, or 0 if none is floating."""
    return max((_EPSILONS.get(dtype, 0.0) for dtype in dtypes), default=0.0)


@dataclass(frozen=True)
class Tolerances:
    """The rule for one case. By default it follows the scale of each tensor."""

    stated: Tolerance | None = None
    """The case's own, which replaces any other."""
    last_bits: bool = False
    """The sides run the same kernels in the same order."""
    epsilons: float | None = None
    """The sides round differently, by at most this many epsilons of a tensor's largest value."""
    allows_float_constants: bool = False
    """Float64 values may be as far apart as a constant such as `0.1f` takes them."""
    share: float = 0.0
    """Any element may be off by this share of its tensor's largest value, or by 4 epsilons."""
    finite_only: bool = False

    def bounds(self, dtypes: tuple[str, ...], scale: float) -> Bounds:
        """Returns the bounds for values of these dtypes, of which the largest is `scale`."""
        usual, eps = usual_bounds(*dtypes), epsilon(*dtypes)
        if not eps:
            return usual
        if self.stated:
            return Bounds(self.stated.rtol, self.stated.atol, finite_only=self.finite_only)
        if self.share:
            atol = max(self.share, 4 * eps) * scale
            return Bounds(usual.rtol, atol, finite_only=self.finite_only)
        if self.last_bits:
            return Bounds(eps if eps > _EPSILONS["float32"] else 2 * eps, 0.0, signed_zeros=True)
        if {"float64", "complex128"}.issuperset(dtypes) and not self.allows_float_constants:
            usual = Bounds(_FLOAT64, _FLOAT64)
        # Never above the usual atol, or a mask's -1e9 would hide every element beside it.
        atol = 0.0 if "rate" in dtypes else usual.atol * min(scale, 1.0)
        return Bounds(usual.rtol, atol, self.epsilons * eps * scale if self.epsilons else math.inf)
