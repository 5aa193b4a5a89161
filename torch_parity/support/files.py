"""Where the bundled folders and the cache are, and how files are written."""

import functools
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import platformdirs

from torch_parity.support.errors import ParityError

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the folders inside the package; a checkout has them beside it.
IS_CHECKOUT = not (PACKAGE / "bundled").is_dir()
ROOT = PACKAGE.parent if IS_CHECKOUT else PACKAGE / "bundled"

SPECS = ROOT / "specs"
RECORDED_VALUES = SPECS / "known" / "values"
GENERATORS = ROOT / "generators"
CPP_HARNESS = ROOT / "cpp_harness"
PARITY_TESTS = ROOT / "parity_tests"

Content = Literal["results", "specs", "weights"]


def cache_folder() -> Path:
    """Returns the cache's folder: $TORCH_PARITY_CACHE, or else the user's own."""
    return _cache_folder(os.environ.get("TORCH_PARITY_CACHE"))


@functools.cache
def _cache_folder(chosen: str | None) -> Path:
    return Path(chosen or platformdirs.user_cache_dir("torch-parity")).expanduser().resolve()


def path_from(folder: Path, written: str) -> Path:
    """Resolves a path in a user's file. `Path.expanduser` would raise for an unknown `~user`."""
    return (folder / os.path.expanduser(written)).resolve()  # noqa: PTH111


def write_atomically(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Readers see the old content or the new, never a part."""
    data = content.encode() if isinstance(content, str) else content
    parts = [data] if isinstance(data, bytes) else data
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.writelines(parts)
            return
        target = Path(os.path.realpath(path))  # a link is written through, not replaced
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                file.writelines(parts)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ParityError(f"cannot write {path}: {error.strerror}") from None


def is_stream(path: Path) -> bool:
    """Whether a path is a pipe or a device, which cannot be replaced."""
    # /dev/stdout looks like a regular file while the shell redirects it to one.
    names_descriptor = str(path.parent) in ("/dev", "/dev/fd", "/proc/self/fd")
    return path.exists() and (names_descriptor or not path.is_file())


def write_if_changed(path: Path, text: str) -> None:
    """Writes a file, unless it has this text already."""
    if not path.is_file() or path.read_bytes() != text.encode():
        write_atomically(path, text)


def refuse_to_overwrite(
    inputs: Iterable[Path | None],
    outputs: Iterable[Path | None],
    replacing: Content | None = "results",
) -> None:
    """Raises if an output is an input, or looks like one: `report --html old.json new.json`."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise ParityError(f"{path} is given twice and would be overwritten; name another file")
        taken.add(path.resolve())
        try:
            content = _content_of(path)
        except IsADirectoryError as error:
            raise ParityError(f"cannot write {path}: {error.strerror}") from None
        except OSError:  # It is not there yet, or writing it will say what is wrong.
            continue
        if content not in (None, replacing):
            raise ParityError(f"{path} holds {content} and would be overwritten; name another file")


def _content_of(path: Path) -> Content | None:
    if is_stream(path) and not path.is_dir():
        return None
    with path.open("rb") as file:
        opening = file.read(64)
    if re.match(rb'\s*\{\s*"format":\s*\d+,\s*"complete"', opening):
        return "results"
    if opening.startswith(b"PK\x03\x04"):  # `torch.save` writes a zip archive.
        return "weights"
    return "specs" if opening and path.suffix.lower() in (".yaml", ".yml") else None


def shown_path(file: Path) -> str:
    """Returns a file's name for messages: relative, if it is below the current folder."""
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
