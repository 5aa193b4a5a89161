import hashlib
import json
import shutil
import signal
import textwrap
from dataclasses import dataclass

import filelock
import jsonschema
import pytest
from helpers.checkouts import Checkout
from helpers.commands import run_command
from helpers.internals import variant_results, written_results
from helpers.places import DATA

from torch_parity.frontends.libtorch import find_libtorch
from torch_parity.run.execution import Execution
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.run.workspace import Workspace
from torch_parity.spec.schema import SCHEMA_FILE
from torch_parity.support import files
from torch_parity.support.garbage import collect_garbage_seldom


def pytest_collection_finish():
    collect_garbage_seldom()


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


@pytest.fixture(scope="module")
def executing():
    """Starts the real harness for some settings. Stopping it after each file frees its memory."""
    started = []

    def start(**settings):
        suite = Suite(Settings(**settings))
        started.append(Execution(suite, suite.build(print)))
        return started[-1]

    yield start
    for execution in started:
        execution.close()


@pytest.fixture
def run_spec(spec_file, executing):
    """A spec's text in, its results by case name out."""

    def run(text, **settings):
        execution = executing(specs=[spec_file(text)], **settings)
        results = written_results(execution)
        for api in execution.suite.chosen.apis():
            results += variant_results(execution, api)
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
        status, output = run_command(arguments, tmp_path, env)
        results = json.loads(results_file.read_text()) if results_file.exists() else None
        return Finished(status, output, results)

    return run


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "checkout")


@pytest.fixture(scope="module")
def snippets(executing):
    """Runs a case of tests/data/snippets.yaml by name."""
    execution = executing(specs=[DATA / "snippets.yaml"], variants=True)
    cases = {case.model.name: case for case in execution.suite.library.cases.values()}

    def run(name):
        return execution.run_named(cases[name].id)

    run.execution, run.cases = execution, cases
    return run


@pytest.fixture(scope="session")
def edited_libtorch():
    """Makes a copy of libtorch with `(header below <torch/>, old text, new text)` edits.

    Only the frontend's headers are copied, and the rest is linked. The copy is kept in the cache
    and named for its edits, so that its build is made once.
    """

    def make(*edits):
        original = find_libtorch()
        digest = hashlib.sha256(repr((original, edits)).encode()).hexdigest()[:12]
        copy = files.cache_folder() / "test-copies" / digest
        copy.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(f"{copy}.lock"):
            if not (copy / "lib").exists():
                shutil.rmtree(copy, ignore_errors=True)
                frontend = copy / original.frontend.relative_to(original.include.parent)
                shutil.copytree(original.frontend, frontend)
                _link_the_rest(original.include, copy / "include")
                for header, old, new in edits:
                    text = (frontend / "torch" / header).read_text()
                    assert text.count(old) == 1, f"{header} has {old!r} {text.count(old)} times"
                    (frontend / "torch" / header).write_text(text.replace(old, new))
                (copy / "lib").symlink_to(original.lib)
        return copy

    return make


def _link_the_rest(original, copy):
    for entry in original.iterdir():
        if not (copy / entry.name).exists():
            (copy / entry.name).symlink_to(entry)
        elif entry.is_dir():
            _link_the_rest(entry, copy / entry.name)


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell starts a background job with SIGINT ignored, and its children would inherit that."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def workspace():
    return Workspace(Settings())


@pytest.fixture(scope="session")
def validator():
    schema = json.loads(SCHEMA_FILE.read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)
