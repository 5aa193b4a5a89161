"""Plants a fault in each of 43 APIs of Python's frontend, for any process with it on its path."""

import torch
from torch import nn
from torch.nn import functional as F  # noqa: F401 - TorchScript compiles the original with our names

ACTIVATIONS = (
    "CELU", "ELU", "GELU", "GLU", "Hardshrink", "LeakyReLU", "LogSigmoid", "Mish", "SELU", "SiLU",
    "Softshrink", "Softsign",
)  # fmt: skip
LOSSES = ("BCELoss", "HuberLoss", "KLDivLoss", "L1Loss", "MSELoss", "SoftMarginLoss")
POOLS = tuple(f"{kind}Pool{n}d" for kind in ("Avg", "Max") for n in (1, 2, 3))
PADS = tuple(f"{kind}Pad{n}d" for kind in ("Reflection", "Replication") for n in (1, 2, 3))
STEEPER = ("Tanh", "Sigmoid", "Tanhshrink", "Softmax", "Softmin")
NORMS = ("BatchNorm1d", "BatchNorm2d", "BatchNorm3d")
CONVOLUTIONS = ("Conv1d", "Conv2d", "Conv3d")
STRICT = ("PixelShuffle", "PixelUnshuffle")
PLANTED = (*ACTIVATIONS, *LOSSES, *POOLS, *PADS, *STEEPER, *NORMS, *CONVOLUTIONS, *STRICT)


def plant(names, change):
    def wrap(forward):
        def changed(self, input, *rest):
            return change(self, input, lambda: forward(self, input, *rest))

        changed.__wrapped__ = forward
        return changed

    for name in names:
        getattr(nn, name).forward = wrap(getattr(nn, name).forward)


def with_option(option, value, stand_in):
    def change(module, _input, call):
        if getattr(module, option) == value:
            setattr(module, option, stand_in)
        return call()

    return change


def steeper(_module, _input, call):
    output = call()
    return output + (output - output.detach()) * 0.01 if output.requires_grad else output


def forgetting_the_mean(module, _input, call):
    kept = None if module.running_mean is None else module.running_mean.clone()
    output = call()
    module.running_mean = kept
    return output


def widening_half(_module, input, call):
    return call().float() if input.dtype == torch.float16 else call()


def refusing_doubles(_module, input, call):
    if input.dtype == torch.float64:
        raise TypeError("float64 is not supported")
    return call()


plant(ACTIVATIONS, lambda _module, _input, call: call() * 1.01)
plant(LOSSES, with_option("reduction", "sum", "mean"))
plant(POOLS, with_option("ceil_mode", True, False))
plant(PADS, widening_half)
plant(STEEPER, steeper)
plant(NORMS, forgetting_the_mean)
plant(CONVOLUTIONS, with_option("padding_mode", "circular", "replicate"))
plant(STRICT, refusing_doubles)
