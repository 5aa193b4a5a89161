"""Results as JSON: the results file, and any part of it that one process sends to another."""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

import msgspec

from torch_parity.results.case_result import CaseResult, Status
from torch_parity.results.ids import CaseId
from torch_parity.results.model import FORMAT, Results
from torch_parity.support.errors import ParityError
from torch_parity.support.files import write_atomically
from torch_parity.support.memory import without_collecting_garbage

Record = TypeVar("Record")

_SHARED = [each.name for each in fields(CaseResult) if each.type not in (CaseId, Status, bool)]


def to_json(record: object) -> bytes:
    """Writes plain values, and the dataclasses of results with all their fields."""
    return msgspec.json.encode(record, enc_hook=_plain)


def from_json(text: bytes | str, kind: type[Record]) -> Record:
    """Reads what `to_json` wrote."""
    return msgspec.json.decode(text, type=kind, dec_hook=_case_id)


def write_results(results: Results, path: Path) -> None:
    """Writes the results file in one step."""
    write_atomically(path, to_json(results), b"\n")


def read_results(path: Path) -> Results:
    """Reads a results file, and raises a clear error for any other file.

    The cases share their equal parts to save memory, so do not change one in place.
    """
    try:
        parts = from_json(path.read_bytes(), dict[str, msgspec.Raw])
        stored_format = from_json(bytes(parts.get("format", b"1")), int)
        if stored_format != FORMAT:
            raise ParityError(f"{path} has format {stored_format}; upgrade torch-parity to read it")
        results = from_json(to_json(parts | {"cases": []} if "cases" in parts else parts), Results)
        with without_collecting_garbage():
            results.cases = list(_cases(parts["cases"]))
    except OSError as error:
        raise ParityError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ParityError(f"{path} is not a results file: {error}") from None
    return results


def _cases(listed: msgspec.Raw) -> Iterator[CaseResult]:
    decoder, previous = msgspec.json.Decoder(CaseResult, dec_hook=_case_id), None
    for index, text in enumerate(msgspec.json.decode(listed, type=list[msgspec.Raw])):
        try:
            case = decoder.decode(text)
        except msgspec.ValidationError as error:
            raise ValueError(f"cases[{index}]: {error}") from None
        if previous:
            for name in _SHARED:
                if (earlier := getattr(previous, name)) == getattr(case, name):
                    setattr(case, name, earlier)
        yield (previous := case)


def _case_id(_kind: type, text: object) -> CaseId:
    if not isinstance(text, str):
        raise TypeError("Expected `str`")
    return CaseId(text)


def _plain(value: object) -> object:
    """msgspec refuses subclasses, such as `CaseId` and NumPy's float64."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, float):
        return float(value)
    raise TypeError(f"results cannot hold a {type(value).__name__}")
