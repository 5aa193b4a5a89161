"""The check of the API surface: how a contributor who changes only Python finds out."""

from collections.abc import Iterator
from dataclasses import dataclass

from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.options import paired_options
from torch_parity.kinds import kind_of_api, supported_apis
from torch_parity.results.model import Lacks, Problem
from torch_parity.run.selection import in_shard
from torch_parity.run.suite import Suite
from torch_parity.spec.known import Gap


@dataclass(frozen=True)
class Shortfall:
    api: str
    lacks: Lacks
    option: str | None
    message: str


def shortfalls(name: str, catalog: Catalog) -> Iterator[Shortfall]:
    api = catalog.api(name)
    if not api.exists_in_cpp:
        yield Shortfall(name, "api", None, f"C++ has no {api.cpp_name} for {name}")
        return
    for paired in paired_options(api, catalog):
        option = paired.python.name
        if paired.is_absent:
            yield Shortfall(name, "option", option, f"C++ has no option `{option}` of {name}")
        elif paired.cpp and paired.default_differs:
            in_cpp = "has none" if paired.cpp_requires_it else f"has {paired.cpp.default}"
            in_python = repr(paired.python.default)
            message = f"the default of `{option}` in {name} is {in_python}, and C++ {in_cpp}"
            yield Shortfall(name, "default", option, message)


def needs_spec(api: str) -> bool:
    """A tensor operation is one kernel behind both frontends; the rest is written twice."""
    return kind_of_api(api).unit_of(api) != "tensor"


def surface_problems(suite: Suite) -> Iterator[Problem]:
    settings = suite.settings
    if settings.specs:
        return
    everything = [api for api in supported_apis() if in_shard(api, settings.shard)]
    apis = (
        [api for api in suite.chosen.apis() if api in supported_apis()]
        if settings.selectors and not settings.whole_surface
        else everything
    )
    specified = {case.api for case in suite.bundled.cases.values()}
    for api in apis:
        gaps = [entry for entry in suite.known.for_api(api) if isinstance(entry, Gap)]
        for found in shortfalls(api, suite.catalog):
            if not any(gap.covers_absence(found.lacks, found.option) for gap in gaps):
                yield Problem(
                    kind="default" if found.lacks == "default" else "gap",
                    subject=api,
                    option=found.option,
                    message=f"{found.message}; mend that, or record it under `gaps`",
                )
        if needs_spec(api) and api not in specified and suite.catalog.api(api).exists_in_cpp:
            yield Problem(
                kind="unspecified",
                subject=api,
                message=f"both frontends have {api}, and it has no spec",
            )
        yield from _closed_gaps(api, gaps, suite)


def _closed_gaps(api: str, gaps: list[Gap], suite: Suite) -> Iterator[Problem]:
    """What is on record as absent and has arrived would excuse its going away again."""
    found = suite.catalog.api(api)
    paired = list(paired_options(found, suite.catalog))
    for gap in gaps:
        if found.exists_in_cpp and gap.covers_absence("api", None):
            yield suite.known.stale_problem(gap, f"C++ now has {found.cpp_name}")
        for name in gap.options:
            if {p.is_absent for p in paired if p.python.name == name} == {False}:
                yield suite.known.stale_problem(gap, f"C++ now has `{name}` of {api}")
        for name in gap.defaults:
            if {p.default_differs for p in paired if p.python.name == name} == {False}:
                yield suite.known.stale_problem(gap, f"the defaults of `{name}` in {api} now agree")
