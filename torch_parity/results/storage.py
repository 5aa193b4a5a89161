"""Results as JSON: the results file, and any part of it that one process sends to another."""

import functools
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from torch_parity.results.case_result import CaseResult
from torch_parity.results.model import FORMAT, Results
from torch_parity.support.errors import ParityError
from torch_parity.support.files import write_atomically
from torch_parity.support.garbage import without_collecting_garbage

Record = TypeVar("Record")

# Only a case begins with an id, and no JSON string has a bare quote.
_BETWEEN_CASES = re.compile(rb'\}(,)\s*\{\s*"id":')
# A part that is read holds one case and its variants, so two runs have mostly the same parts.
_BETWEEN_PARTS = re.compile(_BETWEEN_CASES.pattern + rb'\s*"[^"\[]*+"')
_PART_CASES = 1000
# What neighbours mostly have in common, if only an empty list.
_SHARED = (
    "known", "compared", "differences", "incidents", "source", "fingerprints", "notes", "layers",
    "inputs", "warnings", "features",
)  # fmt: skip


type_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)
"""Returns what reads and writes one type."""


def to_json(record: object) -> bytes:
    """Writes one of the dataclasses of results, with all its fields."""
    return type_adapter(type(record)).dump_json(record)


def from_json(text: bytes | str, kind: type[Record]) -> Record:
    """Reads what `to_json` wrote."""
    return cast(Record, type_adapter(kind).validate_json(text))


def write_results(results: Results, path: Path) -> None:
    """Writes the results file in one step."""
    write_atomically(path, _written_in_parts(results))


def _written_in_parts(results: Results) -> Iterator[bytes]:
    yield to_json(replace(results, cases=[])).removesuffix(b"]}")  # The cases come last.
    for start in range(0, len(results.cases), _PART_CASES):
        listed = type_adapter(list[CaseResult]).dump_json(
            results.cases[start : start + _PART_CASES]
        )
        yield b"," * bool(start) + listed[1:-1]
    yield b"]}\n"


def read_results(path: Path) -> Results:
    """Reads a results file, and raises a clear error for any other file.

    The cases share their equal fields to save memory, so do not change one in place.
    """
    return _read(path, {})


def read_runs(paths: Iterable[Path]) -> list[Results]:
    """Reads several results files. Cases that they have in common are read once, and shared."""
    parts: dict[bytes, list[CaseResult]] = {}
    return [_read(path, parts) for path in paths]


def _read(path: Path, parts: dict[bytes, list[CaseResult]]) -> Results:
    try:
        with without_collecting_garbage():
            results = _read_in_parts(path.read_bytes(), parts)
    except OSError as error:
        raise ParityError(f"cannot read {path}: {error.strerror}") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        detail = f"{place}: {first['msg']}" if place else first["msg"]
        raise ParityError(f"{path} is not a results file: {detail}") from None
    if results.format != FORMAT:
        raise ParityError(f"{path} has format {results.format}; upgrade torch-parity to read it")
    return results


def _read_in_parts(text: bytes, parts: dict[bytes, list[CaseResult]]) -> Results:
    """Reading all cases at once would take several times the file's size in memory.

    `parts` has those that were read before, by the digest of their text.
    """
    first = _BETWEEN_CASES.search(text)
    further = _BETWEEN_PARTS.finditer(text, first.end()) if first else ()
    commas = [first.start(1) if first else 0, *(found.start(1) for found in further)]
    try:
        results = from_json(text[: commas[0]] + text[commas[-1] :], Results)
        middle: list[CaseResult] = []
        for start, end in pairwise(commas):
            listed = b"[%b]" % text[start + 1 : end]
            if (digest := hashlib.sha256(listed).digest()) not in parts:
                parts[digest] = from_json(listed, list[CaseResult])
                share_fields([*middle[-1:], *parts[digest]])
            middle += parts[digest]
    except ValidationError:
        return from_json(text, Results)  # Its error has the place in the whole file.
    results.cases[1:1] = middle
    return results


def share_fields(cases: list[CaseResult]) -> None:
    """Saves memory by giving neighbours one copy of an equal field. Do not change it in place."""
    for previous, case in pairwise(cases):
        for name in _SHARED:
            if (earlier := getattr(previous, name)) == getattr(case, name):
                setattr(case, name, earlier)
