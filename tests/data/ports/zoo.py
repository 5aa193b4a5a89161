"""Small models for the tests. One class builds any of them, so that C++ is compiled once."""

import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(4))
        self.register_buffer("offset", torch.arange(4.0), persistent=False)

    def forward(self, x, power=1, shift=None):
        return (x * self.gain + self.offset) ** power + (0 if shift is None else shift)


class Opaque(nn.Module):
    def forward(self, x, settings):
        return x * settings.factor


class Settings:
    factor = 2


class Attend(nn.Module):
    def __init__(self):
        super().__init__()
        self.attention = nn.MultiheadAttention(4, 2, batch_first=True)

    def forward(self, x):
        return x + self.attention(x, x, x)[0]


class Zoo(nn.Module):
    def __init__(self, fault="", size=4):
        super().__init__()
        if size < 0:
            raise ValueError("a size is positive")
        self.first = nn.Linear(4, size)
        self.act = nn.LeakyReLU(0.5, inplace=True)
        self.norm = nn.BatchNorm1d(3)
        self.scale = Scale()
        self.opaque = Opaque()
        self.attend = Attend()
        self.stack = nn.ModuleList([nn.Linear(4, 4, bias=False) for _ in range(2)])
        self.stack[1].weight = self.stack[0].weight
        self.memory = nn.LSTM(4, 4)
        self.spare = nn.Tanh()

    def forward(self, x):
        x = self.norm(self.act(self.first(x)))
        x = self.opaque(self.scale(x, power=2), Settings())
        x = self.attend(x)
        for layer in self.stack:
            x = layer(x)
        return self.memory(x)[0], len(self.stack)


def blend_all(*pair, weight=0.5, extra=None):
    return blend(*pair, weight, extra)


def blend(a, b, weight=0.5, extra=None):
    return a * weight + b * (1 - weight), (a if extra is None else extra).sum()
