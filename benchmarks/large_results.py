"""Multiplies a real run's cases, to time the commands that read results.

`python benchmarks/large_results.py RESULTS CASES` writes old.json, new.json and shard-N.json here.
"""

import itertools
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from torch_parity.results.case_result import CaseResult
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Shard
from torch_parity.results.storage import read_results, write_results

SHARDS = 4
_ONE_LOST_IN = 1000


def _copies(cases: list[CaseResult]) -> Iterator[CaseResult]:
    for copy in itertools.count():
        yield from (replace(c, id=CaseId(c.id.replace("/", f"/{copy}-", 1))) for c in cases)


def main(source: Path, count: int) -> None:
    run = read_results(source)
    run.cases = sorted(itertools.islice(_copies(run.cases), count), key=lambda case: case.id)
    write_results(run, Path("old.json"))
    by_api = list(run.cases_by_api().values())
    for index in range(SHARDS):
        cases = [case for of_api in by_api[index::SHARDS] for case in of_api]
        selection = replace(run.selection, shard=Shard(index=index + 1, count=SHARDS))
        write_results(replace(run, cases=cases, selection=selection), Path(f"shard-{index}.json"))
    # So that `diff` has regressions to report.
    for case in run.cases[::_ONE_LOST_IN]:
        case.status, case.compared = "skip", []
    write_results(run, Path("new.json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
