"""The check of the API surface: how a contributor who changes only Python finds out."""

import re
from collections.abc import Iterator
from typing import Literal

from torch_parity.cases.case import Case
from torch_parity.frontends.catalog import Api, Catalog
from torch_parity.frontends.options import paired_options
from torch_parity.frontends.stable_headers import STABLE, STABLE_METHOD
from torch_parity.harness.requests import bound_in_cpp
from torch_parity.kinds import supported_apis
from torch_parity.results.case_result import Lacks
from torch_parity.results.model import Problem
from torch_parity.run.registry import make_case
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
    if not is_narrowed and in_shard(STABLE, settings.shard):
        yield from _unchecked_stable(suite)


def stable_calls(case: Case, catalog: Catalog) -> set[str]:
    """Returns the stable functions and methods that a case with `frontend: stable` calls."""
    if case.keys.cpp is not None:
        calls = re.findall(r"(stable::|\.)(\w+)(?:<\w+>)?\(", case.keys.cpp)
        return {(STABLE_METHOD if owner == "." else STABLE) + name for owner, name in calls}
    bound = bound_in_cpp(case, catalog)
    signatures = [] if bound.absences else bound.signatures
    return {s.name + "_out" * any(p.is_out for p in s.parameters) for s in signatures}


def _unchecked_stable(suite: Suite) -> Iterator[Problem]:
    """The stable ABI grows with each release, and a function without a case must show."""
    catalog, called = suite.catalog, set[str]()
    for written in suite.bundled.cases.values():
        is_snippet = written.model.cpp is not None
        is_wanted = (
            written.model.frontend == "stable"
            if is_snippet
            else catalog.stable_signatures(written.api)
        )
        if is_wanted and not written.model.raises and not suite.skip_reason(written):
            called |= stable_calls(make_case(written).changed(frontend="stable"), catalog)
    for name in (name for name in catalog.frontend.stable if name not in called):
        yield Problem(
            kind="unspecified", subject=name, message=f"C++ has {name}, and no case calls it"
        )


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
