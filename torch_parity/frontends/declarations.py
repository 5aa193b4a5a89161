"""Reads declarations out of libtorch's headers.

This is no C++ parser. It relies on the headers' regular style, and the compiler checks all that it
finds. What it overlooks is reported as missing in C++, so a mistake here cannot become a pass.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from torch_parity.frontends.cpp_types import cpp_type, split_at_commas
from torch_parity.frontends.signature import Parameter

_NOT_CODE = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/|^#[^\n]*', re.S | re.M)
_BRACKET = re.compile(r"[(){}]")
_CLASS = re.compile(r"\b(?:class|struct)\s+(?:TORCH_API\s+)?(\w+)\s*(?:final\s*)?(:[^{;]*)?\{")


@dataclass(frozen=True)
class Declaration:
    """A function or a constructor."""

    name: str
    parameters: tuple[Parameter, ...]
    doc: str


@dataclass(frozen=True)
class Scope:
    """A header or a class body. `code` is `text` with comments blanked, so offsets agree."""

    text: str
    code: str

    @staticmethod
    def of(text: str) -> "Scope":
        """Makes the scope of a whole header."""
        return Scope(text, _NOT_CODE.sub(lambda m: m[0] if m[0][0] == '"' else _blank(m[0]), text))

    def without(self, namespace: str) -> "Scope":
        """Returns the scope with a namespace's contents blanked."""
        code = self.code
        for match in re.finditer(rf"namespace {namespace} \{{", self.code):
            end = closing(code, match.end() - 1)
            code = code[: match.start()] + _blank(code[match.start() : end + 1]) + code[end + 1 :]
        return Scope(self.text, code)

    def doc_before(self, offset: int) -> str:
        """Returns the `///` comment above the declaration that `offset` is in."""
        start = max(self.code.rfind(mark, 0, offset) for mark in ";{}")
        return "\n".join(re.findall(r"^\s*/// ?(.*)", self.text[start + 1 : offset], re.M))

    def functions(self, head: str) -> Iterator[Declaration]:
        """Yields the declarations that match `head` up to the parenthesis; group 1 is the name."""
        for match in re.finditer(head + r"\(", self.code, re.M):
            inside = self.code[match.end() : closing(self.code, match.end() - 1)]
            yield Declaration(match[1], parse_parameters(inside), self.doc_before(match.start(1)))

    def classes(self) -> Iterator["Class"]:
        """Yields the classes and structs."""
        for match in _CLASS.finditer(self.code):
            body = slice(match.end(), closing(self.code, match.end() - 1))
            bases = re.findall(r"public\s+(?:\w+::)*(\w+)", match[2] or "")
            members = Scope(self.text[body], _blank_bodies(self.code[body]))
            yield Class(match[1], tuple(bases), members, self.doc_before(match.start()))


@dataclass(frozen=True)
class Class:
    """A class or struct, with its public bases."""

    name: str
    bases: tuple[str, ...]
    members: Scope
    doc: str

    def constructors(self) -> list[Declaration]:
        """Returns its constructors."""
        return list(self.members.functions(rf"^\s*(?:explicit\s+)?({self.name})"))

    def methods(self, name: str) -> list[Declaration]:
        """Returns its methods whose names match a regular expression."""
        return list(self.members.functions(rf"[\w>&]\s+({name})"))

    def fields(self) -> list[Parameter]:
        """Returns the members that `TORCH_ARG` declares, each with a getter and a setter."""
        pattern = r"TORCH_ARG\(\s*([^;]*?),\s*(\w+)\s*\)\s*(?:=\s*([^;]*))?;"
        return [
            Parameter(m[2], cpp_type(_squeeze(m[1])), m[3] and _squeeze(m[3]), doc=doc)
            for m in re.finditer(pattern, self.members.code)
            for doc in [self.members.doc_before(m.start())]
        ]


def closing(code: str, opening: int) -> int:
    """Returns the offset of the bracket that closes the one at `opening`."""
    depth = 0
    for match in _BRACKET.finditer(code, opening):
        depth += 1 if match[0] in "({" else -1
        if depth == 0:
            return match.start()
    return len(code)


def parse_parameters(text: str) -> tuple[Parameter, ...]:
    """Parses the text between a declaration's parentheses."""
    parameters = []
    for part in split_at_commas(text):
        declared, _, default = _squeeze(part).partition("=")
        if named := re.fullmatch(r"(.*?)(\w+)\s*", declared):
            type_name = _squeeze(re.sub(r"^\s*const\b|&+\s*$", "", named[1]))
            parameters.append(Parameter(named[2], cpp_type(type_name), default.strip() or None))
    return tuple(parameters)


def _blank_bodies(code: str) -> str:
    """Hides what is inside inline function bodies, where calls look like declarations."""
    position = 0
    while match := _BRACKET.search(code, position):
        end = closing(code, match.start())
        if match[0] == "{":
            code = code[: match.end()] + _blank(code[match.end() : end]) + code[end:]
        position = end + 1
    return code


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _squeeze(text: str) -> str:
    return " ".join(text.split())
