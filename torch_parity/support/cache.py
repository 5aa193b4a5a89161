"""What the cache holds, who is working on it, and how it is kept small."""

import fcntl
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from torch_parity.support.errors import ParityError
from torch_parity.support.files import cache_folder

MOST_BYTES = 2 * 2**30
REMEDY = "free some space, or name another folder in $TORCH_PARITY_CACHE"

_MOST_MEMOS = 1000  # Small ones would pile up, and pruning looks at each.
# Another run may be about to load what it has just checked.
_IN_USE_SECONDS = 3600
# The folder may hold somebody's own files too. Only what has one of these names is ours.
_NAMES = {
    "builds": re.compile(r"(.+-[0-9a-f]{20})(?:\.lock)?"),
    "samples": re.compile(r"([a-z]+\d*-[0-9a-f]{16}-[0-9a-f]{8})(?:\.lock)?"),
    "memos": re.compile(r"([0-9a-f]{24}\.pickle|\.[0-9a-f]{24}\.pickle\.\d+\.partial)"),
}


class _Busy(Exception):
    pass


@dataclass(frozen=True)
class Item:
    """A build, the samples of one dtype, or a memo."""

    path: Path
    size: int
    last_used: float

    @property
    def kind(self) -> str:
        return self.path.parent.name

    def remove(self) -> bool:
        """False if a run is making it."""

        def give_up() -> None:
            raise _Busy

        try:
            if self.kind == "memos":  # Written in one step, so it has no lock.
                _delete(self.path)
            else:
                with locked(self.path, give_up):
                    _delete(self.path)
        except _Busy:
            return False
        except OSError as error:
            raise ParityError(f"cannot remove {self.path}: {error.strerror}") from None
        return True


def items() -> list[Item]:
    """The most recently used first."""
    found = []
    for kind, pattern in _NAMES.items():
        folder = cache_folder() / kind
        with suppress(OSError):
            matches = filter(None, (pattern.fullmatch(path.name) for path in folder.iterdir()))
            found += [_measured(folder / name) for name in {match[1] for match in matches}]
    return sorted(found, key=lambda item: -item.last_used)


def prune(most_bytes: int = MOST_BYTES, in_use_seconds: float = _IN_USE_SECONDS) -> None:
    """Drops what was used longest ago, beyond `most_bytes`."""
    total = memos = 0
    for item in items():
        total, memos = total + item.size, memos + (item.kind == "memos")
        is_one_too_many = item.kind == "memos" and memos > _MOST_MEMOS
        if is_one_too_many or (
            total > most_bytes and time.time() - item.last_used >= in_use_seconds
        ):
            with suppress(ParityError):
                item.remove()


def mark_used(path: Path) -> None:
    with suppress(OSError):  # A cache that cannot be written to can still be read.
        os.utime(path)


@contextmanager
def locked(path: Path, before_waiting: Callable[[], None]) -> Iterator[None]:
    """Held while `path` is made or removed. It ends with its process, however that ends."""
    file = path.with_name(f"{path.name}.lock")
    while True:
        with file.open("ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                before_waiting()
                fcntl.flock(lock, fcntl.LOCK_EX)
            # Each holder removes the file, so that none piles up. A removed one locks nothing.
            if os.fstat(lock.fileno()).st_nlink:
                try:
                    yield
                finally:
                    file.unlink(missing_ok=True)
                return


def _measured(path: Path) -> Item:
    size, last_used = 0, 0.0
    for part in (path, *path.rglob("*")) if path.is_dir() else (path,):
        with suppress(OSError):
            found = part.lstat()
            size, last_used = size + found.st_size, max(last_used, found.st_mtime)
    return Item(path, size, last_used)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
