"""When two failures count as one."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import torch

from torch_parity.cases.case import Case, name_of
from torch_parity.results.case_result import CaseResult, Incident
from torch_parity.results.findings import Finding, unrecorded
from torch_parity.run.shrink.sizes import arguments

_DETAILS = re.compile(
    r"\[.*?\]|\(.*?\)|-?\b(\d[\d.e+-]*|inf|nan)\w*"
    r"|\b(torch\.\w+|(Complex)?(Float|Double|Half)|BFloat16|Long|Int|Short|Char|Byte|Bool)\b"
)


class FailureKey(NamedTuple):
    """How a case fails, without the numbers."""

    aspect: str
    detail: str


@dataclass
class Found:
    """One way in which one API fails, shrunk."""

    symptom: FailureKey
    conditions: frozenset[str]
    result: CaseResult
    text: str
    elements: int
    tries: int = 1

    def explains(self, api: str, symptom: FailureKey, conditions: frozenset[str]) -> bool:
        """Whether another failure is of this kind: it shows the same, and has all it needs."""
        return (self.result.api, self.symptom) == (api, symptom) and self.conditions <= conditions


def symptom_of(result: CaseResult) -> FailureKey | None:
    """Says how a case fails the gate, or returns None if it does not."""
    if result.status == "error":
        return FailureKey("error", _wording(result.reason.strip().splitlines()[-1]))
    # What follows the first finding mostly follows from it, as gradients do from a result.
    return next(map(key_of, unrecorded(result)), None)


def key_of(finding: Finding) -> FailureKey:
    """Says what kind of finding it is."""
    if isinstance(finding, Incident):
        cause = finding.option or finding.message.split(";")[0]
        return FailureKey(finding.kind, f"{finding.side} {cause}")
    if finding.aspect != "raises":
        return FailureKey(finding.aspect, finding.what)
    side = finding.failed_side
    return FailureKey("raises", f"{side} {_wording(finding.text_of(side))}")


def _wording(message: str) -> str:
    return " ".join(re.findall(r"[A-Za-z_]+", _DETAILS.sub("", message))[:12])


def conditions_of(case: Case, symptom: FailureKey) -> frozenset[str]:
    """Names what is unusual in a case. Once it is shrunk, that is what the failure needs.

    A message names its cause. Wrong values do not, so only these tell two causes apart.
    """
    if symptom.aspect in ("raises", "missing", "error", "timeout"):
        return frozenset()
    found = {str(slot.key) for slot, _ in arguments(case) if slot.holder != "inputs"}
    found |= {"eval"} if case.keys.mode == "eval" else set()
    for tensor in (operand.tensor for operand in case.operands):
        if tensor.dtype not in (torch.float32, torch.int64):
            found.add("complex" if tensor.is_complex() else name_of(tensor.dtype))
        if tensor.layout != torch.strided:
            found.add("sparse")
            continue
        traits = {
            "empty": not tensor.numel(),
            "non-contiguous": not tensor.is_contiguous(),
            "non-finite": not tensor.to(torch.complex128).isfinite().all(),
        }
        found |= {name for name, holds in traits.items() if holds}
    return frozenset(found)
