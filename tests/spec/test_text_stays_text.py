"""Outside its snippets and `cpp.calls`, what a spec says stays text."""

import ast
import json
import re
import shlex

import pytest
from helpers.internals import chosen_cases, linted

from torch_parity.commands.repro.folder import reproducer_files
from torch_parity.commands.repro.observed import observe
from torch_parity.reports.failures import failure_text
from torch_parity.results.storage import read_results
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.support.errors import ParityError

MAKES_A_FOLDER = "{from: {api: torch.os.mkdir, inputs: [ran]}}"
TANH = "api: torch.tanh\ncases: [{name: a, inputs: [{shape: [2]}]}]\n"
NAMES = [
    '"""; open("ran", "w"); """',
    "'); open('ran', 'w'); ('",
    "$(touch ran) `touch ran`; touch ran",
    "+AAo-open(+ACc-ran+ACc-,+ACc-w+ACc-)",
    "*/ ends in a backslash \\",
    "{{ 1 // 0 }} %s {0} ::größe # 👨‍💻",
    "long" * 100,
]


@pytest.fixture(autouse=True)
def nothing_ran(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert not list(tmp_path.rglob("ran"))


def test_odd_names_of_cases_files_and_folders(cli, tmp_path):
    folder = tmp_path / 'it\'s "a" $HOME; #1 größe'
    folder.mkdir()
    for index, file in enumerate(["coding=utf-7 +AAo-x", "two\nlines [1]::a", "x" * 250]):
        cases = [{"name": f"{index} {name}", "inputs": [{"shape": [2]}]} for name in NAMES]
        spec = {"api": "torch.sin", "cpp": {"name": "torch::cos"}, "cases": cases}
        (folder / f"{file}.yaml").write_text(json.dumps(spec, ensure_ascii=False), "utf-8")
    finished = cli("run", "--specs", folder.name, "--json", "out.json")
    assert (finished.status, finished.results["complete"]) == (1, True), finished.output
    ids = {f"torch.sin/{index} {name}" for index in range(3) for name in NAMES}
    assert {name: case["status"] for name, case in finished.cases.items()} == dict.fromkeys(
        ids, "diverge"
    )
    reruns = [shlex.split(line) for line in finished.output.splitlines() if "rerun: " in line]
    assert reruns
    assert all(words[3] in ids and words[4:] == ["--specs", folder.name] for words in reruns)
    for case in read_results(tmp_path / "out.json").cases:
        assert shlex.split(failure_text([case], [], {}).splitlines()[-1])[3] == case.id


def test_odd_names_and_strings_in_reproducers(spec_file, executing):
    cases = [
        {"name": name, "inputs": [{"data": [1.0]}], "options": {"approximate": f"{name}\nran"}}
        for name in (*NAMES, "coding=utf-7 +AAo-ran")
    ]
    spec = {"api": "torch.nn.functional.gelu", "cases": cases}
    execution = executing(specs=[spec_file(json.dumps(spec, ensure_ascii=False))])
    for case in chosen_cases(execution):
        made = reproducer_files(observe(case, execution), execution)
        nodes = list(ast.walk(ast.parse(made["repro.py"].encode())))
        assert case.options["approximate"] in [getattr(node, "value", 0) for node in nodes]
        assert not {"ran", "open"} & {getattr(node, "id", 0) for node in nodes}
        code = re.sub(r'"(\\.|[^"\\\n])*"|//.*', "", made["repro.cpp"])
        assert "ran" not in re.findall(r"\w+", code)
        assert "\\\n" not in made["repro.cpp"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (f"inputs: [{MAKES_A_FOLDER}]", "unknown function"),
        (f"inputs: [{{shape: [1], grad: {MAKES_A_FOLDER}}}]", "unknown function"),
        (f"inputs: [{{tuple: [{MAKES_A_FOLDER}]}}]", "unknown function"),
        (f"domains: {{out: [{MAKES_A_FOLDER}]}}", "unknown function"),
        ("inputs: [{from: {api: torch.save, inputs: [1, ran]}}]", "unknown function"),
        ("inputs: [{from: {api: torch.from_file, inputs: [ran, true, 1]}}]", "unknown function"),
        ("inputs: [{function: torch.hub.load}]", "unknown function"),
        ("inputs: [{module: torch.serialization.tarfile.TarFile}]", "unknown module"),
        ("options: {$: function, api: torch.load, options: 1}", "not set by a `for`"),
    ],
)
def test_a_value_reaches_supported_apis_alone(spec_file, keys, message):
    with pytest.raises(ParityError, match=rf"spec\.yaml:2: .*{message}"):
        Suite(Settings(specs=[spec_file(f"api: torch.tanh\ncases: [{{name: a, {keys}}}]")]))


def test_the_domains_of_a_spec_none_of_whose_cases_runs(run_spec):
    skipped = f"api: torch.tanh\ndomains: {{out: [{MAKES_A_FOLDER}]}}\n"
    skipped += "cases: [{name: b, libtorch: '<1'}]"
    with pytest.raises(ParityError, match=r"spec\.yaml:5: .*unknown function"):
        run_spec(f"{TANH}---\n{skipped}", variants=True)


@pytest.mark.parametrize(
    ("head", "fault"),
    [
        (f"api: torch.nn.Module\ndomains: {{x: [{MAKES_A_FOLDER}]}}", "unknown function"),
        ("api: torch.os.system", "unknown API"),
        ('api: torch.tanh\ncpp: {name: "torch::tanh\\nint ran;"}', "expected a C++ name"),
        ("api: torch.tanh\ncpp: {rename: {out: 'a(); b'}}", "expected a C++ name"),
        ("api: torch.tanh\ncpp: {switch: {out: '\"'}}", "expected a C++ name"),
        ("api: torch.tanh\ncpp: {overloads: ['*/']}", "expected a C++ name"),
    ],
)
def test_lint_runs_nothing(spec_file, head, fault):
    path = spec_file(head + "\ncases: [{name: a, python: \"open('ran', 'w')\", cpp: return 1;}]")
    (found,), _ = linted(path)
    assert fault in found
