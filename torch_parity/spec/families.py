"""Expands `for`, which writes a family of specs or cases once."""

import itertools
import math
import re
from collections.abc import Iterator
from typing import Any

from torch_parity.errors import ParityError
from torch_parity.spec.located import Map, Seq

MAX_MEMBERS = 10_000

_WHOLE = re.compile(r"\$(\w+)(\.\.\.)?")
_IN_TEXT = re.compile(r"\$\{(\w+)\}")


def members(template: Map) -> Iterator[Map]:
    """`template` once for each row of its `for`, or as it is."""
    if "for" not in template:
        yield template
        return
    for row in _rows(template):
        member = _substituted(template, row)
        del member["for"]
        yield member


def _rows(template: Map) -> list[dict[str, Any]]:
    table, place = template["for"], template.at("for")
    if isinstance(table, Seq) and table and all(isinstance(row, Map) for row in table):
        return list(table)
    if isinstance(table, Map) and table and all(isinstance(v, Seq) and v for v in table.values()):
        if math.prod(map(len, table.values())) > MAX_MEMBERS:
            raise ParityError(f"`for` has more combinations than the limit of {MAX_MEMBERS}", place)
        return [dict(zip(table, row, strict=True)) for row in itertools.product(*table.values())]
    raise ParityError("`for` takes a list of mappings, or a mapping of names to lists", place)


def _substituted(value: Any, row: dict[str, Any]) -> Any:
    if isinstance(value, Map):
        mapping = Map(value.start)
        for key, item in value.items():
            mapping.put(str(_substituted(key, row)), _substituted(item, row), value.at(key))
        return mapping
    if isinstance(value, Seq):
        items = Seq(value.start)
        for item, place in zip(value, value.places, strict=True):
            whole = _WHOLE.fullmatch(item) if isinstance(item, str) else None
            is_spliced = whole and whole[2] and isinstance(row.get(whole[1]), list)
            for element in row[whole[1]] if whole and is_spliced else [_substituted(item, row)]:
                items.put(element, place)
        return items
    if not isinstance(value, str) or "$" not in value:
        return value
    if (whole := _WHOLE.fullmatch(value)) and not whole[2]:
        return row.get(whole[1], value)
    return _IN_TEXT.sub(lambda match: str(row.get(match[1], match[0])), value)
