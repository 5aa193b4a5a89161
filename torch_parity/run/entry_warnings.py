"""Names in a known entry that match nothing in the installed torch.

They are no faults, since another release may have them. But a misspelt `args.dilaton != 1` holds
for every case, and so widens its entry without a word.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import get_args

import torch

from torch_parity.cases.case import name_of
from torch_parity.check.records import Record
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.options import option_names
from torch_parity.frontends.python import resolve
from torch_parity.kinds import supported_apis
from torch_parity.results.case_result import Lacks
from torch_parity.results.ids import FOUND_PREFIX, CaseId
from torch_parity.run.samples.store import is_sample_name
from torch_parity.run.selection import matches
from torch_parity.run.workspace import Workspace
from torch_parity.spec.condition import arguments_in, compared_texts
from torch_parity.spec.keys import MODULE_METHODS, CallKeys, Reset
from torch_parity.spec.known import Divergence, Entry, Gap
from torch_parity.spec.model import Spec, WrittenCase
from torch_parity.spec.values import NAMES_BY_OPTION
from torch_parity.support.errors import ParityError, did_you_mean

PLATFORMS = ("x86_64", "aarch64", "linux", "darwin")
PROPERTIES = (
    "values", "shape", "dtype", "strides", "requires_grad", "layout", "device", "offset",
    "structure", "type", "names", "order", "aliasing", "storage", "generator", "coalesced",
    "sparse_dim", "dense_dim", "readable", "conj", "neg", "differentiable", "prediction",
)  # fmt: skip
_POSSIBLE: dict[str, Collection[str]] = {
    "dtype": {name_of(value) for value in vars(torch).values() if isinstance(value, torch.dtype)},
    "layout": NAMES_BY_OPTION["layout"],
    "memory_format": NAMES_BY_OPTION["memory_format"],
    "kind": ("bool", "int", "float", "complex", "str", "list", "slice", "ellipsis", "NoneType"),
    "device": ("cpu", "meta", "cuda", *(f"cuda:{index}" for index in range(16))),
    "the reset": get_args(Reset),
    "the mode": get_args(CallKeys.model_fields["mode"].annotation),
    "the method": MODULE_METHODS,
}
_MEMBERS = ("", *MODULE_METHODS, "from_pretrained")


def entry_warnings(workspace: Workspace, names: Iterable[str]) -> Iterator[str]:
    """Yields a warning for each dead name in those of these entries that hold for this torch."""
    merged = workspace.merged
    for entry in (merged.entries[name] for name in names):
        if entry.holds_for(*workspace.versions):
            dead = _dead_names(entry, merged.cases.values(), workspace.catalog)
            found = [*dead, *_impossible_values(entry, workspace)]
            if isinstance(entry, Divergence):
                found += [text for e in entry.all_examples for text in _dead_example(e, workspace)]
            for text in dict.fromkeys(found):
                yield f"{merged.entry_places[entry.id]}: in the entry {entry.id}, {text}"


def _dead_names(entry: Entry, cases: Iterable[WrittenCase], catalog: Catalog) -> Iterator[str]:
    named_cases = [case for case in cases if entry.names(case.api)]
    apis = {*filter(entry.names, supported_apis()), *(case.api for case in named_cases)}
    for name in entry.apis:
        alone = entry.model_copy(update={"apis": [name]})
        if any(map(alone.names, apis)) or resolve(name) is not None:
            continue
        if in_full := [api for api in supported_apis() if matches(name, api)]:
            yield f"`apis` takes full names: '{in_full[0]}' for '{name}'"
        elif name.startswith("torch."):
            yield f"'{name}' names no API of this torch{did_you_mean(name, supported_apis())}"
    # A port has arguments and findings of its own.
    if not apis or not all(api.startswith("torch.") for api in (*apis, *entry.apis)):
        return
    options = {
        name for case in named_cases for name in (*case.model.options, *case.model.call)
    }.union(*(_options_of(api, catalog) for api in apis & supported_apis().keys()))
    if isinstance(entry, Gap):
        yield from _unknown("option", [*entry.options, *entry.defaults], options)
    elif isinstance(entry, Divergence):
        arguments = (name for condition in entry.conditions for name in arguments_in(condition))
        yield from _unknown("argument", arguments, options)
        yield from _unknown("platform", filter(None, [entry.platform]), PLATFORMS)
        for symptom in entry.shows:
            choices = get_args(Lacks) if symptom.aspect == "missing" else PROPERTIES
            yield from _unknown("`what`", symptom.what, choices)


def _impossible_values(entry: Entry, workspace: Workspace) -> Iterator[str]:
    if not isinstance(entry, Divergence):
        return
    cases = [case for case in workspace.merged.cases.values() if entry.names(case.api)]
    possible = _POSSIBLE | {"the case": {case.id.name for case in cases}}
    possible["the api"] = {*filter(entry.names, supported_apis()), *(case.api for case in cases)}
    yield from _impossible(entry.conditions, possible)
    texts = (found for test in entry.conditions for found in compared_texts(test))
    variants = {text for fact, text in texts if fact == "the variant"}
    if variants and entry is not workspace.bundled.entries.get(entry.id):
        with suppress(ParityError):  # A fault of a case is reported as such.
            derived = {str(name.variant) for case in cases for name in workspace.variant_ids(case)}
            yield from _unknown("variant", sorted(variants), derived)


def _impossible(
    conditions: Iterable[str], possible: Mapping[str, Collection[str]]
) -> Iterator[str]:
    """A comparison with a text that a fact never has always comes out the same."""
    for fact, text in (found for test in conditions for found in compared_texts(test)):
        if fact in possible and not text.startswith(("sample-", FOUND_PREFIX)):
            meant = getattr(torch, text.removeprefix("torch."), None)
            if isinstance(meant, torch.dtype) and fact == "dtype" and name_of(meant) != text:
                yield f"no dtype is spelt '{text}' in a condition; write '{name_of(meant)}'"
            else:
                yield from _unknown(fact.removeprefix("the "), [text], possible[fact])


def spec_warnings(specs: Iterable[Spec]) -> Iterator[str]:
    """Yields the same warnings for the conditions that blank results or allow rounding."""
    for spec in specs:
        rounding = spec.model.rounding and spec.model.rounding.when
        for key, test in (
            ("uninitialised_when", spec.model.uninitialised_when),
            ("rounding", rounding),
        ):
            for text in _impossible([test] if test else [], _POSSIBLE):
                yield f"{spec.raw.at(key)}: in `{key}`, {text}"


def _dead_example(example: CaseId, workspace: Workspace) -> Iterator[str]:
    """An example that never runs never makes its entry stale."""
    written = workspace.merged.cases.get(example.base)
    if written is None:
        if example.is_sample() and not is_sample_name(example):
            yield f"the example {example} is not the id of a sample"
    elif example.variant and not workspace.skip_reason(written):
        with suppress(ParityError):  # A fault of the case is reported as such.
            derived = [] if written.model.raises else workspace.variant_ids(written)
            if example not in derived:
                yield f"the example {example} is no variant{did_you_mean(example, derived)}"


def _options_of(api: str, catalog: Catalog) -> set[str]:
    members = [member for member in _MEMBERS if not member or hasattr(resolve(api), member)]
    return {*option_names(api, members, catalog), "out"}  # Builtin functionals do not document it.


def _unknown(kind: str, names: Iterable[str], choices: Iterable[str]) -> Iterator[str]:
    for name in names:
        if name not in choices:
            yield f"unknown {kind} '{name}'{did_you_mean(name, choices)}"


def advice(workspace: Workspace) -> Iterator[str]:
    """Yields what is allowed in the given files, but lets a fault go unseen."""
    library = workspace.library
    for entry in library.entries.values():
        if not isinstance(entry, Divergence):
            continue
        if entry.covers_any_values or (entry.recorded and not Record(entry.id).values):
            yield (
                f"{library.entry_places[entry.id]}: the entry {entry.id} covers any wrong values. "
                "Bound them with `within`, or run with --baseline, which fails when they change"
            )
    for spec in library.specs:
        if spec.model.uninitialised_when and not spec.model.uninitialised_reason:
            yield (
                f"{spec.raw.at('uninitialised_when')}: `uninitialised_when` blanks results; "
                "say why in `uninitialised_reason`"
            )
