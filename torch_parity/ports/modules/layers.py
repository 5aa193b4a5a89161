"""Pairs the two models' layers by name, and compares the built-in ones' types and options."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from types import EllipsisType

from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.python import module_apis, parameters_of
from torch_parity.harness.port_records import LayerInfo
from torch_parity.harness.protocol import NameSnapshot
from torch_parity.ports.modules.structure import StructureFault, fault
from torch_parity.ports.names import joined, owner_of, renamed, shown

_CONTAINERS = ("torch::nn::SequentialImpl", "torch::nn::FunctionalImpl")
# It changes neither a result nor a gradient.
_HARMLESS = ("inplace",)


@dataclass(frozen=True)
class LayerPair:
    """A layer of the Python model, and the C++ layer that has its name."""

    name: str
    cpp_name: str
    python: LayerInfo
    cpp: LayerInfo | None
    """None: C++ has no layer of this name."""
    cpp_has_layers: bool = False

    @property
    def cpp_type(self) -> str:
        """As a user writes it: `Conv2d`, `BasicBlock`."""
        plain = re.sub(r"<.*>", "", self.cpp["type"] if self.cpp else "")
        return plain.rpartition("::")[2].removesuffix("Impl")

    @property
    def is_cpp_container(self) -> bool:
        """Whether the C++ layer is one that takes and returns a single tensor only."""
        return self.cpp is not None and self.cpp["type"] in _CONTAINERS

    @property
    def cpp_api(self) -> str | None:
        """The Python name of the C++ layer, if it is one of libtorch's and no container."""
        api = f"torch.nn.{self.cpp_type}"
        is_built_in = self.cpp and self.cpp["type"] == f"torch::nn::{self.cpp_type}Impl"
        is_container = re.match(r"Sequential|Module|Parameter", self.cpp_type)
        return api if is_built_in and api in module_apis() and not is_container else None

    @property
    def shared_api(self) -> str | None:
        """The Python name of the built-in layer that both sides use, if they use the same."""
        return self.cpp_api if self.cpp_api == self.python["api"] else None


def pair_layers(
    python: dict[str, LayerInfo], cpp: dict[str, LayerInfo], renames: dict[str, str]
) -> dict[str, LayerPair]:
    """Pairs each Python layer with the C++ layer of its name, after the renames."""
    names = {name: renamed(name, renames) for name in python}
    # Where a rename closes a gap in a list, the layer that C++ leaves out stays unpaired.
    claimed = {cpp_name for name, cpp_name in names.items() if _is_renamed_itself(name, names)}
    owners = set(map(owner_of, filter(None, cpp)))
    displaced: set[str] = set()
    pairs = {}
    for name, cpp_name in names.items():  # A block comes before its layers.
        is_taken = cpp_name in claimed or owner_of(name) in displaced
        if is_taken and not _is_renamed_itself(name, names):
            displaced.add(name)
        in_cpp = None if name in displaced else cpp.get(cpp_name)
        pairs[name] = LayerPair(name, cpp_name, python[name], in_cpp, cpp_name in owners)
    return pairs


def _is_renamed_itself(name: str, names: dict[str, str]) -> bool:
    """And not merely as a part of its block."""
    return names[name] != joined(names[owner_of(name)], name.rpartition(".")[2])


def layer_faults(layer: LayerPair, catalog: Catalog) -> Iterator[StructureFault]:
    """Yields how two built-in layers differ in their type or their options."""
    where, python_type = shown(layer.name), layer.python["type"]
    if layer.cpp_api and layer.python["api"] and not layer.shared_api:
        # Python's own subclasses, and its layers that C++ lacks, have no namesake to hold to.
        if catalog.api(layer.python["api"]).signatures:
            summary = f"{python_type} in Python, {layer.cpp_type} in C++"
            yield fault(layer.name, where, "type", python_type, layer.cpp_type, summary)
        return
    for name, in_python, in_cpp in _shared_options(layer, catalog):
        if not _same(in_python, in_cpp):
            texts = _text(in_python), _text(in_cpp)
            summary = f"{name} is {texts[0]} in Python, {texts[1]} in C++"
            yield fault(layer.name, where, f"option {name}", *texts, summary)


def options_that_cpp_lacks(layer: LayerPair, catalog: Catalog) -> list[str]:
    """Returns the options that the Python layer sets to another value than their default."""
    parameters = parameters_of(layer.shared_api) if layer.shared_api else ()
    defaults = {p.name: p.default for p in parameters or ()}
    return [
        name
        for name, value, in_cpp in _options(layer, catalog)
        if in_cpp is ... and value != defaults[name]
    ]


def _options(layer: LayerPair, catalog: Catalog) -> Iterator[tuple[str, object, object]]:
    """Each option of a built-in layer with both its values. `...` stands for one that C++ lacks."""
    if layer.shared_api and layer.cpp:
        spelt, in_cpp = (
            catalog.api(layer.shared_api).traits.cpp.rename,
            layer.cpp.get("options", {}),
        )
        for name, value in layer.python["options"].items():
            yield name, value, in_cpp.get(spelt.get(name, name), ...)


def _shared_options(layer: LayerPair, catalog: Catalog) -> Iterator[tuple[str, object, object]]:
    for name, in_python, in_cpp in _options(layer, catalog):
        if name == "stride" and in_python is None:
            in_python = layer.python["options"]["kernel_size"]
        # One side settles these in the call, where the other has a value from the start.
        is_open = (name, in_python) == ("dim", None)
        is_open |= (name, in_python, in_cpp) == ("beta", 1.0, None)
        is_readable = not isinstance(in_cpp, EllipsisType | NameSnapshot)
        if is_readable and not is_open and name not in _HARMLESS:
            yield name, in_python, in_cpp


def _same(in_python: object, in_cpp: object) -> bool:
    if isinstance(in_python, list) or isinstance(in_cpp, list):
        first, second = (v if isinstance(v, list) else [v] for v in (in_python, in_cpp))
        if 1 in (len(first), len(second)):  # One value stands for every dimension.
            return all(_same(a, b) for a in first for b in second)
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(in_python, str) and isinstance(in_cpp, str):
        return len({re.sub("[-_]", "", text).lower() for text in (in_python, in_cpp)}) == 1
    if isinstance(in_python, float) and isinstance(in_cpp, float):
        # To float's precision, since C++ is often given 0.1f.
        return math.isclose(in_python, in_cpp, rel_tol=2**-23) or (
            in_python != in_python and in_cpp != in_cpp
        )
    return bool(in_python == in_cpp)


def _text(value: object) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_text, value))})"
    return f"{value:.8g}" if isinstance(value, float) else str(value)
