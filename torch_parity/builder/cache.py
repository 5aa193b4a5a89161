"""Keeps the cache bounded."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

import filelock

from torch_parity.builder.target import builds_folder
from torch_parity.memo import memo_folder

MOST_BYTES = 2 * 2**30
_MOST_MEMOS = 1000
# Another run may be about to load what it has just checked.
_IN_USE_SECONDS = 3600


def lock_of(folder: Path) -> filelock.FileLock:
    return filelock.FileLock(folder.with_name(f"{folder.name}.lock"))


def prune_cache(most_bytes: int = MOST_BYTES, in_use_seconds: float = _IN_USE_SECONDS) -> None:
    """Drops the builds that were used longest ago, beyond `most_bytes`."""
    builds = []
    for folder in builds_folder().glob("*/"):
        with suppress(OSError):
            stats = [path.stat() for path in (folder, *folder.iterdir())]
            builds.append((max(s.st_mtime for s in stats), sum(s.st_size for s in stats), folder))
    kept = 0
    for last_used, size, folder in sorted(builds, reverse=True):
        kept += size
        if kept > most_bytes and time.time() - last_used >= in_use_seconds:
            with suppress(filelock.Timeout), lock_of(folder).acquire(blocking=False):
                shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        newest_first = sorted(memo_folder().iterdir(), key=lambda path: -path.stat().st_mtime)
        for path in newest_first[_MOST_MEMOS:]:
            path.unlink()
