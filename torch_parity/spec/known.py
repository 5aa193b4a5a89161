"""The keys of known divergences and of recorded gaps. docs/known.md explains each."""

import ast
import re
from dataclasses import fields
from fnmatch import fnmatchcase
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from torch_parity.results.case_result import Aspect, Lacks
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Cause, Harm
from torch_parity.spec.condition import CASE_FACTS, parse_condition
from torch_parity.spec.strict import Strict, Versioned


def _valid_pattern(pattern: str) -> str:
    try:
        if re.search(pattern, ""):
            raise ValueError("this pattern matches anything; quote some of the text")
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


def _is_glob(name: str) -> bool:
    return "*" in name or "?" in name or "[" in name


def _valid_condition(text: str) -> str:
    parse_condition(text)
    return text


def _reads_the_case(condition: str | None) -> bool:
    nodes = ast.walk(parse_condition(condition or "True"))
    return any(isinstance(n, ast.Name) and n.id in CASE_FACTS and n.id != "api" for n in nodes)


def _written_out(text: str) -> str:
    if not text.strip() or text.strip().upper().startswith("TODO"):
        raise ValueError("write this out; an entry without it explains nothing")
    return " ".join(text.split())


Pattern = Annotated[str, AfterValidator(_valid_pattern)]
Condition = Annotated[str, AfterValidator(_valid_condition)]
Prose = Annotated[str, AfterValidator(_written_out)]
Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Symptom(Versioned):
    """One way in which a divergence shows."""

    aspect: Aspect | Literal["missing", "crash", "timeout"]
    what: Names = []
    within: Annotated[float, Field(gt=0, lt=1)] | None = None
    where: Pattern | None = None
    python: Pattern | None = None
    cpp: Pattern | None = None
    when: Condition | None = None

    @model_validator(mode="after")
    def _is_narrow(self) -> Self:
        if self.aspect in ("raises", "missing", "crash", "timeout"):
            if not (self.python or self.cpp):
                raise ValueError(
                    f"`{self.aspect}` needs a pattern for the message: `python` or `cpp`"
                )
        elif not self.what:
            raise ValueError(f"`{self.aspect}` needs `what`: values, shape, dtype, ...")
        return self


class Entry(Versioned):
    """What divergences and gaps have in common."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
    title: Prose
    reason: Prose
    workaround: str = ""
    harm: Harm | None = None
    source: str = ""
    """Where libtorch does it: a path in PyTorch's repository, and after a colon the function."""
    upstream: Annotated[str, Field(pattern=r"^(https://\S+)?$")] = ""
    apis: Annotated[Names, Field(min_length=1)]

    @property
    def workaround_code(self) -> str:
        """The C++ of its proof, or "" if it has none."""
        return ""

    def as_cause(self) -> Cause:
        """Returns what reports say of it."""
        return Cause(**{each.name: getattr(self, each.name) for each in fields(Cause)})

    def covers_absence(self, lacks: Lacks | None, option: str | None) -> bool:
        """Whether this entry records that C++ lacks the API, this option or its default."""
        return False

    def names(self, api: str) -> bool:
        """Whether the entry is for this API."""
        # Most are plain names, and compiling each as a glob takes longer than a short run.
        return api in self.apis or any(fnmatchcase(api, p) for p in self.apis if _is_glob(p))


class Divergence(Entry):
    """A known difference in behaviour."""

    when: Condition | None = None
    shows: Annotated[list[Symptom], Field(min_length=1)]
    example: CaseId
    examples: list[CaseId] = []
    """One for each API that has the divergence. They stand in for `apis` and `example`."""
    platform: str | None = None
    device: Literal["cpu", "cuda"] | None = None
    unstable: bool = False
    timeout: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    recorded: bool = False
    proof: object = None
    """A case that runs the workaround. The loader validates it."""

    @model_validator(mode="before")
    @classmethod
    def _reads_the_apis_from_examples(cls, raw: dict[str, object]) -> dict[str, object]:
        if "examples" not in raw:
            return raw
        if "apis" in raw or "example" in raw:
            raise ValueError("`examples` stands in for `apis` and `example`; give one or the other")
        examples = raw["examples"]
        if not (isinstance(examples, list) and {isinstance(e, str) for e in examples} == {True}):
            raise ValueError("`examples` is a list of case ids")
        apis = list(dict.fromkeys(CaseId(example).api for example in examples))
        return {**raw, "apis": apis, "example": examples[0]}

    @property
    def all_examples(self) -> list[CaseId]:
        """The cases that must show it."""
        return self.examples or [self.example]

    @property
    def workaround_code(self) -> str:
        return str(self.proof.get("cpp", "")).rstrip() if isinstance(self.proof, dict) else ""

    @property
    def covers_any_values(self) -> bool:
        """Whether it covers wrong values without a bound or a record of them."""
        return not (self.recorded or self.unstable) and any(
            "values" in symptom.what and symptom.within is None for symptom in self.shows
        )

    @property
    def may_crash(self) -> bool:
        return any(symptom.aspect == "crash" for symptom in self.shows)

    @property
    def conditions(self) -> list[str]:
        """Its own `when`, and those of its symptoms."""
        return list(filter(None, [self.when, *(symptom.when for symptom in self.shows)]))

    @model_validator(mode="after")
    def _shortens_only_a_hang(self) -> Self:
        if self.timeout and not (self.when and any(s.aspect == "timeout" for s in self.shows)):
            raise ValueError("`timeout` is for an entry that has a `when` and shows a timeout")
        return self

    @model_validator(mode="after")
    def _cannot_switch_an_api_off(self) -> Self:
        if not _reads_the_case(self.when) and any(
            s.aspect in ("result", "gradients") and "values" in s.what
            for s in self.shows
            if not _reads_the_case(s.when)
        ):
            raise ValueError("an entry for values needs a `when` on the options or the inputs")
        return self


class Gap(Entry):
    """An API, option or default that C++ lacks."""

    options: list[str] = []
    defaults: list[str] = []

    def covers_absence(self, lacks: Lacks | None, option: str | None) -> bool:
        if lacks == "api":
            return not self.options and not self.defaults
        return option in {"option": self.options, "default": self.defaults}.get(lacks or "", [])

    @model_validator(mode="after")
    def _names_absent_apis_in_full(self) -> Self:
        if not (self.options or self.defaults) and any(map(_is_glob, self.apis)):
            raise ValueError("name absent APIs in full; a pattern would hide the next one")
        return self


class KnownDocument(Strict):
    """A list of known entries."""

    known: list[object] = []
    gaps: list[object] = []
