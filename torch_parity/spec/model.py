"""The keys of a spec. docs/specs.md explains each."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeInt, model_validator

from torch_parity.support.errors import Location
from torch_parity.spec.known import Condition
from torch_parity.spec.reading import Map
from torch_parity.spec.port import Port, PortModel
from torch_parity.spec.strict import Strict, Versioned
from torch_parity.spec.values import Dtype, Layout

Count = Annotated[int, Field(ge=1, le=10_000)]
Domains = dict[str, Annotated[list[Any], Field(min_length=1)]]


def _usable_in_an_id(name: str) -> str:
    if not name.strip() or re.search(r"[][\x00-\x1f\x7f-\x9f\u2028\u2029]", name):
        raise ValueError("a name is one line of text without brackets")
    return name


def _cpp_name(name: str) -> str:
    if not re.fullmatch(r"\w+(::\w+)*", name, re.ASCII):
        raise ValueError("expected a C++ name, such as `lambda` or `torch::nn::Linear`")
    return name


CppName = Annotated[str, AfterValidator(_cpp_name)]


class Expectation(Strict):
    data: Any = None
    shape: list[int] | None = None
    dtype: Dtype | None = None
    strides: list[int] | None = None
    offset: int | None = None
    layout: Layout | None = None
    requires_grad: bool | None = None
    indices: list[list[int]] | None = None
    values: Any = None
    sparse_dim: int | None = None
    dense_dim: int | None = None
    coalesced: bool | None = None

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if all(value is None for _, value in self):
            raise ValueError("`expect` is empty; give `data`, `shape`, `dtype` or `strides`")
        return self


class Tolerance(Strict):
    rtol: Annotated[float, Field(ge=0, lt=1)]
    atol: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    reason: Annotated[str, Field(min_length=1)]


class Group(Strict):
    params: list[NonNegativeInt]
    options: dict[str, Any] = {}
    added_after: NonNegativeInt | None = None


class Snippets(Strict):
    python: str
    cpp: str


class CaseModel(Versioned):
    name: Annotated[str, AfterValidator(_usable_in_an_id)]
    options: dict[str, Any] = {}
    inputs: list[Any] = []
    call: dict[str, Any] = {}
    expect: Any = None
    raises: bool | Annotated[str, Field(min_length=1)] = False
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    no_grad: bool = False
    calls: Count = 1
    tolerance: Tolerance | None = None
    domains: Domains | None = None
    only: list[str] | None = None
    mode: Literal["train", "eval"] = "train"
    method: Literal["forward", "log_prob", "predict"] = "forward"
    constructor: Literal["from_pretrained"] | None = None
    checkpoint: Annotated[str, Field(min_length=1)] | None = None
    steps: Count = 5
    groups: list[Group] = []
    gradients: list[list[Any]] = []
    metrics: list[float] = []
    rates: Annotated[list[float], Field(min_length=1)] = [1.0]
    python: str | None = None
    cpp: str | None = None
    before: Snippets | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if (self.python is None) != (self.cpp is None) or (self.before and self.cpp is None):
            raise ValueError("snippets come as a pair: give both `python` and `cpp`")
        if self.raises and self.expect is not None:
            raise ValueError("a case that `raises` has no result to `expect`")
        return self


class CppMapping(Strict):
    """How an irregular API maps onto C++."""

    name: CppName | None = None
    overloads: list[CppName] = []
    rename: dict[str, CppName] = {}
    switch: dict[str, CppName] = {}
    convert: dict[str, Literal["per_spatial_dim", "tensor", "subscript"]] = {}
    calls: dict[str, str] = {}


class Traits(Strict):
    """What a spec says of its API, for everybody's cases."""

    domains: Domains = {}
    cpp: CppMapping = CppMapping()
    uninitialised: Literal["result", "grown", "if_empty", "if_repeated"] | None = None
    uninitialised_when: Condition | None = None
    batch_dim: NonNegativeInt = 0
    inert: dict[str, str] = {}


class SpecModel(Traits, Versioned):
    api: str
    port: PortModel | None = None
    needs: Literal["fbgemm", "mkldnn"] | None = None
    cases: Annotated[list[Any], Field(min_length=1)]


@dataclass(frozen=True)
class WrittenCase:
    id: str
    model: CaseModel
    raw: Map
    spec: "Spec"
    is_first: bool

    @property
    def api(self) -> str:
        return self.spec.api

    @property
    def place(self) -> Location:
        return self.raw.start


@dataclass(frozen=True, eq=False)
class Spec:
    model: SpecModel
    raw: Map
    is_bundled: bool
    cases: list[WrittenCase]
    port: Port | None = None

    @property
    def api(self) -> str:
        return self.model.api
