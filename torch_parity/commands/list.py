import click

from torch_parity.commands import _options
from torch_parity.run.settings import Settings
from torch_parity.support.text import show_progress


@click.command()
@_options.selectors
@_options.specs
@_options.variants
@_options.samples
def command(**given: object) -> None:
    """List the APIs that have cases, or with a SELECTOR the ids of those cases."""
    from torch_parity.commands._overview import api_table, case_ids
    from torch_parity.run.samples.store import list_samples
    from torch_parity.run.workspace import Workspace

    settings = Settings.read(given)
    workspace = Workspace(settings)
    samples = list_samples(settings.sampled_dtypes, show_progress)
    listing = case_ids if settings.selectors or settings.variants else api_table
    for line in listing(workspace, samples):
        click.echo(line)
