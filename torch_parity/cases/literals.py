"""What it takes to write a tensor out, in a spec or in a program."""

import torch


def shortest(tensor: torch.Tensor) -> torch.Tensor:
    """Returns a real tensor as float64, each number with the fewest digits that give it back."""
    if not tensor.is_floating_point():
        return tensor
    exact = best = tensor.double()
    numbers = exact.flatten().tolist()
    for digits in range(9, 0, -1):
        rounded = exact.new_tensor([float(f"{n:.{digits}g}") for n in numbers]).view(exact.shape)
        # C++ refuses a literal beyond the dtype's range, even one that would round into it.
        fits = rounded.abs() <= torch.finfo(tensor.dtype).max
        best = torch.where(fits & (rounded.to(tensor.dtype).double() == exact), rounded, best)
    return best


def storage_key(tensor: torch.Tensor) -> int:
    """Returns a number that is equal for strided tensors that share their storage."""
    return int(tensor.untyped_storage()._cdata)
