import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from helpers.results_factory import case, difference, results
from packaging.requirements import Requirement

from torch_parity.results.model import Selection, Shard
from torch_parity.results.storage import write_results
from torch_parity.support.files import ROOT

WORKFLOW = ROOT / "examples/github/parity.yml"


@pytest.mark.slow
def test_actionlint_accepts_it():
    assert shutil.which("actionlint"), "install actionlint, for example from conda-forge"
    assert subprocess.run(["actionlint", WORKFLOW]).returncode == 0


@pytest.mark.parametrize(("status", "findings"), [("match", []), ("diverge", [difference()])])
def test_its_report_step_fails_when_any_version_does(tmp_path, status, findings):
    for version, only in {"2.9.1": case(status, *findings), "2.13.0": case()}.items():
        selection = Selection(shard=Shard(index=1, count=1))
        run = results(only, version=version, selection=selection)
        write_results(run, tmp_path / "shards" / version / "1.json")
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["report"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name") == "Merge and report")

    command = f'torch-parity() {{ "{sys.executable}" -m torch_parity "$@"; }}\n{script}'
    environment = os.environ | {"GITHUB_STEP_SUMMARY": "summary.md", "PYTHONPATH": str(ROOT)}
    step = subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=tmp_path, env=environment)

    assert step.returncode == len(findings)
    summary = Path(tmp_path, "summary.md").read_text()
    assert summary.index("2.9.1") < summary.index("2.13.0")
    assert (tmp_path / "report/index.html").exists()


def test_its_report_job_installs_all_that_it_imports_and_no_torch(tmp_path):
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["report"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name", "").startswith("Install"))
    installed = set(script.splitlines()[0].split()[2:])
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {Requirement(text).name for text in declared} - installed
    absent = [{"pyyaml": "yaml", "pytest-xdist": "xdist"}.get(name, name) for name in names]
    assert "torch" in absent
    write_results(
        results(case(), selection=Selection(shard=Shard(index=1, count=1))), tmp_path / "1.json"
    )
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); import torch_parity.__main__"
    for command in ("merge 1.json --json all.json", "report all.json --html a --markdown b"):
        subprocess.run([sys.executable, "-c", code, *command.split()], cwd=tmp_path, check=True)
    assert "The gate passes" in (tmp_path / "b").read_text()
