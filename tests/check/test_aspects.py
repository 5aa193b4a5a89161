"""The tool can fail: wrong C++, really compiled, is reported in the aspect that is wrong."""

import pytest
from helpers.internals import variant_results


def findings(result):
    return {(difference.aspect, difference.what) for difference in result.differences}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("raises", {("raises", "")}),
        ("one-wrong-element", {("result", "values")}),
        ("nan-elsewhere", {("result", "values")}),
        ("infinity-of-the-other-sign", {("result", "values")}),
        ("large-integer-off-by-one", {("result", "values")}),
        ("widened-too-late", {("result", "values")}),
        ("tiny-result-beside-a-large-one", {("result", "values")}),
        ("tiny-gradient-beside-a-large-one", {("gradients", "values")}),
        ("weight-that-never-trains", {("gradients", "structure")}),
        ("quantized-with-another-scale", {("result", "values")}),
        ("second-derivative-behind-a-dtype", {("result", "dtype"), ("gradients", "values")}),
        ("dtype", {("result", "dtype")}),
        ("shape", {("result", "shape")}),
        ("strides", {("result", "strides")}),
        ("structure", {("result", "structure")}),
        ("number-type", {("result", "type")}),
        ("coalescedness", {("result", "coalesced")}),
        ("requires-grad", {("result", "requires_grad"), ("gradients", "structure")}),
        ("overwrites-its-input", {("effects", "values")}),
        ("aliases-its-input", {("effects", "aliasing")}),
        ("grows-the-storage", {("effects", "storage")}),
        ("draws-a-random-number", {("effects", "generator")}),
        ("gradient-that-a-sum-would-miss", {("gradients", "values")}),
        ("gradient-off-by-a-little", {("gradients", "values")}),
        ("float64-computed-in-float32", {("result", "values")}),
        ("tiny-result", {("result", "values")}),
        ("tiny-gradient", {("gradients", "values")}),
        ("second-derivative", {("gradients", "values")}),
        ("writes-to-an-input-in-backward", {("effects", "values")}),
        ("lazy-conjugate", {("result", "conj")}),
        ("lazy-negation", {("result", "neg")}),
        ("stale-buffer", {("state", "values")}),
        ("parameter-shapes", {("raises", ""), ("state", "shape"), ("state", "generator")}),
    ],
)
def test_reported_in_its_aspect_alone(snippets, name, expected):
    result = snippets(name)
    assert (result.status, findings(result)) == ("diverge", expected)
    assert result.fails_gate


def test_a_wrong_prediction_is_reported_in_inference(snippets):
    assert snippets("wrong-on-meta").status == "match"
    variants = variant_results(snippets.execution, "torch.Tensor.cos")
    (wrong,) = [result for result in variants if result.fails_gate]
    assert wrong.id.endswith("[meta]")
    assert findings(wrong) == {("inference", "dtype")}
    assert [d.cpp for d in wrong.differences] == ["float64", "predicted float64, real float32"]


def test_a_faithful_snippet_matches_in_every_aspect(snippets):
    result = snippets("faithful")
    assert (result.status, result.compared) == (
        "match",
        ["raises", "result", "effects", "gradients"],
    )
    assert snippets("undefined-is-none").status == "match"


def test_the_worst_element_is_named(snippets):
    worst = snippets("one-wrong-element").differences[0].worst
    assert (worst.index, worst.differing, worst.total) == ([1, 0], 1, 4)
    assert float(worst.error) == pytest.approx(1e-3, rel=1e-2)
    assert float(worst.tolerance) == pytest.approx(1e-5 + 3 * 1.3e-6, rel=1e-2)


def test_rounding_in_float32_gradients_is_settled_in_float64_and_noted(snippets):
    result = snippets("gradient-off-by-rounding")
    assert result.status == "match"
    assert "agree in float64" in result.notes[0]


@pytest.mark.parametrize(
    "name",
    [
        "a-few-bits",
        "other-order-of-a-sum",
        "zero-but-for-rounding",
        "layer-summed-in-another-order",
        "large-float64-values-that-cancel",
    ],
)
def test_a_users_case_that_only_rounds_differently_passes(snippets, name):
    assert snippets(name).status == "match"


@pytest.mark.parametrize("name", ["number-from-a-float32-sum", "float32-beside-float64"])
def test_a_float64_value_may_carry_the_rounding_of_a_float32_input(snippets, name):
    result = snippets(name)
    assert result.status == "match"
    assert result.notes == ["only rounding differs in result: the two agree in float64"]


@pytest.mark.parametrize("name", ["a-few-bits", "sign-of-a-zero"])
def test_a_bundled_case_must_agree_to_the_last_bits(snippets, name):
    execution = snippets.execution
    result = execution.run(execution.case_named(snippets.cases[name].id).changed(is_bundled=True))
    assert findings(result) == {("result", "values")}


def test_snippets_that_return_nothing_are_an_error(snippets):
    result = snippets("forgot-return")
    assert (result.status, "add a `return`" in result.reason) == ("error", True)


def test_a_misspelt_name_in_a_python_snippet_is_no_refusal(snippets):
    result = snippets("misspelt-python")
    assert (result.status, "'torhc' is not defined" in result.reason) == ("error", True)


def test_a_match_of_zeros_shows_little_and_covers_no_api(snippets):
    result = snippets("all-zero")
    assert (result.status, result.shows_little, result.covers_api) == ("match", True, False)
    assert result.notes == ["it shows little: its values are all 0"]
    assert snippets("faithful").covers_api


def test_an_option_that_cpp_never_reads_is_an_error(snippets):
    result = snippets("ignores-an-option")
    assert result.status == "error"
    assert "ignored 'scale'" in result.reason


def test_an_adapter_that_does_not_compile_is_the_result_of_its_case_alone(snippets):
    result = snippets("does-not-compile")
    assert result.status == "error"
    assert "no_such_function" in result.reason
