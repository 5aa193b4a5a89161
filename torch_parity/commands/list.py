from typing import Any

import click

from torch_parity.commands import _options
from torch_parity.run.settings import Settings


@click.command()
@_options.selectors
@_options.specs
@click.option("--variants", is_flag=True, help="List the derived variants' ids too.")
@_options.samples
@_options.sample_dtypes
def command(**given: Any) -> None:
    """List the APIs that have cases, or with a SELECTOR the ids of those cases."""
    from torch_parity.commands._overview import api_table, case_ids
    from torch_parity.run.workspace import Shelf
    from torch_parity.run.samples.store import list_samples

    settings = Settings(**given)
    shelf = Shelf(settings)
    samples = list_samples(settings.sampled_dtypes, lambda text: click.echo(text, err=True))
    listing = case_ids if settings.selectors or settings.variants else api_table
    for line in listing(shelf, samples):
        click.echo(line)
