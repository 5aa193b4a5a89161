"""The stable ABI is read from its headers, and every function of it is called."""

import pytest

from torch_parity.frontends.libtorch import find_libtorch
from torch_parity.frontends.stable_headers import stable_declarations, stable_signatures
from torch_parity.run.settings import Settings
from torch_parity.run.suite import Suite
from torch_parity.run.surface import surface_problems
from torch_parity.support.errors import ParityError

NARROW = """
api: torch.narrow
cases: [{name: row, inputs: [{shape: [3, 2]}, 0, 1, 1]}]
"""


def test_functions_and_methods_are_read_with_pythons_names():
    libtorch = find_libtorch()
    declared = {found.name for found in stable_declarations(libtorch)}
    assert {"torch::stable::narrow", "torch::stable::Tensor::data_ptr"} <= declared
    amax = next(s for s in stable_signatures(libtorch) if s.name == "torch::stable::amax")
    assert [parameter.name for parameter in amax.parameters] == ["self", "dim", "keepdim"]


def test_a_case_and_its_variants_also_run_through_the_stable_abi(run_spec):
    results = run_spec(NARROW, variants=True)
    assert results["row[stable]"].status == results["row[float64,stable]"].status == "match"


def test_the_stable_function_is_the_one_that_is_called(run_spec):
    results = run_spec("api: torch.full\ncases: [{name: a, inputs: [[2], 7]}]", variants=True)
    assert results["a"].status == "match"
    assert [(d.python, d.cpp) for d in results["a[stable]"].differences] == [("int64", "float32")]


def test_an_operation_that_it_lacks_is_missing_only_on_request(run_spec):
    spec = "api: torch.sin\ncases: [{name: a, inputs: [{shape: [2]}]}]"
    assert not any("stable" in name for name in run_spec(spec, variants=True))
    result = run_spec(spec.replace("name: a", "name: a, frontend: stable"))["a"]
    assert result.status == "missing"
    assert "torch::stable has nothing for torch.sin" in result.incidents[0].message


def test_a_function_without_a_case_fails_the_gate():
    suite = Suite(Settings())
    assert suite.environment.stable_target == suite.versions[1].rpartition(".")[0]
    assert list(surface_problems(suite)) == []
    suite.catalog.frontend.stable.append("torch::stable::brand_new")
    assert [problem.subject for problem in surface_problems(suite)] == ["torch::stable::brand_new"]


def test_a_snippet_that_says_stable_must_use_it(run_spec):
    with pytest.raises(ParityError, match=r"spec\.yaml:2: the C\+\+ snippet uses neither"):
        run_spec("api: torch.sin\ncases: [{name: a, frontend: stable, python: x, cpp: return 1;}]")


@pytest.mark.slow
def test_a_users_snippet_has_the_tensor_functions(run_spec):
    spec = """
    api: torch.zeros_like
    cases:
      - name: a
        frontend: stable
        python: return torch.ones(2, dtype=torch.int64)
        cpp: |
          const torch::Tensor ones = torch::ones({2}, kInt64);
          return from_stable(to_stable(ones).value);
    """
    assert run_spec(spec)["a"].status == "match"
