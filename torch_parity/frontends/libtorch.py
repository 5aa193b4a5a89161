"""Finds a libtorch and reads its version, without importing torch."""

import importlib.util
import re
from dataclasses import dataclass
from pathlib import Path

from torch_parity.support.errors import ParityError

_FRONTEND = "torch/csrc/api/include"


@dataclass(frozen=True)
class Libtorch:
    """One build of libtorch on disk."""

    include: Path
    lib: Path
    version: str

    @property
    def frontend(self) -> Path:
        """The include folder of `<torch/torch.h>`."""
        return self.include / _FRONTEND

    def headers(self, pattern: str) -> list[Path]:
        """Returns the headers that match a glob below <torch/>."""
        return sorted((self.frontend / "torch").glob(pattern))

    def library(self, name: str) -> Path | None:
        """Returns the path of a shared library such as `c10`, or None if it is absent."""
        candidates = (self.lib / f"lib{name}{suffix}" for suffix in (".so", ".dylib"))
        return next((path for path in candidates if path.exists()), None)


def find_libtorch(folder: Path | None = None) -> Libtorch:
    """Returns the libtorch in `folder`, or else the one in the installed torch package."""
    given = folder.resolve() if folder else _installed_torch()
    # A source checkout and a site-packages folder both keep it in `torch/`.
    roots = [given, given / "torch", given / "libtorch"]
    # conda's torch package links to the libraries of its environment, where the headers are too.
    roots += [link.resolve().parents[1] for link in given.glob("lib/libtorch_cpu.*")]
    roots += sorted(given.glob("lib/python3*/site-packages/torch"))
    for root in roots:
        if (root / "include" / _FRONTEND / "torch/torch.h").is_file():
            found = Libtorch(root / "include", root / "lib", _version(root / "include"))
            if found.library("torch_cpu") is None:
                raise ParityError(f"{root} has libtorch's headers but no lib/libtorch_cpu")
            return found
    raise ParityError(
        f"no libtorch in {given}: expected include/{_FRONTEND}/torch/torch.h and lib/ below it"
    )


def _installed_torch() -> Path:
    spec = importlib.util.find_spec("torch")
    if spec is None or spec.origin is None:
        raise ParityError("torch is not installed; install it with `pip install torch`")
    return Path(spec.origin).parent.resolve()


def _version(include: Path) -> str:
    for header in (include / "torch/headeronly/version.h", include / _FRONTEND / "torch/version.h"):
        text = header.read_text("utf-8") if header.is_file() else ""
        if numbers := re.findall(r"#define TORCH_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", text):
            return ".".join(numbers)
    raise ParityError(f"cannot read libtorch's version: no version.h below {include}")
