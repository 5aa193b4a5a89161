"""What the cache holds, who is working on it, and how it is kept small."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from torch_parity.support.errors import ParityError
from torch_parity.support.files import cache_folder

MAX_BYTES = 2 * 2**30
REMEDY = "free some space, or name another folder in $TORCH_PARITY_CACHE"

_MAX_MEMOS = 1000  # Small ones would pile up, and pruning looks at each.
# Another run may be about to load what it has just checked.
_IN_USE_SECONDS = 3600
# The folder may hold somebody's own files too. Only what has one of these names is ours.
_NAMES = {
    "builds": re.compile(r"(.+-[0-9a-f]{20})(?:\.lock)?"),
    "samples": re.compile(r"([a-z]+\d*-[0-9a-f]{16}-[0-9a-f]{8})(?:\.lock)?"),
    "memos": re.compile(r"([0-9a-f]{24}\.pickle|\.[0-9a-f]{24}\.pickle\.\d+\.partial)"),
}


@dataclass(frozen=True)
class CacheItem:
    """A build, the samples of one dtype, or a memo."""

    path: Path
    size: int
    last_used: float

    @property
    def kind(self) -> str:
        return self.path.parent.name

    def remove(self) -> bool:
        """Deletes the item and returns True, or returns False if a run is making it."""
        # A memo is written in one step, so it has no lock.
        lock = nullcontext() if self.kind == "memos" else locked(self.path, None)
        try:
            with lock:
                if self.path.is_dir() and not self.path.is_symlink():
                    shutil.rmtree(self.path)
                else:
                    self.path.unlink(missing_ok=True)
        except TimeoutError:
            return False
        except OSError as error:
            raise ParityError(f"cannot remove {self.path}: {error.strerror}") from None
        return True


def items() -> list[CacheItem]:
    """Returns all that the cache holds, the most recently used first."""
    found = []
    for kind, pattern in _NAMES.items():
        folder = cache_folder() / kind
        with suppress(OSError):
            matches = filter(None, (pattern.fullmatch(path.name) for path in folder.iterdir()))
            found += [_measured(folder / name) for name in {match[1] for match in matches}]
    return sorted(found, key=lambda item: -item.last_used)


def prune(max_bytes: int = MAX_BYTES, in_use_seconds: float = _IN_USE_SECONDS) -> None:
    """Drops what was used longest ago, beyond `max_bytes`."""
    total = memos = 0
    for item in items():
        total, memos = total + item.size, memos + (item.kind == "memos")
        is_one_too_many = item.kind == "memos" and memos > _MAX_MEMOS
        is_idle = time.time() - item.last_used >= in_use_seconds
        if is_one_too_many or (total > max_bytes and is_idle):
            with suppress(ParityError):
                item.remove()


def mark_used(path: Path) -> None:
    """Records that an item was used, so that pruning keeps it."""
    with suppress(OSError):  # A cache that cannot be written to can still be read.
        os.utime(path)


@contextmanager
def locked(path: Path, before_waiting: Callable[[], None] | None) -> Iterator[None]:
    """Holds a lock on `path` against other processes.

    If one of them has it, this calls `before_waiting` and waits, or raises TimeoutError without it.
    """
    from filelock import FileLock  # Here, since a run with a warm cache may never need it.

    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        if before_waiting is None:
            raise
        before_waiting()
        lock.acquire()
    try:
        yield
    finally:
        Path(lock.lock_file).unlink(missing_ok=True)  # Or the lock files would pile up.
        lock.release()


def _measured(path: Path) -> CacheItem:
    size, last_used = 0, 0.0
    for part in (path, *path.rglob("*")) if path.is_dir() else (path,):
        with suppress(OSError):
            found = part.lstat()
            size, last_used = size + found.st_size, max(last_used, found.st_mtime)
    return CacheItem(path, size, last_used)
