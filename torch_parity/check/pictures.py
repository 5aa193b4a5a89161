"""Shows where two arrays differ: pictures of their planes, and the values around one element."""

import math

import numpy as np

from torch_parity.check.numbers import Array, digits_to_tell, number_text
from torch_parity.results.case_result import Planes, Preview

_MAX_SIDE = 48
_MAX_PLANES = 8
_MAX_DIGITS = 768
"""Of all pictures of one tensor, unless the first alone has more."""
_PREVIEW_LENGTH = 6


def planes_of(shares: Array, worst: list[int]) -> Planes:
    """Draws the planes in which an error is more than its tolerance, that of `worst` first."""
    axes = _long_axes(shares)[-2:]
    others = [1 if axis in axes else size for axis, size in enumerate(shares.shape)]
    size = [1, 1, *(shares.shape[axis] for axis in axes)][-2:]
    planes = shares.reshape(-1, *size)
    steps = [math.ceil(side / _MAX_SIDE) for side in size]
    outer = [0 if axis in axes else position for axis, position in enumerate(worst)]
    first = int(np.ravel_multi_index(outer, others)) if outer else 0
    differing = np.flatnonzero((planes > 1).any(axis=(1, 2)))
    digits = math.prod(math.ceil(side / step) for side, step in zip(size, steps, strict=True))
    room = min(max(_MAX_DIGITS // digits, 1), _MAX_PLANES)
    shown = list(dict.fromkeys([first, *differing[:room].tolist()]))[:room]

    def name(plane: int) -> str:
        index = np.unravel_index(plane, others)
        return _index_text([":" if axis in axes else i for axis, i in enumerate(index)])

    return Planes(
        shape=list(shares.shape),
        axes=axes,
        steps=steps[2 - len(axes) :],
        pictures={name(plane): _picture(planes[plane], steps) for plane in shown},
        differing=len(differing),
    )


def preview_of(python: Array, cpp: Array, worst: list[int]) -> Preview:
    """Writes the neighbours of an element, with enough digits to show that it differs."""
    index: list[int | slice] = [*worst]
    place: list[object] = [*worst]
    position = 0
    for axis in _long_axes(python)[-1:]:
        length = python.shape[axis]
        start = max(min(worst[axis] - _PREVIEW_LENGTH // 2, length - _PREVIEW_LENGTH), 0)
        stop = min(start + _PREVIEW_LENGTH, length)
        index[axis], place[axis] = slice(start, stop), f"{start}:{stop}"
        position = worst[axis] - start
    values = [np.ravel(side[tuple(index)]).tolist() for side in (python, cpp)]
    digits = digits_to_tell(*(side[position] for side in values))
    in_python, in_cpp = ([number_text(value, digits) for value in side] for side in values)
    return Preview(place=_index_text(place), python=in_python, cpp=in_cpp, worst=position)


def _long_axes(array: Array) -> list[int]:
    return [axis for axis, size in enumerate(array.shape) if size > 1]


def _index_text(parts: list[object]) -> str:
    return f"[{', '.join(map(str, parts))}]"


def _picture(plane: Array, steps: list[int]) -> list[str]:
    for axis, step in enumerate(steps):
        if step > 1:
            plane = np.maximum.reduceat(plane, np.arange(0, plane.shape[axis], step), axis=axis)
    digits = np.minimum(np.log10(np.maximum(plane, 1)), 8) + (plane > 1)
    text, width = (digits.astype(np.uint8) + ord("0")).tobytes().decode(), plane.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]
