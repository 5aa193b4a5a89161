"""Reads spec files into specs, written cases and known entries."""

import ast
import functools
import os
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import pydantic

from torch_parity.results.ids import CaseId
from torch_parity.spec.families import members, spec_members, within_limits
from torch_parity.spec.keys import CaseModel, Expectation, values_in
from torch_parity.spec.known import Divergence, Entry, Gap, KnownDocument
from torch_parity.spec.model import Spec, SpecModel, WrittenCase
from torch_parity.spec.port import read_port
from torch_parity.spec.reading import Map, Seq, parse_documents, read_bytes
from torch_parity.spec.strict import validate
from torch_parity.spec.values import SameTensor, TensorValue
from torch_parity.support import files
from torch_parity.support.errors import FaultList, Location, ParityError, did_you_mean
from torch_parity.support.memo import memoised

_SUFFIXES = (".yaml", ".yml")


class _Origin(NamedTuple):
    """The file that is being read."""

    named: Path
    resolved: Path
    is_bundled: bool


@dataclass
class Library:
    """What some spec files hold."""

    files: dict[Path, Path] = field(default_factory=dict)
    """By its resolved path, each file as it was named."""
    specs: list[Spec] = field(default_factory=list)
    cases: dict[str, WrittenCase] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    entry_places: dict[str, Location] = field(default_factory=dict)

    def add_case(self, case: WrittenCase) -> None:
        """Adds a case, and raises if its id is taken."""
        if earlier := self.cases.get(case.id):
            message = f"the case {case.id} is already written at {earlier.place}"
            if earlier.place == case.place:
                message = (
                    f"several members of this family are {case.id}; put a variable that `for` "
                    "sets into `name` or `api`"
                )
            raise ParityError(message, case.place)
        self.cases[case.id] = case

    def add_entry(self, entry: Entry, place: Location) -> None:
        """Adds an entry, and raises if its id is taken."""
        if earlier := self.entry_places.get(entry.id):
            raise ParityError(f"the id '{entry.id}' is already used at {earlier}", place)
        self.entries[entry.id], self.entry_places[entry.id] = entry, place


def load_library(paths: Iterable[Path], faults: FaultList | None = None) -> Library:
    """Loads spec files and folders. With `faults`, errors go there and the rest is still loaded."""
    guard = nullcontext if faults is None else faults.collecting
    library = Library()
    for path in paths:
        with guard():
            library.files |= {file.resolve(): file for file in spec_files(path)}
    for resolved, file in library.files.items():
        with guard():
            part = _load_file(file, resolved)
            library.specs += part.specs
            for case in part.cases.values():
                with guard():
                    library.add_case(case)
            for name, entry in part.entries.items():
                with guard():
                    library.add_entry(entry, part.entry_places[name])
    # An API's own spec comes before the proofs that name it.
    library.cases = dict(sorted(library.cases.items(), key=lambda item: bool(item[1].proves)))
    return library


def _load_file(file: Path, resolved: Path) -> Library:
    shown_as = files.shown_path(resolved)
    content = read_bytes(file, shown_as)
    parse = functools.partial(parse_library, content, file)
    key = (pydantic.VERSION.encode(), os.fsencode(shown_as), bytes(resolved), content)
    return memoised(key, parse) if is_bundled(file) else parse()


def parse_library(content: bytes, file: Path) -> Library:
    """Reads the specs and known entries in `content`, as if it were the content of `file`."""
    library = Library()
    patterns: dict[str, Location] = {}
    origin = _Origin(file, file.resolve(), is_bundled(file))
    for document in within_limits(parse_documents(content, files.shown_path(origin.resolved))):
        if "api" not in document and ("known" in document or "gaps" in document):
            _add_entries(library, document, origin)
        else:
            family = [
                _add_spec(library, member, origin, patterns) for member in spec_members(document)
            ]
            _require_every_case_used(family)
    _require_every_pattern_used(patterns, library.specs)
    return library


def is_bundled(file: Path) -> bool:
    """Whether a file is one of the specs or known lists that come with the tool."""
    return file.resolve().is_relative_to(files.SPECS)


def spec_files(path: Path) -> list[Path]:
    """Returns a file itself, or the YAML files below a folder that are not hidden."""
    if not path.exists():
        beside = [p.name for p in path.parent.iterdir()] if path.parent.is_dir() else []
        suggestion = did_you_mean(path.name, beside)
        hint = suggestion if "did you mean" in suggestion else ""
        raise ParityError(f"no such file or folder: {path}{hint}")
    if not path.is_dir():
        return [path]
    if not (below := sorted(_yaml_files(path, set()))):
        raise ParityError(f"no .yaml or .yml file below {path}")
    return below


def _yaml_files(folder: Path, visited: set[Path]) -> Iterator[Path]:
    """Follows links to folders, which `rglob` does not."""
    visited.add(folder.resolve())
    for entry in sorted(folder.glob("[!.]*")):
        if not entry.is_dir():
            if entry.suffix.lower() in _SUFFIXES:
                yield entry
        elif entry.resolve() not in visited:
            yield from _yaml_files(entry, visited)


def _add_entries(library: Library, document: Map, origin: _Origin) -> None:
    validate(KnownDocument, document, document.start)
    kinds: dict[str, type[Entry]] = {"known": Divergence, "gaps": Gap}
    for key, model in kinds.items():
        for raw, place in _items(document.get(key)):
            entry = validate(model, raw, place)
            library.add_entry(entry, place)
            if isinstance(entry, Divergence) and "proof" in raw:
                library.add_case(_proof_of(entry, raw, origin))


def _proof_of(entry: Divergence, raw: Map, origin: _Origin) -> WrittenCase:
    """A proof is a pair of snippets. Its `api` and `name` may be left out."""
    proof, place = raw["proof"], raw.at("proof")
    if not (isinstance(proof, Map) and "cpp" in proof and entry.workaround):
        raise ParityError("a `proof` has `python` and `cpp`, and goes with a `workaround`", place)
    if proof.get("raises"):
        raise ParityError("a `proof` shows Python's answer, so it cannot say `raises`", place)
    stated, case = Map(place), Map(place)
    stated.put("api", proof.get("api", entry.example.api), proof.at("api"))
    stated.put("cases", [case], place)
    case.put("name", f"workaround-for-{entry.id}", place)
    for key in (key for key in proof if key != "api"):
        case.put(key, proof[key], proof.at(key))
    model = validate(SpecModel, stated, place)
    spec = Spec(model, stated, origin.is_bundled, origin.resolved, [])
    if not entry.names(spec.api):
        raise ParityError(f"the proof's {spec.api} is none of the `apis`", proof.at("api"))
    return replace(_written_case(case, place, spec), is_first=False, proves=entry.id)


def _written_case(raw: Map, place: Location, spec: Spec) -> WrittenCase:
    model = validate(CaseModel, raw, place)
    _check_values(raw)
    _check_expectation(raw.get("expect"))
    _check_snippet(raw)
    return WrittenCase(CaseId(f"{spec.api}/{model.name}"), model, raw, spec, not spec.cases)


def _add_spec(library: Library, raw: Map, origin: _Origin, patterns: dict[str, Location]) -> Spec:
    """Also adds the names in each `only` to `patterns`."""
    stated = validate(SpecModel, raw, raw.start)
    port = read_port(stated.api, stated.port, raw, origin.named) if stated.port else None
    spec = Spec(stated, raw, origin.is_bundled, origin.resolved, [], port)
    list(values_in(raw))
    for template, place in _items(raw["cases"]):
        for member in members(template) if isinstance(template, Map) else [template]:
            # Before validation: a variable of the family may be unset in the rows left out.
            only = member.get("only") if isinstance(member, Map) else None
            if isinstance(only, list):
                patterns |= dict.fromkeys(map(str, only), member.at("only"))
                if not any(fnmatchcase(spec.api, str(pattern)) for pattern in only):
                    continue
            case = _written_case(member, place, spec)
            library.add_case(case)
            spec.cases.append(case)
            if port:
                port.methods.setdefault(case.model.method)
    library.specs.append(spec)
    return spec


def _require_every_case_used(family: list[Spec]) -> None:
    """A misspelt `only` would otherwise drop its case without a word."""
    used = {case.place for spec in family for case in spec.cases}
    for template, _ in _items(family[0].raw["cases"]):
        if isinstance(template, Map) and template.start not in used:
            suggestion = did_you_mean(template["only"], (spec.api for spec in family))
            raise ParityError(f"`only` names no API of this spec{suggestion}", template.at("only"))


def _require_every_pattern_used(patterns: dict[str, Location], specs: list[Spec]) -> None:
    """Any API of the file counts, since several specs may share a case by an alias."""
    apis = dict.fromkeys(spec.api for spec in specs)
    for pattern, place in patterns.items():
        if pattern not in apis and not any(fnmatchcase(api, pattern) for api in apis):
            message = f"'{pattern}' in `only` names no API of this file"
            raise ParityError(message + did_you_mean(pattern, apis), place)


def _items(listed: Seq | None) -> Iterable[tuple[Map, Location]]:
    return zip(listed, listed.places, strict=True) if listed else ()


def _check_values(case: Map) -> None:
    named: list[str] = []
    for form, raw in values_in(case):
        is_tensor = isinstance(form, TensorValue)
        wanted = form.same if isinstance(form, SameTensor) else is_tensor and raw.get("view_of")
        if wanted and wanted not in named:
            message = f"no earlier tensor has `as: {wanted}`{did_you_mean(wanted, named)}"
            raise ParityError(message, raw.start)
        if is_tensor and "as" in raw:
            named.append(raw["as"])


def _check_expectation(expected: object) -> None:
    if isinstance(expected, Map):
        validate(Expectation, expected, expected.start)
    elif isinstance(expected, list):
        for item in expected:
            _check_expectation(item)


def _check_snippet(case: Map) -> None:
    for holder in (case, case.get("before") or case):
        try:
            ast.parse(holder.get("python") or "")
        except SyntaxError as error:
            message = f"line {error.lineno} of the Python snippet: {error.msg}"
            raise ParityError(message, holder.at("python")) from None
        except (MemoryError, RecursionError, ValueError):
            raise ParityError("Python cannot parse this snippet", holder.at("python")) from None
