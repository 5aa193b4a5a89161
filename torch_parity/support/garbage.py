"""Keeps Python's garbage collector from walking lasting objects again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_garbage_seldom() -> None:
    """Tunes the collector for a process that has loaded its data and makes few cycles."""
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


@contextmanager
def without_collecting_garbage(*, for_good: bool = False) -> Iterator[None]:
    """For a block that makes many lasting objects, which each collection would walk in vain.

    `for_good` spares them later collections too. It suits a block after which the program ends.
    """
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            if for_good:
                gc.freeze()
            gc.enable()
