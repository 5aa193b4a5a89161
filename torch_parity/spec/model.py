"""The keys of a spec, and the specs and cases of a file. docs/specs.md explains each key."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeInt

from torch_parity.results.ids import CaseId
from torch_parity.spec.keys import CaseModel, Domains
from torch_parity.spec.known import Condition, Prose
from torch_parity.spec.port import Port, PortModel
from torch_parity.spec.reading import Map
from torch_parity.spec.strict import Strict, Versioned
from torch_parity.support.errors import Location


def _valid_cpp_name(name: str) -> str:
    if not re.fullmatch(r"\w+(::\w+)*", name, re.ASCII):
        raise ValueError("expected a C++ name, such as `lambda` or `torch::nn::Linear`")
    return name


CppName = Annotated[str, AfterValidator(_valid_cpp_name)]


class CppMapping(Strict):
    """How an irregular API maps onto C++."""

    name: CppName | None = None
    overloads: list[CppName] = []
    rename: dict[str, CppName] = {}
    switch: dict[str, CppName] = {}
    convert: dict[str, Literal["per_spatial_dim", "tensor", "subscript"]] = {}
    calls: dict[str, str] = {}


class Rounding(Strict):
    """How differently the two frontends of an API round, and why."""

    epsilons: Annotated[float, Field(gt=0, allow_inf_nan=False)]
    reason: Prose
    when: Condition | None = None


class Traits(Strict):
    """What a spec says of its API, for everybody's cases."""

    domains: Domains = {}
    cpp: CppMapping = CppMapping()
    uninitialised: Literal["result", "grown", "if_empty", "if_repeated"] | None = None
    uninitialised_when: Condition | None = None
    uninitialised_reason: Prose | None = None
    rounding: Rounding | None = None
    batch_dim: NonNegativeInt = 0
    inert: dict[str, str] = {}


class SpecModel(Traits, Versioned):
    """The cases of one API."""

    api: str
    port: PortModel | None = None
    needs: Literal["fbgemm", "mkldnn"] | None = None
    cases: Annotated[list[object], Field(min_length=1)]


@dataclass(frozen=True)
class WrittenCase:
    """A case as it stands in a spec, with its lines."""

    id: CaseId
    model: CaseModel
    raw: Map
    spec: "Spec"
    is_first: bool
    proves: str | None = None
    """The id of the known entry whose workaround it runs."""

    @property
    def api(self) -> str:
        return self.spec.api

    @property
    def place(self) -> Location:
        return self.raw.start


@dataclass(frozen=True, eq=False)
class Spec:
    """One API's document in a file, with its cases."""

    model: SpecModel
    raw: Map
    is_bundled: bool
    file: Path
    """Resolved. The paths in it are relative to its folder."""
    cases: list[WrittenCase]
    port: Port | None = None

    @property
    def api(self) -> str:
        return self.model.api
