"""Which results are too trivial to show anything."""

import math

import pytest
import torch

from torch_parity.check.emptiness import why_it_shows_little
from torch_parity.harness.protocol import Observation
from torch_parity.harness.snapshot import tensor_snapshot


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([complex(1, math.nan)], "its values are all NaN"),
        ([math.nan, 0.0], "its values are all NaN"),
        ([0.0, -0.0], "its values are all 0"),
        ([0.0, 1.0], ""),
        ([1j, 0j], ""),
    ],
)
def test_the_first_element_does_not_decide_alone(values, said):
    seen = Observation(result=tensor_snapshot(torch.tensor(values)), inputs=[])
    assert why_it_shows_little(None, seen) == said
