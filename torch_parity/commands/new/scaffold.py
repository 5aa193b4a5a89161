"""Writes a first spec: tries guessed arguments in Python until a call returns."""

import ast
import itertools
import os
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from torch_parity.support import files
from torch_parity.commands.new.guesses import guesses, is_data, near, ranks_for
from torch_parity.cases.case import Case
from torch_parity.cases.materialise import Materialiser
from torch_parity.check.numbers import array_of
from torch_parity.check.values import snapshots_in
from torch_parity.commands.coverage.documentation import option_paragraph
from torch_parity.frontends.options import PairedOption, paired_options
from torch_parity.support.errors import Location, ParityError
from torch_parity.support.templates import render
from torch_parity.harness.servers import PythonServer
from torch_parity.harness.requests import PythonSide
from torch_parity.spec.reading import Map, Seq
from torch_parity.spec.schema import SCHEMA_FILE
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.declarations import plain_type
from torch_parity.frontends.python import PythonParameter, parameters_of, supported_apis
from torch_parity.frontends.signature import Signature

_MOST_TRIES = 1500
_SECONDS_PER_TRY = 20
_DOMAIN_SIZE = 2
_OPTIONS_FROM = 3
_NEVER_SWEPT = ("device", "dtype", "layout", "out", "generator", "pin_memory", "requires_grad")


@dataclass(frozen=True)
class Slot:
    """One parameter, and where in a case its value goes."""

    name: str
    holder: str
    cpp_type: str = ""
    parameter: PythonParameter | None = None
    documented: tuple[str, ...] = ()
    """The strings that its documentation quotes."""

    @property
    def is_required(self) -> bool:
        return self.parameter is None or self.parameter.required or self.parameter.variadic


@dataclass
class Draft:
    api: str
    case: dict[str, Any]
    returns: bool = False
    domains: dict[str, list[Any]] = field(default_factory=dict)
    unguessed: list[str] = field(default_factory=list)

    def text(self, file: Path) -> str:
        folder = file.resolve().parent
        is_near = folder.is_relative_to(files.ROOT)
        return render(
            "new/spec.yaml.j2",
            draft=self,
            schema=os.path.relpath(SCHEMA_FILE, folder) if is_near else SCHEMA_FILE.as_uri(),
            flow=_flow,
        )


def draft_spec(api: str, catalog: Catalog) -> Draft:
    found = catalog.api(api)
    if supported_apis()[api] == "module" and found.exists_in_cpp and not found.signatures:
        raise ParityError(f"{api} is a container; write its cases as snippets")
    forms = list(_forms(api, catalog))
    with closing(PythonServer(_SECONDS_PER_TRY)) as python:
        tries = list(itertools.islice(_tries(api, forms), _MOST_TRIES))
        chosen, best = tries[0], 0
        for attempt in tries:
            merit = _merit(api, attempt[0], python)
            if merit > best:
                chosen, best = attempt, merit
            if best == 2:
                break
        case, slots, rank = chosen
        draft = Draft(api, case, returns=best > 0)
        for slot in slots:
            if slot.holder != "inputs" and slot.name not in _NEVER_SWEPT:
                _add_domain(draft, slot, rank, python)
    return draft


def _forms(api: str, catalog: Catalog) -> Iterator[list[Slot]]:
    """The ways to call it: one for a Python signature, and one per overload for a builtin."""
    kind, parameters = supported_apis()[api], parameters_of(api)
    if parameters is None:
        overloads = sorted(catalog.api(api).signatures, key=_fewest_tensors_then_most_options)
        plain = [s for s in overloads if not any(p.is_out for p in s.parameters)]
        yield from map(_overload_slots, plain)
        yield [Slot("input", "inputs")]
        return
    paired = {(p.member, p.python.name): p for p in paired_options(catalog.api(api), catalog)}
    members = {"": parameters[kind in ("optimizer", "scheduler") :]}
    if kind == "module":
        members["forward"] = parameters_of(api, "forward") or ()
    slots = [Slot("input", "inputs")] if kind == "optimizer" else []
    for member, its in members.items():
        is_leading = bool(member) or kind == "function"
        for parameter in its:
            pair = paired.get((member, parameter.name), PairedOption(parameter, member))
            paragraph = option_paragraph(api, pair)
            stated = re.search(r"\((bool|float)(, optional)?\)", paragraph)
            cpp_type = plain_type(pair.cpp.type) if pair.cpp else stated[1] if stated else ""
            is_input = parameter.variadic or (
                parameter.required and (bool(member) or is_data(parameter.name, cpp_type))
            )
            is_leading = is_leading and is_input
            if parameter.variadic and not is_leading:
                continue
            quoted = re.findall(r"""['"]([a-z][a-z_-]+)['"]""", paragraph)
            holder = "inputs" if is_leading else "call" if member else "options"
            slots.append(Slot(parameter.name, holder, cpp_type, parameter, tuple(quoted)))
    yield slots


def _fewest_tensors_then_most_options(signature: Signature) -> tuple[int, int]:
    needed = sum("Tensor" in p.type for p in signature.direct if p.default is None)
    return needed, -sum(p.default is not None for p in signature.direct)


def _overload_slots(signature: Signature) -> list[Slot]:
    slots = []
    for p in signature.direct:
        default: object = None
        with suppress(SyntaxError, ValueError):
            default = ast.literal_eval((p.default or "").capitalize())
        parameter = None if p.default is None else PythonParameter(p.name, default)
        holder = "inputs" if p.default is None and not p.keyword_only else "options"
        slots.append(Slot(p.name, holder, plain_type(p.type), parameter))
    return slots


def _tries(api: str, forms: list[list[Slot]]) -> Iterator[tuple[dict[str, Any], list[Slot], int]]:
    """In order of how far they are from the first guess for every parameter."""
    for distance in range(12):
        for slots, rank in itertools.product(forms, ranks_for(api)):
            required = [slot for slot in slots if slot.is_required]
            yield from ((case, slots, rank) for case in _cases(api, required, rank, distance))
            # Some need one of several options that each default to None, as Upsample does.
            for slot in slots if distance == _OPTIONS_FROM else ():
                if slot.parameter and slot.parameter.default is None:
                    cases = _cases(api, [*required, slot], rank, 0)
                    yield from ((case, slots, rank) for case in cases)


def _cases(api: str, slots: list[Slot], rank: int, distance: int) -> Iterator[dict[str, Any]]:
    choices = [_candidates(slot, rank) for slot in slots]
    for picks in _picks([len(values) for values in choices], distance):
        case: dict[str, Any] = {"options": {}, "inputs": [], "call": {}}
        for slot, values, pick in zip(slots, choices, picks, strict=True):
            if slot.holder == "inputs":
                case["inputs"].append(values[pick])
            else:
                case[slot.holder][slot.name] = values[pick]
        if api.endswith("Plateau"):
            case["metrics"] = [3.0, 2.0, 2.0, 2.0]
        yield case


def _picks(sizes: list[int], total: int) -> Iterator[tuple[int, ...]]:
    if not sizes:
        yield from [()] if total == 0 else []
        return
    for first in range(min(sizes[0], total + 1)):
        yield from ((first, *rest) for rest in _picks(sizes[1:], total - first))


def _candidates(slot: Slot, rank: int) -> list[Any]:
    default = None if slot.is_required or slot.parameter is None else slot.parameter.default
    words = list(dict.fromkeys(slot.documented))
    if isinstance(default, str):
        return words
    cpp_type = slot.cpp_type or ("Tensor" if slot.holder == "inputs" and not words else "")
    if type(default) is int and cpp_type in ("double", "float"):
        default = float(default)
    values = [*words, *(near(default) or guesses(slot.name, cpp_type, rank))]
    return [value for index, value in enumerate(values) if value not in values[:index]]


def _add_domain(draft: Draft, slot: Slot, rank: int, python: PythonServer) -> None:
    default = slot.parameter.default if slot.parameter else None
    if isinstance(default, bool):
        return  # The variants flip it.
    held = draft.case[slot.holder]
    accepted = (
        value
        for value in _candidates(slot, rank)
        if value != held.get(slot.name, default)
        and _merit(draft.api, draft.case | {slot.holder: held | {slot.name: value}}, python)
    )
    values = list(itertools.islice(accepted, _DOMAIN_SIZE + len(set(slot.documented))))
    if values:
        draft.domains[slot.name] = values
    else:
        draft.unguessed.append(slot.name)


def _merit(api: str, written: dict[str, Any], python: PythonServer) -> int:
    """0 if Python refuses the call, 1 if it gives NaN, which would hide differences, else 2."""
    make = Materialiser(0).value
    case = Case(
        api,
        api,
        inputs=make(_located(written["inputs"])),
        options={name: make(_located(value)) for name, value in written["options"].items()},
        call={name: make(_located(value)) for name, value in written["call"].items()},
        metrics=written.get("metrics", []),
    )
    is_optimizer = supported_apis()[api] == "optimizer"
    seen = python.observe(PythonSide(case).request("cpu", differentiate=is_optimizer))
    if seen["outcome"] != "returned":
        return 0
    tensors = [tensor for tensor, _ in snapshots_in(seen["result"]) if tensor.get("data")]
    return 1 if any(np.isnan(array_of(tensor)).any() for tensor in tensors) else 2


def _located(value: Any) -> Any:
    place = Location("<new>", 1)
    if isinstance(value, dict):
        mapping = Map(place)
        for key, item in value.items():
            mapping.put(key, _located(item), place)
        return mapping
    if isinstance(value, list):
        items = Seq(place)
        for item in value:
            items.put(_located(item), place)
        return items
    return value


class _WithoutAnchors(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _flow(value: object) -> str:
    options: dict[str, Any] = {"default_flow_style": True, "sort_keys": False, "width": 10_000}
    return str(yaml.dump(value, Dumper=_WithoutAnchors, **options)).strip()
