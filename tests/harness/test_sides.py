"""How a call is put to the two sides."""

import torch
from helpers.internals import case_for

from torch_parity.harness.sides import CallRequest
from torch_parity.harness.snapshot import snapshots_in


def test_a_factory_makes_its_tensor_on_the_runs_device(executing):
    """The meta device stands in for a GPU: it is the one other device that every build has."""
    sides = executing(selectors=["torch.tanh"]).sides

    def devices(**options):
        case = case_for("torch.zeros", [2], options=options)
        pair = sides.observe(CallRequest(case, False, "meta"))
        return [t.device for seen in (pair.python, pair.cpp) for t, _ in snapshots_in(seen.result)]

    assert devices() == ["meta", "meta"]
    assert devices(device=torch.device("cpu")) == ["cpu", "cpu"]
