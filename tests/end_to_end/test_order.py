"""Verdicts depend on neither order, selection, worker count nor repetition.

A case whose behaviour is on record as undefined may end otherwise each time, but must pass.
"""

import json
import shutil
from pathlib import Path

import pytest
from helpers.places import TESTS

pytestmark = pytest.mark.slow


@pytest.fixture
def run(checkout):
    """Runs bare pytest in a copy of the checkout, and returns the verdicts and the order."""
    shutil.copy(TESTS / "helpers/shuffling.py", checkout.root)

    def run_once(*options, seed=None):
        results, order = (checkout.root / f"{name}-{seed}.json" for name in ("results", "order"))
        arguments = ["-q", "-p", "shuffling", *options, f"--json={results}", f"--order={order}"]
        arguments += [] if seed is None else [f"--shuffle={seed}"]
        _, output = checkout.run("pytest", *arguments, env={"PYTHONHASHSEED": str(seed or 0)})
        assert results.exists(), output
        return verdicts(results), [json.loads(line) for line in order.read_text().splitlines()]

    return run_once


def verdicts(file):
    results = json.loads(Path(file).read_text())
    assert results["complete"]
    assert results["passed"]
    assert sum(case["is_undefined"] for case in results["cases"]) <= len(results["cases"]) / 200
    keys = ("status", "known", "compared", "differences")
    return {
        case["id"]: ["undefined"] if case["is_undefined"] else [case[key] for key in keys]
        for case in results["cases"]
    }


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
