"""Finds a libtorch and reads its version, without importing torch."""

import importlib.metadata
import importlib.util
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from torch_parity.support.errors import ParityError

FRONTEND = "torch/csrc/api/include"
SOURCES = "torch/csrc/api/src"
"""Where a checkout of PyTorch has the frontend's sources. A libtorch has none."""
# Debian keeps libraries in a folder for each architecture.
_LIBRARY_FOLDERS = ("lib", "lib/*-linux-*", "lib64")


@dataclass(frozen=True)
class Libtorch:
    """One build of libtorch on disk."""

    include: Path
    lib: Path
    version: str
    commit: str = ""
    """That of PyTorch which it was built from, if it says."""
    stock: "Libtorch | None" = None
    """If `include` has the headers of a patch: the build without them."""
    patched_headers: frozenset[str] = frozenset()
    """Those headers, as an `#include` names them."""

    @cached_property
    def frontend(self) -> Path:
        """The include folder of `<torch/torch.h>`."""
        return self.include / FRONTEND

    @property
    def prefix(self) -> Path:
        """The folder that it is installed in."""
        return (self.stock or self).include.parent

    def headers(self, pattern: str) -> list[Path]:
        """Returns the headers that match a glob below <torch/>."""
        return sorted((self.frontend / "torch").glob(pattern))

    def library(self, name: str) -> Path | None:
        """Returns the path of a shared library such as `c10`, or None if it is absent."""
        candidates = (self.lib / f"lib{name}{suffix}" for suffix in (".so", ".dylib"))
        return next((path for path in candidates if path.exists()), None)

    @property
    def libraries(self) -> list[Path]:
        """The shared libraries that hold the frontend and the CPU's kernels."""
        return list(filter(None, map(self.library, ("torch_cpu", "c10"))))


def find_libtorch(folder: Path | None = None) -> Libtorch:
    """Returns the libtorch in `folder`, or else the one of the installed torch package."""
    given, incomplete = folder.resolve() if folder else installed_torch(), None
    for root in _roots(given):
        if (root / "include" / FRONTEND / "torch/torch.h").is_file():
            include = root / "include"
            for lib in (lib for pattern in _LIBRARY_FOLDERS for lib in sorted(root.glob(pattern))):
                found = Libtorch(
                    include, lib, _version(include), _commit(root, given, given / "torch")
                )
                if library := found.library("torch_cpu"):
                    # conda's torch package has only links, without the libraries that they need.
                    return (
                        replace(found, lib=library.resolve().parent)
                        if library.is_symlink()
                        else found
                    )
            incomplete = incomplete or root
    if incomplete:
        raise ParityError(f"{incomplete} has libtorch's headers but no lib/libtorch_cpu")
    raise ParityError(
        f"no libtorch in {given}: expected include/{FRONTEND}/torch/torch.h and lib/ below it"
    )


def installed_torch() -> Path:
    """Returns the folder that `import torch` reads."""
    spec = importlib.util.find_spec("torch")
    if spec is None or spec.origin is None:
        raise ParityError("torch is not installed; install it with `pip install torch`")
    return Path(spec.origin).parent.resolve()


def _roots(given: Path) -> Iterator[Path]:
    """The folders that may have include/ and lib/, the likeliest first."""
    # A source checkout and a site-packages folder both keep it in `torch/`.
    yield from (given, given / "torch", given / "libtorch")
    # conda's torch package links to the libraries of its environment, where the headers are too.
    yield from (link.resolve().parents[1] for link in given.glob("lib/libtorch_cpu.*"))
    yield from sorted(given.glob("lib/python3*/site-packages/torch"))
    if given.match("lib/python3/dist-packages/torch"):  # Debian's.
        yield given.parents[3]
    elif given.match("lib/*-linux-*"):
        yield given.parents[1]
    if installed_torch() in (given, given / "torch") and installed_torch().name == "torch":
        # `pip install -e` leaves Python in the checkout, and puts the rest into site-packages.
        for distribution in importlib.metadata.distributions(name="torch"):
            yield Path(str(distribution.locate_file("torch"))).resolve()


def _commit(*folders: Path) -> str:
    """A package has it in version.py, and an archive in build-hash."""
    for file in (folder / name for folder in folders for name in ("version.py", "build-hash")):
        if file.is_file() and (found := re.search(r"\b[0-9a-f]{40}\b", file.read_text("utf-8"))):
            return found[0]
    return ""


def _version(include: Path) -> str:
    for header in (include / "torch/headeronly/version.h", include / FRONTEND / "torch/version.h"):
        text = header.read_text("utf-8") if header.is_file() else ""
        if numbers := re.findall(r"#define TORCH_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", text):
            return ".".join(numbers)
    raise ParityError(f"cannot read libtorch's version: no version.h below {include}")
