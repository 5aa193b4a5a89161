"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)

selectors = click.argument("selectors", nargs=-1, metavar="[SELECTOR]...")
specs = click.option(
    "--specs",
    multiple=True,
    type=PATH,
    help="Take this spec file or folder instead of the bundled specs. Repeatable.",
)
known = click.option(
    "--known",
    multiple=True,
    type=PATH,
    help="A list of known divergences beside the bundled one. Repeatable.",
)
libtorch = click.option(
    "--libtorch", type=PATH, metavar="DIR", help="A libtorch other than the installed torch's."
)
results_file = click.option(
    "--json", "results_file", type=PATH, metavar="FILE", help="Write the results here."
)
