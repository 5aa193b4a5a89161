import sys
from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.reports.changes_text import describe_changes
from torch_parity.results.changes import compare_runs
from torch_parity.results.gate import passes_with
from torch_parity.results.storage import read_runs
from torch_parity.support.garbage import without_collecting_garbage


@click.command()
@click.argument("old", type=_options.PATH)
@click.argument("new", type=_options.PATH)
@click.option("--all", "everything", is_flag=True, help="List every case, not the first few.")
@without_collecting_garbage(for_good=True)
def command(old: Path, new: Path, everything: bool) -> None:
    """Compare two results files case by case.

    Exits 1 on a regression: a new failure or problem, a failure that shows in a new way, a known
    finding with other values, a case that compares less than it did, any error, or an incomplete
    NEW run.
    """
    changes = compare_runs(*read_runs([old, new]))
    click.echo(describe_changes(changes, everything=everything))
    sys.exit(0 if passes_with(changes) else 1)
