from functools import partial
from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.run.settings import Settings
from torch_parity.support.files import refuse_to_overwrite, write_atomically
from torch_parity.support.text import show_progress

_output = partial(click.option, type=_options.PATH, is_flag=False, metavar="[FILE]")


@click.command()
@_options.selectors
@_options.workspace
@_options.samples
@_options.workers
@_output("--json", "json_file", flag_value="-", help="Write JSON. Default: standard output.")
@_output("--tracker", flag_value="parity-tracker.md", help="Write PyTorch's parity tracker table.")
def command(
    workers: str | None, json_file: Path | None, tracker: Path | None, **given: object
) -> None:
    """Run the cases and say what they cover: APIs, options, defaults and documentation.

    An option counts only if some case fails when it is withheld from C++.
    """
    settings = Settings.read(given | {"variants": True})
    to_stdout = [path for path in (json_file, tracker) if str(path) == "-"]
    outputs = [path for path in (json_file, tracker) if path not in to_stdout]
    refuse_to_overwrite([*settings.specs, *settings.known], outputs, replacing=None)
    from torch_parity.commands.coverage import text
    from torch_parity.commands.coverage.measure import measure
    from torch_parity.kinds import supported_apis
    from torch_parity.run.suite import Suite

    suite = Suite(settings, apis=() if settings.specs else supported_apis())
    suite.refuse_ports("`coverage`")
    coverage = measure(suite, _options.processes(workers), show_progress)
    if not to_stdout:
        click.echo("\n".join(text.coverage_lines(coverage)))
    as_json = coverage.model_dump_json(indent=1) + "\n"
    for path, content in ((json_file, as_json), (tracker, text.tracker(coverage))):
        if path in to_stdout:
            click.echo(content, nl=False)
        elif path:
            write_atomically(path, content)
