"""What `coverage --json` writes."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from torch_parity.results.model import Environment, OptionSupport

ApiGroup = Literal[
    "nn",
    "training",
    "tensor",
    "stable",
    "data",
    "autograd",
    "global state",
    "TorchScript",
    "files",
    "printing",
]
Sensitivity = Literal["sensitive", "insensitive", "inert", "unset"]


class Documented(BaseModel):
    """Which frontends document something."""

    python: bool
    cpp: bool


@dataclass(kw_only=True)
class OptionCoverage(OptionSupport):
    """One option: its form in C++, and whether a case depends on it."""

    documented: Documented
    sensitivity: Sensitivity | None = None
    evidence: str = ""
    """The case that fails without it, or why nothing can."""


class ApiCoverage(BaseModel):
    """One API: whether C++ has it, and what its cases show."""

    api: str
    group: ApiGroup
    cpp_name: str
    status: Literal["covered", "not covered", "no spec", "missing"]
    reason: str = ""
    cases: dict[str, int] = {}
    known: list[str] = []
    documented: Documented
    options: list[OptionCoverage] = []
    differs: bool = Field(default=False, exclude=True)
    """Whether a real call differs, on record or not. A prediction on the meta device is none."""
    stable: set[str] = Field(default_factory=set, exclude=True)
    """The stable functions that its cases cover. Each has a row of its own."""


class Totals(BaseModel):
    """The counts of one group of APIs."""

    apis: int
    shared: int
    covered: int
    shared_options: int
    sensitive: int
    inert: int


class Coverage(BaseModel):
    """The whole file."""

    format: int = 1
    environment: Environment
    totals: dict[ApiGroup, Totals]
    apis: list[ApiCoverage]
    unbindable: dict[str, str]
    """C++ signatures without an adapter, and why."""
