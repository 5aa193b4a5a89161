"""Edits a list of known entries as text, so that its layout and comments stay as they are."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from torch_parity.spec.reading import parse_documents, read_bytes
from torch_parity.spec.writing import flow_yaml, list_item_yaml
from torch_parity.support.errors import ParityError

SECTIONS = ("known", "gaps")
RawEntry = dict[str, object]
"""A known entry as it is written."""


@dataclass
class _Node:
    """`end` is where its own text stops. YAML's marks go on past comments, to the next token."""

    start: int
    end: int
    column: int
    is_block: bool = False
    text: str | None = None
    children: list["_Node"] = field(default_factory=list)

    def pair(self, name: str) -> "tuple[_Node, _Node] | None":
        pairs = zip(self.children[::2], self.children[1::2], strict=False)
        return next(((key, value) for key, value in pairs if key.text == name), None)


class KnownFile:
    """An edit that would change anything else, as removing an anchor does, is refused."""

    def __init__(self, path: Path) -> None:
        self.path = path
        original = ""
        if path.exists():
            content = read_bytes(path, str(path))
            list(parse_documents(content, str(path)))  # For its errors, which name the line.
            original = content.decode(errors="surrogateescape")
        self._line_end = "\r\n" if "\r\n" in original else "\n"
        self._mark = "\ufeff" if original.startswith("\ufeff") else ""
        self._text = self._original = original.removeprefix("\ufeff").replace("\r\n", "\n")
        try:
            self.entries = _entries(self._text)
        except (ParityError, TypeError, KeyError, UnicodeError):
            raise ParityError(f"{path} is not a list of known entries in UTF-8") from None

    @property
    def is_changed(self) -> bool:
        return self._text != self._original

    @property
    def content(self) -> str:
        return self._mark + self._text.replace("\n", self._line_end)

    def add(self, section: str, entries: list[RawEntry]) -> None:
        """Appends entries to the last `known` or `gaps` list, which is created if need be."""
        if not entries:
            return
        block = "\n\n".join(map(list_item_yaml, entries))
        lists = [d for d in self._documents() if d.is_block and not d.pair("api")]
        pair = lists[-1].pair(section) if lists else None
        if pair and pair[1].is_block:
            start = end = self._end_of_line(pair[1].end)
            dash = self._text.rfind("-", 0, pair[1].children[0].start)
            new = "\n\n" + textwrap.indent(block, " " * (dash - self._start_of_line(dash)))
        elif pair and not pair[1].children:
            start, end = pair[0].end, self._end_of_line(pair[1].end)
            comment = self._text[pair[1].end : end]
            new = f":{comment}\n" + textwrap.indent(block, " " * (pair[0].column + 2))
        elif lists and not pair:
            start = end = self._end_of_line(lists[-1].end)
            new = textwrap.indent(f"\n\n{_section(section, block)}", " " * lists[-1].column)
        else:
            start = end = len(self._text)
            new = "\n" if self._text and not self._text.endswith("\n") else ""
            new += ("---\n" if self._documents() else "") + _section(section, block) + "\n"
        expected = self.entries | {str(entry["id"]): _trimmed(entry) for entry in entries}
        self._replace(start, end, new, expected, "add entries")

    def set(self, entry_id: str, key: str, value: str) -> None:
        """Sets one key of an entry."""
        _, _, entry = self._find(entry_id)
        new = flow_yaml(value)
        if pair := entry.pair(key):
            start, end = pair[1].start, pair[1].end
        elif entry.is_block:
            start = end = self._end_of_line(entry.end)
            new = f"\n{' ' * entry.column}{key}: {new}"
        else:
            start = end = entry.children[-1].end
            new = f", {key}: {new}"
        expected = self.entries | {entry_id: self.entries[entry_id] | {key: value}}
        self._replace(start, end, new, expected, f"set `{key}` of {entry_id}")

    def remove(self, entry_id: str) -> None:
        """Removes an entry."""
        key, listed, entry = self._find(entry_id)
        new = ""
        if listed.is_block:
            start = self._start_of_line(self._text.rfind("-", 0, entry.start))
            end = self._end_of_line(entry.end) + 1
            end += self._text.startswith("\n", end)
            if len(listed.children) == 1:
                new, start = ": []" + self._text[key.end : start].partition(":")[2], key.end
        else:
            comma = re.compile(r"\s*, *|").match(self._text, entry.end)
            start, end = entry.start, comma.end() if comma else entry.end
        expected = {name: kept for name, kept in self.entries.items() if name != entry_id}
        self._replace(start, end, new, expected, f"remove {entry_id}")

    def _replace(self, start: int, end: int, new: str, expected: object, action: str) -> None:
        edited = self._text[:start] + new + self._text[end:]
        try:
            entries = _entries(edited)
        except (ParityError, TypeError, KeyError, UnicodeError):
            entries = None
        if entries is None or entries != expected:
            raise ParityError(
                f"cannot {action} in {self.path} without changing other entries; edit it yourself"
            )
        self._text, self.entries = edited, entries

    def _find(self, entry_id: str) -> tuple[_Node, _Node, _Node]:
        pairs = (document.pair(name) for document in self._documents() for name in SECTIONS)
        for key, listed in filter(None, pairs):
            for entry in listed.children:
                if (pair := entry.pair("id")) and pair[1].text == entry_id:
                    return key, listed, entry
        raise ParityError(f"{entry_id} comes from an alias in {self.path}; edit it yourself")

    def _documents(self) -> list[_Node]:
        events = yaml.parse(self._text, yaml.SafeLoader)
        return [self._node(event, events) for event in events if isinstance(event, yaml.NodeEvent)]

    def _node(self, event: Any, rest: Iterator[Any]) -> _Node:
        start = event.start_mark.index
        own_text = self._text[start : event.end_mark.index]
        node = _Node(start, start + len(own_text.rstrip()), event.start_mark.column)
        if not isinstance(event, yaml.CollectionStartEvent):
            node.text = getattr(event, "value", None)
            return node
        node.is_block = not event.flow_style
        following = next(rest)
        while type(following) not in (yaml.SequenceEndEvent, yaml.MappingEndEvent):
            node.children.append(self._node(following, rest))
            following = next(rest)
        if node.is_block and isinstance(event, yaml.MappingStartEvent):
            node.column = node.children[0].column
        node.end = node.children[-1].end if node.is_block else following.end_mark.index
        return node

    def _start_of_line(self, position: int) -> int:
        return self._text.rfind("\n", 0, position) + 1

    def _end_of_line(self, position: int) -> int:
        return (self._text + "\n").index("\n", position)


def _entries(text: str) -> dict[str, RawEntry]:
    documents = parse_documents(text.encode(), "the list")
    lists = (document.get(name) or [] for document in documents for name in SECTIONS)
    return {entry["id"]: _trimmed(entry) for listed in lists for entry in listed}


def _trimmed(entry: RawEntry) -> RawEntry:
    """A block of text that ends the file gains a line feed when something is put after it."""
    return {key: v.rstrip("\n") if isinstance(v, str) else v for key, v in entry.items()}


def _section(name: str, block: str) -> str:
    return f"{name}:\n{textwrap.indent(block, '  ')}"
