from pathlib import Path

import click

from torch_parity.commands import _options
from torch_parity.reports.html import render_html
from torch_parity.reports.junit import render_junit
from torch_parity.reports.markdown import render_markdown
from torch_parity.reports.verdict import judge_run
from torch_parity.results.storage import read_runs
from torch_parity.support.files import refuse_to_overwrite, write_atomically
from torch_parity.support.garbage import without_collecting_garbage

DEFAULT_PAGE = Path("parity-report.html")


@click.command()
@click.argument("files", metavar="RESULTS...", nargs=-1, required=True, type=_options.PATH)
@_options.path(
    "--html", help=f"Write one page that works offline. With no format given: {DEFAULT_PAGE}."
)
@_options.path("--markdown", help="Write a pull request's comment.")
@_options.path("--junit", help="Write JUnit XML.")
@_options.baseline
@without_collecting_garbage(for_good=True)
def command(
    files: tuple[Path, ...],
    html: Path | None,
    markdown: Path | None,
    junit: Path | None,
    baseline: Path | None,
) -> None:
    """Make reports from results files.

    Give several files oldest first: the last is judged, and compared with the one before it.
    Exits 0 once the reports are written, whatever they say.
    """
    if not (html or markdown or junit):
        html = DEFAULT_PAGE
    formats = [(html, render_html), (markdown, render_markdown), (junit, render_junit)]
    wanted = [(path, render) for path, render in formats if path]
    refuse_to_overwrite([*files, baseline], [html, markdown, junit], replacing=None)

    runs = read_runs([*files, baseline] if baseline else files)
    *earlier, last = runs[: len(files)]
    verdict = judge_run(last, runs[-1] if baseline else None, earlier)
    for path, render in wanted:
        write_atomically(path, render(verdict))
        click.echo(f"Wrote {path}", err=True)
