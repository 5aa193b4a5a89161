"""Notes for a port that fails in a way that its author may have meant."""

from collections.abc import Iterator

from torch_parity.check.rounding import ROUNDING_SHARE
from torch_parity.results.case_result import CaseResult

ONLY_IN_PROBES = (
    "the sides agree on the case's own input; if the port never meets the other values, say so "
    "with `unscaled`"
)


def hints(result: CaseResult) -> Iterator[str]:
    """Yields the key of the spec that would say so."""
    if not (result.fails_gate and result.differences):
        return
    if all(found.is_within(ROUNDING_SHARE) for found in result.differences):
        yield (
            "every error is below 1e-4 of its tensor; if C++ computes a table or a constant in "
            "another precision on purpose, give the case a `tolerance`"
        )
