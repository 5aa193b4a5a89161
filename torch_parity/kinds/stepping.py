"""Compares what an optimizer or a scheduler did, step by step."""

from typing import Any

from torch_parity.check.values import Comparison
from torch_parity.results.model import Aspect, Difference


def compare_steps(
    comparison: Comparison, aspect: Aspect, python: dict[str, Any], cpp: dict[str, Any]
) -> None:
    """Names each difference at the step where it begins, since the next steps inherit it.

    Every step that both sides took is compared, so one difference hides none that begins later: in
    another place, of another kind, or in a place that had come to agree again.
    """
    inherited: set[tuple[str, str, bool]] = set()
    for step in (step for step in python if step in cpp):
        before = len(comparison.differences)
        comparison.values(aspect, step, python[step], cpp[step])
        found = [(_kind(d, step), d) for d in comparison.differences[before:]]
        comparison.differences[before:] = [d for kind, d in found if kind not in inherited]
        inherited = {kind for kind, _ in found}


def _kind(difference: Difference, step: str) -> tuple[str, str, bool]:
    """A number that turns NaN or infinite on one side only is no longer the same difference."""
    is_unbounded = difference.worst is not None and difference.worst.error in ("nan", "inf")
    return difference.where.removeprefix(step), difference.what, is_unbounded
