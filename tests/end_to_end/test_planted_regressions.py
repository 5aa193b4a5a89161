"""Regressions planted on either side fail the gate of the bundled specs and known entries.

MaxUnpool2d and BatchNorm1d have known divergences already, which must not excuse these.
"""

import os

import pytest

BYSTANDER = "torch.nn.functional.softsign"

PATCHED_PYTHON = """
import torch
from torch import nn

# An ignored option.
unpool = nn.MaxUnpool2d.__init__
def ignoring_padding(self, kernel_size, stride=None, padding=0):
    unpool(self, kernel_size, stride)
nn.MaxUnpool2d.__init__ = ignoring_padding

# A changed default.
nn.Softplus.__init__.__defaults__ = (1.0, 2.0)

# A wrong gradient.
def with_a_steeper_slope(self, input):
    output = input.tanh()
    return output + (output - output.detach()) * 0.01 if output.requires_grad else output
nn.Tanh.forward = with_a_steeper_slope

# A stale buffer.
normalise = nn.BatchNorm1d.forward
def forgetting_the_mean(self, input):
    kept = None if self.running_mean is None else self.running_mean.clone()
    output = normalise(self, input)
    self.running_mean = kept
    return output
nn.BatchNorm1d.forward = forgetting_the_mean

# An option that only Python has.
def with_gain(self, gain=1.0):
    nn.Module.__init__(self)
nn.Sigmoid.__init__ = with_gain
"""

EDITED_HEADERS = (
    (
        "nn/functional/pooling.h",
        "detail::max_unpool2d(\n      input,\n      indices,\n      options.kernel_size(),\n"
        "      options.stride(),\n      options.padding(),",
        "detail::max_unpool2d(input, indices, options.kernel_size(), options.stride(), 0,",
    ),
    ("nn/options/activation.h", "threshold) = 20.0;", "threshold) = 2.0;"),
    ("nn/functional/activation.h", "input - input.tanh();", "input - input.tanh().detach();"),
    ("nn/modules/batchnorm.h", "this->num_batches_tracked += 1;", ""),
)


def failures(finished, api):
    """The aspects in which an API's cases differ without being on record."""
    cases = [case for case in finished.results["cases"] if case["api"] == api]
    assert cases
    return {d["aspect"] for case in cases for d in case["differences"] if d["known"] is None}


def problems(finished):
    return {(p["kind"], p["subject"], p["option"]) for p in finished.results["problems"]}


def test_in_a_patched_python_class(cli, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(PATCHED_PYTHON)
    apis = [
        f"torch.nn.{name}" for name in ("MaxUnpool2d", "Softplus", "Tanh", "BatchNorm1d", "Sigmoid")
    ]
    finished = cli("run", *apis, BYSTANDER, "--json", "out.json", env={"PYTHONPATH": str(tmp_path)})
    assert finished.status == 1
    assert "result" in failures(finished, "torch.nn.MaxUnpool2d")
    assert "result" in failures(finished, "torch.nn.Softplus")
    assert "gradients" in failures(finished, "torch.nn.Tanh")
    assert "state" in failures(finished, "torch.nn.BatchNorm1d")
    assert failures(finished, BYSTANDER) == set()
    assert problems(finished) >= {
        ("default", "torch.nn.Softplus", "threshold"),
        ("gap", "torch.nn.Sigmoid", "gain"),
    }


@pytest.mark.slow
def test_in_an_edited_header(cli, edited_libtorch):
    functionals = [f"torch.nn.functional.{n}" for n in ("max_unpool2d", "softplus", "tanhshrink")]
    unpool, softplus, tanhshrink = functionals
    copy = edited_libtorch(*EDITED_HEADERS)
    finished = cli(
        "run", *functionals, "BatchNorm1d", BYSTANDER, "--libtorch", copy, "--json", "out.json"
    )
    assert finished.status == 1
    assert "result" in failures(finished, unpool)
    assert "result" in failures(finished, softplus)
    assert failures(finished, tanhshrink) >= {"gradients"}
    assert "state" in failures(finished, "torch.nn.BatchNorm1d")
    assert failures(finished, BYSTANDER) == set()
    assert ("default", softplus, "threshold") in problems(finished)


@pytest.mark.slow
def test_a_header_replaced_by_an_older_file_is_compiled_again(cli, edited_libtorch):
    copy = edited_libtorch(
        ("nn/functional/activation.h", "input - input.tanh();", "input  - input.tanh();")
    )
    header = copy / "include/torch/csrc/api/include/torch/nn/functional/activation.h"
    original = header.read_text()
    run = ("run", "F.tanhshrink", "--libtorch", copy)
    assert cli(*run).status == 0
    try:
        header.write_text(original.replace("input  - input", "input  + input"))
        os.utime(header, (1e9, 1e9))
        assert cli(*run).status == 1
    finally:
        header.write_text(original)
