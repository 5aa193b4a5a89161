"""Pairs the two models' parameters and buffers, and says which do not pair."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from torch_parity.harness.port_records import TensorInfo
from torch_parity.ports.names import joined, owner_of, renamed, shared_parts, shortenings
from torch_parity.results.case_result import Difference
from torch_parity.spec.port import reason_for

Tensors = dict[str, TensorInfo]

_FORM: tuple[Literal["kind", "shape", "dtype"], ...] = ("kind", "shape", "dtype")
_Forms = dict[str, dict[str, list[object]]]


@dataclass(frozen=True)
class StructureFault:
    """A difference between the two models that shows before they are called."""

    layer: str
    """By its Python name."""
    difference: Difference
    summary: str
    name: str = ""
    """What a port's `waive` names it by. Without one it cannot be waived."""
    may_be_harmless: bool = False
    """It is a buffer that one side lacks, and may hold in another way."""


@dataclass
class Pairing:
    """Which C++ tensor stands for each Python tensor, and what does not pair."""

    renames: dict[str, str] = field(default_factory=dict)
    """Those stated, and those suggested: with them, what follows can still be checked."""
    suggested: dict[str, str] = field(default_factory=dict)
    tensors: dict[str, str] = field(default_factory=dict)
    """The C++ name of each Python tensor that has a C++ tensor of its shape."""
    miscomputed: set[str] = field(default_factory=set)
    """The buffers to which C++'s constructor gives other values. It keeps those."""
    faults: list[StructureFault] = field(default_factory=list)

    @property
    def advice(self) -> str:
        rules = ", ".join(f"{json.dumps(a)}: {json.dumps(b)}" for a, b in self.suggested.items())
        return f"If these are the same layers, add to the port: rename: {{{rules}}}"


def fault(
    layer: str, where: str, what: str, python: object, cpp: object, summary: str
) -> StructureFault:
    """Makes a fault in the property `what` of the tensor or layer `where`."""
    found = Difference(aspect="state", where=where, what=what, python=str(python), cpp=str(cpp))
    option = what.removeprefix("option ") if what.startswith("option ") else ""
    name = "" if what == "name" else joined(layer, option) if option else where
    is_buffer = what == "absence" and "buffer" in (found.python.split()[0], found.cpp.split()[0])
    return StructureFault(layer, found, summary, name, is_buffer)


def pair_tensors(
    python: Tensors, cpp: Tensors, stated: dict[str, str], waived: Mapping[str, str] | None = None
) -> Pairing:
    """Pairs the tensors by name, and suggests renames for those that look alike."""
    in_question = [
        {name: info for name, info in side.items() if not reason_for(name, waived or {})}
        for side in (python, cpp)
    ]
    suggested = _suggestions(in_question[0], in_question[1], stated)
    pairing = Pairing(stated | suggested, suggested)
    for in_python, in_cpp in suggested.items():
        layer = owner_of(in_python) if in_python in python else in_python
        summary = f"{in_python} seems to be {in_cpp} in C++"
        pairing.faults.append(fault(layer, in_python, "name", in_python, in_cpp, summary))
    taken: set[str] = set()
    for name, tensor in python.items():
        cpp_name = renamed(name, pairing.renames)
        if cpp_name in cpp and cpp_name not in taken:
            taken.add(cpp_name)
            pairing.faults += _of_another_form(name, tensor, cpp[cpp_name])
            if list(tensor["shape"]) == cpp[cpp_name]["shape"]:
                pairing.tensors[name] = cpp_name
        elif tensor["is_saved"]:  # C++ may keep any other buffer as a plain member.
            summary = f"C++ lacks {_leaf(name)}"
            pairing.faults.append(
                fault(owner_of(name), name, "absence", _described(tensor), "absent", summary)
            )
    python_names = {in_cpp: in_python for in_python, in_cpp in pairing.renames.items()}
    for name in (name for name in cpp if name not in taken):
        layer, summary = renamed(owner_of(name), python_names), f"only C++ has {name}"
        pairing.faults.append(
            fault(layer, name, "absence", "absent", _described(cpp[name]), summary)
        )
    pairing.faults += _tied_otherwise(python, cpp, pairing.tensors)
    return pairing


def _leaf(name: str) -> str:
    return name.rpartition(".")[2]


def _described(tensor: TensorInfo) -> str:
    return f"{tensor['kind']} {tensor['dtype']}{list(tensor['shape'])}"


def _of_another_form(
    name: str, in_python: TensorInfo, in_cpp: TensorInfo
) -> Iterator[StructureFault]:
    compared: list[Literal["kind", "shape", "dtype", "requires_grad"]] = list(_FORM)
    if in_python.get("source", name) is None:  # A port's `weights` gives plain tensors.
        compared.remove("kind")
    elif in_python["kind"] == in_cpp["kind"]:
        compared.append("requires_grad")
    for what in compared:
        if in_python[what] != in_cpp[what]:
            summary = f"{what} of {_leaf(name)}: {in_python[what]} in Python, {in_cpp[what]} in C++"
            yield fault(owner_of(name), name, what, in_python[what], in_cpp[what], summary)


def _tied_otherwise(
    python: Tensors, cpp: Tensors, cpp_names: dict[str, str]
) -> Iterator[StructureFault]:
    firsts: tuple[dict[int, str], dict[int, str]] = ({}, {})
    for name, cpp_name in cpp_names.items():
        in_python = firsts[0].setdefault(python[name]["identity"], name)
        in_cpp = firsts[1].setdefault(cpp[cpp_name]["identity"], name)
        if in_python != in_cpp:
            texts = ("its own" if first == name else f"is {first}" for first in (in_python, in_cpp))
            other, side = (in_python, "Python") if in_python != name else (in_cpp, "C++")
            summary = f"{_leaf(name)} is tied to {other} in {side} alone"
            yield fault(owner_of(name), name, "tying", next(texts), next(texts), summary)


def _suggestions(python: Tensors, cpp: Tensors, stated: dict[str, str]) -> dict[str, str]:
    """Whole layers whose tensors are alike first, then single tensors within one layer."""
    rules = dict(stated)
    for whole_layers in (True, False):
        for in_python in _unpaired(python, cpp, rules, whole_layers)[0]:
            missing, extra = _unpaired(python, cpp, rules, whole_layers)
            home = renamed(owner_of(in_python), rules)
            alike = [
                name
                for name, form in extra.items()
                if form == missing.get(in_python) and (whole_layers or owner_of(name) == home)
            ]
            if in_python and (alike := list(filter(None, alike))):
                parts = renamed(in_python, rules).split(".")
                # Of equals, `max` takes the first, so layers pair up in their order.
                in_cpp = max(alike, key=lambda name: shared_parts(parts, name.split(".")))
                rules |= _widest_rule(in_python, in_cpp, python, cpp, rules)
    return {old: new for old, new in rules.items() if stated.get(old) != new}


def _unpaired(
    python: Tensors, cpp: Tensors, rules: dict[str, str], whole_layers: bool
) -> tuple[_Forms, _Forms]:
    """The form of what each side has alone, by tensor or by layer."""
    cpp_names = {name: renamed(name, rules) for name in python}
    taken = set(cpp_names.values())
    missing = {n: t for n, t in python.items() if cpp_names[n] not in cpp and t["is_saved"]}
    extra = {name: tensor for name, tensor in cpp.items() if name not in taken}

    def forms(tensors: Tensors) -> _Forms:
        found: _Forms = defaultdict(dict)
        for name, tensor in tensors.items():
            key, part = (owner_of(name), _leaf(name)) if whole_layers else (name, "")
            found[key][part] = [tensor[what] for what in _FORM]
        return dict(found)

    return forms(missing), forms(extra)


def _widest_rule(
    in_python: str, in_cpp: str, python: Tensors, cpp: Tensors, rules: dict[str, str]
) -> dict[str, str]:
    """One rule for a renamed block in place of one for each layer, if it unpairs no other."""
    paired = [name for name in python if renamed(name, rules) in cpp]
    for start, new_start in shortenings(in_python, in_cpp):
        wider = rules | {start: new_start}
        keeps_pairs = all(renamed(name, wider) == renamed(name, rules) for name in paired)
        if keeps_pairs and renamed(in_python, wider) == in_cpp:
            return {start: new_start}
    return {}
