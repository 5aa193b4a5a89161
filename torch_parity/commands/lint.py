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
    A name in a known entry that matches nothing is a warning. Advice names what could hide a
    further fault.
    """
    if schema:
        from torch_parity.spec.schema import SCHEMA_FILE

        click.echo(SCHEMA_FILE.read_text("utf-8"), nl=False)
        return
    from torch_parity.run.entry_warnings import advice, entry_warnings, spec_warnings
    from torch_parity.run.validation import check_entry
    from torch_parity.run.workspace import Workspace

    faults = FaultList()
    workspace = Workspace(Settings(specs=list(paths), libtorch=libtorch), faults)
    library, merged, has_unread_files = workspace.library, workspace.merged, bool(faults)
    for case in library.cases.values():
        with faults.collecting():
            list(workspace.checked([case], varied=[case.id]))
    if not has_unread_files:  # An entry's example may be in one of them.
        for entry in library.entries.values():
            with faults.collecting():
                check_entry(entry, merged)
        of_entries = entry_warnings(workspace, library.entries)
        for warning in (*of_entries, *dict.fromkeys(spec_warnings(library.specs))):
            click.echo(f"warning: {printable(warning)}", err=True)
    for text in dict.fromkeys(advice(workspace)):
        click.echo(f"advice: {printable(text)}", err=True)
    for fault in faults:
        click.echo(f"error: {printable(fault)}", err=True)
    read = f"{count(len(library.files), 'file')}, {count(len(library.cases), 'case')}"
    verdict = count(len(faults), "fault") if faults else "no faults"
    click.echo(f"{read}, {len(library.entries):,} known: {verdict}")
    sys.exit(2 if faults else 0)
