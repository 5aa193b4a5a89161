"""Ordinary mistakes, none of which may end in a pass. The specs are in tests/data/gate/."""

import json

import pytest
from helpers.internals import linted
from helpers.places import DATA
from helpers.results_factory import case, invoke, results, saved

from torch_parity.results.storage import read_results
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.spec.loading import load_library

GATE = DATA / "gate"
TANH = "api: torch.tanh\ncases: [{name: a, inputs: [{shape: [2]}]}]\n"
ENTRY = """
known:
  - id: some-entry
    title: A title
    reason: A reason.
    apis: [torch.tanh]
    shows: [{aspect: effects, what: aliasing}]
    example: EXAMPLE
"""


def test_expect_and_raises_hold_behind_a_known_cause(run_spec):
    found = run_spec((GATE / "expect-behind-a-known-cause.yaml").read_text())
    assert {name: (r.status, r.known) for name, r in found.items()} == {
        "rates-that-neither-side-gives": ("error", []),
        "another-shape": ("error", []),
        "does-not-raise": ("error", []),
    }
    assert "expected [7, 7, 7]" in found["another-shape"].reason


def test_a_true_expectation_behind_a_known_cause_passes(run_spec):
    spec = (GATE / "expect-behind-a-known-cause.yaml").read_text()
    true = spec.replace("[9, 9, 9, 9, 9]", "[1.0, 0.5, 0.5, 0.25, 0.25]")
    assert run_spec(true)["rates-that-neither-side-gives"].known == ["step-lr-one-step-late"]


def test_expect_null_is_not_met_by_a_tensor(run_spec):
    result = run_spec(TANH.replace("name: a", "name: a, expect: null"))["a"]
    assert (result.status, "expected None" in result.reason) == ("error", True)


def test_a_misspelt_name_in_only_is_refused(cli):
    finished = cli("run", "--specs", GATE / "misspelt-only.yaml")
    assert finished.status == 2
    assert "misspelt-only.yaml:6: 'torch.coss' in `only` names no API" in finished.output


def test_lint_names_an_impossible_dtype_and_a_misspelt_variant():
    faults, warnings = linted(GATE / "misspelt-entry.yaml")
    said = "\n".join(warnings)
    assert not faults
    assert "write 'float32'" in said
    assert "write 'float64'" in said
    assert "[flaot16] is no variant; did you mean" in said


def test_an_entry_whose_example_is_no_variant_is_stale(cli, spec_file):
    spec = spec_file(f"{TANH}---{ENTRY.replace('EXAMPLE', 'torch.tanh/a[flaot16]')}")
    finished = cli("run", "--specs", spec, "--variants")
    assert finished.status == 1
    assert "some-entry is stale: its example torch.tanh/a[flaot16] is never run" in finished.output


def test_an_entry_whose_example_is_no_sample_is_stale(cli, spec_file):
    known = spec_file(ENTRY.replace("EXAMPLE", "torch.tanh/sample-float32-99999"))
    finished = cli("run", "torch.tanh", "--samples", "--known", known)
    assert finished.status == 1
    assert "is none of PyTorch's samples" in finished.output


@pytest.mark.parametrize("label", ["float16", "bias=False", "eval,no-grad"])
def test_brackets_after_a_glob_select_that_variant(label):
    chosen = Suite(Settings(selectors=[f"Linear/*[{label}]"])).chosen
    selected = [name for names in chosen.only_variants.values() for name in names]
    selected += chosen.single_variants
    assert selected
    assert all(name.endswith(f"[{label}]") for name in selected)
    assert not chosen.written


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        (["Tnah"], {}),
        (["Tanh", "--no-such-flag"], {}),
        (["Tanh", "--specs", "absent.yaml"], {}),
        (["Tanh"], {"CXX": "no-such-compiler"}),
    ],
    ids=["selector", "flag", "spec", "compiler"],
)
def test_a_run_that_fails_early_withdraws_the_earlier_pass(cli, tmp_path, arguments, env):
    file = saved(tmp_path / "r.json", results(case()))
    assert cli("run", *arguments, "--json", file, env=env).status == 2
    assert json.loads(file.read_text())["passed"] is False


def test_a_baseline_that_is_also_the_output_survives_an_early_failure(cli, tmp_path):
    file = saved(tmp_path / "r.json", results(case()))
    assert cli("run", "Tnah", "--baseline", file, "--json", file).status == 2
    left = read_results(file)
    assert (left.passed, left.complete, left.cases) == (False, True, [case()])


def test_merge_fails_a_shard_whose_cases_became_skips(cli, spec_file, tmp_path):
    apis = ("tanh", "sin", "cos", "tan")
    specs = [TANH.replace("tanh", api) for api in apis]
    run = ["run", "--specs", spec_file("---\n".join(specs))]
    assert cli(*run, "--json", "old.json").status == 0
    assert cli(*run, "--shard", "1/2", "--json", "1.json").status == 0
    first = {found.api for found in read_results(tmp_path / "1.json").cases}
    assert 0 < len(first) < len(apis)
    skipped = (f"{s}libtorch: '<1'\n" if s.split()[1] in first else s for s in specs)
    spec_file("---\n".join(skipped))
    for index in (1, 2):
        cli(*run, "--baseline", "old.json", "--shard", f"{index}/2", "--json", f"{index}.json")
    shards = (tmp_path / f"{index}.json" for index in (1, 2))
    assert invoke("merge", *shards, "--json", tmp_path / "all.json") == 1


def test_a_known_cause_is_named_with_its_workaround_and_fails_under_strict(cli):
    run = ("run", "--specs", GATE / "known-cause.yaml", "--json", "out.json")
    finished = cli(*run)
    ((name, cause),) = finished.results["causes"].items()
    assert finished.status == 0
    assert f"KNOWN {name}: {cause['title']}" in finished.output
    assert f"workaround: {cause['workaround'][:40]}" in finished.output
    assert cause["workaround_code"].splitlines()[0] in finished.output

    strict = cli(*run, "--strict")
    assert (strict.status, strict.results["passed"]) == (1, False)
    assert "DIVERGE torch.nn.MultiheadAttention/my-causal-mask" in strict.output


def test_a_pass_that_compared_no_result_says_so(cli, spec_file):
    spec = "api: torch.nn.RMSNorm\ncases: [{name: a, options: {normalized_shape: 2}, inputs: [X]}]"
    finished = cli("run", "--specs", spec_file(spec.replace("X", "{shape: [2]}")))
    assert finished.status == 0
    assert "torch.nn.RMSNorm/a: no result was compared: not in C++" in finished.output
    assert "PASSED: no difference that is not on record, but no result was" in finished.output


@pytest.mark.parametrize("arguments", [[], ["absent.json", "--no-such-flag"], ["absent.json"]])
def test_a_merge_that_fails_early_withdraws_the_earlier_pass(tmp_path, arguments):
    file = saved(tmp_path / "r.json", results(case()))
    assert invoke("merge", *arguments, "--json", file) == 2
    assert not read_results(file).passed


def test_a_shard_that_is_named_as_the_output_too_stays_whole(tmp_path):
    file = saved(tmp_path / "r.json", results(case()))
    assert invoke("merge", file, f"--json={tmp_path}/./r.json") == 2
    assert read_results(file).complete


def test_specs_in_a_linked_folder_are_loaded_once(tmp_path):
    for folder in ("specs", "elsewhere"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.yaml").write_text(TANH.replace("name: a", f"name: {folder}"))
    (tmp_path / "specs/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "specs")
    assert set(load_library([tmp_path / "specs"]).cases) == {
        "torch.tanh/specs",
        "torch.tanh/elsewhere",
    }


@pytest.mark.parametrize(
    ("condition", "warning"),
    [
        ("variant != 'flaot16'", "unknown variant 'flaot16'; did you mean 'float16'"),
        ("inputs[0].device != 'CPU'", "unknown device 'CPU'"),
        ("reset != 'reset_parameter'", "unknown reset 'reset_parameter'"),
        ("options.lamda != 1", "unknown argument 'lamda'"),
    ],
)
def test_lint_names_a_condition_that_always_holds(spec_file, condition, warning):
    entry = ENTRY.replace("EXAMPLE", f"torch.tanh/a\n    when: {condition}")
    faults, warnings = linted(spec_file(f"{TANH}---{entry}"))
    assert (faults, warning in "".join(warnings)) == ([], True)


def test_a_run_names_an_impossible_dtype_in_a_condition_that_blanks(cli, spec_file):
    finished = cli(
        "run", "--specs", spec_file(f"{TANH}uninitialised_when: inputs[0].dtype != 'flaot32'")
    )
    assert "spec.yaml:3: in `uninitialised_when`, unknown dtype 'flaot32'" in finished.output
