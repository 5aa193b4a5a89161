"""Names for findings, and whether two runs show one in the same way."""

import math
from collections.abc import Sequence

from torch_parity.results.case_result import (
    SIDE_NAMES,
    CaseResult,
    Difference,
    Incident,
    WorstElement,
)

Finding = Difference | Incident

# Rounding moves a difference in values a little from build to build; doubling is more than that.
WORSE_BY = 2.0
MOVED_BY = 0.01
_LACKED = {"value": "this value of", "default": "a default for"}


def label(finding: Finding) -> str:
    """Says what is wrong and where, without values, so that cases of one cause share it."""
    if isinstance(finding, Incident):
        side = SIDE_NAMES[finding.side]
        if finding.kind == "missing":
            lacked = _LACKED.get(finding.lacks or "", "option")
            return f"{side} lacks {lacked} {finding.option}" if finding.option else f"not in {side}"
        return f"{side} crashed" if finding.kind == "crash" else f"{side} timed out"
    if finding.aspect == "raises":
        return "only one side raises"
    place = finding.where if finding.where != finding.aspect else ""
    detail = " of ".join(part for part in (finding.what, place) if part)
    return f"{finding.aspect}: {detail}" if detail else finding.aspect


def labels(findings: Sequence[Finding]) -> str:
    """Joins the distinct labels of some findings."""
    return "; ".join(dict.fromkeys(map(label, findings)))


def unrecorded(case: CaseResult) -> list[Finding]:
    """Returns the findings for which the case fails the gate."""
    if not case.fails_gate:
        return []
    return [finding for finding in case.findings if not finding.known] or case.findings


def shows(case: CaseResult, finding: Finding) -> bool:
    """Whether the case has this finding, in the same place and no worse."""
    return any(_covers(earlier, finding) for earlier in case.findings)


def moved(old: CaseResult, new: CaseResult) -> list[Finding]:
    """Returns the differences in values that are still there, but clearly of another size."""
    before = {(d.aspect, d.where, d.what): d.worst for d in old.differences}
    pairs = ((d, before.get((d.aspect, d.where, d.what))) for d in new.differences)
    return [d for d, earlier in pairs if d.worst and earlier and not _same_size(earlier, d.worst)]


def is_smaller(old: CaseResult, found: Difference) -> bool:
    """Whether the case had a clearly larger error in the same place."""
    place = found.aspect, found.where, found.what
    earlier = (d.worst for d in old.differences if (d.aspect, d.where, d.what) == place)
    return any(worst and found.worst and _has_shrunk(worst, found.worst) for worst in earlier)


def _has_shrunk(old: WorstElement, new: WorstElement) -> bool:
    """The worst element is smaller, and no other has gone wrong beside it."""
    is_less = float(new.error) < (1 - MOVED_BY) * float(old.error)
    return is_less and new.differing <= old.differing and not _share_grew(old, new, 1 + MOVED_BY)


def _share_grew(old: WorstElement, new: WorstElement, factor: float) -> bool:
    """The largest error need not be that of the element furthest out of tolerance."""
    before, after = old.relative_error, new.relative_error
    return before is not None and after is not None and after > factor * before


def _same_size(old: WorstElement, new: WorstElement) -> bool:
    before, after = _finite(old.error) or 0.0, _finite(new.error) or 0.0
    return old.differing == new.differing and math.isclose(before, after, rel_tol=MOVED_BY)


def _covers(old: Finding, new: Finding) -> bool:
    if isinstance(old, Incident) and isinstance(new, Incident):
        return (old.kind, old.side, old.option) == (new.kind, new.side, new.option)
    if isinstance(old, Incident) or isinstance(new, Incident):
        return False
    if (old.aspect, old.where, old.what) != (new.aspect, new.where, new.what):
        return False
    if old.worst and new.worst:
        return not _is_worse(old.worst, new.worst)
    if new.aspect == "raises":
        return old.outcomes == new.outcomes  # Messages are reworded from version to version.
    if new.what == "prediction":
        return old.cpp.startswith("raised") == new.cpp.startswith("raised")
    return (old.python, old.cpp) == (new.python, new.cpp)


def _is_worse(old: WorstElement, new: WorstElement) -> bool:
    if new.differing > WORSE_BY * old.differing or _share_grew(old, new, WORSE_BY):
        return True
    before, after = _finite(old.error), _finite(new.error)
    if before is None or after is None:
        return _special_values(old) != _special_values(new) or before != after
    return after > WORSE_BY * before


def _special_values(worst: WorstElement) -> list[str]:
    sides = (worst.python.lower(), worst.cpp.lower())
    return [text if "nan" in text or "inf" in text else "" for text in sides]


def _finite(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
