"""What a real model needs of a spec: files, containers, methods, mapped weights, a project."""

import json

import numpy as np
import pytest
import safetensors.torch
import torch
from helpers.ports import PORTS, X, body, layer_of, verdicts, work_spec

from torch_parity.ports.flags import port_flags
from torch_parity.reports.failures import failure_text
from torch_parity.run.registry import make_case
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.spec.loading import load_library
from torch_parity.support.errors import ParityError

BLEND = f"api: zoo.blend\nport: {{header: {PORTS}/blend.h, function: blend, python_path: [{PORTS}]"
BLEND_CASE = "cases: [{name: a, inputs: [{shape: [2]}, {shape: [2]}], options: {weight: 0.5}}]"


def first_case(spec):
    return make_case(next(iter(load_library([spec]).cases.values())))


def test_inputs_come_from_files_and_containers_and_quoted_text_stays_text(run_spec, tmp_path):
    a, b = torch.tensor([1.0, 2.0]), torch.tensor([5.0, 3.0])
    safetensors.torch.save_file({"a": a, "b": b}, tmp_path / "named.safetensors")
    torch.save({"listed": [a, b]}, tmp_path / "batch.pt")
    np.save(tmp_path / "b.npy", b.double().numpy())
    rest = '{file: batch.pt, pick: listed}, "long"], method: merge'
    written = "{dict: {a: {data: [1.0, 2.0]}, b: {file: b.npy, dtype: float32}}}"
    expect = "expect: {data: [15.0, 16.0]}"
    results = run_spec(
        work_spec(
            {
                "files": body(
                    "Deaf", keys=f"inputs: [{{file: named.safetensors}}, {rest}, {expect}"
                ),
                "written": body("Deaf", keys=f"inputs: [{written}, {rest}, {expect}"),
                "unexpected": body("Deaf", keys=f"inputs: [{written}, {rest}"),
            }
        )
    )
    for name in ("files", "written", "unexpected"):
        assert results[name].status == "match", results[name]
        assert "gradients" in results[name].compared


def test_a_quoted_dtype_is_still_one_under_an_option_of_that_name(spec_file):
    options = 'options: {dtype: "float64", kind: long, context: "long", where: "cpu"}'
    case = first_case(spec_file(f"{BLEND}}}\ncases: [{{name: a, {options}}}]"))
    assert case.options == {
        "dtype": torch.float64, "kind": torch.int64, "context": "long", "where": "cpu"
    }  # fmt: skip


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("{file: gone.pt}", r"spec\.yaml:2: .*cannot read .*gone\.pt"),
        ("{file: code.pt}", "loading that would run code"),
        ("{file: objects.npy}", "cannot read .*objects.npy as a file of tensors"),
        ("{file: dict.pt}", "only a port takes a dict"),
        ("{file: dict.pt, pick: imag}", "has no item 'imag'; did you mean 'image'"),
        ("{dict: {a: 1}}", "only a port takes a dict"),
        ("{object: os.system, options: {command: 'true'}}", "only a port takes an object"),
        ("{pixels: {shape: [2]}}", "unknown key 'pixels' of a tensor; a dict is written"),
    ],
)
def test_a_bad_value_names_its_line_and_cause(spec_file, tmp_path, value, message):
    torch.save(torch.nn.Tanh(), tmp_path / "code.pt")
    torch.save({"image": torch.ones(2)}, tmp_path / "dict.pt")
    np.save(tmp_path / "objects.npy", np.array([print]))
    with pytest.raises(ParityError, match=message):
        first_case(spec_file(f"api: torch.sin\ncases: [{{name: a, inputs: [{value}]}}]"))


def test_several_calls_name_the_first_that_parts_and_a_recorded_cause(run_spec):
    keys = f"method: train_step, calls: 7, {X}"
    faults = ("train", "train-mended", "train-decayed")
    results = run_spec(work_spec({fault: body("BehindANorm", fault, keys) for fault in faults}))
    assert results["train-mended"].status == "match"
    late, decayed = results["train"], results["train-decayed"]
    assert "the sides first part in call 4 of 7 (state: values of final param" in late.notes[-1]
    assert (late.fails_gate, late.causes) == (True, ["step-lr-one-step-late"])
    assert "first wrong: (model): the sides first part in call 4" in failure_text([late], [], {})
    assert "in call 2 of 7" in decayed.first_wrong_layer.detail
    assert decayed.causes == []


def test_a_method_that_python_lacks_is_named(run_spec, tmp_path):
    (tmp_path / "work.py").write_text("from torch.nn import Identity as Work")
    spec = work_spec({"a": body("Deaf", keys=f"method: merge, {X}")})
    with pytest.raises(ParityError, match="Identity has no method 'merge'"):
        run_spec(spec.replace(f"python_path: [{PORTS}]", "python_path: [.]"))


def test_weights_go_through_a_function(run_spec):
    cases = {"right": body("Folded"), "wrong": body("Folded", "detached")}
    assert run_spec(work_spec(cases))["right"].status == "diverge"
    results = run_spec(work_spec(cases, "weights: work.for_cpp"))
    assert results["right"].status == "match"
    assert layer_of(results["right"], "body.fc").verdict == "match"
    assert "not compared for what `weights` computes: body.fc.weight" in results["right"].notes[-1]
    assert verdicts(results["wrong"], "wrong") == ["body"]
    assert "gradients: structure of matrix" in results["wrong"].first_wrong_layer.detail


def test_a_timeout_names_the_stage_and_the_flag(run_spec):
    spec = work_spec({"a": body("Pair", "hang")}, 'unchecked: {"*": quick}')
    (incident,) = run_spec(spec, timeout=3)["a"].incidents
    assert incident.message == "no answer within 3 s in call; --timeout sets the limit"


@pytest.mark.slow
def test_a_link_error_shows_the_linkers_reason(run_spec):
    with pytest.raises(ParityError, match=r"(?s)does not link:.*-lnowhere"):
        run_spec(f"{BLEND}, flags: [-lnowhere]}}\n{BLEND_CASE}")


def test_sources_are_globs_and_get_their_projects_flags(spec_file, tmp_path):
    for name in ("src/a.cpp", "src/deep/b.cpp", "src/c.h", "inc/x.h", "other/ATen/ATen.h"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    shared = "c++ -std=c++17 -fPIE -D_GLIBCXX_USE_CXX11_ABI=0 -isystem other -Werror -o a.o -c"
    entries = [
        {"directory": str(tmp_path), "file": "src/a.cpp", "command": f"{shared} -I inc '-DA=x y'"},
        {"directory": str(tmp_path), "file": "src/deep/b.cpp", "arguments": ["c++", "-O2", "-DB"]},
    ]
    (tmp_path / "commands.json").write_text(json.dumps(entries))
    port = (
        'header: src/c.h, function: f, sources: ["src/**/*.cpp"], compile_commands: commands.json'
    )
    spec = spec_file(f"api: a.f\nport: {{{port}}}\ncases: [{{name: a}}]")
    port = first_case(spec).port
    assert port.sources == [tmp_path / "src/a.cpp", tmp_path / "src/deep/b.cpp"]
    of_a = [f"-I{tmp_path}/src", f"-I{tmp_path}/inc", "-DA=x y"]
    assert port_flags(port, port.sources[0]) == port_flags(port) == of_a
    assert port_flags(port, port.sources[1])[1:] == ["-O2", "-DB"]
    (tmp_path / "commands.json").write_text("[\n{]")
    with pytest.raises(ParityError, match=r"spec\.yaml:2: cannot read .*commands\.json: line 2"):
        Suite(Settings(specs=[spec]))


def test_explore_finds_the_input_on_which_a_port_goes_wrong(cli, spec_file, tmp_path):
    spec = spec_file(work_spec({"a": body("Square", "above-40")}))
    done = cli("explore", "--specs", spec, "--seconds", "4", "-n", "1")
    assert done.status == 1, done.output
    # A faster machine gets further, and also finds that int8 cannot hold the port's bound.
    found = tmp_path / "found.yaml"
    found.write_text(done.output[done.output.index("# DIVERGE") :])
    cases = [make_case(written) for written in load_library([found]).cases.values()]
    numbers = (number for case in cases for number in case.inputs[0].tensor.flatten().tolist())
    assert any(abs(number) >= 40 for number in numbers)
    assert {case.port.header for case in cases} == {PORTS / "work.h"}
