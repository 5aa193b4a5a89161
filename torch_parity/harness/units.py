"""Groups adapters into the files that are compiled."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from torch_parity.support import files
from torch_parity.harness.adapters import (
    Adapter,
    layer_adapters,
    named,
    snippet_adapter,
    thin_adapter,
)
from torch_parity.support.templates import render
from torch_parity.support.memo import code_digest, memoised
from torch_parity.spec.model import WrittenCase
from torch_parity.frontends.catalog import USER_UNIT, Catalog, unit_of
from torch_parity.frontends.signature import OptionsStruct

LAYER_UNIT = "layers"
BUNDLED_UNITS = ("training", "modules", "tensor", "functionals")
"""The slowest first, so that the cores finish together."""
JOINED_UNITS = ("modules", "functionals", "tensor")
"""The headers of the first include the others', so one file of all three parses them only once."""

_TEMPLATES = files.GENERATORS / "adapters"


@dataclass(frozen=True)
class Section:
    """A namespace of its own, since `using namespace` cannot be undone."""

    name: str
    namespaces: list[str]
    adapters: list[Adapter]

    @property
    def structs(self) -> Iterable[OptionsStruct]:
        return {a.options.name: a.options for a in self.adapters if a.options}.values()


class Unit:
    """One file, with the adapters of one or more of the units in units.yaml."""

    def __init__(
        self, parts: Iterable[str], catalog: Catalog, cases: Iterable[WrittenCase]
    ) -> None:
        self.parts = tuple(parts)
        self.name = "+".join(self.parts)
        self._catalog = catalog
        self._snippets = [
            code
            for case in cases
            if case.model.cpp is not None and snippet_unit(case, catalog) in self.parts
            for code in (case.model.cpp, *([case.model.before.cpp] if case.model.before else []))
        ]

    def source(self, without: Collection[str] = ()) -> str:
        if without:
            return self._rendered(without)
        # Every run needs the text, to find its build, and rendering takes longer than a short run.
        written = [s for s in self._catalog.written_signatures() if s.unit in self.parts]
        key = (
            self._catalog.frontend.digest,
            code_digest(Path(__file__).parent),
            *((_TEMPLATES / name).read_bytes() for name in ("unit.cpp.j2", "units.yaml")),
            ascii((self.parts, self._snippets, written)).encode(),
        )
        return memoised(key, lambda: self._rendered(()))

    def _rendered(self, without: Collection[str]) -> str:
        table = yaml.safe_load((_TEMPLATES / "units.yaml").read_text("utf-8"))
        groups = [(p, table[p]["namespaces"], list(self._adapters(p))) for p in self.parts]
        groups.append(("snippets", ["torch"], list(map(snippet_adapter, self._snippets))))
        sections = [
            Section(f"{name.replace('-', '_')}_adapters", namespaces, kept)
            for name, namespaces, adapters in groups
            if (kept := [adapter for adapter in named(adapters) if adapter.key not in without])
        ]
        includes = dict.fromkeys(header for p in self.parts for header in table[p]["includes"])
        return render("adapters/unit.cpp.j2", includes=includes, sections=sections)

    def _adapters(self, part: str) -> Iterator[Adapter]:
        yield from (thin_adapter(s) for s in self._catalog.all_signatures() if s.unit == part)
        yield from layer_adapters(self._catalog) if part == LAYER_UNIT else ()


def snippet_unit(case: WrittenCase, catalog: Catalog) -> str:
    """A bundled one is beside its API's adapters, so that one API needs one unit."""
    if not case.spec.is_bundled:
        return USER_UNIT
    return unit_of(case.api) if catalog.api(case.api).signatures else "training"


def runtime_source() -> str:
    sources = sorted(path.name for path in files.CPP_HARNESS.glob("*.cpp"))
    key = ((_TEMPLATES / "runtime.cpp.j2").read_bytes(), " ".join(sources).encode())
    return memoised(key, lambda: render("adapters/runtime.cpp.j2", sources=sources))
