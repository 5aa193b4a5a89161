"""The language of a known entry's `when`."""

import pytest

from torch_parity.spec.condition import holds, parse_condition


@pytest.mark.parametrize(
    "text", ["open('x')", "inputs.__class__", "(lambda: 1)()", "api.upper()", "2 ** 9"]
)
def test_a_condition_cannot_run_code(text):
    with pytest.raises(ValueError, match=r"cannot|unknown"):
        parse_condition(text)


def test_conditions():
    facts = {"inputs": [[1, 2], None], "mode": "eval"}
    assert holds("mode == 'eval' and all(0 < n <= 2 for n in inputs[0])", facts)
    assert holds("[a + b for a, b in zip(inputs[0], inputs[0][::-1]) if a > 1] == [3]", facts)
    assert not holds("len(inputs[1]) == 0", facts)
    assert not holds("inputs[2] is None", facts)
