"""C++ types, parsed from their spelling in a header."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

_LIST_TEMPLATES = ("vector", "ArrayRef", "List")
_LIST_ALIASES = {
    **dict.fromkeys(("IntArrayRef", "OptionalIntArrayRef"), "int64_t"),
    **dict.fromkeys(("TensorList", "ITensorListRef", "variable_list"), "Tensor"),
}


@dataclass(frozen=True)
class CppType:
    """A type such as `std::optional<at::Tensor>`."""

    spelling: str
    """As the header has it, without `const` and `&`."""
    plain: str
    """Without namespaces and spaces: `optional<Tensor>`."""
    name: str
    """Without its template arguments too: `optional`."""
    arguments: tuple["CppType", ...]
    element: "CppType | None"
    """The type of its elements, if it is a list of any length."""

    def __str__(self) -> str:
        return self.spelling

    @property
    def is_optional(self) -> bool:
        """Whether it takes `std::nullopt`."""
        return self.name in ("optional", "OptionalIntArrayRef")

    @property
    def holds_tensors(self) -> bool:
        """Whether it is a tensor, or is made of tensors."""
        return bool(re.search(r"Tensor(?!Options)|Packed|variable", self.plain))


@functools.cache
def cpp_type(spelling: str) -> CppType:
    """Parses a type."""
    plain = re.sub(r"\w*::|\s", "", spelling)
    template = re.fullmatch(r"(\w+)<(.*)>", plain)
    name = template[1] if template else plain
    arguments = tuple(map(cpp_type, split_at_commas(template[2]))) if template else ()
    element = cpp_type(_LIST_ALIASES[name]) if name in _LIST_ALIASES else None
    element = arguments[0] if name in _LIST_TEMPLATES else element
    return CppType(spelling, plain, name, arguments, element)


def split_at_commas(text: str) -> Iterator[str]:
    """Splits C++ text at the commas that are outside brackets and strings."""
    depth = start = 0
    for match in re.finditer(r'"[^"]*"|[,(){}<>]', text):
        if match[0] == "," and depth == 0:
            yield text[start : match.start()]
            start = match.end()
        depth += (match[0] in "({<") - (match[0] in ")}>")
    yield text[start:]
