"""Finds the inputs that a result hardly depends on. A port could get those wrong, and pass."""

from collections.abc import Callable, Iterator

import torch

from torch_parity.cases.case import Case, name_of
from torch_parity.check.emptiness import is_all_nan, returns_nothing
from torch_parity.check.tolerances import Tolerances, epsilon
from torch_parity.check.values import Comparison
from torch_parity.harness.protocol import Observation, Snapshot
from torch_parity.harness.snapshot import tensor_snapshot
from torch_parity.ports.judging import Callee
from torch_parity.ports.scales import floating_inputs, size_of, with_values
from torch_parity.results.case_result import CaseResult

_TOLERANCES = 100
_WIDE_TOLERANCES = 10  # For half precision and a case's own tolerance.

# The first is the hardest to notice, and so is tried first: most results show that already.
_CHANGES: tuple[Callable[[torch.Tensor], torch.Tensor], ...] = (
    lambda t: t.flatten().flip(0).roll(1).view(t.shape),
    torch.neg,
    torch.zeros_like,
    lambda t: 4 * t + (size_of(t) or 1),
    lambda t: t + torch.arange(t.numel()).square().cos().view(t.shape) * 4 * (size_of(t) or 1),
)


def why_an_input_is_lost(case: Case, callee: Callee) -> str:
    """Says which floating input does not reach Python's result, or returns ""."""
    if not case.is_written or case.keys.expect is not None or case.keys.raises:
        return ""
    operands = [o for o in floating_inputs(case) if case.operands[o] not in case.keys.ignores]
    if not operands or (seen := callee.python(case, False, 1)).outcome != "returned":
        return ""
    for operand in operands:
        is_half = epsilon(name_of(operand.tensor.dtype)) > epsilon("float32")
        needed = _WIDE_TOLERANCES if is_half or case.keys.tolerance else _TOLERANCES
        others = (with_values(case, {operand: change(operand.tensor)}) for change in _CHANGES)
        moves = []
        for move in _moves(case, seen, others, callee, list(case.operands).index(operand)):
            moves.append(move)
            if move >= needed:
                break
        if moves and max(moves) < needed:
            return _reason(case.operands[operand], max(moves), needed)
    return ""


def refuse_if_lost(result: CaseResult, reason: str) -> CaseResult:
    """Makes a match an `error` if `why_an_input_is_lost` has given a reason."""
    if reason and result.status == "match":
        result.status, result.reason = "error", reason
    return result


def _moves(
    case: Case, seen: Observation, others: Iterator[Case], callee: Callee, position: int
) -> Iterator[float]:
    """In tolerances. An input that Python refuses, or that gives only NaN, says nothing."""
    is_written_to = _is_written_to(case, seen, position)
    for other in others:
        again = callee.python(other, False, 1)
        if again.outcome == "returned" and not is_all_nan(again.returned):
            comparison = Comparison(Tolerances(case.keys.tolerance, allows_float_constants=True))
            outputs = (_outputs(one, None if is_written_to else position) for one in (seen, again))
            comparison.values("gradients", "", *outputs)  # Forms and values.
            has_other_form = any(not found.worst for found in comparison.differences)
            yield float("inf") if has_other_form else comparison.largest_shares["gradients"]


def _is_written_to(case: Case, seen: Observation, position: int) -> bool:
    given = tensor_snapshot(list(case.operands)[position].tensor)
    return (seen.inputs or [])[position]["tensor"].data != given.data


def _outputs(seen: Observation, without: int | None) -> Snapshot:
    """All that a call gives: its result, and what it leaves in its inputs and weights."""
    inputs = [after["tensor"] for n, after in enumerate(seen.inputs or ()) if n != without]
    # A running statistic follows the input even if the result does not.
    state = [seen.changed, seen.left_gradients] if returns_nothing(seen) else []
    return [seen.result, *inputs, *state]


def _reason(name: str, move: float, needed: int) -> str:
    how = (
        f"move it by only {move:.2g} tolerances, and {needed} are needed"
        if move
        else "change nothing"
    )
    return (
        f"the result {'hardly depends' if move else 'does not depend'} on {name}: other values "
        f"there {how}, so a port that got it wrong would pass too; give the case real inputs and "
        f"weights, or if that is meant, `ignores: {{{name}: REASON}}`"
    )
