"""Comparing two snapshots."""

import torch

from torch_parity.check.values import Comparison
from torch_parity.harness.snapshot import snapshot


def test_a_number_is_compared_with_the_tensor_that_stands_for_it():
    for number, expected in ((5.0, ["structure"]), (6.0, ["structure", "values"])):
        comparison = Comparison()
        comparison.values("result", "result", snapshot(torch.tensor(5.0)), snapshot(number))
        assert [difference.what for difference in comparison.differences] == expected
