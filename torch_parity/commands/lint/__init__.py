import sys
from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.run.settings import Settings
from torch_parity.support.errors import FaultList
from torch_parity.support.text import count, printable


@click.command()
@click.argument("paths", nargs=-1, type=_options.PATH, metavar="[PATH]...")
@_options.libtorch
@click.option("--schema", is_flag=True, help="Print the JSON Schema of spec files instead.")
def command(paths: tuple[Path, ...], libtorch: Path | None, schema: bool) -> None:
    """Check specs and known lists without building anything.

    A PATH is a file or a folder; with none, the bundled specs. Exits 2 if any has a fault.
    A name in a known entry that matches nothing is a warning.
    """
    if schema:
        from torch_parity.spec.schema import SCHEMA_FILE

        click.echo(SCHEMA_FILE.read_text("utf-8"), nl=False)
        return
    from torch_parity.commands.lint.checks import lint
    from torch_parity.run.workspace import Workspace

    faults = FaultList()
    workspace = Workspace(Settings(specs=list(paths), libtorch=libtorch), faults)
    for warning in lint(workspace, faults):
        click.echo(f"warning: {printable(warning)}", err=True)
    for fault in faults:
        click.echo(f"error: {printable(fault)}", err=True)
    library, verdict = workspace.library, count(len(faults), "fault") if faults else "no faults"
    click.echo(
        f"{count(len(library.files), 'file')}, {count(len(library.cases), 'case')}, "
        f"{len(library.entries):,} known: {verdict}"
    )
    sys.exit(2 if faults else 0)
