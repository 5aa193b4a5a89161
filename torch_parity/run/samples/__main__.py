"""The generating process: `python -m torch_parity.run.samples DTYPE FILE` fills a store."""

import sqlite3
import sys
import warnings
from collections.abc import Iterator
from contextlib import closing

import torch

from torch_parity.cases.case import FunctionArgument
from torch_parity.run.samples.calls import Unpassable
from torch_parity.run.samples.conversion import Namer, case_of
from torch_parity.run.samples.databases import all_samples
from torch_parity.run.samples.packing import pack
from torch_parity.support.errors import ParityError


def _rows(dtype: torch.dtype) -> Iterator[tuple[str, str, str, str, bytes]]:
    namer = Namer()
    for sample in all_samples(dtype):
        if (case_id := namer.id_of(sample)) is None:
            continue
        try:
            case = case_of(sample, case_id)
        except Unpassable as reason:
            yield case_id, sample.api, "", str(reason), b""
        else:
            functions = (v.api for v in case.options.values() if isinstance(v, FunctionArgument))
            yield case_id, sample.api, " ".join(functions), "", pack(case)


def main() -> int:
    """Generates the samples, and returns the exit status."""
    dtype, file = sys.argv[1:]
    del sys.argv[1:]  # PyTorch's test package reads the command line in some versions.
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    # Some samples are `torch.empty`, which this fills with NaN or the largest integer.
    torch._C._set_deterministic_algorithms(True, warn_only=True)
    try:
        with closing(sqlite3.connect(file)) as store, store:
            rows = _rows(getattr(torch, dtype))
            store.execute("CREATE TABLE samples (id PRIMARY KEY, api, functions, skip, packed)")
            store.executemany("INSERT INTO samples VALUES (?, ?, ?, ?, ?)", rows)
    except ParityError as error:
        print(error, file=sys.stderr)
        return 2
    except sqlite3.Error as error:
        print(f"cannot write {file}: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
