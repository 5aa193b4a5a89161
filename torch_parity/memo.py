"""Keeps what is slow to read in the cache, under a key that covers all that it was made from."""

import gc
import hashlib
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from torch_parity.errors import ParityError
from torch_parity.files import cache_folder, write_atomically

T = TypeVar("T")


def memo_folder() -> Path:
    return cache_folder() / "memos"


def code_digest(*folders: Path) -> bytes:
    """Part of a key: what some code made is outdated when that code changes."""
    sources = sorted(source for folder in folders for source in folder.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def memoised(key: Iterable[bytes], make: Callable[[], T]) -> T:
    """A memo that is damaged or cannot be written is only a memo less."""
    path = memo_folder() / f"{hashlib.sha256(b''.join(key)).hexdigest()[:24]}.pickle"
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            path.touch()
            return _unpickled(stored[32:])  # type: ignore[no-any-return]
    made = make()
    pickled = pickle.dumps(made)
    with suppress(ParityError):
        write_atomically(path, hashlib.sha256(pickled).digest() + pickled)
    return made


def _unpickled(pickled: bytes) -> Any:
    # None of it is garbage, and each collection would walk all of torch's objects.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return pickle.loads(pickled)
    finally:
        if was_collecting:
            gc.enable()
