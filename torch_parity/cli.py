"""The `torch-parity` command. Each subcommand is a module here that defines `command`.

Those modules import torch only inside their functions, so that `--help` stays quick.
"""

import atexit
import builtins
import errno
import gc
import importlib
import io
import pkgutil
import sys

import click

from torch_parity import __version__
from torch_parity.support.errors import ParityError


class _Commands(click.Group):
    # Here `list` is the subcommand's module, once that is imported.
    def list_commands(self, ctx: click.Context) -> builtins.list[str]:
        return sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="torch-parity")
def commands() -> None:
    """Make the same calls in PyTorch's Python and C++ frontends, and say where they differ.

    Exit status: 0 the gate passes, 1 it fails, 2 the run could not be made.
    """


def main() -> None:
    atexit.register(gc.freeze)  # Else Python ends by searching all of torch's objects for garbage.
    if isinstance(sys.stdout, io.TextIOWrapper):  # A case's name may be beyond the locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        commands(prog_name="torch-parity")
    except ParityError as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        place = error.filename2 or error.filename or "a temporary file"
        click.echo(f"error: cannot write {place}: {error.strerror}", err=True)
        sys.exit(2)
