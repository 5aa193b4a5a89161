import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass

import pytest

from torch_parity import files
from torch_parity.settings import Settings
from torch_parity.suite.execution import Execution
from torch_parity.suite.suite import Suite


@pytest.fixture(autouse=True)
def outside_github_actions(monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.fixture
def spec_file(tmp_path):
    def write(text, name="spec.yaml"):
        path = tmp_path / name
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return path

    return write


@pytest.fixture(scope="session")
def executing():
    """Starts the real harness for some settings, in this process, and stops it at the end."""
    started = []

    def start(**settings):
        suite = Suite(Settings(**settings))
        started.append(Execution(suite, suite.build(suite.chosen.sources(), print)))
        return started[-1]

    yield start
    for execution in started:
        execution.close()


@pytest.fixture
def run_spec(spec_file, executing):
    """A spec's text in, its results by case name out."""

    def run(text, **settings):
        execution = executing(specs=[spec_file(text)], **settings)
        chosen = execution.suite.chosen
        results = [execution.written(case) for case in chosen.written.values()]
        results += [result for api in chosen.apis() for result in execution.variants(api)]
        execution.close()
        return {result.id.partition("/")[2]: result for result in results}

    return run


@dataclass
class Finished:
    status: int
    output: str
    results: dict | None

    @property
    def cases(self):
        return {case["id"]: case for case in self.results["cases"]}


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in `tmp_path`. What it writes to out.json comes back as `results`."""

    def run(*arguments, env=None):
        results_file = tmp_path / "out.json"
        results_file.unlink(missing_ok=True)
        env = os.environ | (env or {})
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(files.ROOT), env.get("PYTHONPATH")]))
        done = subprocess.run(
            [sys.executable, "-m", "torch_parity", *map(str, arguments)],
            cwd=tmp_path,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        results = json.loads(results_file.read_text()) if results_file.exists() else None
        return Finished(done.returncode, done.stdout, results)

    return run
