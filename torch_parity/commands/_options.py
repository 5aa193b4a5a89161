"""Options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path

import click

from torch_parity.results.withdrawal import withdraw_named_pass
from torch_parity.run.settings import SAMPLE_DTYPES

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

PATH = click.Path(path_type=Path)


class WritesResults(click.Command):
    """A command that writes a verdict to `--json`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Withdraws an earlier pass first, since even a misspelt flag must not leave one."""
        if set(ctx.help_option_names).isdisjoint(args) and not ctx.resilient_parsing:
            withdraw_named_pass(args)
        return super().parse_args(ctx, args)


def _workers(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text not in (None, "auto", "logical") and not str(text).isdecimal():
        raise click.BadParameter(f"'{text}' is neither a number nor 'auto'")
    return text


def processes(workers: str | None) -> int:
    """Returns the number of processes that `-n` asks for."""
    if workers is None or workers.isdecimal():
        return max(int(workers or 1), 1)
    from torch_parity.support.machine import usable_cpus

    return usable_cpus()


def path(*names: str, help: str, metavar: str = "FILE", multiple: bool = False) -> Decorator:
    """Makes an option that names a file or a folder."""
    help += " Repeatable." * multiple
    return click.option(*names, type=PATH, metavar=metavar, multiple=multiple, help=help)


def together(*options: Decorator) -> Decorator:
    """Applies several options, in this order in the help."""
    return lambda command: functools.reduce(lambda done, add: add(done), options[::-1], command)


workers = click.option(
    "-n", "workers", callback=_workers, metavar="WORKERS", help="Number of processes, or 'auto'."
)
selectors = click.argument("selectors", nargs=-1, metavar="[SELECTOR]...")
specs = path("--specs", metavar="PATH", multiple=True, help="Replace the bundled specs.")
libtorch = path("--libtorch", metavar="DIR", help="Use this libtorch, not the installed torch's.")
_known = path("--known", metavar="PATH", multiple=True, help="Also use these known divergences.")
workspace = together(specs, _known, libtorch)
samples = together(
    click.option("--samples", is_flag=True, help="Add PyTorch's own test samples."),
    click.option(
        "--sample-dtype",
        "sample_dtypes",
        multiple=True,
        type=click.Choice(SAMPLE_DTYPES),
        metavar="DTYPE",
        help="Take the samples in this dtype, in place of float32. Repeatable.",
    ),
)
variants = click.option(
    "--variants",
    is_flag=True,
    help="Include the cases' derived variants. A run of the bundled specs always has them.",
)
results_file = path("--json", "results_file", help="Write the results to this file.")
baseline = path("--baseline", help="Do not fail on what these earlier results already showed.")
device = click.option("--device", default="cpu", help="Run on cpu (the default), cuda or cuda:N.")
