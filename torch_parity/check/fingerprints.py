"""Makes the fingerprint of all that one side gave in one aspect."""

import math
import zlib
from collections.abc import Iterator

import numpy as np

from torch_parity.cases.case import Case, name_of
from torch_parity.check.numbers import Array, array_of, scale_of
from torch_parity.check.tolerances import epsilon
from torch_parity.harness.protocol import NumberSnapshot, Observation, Snapshot, TensorSnapshot
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import leaves_in
from torch_parity.results.case_result import SIDE_NAMES, Aspect, CaseResult
from torch_parity.results.fingerprint import fingerprint_text

_WEIGHTS = np.random.RandomState(0).standard_normal(1021)
# A tensor far below its aspect's largest may be rounding noise, and so counts for less.
_FLOOR = 0.01
_MAX_DECIMALS = 7


def add_fingerprints(result: CaseResult, case: Case, pair: Pair) -> None:
    """Gives a result each side's fingerprint of the aspects whose values differ."""
    for aspect in dict.fromkeys(d.aspect for d in result.differences if d.hides_values):
        dtypes = [name_of(operand.tensor.dtype) for operand in case.operands]
        result.fingerprints[aspect] = {
            side: fingerprint(_values(pair.of(side), aspect, result), dtypes) for side in SIDE_NAMES
        }


def _values(seen: Observation, aspect: Aspect, result: CaseResult) -> Snapshot:
    # Results of two shapes keep the gradients from being compared, so only this can hold them.
    if aspect == "result" and seen.gradients and "gradients" not in result.compared:
        return [seen.returned, seen.gradients]
    if aspect == "gradients" and seen.second_gradients:
        return [seen.gradients, seen.second_gradients]
    return seen.values_of(aspect)


def fingerprint(values: Snapshot, input_dtypes: list[str]) -> str:
    """Sums up the size of the values in one number, and their arrangement in another."""
    checksum, dtypes, arrays = 0, [*input_dtypes], []
    for form, dtype, array in _parts(values, ""):
        real = np.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array
        flat = real.astype(np.float64).reshape(-1)
        special = np.zeros(flat.size, np.uint8)
        if not (is_finite := np.isfinite(flat)).all():
            special[:] = np.isnan(flat) + 2 * (flat == np.inf) + 3 * (flat == -np.inf)
            flat = np.where(is_finite, flat, 0.0)
        checksum = zlib.crc32(form.encode() + special.tobytes(), checksum)
        dtypes.append(dtype)
        arrays += [flat] if flat.size else []
    largest = max(map(scale_of, arrays), default=0.0) or 1.0
    size, arrangement = math.log(largest), 0.0
    for position, array in enumerate(array / largest for array in arrays):
        scale = math.sqrt(float(array @ array) / array.size) + _FLOOR
        weights = _WEIGHTS[(np.arange(array.size) - position * 37) % _WEIGHTS.size]
        size += math.log(scale) / len(arrays)
        arrangement += float(weights @ array) / scale / math.sqrt(array.size * len(arrays))
    decimals = int(-math.log10(epsilon(*dtypes) or 1e-16))
    decimals = min(decimals if decimals < 4 else decimals - 1, _MAX_DECIMALS)
    return fingerprint_text(checksum, (size, arrangement), decimals)


def _parts(values: Snapshot, where: str) -> Iterator[tuple[str, str, Array]]:
    """Yields the form, the dtype and the numbers of each value."""
    for value, place in leaves_in(values, where):
        match value:
            case TensorSnapshot(parts=dict(parts)):
                yield from _parts(parts, place)
            case TensorSnapshot(shape, dtype):
                yield (
                    f"{place} {dtype}{shape}",
                    dtype,
                    array_of(value) if value.data else np.zeros(0),
                )
            case NumberSnapshot(number_type, number):
                yield place, number_type, np.array(complex(number))
            case _:
                yield f"{place} {value}", "", np.zeros(0)
