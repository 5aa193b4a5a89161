import math
import sys

import click

from torch_parity.commands import _options
from torch_parity.results.storage import write_results
from torch_parity.results.withdrawal import withdraw_pass
from torch_parity.run.settings import Settings
from torch_parity.support.errors import ParityError
from torch_parity.support.text import show_progress


@click.command()
@_options.selectors
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=60,
    show_default=True,
    metavar="S",
    help="How long to search, once the harness is built.",
)
@click.option(
    "--seed",
    type=int,
    default=0,
    show_default=True,
    metavar="N",
    help="Random seed for the search.",
)
@_options.workspace
@_options.workers
@_options.results_file
def command(seconds: float, seed: int, workers: str | None, **given: object) -> None:
    """Search beyond the written cases, on all cores, for differences that are not on record.

    Each finding is shrunk and printed as a case; the output is a spec file that `run` takes.
    """
    if not math.isfinite(seconds):
        raise ParityError(f"--seconds is {seconds}; expected a finite number")
    settings = Settings.read(given | {"variants": True})
    withdraw_pass(settings.results_file)
    from torch_parity.commands.explore.search import explore
    from torch_parity.commands.explore.text import search_text
    from torch_parity.run.suite import Suite

    suite = Suite(settings)
    processes = _options.processes(workers or "auto")
    search, results = explore(suite, seconds, seed, processes, show_progress)
    click.echo(search_text(search, results), nl=False)
    if settings.results_file:
        write_results(results, settings.results_file)
    if results.complete and not results.ran_cases:
        raise ParityError(
            "nothing was tried: no selected case returns in Python and can run in C++"
        )
    sys.exit(0 if results.passed else 1)
