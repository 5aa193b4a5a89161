"""The values on record for the bundled known entries, in specs/known/values/ENTRY.tsv.

A line has Python's fingerprint, C++'s, an aspect, and the ids of the cases that give those two.
A case has several lines if its values differ between the tested releases or processors.
"""

from collections import defaultdict
from pathlib import Path

from torch_parity.results.case_result import Aspect, Side
from torch_parity.results.fingerprint import is_same_fingerprint
from torch_parity.support import files

Fingerprints = dict[Side, str]


class Record:
    """The recorded values of one entry."""

    def __init__(self, entry_id: str) -> None:
        self.path: Path = files.RECORDED_VALUES / f"{entry_id}.tsv"
        self.values: dict[tuple[str, str], list[Fingerprints]] = defaultdict(list)
        """By case id and aspect."""
        for line in self.path.read_text("utf-8").splitlines() if self.path.is_file() else ():
            python, cpp, aspect, *case_ids = line.split("\t")
            for case_id in case_ids:
                self.values[case_id, aspect].append({"python": python, "cpp": cpp})

    def other_sides(self, case_id: str, aspect: Aspect, found: Fingerprints) -> list[Side]:
        """Returns the sides whose values are not on record."""
        recorded = self.values.get((case_id, aspect), [])
        return [
            side
            for side, text in found.items()
            if not any(is_same_fingerprint(earlier[side], text) for earlier in recorded)
        ]

    def add(self, case_id: str, aspect: Aspect, found: Fingerprints) -> bool:
        """Puts a case's values on record, beside any that it has. Returns whether they are new."""
        if is_new := bool(self.other_sides(case_id, aspect, found)):
            self.values[case_id, aspect].append(found)
        return is_new

    def text(self) -> str:
        """Returns the file's content."""
        lines: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for (case_id, aspect), recorded in sorted(self.values.items()):
            for found in recorded:
                lines[found["python"], found["cpp"], aspect].append(case_id)
        return "".join("\t".join([*key, *case_ids]) + "\n" for key, case_ids in lines.items())
