"""What the results file holds. The fields' docstrings become docs/results.schema.json."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from torch_parity.results.case_result import (
    CaseResult,
)
from torch_parity.results.ids import CaseId
from torch_parity.support.errors import Location

FORMAT = 1

Harm = Literal["high", "medium", "low"]


@dataclass(slots=True, kw_only=True)
class Problem:
    """What fails the gate without being a case: a gap that is not on record, a stale entry."""

    kind: Literal["stale", "gap", "default", "unspecified", "patch"]
    subject: str
    """The known entry's id, or the API."""
    option: str | None = None
    message: str
    source: Location | None = None


@dataclass(slots=True, kw_only=True)
class Cause:
    """A known entry as it stood in this run, so that a report needs no other file."""

    title: str
    reason: str
    workaround: str = ""
    workaround_code: str = ""
    """The workaround in C++, as the suite has run it."""
    harm: Harm | None = None
    source: str = ""
    """The place in PyTorch's repository."""
    upstream: str = ""
    """The address of a report of it."""


@dataclass(slots=True, kw_only=True)
class OptionSupport:
    """One option of an API, and its form in C++."""

    name: str
    member: str = ""
    """The method that takes it, if that is not the constructor."""
    status: Literal["present", "renamed", "missing"]
    cpp_name: str | None = None
    python_default: str | None = None
    cpp_default: str | None = None
    default_differs: bool = False
    values: dict[str, Literal["present", "missing"]] = field(default_factory=dict)
    """For an enum, whether C++ has each of Python's strings."""


@dataclass(slots=True, kw_only=True)
class ApiSupport:
    """What C++ has of an API, by its headers and the known lists."""

    cpp_name: str
    is_absent: bool = False
    options: list[OptionSupport] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    """The known entries for it, whether or not a case has met them."""


@dataclass(slots=True, kw_only=True)
class PatchIdentity:
    """The files that `--patch` put in front of libtorch, by their paths in PyTorch."""

    folder: str
    digest: str
    changed: list[str]
    compiled: list[str]
    """The changed sources, and those that a changed header reaches."""
    absent: list[str]
    """Sources that a changed header reaches and the folder lacks. They keep libtorch's code."""


@dataclass(slots=True, kw_only=True)
class Fix:
    """A known entry that fewer cases show with the patch than without it."""

    entry: str
    title: str
    fixed: list[CaseId]
    left: list[CaseId]
    """The cases that still show it, or that now fail in another way."""
    not_run: list[str]
    """The entry's APIs that were not selected."""

    @property
    def is_whole(self) -> bool:
        return not self.left


@dataclass(slots=True, kw_only=True)
class PatchEffect:
    """How a run with a patch differs from the same run without it."""

    fixes: list[Fix]
    mended: list[CaseId]
    """The cases that fail the gate only without the patch."""
    broken: list[CaseId]
    unconfirmed: list[CaseId]
    sources_run: list[str]
    """The compiled sources whose code some case has entered."""


@dataclass(slots=True, kw_only=True)
class Environment:
    """The versions and the machine that a run used."""

    python_torch: str
    libtorch: str
    python: str = ""
    compiler: str = ""
    platform: str = ""
    device: str = "cpu"
    torch_parity: str = ""
    stable_target: str = ""
    """The `TORCH_TARGET_VERSION` that calls through `torch::stable` were compiled for."""
    libtorch_folder: str = ""
    libtorch_commit: str = ""
    """That of PyTorch which it was built from, if it says."""
    libtorch_digest: str = ""
    """Of its libraries and its frontend's headers, without any patch."""
    edited_headers: list[str] = field(default_factory=list)
    """Its headers that are not those which came with its libraries."""
    patch: PatchIdentity | None = None


@dataclass(slots=True, kw_only=True)
class Shard:
    """One of the parts that a run is split into."""

    index: int
    """From 1 to `count`."""
    count: int


@dataclass(slots=True, kw_only=True)
class Selection:
    """What was asked for."""

    selectors: list[str] = field(default_factory=list)
    specs: list[str] = field(default_factory=list)
    variants: bool = True
    samples: bool = False
    sample_dtypes: list[str] = field(default_factory=list)
    shard: Shard | None = None
    strict: bool = False
    """Whether known findings fail the gate too."""


@dataclass(slots=True, kw_only=True)
class Results:
    """One run."""

    format: int = FORMAT
    complete: bool
    passed: bool
    regressions: int | None = None
    """How many changes against the baseline fail the gate; null if the run had no baseline."""
    problems: list[Problem] = field(default_factory=list)
    environment: Environment
    started: str = ""
    """ISO 8601, in UTC."""
    seconds: float = 0.0
    api_seconds: dict[str, float] = field(default_factory=dict)
    """How long each API's tests took."""
    selection: Selection = field(default_factory=Selection)
    families: dict[str, str] = field(default_factory=dict)
    """Each API's family."""
    causes: dict[str, Cause] = field(default_factory=dict)
    """The known entries that the cases met, by id."""
    unmet_causes: dict[str, Cause] = field(default_factory=dict)
    """The other known entries of `apis`."""
    apis: dict[str, ApiSupport] = field(default_factory=dict)
    """The selected APIs, and in a run of everything those that C++ lacks."""
    rerun_flags: list[str] = field(default_factory=list)
    """What `run` needs to run a case as this run did."""
    patch: PatchEffect | None = None
    cases: list[CaseResult]

    @property
    def all_causes(self) -> dict[str, Cause]:
        return self.unmet_causes | self.causes

    @property
    def ran_cases(self) -> bool:
        return any(case.status != "skip" for case in self.cases)

    @property
    def covered_apis(self) -> set[str]:
        """The APIs with a case whose result showed something, and was the same on both sides."""
        return {case.api for case in self.cases if case.covers_api}

    def cases_by_api(self) -> dict[str, list[CaseResult]]:
        """Groups the cases by API, in their order."""
        groups: dict[str, list[CaseResult]] = defaultdict(list)
        for case in self.cases:
            groups[case.api].append(case)
        return groups

    def failures(self) -> Iterator[CaseResult]:
        """Yields the cases that fail the gate when there is no baseline."""
        return (case for case in self.cases if case.fails_gate)
