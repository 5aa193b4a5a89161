"""Sorts the failing cases of one API by their likely cause, when no known entry names it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from torch_parity.results.case_result import SIDE_NAMES, CaseResult, Incident
from torch_parity.results.findings import Finding, label

# What comes earlier in a call spoils what comes later: a wrong result has wrong gradients too.
_STAGES = ("raises", "initial", "result", "effects", "state", "gradients", "inference")
_PLURALS = ("values", "strides", "names")
_RARE = 0.25
"""A feature that at most this share of the passing cases has says something about a failure."""
_MAX_FEATURES = 2


def symptom(finding: Finding) -> str:
    """Says what is wrong without the place, so that the cases of one cause share it."""
    if finding.known:
        return finding.known
    if isinstance(finding, Incident):
        return label(finding)
    if entry := finding.departs_from:
        return f"other values than those on record for {entry}"
    if finding.aspect == "raises":
        return f"only {SIDE_NAMES[finding.failed_side]} raises"
    verb = "differ" if finding.what in _PLURALS else "differs"
    return f"{finding.aspect}: {finding.what or 'it'} {verb}"


def earliest_first(findings: Sequence[Finding]) -> list[Finding]:
    """Sorts findings so that the first is the likeliest cause of the others."""

    def stage(finding: Finding) -> int:
        if isinstance(finding, Incident):
            return -1
        return _STAGES.index("initial" if finding.where.startswith("initial") else finding.aspect)

    return sorted(findings, key=stage)


def common_features(cases: Sequence[CaseResult]) -> list[str]:
    """Returns what all these cases have and few passing ones do, the most telling first."""
    shares = cases[0].features if cases else {}
    common = [f for f in shares if shares[f] <= _RARE and all(f in c.features for c in cases)]
    # Of features that always come together, the earlier one is the more specific.
    telling = {shares[feature]: feature for feature in reversed(common)}
    features = [telling[share] for share in sorted(telling)]
    implied = {f"{feature.partition('=')[0]} given" for feature in features}
    return [feature for feature in features if feature not in implied][:_MAX_FEATURES]


def likely_causes(
    failures: Sequence[tuple[CaseResult, Sequence[Finding]]],
) -> Iterator[tuple[str, str]]:
    """Yields the id and cause of each failing case of one API, given its failing findings.

    A case's first symptom is its cause. A smaller group joins a larger one if it has the feature
    that sets the larger apart. Where there is no such feature, it joins if the symptom of either
    group comes with that of the other. A crash, a hang or an absence always stands alone.
    """
    groups: dict[str, list[CaseResult]] = defaultdict(list)
    side_effects: dict[str, set[str]] = defaultdict(set)
    alone: set[str] = set()
    for case, findings in failures:
        first, *others = map(symptom, earliest_first(findings))
        if layer := case.first_wrong_layer:
            first, others = f"first wrong layer: {layer.name}", []
        if any(isinstance(finding, Incident) for finding in findings):
            alone.add(first)
        groups[first].append(case)
        side_effects[first].update(others)

    def belongs_with(name: str, larger: str) -> bool:
        if not alone.isdisjoint((name, larger)):
            return False
        if telling := common_features(groups[larger]):
            return all(telling[0] in case.features for case in groups[name])
        return name in side_effects[larger] or larger in side_effects[name]

    joined: dict[str, list[str]] = {}
    for name in sorted(groups, key=lambda name: -len(groups[name])):
        leader = next((larger for larger in joined if belongs_with(name, larger)), name)
        joined.setdefault(leader, []).append(name)
    for leader, names in joined.items():
        stated = [name for name in names if name == leader or name not in side_effects[leader]]
        yield from ((case.id, "; ".join(stated)) for name in names for case in groups[name])
