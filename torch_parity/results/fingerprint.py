"""A fingerprint: a short text that stands for many values, and that rounding hardly changes.

It is a checksum of their shapes, names, NaNs and infinities, and then two numbers. Those have as
many decimals as the values' dtype can be trusted for: `5f3a9c01 1.0523 -0.4410`.
"""

_LAST_DECIMALS = 4


def fingerprint_text(checksum: int, numbers: tuple[float, float], decimals: int) -> str:
    """Writes a fingerprint."""
    return " ".join(
        [f"{checksum:08x}", *(f"{round(n, decimals) + 0:.{decimals}f}" for n in numbers)]
    )


def is_same_fingerprint(first: str, second: str, at_least: float = 0.0) -> bool:
    """Whether two fingerprints differ only in their last decimal, or by less than `at_least`."""
    (checksum, *numbers), (other_checksum, *others) = first.split(), second.split()
    allowed = max(_LAST_DECIMALS * 10.0 ** -len(first.rpartition(".")[2]), at_least)
    pairs = zip(numbers, others, strict=True)
    return checksum == other_checksum and all(abs(float(a) - float(b)) <= allowed for a, b in pairs)
