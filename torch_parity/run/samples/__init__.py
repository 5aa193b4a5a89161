"""PyTorch's own test inputs, as cases. Only `databases` imports torch.testing._internal."""
