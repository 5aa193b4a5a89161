"""One HTML page that needs no other file. Its scripts draw everything but the verdict from data."""

import base64
import gzip
import hashlib
from pathlib import Path

import jinja2
from pydantic_core import to_json

from torch_parity.reports.page_data import case_data, overview_data
from torch_parity.reports.patch import patch_lines
from torch_parity.reports.verdict import Verdict
from torch_parity.reports.wording import conclusion, versions
from torch_parity.results.case_result import ASPECTS
from torch_parity.results.harm import HARMS
from torch_parity.support.text import count

ASSETS = Path(__file__).parent / "page"
SCRIPTS = (
    "elements", "data", "address", "filters", "planes", "layers", "causes", "case", "groups",
    "runs", "map", "views", "main",
)  # fmt: skip


def render_html(verdict: Verdict) -> str:
    """Writes the page."""
    script = "\n".join(_read(f"{name}.js") for name in SCRIPTS)
    style = _read("page.css")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    results, changes = verdict.results, verdict.changes
    cases = gzip.compress(case_data(verdict), compresslevel=6, mtime=0)
    return environment.get_template("page.html.j2").render(
        verdict=verdict,
        versions=versions(results),
        patch="\n".join(patch_lines(results)),
        cases=count(len(results.cases), "case"),
        apis=count(len({case.api for case in results.cases}), "API"),
        covered=f"{len(results.covered_apis):,}",
        since=f"Since {versions(changes.old)}. {conclusion(changes)}" if changes else "",
        aspects=ASPECTS,
        harms=HARMS,
        # With no "<" in it, no text can end the element that holds the data.
        data=to_json(overview_data(verdict)).decode().replace("<", "\\u003c"),
        case_data=base64.b64encode(cases).decode(),
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
    )


def _read(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
