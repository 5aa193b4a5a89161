"""Ways in which a file in the cache can go bad."""

import os
import shutil
import time

DAMAGE = {
    "truncated": lambda path, _: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path, _: path.write_bytes(bytes(path.stat().st_size)),
    "swapped": lambda path, other: shutil.copy(other / path.name, path),
}


def edit_unseen(path, old, new):
    """In place, with the size and the mtime that it had."""
    before = path.stat()
    time.sleep(0.02)
    path.write_bytes(path.read_bytes().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
