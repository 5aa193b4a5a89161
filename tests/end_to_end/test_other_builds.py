"""Other compilers and releases.

$TORCH_PARITY_TEST_PYTHON names the Python of an environment with another release of torch and with
torch-parity's dependencies.
"""

import os
import shutil
import subprocess

import psutil
import pytest

from torch_parity.results.storage import read_results
from torch_parity.support import files

pytestmark = pytest.mark.slow

APIS = ["F.max_unpool2d", "F.softplus", "F.interpolate"]
CLANG = {"CXX": "clang++"}

needs_clang = pytest.mark.skipif(shutil.which("clang++") is None, reason="needs clang++")


@pytest.fixture(scope="module")
def other_python():
    if not (python := os.environ.get("TORCH_PARITY_TEST_PYTHON")):
        pytest.skip("set $TORCH_PARITY_TEST_PYTHON to a Python with another torch")
    return python


@pytest.fixture(scope="module")
def other_torch(other_python):
    """Its version and its folder."""
    code = "import torch; print(torch.__version__, torch.__path__[0])"
    return subprocess.check_output([other_python, "-c", code], text=True).strip().split(" ", 1)


def test_python_against_another_libtorch(cli, other_torch):
    version, folder = other_torch
    finished = cli("run", *APIS, "--libtorch", folder, "--json", "out.json")
    assert finished.status == 0, finished.output
    environment = finished.results["environment"]
    assert environment["libtorch"] == version.partition("+")[0]
    assert environment["libtorch"] != environment["python_torch"].partition("+")[0]
    assert {"match", "refused", "diverge"} <= {case["status"] for case in finished.cases.values()}


def test_the_other_library_is_the_one_that_is_loaded(executing, other_torch):
    execution = executing(selectors=APIS, libtorch=other_torch[1])
    # Until it has answered, the harness may still be loading its libraries.
    assert (
        execution.run(next(iter(execution.cases_of("torch.nn.functional.softplus")))).status
        == "match"
    )
    harness = psutil.Process(execution.sides.cpp._harness.pid)
    loaded = {part.path for part in harness.memory_maps() if "libtorch_cpu" in part.path}
    assert loaded == {os.path.realpath(f"{other_torch[1]}/lib/libtorch_cpu.so")}


def test_the_diff_of_two_releases_names_the_cases_that_changed(cli, other_python, tmp_path):
    old = cli("run", *APIS, "--json", "out.json")
    (tmp_path / "out.json").rename(tmp_path / "old.json")
    run = [other_python, "-m", "torch_parity", "run", *APIS, "--json", tmp_path / "new.json"]
    subprocess.run(run, cwd=files.ROOT, check=True)
    new = {case.id: case.status for case in read_results(tmp_path / "new.json").cases}
    changed = {name for name in new if old.cases.get(name, {}).get("status") != new[name]}
    finished = cli("diff", "old.json", "new.json", "--all")
    assert finished.status == 0, finished.output
    assert len(old.cases.keys() & new.keys()) > 100
    assert all(name.partition("/")[2] in finished.output for name in changed)
    assert "No regressions." in finished.output


@needs_clang
def test_clang_compiles_every_adapter(cli):
    finished = cli("build", env=CLANG)
    assert finished.status == 0, finished.output
    assert "not compile" not in finished.output


@needs_clang
def test_clang_gives_the_statuses_of_the_default_compiler(cli):
    one_of_each_unit = ["F.softplus", "Softsign", "torch.tanh", "StepLR", "Sequential"]
    runs = [cli("run", *one_of_each_unit, "--json", "out.json", env=env) for env in ({}, CLANG)]
    assert [run.status for run in runs] == [0, 0], runs[1].output
    assert "clang" in runs[1].results["environment"]["compiler"]
    default, clang = ({name: case["status"] for name, case in run.cases.items()} for run in runs)
    assert clang == default


@needs_clang
def test_clangs_errors_are_the_results_of_their_cases_alone(cli, spec_file):
    """One error is in the snippet, and one in a template that it instantiates."""
    spec = """
    api: torch.nn.Module
    cases:
      - {name: sound, python: return 1, cpp: return 1;}
      - {name: unknown, python: return 1, cpp: "return torch::no_such_function(1);"}
      - {name: nested, python: return 1, cpp: "return std::make_unique<int>(1, 2) != nullptr;"}
    """
    finished = cli("run", "--specs", spec_file(spec), "--json", "out.json", env=CLANG)
    assert finished.status == 1, finished.output
    sound, unknown, nested = (
        finished.cases[f"torch.nn.Module/{name}"] for name in ("sound", "unknown", "nested")
    )
    assert (sound["status"], unknown["status"], nested["status"]) == ("match", "error", "error")
    assert "no_such_function" in unknown["reason"]
    assert "excess elements" in nested["reason"]
