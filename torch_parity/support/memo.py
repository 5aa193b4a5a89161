"""Keeps what is slow to read in the cache, under a key that covers all that it was made from."""

import functools
import hashlib
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from torch_parity.support import cache, files
from torch_parity.support.errors import ParityError
from torch_parity.support.files import cache_folder, write_atomically
from torch_parity.support.garbage import without_collecting_garbage

T = TypeVar("T")

# Some file systems give two writes in the same second the same time.
_SETTLING_NS = 2 * 10**9


@functools.cache
def code_digest() -> bytes:
    """Identifies the code and templates that make memos, so that a change outdates them all."""
    code = (path for path in files.PACKAGE.rglob("*.py") if path.parent != files.PARITY_TESTS)
    sources = [*sorted(code), *sorted(files.GENERATORS.rglob("[!.]*.*"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def content_digest(paths: Sequence[Path | str]) -> bytes:
    """Returns a digest of some files' names and contents. Raises OSError if one is absent.

    They are read only if they may have changed. An edit can keep a file's size and mtime, but not
    its ctime. Installing the same files again costs one more reading, and nothing else.
    """

    def read() -> bytes:
        digest = hashlib.sha256()
        for path in map(Path, paths):
            with path.open("rb") as file:
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
        return digest.digest()

    stats = [os.stat(path) for path in paths]  # noqa: PTH116 - thousands, and Path is slow to make
    if any(abs(time.time_ns() - found.st_ctime_ns) < _SETTLING_NS for found in stats):
        return read()
    states = (
        f"{path} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {found.st_ino}"
        for path, found in zip(paths, stats, strict=True)
    )
    return memoised((b"contents", os.fsencode("\0".join(states))), read)


def memoised(key: Iterable[bytes], make: Callable[[], T]) -> T:
    """Returns what `make` gives, from the cache if it is there under `key`.

    The cache is optional: if an entry cannot be read or written, the value is computed again.
    """
    python = sys.version.encode()  # One release's pickles may not load in another.
    name = hashlib.sha256(b"\0".join([code_digest(), python, *key])).hexdigest()[:24]
    path = cache_folder() / "memos" / f"{name}.pickle"
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:32] == _seal(name, stored[32:]):
            cache.mark_used(path)
            with without_collecting_garbage():
                return cast(T, pickle.loads(stored[32:]))
    made = make()
    pickled = pickle.dumps(made)
    with suppress(ParityError):
        write_atomically(path, _seal(name, pickled) + pickled)
    if name.startswith("0"):  # Pruning looks at all of the cache, so one new memo in 16 does it.
        _prune_once()
    return made


_prune_once = functools.cache(cache.prune)


def _seal(name: str, pickled: bytes) -> bytes:
    return hashlib.sha256(name.encode() + pickled).digest()
