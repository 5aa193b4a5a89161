"""The parts of the protocol that describe a port's model."""

from typing import NotRequired, TypedDict

from torch_parity.cases.case import Options


class StoredTensor(TypedDict):
    """Where a tensor's values are in a port's file of weights, in row-major order."""

    offset: int
    shape: list[int]
    dtype: str


class PairedTensor(TypedDict):
    """A parameter or buffer of the layer that is called."""

    python: str
    """Its name below the layer, which both sides report it under."""
    cpp: str
    """Its name in the whole C++ model."""
    is_transposed: bool
    """Whether C++ holds it transposed."""
    is_differentiated: bool
    gain: float
    """What it is multiplied by for this call."""
    is_wanted: NotRequired[bool]
    """Python has changed it, so C++ reports it even if it has not."""


class TensorInfo(TypedDict):
    """A parameter or buffer of a port's model."""

    kind: str
    shape: list[int]
    dtype: str
    requires_grad: bool
    identity: int
    """Equal for two names of one tensor."""
    is_saved: NotRequired[bool]
    """Python: whether it is in the `state_dict`."""
    stored: NotRequired[StoredTensor]
    source: NotRequired[str | None]
    """Of one that a port's `weights` made: the Python tensor that it is, or is the transpose of."""
    is_transposed: NotRequired[bool]


class TrainerInfo(TypedDict):
    """An optimizer or a scheduler that a port's Python model holds."""

    api: str
    options: Options
    groups: list[Options]
    """Each parameter group's options that are not the optimizer's."""


class LayerInfo(TypedDict, total=False):
    """A layer of a port's model. C++ gives only its `type`, and the `options` of a built-in one."""

    type: str
    options: Options
    api: str | None
    parameters: list[str] | None
    has_forward: bool
    first_name: str
