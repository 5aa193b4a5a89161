"""The program's entry point."""

import atexit
import os
import sys
from contextlib import suppress

from torch_parity import cli


def main() -> None:
    """Runs the command line. It skips unloading torch, which takes longer than a few cases."""
    statuses: list[int] = []
    atexit.register(_end_at_once, statuses)  # The first to be registered runs last.
    try:
        cli.main()
    except SystemExit as ending:
        if isinstance(ending.code, int):
            statuses.append(ending.code)
        raise


def _end_at_once(statuses: list[int]) -> None:
    if statuses:
        with suppress(OSError):  # Python's own ending will report it.
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(statuses[0])


if __name__ == "__main__":
    main()
