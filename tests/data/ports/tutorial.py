"""Models as PyTorch's users write them. `style` chooses one, so that C++ is compiled once."""

import torch
from torch import nn
from torch.nn import functional


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.drop, self.fc = nn.Conv2d(1, 2, 3), nn.Dropout2d(), nn.Linear(8, 3)
        self.relu = nn.ReLU(inplace=True)

    def forward(self, x):
        x = self.relu(functional.max_pool2d(self.drop(self.conv(x)), 2)).view(-1, 8)
        return self.fc(functional.dropout(x, 0.25, self.training)).log_softmax(1)


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(9, 4, max_norm=1.0)
        self.gru, self.lstm = nn.GRU(4, 4, batch_first=True), nn.LSTM(4, 4)

    def forward(self, words):
        x = self.gru(self.embed(words), hx=self.embed.weight.new_ones(1, 2, 4))[0]
        return self.lstm(x, self.lstm(x)[1])[0]


class Residual(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc, self.shortcut = nn.Linear(4, 4), nn.Sequential()

    def forward(self, x):
        return self.fc(x) + self.shortcut(x)


class Packed(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(4, 4), nn.ReLU(), nn.Linear(4, 2))

    def forward(self, x):
        return self.layers(x)


class Average(nn.Module):
    def __init__(self):
        super().__init__()
        self.mean = nn.Parameter(torch.zeros(4), requires_grad=False)
        self.register_buffer("table", torch.ones(4))

    def forward(self, x):
        centred = x - self.mean + self.table
        self.mean.lerp_(x.detach().mean(0), 0.1)
        return centred


class Doubler(nn.Module):
    def forward(self, x):
        x.mul_(2)


class Hidden(nn.Module):
    def forward(self, x):
        return x.sin()


class Facts(nn.Module):
    def forward(self, x, shape, scale, state=None, **ignored):
        named = {"b": x.reshape(shape), "a": state[0] * scale}
        return 1, scale, len(shape), True, "text", [True, False], [x.cos()], named


BODIES = {
    "conv": ConvNet,
    "tagger": Tagger,
    "residual": Residual,
    "packed": Packed,
    "functional": lambda: nn.Sequential(nn.Linear(4, 4), nn.Tanh()),
    "stack": lambda: nn.Sequential(nn.Linear(4, 4), nn.Tanh()),
    "shared": lambda: nn.Sequential(*[nn.Dropout(0.5)] * 2),
    "average": Average,
    "encoder": lambda: nn.TransformerEncoder(
        nn.TransformerEncoderLayer(4, 2, 8, 0.0), 1, enable_nested_tensor=False
    ),
    "in-place": Doubler,
    "hidden": Hidden,
    "facts": Facts,
    "nan": lambda: lambda x: x.log().sum(),
    "nothing": lambda: None,
}


class Net(nn.Module):
    def __init__(self, style, **planted):
        super().__init__()
        self.style, self.body = style, BODIES[style]()

    def forward(self, x):
        if self.style == "nothing":
            return None
        if self.style == "in-place":
            self.body(out := x + 1)
        elif self.style == "facts":
            out = self.body(x, (-1,), state=(x, x), scale=0.5)[7]["a"]
        else:
            out = self.body(x)
        return {"out": out, "aux": out * out, "more": -out}
