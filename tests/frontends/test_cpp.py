"""Reading libtorch's headers."""

import shutil

import pytest
from helpers.damage import edit_unseen

from torch_parity.frontends.cpp import read_frontend
from torch_parity.frontends.libtorch import Libtorch, find_libtorch
from torch_parity.kinds import KINDS
from torch_parity.support import memo


@pytest.mark.slow
def test_signatures_are_read_again_from_an_edited_header(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(memo, "_SETTLING_NS", 0)
    original = find_libtorch()
    copy = Libtorch(tmp_path / "include", original.lib, original.version)
    shutil.copytree(original.frontend, copy.frontend)
    for name in ("ATen", "torch/csrc/autograd"):
        (copy.include / name).symlink_to(original.include / name)
    assert read_frontend(copy, KINDS).has("torch::nn::Tanhshrink")
    edit_unseen(copy.frontend / "torch/nn/modules/activation.h", b"Tanhshrink", b"Tanhshrunk")
    assert not read_frontend(copy, KINDS).has("torch::nn::Tanhshrink")
