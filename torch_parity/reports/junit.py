"""JUnit XML: a suite per API, and one for what fails the gate without being a case."""

from collections import defaultdict
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from torch_parity.reports.verdict import Verdict
from torch_parity.reports.wording import explanation, versions
from torch_parity.results.case_result import CaseResult
from torch_parity.results.changes import Change, cause_of
from torch_parity.results.gate import obstacle
from torch_parity.results.model import Problem, Results
from torch_parity.support.errors import Location
from torch_parity.support.text import one_line, printable

GATE_SUITE = "torch-parity"


def render_junit(verdict: Verdict) -> str:
    """Writes the XML."""
    results = verdict.results
    regressions = verdict.gate.regressions
    by_case = verdict.gate.regressed_cases
    new_problems = [change.problem for change in regressions if change.problem]

    suites: dict[str, list[Element]] = defaultdict(list)
    for case in results.cases:
        suites[case.api].append(_case(case, by_case.get(case.id), results))
    suites[GATE_SUITE] += [_problem(p, p in new_problems) for p in results.problems]
    # Readers judge by the tests alone, so a run that fails with no failing test needs one.
    if obstacle(results) or not (verdict.passed or regressions):
        test = _test(GATE_SUITE, "gate")
        SubElement(test, "error", message=f"{verdict.headline}. {verdict.summary}")
        suites[GATE_SUITE].append(test)

    root = Element("testsuites", name=one_line(versions(results)), time=f"{results.seconds:.3f}")
    for name, tests in suites.items():
        if tests:
            seconds = results.api_seconds.get(name, 0.0)
            suite = SubElement(root, "testsuite", name=printable(name), time=f"{seconds:.3f}")
            for test in tests:  # Cases run in batches, so only their API's time is measured.
                test.set("time", f"{seconds / len(tests):.3f}")
            suite.extend(tests)
            _add_counts(suite)
    _add_counts(root)
    del root.attrib["skipped"]  # The xunit2 schema has it only for a suite.
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _case(case: CaseResult, regression: Change | None, results: Results) -> Element:
    test = _test(case.api, case.id.within_api)
    if regression:
        tag = "error" if case.status == "error" else "failure"
        message = f"{regression.transition}: {regression.cause}"
    elif case.status in ("match", "refused"):
        return test
    else:
        # A divergence that does not fail the gate is no pass either.
        excuse = "known" if case.known else "as in the baseline" if case.fails_gate else "skip"
        tag, message = "skipped", f"{excuse}: {cause_of(case)}"
    detail = SubElement(test, tag, message=one_line(message), type=case.status)
    detail.text = _with_place(explanation(case, results, regression), case.source)
    return test


def _problem(problem: Problem, fails: bool) -> Element:
    name = " ".join(filter(None, [problem.kind, problem.subject, problem.option]))
    test = _test(GATE_SUITE, name)
    message = problem.message if fails else f"as in the baseline: {problem.message}"
    detail = SubElement(test, "failure" if fails else "skipped", message=one_line(message))
    detail.text = _with_place(problem.message, problem.source)
    return test


def _test(suite: str, name: str) -> Element:
    return Element("testcase", classname=printable(suite), name=printable(name))


def _with_place(text: str, source: Location | None) -> str:
    return printable(f"{text}\nspec: {source}" if source else text)


def _add_counts(parent: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, tag in tags.items():
        parent.set(attribute, str(sum(1 for _ in parent.iter(tag))))
