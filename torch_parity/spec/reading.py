"""YAML as plain values that remember their file and line."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from torch_parity.support.errors import Location, ParityError

MAX_FILE_BYTES = 16 * 2**20
MAX_DEPTH = 64
MAX_VALUES = 2_000_000
"""In a file, once aliases and families are expanded."""
_CHARACTERS_PER_VALUE = 64

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_REAL = r"(?:\d[\d_]*+\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|\.?(?i:inf|nan)"
_INTEGER = re.compile(r"[-+]?\d[\d_]*")
_FLOAT = re.compile(rf"[-+]?(?:{_REAL})")
_COMPLEX = re.compile(rf"(?:[-+]?(?:{_REAL}) ?(?=[-+]))?[-+]? ?(?:{_REAL})j")
_NONE_WORDS = ("", "~", "null", "Null", "NULL", "None")
_BOOLEANS = {form: form[0] in "tT" for form in ("true", "True", "TRUE", "false", "False", "FALSE")}


class Map(dict[str, Any]):
    """A YAML mapping, with the place of each key."""

    def __init__(self, start: Location) -> None:
        self.start = start
        self.places: dict[str, Location] = {}

    def put(self, key: str, value: object, place: Location) -> None:
        """Sets a key and its place."""
        self[key] = value
        self.places[key] = place

    def at(self, key: str) -> Location:
        """Returns the place of a key, or of the mapping if the key is absent."""
        return self.places.get(key, self.start)


class Seq(list[Any]):
    """A YAML list, with the place of each item."""

    def __init__(self, start: Location) -> None:
        self.start = start
        self.places: list[Location] = []

    def put(self, value: object, place: Location) -> None:
        """Appends an item and its place."""
        self.append(value)
        self.places.append(place)


class Quoted(str):
    """Text that was written in quotes or as a block."""


def read_bytes(path: Path, shown_as: str) -> bytes:
    """Reads a spec file, up to the limit of its size."""
    try:
        with path.open("rb") as file:  # A pipe or a device has no size to ask for.
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ParityError(f"cannot read {shown_as}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise ParityError(f"{shown_as} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return content


def parse_documents(content: bytes, shown_as: str) -> Iterator[Map]:
    """Yields the YAML documents in `content`. Errors name the file as `shown_as`."""
    try:
        _check_limits(content, shown_as)
        nodes = list(yaml.compose_all(content, _Loader))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, content, shown_as) from None
    except yaml.reader.ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        message = f"{error.reason}; save the file as UTF-8"
        raise ParityError(message, Location(shown_as, line)) from None
    reader = _Reader(shown_as)
    for node in nodes:
        document = reader.value(node, depth=0)
        if isinstance(document, Map):
            yield document
        elif document is not None:
            raise ParityError("expected a mapping with `api` and `cases`", reader.place(node))


def reads_as_text(plain: str) -> bool:
    """Whether a word without quotes is read as text, and not as a number, a boolean or None."""
    is_number = _FLOAT.fullmatch(plain) or _COMPLEX.fullmatch(plain)
    return not (is_number or plain in _NONE_WORDS or plain in _BOOLEANS)


def size_of_text(text: str) -> int:
    """Returns how many values a text counts as, towards `MAX_VALUES`."""
    return 1 + len(text) // _CHARACTERS_PER_VALUE


def _check_limits(content: bytes, file: str) -> None:
    """Counts without composing, which is slow, and in libyaml would overflow the stack."""
    opened: list[tuple[str, int]] = []  # Each open collection's anchor, and the count before it.
    sizes: dict[str, int] = {}
    count = 0
    for event in yaml.parse(content, _Loader):
        anchor, is_alias = getattr(event, "anchor", ""), isinstance(event, yaml.AliasEvent)
        if is_alias:
            count += sizes.get(anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[anchor] = size_of_text(event.value)
            count += sizes[anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((anchor, count))
            count += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        if len(opened) > MAX_DEPTH:
            fault = f"nested deeper than the limit of {MAX_DEPTH}"
        elif count > MAX_VALUES:
            fault = f"{'aliases expand to ' * is_alias}more than the limit of {MAX_VALUES:,} values"
        elif tag := getattr(event, "tag", None):
            fault = f"the tag {tag} is not supported; what is in quotes is text"
        else:
            continue
        line = event.start_mark.line + 1 if event.start_mark else 1
        raise ParityError(fault, Location(file, line))


def _syntax_error(error: yaml.MarkedYAMLError, content: bytes, file: str) -> ParityError:
    line = error.problem_mark.line if error.problem_mark else 0
    message = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark:
        message += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    lines = content.decode("utf-16" if is_utf16 else "utf-8", "replace").splitlines()
    here, above = "".join(lines[line : line + 1]), "".join(lines[max(line - 1, 0) : line])
    if "\t" in here:
        message += "; this line has a tab, and YAML is indented with spaces"
    if "\xa0" in above + here:
        message += "; there is a no-break space on this line or the one above"
    if here.startswith("```"):
        message += "; remove the Markdown fence"
    if re.search(r": +>=?\d", here):
        message += "; a version range needs quotes"
    return ParityError(message, Location(file, line + 1))


class _Reader:
    """Resolves scalars as Python users mean them. YAML 1.1 reads `1e-5` as text, `no` as false."""

    def __init__(self, file: str) -> None:
        self._location = functools.cache(functools.partial(Location, file))

    def place(self, node: yaml.Node) -> Location:
        return self._location(node.start_mark.line + 1)

    def value(self, node: yaml.Node, depth: int) -> object:
        if depth > MAX_DEPTH:  # Through aliases.
            raise ParityError(f"nested deeper than the limit of {MAX_DEPTH}", self.place(node))
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            return self._sequence(node, node.value, depth + 1)
        assert isinstance(node, yaml.ScalarNode)
        return Quoted(node.value) if node.style else self._plain(node.value, self.place(node))

    def _plain(self, text: str, place: Location) -> object:
        if text in _NONE_WORDS:
            return None
        if text in _BOOLEANS:
            return _BOOLEANS[text]
        try:
            if _INTEGER.fullmatch(text):
                return int(text)
            if _FLOAT.fullmatch(text):
                return float(re.sub(r"\.(?=[iInN])", "", text))
            if _COMPLEX.fullmatch(text):
                return complex(re.sub(r"\.(?=[iInN])| ", "", text))
        except ValueError:
            raise ParityError(f"cannot read the number {text[:40]}", place) from None
        if re.fullmatch(r"\([-+\w., ]*\)", text):
            parts = [part.strip() for part in text[1:-1].split(",") if part.strip()]
            items = Seq(place)
            for part in parts:
                items.put(self._plain(part, place), place)
            return items[0] if len(items) == 1 and "," not in text else items
        return text

    def _sequence(self, node: yaml.Node, children: list[yaml.Node], depth: int) -> Seq:
        items = Seq(self.place(node))
        rest = iter(children)
        for child in rest:
            items.put(self.value(self._whole_tuple(child, rest), depth), self.place(child))
        return items

    def _mapping(self, node: yaml.MappingNode, depth: int) -> Map:
        own, merged = Map(self.place(node)), Map(self.place(node))
        pairs = iter(node.value)
        for key_node, value_node in pairs:
            key, place = key_node.value, self.place(key_node)
            if not isinstance(key, str):
                raise ParityError("a key must be a name", place)
            value = self.value(self._whole_tuple(value_node, (k for k, _ in pairs)), depth)
            if key == "<<" and merged:
                raise ParityError("`<<` is already set; merge several as `<<: [*a, *b]`", place)
            if key == "<<":
                for base in reversed(value) if isinstance(value, Seq) else [value]:
                    if not isinstance(base, Map):
                        raise ParityError("`<<` merges mappings only", place)
                    merged.update(base)
                    merged.places.update(base.places)
            elif key in own:
                raise ParityError(f"'{key}' is already set on line {own.at(key).line}", place)
            else:
                own.put(key, value, place)
        merged.update(own)
        merged.places.update(own.places)
        return merged

    def _whole_tuple(self, first: yaml.Node, rest: Iterator[yaml.Node]) -> yaml.Node:
        """Inside braces or brackets, YAML splits `(2, 2)` at its comma."""
        if not isinstance(first, yaml.ScalarNode) or first.style:
            return first
        text = first.value
        if not re.fullmatch(r"\([-+\w. ]+", text):
            return first
        while not text.endswith(")"):
            following = next(rest, None)
            if not isinstance(following, yaml.ScalarNode):
                message = f"'{text}' is never closed; write a list: [2, 2]"
                raise ParityError(message, self.place(first))
            text += f", {following.value}"
        return yaml.ScalarNode(first.tag, text, first.start_mark, first.end_mark)
