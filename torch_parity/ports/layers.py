"""Pairs the two models' layers by name, and compares the built-in ones' types and options."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from torch_parity.ports.names import joined, owner_of, renamed, shown
from torch_parity.ports.structure import Fault, fault
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.python import parameters_of, supported_apis

CONTAINERS = ("torch::nn::SequentialImpl", "torch::nn::FunctionalImpl")
# It changes neither a result nor a gradient.
_HARMLESS = ("inplace",)


@dataclass(frozen=True)
class Twin:
    name: str
    cpp_name: str
    python: dict[str, Any]
    cpp: dict[str, Any] | None
    """None: C++ has no layer of this name."""
    cpp_has_layers: bool = False

    @property
    def cpp_type(self) -> str:
        """As a user writes it: `Conv2d`, `BasicBlock`."""
        plain = re.sub(r"<.*>", "", self.cpp["type"] if self.cpp else "")
        return plain.rpartition("::")[2].removesuffix("Impl")

    @property
    def cpp_api(self) -> str | None:
        """The Python name of the C++ layer, if it is one of libtorch's and no container."""
        api = f"torch.nn.{self.cpp_type}"
        is_built_in = self.cpp and self.cpp["type"] == f"torch::nn::{self.cpp_type}Impl"
        is_container = re.match(r"Sequential|Module|Parameter", self.cpp_type)
        return api if is_built_in and api in supported_apis() and not is_container else None

    @property
    def shared_api(self) -> str | None:
        return self.cpp_api if self.cpp_api == self.python["api"] else None


def pair_layers(
    python: dict[str, Any], cpp: dict[str, Any], renames: dict[str, str]
) -> dict[str, Twin]:
    names = {name: renamed(name, renames) for name in python}
    # Where a rename closes a gap in a list, the layer that C++ leaves out has no twin.
    claimed = {twin for name, twin in names.items() if _is_renamed_itself(name, names)}
    owners = set(map(owner_of, filter(None, cpp)))
    displaced: set[str] = set()
    for name, twin in names.items():  # A block comes before its layers.
        if (twin in claimed or owner_of(name) in displaced) and not _is_renamed_itself(name, names):
            displaced.add(name)
    return {
        name: Twin(
            name, twin, python[name], None if name in displaced else cpp.get(twin), twin in owners
        )
        for name, twin in names.items()
    }


def _is_renamed_itself(name: str, names: dict[str, str]) -> bool:
    """And not merely as a part of its block."""
    return names[name] != joined(names[owner_of(name)], name.rpartition(".")[2])


def layer_faults(twin: Twin, catalog: Catalog) -> Iterator[Fault]:
    where, ours = shown(twin.name), twin.python["type"]
    if twin.cpp_api and twin.python["api"] and not twin.shared_api:
        # Python's own subclasses, and its layers that C++ lacks, have no namesake to hold to.
        if catalog.api(twin.python["api"]).signatures:
            summary = f"{ours} in Python, {twin.cpp_type} in C++"
            yield fault(twin.name, where, "type", ours, twin.cpp_type, summary)
        return
    for name, in_python, in_cpp in _shared_options(twin, catalog):
        if not _same(in_python, in_cpp):
            texts = _text(in_python), _text(in_cpp)
            summary = f"{name} is {texts[0]} in Python, {texts[1]} in C++"
            yield fault(twin.name, where, f"option {name}", *texts, summary)


def options_that_cpp_lacks(twin: Twin, catalog: Catalog) -> list[str]:
    """Those that the Python layer has at another value than their default."""
    if not twin.shared_api or not twin.cpp:
        return []
    defaults = {p.name: p.default for p in parameters_of(twin.shared_api) or ()}
    spelt = catalog.api(twin.shared_api).traits.cpp.rename
    return [
        name
        for name, value in twin.python["options"].items()
        if spelt.get(name, name) not in twin.cpp.get("options", {}) and value != defaults[name]
    ]


def _shared_options(twin: Twin, catalog: Catalog) -> Iterator[tuple[str, Any, Any]]:
    if not twin.shared_api or not twin.cpp:
        return
    spelt = catalog.api(twin.shared_api).traits.cpp.rename
    described = twin.cpp.get("options", {})
    for name, ours in twin.python["options"].items():
        theirs = described.get(spelt.get(name, name), {})
        if name == "stride" and ours is None:
            ours = twin.python["options"]["kernel_size"]
        # One side settles these in the call, where the other has a value from the start.
        is_open = (name, ours) == ("dim", None) or (name, ours, theirs) == ("beta", 1.0, None)
        if name not in _HARMLESS and not is_open and not isinstance(theirs, dict):
            yield name, ours, theirs


def _same(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, list) or isinstance(theirs, list):
        first, second = (v if isinstance(v, list) else [v] for v in (ours, theirs))
        if 1 in (len(first), len(second)):  # One value stands for every dimension.
            return all(_same(a, b) for a in first for b in second)
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(ours, str) and isinstance(theirs, str):
        return len({re.sub("[-_]", "", text).lower() for text in (ours, theirs)}) == 1
    if isinstance(ours, float) and isinstance(theirs, float):
        # To float's precision, since C++ is often given 0.1f.
        return math.isclose(ours, theirs, rel_tol=2**-23) or (ours != ours and theirs != theirs)
    return bool(ours == theirs)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_text, value))})"
    return f"{value:.8g}" if isinstance(value, float) else str(value)
