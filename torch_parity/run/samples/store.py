"""The samples of one dtype in the cache, generated once by a process of their own."""

import hashlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import torch

from torch_parity.cases.case import Case
from torch_parity.results.ids import CaseId
from torch_parity.run.samples.packing import unpack
from torch_parity.run.settings import SAMPLE_DTYPES
from torch_parity.support import cache, files
from torch_parity.support.errors import ParityError
from torch_parity.support.memo import content_digest
from torch_parity.support.processes import die_with_parent

# Our code that makes the stored cases, or defines their classes.
_SOURCES = (
    "run/samples/*.py", "cases/case.py", "spec/keys.py", "kinds/*.py",
    "harness/tensors.py", "frontends/python.py",
)  # fmt: skip
# These make PyTorch's test package drop or change samples.
_TEST_SETTINGS = ("PYTORCH_TEST", "PYTORCH_OPINFO")
# Beside the samples themselves, the signatures that they are bound to.
_TORCH_SOURCES = (
    "version.py", "functional.py", "_tensor.py", "testing/**/*.py", "nn/**/*.py", "optim/*.py",
)  # fmt: skip

_open_stores: dict[Path, sqlite3.Connection] = {}
"""Kept open, so that a run goes on reading what it listed even if the cache is cleared."""


@dataclass(frozen=True, slots=True)
class StoredSample:
    """What is known of a sample without loading its tensors."""

    id: CaseId
    api: str
    functions: str
    """The APIs that it passes as options, with spaces between."""
    skip: str
    """Why it cannot be run."""
    file: Path


def list_samples(dtypes: Iterable[str], progress: Callable[[str], None]) -> dict[str, StoredSample]:
    """Returns the samples of these dtypes by id, and generates them on first use."""
    found: dict[str, StoredSample] = {}
    for dtype in dtypes:
        for sample in _listed(dtype, progress):
            found.setdefault(sample.id, sample)
    return found


def is_sample_name(case_id: CaseId) -> bool:
    """Whether an id has the form of a sample's."""
    return bool(re.fullmatch(r"sample(-error|-form)?-[0-9a-f]{10}(-\d+)?", case_id.within_api))


def sample_exists(case_id: CaseId, progress: Callable[[str], None]) -> bool:
    """Whether PyTorch has this sample in any dtype. It generates dtypes until it finds it."""
    found = (case_id in list_samples([dtype], progress) for dtype in SAMPLE_DTYPES)
    return is_sample_name(case_id) and any(found)


def load_cases(samples: Iterable[StoredSample]) -> Iterator[Case]:
    """Yields each sample's case."""
    for sample in samples:
        try:
            query = "SELECT packed FROM samples WHERE id = ?"
            (packed,) = _open_stores[sample.file].execute(query, [sample.id]).fetchone()
        except sqlite3.Error as error:
            raise ParityError(f"cannot read {sample.file}: {error}; run again") from None
        yield unpack(packed)


def _listed(dtype: str, progress: Callable[[str], None]) -> list[StoredSample]:
    folder = files.cache_folder() / "samples" / f"{dtype}-{_sources_key()}"
    file = folder / "samples.sqlite"
    if (found := _read(file)) is not None:
        return found
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with cache.locked(folder, lambda: progress(f"waiting for another run's {dtype} samples")):
            if (found := _read(file)) is None:
                progress(f"generating PyTorch's {dtype} samples")
                _make(dtype, file)
                found = _read(file)
    except OSError as error:
        message = f"cannot keep the samples in {folder}: {error.strerror}; {cache.REMEDY}"
        raise ParityError(message) from None
    if found is None:
        raise ParityError(f"cannot read {file}, which was just written; {cache.REMEDY}")
    cache.prune()
    return found


def _read(file: Path) -> list[StoredSample] | None:
    """None if it is absent or damaged. SQLite would not notice other values or fewer rows."""
    with suppress(OSError, sqlite3.Error):
        if file.with_suffix(".seal").read_bytes() == _seal(file):
            uri = f"{file.as_uri()}?mode=ro&immutable=1"
            store = _open_stores[file] = sqlite3.connect(uri, uri=True, check_same_thread=False)
            rows = store.execute("SELECT id, api, functions, skip FROM samples").fetchall()
            cache.mark_used(file.parent)
            return [StoredSample(CaseId(row[0]), row[1], row[2], row[3], file) for row in rows]
    return None


def _seal(file: Path) -> bytes:
    return hashlib.sha256(file.parent.name.encode() + content_digest([file])).digest()


def _sources_key() -> str:
    installed = Path(torch.__file__).parent
    torch_sources = [path for pattern in _TORCH_SOURCES for path in sorted(installed.glob(pattern))]
    own_sources = (path for pattern in _SOURCES for path in sorted(files.PACKAGE.glob(pattern)))
    own_digest = zlib.crc32(b"".join(path.read_bytes() for path in own_sources))
    return f"{content_digest(torch_sources).hex()[:16]}-{own_digest:08x}"


def _make(dtype: str, file: Path) -> None:
    shutil.rmtree(file.parent, ignore_errors=True)
    file.parent.mkdir()
    partial = file.with_name(f"{os.getpid()}.partial")
    try:
        _generate(dtype, partial)
        partial.replace(file)
        files.write_atomically(file.with_suffix(".seal"), _seal(file))
    except BaseException:
        shutil.rmtree(file.parent, ignore_errors=True)
        raise


def _generate(dtype: str, file: Path) -> None:
    environment = {k: v for k, v in os.environ.items() if not k.startswith(_TEST_SETTINGS)}
    search_path = [*filter(None, [environment.get("PYTHONPATH")]), str(files.PACKAGE.parent)]
    environment |= {"PYTHONHASHSEED": "0", "CUDA_VISIBLE_DEVICES": ""}
    environment["PYTHONPATH"] = os.pathsep.join(search_path)
    done = subprocess.run(
        [sys.executable, "-P", "-m", "torch_parity.run.samples", dtype, str(file)],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        preexec_fn=die_with_parent(os.getpid()),
    )
    log_tail = done.stderr.strip().rpartition("\n")[2]
    if done.returncode == 2:
        raise ParityError(log_tail)
    if done.returncode:
        raise ParityError(
            f"generating PyTorch's {dtype} samples ended with status {done.returncode}: {log_tail}"
        )
