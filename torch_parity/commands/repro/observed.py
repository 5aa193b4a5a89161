"""Runs the case to reproduce: what each side gave decides what its programs show."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from torch_parity.cases.case import Case
from torch_parity.cases.variants import variant_named
from torch_parity.check.call import Policy, check_call, complete
from torch_parity.check.checker import inference_requests
from torch_parity.harness.protocol import Observation
from torch_parity.harness.sides import CallRequest, Pair, Sides
from torch_parity.kinds.snippet import run_before
from torch_parity.repro.answer import PROGRAM_DRIVER
from torch_parity.repro.language import DataFiles
from torch_parity.repro.program import ObservedCall
from torch_parity.results.case_result import SIDE_NAMES, CaseResult
from torch_parity.results.storage import read_results
from torch_parity.run.execution import Execution
from torch_parity.run.registry import make_case
from torch_parity.run.samples.store import load_cases
from torch_parity.run.suite import Suite
from torch_parity.support.errors import ParityError, did_you_mean

_DEATHS = {"crash", "timeout"}


@dataclass(frozen=True)
class ObservedCase:
    """A case with its result, and the calls that its programs repeat."""

    case: Case
    result: CaseResult
    calls: list[ObservedCall]


def found_spec(results_file: Path, case_id: str) -> str:
    """Returns the spec of one of `explore`'s findings, which is its result's last note."""
    cases = read_results(results_file).cases
    found = {str(case.id): case.notes[-1] for case in cases if case.id.is_found and case.notes}
    if not found.get(case_id, "").startswith("api: "):
        suggestion = did_you_mean(case_id, found.keys() - {case_id})
        raise ParityError(f"{results_file} has no finding of `explore` named {case_id}{suggestion}")
    return found[case_id]


def the_one_case(suite: Suite) -> Case:
    """Makes the selected case. Raises if there are several, or it cannot run."""
    chosen, (selector,) = suite.chosen, suite.settings.selectors
    samples = [sample for of_api in chosen.samples.values() for sample in of_api]
    variants = sorted(name for names in chosen.only_variants.values() for name in names)
    ids = [*chosen.written, *chosen.single_variants, *variants, *(sample.id for sample in samples)]
    if len(ids) > 1:
        listed = "".join(f"\n  {name}" for name in ids[:10]) + ("\n  ..." if ids[10:] else "")
        raise ParityError(f"'{selector}' selects {len(ids)} cases; give one id:{listed}")
    reasons = [*map(suite.skip_reason, chosen.sources()), *(sample.skip for sample in samples)]
    if reasons[0]:
        raise ParityError(f"{ids[0]} cannot be run: {reasons[0]}")
    if samples:
        return next(load_cases(samples))
    (written,) = chosen.sources()
    return make_case(written) if chosen.written else variant_named(ids[0], suite.derived(written))


def observe(case: Case, execution: Execution) -> ObservedCase:
    """Runs a case for its result, and again to keep what each side gave."""
    sides, result = execution.sides, execution.run(case)
    own_device = sides.device_for(case)

    def observed(request: CallRequest, prefix: str) -> ObservedCall:
        device = request.device or own_device
        placed = request._replace(case=sides.placed_on(device, request.case), device=device)
        return ObservedCall(placed, sides.observe(placed), prefix)

    if case.meta:
        calls = map(observed, inference_requests(case), ("real ", "predicted "))
        return ObservedCase(case, result, list(calls))
    check = complete(check_call(case, Policy(), precision=None), sides.observe)
    placed = sides.placed_on(own_device, case)
    call = ObservedCall(CallRequest(placed, check.differentiated, own_device), check.pair)
    if call.pair.outcomes & _DEATHS:
        # A meta case has no backward pass, and on a real device nothing else sets it apart.
        forward = sides.observe(CallRequest(case.changed(meta=True), check.differentiated))
        cpp, python = (_located(call.pair.of(side), forward.of(side)) for side in SIDE_NAMES)
        call = replace(call, pair=Pair(python, cpp))
    return ObservedCase(case, result, [call])


def observe_program(
    text: str, data: DataFiles, observed: ObservedCase, sides: Sides
) -> Observation:
    """Runs a repro.py, with its files, in the Python side's process."""
    call = observed.calls[0].request
    with tempfile.TemporaryDirectory() as folder:
        for name, content in data.items():
            Path(folder, name).write_bytes(content)
        run_before(sides, call, folder)
        request = sides.prepare(call).python_request
        request.update({"driver": PROGRAM_DRIVER, "program": text, "program_folder": folder})
        seen = sides.python.observe(request)
    sides.python.restart()  # It has changed its folder, and perhaps torch's settings.
    return seen


def _located(whole: Observation, forward: Observation) -> Observation:
    """A side that dies reports nothing, not even that the call itself returned."""
    if whole.outcome in _DEATHS and forward.outcome == "returned":
        return replace(forward, outcome=whole.outcome, message=whole.message, stage="backward")
    return whole
