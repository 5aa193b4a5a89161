"""The walk in docs/contributing.md, as a shell runs it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from torch_parity.support import files


def run_shell_blocks(markdown, folder):
    script = "".join(re.findall(r"```sh\n(.*?)```", markdown, re.S))
    search = {"PATH": str(Path(sys.executable).parent), "PYTHONPATH": str(files.ROOT)}
    first = {name: os.pathsep.join([p, os.environ.get(name, p)]) for name, p in search.items()}
    return subprocess.run(
        ["bash", "-ec", f'torch-parity() {{ python -m torch_parity "$@"; }}\n{script}'],
        cwd=folder,
        env=os.environ | first,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def section(heading):
    page = (files.ROOT / "docs/contributing.md").read_text()
    return page.split(f"## {heading}")[1].split("\n## ")[0]


@pytest.fixture(scope="module")
def walked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("walk")
    return run_shell_blocks(section("From nothing to a bug report"), folder), folder / "bug"


@pytest.mark.slow
def test_the_second_walk_ends_in_a_confirmed_fix(tmp_path):
    text = section("From a finding to a confirmed fix")
    done = run_shell_blocks(text, tmp_path)
    assert done.returncode == 0, done.stdout
    assert re.search(r"`(PASSED.*?)`", text)[1] in done.stdout


@pytest.mark.slow
def test_the_walk_ends_in_a_bug_report(walked):
    done, bug = walked
    assert done.returncode == 0, done.stdout
    for said in ("2 cases, 0 known: no faults", "PASSED: no difference", "spatial-sizes: diverge"):
        assert said in done.stdout
    assert {file.name for file in bug.iterdir()} >= {"repro.py", "repro.cpp", "CMakeLists.txt"}
    assert (bug / "report.md").read_text().startswith("# MaxUnpool refuses an output_size")


@pytest.mark.slow
def test_the_reports_commands_show_both_outcomes(walked):
    _, bug = walked
    done = run_shell_blocks((bug / "report.md").read_text(), bug)
    assert re.search(r"^result: float32\[[\d, ]+\] requires_grad strides", done.stdout, re.M)
    assert re.search(r"^raised: .*it has a length of '0'", done.stdout, re.M), done.stdout
    assert done.returncode == 1
