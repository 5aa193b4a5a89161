"""The mutation operators for the inline functions in libtorch's headers, and their rules.

This is no C++ parser. It relies on the headers' formatting, and the compiler rejects its mistakes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from torch_parity.frontends.declarations import Scope, closing
from torch_parity.frontends.libtorch import Libtorch

from .mutant import Mutant, Namer, describe_change

HEADERS = ("nn/functional/*.h", "nn/utils/*.h")

# A free function, or a method of a class such as PackedSequence.
_HEAD = re.compile(r"^(inline [^;(){}]*?|  (?:explicit |const )?(?:[\w:]+&? )?)\b(\w+)\(", re.M)
_SWAPS = {
    "comparison": {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="},
    "arithmetic": {"+": "-", "-": "+", "*": "/", "/": "*", "%": "/", "+=": "-=", "*=": "/="},
    "and/or": {"&&": "||", "||": "&&"},
}
_NUMBER = re.compile(r"(?<![\w.])\d+\.?\d*(?:e-?\d+)?(?![\w.])")
_CALL = re.compile(r"\b(?!(?:if|for|while|switch|return)\b)\w+\(")
_DROPPABLE = re.compile(r"(?!return\b)([\w:.]+\(|[\w.\[\]]+ [-+*/]?= |break;|continue;)")
_EXCUSED_FUNCTIONS = {
    **dict.fromkeys(
        ("cuda", "is_cuda", "pin_memory", "is_pinned", "_check_param_device"),
        "only another device reaches it",
    ),
    "_smooth_l1_loss": "nothing calls this helper",
}


@dataclass(frozen=True)
class Function:
    """A function's definition in a header."""

    file: str
    name: str
    body: range
    """The offsets between its braces."""
    returns_value: bool


@dataclass(frozen=True, eq=False)
class CppMutant(Mutant):
    """Replaces some characters of a header."""

    function: Function
    span: range
    replacement: str
    probe_at: int
    """The offset of the statement or `else if` condition that holds the change."""
    reason: str

    def body(self, header: str) -> str:
        """Returns the function's body with the change made."""
        body, span = self.function.body, self.span
        return header[body.start : span.start] + self.replacement + header[span.stop : body.stop]

    def excuse(self) -> str:
        return self.reason


class _Edit(NamedTuple):
    operator: str
    span: range
    replacement: str
    shown: tuple[str, str] | None = None


def cpp_mutants(libtorch: Libtorch) -> Iterator[CppMutant]:
    """Yields every mutant of the headers, including those that do not compile."""
    for path in (path for pattern in HEADERS for path in libtorch.headers(pattern)):
        file = path.relative_to(libtorch.frontend / "torch").as_posix()
        text, namer = path.read_text("utf-8"), Namer(file)
        code = re.sub(r'"(?:\\.|[^"\\\n])*"', lambda m: '"' * len(m[0]), Scope.of(text).code)
        for function in _functions(file, code):
            statements = list(_statements(code, function.body))
            silent = list(_silent_spans(code, function.body))
            for edit in _edits(text, code, function.body, statements):
                span = edit.span
                before = text[span.start : span.stop]
                change = describe_change(*edit.shown or (before, edit.replacement))
                reasons = [
                    why for s, why in silent if s.start <= span.start and span.stop <= s.stop
                ]
                yield CppMutant(
                    id=namer.id_of(function.name, change),
                    side="cpp",
                    line=text.count("\n", 0, span.start) + 1,
                    operator=edit.operator,
                    change=change,
                    function=function,
                    span=span,
                    replacement=edit.replacement,
                    probe_at=_probe_offset(code, statements, span.start),
                    reason=next(iter(reasons), _EXCUSED_FUNCTIONS.get(function.name, "")),
                )


def _functions(file: str, code: str) -> Iterator[Function]:
    position = 0
    while head := _HEAD.search(code, position):
        position = closing(code, head.end() - 1) + 1
        if brace := re.compile(r"\s*(const\s*)?\{").match(code, position):
            position = closing(code, brace.end() - 1)
            returns_value = not re.search(r"\b(void|explicit)\b", head[1])
            yield Function(file, head[2], range(brace.end(), position), returns_value)


def _statements(code: str, body: range) -> Iterator[range]:
    """Yields each simple statement with its `;`, and each head of a block with its `{`."""
    start = position = body.start
    while mark := re.compile(r"[(;{}]").search(code, position, body.stop):
        position = mark.end()
        before = code[start : mark.start()]
        opens_block = re.search(r"(^|\)|:|\belse)\s*$", before)
        if mark[0] == "(" or (mark[0] == "{" and not opens_block):
            position = closing(code, mark.start()) + 1
            continue
        if before.strip():
            yield range(mark.start() - len(before.lstrip()), position)
        start = position


def _probe_offset(code: str, statements: list[range], offset: int) -> int:
    start = max(statement.start for statement in statements if statement.start <= offset)
    # Nothing can stand before an `else`, and a jump to a label would skip what stands before that.
    if prefix := re.compile(r"else if \(|(case [\w:]+|default):\s").match(code, start):
        return prefix.end()
    if code.startswith("else", start):
        return _probe_offset(code, statements, start - 1)
    return start


def _edits(text: str, code: str, body: range, statements: list[range]) -> Iterator[_Edit]:
    def found(pattern: str | re.Pattern[str]) -> Iterator[re.Match[str]]:
        return re.compile(pattern).finditer(code, body.start, body.stop)

    for operator, swaps in _SWAPS.items():
        # clang-format puts spaces around binary operators, and none around a template's brackets.
        for match in found(rf"(?<=\s)({'|'.join(map(re.escape, swaps))})(?=\s)"):
            yield _Edit(operator, range(*match.span()), swaps[match[0]])
    for match in found(r"!(?!=)|(?<=[\s({])-(?=[\w(])"):
        yield _Edit("dropped operator", range(*match.span()), "")
    for match in found(r"\bif \((?!!)"):
        condition = range(match.end(), closing(code, match.end() - 1))
        written = text[condition.start : condition.stop]
        if not re.fullmatch(r"[^&|]* [=!]= [^&|]*", written):  # A comparison makes the same mutant.
            yield _Edit("negated condition", condition, f"!({written})", ("if", "if !"))
    for match in found(_NUMBER):
        number = int(match[0]) if match[0].isdecimal() else float(match[0])
        yield _Edit("constant", range(*match.span()), str(number + 1))
    for match in found(r"\b(true|false)\b"):
        yield _Edit("constant", range(*match.span()), str(match[0] == "false").lower())
    for match in found(_CALL):
        if not match[0].isupper():  # A macro's further arguments are its message.
            yield from _call_edits(text, list(_arguments(code, match.end() - 1)))
    for statement in statements:
        is_simple = code[statement.stop - 1] == ";"
        if is_simple and _DROPPABLE.match(code, statement.start):
            head, bracket, _ = code[statement.start : statement.stop - 1].partition("(")
            yield _Edit(
                "dropped statement", statement, ";", (f"{head}(...)" if bracket else head, "")
            )


def _call_edits(text: str, arguments: list[range]) -> Iterator[_Edit]:
    for first, second in pairwise(arguments):
        left, right = (text[each.start : each.stop] for each in (first, second))
        if left != right:
            yield _Edit("swapped arguments", range(first.start, second.stop), f"{right}, {left}")
    if len(arguments) > 1:
        yield _Edit("dropped argument", range(arguments[-2].stop, arguments[-1].stop), "")


def _arguments(code: str, opening: int) -> Iterator[range]:
    """Yields the arguments of the call whose parenthesis is at `opening`."""
    end = closing(code, opening)
    start = position = opening + 1
    while mark := re.compile(r"[({,)]").search(code, position, end + 1):
        position = mark.end()
        if mark[0] in "({":
            position = closing(code, mark.start()) + 1
            continue
        argument = code[start : mark.start()]
        if argument.strip():
            yield range(mark.start() - len(argument.lstrip()), start + len(argument.rstrip()))
        start = position


def _silent_spans(code: str, body: range) -> Iterator[tuple[range, str]]:
    """Yields the parts of a body whose effect is not behaviour, each with the reason."""
    message = "it changes only a message or a warning"
    pattern = re.compile(r"\b(TORCH_CHECK|TORCH_INTERNAL_ASSERT|TORCH_WARN\w*|if |\w+\.reserve)\(")
    for match in pattern.finditer(code, body.start, body.stop):
        end = closing(code, match.end() - 1)
        if match[1].startswith("TORCH_WARN"):
            yield range(match.start(), end + 2), message
        elif match[1].startswith("TORCH_"):
            yield range(next(_arguments(code, match.end() - 1)).stop, end), message
        elif match[1].endswith("reserve"):
            yield range(match.start(), end + 2), "it changes only a vector's capacity"
        elif warning := re.compile(r"\) \{\s*TORCH_WARN\w*\(").match(code, end):
            after_warning = closing(code, warning.end() - 1)
            if re.compile(r"\);\s*\}(?!\s*else)").match(code, after_warning):
                yield range(match.end(), end), message
