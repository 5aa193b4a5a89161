"""The one error that users see: the run could not be made (exit status 2)."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Location:
    """A line of a file that the user wrote."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class ParityError(Exception):
    """Gives the facts, then the remedy. Shown without a traceback."""

    def __init__(self, message: str, at: Location | None = None) -> None:
        super().__init__(f"{at}: {message}" if at else message)


def did_you_mean(word: object, candidates: Iterable[str]) -> str:
    """Returns the end of an error message: the nearest candidate, or all if they are few."""
    choices = sorted(set(candidates))
    by_lower_case = {choice.lower(): choice for choice in choices}
    if nearest := difflib.get_close_matches(str(word).lower(), by_lower_case, n=1):
        return f"; did you mean '{by_lower_case[nearest[0]]}'?"
    return f"; expected one of: {', '.join(choices)}" if 0 < len(choices) <= 24 else ""


class FaultList(list[str]):
    """Collects errors in place of raising them, for a command that reports them all."""

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Records a ParityError from the block, and goes on after the block."""
        try:
            yield
        except ParityError as error:
            if str(error) not in self:  # The members of a family share their faults.
                self.append(str(error))
