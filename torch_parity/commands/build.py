from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.run.settings import Settings


@click.command()
@_options.libtorch
def command(libtorch: Path | None) -> None:
    """Compile all of the C++ side now, so that later runs need not."""
    from torch_parity.run.suite import Suite

    suite = Suite(Settings(libtorch=libtorch))
    harness = suite.build(click.echo).harness
    for key, message in harness.broken.items():
        click.echo(f"does not compile: {key}: {message}")
    click.echo(f"up to date for libtorch {suite.environment.libtorch}: {harness.program}")
