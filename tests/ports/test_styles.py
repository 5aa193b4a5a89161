"""Ports in the styles that libtorch's users write. Slow, since they include all of libtorch."""

import pytest
from helpers.places import DATA

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def style(executing):
    execution = executing(specs=[DATA / "ports/tutorial.yaml"])
    cases = {case.model.name: case for case in execution.suite.library.cases.values()}
    return lambda name: execution.run_named(cases[name].id)


@pytest.mark.parametrize(
    ("name", "unchecked"),
    [
        ("conv", ["body.relu"]),
        ("tagger", []),
        ("encoder", ["body.layers.0.self_attn.out_proj"]),
        ("residual", ["body.shortcut"]),
        ("packed", ["body.layers.1", "body.layers"]),
        ("functional", []),
        ("stack", []),
        ("shared", ["body.1"]),
        ("average", []),
        ("in-place", []),
        ("hidden", ["body"]),
        ("facts", []),
    ],
)
def test_a_faithful_port_matches(style, name, unchecked):
    """Each returns a map, whose order is not that of Python's dict."""
    result = style(name)
    assert result.status == "match"
    assert "gradients" in result.compared
    others = {layer.name: layer.verdict for layer in result.layers if layer.verdict != "match"}
    assert others == dict.fromkeys(unchecked, "unchecked")


@pytest.mark.parametrize(
    ("name", "layer", "said"),
    [
        ("wrong-decay", "body", "final parameters mean"),
        ("wrong-rate", "body.1", "p is 0.5 in Python, 0.1 in C++"),
        ("wrong-factor", "body", "effects: values of input 0"),
        ("wrong-kind", "body", "buffer in Python, parameter in C++"),
    ],
)
def test_a_fault_is_blamed_on_its_layer(style, name, layer, said):
    result = style(name)
    assert result.status == "diverge"
    assert [found.name for found in result.layers if found.verdict == "wrong"] == [layer]
    assert said in result.first_wrong_layer.detail


@pytest.mark.parametrize(("name", "said"), [("all-nan", "all NaN"), ("nothing", "returns nothing")])
def test_a_case_that_shows_nothing_is_no_pass(style, name, said):
    result = style(name)
    assert result.status == "error"
    assert said in result.reason
