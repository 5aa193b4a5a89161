"""Where the bundled folders and the cache are, and how files are written."""

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from torch_parity.errors import ParityError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the folders inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

SPECS = ROOT / "specs"
GENERATORS = ROOT / "generators"
CPP_HARNESS = ROOT / "cpp_harness"
PARITY_TESTS = ROOT / "parity_tests"


def cache_folder() -> Path:
    chosen = os.environ.get("TORCH_PARITY_CACHE") or platformdirs.user_cache_dir("torch-parity")
    return Path(chosen).expanduser().resolve()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Readers see the old content or the new, never a part."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
            return
        target = Path(os.path.realpath(path))  # a link is written through, not replaced
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        try:
            partial.write_bytes(data)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ParityError(f"cannot write {path}: {error.strerror}") from None


def is_stream(path: Path) -> bool:
    # /dev/stdout looks like a regular file while the shell redirects it to one.
    names_descriptor = str(path.parent) in ("/dev", "/dev/fd", "/proc/self/fd")
    return path.exists() and (names_descriptor or not path.is_file())


def write_if_changed(path: Path, text: str) -> None:
    if not path.is_file() or path.read_bytes() != text.encode():
        write_atomically(path, text)


def refuse_to_overwrite(inputs: Iterable[Path], outputs: Iterable[Path]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in outputs:
        if path.resolve() in taken:
            raise ParityError(f"{path} is given twice and would be overwritten; name another file")
        taken.add(path.resolve())
