"""Keeps a case that asks for too much memory from taking the machine down. Linux alone can."""

import ctypes
import functools
import gc
import re
import resource
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from torch_parity.support.machine import total_memory

_EXHAUSTION = re.compile(
    r"can't allocate memory: you tried to allocate (\d+)|std::bad_alloc|\bMemoryError\b"
    r"|CUDA out of memory"
)
# No machine has this much, so asking for it is refused for the arguments and not for the machine.
_ADDRESS_SPACE = 2**48


@functools.cache
def share() -> int:
    """Returns the bytes that one process may add: half of the machine's or container's memory."""
    return total_memory() // 2


def confine(pid: int) -> None:
    """Limits a server to its share, and makes it the first to be killed if memory runs out."""
    _limit(pid)
    with suppress(OSError):
        Path(f"/proc/{pid}/oom_score_adj").write_text("1000")


@contextmanager
def within_share() -> Iterator[None]:
    """Limits this process to its share while the block runs."""
    before = resource.getrlimit(resource.RLIMIT_DATA)
    _limit(0)
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def give_back() -> None:
    """Returns freed memory to the system. glibc would keep it for this process."""
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def exhaustion(error: Exception | str) -> str | None:
    """Says that memory ran out, if an error or a side's message is of an allocation that failed."""
    found = _EXHAUSTION.search(f"{type(error).__name__}: {error}")
    if not found or int(found[1] or 0) >= _ADDRESS_SPACE:
        return None
    return f"ran out of memory (the limit is {share() / 2**30:.1f} GiB, half of the machine's)"


def _limit(pid: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            pages = int(Path(f"/proc/{pid or 'self'}/statm").read_bytes().split()[5])
            wanted = pages * resource.getpagesize() + share()
            soft, hard = resource.prlimit(pid, resource.RLIMIT_DATA)
            if soft == resource.RLIM_INFINITY or wanted < soft:
                resource.prlimit(pid, resource.RLIMIT_DATA, (wanted, hard))
