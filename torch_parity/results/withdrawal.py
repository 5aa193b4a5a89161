"""Keeps an earlier run's pass from standing for a run that fails before it writes results."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from torch_parity.support.errors import ParityError
from torch_parity.support.files import is_stream, write_atomically


def withdraw_named_pass(args: Sequence[str]) -> None:
    """Withdraws the pass in the `--json` file of a command line that may not parse."""
    words = [word for arg in args for word in (arg.split("=", 1) if arg[:2] == "--" else [arg])]
    after = {flag: Path(value) for flag, value in itertools.pairwise(words)}
    if output := after.get("--json"):
        values = (v for flag, v in itertools.pairwise(["", *words]) if flag != "--baseline")
        # A file that is an input too is refused later, and must stay as it is.
        if sum(Path(value).resolve() == output.resolve() for value in values) == 1:
            withdraw_pass(output, after.get("--baseline"))


def withdraw_pass(results_file: Path | None, baseline: Path | None = None) -> None:
    """Marks the results in a file as not passed and not complete. Their cases stay.

    A file that is also the run's `baseline` stays complete, so that it goes on serving as one.
    """
    if results_file is None:
        return
    is_baseline = baseline is not None and baseline.resolve() == results_file.resolve()
    with suppress(OSError, ParityError):  # The run's own writing reports what is wrong.
        content = b"" if is_stream(results_file) else results_file.read_bytes()
        if all(key in content for key in (b'"complete"', b'"environment"', b'"cases"')):
            keys = [b"passed"] if is_baseline else [b"passed", b"complete"]
            found = (re.search(rb'"%b"\s*:\s*(true)' % key, content) for key in keys)
            spans = sorted(match.span(1) for match in found if match)
            if spans and re.match(rb"\s*\{", content):
                write_atomically(results_file, _with_false_at(spans, content))


def _with_false_at(spans: list[tuple[int, int]], content: bytes) -> Iterator[bytes]:
    """In parts, since the file may be large."""
    position = 0
    for start, end in spans:
        yield content[position:start] + b"false"
        position = end
    yield content[position:]
