"""Short forms of the package's internal calls, so that a change to one is followed here alone."""

import io
from contextlib import redirect_stderr

from helpers.results_factory import invoke
from torch_parity.cases.case import Case
from torch_parity.harness.requests import PythonWriter
from torch_parity.harness.toolchain import Toolchain, find_compiler
from torch_parity.kinds import kind_of_api
from torch_parity.results.ids import CaseId
from torch_parity.run.samples.store import load_cases


def case_for(api, *inputs, options=None, **keys):
    """Makes the case `API/x` of live arguments, without a spec."""
    case = Case(CaseId(f"{api}/x"), kind_of_api(api), list(inputs), options or {})
    return case.changed(**keys)


def python_request(case, differentiate):
    return PythonWriter(case).whole_request("cpu", differentiate)


def written_results(execution):
    return [execution.run_named(case.id) for case in execution.suite.chosen.written.values()]


def variant_results(execution, api):
    return list(execution.run_variants(api, lambda _: True))


def chosen_cases(execution):
    """Yields the selected cases that can run. Of the variants, only those selected by id."""
    suite = execution.suite
    written = [case.id for case in suite.chosen.written.values() if not suite.skip_reason(case)]
    yield from map(execution.case_named, [*written, *map(CaseId, suite.chosen.single_variants)])
    for samples in suite.chosen.samples.values():
        yield from load_cases(sample for sample in samples if not sample.skip)


def linted(*paths):
    """Runs `lint` in this process, and returns the faults and the warnings that it prints."""
    with redirect_stderr(io.StringIO()) as printed:
        status = invoke("lint", *paths)
    lines = printed.getvalue().splitlines()
    faults, warnings = (
        [line.removeprefix(label) for line in lines if line.startswith(label)]
        for label in ("error: ", "warning: ")
    )
    assert status == (2 if faults else 0), lines
    return faults, warnings


def toolchain_for(libtorch):
    return Toolchain(*find_compiler(), libtorch)


def request_of(case):
    """All that a side is given, the bytes of each storage included."""
    request = python_request(case.changed(second_order=False), True)  # A spec has no such key.
    return repr(request), case.keys.tolerance, case.keys.before
