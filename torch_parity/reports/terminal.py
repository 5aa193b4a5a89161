"""The end of a run's output: the counts, a line for each API and cause, and the verdict."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from torch_parity.reports import layers
from torch_parity.reports.changes_text import describe_changes
from torch_parity.reports.derived_inputs import input_lines, input_tally
from torch_parity.reports.failures import group_lines
from torch_parity.reports.patch import patch_lines, patch_summary
from torch_parity.reports.verdict import Verdict
from torch_parity.reports.wording import versions, warnings_of
from torch_parity.results.case_result import ALL_NAN, STATUSES, CaseResult
from torch_parity.results.findings import labels
from torch_parity.results.harm import by_harm, harm_text
from torch_parity.results.model import Results
from torch_parity.support.text import count, one_line, printable, shortlist, table

_MAX_NOTES = 40
_MAX_ROWS = 12
_MAX_VERBOSE_ROWS = 200


def summary_lines(
    verdict: Verdict, with_tables: bool = True, verbose: bool = False
) -> Iterator[str]:
    """Yields the summary. What fails comes last, where it stays on the screen."""
    results = verdict.results
    yield from map(printable, _port_lines(results, with_tables))
    yield from _table(results, _MAX_VERBOSE_ROWS if verbose else _MAX_ROWS)
    if results.selection.specs:
        yield from map(printable, _own_case_lines(results))
    for case, warning in warnings_of(results):
        yield from ("", printable(f"WARNING {case.id}: {warning}"))
    covered = results.covered_apis
    apis = {case.api for case in results.cases}
    yield ""
    if of_patch := list(patch_lines(results)):
        yield from (*map(printable, of_patch), "")
    if failing := list(_failure_lines(verdict, verbose)):
        yield from (*failing, "")
    yield from _sample_lines(results, verbose)
    if little := sum(case.shows_little and case.status == "match" for case in results.cases):
        verb = "shows" if little == 1 else "show"
        yield f"{count(little, 'matching case')} {verb} little: only empty, 0 or NaN values"
    yield (
        f"{count(len(results.cases), 'case')} of {count(len(apis), 'API')} "
        f"({len(covered):,} covered), {count(len(results.causes), 'known cause')}; "
        f"{versions(results)}; {results.seconds:g} s"
    )
    yield verdict_line(results)


def _failure_lines(verdict: Verdict, verbose: bool) -> Iterator[str]:
    results = verdict.results
    if verdict.has_baseline:
        yield from describe_changes(verdict.gate, brief=not verbose).splitlines()
    elif groups := [group for group in verdict.gate.regressed_groups() if group.cases]:
        apis = count(len({group.subject for group in groups}), "API")
        yield f"Failing in {apis}, by cause:"
        yield from group_lines(groups, results.causes)
    for problem in results.problems:
        place = f"{problem.source}: " if problem.source else ""
        yield f"PROBLEM {place}{one_line(problem.message, 400)}"


def _own_case_lines(results: Results) -> Iterator[str]:
    """What a pass leaves open about a user's cases: known causes, and what was not compared."""
    for name in by_harm(results.causes, results.causes):
        if met := [case.id for case in results.cases if name in case.known]:
            cause = results.causes[name]
            yield from ("", f"KNOWN {name}: {cause.title}")
            yield from [f"  {harm_text(cause.harm)}"] if cause.harm else []
            yield f"  cases: {shortlist(met, 3)}"
            yield f"  workaround: {one_line(cause.workaround, 600) or 'none is known'}"
            yield from (f"    {line}" for line in cause.workaround_code.splitlines())
    notes = []
    for case in (case for case in results.cases if case.source and not case.id.variant):
        if case.known and "result" not in case.compared:
            notes.append(
                f"{case.source}: {case.id}: no result was compared: {labels(case.findings)}"
            )
        elif case.shows_little or ALL_NAN in case.notes:
            notes.append(f"{case.source}: {case.id}: {'; '.join(case.notes)}")
    yield from (f"NOTE {note}" for note in notes[:_MAX_NOTES])
    if notes[_MAX_NOTES:]:
        yield f"NOTE {len(notes) - _MAX_NOTES:,} more such cases; --json has them all"


def _port_lines(results: Results, with_tables: bool) -> Iterator[str]:
    """The table of each passing port's first case; a failure has shown its own."""
    written = [case for case in results.cases if case.layers and not case.id.variant]
    tabled = {case.api for case in results.failures()}
    for case in written:
        if with_tables and case.api not in tabled:
            tabled.add(case.api)
            yield from (case.id, *(f"  {line}" for line in layers.table_lines(case.layers)), "")
    for case in written:
        wrong = case.first_wrong_layer
        ending = f"; first wrong: {wrong.name}" if wrong else ""
        yield f"{case.id}: {layers.tally(case.layers)}{ending}"
        yield from (f"  {note}" for note in case.notes if not case.fails_gate)
    tried = [case for case in results.cases if case.inputs and not case.fails_gate]
    for case in tried:
        if with_tables and any(row.verdict != "match" for row in case.inputs):
            yield from (case.id, *(f"  {line}" for line in input_lines(case.inputs)), "")
        else:
            yield f"{case.id}: {input_tally(case.inputs)}"
    if written or tried:
        yield ""


def _sample_lines(results: Results, verbose: bool) -> Iterator[str]:
    samples = [case for case in results.cases if case.id.is_sample() and case.source is None]
    if not samples:
        return
    skips = Counter(case.reason for case in samples if case.status == "skip")
    absent = sum(case.status == "missing" for case in samples)
    both = sum(case.status not in ("skip", "missing", "error") for case in samples)
    yield (
        f"{count(len(samples), 'sample')} of PyTorch's: {both:,} ran on both sides, "
        f"{absent:,} missing in C++, {skips.total():,} skipped"
    )
    for reason, number in skips.most_common(None if verbose or len(skips) < 3 else 0):
        yield f"{number:>9,} skipped: {one_line(reason, 200)}"


def verdict_line(results: Results) -> str:
    """Returns the last line of a run."""
    failures = sum(1 for _ in results.failures())
    found = f"{count(failures, 'failing case')}, {count(len(results.problems), 'problem')}"
    if not results.complete:
        so_far = f"; so far {found}" if failures or results.problems else ""
        return f"FAILED: the run is incomplete{so_far}"
    if results.patch and results.ran_cases:
        outcome = "PASSED" if results.passed else f"FAILED: {found}"
        return f"{outcome}{':' if results.passed else ';'} {patch_summary(results.patch)}"
    if results.passed and (failures or results.problems):
        return f"PASSED: no regression; the baseline excuses {found}"
    if results.passed and not results.cases:
        return "PASSED: this shard has no case; `merge` judges the whole"
    if results.passed and not any({"result", "inference"} & {*c.compared} for c in results.cases):
        return "PASSED: no difference that is not on record, but no result was compared"
    if results.passed and (warnings := len(list(warnings_of(results)))):
        return f"PASSED: no difference that is not on record, but see {count(warnings, 'warning')}"
    if results.passed:
        return "PASSED: no difference that is not on record"
    if not results.ran_cases:
        return "FAILED: every selected case was skipped"
    if not failures and not results.problems:
        return "FAILED: some cases have regressed since the baseline"
    return f"FAILED: {found}"


def _table(results: Results, most: int) -> Iterator[str]:
    """By API, family or folder of families: the finest of these that has at most `most` rows."""

    def family(api: str) -> str:
        return results.families.get(api, "other")

    by_api = results.cases_by_api()
    groupings: dict[str, Callable[[str], str]] = {
        "API": str,
        "family": family,
        "area": lambda api: family(api).partition("/")[0],
    }
    header = next((h for h, of in groupings.items() if len(set(map(of, by_api))) <= most), "")
    rows: dict[str, list[CaseResult]] = defaultdict(list)
    for api in by_api if header else ():
        rows[groupings[header](api)] += by_api[api]
    statuses = {case.status for case in results.cases}
    columns = [*filter(statuses.__contains__, STATUSES), "known", "failing"]
    lines: list[list[object]] = [[header, *columns]]
    for title, cases in (*sorted(rows.items()), ("total", results.cases)):
        counts: Counter[str] = Counter(case.status for case in cases)
        counts["known"] = sum(bool(case.known) for case in cases)
        counts["failing"] = sum(case.fails_gate for case in cases)
        lines.append([title, *(counts[column] or "-" for column in columns)])
    yield from table(lines, right=range(1, len(columns) + 1))
