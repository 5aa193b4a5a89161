"""pytest and `torch-parity run` in a checkout, where they emit the tests into parity_tests/."""

import ast
import re
from xml.etree import ElementTree

import pytest
from helpers.known_examples import SPEC, STALE_SPEC, VARIANT, WRITTEN, verdicts_in
from helpers.watching import until

from torch_parity.support import files

REFUSING_COMPILER = """#!/bin/sh
[ "$1" = --version ] && echo "refusing 1.0"
"""
PAUSING_PLUGIN = """
import time
from pathlib import Path

import pytest

@pytest.hookimpl(tryfirst=True)
def pytest_collection():
    Path("paused").touch()
    deadline = time.monotonic() + 120
    while not Path("go").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
"""


def test_bare_pytest(checkout):
    for workers in ([], ["-n", "2"]):
        arguments = [*workers, "--parity-select", "torch.nn.Tanh", "--json", "out.json"]
        status, output = checkout.run("pytest", *arguments)
        assert status == 0, output
        results = checkout.results()
        assert results["passed"]
        assert "torch.nn.Tanh/keeps-nan[float64]" in [case["id"] for case in results["cases"]]
    (emitted,) = (checkout.root / "parity_tests").glob("test_spec_*.py")
    assert "    def test_keeps_nan(self, parity):\n" in emitted.read_text()

    (checkout.root / "specs/bad.yaml").write_text("api: torch.tanh\ncase: []")
    status, output = checkout.run("pytest")
    assert status == 2
    assert "bad.yaml:2" in output


@pytest.mark.parametrize(
    ("arguments", "units"),
    [
        # `-k` ignores case, so this also selects F.hardtanh and torch.tanh.
        (["-k", "Tanh"], {"modules", "functionals", "tensor"}),
        (["-k", "Test_nn_Tanh", "-n", "2"], {"modules"}),
    ],
    ids=["alone", "with-workers"],
)
@pytest.mark.slow
def test_pytest_builds_only_what_its_selected_tests_need(checkout, tmp_path, arguments, units):
    """The cache has no builds and the compiler refuses, so the run stops at its first build."""
    compiler, cache = tmp_path / "compiler", tmp_path / "cache"
    compiler.write_text(REFUSING_COMPILER)
    compiler.chmod(0o755)
    cache.mkdir()
    (cache / "memos").symlink_to(files.cache_folder() / "memos")
    env = {"CXX": str(compiler), "TORCH_PARITY_CACHE": str(cache)}
    status, output = checkout.run("pytest", *arguments, env=env)
    assert (status, "cannot build" in output) == (2, True), output
    assert "FAILED" not in output
    (built,) = re.findall(r"building (.*) against", output)
    assert set(re.split(r", |\+", built)) == {*units, "runtime"}


def test_a_file_that_pytest_cannot_collect_leaves_the_run_incomplete(checkout):
    (checkout.root / "parity_tests/test_surface.py").write_text("raise NameError")
    status, output = checkout.run("torch_parity", "run", "F.softsign", "-n", "2")
    assert (status, "FAILED: the run is incomplete" in output) == (1, True), output


def test_a_negative_timeout_is_refused(checkout):
    status, output = checkout.run("pytest", "--parity-timeout=-1")
    assert status == 2
    assert "--parity-timeout is -1.0; expected a positive number" in output
    assert "Traceback" not in output


@pytest.mark.slow
def test_junit_xml_embeds_no_results(checkout):
    arguments = ["--parity-select=nn.Tanh", "--junitxml=junit.xml", "--json=out.json"]
    status, output = checkout.run("pytest", *arguments)
    assert status == 0, output
    assert len(checkout.results()["cases"]) > 10
    report = (checkout.root / "junit.xml").read_text()
    tests = list(ElementTree.fromstring(report).iter("testcase"))
    assert "test_keeps_nan" in [test.get("name") for test in tests]
    assert [part.tag for test in tests for part in test] == []
    assert "{" not in report


def emitted_tests(checkout):
    """The syntax tree of each emitted test, by the case id or API that it checks."""
    paths = (checkout.root / "parity_tests").glob("test_spec_*.py")
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text())))
    tests = (node for node in nodes if isinstance(node, ast.FunctionDef))
    return {test.body[-1].value.args[0].value: test for test in tests}


def test_a_run_leaves_tests_that_say_what_they_check(checkout):
    status, output = checkout.run("torch_parity", "run", "nn.Tanh", "MaxUnpool2d", "randperm")
    assert status == 0, output
    tests = emitted_tests(checkout)

    plain = tests["torch.nn.Tanh/saturates-at-infinity"]
    place, _, facts = " ".join(ast.get_docstring(plain).split()).partition(" ")
    file, line = place.split(":")
    lines = (checkout.root / file).read_text().splitlines()
    assert "name: saturates-at-infinity" in lines[int(line) - 1]
    assert facts.startswith("Python: torch.nn.Tanh()(float32[6]{-inf, ")
    assert "C++: torch::nn::Tanh() torch::nn::Tanh::forward(Tensor input) " in facts
    assert "Expects: both sides agree, on {data: [-1, " in facts
    assert plain.decorator_list == []

    for example, entry in (
        ("torch.nn.MaxUnpool2d/spatial-output-size", "max-unpool-spatial-output-size"),
        ("torch.randperm/default-dtype[device=meta]", "factory-without-a-meta-kernel"),
    ):
        marker = ast.unparse(tests[example].decorator_list[-1])
        assert marker.startswith(f"pytest.mark.xfail(reason='known: {entry}', strict=True")
        assert f"Expects: the known divergence {entry}" in ast.get_docstring(tests[example])


@pytest.mark.slow
def test_a_stale_entry_fails_the_test_of_its_example(checkout):
    def verdicts(text):
        (checkout.root / "spec.yaml").write_text(text)
        arguments = ["--parity-specs=spec.yaml", "--parity-variants", "--junitxml=junit.xml"]
        status, _ = checkout.run("pytest", *arguments)
        return status, verdicts_in(checkout.root / "junit.xml")

    written, variant = "test_vector", "test_plain_float64_"
    assert verdicts(SPEC) == (0, {written: f"xfail {WRITTEN}", variant: f"xfail {VARIANT}"})
    assert verdicts(STALE_SPEC) == (1, {written: f"stale {WRITTEN}", variant: f"stale {VARIANT}"})


@pytest.mark.slow
def test_two_runs_at_once_each_run_their_own_cases(checkout):
    """The second starts when the first has emitted its tests and has yet to collect them."""
    (checkout.root / "pausing.py").write_text(PAUSING_PLUGIN)
    ids = {
        "first": ["torch.nn.Tanh/keeps-nan", "torch.nn.Tanh/random-values"],
        "second": ["torch.nn.Tanh/saturates-at-infinity", "torch.tanh/keeps-nan"],
    }
    selectors = [f"--parity-select={name}" for name in ids["first"]]
    with checkout.start("pytest", "-p", "pausing", *selectors, "--json=first.json") as first:
        assert until(lambda: (checkout.root / "paused").exists() or first.poll() is not None)
        with checkout.start("torch_parity", "run", *ids["second"], "--json=second.json") as second:
            has_waited = any("waiting for another run to collect" in line for line in second.stdout)
            (checkout.root / "go").touch()
            output = first.communicate()[0] + second.communicate()[0]
    assert (first.returncode, second.returncode) == (0, 0), output
    for run, selected in ids.items():
        assert sorted(case["id"] for case in checkout.results(f"{run}.json")["cases"]) == selected
    assert has_waited


def test_a_run_leaves_a_hand_written_test_alone(checkout):
    own = checkout.root / "parity_tests/test_spec_mine.py"
    own.write_text("def test_mine(): assert False\n")
    status, output = checkout.run("torch_parity", "run", "torch.nn.Tanh/keeps-nan")
    assert (status, own.exists()) == (0, True), output
