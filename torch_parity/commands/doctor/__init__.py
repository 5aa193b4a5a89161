import sys
from pathlib import Path

import click

from torch_parity.commands import _options


@click.command()
@_options.libtorch
def command(libtorch: Path | None) -> None:
    """Say what a run would use, and what to do about anything that is not there.

    Exits 2 if a run could not be made.
    """
    from torch_parity.commands.doctor.diagnosis import diagnose

    failed = []
    for subject, state, text in diagnose(libtorch):
        click.echo(f"{state:<5} {subject:<9} {text}")
        failed += [subject] if state == "FAIL" else []
    click.echo(f"Not ready: {', '.join(failed)}." if failed else "Ready to run.")
    sys.exit(2 if failed else 0)
