"""The gate: a run's results and whether it passes."""

from datetime import UTC, datetime

from torch_parity.results.changes import passes_against
from torch_parity.results.model import CaseResult, Problem, Results
from torch_parity.run.suite import Suite


def conclude(
    suite: Suite,
    cases: list[CaseResult],
    problems: list[Problem],
    complete: bool,
    started: datetime,
    baseline: Results | None,
) -> Results:
    cases = sorted(cases, key=lambda case: case.id)
    examples = {getattr(entry, "example", "") for entry in suite.known.entries.values()}
    ran = {case.id: case for case in cases if case.id in examples and suite.is_original(case.id)}
    found = [case for case in cases if case.status != "match" or case.layers]
    used = {finding.known for case in found for finding in case.findings if finding.known}
    used |= {entry for case in found for layer in case.layers for entry in layer.known}
    apis = dict.fromkeys(case.api for case in cases)
    results = Results(
        complete=complete,
        passed=False,
        problems=[*problems, *suite.known.stale(ran)],
        environment=suite.environment,
        started=started.isoformat(timespec="seconds"),
        seconds=round((datetime.now(UTC) - started).total_seconds(), 1),
        selection=suite.settings.selection(),
        families={api: suite.families.get(api, "other") for api in apis},
        causes={entry: suite.known.cause(entry) for entry in sorted(used)},
        cases=cases,
    )
    # A shard may be left with no API; `merge` judges the whole.
    has_run = results.ran_cases or (suite.settings.shard is not None and not cases)
    if baseline is not None and cases:
        results.passed = passes_against(baseline, results)
    else:
        results.passed = (
            bool(has_run) and complete and not results.problems and not any(results.failures())
        )
    return results
