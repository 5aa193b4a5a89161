import torch


class Net(torch.nn.Module):
    def __init__(self, width):
        super().__init__()
        self.fc = torch.nn.Linear(width, 1)

    def forward(self, x):
        return self.fc(x)


def twice(x):
    return 2 * x
