"""Runs Python's model with C++'s results in place of some layers' own, to see what they cause."""

import math
from collections import defaultdict
from collections.abc import Iterable

from torch_parity.check.rounding import ROUNDING_SHARE
from torch_parity.check.tolerances import Tolerances
from torch_parity.check.values import Comparison
from torch_parity.harness.protocol import Observation, Snapshot
from torch_parity.harness.sides import CallRequest
from torch_parity.ports.modules.blame import DifferingCall, LayerRow
from torch_parity.ports.modules.calls import ModelCalls
from torch_parity.ports.modules.layers import LayerPair
from torch_parity.ports.names import WHOLE, is_below, joined, relative
from torch_parity.ports.python.tracing import MAX_CALLS
from torch_parity.results.case_result import Difference
from torch_parity.spec.keys import Tolerance

_MAX_SUBSTITUTES = 64
_MAX_MEASURED = 16
# What is left of a block's error may be its rounding, which the wrong layers have amplified.
_LEFT_BY_ROUNDING, _LEFT_IN_A_PROBE = 1e-3, 0.1
_LARGEST_AMPLIFICATION = 1000


def unexplained(
    layers: dict[str, LayerPair], block: LayerRow, suspects: list[LayerRow]
) -> float | None:
    """Returns the share of a block's error that remains without the suspects'; None if unknown."""
    assert block.differing is not None
    differing = block.differing
    suspects = [row for row in suspects if row.differing or not row.has_only_harmless_faults]
    if not suspects:
        return 1.0
    # A layer whose weights have another shape keeps its own, and cannot stand in for Python's.
    faults = differing.calls.pairing.faults
    if any(f.difference.what == "shape" and is_below(f.layer, block.name) for f in faults):
        return None
    share = _unexplained_result(layers, block.name, differing, [s for s in suspects if s.calls])
    if share == 0 and _has_further_fault(differing, suspects):
        share = 1.0
    # A layer alone has its first weights, and one that cannot be called alone shows nothing.
    is_sure = differing.check.case.keys.calls == 1 and all(row.calls for row in suspects)
    return share if is_sure or not share else None


def _unexplained_result(
    layers: dict[str, LayerPair], block: str, differing: DifferingCall, suspects: list[LayerRow]
) -> float | None:
    calls, call, pair = differing.calls, differing.check.case, differing.check.pair
    names = {relative(row.name, block) for row in suspects}
    substitutes: dict[str, list[Snapshot]] = defaultdict(list)
    is_complete = True
    for _ in range(_MAX_SUBSTITUTES):
        if isinstance(traced := calls.trace(block, call, substitutes), str):
            return None
        due = (c for c in traced if c.layer in names and c.number == len(substitutes[c.layer]))
        if (next_call := next(due, None)) is None:
            break
        layer = layers[joined(block, next_call.layer)]
        alone = calls.both(layer, CallRequest(calls.case_of(layer, next_call), True))
        if alone.cpp.outcome != "returned":
            return 0.0 if alone.cpp.outcome == pair.cpp.outcome else None
        is_complete &= _can_stand_in(alone.python, alone.cpp) and next_call.number < MAX_CALLS - 1
        substitutes[next_call.layer].append(alone.cpp.result)
    else:
        return None
    python = calls.substituted(block, call, substitutes)
    if not (python.has_result and pair.cpp.has_result):
        return 0.0 if python.outcome == pair.cpp.outcome == "raised" else 1.0
    stated = call.keys.tolerance
    left = distance(python.result, pair.cpp.result, stated)
    whole = distance(pair.python.result, pair.cpp.result, stated)
    by_share = (_LEFT_IN_A_PROBE if differing.probe else _LEFT_BY_ROUNDING) * min(whole, 1)
    if left <= max(min(ROUNDING_SHARE, whole / 2), by_share) or not whole:
        return 0.0
    return (left / whole if left < whole < math.inf else 1.0) if is_complete else None


def _can_stand_in(python: Observation, cpp: Observation) -> bool:
    """Alone, a layer draws other random numbers, and what it writes to its input is lost."""
    is_random = python.is_random or python.generators != cpp.generators
    return not is_random and cpp.result is not None


def _has_further_fault(differing: DifferingCall, suspects: list[LayerRow]) -> bool:
    """Whether gradients or state are further apart than the suspects' errors could take them."""
    own = _size(d for d in differing.differences if d.aspect not in ("result", "raises"))
    of_suspects = _size(found for row in suspects for found in row.differences)
    return own > (max(0.1, _LARGEST_AMPLIFICATION * of_suspects) if of_suspects else ROUNDING_SHARE)


def _size(differences: Iterable[Difference]) -> float:
    """The largest error as a share of its tensor, and at most 1, which also stands for a form."""
    shares = (found.worst and found.worst.relative_error for found in differences)
    return max((min(share or 1.0, 1.0) for share in shares), default=0.0)


def distance(first: Snapshot, second: Snapshot, stated: Tolerance | None) -> float:
    """Returns the largest error as a share of its tensor, or 0 if all are within tolerance."""
    comparison = Comparison(Tolerances(stated, allows_float_constants=True))
    comparison.values("gradients", "", first, second)  # Forms and values.
    shares = (found.worst and found.worst.relative_error for found in comparison.differences)
    return max((share or math.inf for share in shares), default=0.0)


def measure_impacts(calls: ModelCalls, rows: list[LayerRow], result: Snapshot) -> None:
    """Finds how far each wrong layer moves the whole's `result`, if there are several to rank."""
    wrong = [row for row in rows if row.verdict == "wrong"]
    if len(wrong) < 2:
        return
    wrong.sort(key=lambda row: -row.own_share * _size(row.differences))
    for row in wrong[:_MAX_MEASURED]:
        row.impact = row.own_share and row.own_share * _impact(calls, row, result)


def _impact(calls: ModelCalls, row: LayerRow, result: Snapshot) -> float:
    case = calls.model.case
    if row.differing and not row.differing.probe and not row.differing.check.pair.cpp.has_result:
        return math.inf
    if not row.cpp_results:
        return 0.0
    if row.name == WHOLE:
        return distance(result, row.cpp_results[0], case.keys.tolerance)
    results = [row.cpp_results.get(number) for number in range(max(row.cpp_results) + 1)]
    seen = calls.substituted(WHOLE, case, {row.name: results})
    return distance(result, seen.result, case.keys.tolerance) if seen.has_result else math.inf
