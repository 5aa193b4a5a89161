"""Finds a call on which any two models would agree."""

from typing import Any

from torch_parity.cases.case import Case
from torch_parity.check.values import children, is_all_nan
from torch_parity.harness.servers import Observation
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import snapshot


def why_it_shows_nothing(call: Case, pair: Pair) -> str:
    """For a call on which the two sides agree."""
    python = pair.python
    if pair.outcomes != {"returned"}:
        return ""
    if returns_nothing(python):
        changes = python.get("changes_state") or _writes_to_an_input(call, python)
        return "" if changes else "it returns nothing and changes no input, parameter or buffer"
    return "its result is all NaN" if is_all_nan(python["result"]) else ""


def returns_nothing(python: Observation) -> bool:
    return "result" in python and _is_nothing(python["result"])


def _is_nothing(value: Any) -> bool:
    is_container = isinstance(value, list) or (isinstance(value, dict) and "$" not in value)
    return value is None or (is_container and all(_is_nothing(v) for v, _ in children(value, "")))


def _writes_to_an_input(call: Case, python: Observation) -> bool:
    """A sparse one is taken to be written to."""
    afterwards = (given["tensor"] for given in python["inputs"])
    return not all(
        operand.is_strided
        and list(operand.tensor.shape) == list(after["shape"])
        and snapshot(operand.tensor)["data"] == after["data"]
        for operand, after in zip(call.operands, afterwards, strict=True)
    )
