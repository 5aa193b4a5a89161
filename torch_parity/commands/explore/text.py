"""What a search prints: a spec file, with everything else in its comments."""

from collections import defaultdict
from collections.abc import Iterator

from torch_parity.commands.explore.failures import Found
from torch_parity.commands.explore.search import Search
from torch_parity.commands.explore.walk import BOTH_CRASH
from torch_parity.reports.wording import finding_lines, versions
from torch_parity.results.findings import unrecorded
from torch_parity.results.model import Results
from torch_parity.support.text import count, printable

_MAX_FINDINGS = 3


def search_text(search: Search, results: Results) -> str:
    """Writes the smallest case of each kind of finding, and a summary."""
    groups: dict[object, list[Found]] = defaultdict(list)
    for found in sorted(search.found, key=lambda found: (found.elements, found.result.id)):
        # Conv1d, Conv2d and conv2d share their C++ code, and so their faults.
        groups[results.families[found.result.api], found.symptom, found.conditions].append(found)
    ordered = sorted(groups.values(), key=lambda group: group[0].result.id)
    blocks = [_comment(_group_lines(group)) + group[0].text for group in ordered]
    return "---\n".join(blocks) + "\n" * bool(blocks) + _comment(_summary(search, results, ordered))


def _comment(lines: Iterator[str]) -> str:
    return "".join(f"# {printable(part)}\n" for line in lines for part in line.splitlines())


def _group_lines(group: list[Found]) -> Iterator[str]:
    result, tries = group[0].result, sum(found.tries for found in group)
    yield f"{result.status.upper()} {result.call}"
    findings = unrecorded(result)[:_MAX_FINDINGS]
    details = [line for finding in findings for line in finding_lines(finding)]
    yield from (f"  {line}" for line in (*result.reason.splitlines(), *details, *result.notes))
    apis = ", ".join(sorted({found.result.api for found in group}))
    yield f"  {_tries(tries)} failed in this way, of {apis}"


def _summary(search: Search, results: Results, groups: list[list[Found]]) -> Iterator[str]:
    share = search.returned / max(search.tries, 1)
    known = sum(bool(result.known) for result in search.passing)
    yield (
        f"{_tries(search.tries)} of {count(len(search.reached), 'API')}: "
        f"{share:.0%} returned on both sides, {known:,} showed only known divergences"
    )
    yield f"{count(search.questions, 'further call')} of Python alone kept arguments consistent"
    if crashes := [result for result in search.passing if result.reason.startswith(BOTH_CRASH)]:
        apis = ", ".join(sorted({result.api for result in crashes}))
        yield f"{count(len(crashes), 'call')} skipped, since {BOTH_CRASH}: {apis}"
    if search.without_a_start:
        yield f"{count(len(search.without_a_start), 'API')} skipped: no case to start from"
    if left := len(search.apis) - len(search.reached) - len(search.without_a_start):
        yield f"{count(left, 'API')} not reached; give more --seconds or select fewer"
    yield f"seed {search.seed}; {versions(results)}; {results.seconds:g} s"
    if results.passed:
        yield "PASSED: no difference that is not on record"
    elif groups or not results.complete:
        yield f"FAILED: {count(len(groups), 'finding')}{'' if results.complete else ', incomplete'}"


def _tries(number: int) -> str:
    return "1 try" if number == 1 else f"{number:,} tries"
