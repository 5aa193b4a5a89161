"""Finds what sets failing cases apart from the passing cases of their API."""

from collections import Counter
from collections.abc import Iterator

from torch_parity.cases.case import Case, Operand, name_of
from torch_parity.cases.describe import describe_value
from torch_parity.check.facts import given_arguments
from torch_parity.results.case_result import CaseResult
from torch_parity.results.model import Results
from torch_parity.run.registry import make_case
from torch_parity.run.samples.store import load_cases
from torch_parity.run.suite import Suite
from torch_parity.support.text import one_line


def add_features(results: Results, suite: Suite) -> None:
    """Fills in the `features` of each failing case.

    The cases are made again here, for the failing APIs alone, so a passing run pays nothing.
    """
    failing = {case.api for case in results.failures()}
    for api, cases in results.cases_by_api().items():
        if api not in failing:
            continue
        features = {case.id: features_of(case) for case in _made_again(cases, suite)}
        passing = [c.id for c in cases if c.compared and not c.fails_gate and c.status != "refused"]
        counts = Counter(feature for name in passing for feature in features.get(name, ()))
        for case in (case for case in cases if case.fails_gate and passing):
            own = features.get(case.id, ())
            case.features = {name: float(f"{counts[name] / len(passing):.2g}") for name in own}


def features_of(case: Case) -> list[str]:
    """Lists what a case has, the more specific first: `padding_mode=circular`, `float16`."""
    values, names = [], []
    for name, value in given_arguments(case).items():
        if not isinstance(value, Operand):
            text = value if isinstance(value, str) else describe_value(value)
            values.append(f"{name}={one_line(text, 40)}")
        names.append(f"{name} given")
    tensors = [operand.tensor for operand in case.operands]
    circumstances = {
        "an empty tensor": any(not tensor.numel() for tensor in tensors),
        "a non-contiguous tensor": any(not o.tensor.is_contiguous() for o in case.strided),
        "the meta device": case.meta,
        "no_grad": case.keys.no_grad,
        "eval mode": case.keys.mode == "eval",
        "torch::stable": case.keys.frontend == "stable",
    }
    features = [
        *values,
        *(name for name, holds in circumstances.items() if holds),
        *(f"a {name_of(tensor.dtype)} tensor" for tensor in tensors),
        *(f"a {tensor.dim()}-D first input" for tensor in tensors[:1]),
        *names,
        *[f"the variant [{case.id.variant}]"] * bool(case.id.variant),
        f"the base case {case.id.name}",
    ]
    return list(dict.fromkeys(features))


def _made_again(results: list[CaseResult], suite: Suite) -> Iterator[Case]:
    ran = {result.id for result in results if result.status != "skip"}
    varied = {name.base for name in ran if name.variant}
    for written in suite.runnable:
        if written.api == results[0].api and not written.spec.port:
            yield make_case(written)
            yield from suite.derived(written) if written.id in varied else ()
    yield from load_cases(s for s in suite.chosen.samples.get(results[0].api, []) if s.id in ran)
