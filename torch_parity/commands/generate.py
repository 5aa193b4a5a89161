from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.run.settings import Settings
from torch_parity.support.text import count


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@_options.selectors
@_options.workspace
@_options.variants
def command(folder: Path, **given: object) -> None:
    """Write the pytest files and the C++ adapters into DIR, to be read. Nothing is compiled.

    A SELECTOR is a case id, an API's full name, its last part (Tanh) or a glob. Files that an
    earlier `generate` wrote in DIR are replaced or removed.
    """
    from torch_parity.cases.variants import variant_named
    from torch_parity.run.session.emitting import render_adapters, render_tests, write_emitted
    from torch_parity.run.session.planning import plan_tests
    from torch_parity.run.suite import Suite

    suite = Suite(Settings.read(given))
    for name, written in suite.chosen.single_variants.items():
        if not suite.skip_reason(written):
            variant_named(name, suite.derived(written))
    tests, adapters = render_tests(plan_tests(suite))[0], render_adapters(suite)
    write_emitted(tests | adapters, folder, ["test_spec_*.py", "adapters/*.cpp"])
    made = f"{count(len(tests), 'test file')} and {count(len(adapters), 'C++ file')}"
    click.echo(f"Wrote {made} to {folder}")
