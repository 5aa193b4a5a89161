"""Exported models, loaded in C++ and compared with the eager model."""

import importlib
import json
import shutil
import subprocess
import sys
import zipfile

import pytest
import torch
from helpers.ports import PORTS

from torch_parity.reports.markdown import render_markdown
from torch_parity.reports.verdict import judge_run
from torch_parity.results.model import Results
from torch_parity.results.storage import from_json
from torch_parity.support import files
from torch_parity.support.errors import ParityError

pytestmark = pytest.mark.filterwarnings("ignore")
EXAMPLE = (torch.rand(4, 4, generator=torch.Generator().manual_seed(0)),)


@pytest.fixture
def net(monkeypatch, tmp_path):
    """Builds a model in eval mode, and saves its weights as the checkpoint."""
    monkeypatch.syspath_prepend(PORTS)

    def build(branch=""):
        model = importlib.import_module("deployed").Net(branch).eval()
        torch.save(model.state_dict(), tmp_path / "weights.pt")
        return model

    return build


def spec(file="net.pt", branch="", shape=(4, 4)):
    return f"""
        api: deployed.Net
        port: {{exported: {file}, python_path: [{PORTS}]}}
        cases:
          - name: a
            options: {{branch: "{branch}"}}
            checkpoint: weights.pt
            inputs: [{{shape: {list(shape)}, range: [0, 1]}}]
    """


def inputs(result, verdict):
    return [row.name for row in result.inputs if row.verdict == verdict]


@pytest.mark.parametrize("how", ["traced", "scripted"])
def test_a_faithful_export_matches_and_refuses_another_dtype(net, run_spec, tmp_path, how):
    made = torch.jit.trace(net(), EXAMPLE) if how == "traced" else torch.jit.script(net())
    made.save(tmp_path / "net.pt")
    result = run_spec(spec())["a"]
    assert (result.status, result.warnings, inputs(result, "unsafe")) == ("match", [], [])
    assert {"a batch of 6", "input 0 transposed", "input 0 negated"} <= {*inputs(result, "match")}
    assert "float64" in inputs(result, "refused")


def test_a_branch_on_values_that_tracing_lost_fails_and_is_named(net, run_spec, tmp_path):
    torch.jit.trace(net("values"), EXAMPLE).save(tmp_path / "net.pt")
    result = run_spec(spec(branch="values"))["a"]
    assert (result.status, result.fails_gate) == ("diverge", True)
    assert {"input 0 negated", "input 0 all negative"} <= {*inputs(result, "wrong")}
    assert "a branch was lost in tracing" in result.notes[-1]
    assert "deployed.py:13;" in result.notes[-1]
    torch.jit.script(net("values")).save(tmp_path / "net.pt")
    assert run_spec(spec(branch="values"))["a"].status == "match"


def test_another_batch_only_warns_unless_the_user_wrote_it(net, cli, run_spec, spec_file, tmp_path):
    torch.jit.trace(net("batch"), EXAMPLE).save(tmp_path / "net.pt")
    arguments = ("run", "--specs", spec_file(spec(branch="batch")), "--json", "out.json")
    done = cli(*arguments, env={"GITHUB_ACTIONS": "true"})
    assert done.status == 0
    warning = "silently wrong or crashing with a batch of 6: it was exported for the shape [4, 4]"
    assert f"WARNING deployed.Net/a: {warning}" in done.output
    assert "PASSED: no difference that is not on record, but see 1 warning" in done.output
    assert "::warning " in done.output
    assert warning in render_markdown(judge_run(from_json(json.dumps(done.results), Results), None))
    written = run_spec(spec(branch="batch", shape=(6, 4)))["a"]
    assert written.fails_gate
    assert "outside the export's promise" in written.notes[0]


def test_stale_weights_are_named(net, run_spec, tmp_path):
    model = net()
    model.fc.bias.data += 0.01
    torch.jit.trace(model, EXAMPLE).save(tmp_path / "net.pt")
    result = run_spec(spec())["a"]
    assert result.fails_gate
    assert "weights other than the checkpoint's, so one of them is stale: 1 of 7" in result.notes[0]
    assert "(fc.bias)" in result.notes[0]


@pytest.mark.parametrize("dropout", [0.0, 0.5])
def test_training_mode_is_named(net, run_spec, tmp_path, dropout):
    model = net().train()
    model.dropout.p = dropout
    torch.jit.trace(model, EXAMPLE, check_trace=False).save(tmp_path / "net.pt")
    result = run_spec(spec())["a"]
    assert result.fails_gate
    assert "exported in training mode" in result.notes[0]


def test_a_file_that_cpp_cannot_load_is_refused_with_the_remedy(net, run_spec, tmp_path):
    torch.export.save(torch.export.export(net(), EXAMPLE), tmp_path / "program.pt2")
    with pytest.raises(ParityError, match=r"spec\.yaml:2: .*only Python loads.*aoti_compile"):
        run_spec(spec("program.pt2"))
    with pytest.raises(ParityError, match=r"weights\.pt has no code"):
        run_spec(spec("weights.pt"))
    with pytest.raises(ParityError, match=r"cannot read .* as an exported model"):
        run_spec(spec("spec.yaml"))


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "exported"
    shutil.copytree(files.ROOT / "examples/exported", folder)
    subprocess.run([sys.executable, folder / "net.py"], check=True)
    return folder


def run_package(example, executing, changes=()):
    text = (example / "net.yaml").read_text()
    for old, new in changes:
        text = text.replace(old, new)
    (example / "changed.yaml").write_text(text)
    execution = executing(specs=[example / "changed.yaml"])
    return execution.run_named(execution.suite.library.cases["net.Net/package"].id)


@pytest.mark.slow
def test_a_package_keeps_its_promise_and_warns_of_the_rest(example, executing):
    result = run_package(example, executing)
    assert result.status == "match"
    assert {"a batch of 2", "a batch of 8"} <= {*inputs(result, "match")}
    assert {"input 0 permuted from channels last", "float64"} <= {*inputs(result, "unsafe")}
    assert any("call `.contiguous()`" in warning for warning in result.warnings)
    permuted = [("[4, 3, 16, 16]", "[4, 16, 16, 3], view: [{permute: [0, 3, 1, 2]}]")]
    assert run_package(example, executing, permuted).fails_gate


@pytest.mark.slow
def test_a_package_with_stale_weights_is_named(example, executing):
    state = torch.load(example / "weights.pt")
    state["conv.weight"] *= 1.1
    torch.save(state, example / "newer.pt")
    result = run_package(example, executing, [("weights.pt", "newer.pt")])
    assert result.fails_gate
    assert "stale: 1 of" in result.notes[0]
    assert "(conv.weight)" in result.notes[0]


@pytest.mark.slow
def test_a_package_for_another_processor_is_named(example, executing):
    with (
        zipfile.ZipFile(example / "net.pt2") as source,
        zipfile.ZipFile(example / "other.pt2", "w") as copy,
    ):
        for name in source.namelist():
            content = source.read(name)
            if name.endswith("metadata.json"):
                content = json.dumps(json.loads(content) | {"AOTI_MACHINE": "ppc64le"}).encode()
            elif name.endswith(".so"):
                content = content[:18] + (21).to_bytes(2, "little") + content[20:]  # ELF's machine.
            copy.writestr(name, content)
    result = run_package(example, executing, [("net.pt2", "other.pt2")])
    assert result.fails_gate
    assert "built for another processor: for linux ppc64le" in result.notes[0]
