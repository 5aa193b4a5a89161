"""Helpers for the text that the tool prints."""

import re
import sys
import textwrap
from collections.abc import Callable, Container, Iterable, Iterator, Sequence

Progress = Callable[[str], None]

# What a terminal would obey or XML forbids. Line feed and tab are left alone.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Escapes the characters that a terminal would obey or XML forbids."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, limit: int = 200) -> str:
    """Makes text one printable line of at most `limit` characters."""
    line = printable(" ".join(text.split()))
    return line if len(line) <= limit else line[: limit - 3] + "..."


def count(number: int, noun: str) -> str:
    """Writes a number with its noun: "1 case", "2 cases"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def shortlist(names: Sequence[str], limit: int) -> str:
    """Joins the first `limit` names with commas, and ends in "..." if there are more."""
    return ", ".join([*names[:limit], *["..."] * (len(names) > limit)])


def table(rows: Iterable[Sequence[object]], right: Container[int] = ()) -> Iterator[str]:
    """Lays rows out in columns. The columns numbered in `right` are aligned to the right."""
    texts = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        cells = (f"{row[n]:{'>' if n in right else '<'}{width}}" for n, width in enumerate(widths))
        yield "  ".join(cells).rstrip()


def wrapped(text: str, first: int, rest: int, width: int = 100) -> list[str]:
    """Breaks text into lines, and indents the first and the others by these many spaces."""
    wrapper = textwrap.TextWrapper(width, " " * first, " " * rest, break_on_hyphens=False)
    return wrapper.wrap(text)


def show_progress(message: str) -> None:
    """Prints a line about a step that takes time, to standard error."""
    print(f"torch-parity: {message}", file=sys.stderr, flush=True)
