"""A known entry covers its one cause and nothing else, and fails the gate once it is stale."""

import pytest

from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.support.errors import ParityError

# The C++ function is wrong in two aspects: its values, and so its gradients.
SPEC = """
api: torch.sin
cpp: {name: torch::cos}
cases:
  - {name: vector, inputs: [{shape: [3]}]}
  - {name: matrix, inputs: [{shape: [3, 3]}]}
  - {name: agrees, inputs: [{shape: [0]}]}
---
known:
  - id: wrong-function
    title: A wrong function
    reason: It is cos.
    apis: [torch.s?n]
    when: inputs[0].ndim == 1
    shows: [{aspect: result, what: values}, {aspect: gradients, what: values}]
    example: torch.sin/vector
"""


def test_an_entry_covers_only_where_its_condition_holds(run_spec):
    results = run_spec(SPEC)
    assert (results["vector"].status, results["vector"].known) == ("diverge", ["wrong-function"])
    assert not results["vector"].fails_gate
    assert results["matrix"].known == []
    assert results["matrix"].fails_gate


def test_a_case_is_known_only_when_all_of_its_findings_are(run_spec):
    result = run_spec(SPEC.replace(", {aspect: gradients, what: values}", ""))["vector"]
    assert [difference.known for difference in result.differences] == ["wrong-function", None]
    assert result.known == []
    assert result.fails_gate


def test_an_item_covers_only_where_its_own_condition_holds(run_spec):
    spec = SPEC.replace("ndim == 1", "numel > 0").replace(
        "gradients, what: values", "gradients, what: values, when: 'inputs[0].ndim == 1'"
    )
    results = run_spec(spec)
    assert results["vector"].known == ["wrong-function"]
    assert [found.known for found in results["matrix"].differences] == ["wrong-function", None]


@pytest.mark.parametrize("side", ["python_torch", "libtorch"])
def test_an_item_covers_only_in_its_own_versions(run_spec, side):
    spec = SPEC.replace("result, what: values", f"result, what: values, {side}: '>=2'").replace(
        "gradients, what: values", f"gradients, what: values, {side}: '<2'"
    )
    assert [found.known for found in run_spec(spec)["vector"].differences] == [
        "wrong-function",
        None,
    ]


def test_an_entry_for_rounding_covers_no_larger_error(run_spec):
    near = SPEC.replace("torch::cos", "torch::sinh").replace(
        "{shape: [3]}", "{data: [0.1], requires_grad: false}"
    )
    # sinh(0.1) is 0.33% above sin(0.1).
    for bound, is_covered in ((0.004, True), (0.003, False)):
        spec = near.replace("result, what: values", f"result, what: values, within: {bound}")
        assert bool(run_spec(spec)["vector"].known) == is_covered


@pytest.mark.parametrize("limit", ['libtorch: "<2"', "device: cuda", "platform: vax"])
def test_an_entry_for_another_environment_covers_nothing(run_spec, limit):
    assert run_spec(f"{SPEC}    {limit}\n")["vector"].fails_gate


def test_a_stale_entry_fails_the_gate_only_if_its_example_ran(cli, spec_file):
    stale = SPEC.replace("example: torch.sin/vector", "example: torch.sin/agrees")
    run = ("run", "--specs", spec_file(stale), "--json", "out.json", "torch.sin/vector")
    assert cli(*run).status == 0

    finished = cli(*run, "torch.sin/agrees")
    assert (finished.status, finished.results["passed"]) == (1, False)
    assert [(p["kind"], p["subject"]) for p in finished.results["problems"]] == [
        ("stale", "wrong-function")
    ]
    assert "spec.yaml:9: the known entry wrong-function is stale" in finished.output

    spec_file(f"{stale}    unstable: true\n")
    finished = cli(*run, "torch.sin/agrees")
    assert finished.status == 0
    assert finished.cases["torch.sin/agrees"]["is_undefined"]  # It meets the condition.
    assert not cli(*run, "torch.sin/matrix").cases["torch.sin/matrix"]["is_undefined"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    when: inputs[0].ndim == 1\n", "", "needs a `when`"),
        ("inputs[0].ndim == 1", "api != ''", "needs a `when`"),
        ("result, what: values", "result", "needs `what`"),
        ("result, what: values", "raises", "needs a pattern"),
        ("result, what: values", "raises, cpp: '.*'", "matches anything"),
        ("It is cos.", "TODO", "write this out"),
        ("inputs[0].ndim", "inputs[0].ndims", "did you mean 'ndim'?"),
        ("inputs[0].ndim", "arg.dim", "unknown name 'arg'; did you mean 'args'?"),
        ("sin/vector", "sin/vectro", "did you mean 'torch.sin/vector'?"),
    ],
)
def test_a_broad_or_unexplained_entry_is_refused(spec_file, old, new, message):
    with pytest.raises(ParityError, match=r"spec\.yaml:\d+") as raised:
        Suite(Settings(specs=[spec_file(SPEC.replace(old, new))]))
    assert message in str(raised.value)


def test_a_call_that_is_on_record_as_hanging_gets_the_timeout_of_its_entry(run_spec):
    spec = "api: torch.binomial\ncases: [{name: a, inputs: [{data: [nan]}, {data: [0.5]}]}]"
    result = run_spec(spec, timeout=3600)["a"]
    assert (result.status, result.known) == ("timeout", ["binomial-never-returns-for-a-nan"])
