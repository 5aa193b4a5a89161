import sys
from pathlib import Path
from typing import get_args

import click

from torch_parity.commands import _options
from torch_parity.commands.accept.acceptance import Acceptance, StalePolicy
from torch_parity.commands.accept.recording import record_values
from torch_parity.results.storage import read_results
from torch_parity.support.files import SPECS, refuse_to_overwrite
from torch_parity.support.text import count, one_line

_DEFAULT_LIST = Path("parity-known.yaml")


@click.command()
@click.argument("results", type=_options.PATH)
@_options.path("--into", help=f"Add the drafts to this list. Default: {_DEFAULT_LIST}.")
@click.option(
    "--stale",
    type=click.Choice(get_args(StalePolicy)),
    default="keep-older",
    show_default=True,
    help="Keep a stale entry for versions older or newer than this run's, or remove it.",
)
@click.option(
    "--record", is_flag=True, help="Only put the run's values on record for the bundled entries."
)
def command(results: Path, into: Path | None, stale: StalePolicy, record: bool) -> None:
    """Draft known entries for a run's new findings, and retire its stale ones.

    Each draft needs a reason before it loads. Exits 1 if a failure is left that no entry can
    record.
    """
    run = read_results(results)
    if run.environment.patch:
        click.echo("Nothing to write: the run had a patch, and entries are of the stock libtorch.")
        sys.exit(0 if run.passed else 1)
    if record:
        click.echo("\n".join(record_values(run)) or "Nothing to record.")
        return
    into = into or _DEFAULT_LIST
    refuse_to_overwrite([results], [into], replacing="specs")
    acceptance = Acceptance(run, into, stale)
    written = acceptance.write()
    for line in (*acceptance.done, *(f"left: {text}" for text in acceptance.left)):
        click.echo(one_line(line, 400))
    click.echo(f"Wrote {', '.join(map(str, written))}." if written else "Nothing to write.")
    if acceptance.drafted:
        drafts = count(acceptance.drafted, "draft")
        then = f"then run with --known {into}"
        if into.resolve().is_relative_to(SPECS):
            then = "add `harm` and `source`, then run `make docs`"
        click.echo(f"Replace the TODO in {drafts} with the reason, {then}.")
    sys.exit(1 if acceptance.left else 0)
