"""Dotted names of layers and tensors, and the renames that take Python's to C++'s."""

import itertools
import operator
from collections.abc import Iterable, Iterator, Mapping

WHOLE = ""


def joined(*parts: str) -> str:
    """Joins names with dots, and leaves out the empty name of the whole model."""
    return ".".join(filter(None, parts))


def owner_of(name: str) -> str:
    """Returns a name without its last part."""
    return name.rpartition(".")[0]


def is_below(name: str, block: str) -> bool:
    """Whether a layer is inside a block, at any depth."""
    return name != block and (block == WHOLE or name.startswith(f"{block}."))


def relative(name: str, block: str) -> str:
    """Returns a layer's name as seen from a block that holds it."""
    return name.removeprefix(f"{block}.") if block else name


def shown(layer: str) -> str:
    """Returns a layer's name for a report."""
    return layer or "(model)"


def renamed(name: str, renames: Mapping[str, str]) -> str:
    """Applies the longest rule that fits the start of a name, and the most exact of those."""
    parts = name.split(".")
    fitting = [rule for rule in renames if name and fits(rule, name)]
    if not fitting:
        return name
    rule = max(fitting, key=lambda rule: (rule.count("."), -rule.count("*"))).split(".")
    starred = (part for part, wanted in zip(parts, rule, strict=False) if wanted == "*")
    start = (next(starred) if p == "*" else p for p in renames[".".join(rule)].split("."))
    return joined(*start, *parts[len(rule) :])


def fits(rule: str, name: str) -> bool:
    """Whether a rule matches the start of a name. `*` matches any one part."""
    wanted, parts = rule.split("."), name.split(".")
    return len(wanted) <= len(parts) and all(
        w in ("*", part) for w, part in zip(wanted, parts, strict=False)
    )


def shortenings(python: str, cpp: str) -> Iterator[tuple[str, str]]:
    """Yields rules that turn one name into the other, from the widest to the narrowest."""
    in_python, in_cpp = python.split("."), cpp.split(".")
    shared = shared_parts(reversed(in_python[1:]), reversed(in_cpp[1:]))
    for cut in range(shared, -1, -1):
        yield ".".join(in_python[: len(in_python) - cut]), ".".join(in_cpp[: len(in_cpp) - cut])


def shared_parts(first: Iterable[str], second: Iterable[str]) -> int:
    """Counts the parts that two names share at their start."""
    return sum(itertools.takewhile(bool, map(operator.eq, first, second)))
