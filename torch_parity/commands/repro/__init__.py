import re
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from torch_parity.commands import _options
from torch_parity.support.errors import ParityError
from torch_parity.support.files import write_atomically
from torch_parity.reports.wording import printable
from torch_parity.run.settings import Settings


@click.command()
@click.argument("case")
@click.option("--output", type=_options.PATH, metavar="DIR", help="Default: repro-CASE.")
@click.option(
    "--from",
    "search",
    type=_options.PATH,
    metavar="FILE",
    help="Take CASE from the results of `explore --json FILE`.",
)
@_options.specs
@_options.samples
@_options.sample_dtypes
@_options.known
@_options.libtorch
@click.option("--device", default="cpu", show_default=True, help="cpu, cuda or cuda:N.")
def command(case: str, output: Path | None, search: Path | None, **given: Any) -> None:
    """Write a standalone repro.py and repro.cpp for one case, and a bug report.

    CASE is an id, as `run` and `list` print it. Exits 0 whatever the case shows.
    """
    from torch_parity.commands.repro.folder import reproducer_files
    from torch_parity.commands.repro.observed import chosen_cases, found_spec, observe, require_one_case
    from torch_parity.run.execution import Execution
    from torch_parity.run.suite import Suite

    def progress(message: str) -> None:
        click.echo(f"torch-parity: {message}", err=True)

    words = re.findall(r"\w+", case.removeprefix("torch."), re.ASCII)
    folder = output or Path("-".join(["repro", *words])[:120])
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ParityError(f"{folder} exists; remove it, or name another folder with --output")
    given["samples"] |= "/sample-" in case and not given["specs"]
    with tempfile.TemporaryDirectory() as scratch:
        if search:
            write_atomically(spec := Path(scratch, "found.yaml"), found_spec(search, case))
            given["specs"] += (spec,)
        suite = Suite(Settings(selectors=[case], variants=True, **given), progress)
    suite.refuse_ports("`repro`")
    require_one_case(suite)
    with closing(Execution(suite, suite.build(suite.chosen.sources(), progress))) as execution:
        observed = observe(next(chosen_cases(execution)), execution)
    made = reproducer_files(observed, suite)
    for name, content in made.items():
        write_atomically(folder / name, content)
    click.echo(printable(f"{observed.case.id}: {observed.result.status}"))
    click.echo(f"Wrote {folder}: {', '.join(made)}")
