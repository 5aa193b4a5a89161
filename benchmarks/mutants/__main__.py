"""The command line of `make mutants`."""

import sys
import time
from collections.abc import Sequence

import click

from torch_parity.run.settings import Settings
from torch_parity.run.workspace import Workspace
from torch_parity.support.errors import ParityError, did_you_mean

from .cpp_copy import compiling
from .cpp_mutants import CppMutant, cpp_mutants
from .labels import read_labels
from .mutant import Mutant, shuffled, take
from .python_functions import shared_functions
from .python_mutants import python_mutants
from .report import meets_target, report
from .running import run_mutants

_COUNT = click.IntRange(min=0)
_CANDIDATES_PER_MUTANT = 3  # Many do not compile, and each further check reads the headers again.


@click.command(context_settings={"show_default": True})
@click.argument("ids", nargs=-1)
@click.option("--seed", default=2026, help="Random seed for the sample.")
@click.option("--python", default=400, type=_COUNT, help="Python mutants that no rule excuses.")
@click.option("--cpp", default=150, type=_COUNT, help="C++ mutants that no rule excuses.")
@click.option("-n", "workers", default=2, type=click.IntRange(min=1), help="Worker processes.")
@click.option("--api", "selectors", multiple=True, help="Run only this API's cases. Repeatable.")
def main(
    ids: Sequence[str], seed: int, python: int, cpp: int, workers: int, selectors: Sequence[str]
) -> None:
    """Runs the gate against a sample of mutants, or against those with these IDS."""
    started = time.monotonic()

    def progress(text: str) -> None:
        click.echo(f"{time.monotonic() - started:4.0f} s  {text}", err=True)

    try:
        workspace = Workspace(Settings())
        in_python = list(python_mutants(shared_functions(workspace)))
        in_cpp = list(cpp_mutants(workspace.libtorch))
        progress(f"there are {len(in_python):,} Python and {len(in_cpp):,} C++ candidates")
        labels = read_labels()
        if unmatched := labels.keys() - {mutant.id for mutant in (*in_python, *in_cpp)}:
            progress(f"{len(unmatched):,} labels name no mutant of this torch")
        mutants: list[Mutant] = _named(ids, [*in_python, *in_cpp], workspace)
        if not ids:
            mutants += take(shuffled(in_python, seed), python)
        if not ids and cpp:
            step = cpp * _CANDIDATES_PER_MUTANT
            mutants += take(compiling(workspace.libtorch, shuffled(in_cpp, seed), step), cpp)
        if not mutants:
            raise ParityError("no mutant is selected")
        outcomes = run_mutants(workspace, mutants, labels, progress, workers, selectors, bool(ids))
    except ParityError as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
    click.echo("\n".join(report(outcomes)))
    sys.exit(0 if meets_target(outcomes) else 1)


def _named(ids: Sequence[str], mutants: Sequence[Mutant], workspace: Workspace) -> list[Mutant]:
    """Returns the mutants with these ids. Raises if one is unknown or does not compile."""
    by_id = {mutant.id: mutant for mutant in mutants}
    for name in ids:
        if name not in by_id:
            raise ParityError(f"no mutant '{name}'{did_you_mean(name, by_id)}")
    named = [by_id[name] for name in dict.fromkeys(ids)]
    in_cpp = [mutant for mutant in named if isinstance(mutant, CppMutant)]
    if rejected := set(in_cpp) - set(compiling(workspace.libtorch, in_cpp, len(ids) or 1)):
        raise ParityError(f"the mutant {min(mutant.id for mutant in rejected)} does not compile")
    return named


if __name__ == "__main__":
    main()
