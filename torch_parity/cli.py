"""The `torch-parity` command. Each subcommand is a module in commands/ that defines `command`.

Those modules import torch only inside their functions, so that `--help` stays quick.
"""

import atexit
import errno
import importlib
import io
import os
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import cast

import click

from torch_parity import __version__
from torch_parity.support.errors import ParityError
from torch_parity.support.garbage import without_collecting_garbage


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules([str(Path(__file__).parent / "commands")])
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        with without_collecting_garbage():
            module = importlib.import_module(f"torch_parity.commands.{cmd_name}")
        return cast(click.Command, module.command)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="torch-parity")
def commands() -> None:
    """Make the same calls in PyTorch's Python and C++ frontends, and say where they differ.

    Exit status: 0 the gate passes, 1 it fails, 2 the run could not be made.
    """


def main() -> None:
    """The program. It ends without unloading torch, which takes longer than a few cases."""
    endings: list[SystemExit] = []
    atexit.register(_end_at_once, endings)  # The first to be registered runs last.
    try:
        run_command_line()
    except SystemExit as ending:
        endings.append(ending)  # Its frames hold the results, which need not be freed either.
        raise


def _end_at_once(endings: list[SystemExit]) -> None:
    if endings and isinstance(status := endings[0].code, int):
        with suppress(OSError):  # Python's own ending will report it.
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(status)


def run_command_line() -> None:
    """Runs a command. An error of the user's ends it with status 2 and no traceback."""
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
