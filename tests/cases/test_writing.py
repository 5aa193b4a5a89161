"""A case that is written as a spec loads back to the same call."""

import math
import re

import torch
from helpers.internals import case_for, request_of

from torch_parity.cases.case import Operand
from torch_parity.cases.writing import spec_text
from torch_parity.run.registry import load_case, make_case
from torch_parity.spec.loading import load_library
from torch_parity.support import files


def test_written_cases_load_back_to_the_same_request():
    """One bundled case for each combination of keys that some case uses."""
    by_keys = {}
    for written in load_library([files.SPECS]).cases.values():
        keys = frozenset(re.findall(r"'(\w+)': ", str(written.raw))) - set(written.model.options)
        by_keys.setdefault(keys, written)
    cases = [make_case(written) for written in by_keys.values()]
    assert len(cases) > 50
    changed = [c.id for c in cases if request_of(load_case(spec_text(c, "x"))) != request_of(c)]
    assert changed == []


def test_awkward_values_load_back():
    base = torch.tensor([math.nan, -math.inf, -0.0, 1e-45, 0.1, 3e38])
    first = Operand(base[1:5].view(2, 2).t(), requires_grad=False)
    complexes = torch.complex(base, -base.flip(0)).conj()
    case = case_for(
        "torch.cat",
        [first, first, Operand(base[::2]), Operand(complexes), Operand(base[1:].bfloat16())],
        options={"texts": ["none", "nan", "1e-5", "a: b", ""], "numbers": (1e-7, -math.inf, -2j)},
    )
    assert request_of(load_case(spec_text(case, "x"))) == request_of(case)
