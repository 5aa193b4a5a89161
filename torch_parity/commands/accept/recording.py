"""Adds the values that a run found to the records of the bundled known entries."""

import functools
from collections import Counter
from collections.abc import Iterator

from torch_parity.check.records import Record
from torch_parity.results.model import Results
from torch_parity.support import files
from torch_parity.support.errors import ParityError
from torch_parity.support.text import count


def record_values(results: Results) -> Iterator[str]:
    """Records each finding that fails only for its values, and yields a line for each entry."""
    if not files.IS_CHECKOUT:
        raise ParityError("--record edits the bundled entries, so it needs a checkout")
    record_of, added = functools.cache(Record), Counter[str]()
    for case in results.cases:
        for name, aspect in dict.fromkeys((d.departs_from, d.aspect) for d in case.differences):
            if name:
                added[name] += record_of(name).add(case.id, aspect, case.fingerprints[aspect])
    for name, number in sorted((+added).items()):
        files.write_atomically(record_of(name).path, record_of(name).text())
        yield f"recorded {count(number, 'set')} of values for {name}"
