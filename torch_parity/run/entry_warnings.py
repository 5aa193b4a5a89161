"""Names in a known entry that match nothing in the installed torch.

They are no faults, since another release may have them. But a misspelt `args.dilaton != 1` holds
for every case, and so widens its entry without a word.
"""

from collections.abc import Iterable, Iterator
from typing import get_args

from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.options import option_names
from torch_parity.frontends.python import resolve
from torch_parity.kinds import supported_apis
from torch_parity.results.model import Lacks
from torch_parity.run.selection import matches
from torch_parity.run.workspace import Workspace
from torch_parity.spec.condition import arguments_in
from torch_parity.spec.known import Divergence, Entry, Gap
from torch_parity.spec.model import WrittenCase
from torch_parity.support.errors import did_you_mean

PLATFORMS = ("x86_64", "aarch64", "linux", "darwin")
PROPERTIES = (
    "values", "shape", "dtype", "strides", "requires_grad", "layout", "device", "offset",
    "structure", "type", "names", "order", "aliasing", "storage", "generator", "coalesced",
    "sparse_dim", "dense_dim", "readable",
)  # fmt: skip
_MEMBERS = ("", "forward", "log_prob", "predict", "from_pretrained")


def entry_warnings(workspace: Workspace, names: Iterable[str]) -> Iterator[str]:
    """Yields a warning for each dead name in those of these entries that hold for this torch."""
    merged = workspace.merged
    for entry in (merged.entries[name] for name in names):
        if entry.holds_for(*workspace.versions):
            for text in dict.fromkeys(_dead_names(entry, merged.cases.values(), workspace.catalog)):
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
        conditions = filter(None, [entry.when, *(symptom.when for symptom in entry.shows)])
        yield from _unknown("argument", (n for c in conditions for n in arguments_in(c)), options)
        yield from _unknown("platform", filter(None, [entry.platform]), PLATFORMS)
        for symptom in entry.shows:
            choices = get_args(Lacks) if symptom.aspect == "missing" else PROPERTIES
            yield from _unknown("`what`", symptom.what, choices)


def _options_of(api: str, catalog: Catalog) -> set[str]:
    members = [member for member in _MEMBERS if not member or hasattr(resolve(api), member)]
    return {*option_names(api, members, catalog), "out"}  # Builtin functionals do not document it.


def _unknown(kind: str, names: Iterable[str], choices: Iterable[str]) -> Iterator[str]:
    for name in names:
        if name not in choices:
            yield f"unknown {kind} '{name}'{did_you_mean(name, choices)}"
