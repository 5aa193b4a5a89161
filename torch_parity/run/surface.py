"""The check of the API surface: how a contributor who changes only Python finds out."""

from collections.abc import Iterator
from typing import Literal

from torch_parity.frontends.catalog import Api, Catalog
from torch_parity.frontends.options import paired_options
from torch_parity.kinds import supported_apis
from torch_parity.results.model import Lacks, Problem
from torch_parity.run.selection import in_shard
from torch_parity.run.suite import Suite
from torch_parity.spec.known import Gap


def shortfalls(name: str, catalog: Catalog) -> Iterator[tuple[Lacks, str | None, str]]:
    """Yields what C++ lacks of an API: the sort of thing, the option, and a message."""
    api = catalog.api(name)
    if not api.exists_in_cpp:
        yield "api", None, f"C++ has no {api.cpp_name} for {name}"
        return
    for paired in paired_options(api, catalog):
        option = paired.python.name
        if paired.is_absent:
            yield "option", option, f"C++ has no option `{option}` of {name}"
        elif paired.cpp and paired.default_differs:
            in_cpp = "has none" if paired.cpp_requires_it else f"has {paired.cpp.default}"
            in_python = repr(paired.python.default)
            message = f"the default of `{option}` in {name} is {in_python}, and C++ {in_cpp}"
            yield "default", option, message


def surface_problems(suite: Suite) -> Iterator[Problem]:
    """Yields each gap that is not on record, each closed gap and each API without a spec."""
    settings = suite.settings
    if settings.specs:
        return
    everything = [api for api in supported_apis() if in_shard(api, settings.shard)]
    is_narrowed = settings.selectors and not settings.whole_surface
    apis = filter(supported_apis().__contains__, suite.chosen.apis()) if is_narrowed else everything
    specified = {case.api for case in suite.bundled.cases.values()}
    for api in apis:
        gaps = [entry for entry in suite.known.for_api(api) if isinstance(entry, Gap)]
        for lacks, option, message in shortfalls(api, suite.catalog):
            if not any(gap.covers_absence(lacks, option) for gap in gaps):
                kind: Literal["default", "gap"] = "default" if lacks == "default" else "gap"
                advice = f"{message}; mend that, or record it under `gaps`"
                yield Problem(kind=kind, subject=api, option=option, message=advice)
        # A tensor operation is one kernel behind both frontends; the rest is written twice.
        found = suite.catalog.api(api)
        if found.unit != "tensor" and api not in specified and found.exists_in_cpp:
            message = f"both frontends have {api}, and it has no spec"
            yield Problem(kind="unspecified", subject=api, message=message)
        yield from _closed_gaps(found, gaps, suite)


def _closed_gaps(api: Api, gaps: list[Gap], suite: Suite) -> Iterator[Problem]:
    """A gap that has closed would excuse the same thing going missing again."""
    paired, stale = list(paired_options(api, suite.catalog)), suite.known.stale_problem
    for gap in gaps:
        if api.exists_in_cpp and gap.covers_absence("api", None):
            yield stale(gap, f"C++ now has {api.cpp_name}")
        for name in gap.options:
            if {p.is_absent for p in paired if p.python.name == name} == {False}:
                yield stale(gap, f"C++ now has `{name}` of {api.name}")
        for name in gap.defaults:
            if {p.default_differs for p in paired if p.python.name == name} == {False}:
                yield stale(gap, f"the defaults of `{name}` in {api.name} now agree")
