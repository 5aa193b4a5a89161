"""Which of Python's names count as APIs."""

from torch_parity.kinds import supported_apis


def test_every_public_utility_is_on_the_surface():
    apis = supported_apis()
    assert {"torch.nn.utils.weight_norm", "torch.nn.utils.rnn.pad_sequence"} <= apis.keys()
    assert not {"torch.nn.utils.parametrize", "torch.nn.utils.rnn.bind"} & apis.keys()
