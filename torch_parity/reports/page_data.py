"""The data that the page's scripts draw from."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields, replace
from operator import attrgetter

from pydantic_core import to_json

from torch_parity.reports.api_text import option_cells, safety
from torch_parity.reports.derived_inputs import error_text
from torch_parity.reports.layers import share, types
from torch_parity.reports.verdict import ReportSection, Verdict, outcome_of, tally
from torch_parity.reports.wording import as_run, pointer, versions
from torch_parity.results.case_result import CaseResult, Layer
from torch_parity.results.changes import Change, ChangeGroup, Changes, standing
from torch_parity.results.findings import Finding, label, unrecorded
from torch_parity.results.harm import HARMS, by_harm
from torch_parity.results.model import ApiSupport, Cause, Results
from torch_parity.results.storage import type_adapter
from torch_parity.results.symptoms import earliest_first, symptom

Json = dict[str, object]

_ALL_BUT_THE_ID = attrgetter(*(each.name for each in fields(CaseResult) if each.name != "id"))
_MAX_KNOWN_FINDINGS = 3
_MAX_NEW_FINDINGS = 10
_NOT_FOR_REPRO = re.compile(r" --strict\b")
# Where the tool was installed on the machine that made the run is of no use to a reader.
_INSTALLATION = re.compile(r"^/.*/(?=specs/)")


def overview_data(verdict: Verdict) -> Json:
    """Returns all but the cases: the runs, the APIs, the causes, and what fails or has changed."""
    results = verdict.results
    causes = {name: cause for run in verdict.runs for name, cause in run.all_causes.items()}
    return {
        "runs": [_run(run) for run in verdict.runs],
        "harms": HARMS,
        "causes": [
            {"id": name, **_filled(asdict(causes[name]))}
            for name in by_harm(sorted(causes), causes)
        ],
        "apis": _apis(verdict, causes),
        "tally": Counter(_outcome(case, verdict.gate) for case in results.cases),
        "statuses": sorted({standing(case) for case in results.cases}),
        "selectors": [*results.selection.selectors, *results.selection.specs],
        "changes": [_section(section) for section in verdict.change_sections()],
        "failures": [_section(section) for section in verdict.failure_sections()],
    }


def case_data(verdict: Verdict) -> bytes:
    """Returns as JSON, for each API and case, an index into `details` for each run, or null.

    Most cases look alike apart from their ids, so sharing details keeps the page small.
    """
    runs = verdict.runs
    details: dict[bytes, int] = {}
    cases: dict[str, dict[str, list[int | None]]] = defaultdict(dict)
    for position, run in enumerate(runs):
        gate = verdict.gate if run is verdict.results else None
        for case, detail in _details(run, gate):
            indices = cases[case.api].setdefault(case.id.within_api, [None] * len(runs))
            indices[position] = details.setdefault(detail, len(details))
    listed = [[api, [*named], [*named.values()]] for api, named in cases.items()]
    return b'{"cases":%b,"details":[%b]}' % (to_json(listed), b",".join(details))


def _details(run: Results, gate: Changes | None) -> Iterator[tuple[CaseResult, bytes]]:
    """Yields each case with its detail as JSON, which neighbours that are alike share."""
    regressed, previous, text = gate.regressed_cases if gate else {}, None, b""
    for case in run.cases:
        content = _ALL_BUT_THE_ID(case), regressed.get(case.id)
        if content != previous:
            detail = _detail(case, gate)
            if case.source and not run.selection.specs:
                detail["source"] = _INSTALLATION.sub("", str(case.source))
            previous, text = content, to_json(detail)
        yield case, text


def _run(run: Results) -> Json:
    flags = " ".join(["", *map(shlex.quote, _rerun_flags(run))])
    return {
        "name": versions(run),
        "started": run.started[:16].replace("T", " "),
        "gate": as_run(run),
        "tally": tally(run),
        "covered": len(run.covered_apis),
        "problems": len(run.problems),
        "runFlags": flags,
        "reproFlags": None if run.environment.patch else _NOT_FOR_REPRO.sub("", flags),
    }


def _rerun_flags(run: Results) -> list[str]:
    """An older results file has only its selection."""
    selection = run.selection
    flags = [word for path in selection.specs for word in ("--specs", path)]
    return run.rerun_flags or [*flags, *["--samples"] * selection.samples]


def _apis(verdict: Verdict, causes: dict[str, Cause]) -> list[Json]:
    results = verdict.results
    by_api = results.cases_by_api()
    families = {api: family for run in verdict.runs for api, family in run.families.items()}
    # A problem's subject is an API, or the id of a stale entry.
    failing = {change.subject for change in verdict.gate.regressions}
    earlier = {case.api for run in verdict.runs for case in run.cases}
    apis: list[Json] = []
    for name in sorted({*earlier, *results.apis}):
        cases, support = by_api.get(name, []), results.apis.get(name, ApiSupport(cpp_name=""))
        met = (entry for case in cases for entry in case.causes)
        entries = by_harm(dict.fromkeys([*support.causes, *met]), causes)
        support = replace(support, causes=entries)
        apis.append(
            {
                "name": name,
                "cppName": support.cpp_name,
                "family": families.get(name, "not in C++" if support.is_absent else "other"),
                "state": "failing"
                if failing & {name, *entries}
                else _api_state(cases, support, causes),
                "safety": safety(support, causes),
                "causes": entries,
                "options": [option_cells(option) for option in support.options],
            }
        )
    return apis


def _api_state(cases: list[CaseResult], support: ApiSupport, causes: dict[str, Cause]) -> str:
    if any(case.fails_gate for case in cases):
        return "excused"
    if support.is_absent:
        return "absent"
    if any(entry in causes and causes[entry].harm == "high" for entry in support.causes):
        return "harmful"
    if support.causes:
        return "known"
    return "match" if any(case.covers_api for case in cases) else "skip"


def _outcome(case: CaseResult, gate: Changes) -> str:
    """Against a baseline, what fails by itself can pass, and what is known or skipped can fail."""
    if case.id in gate.regressed_cases:
        return "failing"
    return "excused" if case.fails_gate else outcome_of(case)


def _detail(case: CaseResult, gate: Changes | None) -> Json:
    """`gate` is None for a case of an earlier run, which is judged by itself."""
    regression = gate.regressed_cases.get(case.id) if gate else None
    failing = [] if gate else unrecorded(case)
    if regression:
        failing = regression.regressed_findings
    findings = case.findings
    shown = _first_of_each_cause(earliest_first(findings), failing) if findings else []
    first_wrong = case.first_wrong_layer
    detail = {
        "outcome": _outcome(case, gate) if gate else outcome_of(case),
        "status": standing(case),
        "summary": _summary(case, failing or unrecorded(case)),
        "regression": _change_text(regression),
        "compared": case.compared,
        "call": case.call,
        "reason": case.reason,
        "findings": [_finding(finding, finding in failing) for finding in shown],
        "moreFindings": len(findings) - len(shown),
        "aspects": list(dict.fromkeys(found.aspect for found in case.differences)),
        "known": case.causes,
        "layers": [_layer(layer, layer is first_wrong) for layer in case.layers],
        "inputs": [asdict(row) | {"error": error_text(row)} for row in case.inputs],
        "warnings": case.warnings,
        "notes": case.notes,
        "source": str(case.source or ""),
        "largestError": f"{case.largest_error:.0%}" if case.largest_error >= 0.005 else "",
    }
    return _filled(detail)


def _summary(case: CaseResult, failing: list[Finding]) -> str:
    if where := pointer(case):
        return where
    if failing:
        return symptom(earliest_first(failing)[0])
    is_only_warned = case.warnings and not case.reason
    return f"warning: {case.warnings[0]}".partition("\n")[0] if is_only_warned else ""


def _change_text(change: Change | None) -> str:
    return f"{change.kind.value}: {change.cause}" if change and change.old else ""


def _filled(values: Mapping[str, object]) -> Json:
    return {name: value for name, value in values.items() if value}


def _first_of_each_cause(findings: list[Finding], failing: list[Finding]) -> list[Finding]:
    """An optimizer that is wrong once is wrong in every later step, which fills a page."""
    counts: Counter[tuple[str | None, bool]] = Counter()
    shown = []
    for finding in findings:
        counts[key := (finding.known, finding in failing)] += 1
        if counts[key] <= (_MAX_KNOWN_FINDINGS if finding.known else _MAX_NEW_FINDINGS):
            shown.append(finding)
    return shown


def _finding(finding: Finding, fails: bool) -> Json:
    unused = {"outcomes", "where", "what", "kind", "side", "lacks", "option", "other_side"}
    values = type_adapter(Finding).dump_python(finding, exclude_none=True, exclude=unused)
    if "planes" in values:
        del values["picture"]
    if "preview" in values.get("worst", ()):
        del values["python"], values["cpp"]
    return {"label": label(finding), **values, **({"fails": True} if fails else {})}


def _layer(layer: Layer, is_first_wrong: bool) -> Json:
    return {
        "name": layer.name,
        "isFirstWrong": is_first_wrong,
        "types": types(layer),
        "forward": share(layer.forward),
        "backward": share(layer.backward),
        "verdict": layer.verdict,
        "detail": " ".join([layer.detail, *(f"[{entry}]" for entry in layer.known)]),
    }


def _section(section: ReportSection) -> Json:
    patterns = dict.fromkeys(
        (g.cause, g.common[0]) for g in section.groups if g.common and g.cases[1:]
    )

    def group(group: ChangeGroup) -> Json:
        cases = [change.case_id for change in group.changes if change.case_id]
        common = group.common
        if len(cases) == 1:  # One case shows no pattern, but it may fit that of another API.
            features = group.cases[0].features if group.cases else {}
            common = [f for cause, f in patterns if cause == group.cause and f in features][:1]
        return {"api": group.subject, "cause": group.cause, "common": common, "cases": cases}

    kind, regresses = section.kind.name.lower(), section.kind.regresses
    groups = list(map(group, section.groups))
    return {"title": section.title, "kind": kind, "regresses": regresses, "groups": groups}
