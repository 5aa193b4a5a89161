"""The one error that users see: the run could not be made (exit status 2)."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Location:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class ParityError(Exception):
    """Gives the facts, then the remedy. Shown without a traceback."""

    def __init__(self, message: str, at: Location | None = None) -> None:
        super().__init__(f"{at}: {message}" if at else message)


def did_you_mean(word: object, candidates: Iterable[str]) -> str:
    """A sentence to append to an error: the nearest candidate, or all of them if they are few."""
    choices = sorted(set(candidates))
    by_lower_case = {choice.lower(): choice for choice in choices}
    if nearest := difflib.get_close_matches(str(word).lower(), by_lower_case, n=1):
        return f"; did you mean '{by_lower_case[nearest[0]]}'?"
    return f"; expected one of: {', '.join(choices)}" if 0 < len(choices) <= 24 else ""
