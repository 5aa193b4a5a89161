"""Expands `for`, which writes a family of specs or cases once."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from torch_parity.spec.reading import MAX_VALUES, Map, Seq, size_of_text
from torch_parity.spec.strict import Versioned
from torch_parity.support.errors import Location, ParityError

MAX_MEMBERS = 10_000
MAX_CASES = 50_000
"""In a file, once families are expanded."""

_VERSION_KEYS = frozenset(Versioned.model_fields)
_WHOLE = re.compile(r"\$(\w+)(\.\.\.)?")
_IN_TEXT = re.compile(r"\$\{(\w+)\}")


def members(template: Map) -> Iterator[Map]:
    """`template` once for each row of its `for`, or as it is."""
    if "for" not in template:
        yield template
        return
    body = _body(template)
    for row in _rows(template):
        yield _substituted_mapping(body, row)


def within_limits(documents: Iterable[Map]) -> list[Map]:
    """Measures what a file's families would expand to, so that a refusal is quick."""
    listed, values, cases = list(documents), 0, 0

    def require(count: int, limit: int, what: str, template: Map) -> None:
        if count > limit:
            message = f"the file expands to more than the limit of {limit:,} {what}"
            raise ParityError(message, template.at("for"))

    for document in listed:
        if "for" in document:
            values += _expansion(document)[1]
            require(values, MAX_VALUES, "values", document)
        for spec in members(document):
            written = spec.get("cases")
            for case in written if isinstance(written, Seq) else ():
                if isinstance(case, Map):
                    count, size = _expansion(case) if "for" in case else (1, 0)
                    values, cases = values + size, cases + count
                    require(cases, MAX_CASES, "cases", case)
                    require(values, MAX_VALUES, "values", case)
    return listed


def _expansion(template: Map) -> tuple[int, int]:
    """How many members it has, and how many values are in them all."""
    uses: Counter[str] = Counter()
    rows, size = _rows(template), _size(_body(template), uses)
    sizes: dict[int, int] = {}
    total = size * len(rows)
    for row in rows:
        for name in row.keys() & uses.keys():
            if id(row[name]) not in sizes:
                sizes[id(row[name])] = _size(row[name], Counter())
            total += uses[name] * sizes[id(row[name])]
    return len(rows), total


def _size(value: object, uses: Counter[str]) -> int:
    """Also counts how often each variable is used."""
    if isinstance(value, str):
        if "$" in value:
            uses.update(re.findall(r"\$\{?(\w+)", value))
        return size_of_text(value)
    if isinstance(value, Map):
        return 1 + sum(_size(part, uses) for item in value.items() for part in item)
    return 1 + sum(_size(item, uses) for item in value) if isinstance(value, Seq) else 1


def _body(template: Map) -> Map:
    body = Map(template.start)
    for key, value in template.items():
        if key != "for":
            body.put(key, value, template.at(key))
    return body


def _rows(template: Map) -> list[Mapping[str, object]]:
    table, place = template["for"], template.at("for")
    if isinstance(table, Seq) and table and all(isinstance(row, Map) for row in table):
        _limit_members(len(table), place)
        return list(table)
    if isinstance(table, Map) and table and all(isinstance(v, Seq) and v for v in table.values()):
        _limit_members(math.prod(map(len, table.values())), place)
        return [dict(zip(table, row, strict=True)) for row in itertools.product(*table.values())]
    raise ParityError("`for` takes a list of mappings, or a mapping of names to lists", place)


def _limit_members(count: int, place: Location) -> None:
    if count > MAX_MEMBERS:
        raise ParityError(f"`for` has more members than the limit of {MAX_MEMBERS:,}", place)


def _refuse_numbers_as_versions(text: object, row: Mapping[str, object], place: Location) -> None:
    for name in _IN_TEXT.findall(str(text)):
        if isinstance(row.get(name), float):
            message = f"quote the versions that `for` gives {name}: as a number, 2.10 is 2.1"
            raise ParityError(message, place)


def _substituted(value: object, row: Mapping[str, object]) -> object:
    if isinstance(value, Map):
        return _substituted_mapping(value, row)
    if isinstance(value, Seq):
        items = Seq(value.start)
        for item, place in zip(value, value.places, strict=True):
            whole = _WHOLE.fullmatch(item) if isinstance(item, str) else None
            spliced = row.get(whole[1]) if whole and whole[2] else None
            for element in spliced if isinstance(spliced, list) else [_substituted(item, row)]:
                items.put(element, place)
        return items
    if not isinstance(value, str) or "$" not in value:
        return value
    if (whole := _WHOLE.fullmatch(value)) and not whole[2]:
        return row.get(whole[1], value)
    return _IN_TEXT.sub(lambda match: str(row.get(match[1], match[0])), value)


def _substituted_mapping(template: Map, row: Mapping[str, object]) -> Map:
    mapping = Map(template.start)
    for key, item in template.items():
        if key in _VERSION_KEYS:
            _refuse_numbers_as_versions(item, row, template.at(key))
        if (name := str(_substituted(key, row))) in mapping:
            message = f"'{name}' is already set on line {mapping.at(name).line}"
            raise ParityError(message, template.at(key))
        mapping.put(name, _substituted(item, row), template.at(key))
    return mapping
