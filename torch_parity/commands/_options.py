"""Options that several commands share."""

import os
from pathlib import Path

import click

from torch_parity.run.settings import SAMPLE_DTYPES

PATH = click.Path(path_type=Path)


def _workers(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text not in (None, "auto", "logical") and not str(text).isdecimal():
        raise click.BadParameter(f"'{text}' is neither a number nor 'auto'")
    return text


def processes(workers: str | None) -> int:
    if workers is None or workers.isdecimal():
        return max(int(workers or 1), 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


workers = click.option(
    "-n",
    "workers",
    callback=_workers,
    metavar="WORKERS",
    help="Number of processes, or 'auto' for one per core.",
)
selectors = click.argument("selectors", nargs=-1, metavar="[SELECTOR]...")
specs = click.option(
    "--specs",
    multiple=True,
    type=PATH,
    help="Take this spec file or folder instead of the bundled specs. Repeatable.",
)
samples = click.option("--samples", is_flag=True, help="Add PyTorch's own test samples.")
sample_dtypes = click.option(
    "--sample-dtype",
    "sample_dtypes",
    multiple=True,
    type=click.Choice(SAMPLE_DTYPES),
    metavar="DTYPE",
    help="Take the samples in this dtype, in place of float32. Repeatable.",
)
known = click.option(
    "--known", multiple=True, type=PATH, help="Also use this list of known divergences. Repeatable."
)
libtorch = click.option(
    "--libtorch",
    type=PATH,
    metavar="DIR",
    help="Use this libtorch instead of the one in the installed torch.",
)
results_file = click.option(
    "--json", "results_file", type=PATH, metavar="FILE", help="Write the results to this file."
)


device = click.option(
    "--device", default="cpu", show_default=True, help="Run on cpu, cuda or cuda:N."
)
