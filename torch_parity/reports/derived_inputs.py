"""The inputs that an exported model or an operator was tried on, as text."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from torch_parity.results.case_result import DerivedInput, InputVerdict
from torch_parity.support.text import count, one_line, table

_MAX_ROWS = 24


def input_lines(inputs: list[DerivedInput]) -> Iterator[str]:
    """Yields the table of the inputs that do not match, the worst verdict first."""
    others = [row for row in inputs if row.verdict != "match"]
    others.sort(key=lambda row: get_args(InputVerdict).index(row.verdict))
    if others:
        rows = [(row.name, error_text(row), _verdict(row)) for row in others[:_MAX_ROWS]]
        yield from table([("input", "error", "verdict"), *rows], right=(1,))
        yield "error: the largest, as a share of its tensor's largest value"
    yield input_tally(inputs)


def input_tally(inputs: list[DerivedInput]) -> str:
    """Counts the inputs by verdict, in one line."""
    verdicts = Counter(row.verdict for row in inputs)
    parts = (f"{verdicts[name]} {name}" for name in get_args(InputVerdict) if verdicts[name])
    return f"{count(len(inputs), 'derived input')}: {', '.join(parts)}"


def error_text(row: DerivedInput) -> str:
    """Writes a row's error."""
    return "-" if row.error is None else ">1e9" if row.error >= 1e9 else f"{row.error:.2g}"


def _verdict(row: DerivedInput) -> str:
    verdict = row.verdict.upper() if row.verdict in ("wrong", "unsafe") else row.verdict
    return f"{verdict}: {one_line(row.detail, 100)}" if row.detail else verdict
