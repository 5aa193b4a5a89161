import sys
from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.reports.verdict import judge_run
from torch_parity.results.merge import merge_shards
from torch_parity.results.storage import read_results, write_results
from torch_parity.support.files import refuse_to_overwrite
from torch_parity.support.garbage import without_collecting_garbage
from torch_parity.support.text import count


@click.command(cls=_options.WritesResults)
@click.argument("shards", nargs=-1, required=True, type=_options.PATH)
@click.option(
    "--json",
    "output",
    required=True,
    metavar="FILE",
    type=_options.PATH,
    help="Where to write the merged results.",
)
@without_collecting_garbage(for_good=True)
def command(shards: tuple[Path, ...], output: Path) -> None:
    """Join the results of `run --shard I/N` into one file.

    Refuses missing, duplicate and mismatched shards. Exits 1, after writing the file, if the
    merged run fails the gate.
    """
    refuse_to_overwrite(shards, [output])
    merged = merge_shards([(path, read_results(path)) for path in shards])
    write_results(merged, output)
    verdict = judge_run(merged)
    click.echo(f"Wrote {output}: {count(len(merged.cases), 'case')}, {count(len(shards), 'shard')}")
    click.echo(f"{verdict.headline}. {verdict.summary}")
    sys.exit(0 if verdict.passed else 1)
