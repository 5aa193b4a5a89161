import pytest
import torch

from torch_parity.cases.case import Case, Operand
from torch_parity.compare.uninitialised import blank_uninitialised
from torch_parity.observe.snapshot import snapshot


@pytest.mark.parametrize(("batch", "compared"), [(0, 0.0), (2, 7.0)])
def test_a_result_is_blanked_only_for_an_empty_input(batch, compared):
    scores = torch.zeros(batch, 3)
    case = Case("loss/case", "torch.nn.MultiMarginLoss", inputs=[Operand(scores)])
    observation = {
        "result": snapshot(torch.tensor(7.0)),
        "inputs": [{"tensor": snapshot(scores)}],
        "aliases": [{"is": [], "shares": []}],
    }
    blank_uninitialised(observation, case, "if_empty")
    assert observation["result"]["data"] == snapshot(torch.tensor(compared))["data"]
