"""Tensors reach both sides bit for bit: dtypes, strides, offsets and shared storage."""

import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from torch_parity.cases.case import Operand
from torch_parity.harness.sides import CallRequest
from torch_parity.run.registry import make_case

DTYPES = [
    torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64, torch.uint64, torch.bool,
    torch.float16, torch.bfloat16, torch.float32, torch.float64, torch.complex64, torch.complex128,
]  # fmt: skip


@st.composite
def views_of_one_storage(draw):
    dtype = draw(st.sampled_from(DTYPES))
    layouts = []
    for _ in range(draw(st.integers(1, 3))):
        shape = draw(st.lists(st.integers(0, 3), max_size=4))
        strides = [draw(st.integers(0, 7)) for _ in shape]
        layouts.append((shape, strides, draw(st.integers(0, 300))))
    size = max(
        offset + 1 + sum(max(n - 1, 0) * s for n, s in zip(shape, strides, strict=True))
        for shape, strides, offset in layouts
    )
    # Random bytes, so that NaNs with payloads and subnormals are among the values.
    generator = torch.Generator().manual_seed(draw(st.integers(0, 2**16)))
    high = 2 if dtype == torch.bool else 256
    raw = torch.randint(high, [size * dtype.itemsize], dtype=torch.uint8, generator=generator)
    return [raw.view(dtype).as_strided(*layout) for layout in layouts]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(views_of_one_storage(), min_size=1, max_size=3))
def test_both_sides_receive_what_was_sent(snippets, groups):
    sent = [(tensor, group) for group in groups for tensor in group]
    case = make_case(snippets.cases["echo"]).changed(inputs=[Operand(t) for t, _ in sent])
    pair = snippets.execution.sides.observe(CallRequest(case, differentiate=False))
    for observation in (pair.python, pair.cpp):
        assert observation.outcome == "returned", observation.message
        for index, (tensor, group) in enumerate(sent):
            seen, storage = (part[index] for part in observation.result)
            assert seen.dtype == str(tensor.dtype).removeprefix("torch.")
            assert (seen.shape, seen.strides) == (list(tensor.shape), list(tensor.stride()))
            assert seen.offset == tensor.storage_offset()
            assert storage.data == bytes(tensor.untyped_storage().tolist())
            assert len(seen.data) == tensor.nbytes
            siblings = [i for i, (_, other) in enumerate(sent) if other is group]
            assert observation.aliases[index] == {"is": [index], "shares": siblings}
    assert pair.python.result == pair.cpp.result


def test_integers_of_every_width_survive(run_spec):
    edges = [
        sign * 2**bits + step
        for bits in (5, 7, 8, 15, 16, 31, 32, 62)
        for sign in (1, -1)
        for step in (-1, 0)
    ]
    cases = [
        f"{{name: n{n}, inputs: [[1], {n}], options: {{dtype: int64}}, expect: {{data: [{n}]}}}}"
        for n in [*edges, 2**63 - 1, -(2**63)]
    ]
    results = run_spec(f"api: torch.full\ncases: [{', '.join(cases)}]")
    assert {result.status for result in results.values()} == {"match"}
