"""Known entries that cover a run's new findings and no other case."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator

from torch_parity.commands.accept.editing import RawEntry
from torch_parity.results.case_result import CaseResult, Incident
from torch_parity.results.findings import Finding, label, labels
from torch_parity.results.model import Environment, Results
from torch_parity.support.versions import release_of

_REASON = "TODO: say why the two sides differ"
_MAX_QUOTED_CHARACTERS = 70
_GAP_KEYS = {"api": "", "option": "options", "default": "defaults"}


def draft_divergences(results: Results) -> Iterator[RawEntry]:
    """Yields a draft for each API and way of differing, tied to the cases that showed it."""
    groups: dict[tuple[str, bool, frozenset[str]], list[CaseResult]] = defaultdict(list)
    for case in sorted(results.failures(), key=lambda case: (bool(case.id.variant), case.id)):
        # A reason that excuses an extra buffer must not take a wrong value along.
        for is_structural in (True, False):
            if findings := _divergent(case, is_structural):
                symptoms = frozenset(repr(_symptom(f)) for f in findings)
                groups[case.api, is_structural, symptoms].append(case)
    for (api, is_structural, _), cases in groups.items():
        findings = _divergent(cases[0], is_structural)
        yield _with_id(
            f"{api} {_symptom(findings[0])['aspect']}",
            title=f"{api}: {labels(findings)}",
            reason=_REASON,
            apis=[api],
            when=_condition(cases),
            shows=_symptoms(
                [finding for case in cases for finding in _divergent(case, is_structural)]
            ),
            example=str(cases[0].id),
            **_versions(results.environment),
            **({} if results.environment.device == "cpu" else {"device": "cuda"}),
        )


def draft_gaps(results: Results) -> Iterator[RawEntry]:
    """Yields a draft for each absent API, and for each API's absent options or other defaults."""
    absent = [
        (case.api, _GAP_KEYS[finding.lacks or ""], finding.option)
        for case in results.failures()
        for finding in _new_findings(case)
        if isinstance(finding, Incident) and finding.lacks in _GAP_KEYS
    ]
    absent += [
        (p.subject, "defaults" if p.kind == "default" else "options" if p.option else "", p.option)
        for p in results.problems
        if p.kind in ("gap", "default")
    ]
    names: dict[tuple[str, str], set[str]] = defaultdict(set)
    for api, key, option in absent:
        names[api, key].update([option] if key and option else [])
    for (api, key), members in sorted(names.items()):
        lacking = {"": "it", "options": "the option", "defaults": "Python's default for"}[key]
        yield _with_id(
            f"{api} {key or 'absent'}",
            title=f"{api}: C++ lacks {lacking} {', '.join(sorted(members))}".strip(),
            reason=_REASON,
            apis=[api],
            **({key: sorted(members)} if key else {}),
            **_versions(results.environment),
        )


def _divergent(case: CaseResult, structural: bool) -> list[Finding]:
    is_proof = case.proves and not case.id.variant
    findings = [] if case.status == "error" or is_proof else _new_findings(case)
    divergent = (f for f in findings if not (isinstance(f, Incident) and f.lacks in _GAP_KEYS))
    return [f for f in divergent if _is_structural(case, f) == structural]


def _is_structural(case: CaseResult, finding: Finding) -> bool:
    return bool(case.layers) and not isinstance(finding, Incident) and finding.is_structural


def _new_findings(case: CaseResult) -> list[Finding]:
    """Under --strict a case also fails for findings that have an entry."""
    return [finding for finding in case.findings if not finding.known]


def _with_id(name: str, **fields: object) -> RawEntry:
    """The digest keeps a draft from replacing another entry, and from being added twice."""
    words = re.findall(r"[a-z0-9]+", name.lower().removeprefix("torch.").removeprefix("nn."))
    digest = hashlib.sha256(repr(fields).encode()).hexdigest()[:6]
    return {"id": "-".join([*words, digest]), **fields}


def _versions(environment: Environment) -> dict[str, str]:
    """Nothing is known of older versions, and a mixed pair may differ only for being mixed."""
    python, cpp = release_of(environment.python_torch), release_of(environment.libtorch)
    if python == cpp:
        return {"libtorch": f">={cpp}"}
    return {"python_torch": f"=={python}", "libtorch": f"=={cpp}"}


def _condition(cases: list[CaseResult]) -> str:
    variants: dict[str, list[str | None]] = defaultdict(list)
    for case in cases:
        variants[case.id.name].append(case.id.variant)
    return " or ".join(
        f"case == {name!r} and variant {'is None' if members == [None] else f'in {members!r}'}"
        for name, members in variants.items()
    )


def _symptom(finding: Finding) -> dict[str, str]:
    if isinstance(finding, Incident):
        # What follows the semicolon is whatever the process printed last.
        return {"aspect": finding.kind, finding.side: _opening(finding.message.partition(";")[0])}
    if finding.aspect == "raises":
        side = finding.failed_side
        return {"aspect": "raises", side: _opening(finding.text_of(side))}
    return {"aspect": finding.aspect, "what": finding.what or label(finding)}


def _symptoms(findings: list[Finding]) -> list[dict[str, str]]:
    places: dict[tuple[tuple[str, str], ...], set[str]] = defaultdict(set)
    for finding in findings:
        where = finding.option if isinstance(finding, Incident) else finding.where
        places[tuple(_symptom(finding).items())].add(where or "")
    return [
        dict(symptom)
        | ({"where": f"^({'|'.join(map(_literal, sorted(members)))})$"} if all(members) else {})
        for symptom, members in places.items()
    ]


def _opening(message: str) -> str:
    """The start of a message, with any sizes in it left open."""
    parts = re.split(r"\d+", message[:_MAX_QUOTED_CHARACTERS].rstrip())
    return "^" + r"\d+".join(map(_literal, parts))


def _literal(text: str) -> str:
    return re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text)
