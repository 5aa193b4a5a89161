import math

import pytest
import torch
from helpers.internals import case_for
from helpers.places import DATA

from torch_parity.cases.case import Operand
from torch_parity.check.values import Comparison
from torch_parity.harness.protocol import Observation
from torch_parity.harness.sides import Pair
from torch_parity.harness.snapshot import snapshot
from torch_parity.kinds.stepping import compare_steps
from torch_parity.support.errors import ParityError

CASES = DATA / "cases/training.yaml"


def places(result):
    return [difference.where for difference in result.differences]


def by_step(values):
    return {f"step {step}": snapshot(value) for step, value in enumerate(values, start=1)}


def compared_steps(python, cpp):
    comparison = Comparison()
    compare_steps(comparison, "result", by_step(python), by_step(cpp))
    return places(comparison)


def compared_state(python, cpp, dtype=torch.float32):
    case = case_for("torch.optim.SGD", Operand(torch.zeros(1, dtype=dtype)))
    sides = (Observation(step_states=by_step([[state]])) for state in (python, cpp))
    comparison = Comparison()
    case.kind.compare(comparison, case, Pair(*sides))
    assert comparison.compared == ["state"]
    return [(difference.where, difference.what) for difference in comparison.differences]


def test_each_reference_case_has_the_status_in_its_name(run_spec):
    results = run_spec(CASES.read_text())
    assert len(results) == 6
    for name, result in results.items():
        assert result.status == name.partition("-")[0], name
        assert not result.fails_gate, name


def test_a_difference_is_named_only_where_it_begins():
    assert compared_steps([[1.0], [2.0], [3.0]], [[1.0], [2.5], [4.0]]) == ["step 2[0]"]


def test_an_early_difference_hides_none_in_another_place():
    found = compared_steps([[1.0, 1.0]] * 3, [[2.0, 1.0], [2.0, 1.0], [2.0, 5.0]])
    assert found == ["step 1[0]", "step 3[1]"]


def test_a_difference_that_comes_back_is_named_again():
    assert compared_steps([1.0, 1.0, 1.0], [2.0, 1.0, 2.0]) == ["step 1", "step 3"]


def test_a_difference_that_turns_nan_is_named_again():
    assert compared_steps([1.0, 1.0, 1.0], [2.0, math.nan, math.nan]) == ["step 1", "step 2"]


def test_a_count_of_steps_is_exact_in_any_precision():
    assert compared_state({"step": torch.tensor(300.0)}, {"step": 300}, torch.bfloat16) == []
    assert compared_state({"step": torch.tensor(300.0)}, {"step": 301}, torch.bfloat16) == [
        ("step 1 state[0] step", "values")
    ]


def test_other_numbers_in_the_state_have_the_parameters_precision():
    python, cpp = {"t": 100.0}, {"t": 100.00005}
    assert compared_state(python, cpp, torch.float32) == []
    assert compared_state(python, cpp, torch.float64) == [("step 1 state[0] t", "values")]


def test_only_an_unused_field_may_be_absent_from_python():
    assert compared_state({}, {"t": 0.0, "d": None, "ro": []}) == []
    assert compared_state({}, {"t": 0.5}) == [("step 1 state[0]", "names")]
    assert compared_state({"t": 0.0}, {}) == [("step 1 state[0]", "names")]


def test_steps_on_both_sides(run_spec):
    results = run_spec("""
        api: torch.optim.Adagrad
        cases:
          - name: differs-then-raises
            options: {lr: 0.1, lr_decay: 0.5}
            inputs: [{data: [1.0]}, {data: [1.0]}]
            groups: [{params: [0], options: {lr_decay: 0}}, {params: [1], added_after: 3}]
        ---
        api: torch.optim.SGD
        cases:
          - name: groups
            options: {lr: 0.25}
            inputs: [{data: [1.0]}, {data: [1.0]}, {data: [1.0]}]
            groups:
              - {params: [0]}
              - {params: [1], options: {lr: 0.125}}
              - {params: [2], added_after: 1}
            steps: 2
            expect: [{data: [0.25]}, {data: [0.5625]}, {data: [0.5]}]
          - name: gradients-repeat
            options: {lr: 1.0}
            inputs: [{data: [0.0]}]
            gradients: [[{data: [1.0]}], [null]]
            steps: 3
            expect: {data: [-2.0]}
          - name: tensor-in-a-group
            options: {lr: 0.25}
            inputs: [{data: [1.0]}]
            groups: [{params: [0], options: {lr: {data: 0.5, requires_grad: false}}}]
          - name: absent-option-in-a-group
            options: {lr: 0.25}
            inputs: [{data: [1.0]}]
            groups: [{params: [0], options: {maximize: true}}]
    """)
    assert results["groups"].status == results["gradients-repeat"].status == "match"

    raised = results["differs-then-raises"]
    assert raised.differences[0].cpp.startswith("raised in step 4")
    assert "step 2 parameters[0]" in places(raised)

    for name, option in (("tensor-in-a-group", "lr"), ("absent-option-in-a-group", "maximize")):
        assert [(i.kind, i.option) for i in results[name].incidents] == [("missing", option)]
        assert results[name].notes[0].startswith("Python returned")


def test_sweep_sets_options_per_group(run_spec):
    results = run_spec(
        """
        api: torch.optim.SGD
        cases:
          - name: a
            options: {lr: 0.1, weight_decay: 0.5}
            inputs: [{data: [1.0]}, {data: [2.0]}]
            steps: 2
        """,
        variants=True,
    )
    assert results["a[group:weight_decay=0.1]"].status == "match"
    assert places(results["a[group:weight_decay=0]"]) == ["step 1 parameters[0]"]
    assert results["a[group:weight_decay=0]"].known == ["optimizer-group-default-is-ignored"]


def test_derived_gradients_are_what_their_names_say():
    case = case_for("torch.optim.SGD", Operand(torch.ones(4)), Operand(torch.ones(2)))
    variants = {v.id.variant: v for v in case.kind.variants(case)}

    def first(label):
        return [step[0] and step[0].tensor for step in variants[label].gradients]

    assert not any(case.kind.find_conflict(variant) for variant in variants.values())
    assert [gradient is None for gradient in first("absent-gradients")] == [True, False] * 2
    assert [g.indices().tolist() for g in first("sparse-gradients")] == [[[0, 2]], [[1, 3]]] * 2
    assert first("uncoalesced-gradients")[0]._indices().tolist() == [[0, 2, 0, 2]]
    assert [int(g.isnan().sum()) for g in first("nan-gradient")] == [0, 1, 0, 0]
    assert [int(g.isinf().sum()) for g in first("infinite-gradient")] == [0, 1, 0, 0]
    assert torch.equal(case.inputs[0].tensor, torch.ones(4))


def test_derived_metrics_are_what_their_names_say():
    case = case_for("torch.optim.lr_scheduler.ReduceLROnPlateau", metrics=[5.0, 5.0, 7.0])
    metrics = {v.id.variant: v.keys.metrics for v in case.kind.variants(case)}
    assert metrics["rising"] == metrics["falling"][::-1] == [1.0, 1.25, 1.5]
    assert metrics["negative-rising"] == metrics["negative-falling"][::-1] == [-1.5, -1.25, -1]
    assert metrics["flat"] == [1.0] * 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("gradients: [[{shape: [3]}]]", "its parameter's shape and dtype"),
        ("gradients: [[1.0]]", "its parameter's shape and dtype"),
        ("groups: [{params: [0], added_after: 5}]", "added after 5 of 5 steps"),
        ("groups: [{params: [0], options: {lr: {dat: 1}}}]", "dat"),
    ],
)
def test_a_case_that_cannot_do_what_it_says_is_refused(run_spec, keys, message):
    spec = f"""
        api: torch.optim.Adam
        cases:
          - name: a
            inputs: [{{shape: [2]}}]
            {keys}
    """
    with pytest.raises(ParityError, match=message) as raised:
        run_spec(spec)
    assert "spec.yaml:5" in str(raised.value)


def test_lbfgs_agrees_on_an_infinite_loss_if_both_searches_may_take_25_evaluations(run_spec):
    """Two iterations take 3 evaluations, and the third search does not end by itself."""
    results = run_spec("""
        api: torch.optim.LBFGS
        cases:
          - name: of-${most}
            for: {most: [27, 28]}
            options: {lr: 0.1, max_iter: 3, max_eval: $most, line_search_fn: strong_wolfe}
            inputs: [{data: [3e30]}]
            steps: 1
    """)
    assert results["of-28"].status == "match"
    counts = results["of-27"].differences[0]
    assert (counts.where, counts.python, counts.cpp) == ("step 1 state[0] func_evals", "28", "29")
