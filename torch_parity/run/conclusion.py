"""Puts a run's results together."""

from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime

from torch_parity.kinds import supported_apis
from torch_parity.patches.effect import add_patch_effect
from torch_parity.results.case_result import CaseResult
from torch_parity.results.changes import compare_runs
from torch_parity.results.gate import is_idle_shard, passes, passes_with
from torch_parity.results.model import Problem, Results
from torch_parity.results.storage import read_results
from torch_parity.run.api_support import api_support, is_absent
from torch_parity.run.features import add_features
from torch_parity.run.selection import in_shard
from torch_parity.run.suite import Suite
from torch_parity.support.errors import ParityError


def conclude(
    suite: Suite,
    cases: list[CaseResult],
    problems: list[Problem],
    complete: bool,
    started: datetime,
    baseline: Results | None,
    sources_run: Collection[str] = (),
) -> Results:
    """Returns the results of a run, with the gate's verdict. `sources_run` are of its patch."""
    cases = sorted(cases, key=lambda case: case.id)
    found = [case for case in cases if case.status != "match" or case.layers]
    used = {finding.known for case in found for finding in case.findings if finding.known}
    used |= {entry for case in found for layer in case.layers for entry in layer.known}
    apis = dict.fromkeys(case.api for case in cases)
    results = Results(
        complete=complete,
        passed=False,
        problems=sorted(problems, key=lambda problem: (problem.kind, problem.subject)),
        environment=suite.environment,
        started=started.isoformat(timespec="seconds"),
        seconds=round((datetime.now(UTC) - started).total_seconds(), 1),
        selection=suite.settings.selection(),
        families={api: suite.families.get(api, "other") for api in apis},
        causes={entry: suite.known.cause(entry) for entry in sorted(used)},
        rerun_flags=suite.settings.rerun_flags(),
        cases=cases,
    )
    if complete and suite.patch and (stock := suite.settings.stock_results):
        add_patch_effect(results, read_results(stock), suite.known, sources_run)
        is_only_sources = not suite.libtorch.patched_headers
        if suite.settings.must_run_patch and is_only_sources and not sources_run:
            message = "no case runs the code of the patch; write one for what it changes"
            results.problems.append(Problem(kind="patch", subject="patch", message=message))
    if baseline is None:
        results.passed = passes(results)
    else:
        changes = compare_runs(baseline, results)
        results.regressions, results.passed = len(changes.regressions), passes_with(changes)
    results.passed |= not cases and is_idle_shard(results)
    return results


def add_explanations(results: Results, suite: Suite) -> None:
    """Adds what only reports need. It has no part in the verdict, and checkpoints go without it."""
    with suppress(ParityError):  # A case's file may have gone, and the results must not be lost.
        add_features(results, suite)
    settings, catalog = suite.settings, suite.catalog
    if not settings.results_file:
        return
    names = set(results.families)
    if not (settings.selectors or settings.specs):
        absent = (name for name in supported_apis() if is_absent(name, catalog))
        names.update(name for name in absent if in_shard(name, settings.shard))
    results.apis = {n: api_support(n, catalog, suite.known.for_api(n)) for n in sorted(names)}
    unmet = {entry for api in results.apis.values() for entry in api.causes} - results.causes.keys()
    results.unmet_causes = {entry: suite.known.cause(entry) for entry in sorted(unmet)}
