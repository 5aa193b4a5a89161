"""Failing cases are grouped by their likely cause."""

from helpers.results_factory import case, difference, incident, results, wrong_values

from torch_parity.results.case_result import WorstElement
from torch_parity.results.changes import compare_runs, failure_groups
from torch_parity.results.model import Cause

VALUES, GRADIENTS = wrong_values(), wrong_values(aspect="gradients", where="input 0")


def failing(name, *findings, **features):
    return case("diverge", *findings, id=f"torch.nn.Conv2d/{name}", features=features)


def summary(*cases):
    return [(group.cause, len(group.cases), group.common) for group in failure_groups(cases)]


def test_what_follows_from_a_wrong_result_is_no_further_cause():
    both = [failing(name, GRADIENTS, VALUES) for name in "ab"]
    assert summary(*both, failing("c", GRADIENTS)) == [("result: values differ", 3, [])]


def test_cases_with_one_rare_feature_are_one_group():
    cases = [failing(name, VALUES, circular=0, float32=0.9, **{name: 0}) for name in "ab"]
    assert summary(*cases, failing("c", difference(what="shape"), circular=0, float32=0.9)) == [
        ("result: values differ; result: shape differs", 3, ["circular"])
    ]


def test_a_second_fault_of_an_api_keeps_its_own_line():
    circular = [failing(name, VALUES, GRADIENTS, circular=0) for name in "abc"]
    half = [failing(name, GRADIENTS, float16=0.01) for name in "de"]
    assert summary(*circular, *half) == [
        ("gradients: values differ", 2, ["float16"]),
        ("result: values differ", 3, ["circular"]),
    ]


def test_known_causes_are_listed_by_harm():
    harms = {"a": "low", "b": "high", "c": "medium"}
    before = results(*(case(id=f"torch.{name}/x") for name in harms))
    after = results(
        *(case("diverge", difference(known=name), id=f"torch.{name}/x") for name in harms),
        causes={name: Cause(title="T", reason="R", harm=harm) for name, harm in harms.items()},
    )
    (groups,) = compare_runs(before, after).sections().values()
    assert [group.cause for group in groups] == ["b", "c", "a"]


def test_a_stored_error_of_0_between_two_integers_is_mended():
    stored = {"index": [0], "error": "0", "tolerance": "0", "differing": 1, "total": 1}
    assert WorstElement(python=str(2**60), cpp=str(2**60 + 3), **stored).error == "3"
    assert WorstElement(python="0", cpp="-0", **stored).error == "0"


def test_a_crash_keeps_its_own_line():
    values = [failing(name, VALUES, float64=0) for name in "ab"]
    crash = case("crash", incident(), id="torch.nn.Conv2d/c", features={"float64": 0})
    assert [line[:2] for line in summary(*values, crash)] == [
        ("C++ crashed", 1),
        ("result: values differ", 2),
    ]
