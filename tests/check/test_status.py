"""The Contract's rules for a case's status, on real libtorch."""

import pytest
from helpers.internals import written_results
from helpers.places import DATA

CASES = sorted((DATA / "cases").glob("*.yaml"))


@pytest.mark.parametrize("file", CASES, ids=lambda file: file.stem)
def test_each_case_gets_the_status_that_its_name_begins_with(executing, file):
    execution = executing(specs=[file])
    results = written_results(execution)
    expected = {result.id: result.id.partition("/")[2].partition("-")[0] for result in results}
    assert {result.id: result.status for result in results} == expected
    assert [result.id for result in results if result.fails_gate] == []


def statuses(results):
    return {name: result.status for name, result in results.items()}


def test_what_the_author_expected_is_held_against_sides_that_agree(run_spec):
    results = run_spec("""
        api: torch.tanh
        cases:
          - {name: right, inputs: [&x {data: [0.0, 0.5]}], expect: {data: [0, 0.46211716]}}
          - {name: data, inputs: [*x], expect: {data: [0, 0.5]}}
          - {name: broadcast-data, inputs: [{data: [0.0, 0.0]}], expect: {data: [0]}}
          - {name: shape, inputs: [*x], expect: {shape: [3]}}
          - {name: dtype, inputs: [*x], expect: {dtype: float64}}
          - {name: strides, inputs: [*x], expect: {strides: [2]}}
          - {name: count, inputs: [*x], expect: [{shape: [2]}, {shape: [2]}]}
          - {name: returns, inputs: [*x], raises: true}
        ---
        api: torch.Tensor.view
        cases:
          - {name: refused, inputs: [&x {shape: [2]}, [3]], raises: invalid for input of size 2}
          - {name: unexpectedly, inputs: [*x, [3]]}
          - {name: other-message, inputs: [*x, [3]], raises: no such words}
        """)
    found = statuses(results)
    assert (found.pop("right"), found.pop("refused")) == ("match", "refused")
    assert set(found.values()) == {"error"}
    assert not results["refused"].covers_api


def test_expectations_are_judged_behind_a_known_divergence(run_spec):
    results = run_spec("""
        api: torch.randint
        cases:
          - {name: expect, options: {device: cpu}, inputs: [0, 10, [8]], expect: {shape: [1]}}
          - {name: raises, options: {device: cpu}, inputs: [0, 10, [8]], raises: true}
        """)
    assert set(statuses(results).values()) == {"error"}
    assert "Python does not meet `expect`" in results["expect"].reason
    assert "the case says `raises`, but Python returned" in results["raises"].reason


def test_what_cpp_cannot_be_told_is_missing_and_never_a_refusal(run_spec):
    results = run_spec("""
        api: torch.nn.MultiheadAttention
        cases:
          - name: option-at-its-default
            options: {embed_dim: 2, num_heads: 1, batch_first: false}
            inputs: &qkv [{shape: [1, 1, 2]}, {shape: [1, 1, 2]}, {shape: [1, 1, 2]}]
          - name: outranks-a-crash
            options: {embed_dim: 2, num_heads: 0, batch_first: true}
            inputs: *qkv
        ---
        api: torch.nn.MSELoss
        cases:
          - {name: enum, options: {reduction: other}, inputs: [{shape: [2]}, {shape: [2]}]}
        ---
        api: torch.nn.Linear
        cases:
          - {name: type, options: {in_features: two, out_features: 1}, inputs: [{shape: [2]}]}
        ---
        api: torch.nn.Hardswish
        cases:
          - {name: api, inputs: [{shape: [2]}]}
        """)
    assert set(statuses(results).values()) == {"missing"}
    assert {name: (r.incidents[0].lacks, r.incidents[0].option) for name, r in results.items()} == {
        "option-at-its-default": ("option", "batch_first"),
        "outranks-a-crash": ("option", "batch_first"),
        "enum": ("value", "reduction"),
        "type": ("value", "in_features"),
        "api": ("api", None),
    }
    assert "Python returned" in results["api"].notes[0], "both sides always run"


def test_differentiation_by_default(run_spec):
    results = run_spec("""
        api: torch.Tensor.resize_
        cases:
          - {name: dropped, inputs: [{shape: [4]}, [2]]}
          - {name: explicit, inputs: [{shape: [4], requires_grad: true}, [2]], raises: require grad}
        ---
        api: torch.Tensor.mul_
        cases:
          - {name: written, inputs: [{shape: [4]}, 2.0]}
          - {name: constant, inputs: [{shape: [4], requires_grad: false}, 2.0]}
        ---
        api: torch.nn.ELU
        cases:
          - {name: inplace, options: {inplace: true}, inputs: [{shape: [4]}]}
        """)
    assert results.pop("explicit").status == "refused"
    assert set(statuses(results).values()) == {"match"}
    assert [name for name, r in results.items() if "gradients" in r.compared] == [
        "written",
        "inplace",
    ]


def test_a_module_follows_its_input_and_mode(run_spec):
    results = run_spec("""
        api: torch.nn.Linear
        cases:
          - name: float64
            options: {in_features: 2, out_features: 1}
            inputs: [{shape: [2], dtype: float64}]
            expect: {dtype: float64}
        ---
        api: torch.nn.Dropout
        cases:
          - {name: train, options: {p: 1.0}, inputs: [{data: [1.0]}], expect: {data: [0]}}
          - {name: eval, mode: eval, options: {p: 1.0}, inputs: [{data: 1.0}], expect: {data: 1}}
        """)
    assert set(statuses(results).values()) == {"match"}


def test_a_difference_in_initialisation_hides_nothing_after_it(run_spec):
    (result,) = run_spec("""
        api: torch.nn.EmbeddingBag
        cases:
          - name: padding
            options: {num_embeddings: 3, embedding_dim: 2, padding_idx: 0}
            inputs: [{data: [[0, 1]]}]
        """).values()
    assert [d.where for d in result.differences] == ["initial parameters weight"]
    assert result.covers_api


@pytest.mark.parametrize(("has_it", "status"), [(True, "match"), (False, "skip")])
def test_a_spec_that_needs_a_library(run_spec, monkeypatch, has_it, status):
    monkeypatch.setattr("torch._C._has_mkldnn", has_it)
    text = "api: torch.tanh\nneeds: mkldnn\ncases: [{name: a, inputs: [{shape: [1]}]}]"
    assert run_spec(text)["a"].status == status


def test_a_case_for_other_versions_is_skipped_with_the_reason(run_spec):
    (result,) = run_spec("""
        api: torch.tanh
        cases: [{name: future, libtorch: ">=99", options: {not_yet: 1}, inputs: [{shape: [1]}]}]
        """).values()
    assert (result.status, result.reason) == ("skip", "only for libtorch >=99")
