"""Finds the classes in a user's headers that may be blocks of their model.

The compiler decides which of them are modules, and one that is overlooked is reported as unchecked.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from torch_parity.frontends.declarations import Scope

_TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'|[{};]')
_NAMESPACE = re.compile(r"((?:inline\s+)?namespace\b\s*([\w:]*))\s*$")
_DERIVED_CLASS = re.compile(r"\b(struct|class)\s+(?:\w+\s+)*?(\w+)\s*(?:final\s*)?:(?!:)[^(]*$")


@dataclass(frozen=True)
class FoundClass:
    """A class with a base, which may be a module."""

    keyword: str
    qualified: str
    declaration: str
    """A declaration that may stand beside its definition, or without it."""


def classes_in(header: Path, include_folders: Sequence[Path]) -> list[FoundClass]:
    """Finds the classes in `header` and in what it includes by quotes, outside libtorch."""
    texts: dict[Path, str] = {}
    unread = [header]
    while unread:
        path = unread.pop()
        if path in texts:
            continue
        texts[path] = path.read_text("utf-8", "replace")
        for name in re.findall(r'^\s*#\s*include\s*"(.+?)"', texts[path], re.M):
            places = (folder / name for folder in (path.parent, *include_folders))
            unread += [place.resolve() for place in places if place.is_file()][:1]
    return list(dict.fromkeys(found for text in texts.values() for found in _classes_of(text)))


def _classes_of(text: str) -> Iterator[FoundClass]:
    code = Scope.of(re.sub(r"^[ \t]+#", "#", text.replace("\\\n", ""), flags=re.M)).code
    scopes: list[re.Match[str] | None] = []  # None for braces that are no namespace's.
    start = 0
    for token in _TOKEN.finditer(code):
        if token[0] not in "{};":
            continue
        head, start = code[start : token.start()], token.end()
        if token[0] == "}":
            del scopes[-1:]
        elif token[0] == "{":
            namespaces = [scope for scope in scopes if scope]
            found = _DERIVED_CLASS.search(head)
            if found and namespaces == scopes and not re.search(r"\b(template|enum)\b", head):
                names = [*(n[2] for n in namespaces if n[2]), found[2]]
                opening = "".join(f"{' '.join(n[1].split())} {{ " for n in namespaces)
                declaration = f"{opening}{found[1]} {found[2]};{' }' * len(namespaces)}"
                yield FoundClass(found[1], "::" + "::".join(names), declaration)
            scopes.append(_NAMESPACE.search(head))
