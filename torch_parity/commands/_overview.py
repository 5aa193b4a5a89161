"""What `list` and `show` print."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from torch_parity.run.workspace import Shelf
from torch_parity.cases.materialise import materialise
from torch_parity.cases.variants import derive
from torch_parity.commands.coverage.surface import surface_of
from torch_parity.commands.coverage.text import aligned, option_row
from torch_parity.support.errors import ParityError, did_you_mean
from torch_parity.reports.wording import count
from torch_parity.run.samples.store import StoredSample
from torch_parity.spec.known import Divergence, Entry, Gap
from torch_parity.run.preflight import rehearse
from torch_parity.run.selection import choose
from torch_parity.run.validation import check_spec
from torch_parity.frontends.declarations import plain_type
from torch_parity.frontends.python import parameters_of
from torch_parity.frontends.signature import Signature


def api_table(shelf: Shelf, samples: dict[str, StoredSample]) -> Iterator[str]:
    written = Counter(case.api for case in shelf.library.cases.values())
    sampled = Counter(sample.api for sample in samples.values())
    places = {spec.api: str(spec.raw.start) for spec in reversed(shelf.library.specs)}
    rows = [["API", "cases", "divergences", "spec"]]
    for api in sorted(written | sampled):
        divergences = sum(isinstance(entry, Divergence) for entry in shelf.entries_of(api))
        cases = written[api] + sampled[api]
        rows.append([api, str(cases), str(divergences or "-"), places.get(api, "-")])
    yield from aligned(rows)


def case_ids(shelf: Shelf, samples: dict[str, StoredSample]) -> Iterator[str]:
    settings = shelf.settings
    chosen = choose(shelf.library.cases, settings.selectors, settings.variants, None, samples)
    for written in chosen.sources():
        if written.id in chosen.written:
            yield written.id
        asked = {name for name, base in chosen.single_variants.items() if base is written}
        runs = shelf.applies(written.model) and shelf.applies(written.spec.model)
        is_varied = written.id in chosen.varied and not written.model.raises
        if runs and (asked or is_varied):
            check_spec(written.spec, [written], shelf.catalog)
            rehearse([written], settings.timeout)
            traits = shelf.catalog.api(written.api).traits
            variants = derive(written, materialise(written), traits, shelf.cpp_can_express)
            ids = [variant.id for variant in variants]
            if name := min(asked.difference(ids), default=None):
                raise ParityError(f"nothing selected by '{name}'{did_you_mean(name, ids)}")
            yield from (name for name in ids if is_varied or name in asked)
    yield from (sample.id for its in chosen.samples.values() for sample in its)


def api_page(name: str, shelf: Shelf) -> Iterator[str]:
    catalog = shelf.catalog
    surface, api = surface_of(name, catalog), catalog.api(name)
    cases = [case for case in shelf.library.cases.values() if case.api == name]
    ports = (case.spec.port.model for case in cases if case.spec.port)
    twins = dict.fromkeys(f"{port.type or port.function} in {port.header}" for port in ports)
    in_libtorch = surface.reason if surface.status == "missing" else api.cpp_name
    yield name
    yield f"  C++:   {', '.join(twins) or in_libtorch}"
    for signature in (*api.signatures, *catalog.overloads(f"{api.cpp_name}::forward")):
        yield from _wrapped(_declaration(signature), " " * 9, " " * 13)
    places = ", ".join(dict.fromkeys(str(case.spec.raw.start) for case in cases))
    yield f"  spec:  {count(len(cases), 'case')} at {places}" if cases else "  spec:  none"
    if surface.options:
        header = ["option", "in C++", "Python default", "C++ default"]
        rows = [option_row(option)[: len(header)] for option in surface.options]
        if parameters_of(name) is None:  # A builtin takes its defaults from the operator's schema.
            rows = [[option, in_cpp, "the schema's", cpp] for option, in_cpp, _, cpp in rows]
        yield ""
        yield from (f"  {line}" for line in aligned([header, *rows]))

    absent = {o.name for o in surface.options if o.status == "missing"}
    other_default = {o.name for o in surface.options if o.default_differs}
    for entry in shelf.entries_of(name):
        # A gap may name a whole family of APIs, of which only some have the option.
        if isinstance(entry, Gap) and (entry.options or entry.defaults):
            is_shown = bool(absent & set(entry.options) or other_default & set(entry.defaults))
            if not is_shown and name not in entry.apis:
                continue
        yield ""
        yield from _entry_lines(entry)


def _declaration(signature: Signature) -> str:
    if signature.form == "expression":
        return " ".join(signature.callee.split())
    parameters = (
        f"{plain_type(p.type)} {p.name}" + (f" = {p.default.lstrip(':')}" if p.default else "")
        for p in signature.parameters[signature.form == "method" :]
    )
    return f"{signature.callee.rpartition('::')[2]}({', '.join(parameters)})"


def _entry_lines(entry: Entry) -> Iterator[str]:
    kind = "gap" if isinstance(entry, Gap) else "divergence"
    yield from _wrapped(f"{kind} {entry.id}: {entry.title}", "  ", "      ")
    yield from _wrapped(entry.reason, "    ", "    ")
    if entry.workaround:
        yield from _wrapped(f"Workaround: {entry.workaround}", "    ", "    ")
    if isinstance(entry, Divergence):
        if limits := [limit for limit in (entry.platform, entry.device) if limit]:
            yield f"    Only on {', '.join(limits)}."
        yield f"    Example: {entry.example}"


def _wrapped(text: str, first: str, rest: str) -> list[str]:
    return textwrap.wrap(
        text, 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
