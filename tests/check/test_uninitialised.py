import struct

import pytest
import torch
from helpers.internals import case_for

from torch_parity.cases.case import Operand
from torch_parity.check.uninitialised import blank_uninitialised
from torch_parity.harness.protocol import Observation
from torch_parity.harness.snapshot import snapshot
from torch_parity.support.errors import ParityError


def blanked(which, old_size, view):
    """What is left to compare of `view`, once a storage of `old_size` floats has grown."""
    case = case_for("torch.Tensor.resize_", Operand(torch.zeros(old_size)))
    observation = Observation(
        result=snapshot(view),
        inputs=[{"tensor": snapshot(view)}],
        aliases=[{"is": [0], "shares": [0]}],
    )
    blank_uninitialised(observation, case, which)
    assert observation.inputs[0]["tensor"] == observation.result
    return list(struct.unpack(f"{view.numel()}f", observation.result.data))


def test_only_what_lies_beyond_the_old_storage_is_blanked():
    storage = torch.arange(1.0, 9.0)
    assert blanked("grown", 6, storage[2:]) == [3, 4, 5, 6, 0, 0]
    assert blanked("grown", 5, storage.view(2, 4).t()) == [1, 5, 2, 0, 3, 0, 4, 0]
    assert blanked("result", 8, storage[:2]) == [0, 0]
    assert blanked(None, 1, storage[:2]) == [1, 2]


def test_a_tensor_that_ends_past_its_storage_is_not_read():
    tensor = torch.ones(1).expand(10**7).resize_(10**7, memory_format=torch.contiguous_format)
    assert snapshot(tensor).data is None


def test_values_are_left_out_only_where_the_condition_holds(run_spec):
    results = run_spec("""
        api: torch.tanh
        uninitialised_when: inputs[0].numel == 1
        cases:
          - {name: met, inputs: [{data: [1.0]}], expect: {data: [0]}}
          - {name: unmet, inputs: [{data: [1.0, 1.0]}], expect: {data: [0.761594, 0.761594]}}
    """)
    assert [result.status for result in results.values()] == ["match", "match"]


def test_a_misspelt_option_in_the_condition_is_refused(run_spec):
    with pytest.raises(ParityError, match=r"spec.yaml:2: .* 'betta'; did you mean 'beta'"):
        run_spec("""
            api: torch.nn.Softplus
            uninitialised_when: args.betta != 1
            cases: [{name: a, inputs: [{shape: [2]}]}]
        """)


@pytest.mark.parametrize(("batch", "compared"), [(0, 0.0), (2, 7.0)])
def test_a_result_is_blanked_only_for_an_empty_input(batch, compared):
    scores = torch.zeros(batch, 3)
    observation = Observation(
        result=snapshot(torch.tensor(7.0)),
        inputs=[{"tensor": snapshot(scores)}],
        aliases=[{"is": [], "shares": []}],
    )
    case = case_for("torch.nn.MultiMarginLoss", Operand(scores))
    blank_uninitialised(observation, case, "if_empty")
    assert observation.result.data == snapshot(torch.tensor(compared)).data
