import shlex
import sys
from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.run.settings import Settings
from torch_parity.support.errors import ParityError
from torch_parity.support.files import write_atomically


@click.command()
@click.argument("api")
@_options.path(
    "--output", help="File to write. Default: the last part of the API's name, with .yaml."
)
@_options.libtorch
def command(api: str, output: Path | None, libtorch: Path | None) -> None:
    """Write a first spec for an API, with option domains and a case that Python accepts.

    Exits 1, after writing the file, if Python refuses all guessed arguments.
    """
    from torch_parity.commands.new.scaffold import draft_spec
    from torch_parity.frontends.python import resolve
    from torch_parity.run.validation import require_supported
    from torch_parity.run.workspace import Workspace

    workspace = Workspace(Settings(libtorch=libtorch))
    name, *others = [api] if resolve(api) is not None else workspace.apis_named(api)
    if others:
        raise ParityError(f"'{api}' names several APIs; choose one: {', '.join([name, *others])}")
    require_supported(name, None)
    file = output or Path(f"{name.rpartition('.')[2]}.yaml")
    if file.is_file() or file.is_dir():
        raise ParityError(f"{file} exists; name another file with --output")
    draft = draft_spec(name, workspace.catalog)
    write_atomically(file, draft.text(file))
    if not draft.returns:
        click.echo(f"Wrote {file}, but Python refuses every guess at the arguments; mend them.")
        sys.exit(1)
    click.echo(f"Wrote {file}. Next: torch-parity run --variants --specs {shlex.quote(str(file))}")
