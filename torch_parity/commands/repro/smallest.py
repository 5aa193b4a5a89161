"""Shrinks the case to reproduce, for as long as it shows the same thing."""

import math
import time
import warnings

from torch_parity.cases.case import Case
from torch_parity.commands.explore.failures import FailureKey, key_of
from torch_parity.harness.protocol import Snapshot
from torch_parity.harness.snapshot import snapshots_in, tensor_from
from torch_parity.harness.tensors import sparse_tensor
from torch_parity.results.case_result import CaseResult
from torch_parity.run.execution import Execution
from torch_parity.run.shrink.consistency import Oracle
from torch_parity.run.shrink.sizes import elements
from torch_parity.run.shrink.steps import shrink

_MAX_SECONDS = 15


def smallest(case: Case, execution: Execution) -> Case:
    """Returns a smaller case with the same first finding and no other cause, or else the case."""
    result = execution.run(case)
    # Each step towards a hang would take the whole timeout.
    if result.status not in ("diverge", "crash") or not case.kind.calls_api:
        return case
    oracle, shown = Oracle(execution.python_alone), _shown(result)
    weights = oracle.weights(case)

    def shows_the_same(other: Case) -> bool:
        # A dropped option may have a large default. Nothing is learnt from an empty tensor.
        if oracle.weights(other) > weights or (elements(case) and not elements(other)):
            return False
        again = execution.run(other)
        if again.status != result.status or not again.findings:
            return False
        # A NaN is a worse example than a wrong number, and often of a corner of its own.
        if _has_nan(again) and not _has_nan(result):
            return False
        is_same = _shown(again) == shown and _causes(again) <= _causes(result)
        return is_same and not _is_malformed(execution.python_alone(other, False).returned)

    # Its stated answer and its values on record are those of the case as written.
    free = case.changed(is_written=False, is_bundled=False, expect=None, raises=None)
    if not shows_the_same(free):
        return case
    small = shrink(free, shows_the_same, oracle, time.monotonic() + _MAX_SECONDS)
    if any(difference.aspect == "gradients" for difference in execution.run(small).differences):
        forward = small.changed(no_grad=True)
        small = forward if "no_grad" in case.kind.keys and shows_the_same(forward) else small
    return case if small is free else small


def _shown(result: CaseResult) -> tuple[FailureKey, str | None]:
    """The first finding and its entry: one that is not on record, if there is any."""
    findings = sorted(result.findings, key=lambda f: (bool(f.known), key_of(f).aspect == "state"))
    return key_of(findings[0]), findings[0].known


def _is_malformed(returned: Snapshot) -> bool:
    """The sparse constructors take indices that do not fit, and the result cannot be printed."""
    for taken, _ in snapshots_in(returned):
        if taken.parts and taken.layout.startswith("sparse"):
            try:
                with warnings.catch_warnings(action="ignore"):  # That the layout is in beta.
                    parts = list(map(tensor_from, taken.parts.values()))
                    sparse_tensor(taken.layout, parts, taken.shape)
            except RuntimeError:
                return True
    return False


def _has_nan(result: CaseResult) -> bool:
    return not all(math.isfinite(difference.error) for difference in result.differences)


def _causes(result: CaseResult) -> set[str | None]:
    return {finding.known for finding in result.findings}
