"""Finds the findings that two runs both have, but with other values."""

import math
import re

from torch_parity.results.case_result import SIDE_NAMES, CaseResult, Difference
from torch_parity.results.fingerprint import is_same_fingerprint

# A deep model's rounding, and the six digits of a difference's text, stay below this.
_SLACK = 1e-3
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")


def drifted(old: CaseResult, new: CaseResult) -> list[Difference]:
    """Returns the differences in which either side no longer gives what it gave."""
    before = {(d.aspect, d.where, d.what): d for d in old.differences}
    return [
        found
        for found in new.differences
        if _has_drifted(old, new, before.get((found.aspect, found.where, found.what)), found)
    ]


def _has_drifted(
    old: CaseResult, new: CaseResult, earlier: Difference | None, found: Difference
) -> bool:
    if not found.hides_values:
        is_stated = found.aspect != "raises" and found.what not in ("differentiable", "prediction")
        texts = found.python, found.cpp
        return bool(earlier and is_stated and (earlier.python, earlier.cpp) != texts)
    if found.aspect not in new.fingerprints:  # It is rounding, or undefined behaviour.
        return False
    if found.aspect in old.fingerprints:
        first, second = old.fingerprints[found.aspect], new.fingerprints[found.aspect]
        slack = _SLACK if new.layers else 0.0
        return not all(is_same_fingerprint(first[s], second[s], slack) for s in SIDE_NAMES)
    if old.fingerprints:  # The sides agreed in this aspect.
        return found.aspect in old.compared
    # Results that were stored without fingerprints have the first values and the largest error.
    return bool(earlier and not (_has_same_texts(earlier, found) and _is_as_large(earlier, found)))


def _has_same_texts(old: Difference, new: Difference) -> bool:
    return all(_is_same_text(old.text_of(side), new.text_of(side)) for side in SIDE_NAMES)


def _is_same_text(old: str, new: str) -> bool:
    """The numbers in them may differ by rounding."""
    if _NUMBER.sub("0", old) != _NUMBER.sub("0", new):
        return False
    first, second = ([float(number) for number in _NUMBER.findall(text)] for text in (old, new))
    allowed = _SLACK * max(map(abs, first), default=0.0)
    return all(abs(a - b) <= allowed for a, b in zip(first, second, strict=True))


def _is_as_large(old: Difference, new: Difference) -> bool:
    before, after = (d.worst.relative_error if d.worst else None for d in (old, new))
    if before is None or after is None:
        return before == after
    return math.isclose(before, after, rel_tol=0.02, abs_tol=_SLACK)
