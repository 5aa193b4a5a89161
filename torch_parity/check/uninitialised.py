"""Blanks what no call has written, so that it can never decide a verdict."""

import numpy as np

from torch_parity.cases.case import Case, Operand
from torch_parity.harness.protocol import Observation, TensorSnapshot
from torch_parity.harness.snapshot import snapshots_in


def blank_uninitialised(observation: Observation, case: Case, which: str | None) -> None:
    """Zeroes the values that an API leaves unwritten.

    `which` is the API's `uninitialised`: all of the `result`, or storage that has `grown`.

    `if_empty` is `result` for a kernel that returns early when its first input has no elements,
    and `if_repeated` for one that takes its first input for a permutation.
    """
    if which in ("if_empty", "if_repeated"):
        first = case.inputs[0] if case.inputs else None
        values = first.tensor.flatten().tolist() if isinstance(first, Operand) else [None]
        holds = not values if which == "if_empty" else len(set(values)) < len(values)
        which = "result" if holds else None
    if which is None or observation.inputs is None:
        return
    sizes = [o.tensor.untyped_storage().nbytes() if o.is_strided else 0 for o in case.operands]
    inputs = [seen["tensor"] for seen in observation.inputs]
    results = (snapshot for snapshot, _ in snapshots_in(observation.result))
    for result, aliases in zip(results, observation.aliases, strict=True):
        for index in aliases["shares"]:
            # After `set_`, the first input has the storage of a later one.
            kept = sizes[aliases["shares"][-1]] if which == "grown" else 0
            _blank_from(result, kept)
            _blank_from(inputs[index], kept)
        if which == "result":
            _blank_from(result, 0)


def blank_outputs(observation: Observation) -> None:
    """Zeroes the result and gradients of a call that reads or returns unwritten memory."""
    for snapshot, _ in snapshots_in(
        [observation.result, observation.gradients, observation.second_gradients]
    ):
        _blank_from(snapshot, 0)


def _blank_from(snapshot: TensorSnapshot, first_byte: int) -> None:
    if not snapshot.data:
        return
    elements = np.frombuffer(snapshot.data, np.uint8).reshape(int(np.prod(snapshot.shape)), -1)
    positions = np.array(snapshot.offset)
    for size, stride in zip(snapshot.shape, snapshot.strides or (), strict=True):
        positions = positions[..., None] + np.arange(size) * stride
    is_old = (positions.reshape(-1, 1) + 1) * elements.shape[1] <= first_byte
    snapshot.data = (elements * is_old).tobytes()
