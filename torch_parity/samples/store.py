"""The samples of one dtype in the cache, generated once by a process of their own."""

import os
import sqlite3
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import filelock
import torch

from torch_parity import files
from torch_parity.cases.case import Case
from torch_parity.errors import ParityError
from torch_parity.samples.packing import unpack

_PACKAGE = Path(__file__).resolve().parents[1]
_SOURCES = ("samples/*.py", "cases/case.py", "observe/tensors.py", "surface/python_frontend.py")
# These make PyTorch's test package drop or change samples.
_TEST_SETTINGS = ("PYTORCH_TEST", "PYTORCH_OPINFO")
_MOST_STORES = 12


@dataclass(frozen=True, slots=True)
class StoredSample:
    id: str
    api: str
    functions: str
    """The APIs that it passes as options, with spaces between."""
    skip: str
    """Why it cannot be run."""
    file: Path


def list_samples(dtypes: Iterable[str], progress: Callable[[str], None]) -> dict[str, StoredSample]:
    found: dict[str, StoredSample] = {}
    for dtype in dtypes:
        for sample in _listed(dtype, progress):
            found.setdefault(sample.id, sample)
    return found


def load_cases(samples: Iterable[StoredSample]) -> Iterator[Case]:
    for file, its in groupby(samples, key=lambda sample: sample.file):
        try:
            with _opened(file) as store:
                query = "SELECT packed FROM samples WHERE id = ?"
                rows = [store.execute(query, [sample.id]).fetchone() for sample in its]
        except sqlite3.Error as error:
            raise ParityError(f"cannot read {file}: {error}; delete it and run again") from None
        yield from (unpack(packed) for (packed,) in rows)


def _opened(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.as_uri()}?mode=ro&immutable=1", uri=True))


def _listed(dtype: str, progress: Callable[[str], None]) -> list[StoredSample]:
    folder = files.cache_folder() / "samples"
    file = folder / f"{dtype}-{_sources_key()}.sqlite"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder / f"{dtype}.lock"):
            with suppress(sqlite3.Error):  # Absent or damaged.
                return _read(file)
            progress(f"generating PyTorch's {dtype} samples")
            _generate(dtype, file)
            _prune(folder)
            return _read(file)
    except OSError as error:
        raise ParityError(f"cannot keep the samples in {folder}: {error.strerror}") from None


def _read(file: Path) -> list[StoredSample]:
    with _opened(file) as store:
        rows = store.execute("SELECT id, api, functions, skip FROM samples").fetchall()
    file.touch()
    return [StoredSample(id_, api, functions, skip, file) for id_, api, functions, skip in rows]


def _sources_key() -> str:
    installed = Path(torch.__file__).parent
    theirs = [installed / "version.py", *sorted((installed / "testing").rglob("*.py"))]
    ours = (path for pattern in _SOURCES for path in sorted(_PACKAGE.glob(pattern)))
    own_digest = zlib.crc32(b"".join(path.read_bytes() for path in ours))
    return f"{files.fingerprint(theirs)[:16]}-{own_digest:08x}"


def _generate(dtype: str, file: Path) -> None:
    partial = file.with_name(f"{dtype}.partial")
    partial.unlink(missing_ok=True)
    environment = {k: v for k, v in os.environ.items() if not k.startswith(_TEST_SETTINGS)}
    search_path = [*filter(None, [environment.get("PYTHONPATH")]), str(_PACKAGE.parent)]
    environment |= {
        "PYTHONPATH": os.pathsep.join(search_path),
        "PYTHONHASHSEED": "0",
        "CUDA_VISIBLE_DEVICES": "",
    }
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "torch_parity.samples", dtype, str(partial)],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        last_words = done.stderr.strip().rpartition("\n")[2]
        if done.returncode == 2:
            raise ParityError(last_words)
        if done.returncode:
            raise ParityError(
                f"generating PyTorch's {dtype} samples ended with status {done.returncode}: "
                f"{last_words}"
            )
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    with suppress(OSError):
        newest_first = sorted(folder.glob("*.sqlite"), key=lambda path: -path.stat().st_mtime)
        for path in newest_first[_MOST_STORES:]:
            path.unlink()
