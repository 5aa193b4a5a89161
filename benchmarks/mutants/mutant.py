"""What the mutants of both sides have in common, and how a sample of them is drawn."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from torch_parity.results.case_result import Side

_MAX_SHOWN = 48


@dataclass(frozen=True, eq=False)
class Mutant:
    """One small change to one function."""

    id: str
    """`FILE:FUNCTION:DIGEST`. It depends on neither the seed nor the line number."""
    side: Side
    line: int
    operator: str
    change: str
    """`before -> after`, shortened."""

    @property
    def file(self) -> str:
        """The path below `torch/`."""
        return self.id.partition(":")[0]

    def excuse(self) -> str:
        """Says why a rule holds this mutant to be unobservable, or returns ""."""
        return ""


AnyMutant = TypeVar("AnyMutant", bound=Mutant)


class Namer:
    """Gives the mutants of one file their ids. Equal changes in a function are counted off."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._seen: Counter[tuple[str, str]] = Counter()

    def id_of(self, function: str, change: str) -> str:
        """Returns the id of the next mutant that makes this change in this function."""
        self._seen[function, change] += 1
        digest = hashlib.sha256(f"{change} {self._seen[function, change]}".encode())
        return f"{self._file}:{function}:{digest.hexdigest()[:6]}"


def describe_change(before: str, after: str) -> str:
    """Returns `before -> after` on one line."""

    def shortened(code: str) -> str:
        code = " ".join(code.split()) or "(nothing)"
        return code if len(code) <= _MAX_SHOWN else f"{code[: _MAX_SHOWN - 3]}..."

    return f"{shortened(before)} -> {shortened(after)}"


def shuffled(mutants: Iterable[AnyMutant], seed: int) -> list[AnyMutant]:
    """Orders mutants at random. Adding or removing some leaves the order of the others alone."""
    return sorted(mutants, key=lambda m: hashlib.sha256(f"{seed} {m.id}".encode()).digest())


def take(mutants: Iterable[AnyMutant], count: int) -> Iterator[AnyMutant]:
    """Yields mutants until `count` of them have no rule that excuses them."""
    for mutant in mutants:
        if count == 0:
            return
        count -= not mutant.excuse()
        yield mutant
