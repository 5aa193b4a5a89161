"""Pairs the two models' parameters and buffers, and says which do not pair."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from torch_parity.ports.names import owner_of, renamed, shared_parts, shortenings
from torch_parity.results.model import Difference

Tensors = dict[str, dict[str, Any]]

_FORM = ("kind", "shape", "dtype")


@dataclass(frozen=True)
class Fault:
    layer: str
    """By its Python name."""
    difference: Difference
    summary: str


@dataclass
class Pairing:
    renames: dict[str, str] = field(default_factory=dict)
    """Those stated, and those suggested: with them, what follows can still be checked."""
    suggested: dict[str, str] = field(default_factory=dict)
    tensors: dict[str, str] = field(default_factory=dict)
    """The C++ name of each Python tensor that has a twin of its shape."""
    faults: list[Fault] = field(default_factory=list)

    @property
    def advice(self) -> str:
        rules = ", ".join(f"{json.dumps(a)}: {json.dumps(b)}" for a, b in self.suggested.items())
        return f"If these are the same layers, add to the port: rename: {{{rules}}}"


def fault(layer: str, where: str, what: str, python: object, cpp: object, summary: str) -> Fault:
    found = Difference(aspect="state", where=where, what=what, python=str(python), cpp=str(cpp))
    return Fault(layer, found, summary)


def pair_tensors(python: Tensors, cpp: Tensors, stated: dict[str, str]) -> Pairing:
    suggested = _suggestions(python, cpp, stated)
    pairing = Pairing(stated | suggested, suggested)
    for ours, theirs in suggested.items():
        layer = owner_of(ours) if ours in python else ours
        summary = f"{ours} seems to be {theirs} in C++"
        pairing.faults.append(fault(layer, ours, "name", ours, theirs, summary))
    taken: set[str] = set()
    for name, tensor in python.items():
        twin = renamed(name, pairing.renames)
        if twin in cpp and twin not in taken:
            taken.add(twin)
            pairing.faults += _of_another_form(name, tensor, cpp[twin])
            if list(tensor["shape"]) == cpp[twin]["shape"]:
                pairing.tensors[name] = twin
        elif tensor["is_saved"]:  # C++ may keep any other buffer as a plain member.
            summary = f"C++ lacks {_leaf(name)}"
            pairing.faults.append(
                fault(owner_of(name), name, "absence", _described(tensor), "absent", summary)
            )
    python_names = {theirs: ours for ours, theirs in pairing.renames.items()}
    for name in (name for name in cpp if name not in taken):
        layer, summary = renamed(owner_of(name), python_names), f"only C++ has {name}"
        pairing.faults.append(
            fault(layer, name, "absence", "absent", _described(cpp[name]), summary)
        )
    pairing.faults += _tied_otherwise(python, cpp, pairing.tensors)
    return pairing


def _leaf(name: str) -> str:
    return name.rpartition(".")[2]


def _described(tensor: dict[str, Any]) -> str:
    return f"{tensor['kind']} {tensor['dtype']}{list(tensor['shape'])}"


def _of_another_form(name: str, ours: dict[str, Any], theirs: dict[str, Any]) -> Iterator[Fault]:
    for what in (*_FORM, *(["requires_grad"] if ours["kind"] == theirs["kind"] else [])):
        if ours[what] != theirs[what]:
            summary = f"{what} of {_leaf(name)}: {ours[what]} in Python, {theirs[what]} in C++"
            yield fault(owner_of(name), name, what, ours[what], theirs[what], summary)


def _tied_otherwise(python: Tensors, cpp: Tensors, twins: dict[str, str]) -> Iterator[Fault]:
    firsts: tuple[dict[int, str], dict[int, str]] = ({}, {})
    for name, twin in twins.items():
        ours = firsts[0].setdefault(python[name]["identity"], name)
        theirs = firsts[1].setdefault(cpp[twin]["identity"], name)
        if ours != theirs:
            texts = ("its own" if first == name else f"is {first}" for first in (ours, theirs))
            other, side = (ours, "Python") if ours != name else (theirs, "C++")
            summary = f"{_leaf(name)} is tied to {other} in {side} alone"
            yield fault(owner_of(name), name, "tying", next(texts), next(texts), summary)


def _suggestions(python: Tensors, cpp: Tensors, stated: dict[str, str]) -> dict[str, str]:
    """Whole layers whose tensors are alike first, then single tensors within one layer."""
    rules = dict(stated)
    for whole_layers in (True, False):
        for ours in _unpaired(python, cpp, rules, whole_layers)[0]:
            missing, extra = _unpaired(python, cpp, rules, whole_layers)
            home = renamed(owner_of(ours), rules)
            alike = [
                name
                for name, form in extra.items()
                if form == missing.get(ours) and (whole_layers or owner_of(name) == home)
            ]
            if ours and (alike := list(filter(None, alike))):
                # Of equals, `max` takes the first, so layers pair up in their order.
                theirs = max(alike, key=lambda name: _likeness(renamed(ours, rules), name))
                rules |= _widest_rule(ours, theirs, python, cpp, rules)
    return {ours: theirs for ours, theirs in rules.items() if stated.get(ours) != theirs}


def _unpaired(
    python: Tensors, cpp: Tensors, rules: dict[str, str], whole_layers: bool
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The form of what each side has alone, by tensor or by layer."""
    twins = {name: renamed(name, rules) for name in python}
    taken = set(twins.values())
    missing = {n: t for n, t in python.items() if twins[n] not in cpp and t["is_saved"]}
    extra = {name: tensor for name, tensor in cpp.items() if name not in taken}

    def forms(tensors: Tensors) -> dict[str, Any]:
        found: dict[str, dict[str, Any]] = defaultdict(dict)
        for name, tensor in tensors.items():
            key, part = (owner_of(name), _leaf(name)) if whole_layers else (name, "")
            found[key][part] = [tensor[what] for what in _FORM]
        return dict(found)

    return forms(missing), forms(extra)


def _likeness(python: str, cpp: str) -> int:
    return shared_parts(python.split("."), cpp.split("."))


def _widest_rule(
    ours: str, theirs: str, python: Tensors, cpp: Tensors, rules: dict[str, str]
) -> dict[str, str]:
    """One rule for a renamed block in place of one for each layer, if it loses no other twin."""
    paired = [name for name in python if renamed(name, rules) in cpp]
    for start, new_start in shortenings(ours, theirs):
        wider = rules | {start: new_start}
        if renamed(ours, wider) == theirs and all(
            renamed(name, wider) == renamed(name, rules) for name in paired
        ):
            return {start: new_start}
    return {}
