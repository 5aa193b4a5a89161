"""Groups adapters into units: the C++ files that are compiled."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import yaml

from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.signature import OptionsStruct
from torch_parity.harness.adapters import Adapter, signature_adapter
from torch_parity.support import files
from torch_parity.support.memo import memoised
from torch_parity.support.templates import render

JOINED_UNITS = ("modules", "functionals", "tensor")
"""The headers of the first include the others', so one file of all three parses them only once."""


@dataclass(frozen=True)
class _Section:
    """A namespace of its own, since `using namespace` cannot be undone."""

    name: str
    namespaces: list[str]
    adapters: dict[str, Adapter]
    """By the name of its C++ function."""

    @property
    def structs(self) -> Iterable[OptionsStruct]:
        return {a.options.name: a.options for a in self.adapters.values() if a.options}.values()


@functools.cache
def unit_table() -> dict[str, dict[str, list[str]]]:
    """Returns each unit's `includes` and `namespaces`, the slowest to compile first."""
    text = (files.GENERATORS / "adapters/units.yaml").read_bytes()
    return memoised([text], lambda: dict(yaml.safe_load(text)))


class Unit:
    """One file, with the adapters of one or more of the units in units.yaml."""

    def __init__(self, parts: Iterable[str], catalog: Catalog, others: Iterable[Adapter]) -> None:
        """`others` are the adapters that cases need beside those of the catalog's signatures."""
        self.parts = tuple(parts)
        self.name = "+".join(self.parts)
        self._catalog = catalog
        self._others = [adapter for adapter in others if adapter.unit in self.parts]

    def source(self, without: Collection[str] = ()) -> str:
        """Returns the file's text, leaving out the adapters with these keys."""
        if without:
            return self.render(lambda key: key not in without)
        # Every run needs the text, to find its build, and rendering takes longer than a short run.
        written = [s for s in self._catalog.written_signatures() if s.unit in self.parts]
        contents = ascii((self.parts, [(a.key, a.includes) for a in self._others], written))
        key = (self._catalog.frontend.digest, contents.encode())
        return memoised(key, lambda: self.render(bool))

    def render(self, is_wanted: Callable[[str], bool]) -> str:
        """Writes the file with the adapters whose keys are wanted."""
        signatures = (s for s in self._catalog.all_signatures() if s.unit in self.parts)
        adapters = {a.key: a for a in (*map(signature_adapter, signatures), *self._others)}
        sections: dict[str, _Section] = {}
        overloads: Counter[str] = Counter()
        for adapter in (adapter for key, adapter in adapters.items() if is_wanted(key)):
            name = "snippets" if adapter.is_from_a_spec else adapter.unit.replace("-", "_")
            used = ["torch"] if adapter.is_from_a_spec else unit_table()[adapter.unit]["namespaces"]
            section = sections.setdefault(name, _Section(f"{name}_adapters", used, {}))
            stem = "_".join(re.findall(r"[A-Za-z0-9]+", adapter.key.partition("(")[0]))
            overloads[stem] += 1
            section.adapters[f"{stem}_{overloads[stem]}"] = adapter
        includes = dict.fromkeys(name for p in self.parts for name in unit_table()[p]["includes"])
        further = {name for a in self._others if is_wanted(a.key) for name in a.includes}
        values = {"includes": includes, "further": sorted(further), "sections": sections.values()}
        return render("adapters/unit.cpp.j2", **values)


def runtime_source() -> str:
    """Returns the one file that includes all of cpp_harness/'s sources."""
    sources = sorted(path.name for path in files.CPP_HARNESS.glob("*.cpp"))
    key = [b"runtime", " ".join(sources).encode()]
    return memoised(key, lambda: render("adapters/runtime.cpp.j2", sources=sources))
