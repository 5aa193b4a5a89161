"""The `port` of a spec: a user's Python and its C++ version. docs/ports.md explains each key."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from torch_parity.spec.reading import Map
from torch_parity.spec.strict import Strict
from torch_parity.support.errors import Location, ParityError
from torch_parity.support.files import path_from

_DOTTED = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)+")


def _cpp_name(name: str) -> str:
    if not re.fullmatch(r"(::)?[A-Za-z_][\w:]*(<[-\w:<>, ]*>)?", name):
        raise ValueError("expected a C++ name, such as models::ResNet18")
    return name


def _renames(renames: dict[str, str]) -> dict[str, str]:
    for python, cpp in renames.items():
        parts = (python.split("."), cpp.split("."))
        if not all(part == "*" or (part and "*" not in part) for side in parts for part in side):
            raise ValueError(f"in '{python}: {cpp}', each part between dots is a name or `*`")
        if parts[0].count("*") != parts[1].count("*"):
            raise ValueError(f"'{python}' and '{cpp}' need the same number of `*`")
    return renames


CppTypeName = Annotated[str, AfterValidator(_cpp_name)]
Text = Annotated[str, Field(min_length=1)]


class PortModel(Strict):
    """Where the C++ version of the user's code is, and how it is built."""

    header: Text
    type: CppTypeName | None = None
    function: CppTypeName | None = None
    sources: list[Text] = []
    flags: list[Text] = []
    constructor: Text | None = None
    blocks: list[CppTypeName] = []
    rename: Annotated[dict[str, str], AfterValidator(_renames)] = {}
    unchecked: dict[str, Text] = {}
    python_path: list[Text] = ["."]

    @model_validator(mode="after")
    def _names_one_counterpart(self) -> Self:
        if (self.type is None) == (self.function is None):
            raise ValueError("a port has either a `type` (a module) or a `function`")
        if self.function and (self.constructor or self.blocks or self.rename or self.unchecked):
            raise ValueError("`constructor`, `blocks`, `rename` and `unchecked` are for a `type`")
        return self


@dataclass(frozen=True, eq=False)
class Port:
    """A spec's `port`, with its place."""

    api: str
    model: PortModel
    raw: Map
    folder: Path
    """The spec's own, which its paths are relative to."""

    @property
    def is_module(self) -> bool:
        return self.model.type is not None

    def path(self, written: str) -> Path:
        """Resolves a path that the spec gives."""
        return path_from(self.folder, written)

    @property
    def header(self) -> Path:
        return self.path(self.model.header)

    @property
    def sources(self) -> list[Path]:
        return list(dict.fromkeys(map(self.path, self.model.sources)))

    def require_files(self) -> None:
        """Raises if the header or a source is absent."""
        self.require_file(self.model.header, self.raw.at("header"))
        for source in self.model.sources:
            self.require_file(source, self.raw.at("sources"))

    def require_file(self, written: str, place: Location) -> None:
        """Raises if a file is absent."""
        if not self.path(written).is_file():
            raise ParityError(f"no such file: {self.path(written)}", place)


def read_port(api: str, model: PortModel, spec: Map, file: Path) -> Port:
    """Makes a spec's port, and refuses the keys that are for torch's own APIs."""
    if not _DOTTED.fullmatch(api) or api.startswith("torch."):
        message = f"the `api` of a port is your own module.Name, such as models.Net, not '{api}'"
        raise ParityError(message, spec.at("api"))
    for key in ("cpp", "uninitialised", "uninitialised_when", "inert"):
        if key in spec:
            raise ParityError(f"`{key}` is for torch's own APIs, and this is a port", spec.at(key))
    return Port(api, model, spec["port"], file.resolve().parent)
