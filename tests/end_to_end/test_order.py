"""Verdicts depend on neither order, selection, worker count nor repetition."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from torch_parity import files

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path):
    """Bare pytest, in a copy since it emits into the checkout. Gives the verdicts and the order."""
    for name in ("torch_parity", "specs", "generators", "cpp_harness", "parity_tests"):
        shutil.copytree(files.ROOT / name, tmp_path / name)
    for name in ("conftest.py", "pyproject.toml", "tests/shuffling.py"):
        shutil.copy(files.ROOT / name, tmp_path)

    def run_once(*options, seed=None):
        results, order = (tmp_path / f"{name}-{seed}.json" for name in ("results", "order"))
        command = [sys.executable, "-m", "pytest", "-q", "-p", "shuffling", *options]
        command += [f"--json={results}", f"--order={order}"]
        command += [] if seed is None else [f"--shuffle={seed}"]
        env = os.environ | {"PYTHONHASHSEED": str(seed or 0)}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert results.exists(), done.stdout + done.stderr
        return verdicts(results), [json.loads(line) for line in order.read_text().splitlines()]

    return run_once


def verdicts(file):
    results = json.loads(Path(file).read_text())
    assert results["complete"]
    keys = ("status", "known", "compared", "differences")
    return {case["id"]: [case[key] for key in keys] for case in results["cases"]}


def disagreements(one, other):
    names = sorted(one.keys() | other.keys())
    return {n: (one.get(n), other.get(n)) for n in names if one.get(n) != other.get(n)}


def test_a_shuffled_part_agrees_with_a_plain_run(run):
    apis = ["--parity-select=F.dropout", "--parity-select=MaxUnpool1d"]
    plain, usual = run(*apis, "--parity-select=torch.tanh")
    shuffled, order = run(*apis, seed=1)
    assert {"match", "refused", "diverge"} <= {status for status, *_ in shuffled.values()}
    assert disagreements({k: v for k, v in plain.items() if "tanh" not in k}, shuffled) == {}
    usual = [ids for ids in usual if set(ids) <= shuffled.keys()]
    assert list(map(set, order)) != list(map(set, usual)), "the tests were shuffled"
    assert max(order, key=len) != max(usual, key=len), "and the cases inside them"


def test_five_shuffled_full_runs_agree(run):
    first, first_order = run("--parity-samples", "-n", "2", seed=1)
    assert len(first) > 10_000
    for seed, workers in ((2, "0"), (3, "3"), (4, "2"), (5, "4")):
        other, order = run("--parity-samples", "-n", workers, seed=seed)
        assert sorted(order) != sorted(first_order)
        assert disagreements(first, other) == {}
