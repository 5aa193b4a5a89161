"""The messages between the runner and the two sides. wire.py puts them on a socket.

The runner sends a `Request`, or a list of them, and a side answers with an `Observation` for each.
Both sides speak the same protocol; cpp_harness/trial.cpp is the C++ end. On the wire every message
is msgpack, and a mapping with the key `$` is a tagged value.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Literal, TypeAlias, TypedDict

from torch_parity.harness.port_records import (
    LayerInfo,
    PairedTensor,
    StoredTensor,
    TensorInfo,
    TrainerInfo,
)
from torch_parity.results.case_result import Aspect, Lacks, Outcome

Wire: TypeAlias = "bool | int | float | str | bytes | Sequence[Wire] | Mapping[str, Wire] | None"
"""An argument as it is sent. A tagged one may refer to a tensor, generator or module by index."""
Snapshot: TypeAlias = (
    "TensorSnapshot | NumberSnapshot | NameSnapshot | str | Sequence[Snapshot]"
    " | Mapping[str, Snapshot] | None"
)
"""A copy of what is compared of a value."""
Role = Literal["plain", "leaf", "written"]
"""An input is not differentiated, or is a leaf, or is a leaf's copy that the call may write to."""


@dataclass(slots=True)
class TensorSnapshot:
    """A strided tensor has `strides`, `offset` and `data`. Any other has `parts`.

    Most of what is sent is these, so its tag is the list of its fields in this order, without
    their names. A strided one's ends after `neg`.
    """

    shape: list[int]
    dtype: str
    layout: str
    device: str
    requires_grad: bool
    strides: list[int] | None = None
    offset: int | None = None
    data: bytes | None = None
    """Its elements in row-major order, or None if they cannot be read."""
    conj: bool = False
    neg: bool = False
    """The bits of a lazily conjugated or negated view. `data` has both applied."""
    parts: "dict[str, TensorSnapshot] | None" = None
    sparse_dim: int | None = None
    dense_dim: int | None = None
    coalesced: bool | None = None


_ALL_FIELDS = attrgetter(*(field.name for field in fields(TensorSnapshot)))
_STRIDED_FIELDS = 10


@dataclass
class NumberSnapshot:
    """A number with its type, since Python holds 1, 1.0 and True to be equal."""

    type: str
    """`bool`, `int`, `float`, `complex`, or `rate` for a learning rate."""
    value: complex


@dataclass
class NameSnapshot:
    """A dtype, layout, device or quantization scheme."""

    type: str
    name: str


class Call(TypedDict, total=False):
    """A call as one side makes it."""

    api: str
    """Python: the name to call, or `snippet` for code."""
    snippet: str
    inputs: Wire
    options: Wire
    adapter: str
    """C++: the key of the adapter, which reads the `arguments` by name."""
    arguments: Wire


class TensorDescriptor(TypedDict, total=False):
    """An input tensor: a view of one of the request's storages, or a sparse tensor's `parts`."""

    shape: Sequence[int]
    storage: int
    dtype: str
    strides: Sequence[int]
    offset: int
    conj: bool
    neg: bool
    layout: dict[str, str]
    coalesced: bool
    parts: list["TensorDescriptor"]
    role: Role
    grad: "TensorDescriptor"


class Storage(TypedDict):
    """The raw memory that input tensors are views of."""

    bytes: bytes
    device: str


class TensorValues(TypedDict):
    """A contiguous tensor."""

    dtype: str
    shape: list[int]
    data: bytes


RETURNED_TENSOR = "returned tensor"
"""With a position, it names the gradient of a parameter that a snippet returns."""


class Setup(TypedDict):
    """The part of a request that every driver gets."""

    seed: int
    device: str
    calls: int
    grad_enabled: bool
    cotangent: TensorValues | None
    """The float64 weights of the sum to differentiate, which are repeated to the size of each
    output. None for no backward pass."""
    second_order: bool
    """Whether the gradients are differentiated again."""
    tensors: list[TensorDescriptor]
    storages: list[Storage]


ModuleState = dict[str, dict[str, TensorSnapshot]]
"""A module's `parameters` and its `buffers`, by name."""


class GroupTask(TypedDict):
    """One group of parameters."""

    params: Wire
    options: Wire
    added_after: int | None


STAGE_MARK = "\x1fstage: "
"""Begins a line in a side's log that names the stage that it has entered."""


class Task(TypedDict, total=False):
    """The part of a request that says what to do. Each driver reads the fields that it needs."""

    driver: str
    constructor: Call
    call: Call
    defaults_to_float64: bool
    """For a snippet that is repeated in float64: the layers that it builds must follow."""

    program: str
    """The text of a repro.py, to be run in `program_folder`."""
    program_folder: str

    cast: Wire
    """The dtype to move the built module to."""
    training: bool
    trained: bool
    method: str
    reset: Call | None
    """A method to call on the built module, such as `reset_parameters`."""
    weights: dict[str, dict[str, TensorValues | None]]
    """Python's initial `parameters` and `buffers`, for C++ to copy. None leaves one as it is."""

    parameters: Wire
    groups: list[GroupTask]
    steps: Sequence[Wire]
    """What each step is given: gradients, a metric or None."""
    rates: list[float]

    port_api: str
    python_path: list[str]
    checkpoint: str | None
    model: str
    """The key under which a side may keep a port's model for the next request; empty for none."""
    layer: str
    weights_file: str
    """Python's survey writes the weights there, and both sides load them into each new model."""
    stored: dict[str, StoredTensor]
    """What to load, by this side's names."""
    weights_function: str | None
    varies_constants: bool
    signal_gain: float
    """The size that a survey gives the layers' outputs by scaling weights. 0 scales none."""
    precision: Wire
    """The dtype that the layer is given for this call alone."""
    paired: list[PairedTensor]
    is_alone: bool
    """Python alone makes this call, so nothing of the model may stay changed."""
    lends_large: bool
    """Whether such a call keeps a copy of the large weights too."""
    nudge: float
    """What such a call multiplies the parameters by, of which it keeps a copy."""
    reports_stages: bool
    exported: str
    folder: str
    """For what a side unpacks."""
    is_package: bool
    """Whether the exported file is AOTInductor's, and not TorchScript."""
    upstream: str
    """How the gradients that an operator's backward is given lie in memory."""
    describers: dict[str, Call]
    """By a built-in layer's C++ type, the call that reads its options."""
    substitutes: bytes
    """Pickled results, which Python's layers return in place of their own."""


class Request(Setup, Task):
    """All that a side needs for one case."""

    generators: list[int]
    """The seed of each generator among the arguments."""
    modules: list[Call]
    """The constructor of each module among the arguments."""


class InputAfterwards(TypedDict):
    """An input tensor after the call."""

    tensor: TensorSnapshot
    storage: int | None
    """Its storage's size in bytes."""
    grad: TensorSnapshot | None


@dataclass(frozen=True)
class Absence:
    """Something that C++ lacks for a call."""

    lacks: Lacks
    option: str | None
    message: str


@dataclass
class Observation:
    """What one side did, as far as it got."""

    outcome: Outcome = "returned"
    message: str = ""
    stage: str = ""
    """Where it raised: `construction`, `call`, `backward` or `step N`."""
    parameter: str = ""
    """C++: the parameter whose value it could not take."""
    absences: Sequence[Absence] = ()
    """Why C++ is `missing`. The runner fills this in."""

    result: Snapshot = None
    inputs: list[InputAfterwards] | None = None
    """None unless the call returned."""
    aliases: Sequence[dict[str, list[int]]] = ()
    """For each tensor of the result, the inputs that it `is`, and whose storage it `shares`."""
    generators: Sequence[bytes] = ()
    is_random: bool = False
    """Python: whether the call drew random numbers."""
    gradients: dict[str, Snapshot] | None = None
    """By a parameter's name, or by `#` and an input's index."""
    after_backward: dict[str, TensorSnapshot] | None = None
    """The inputs that the backward pass changed, by `#` and their index."""
    second_gradients: dict[str, Snapshot] | None = None
    second_refusal: str | None = None
    """What it raised in place of `second_gradients`."""

    initial: ModuleState | None = None
    next_draw: int | None = None
    """A random number drawn after construction, which shows the generator's state."""
    final: ModuleState | None = None
    steps: dict[str, dict[str, list[Snapshot]]] | None = None
    """By stage, the `parameters` and the `lr` after each step."""
    step_states: dict[str, list[dict[str, Snapshot]]] | None = None
    """By stage, what is kept for each parameter."""

    is_bad_port: bool = False
    parameter_names: list[str] | None = None
    tensors: dict[str, TensorInfo] | None = None
    layers: dict[str, LayerInfo] | None = None
    mapped: dict[str, TensorInfo] | None = None
    """Python: the tensors as the port's `weights` makes them."""
    buffers: dict[str, TensorSnapshot] | None = None
    """A survey's buffers as the constructor left them."""
    changed: dict[str, Snapshot] | None = None
    """The parameters and buffers that the call changed, added or removed."""
    weights: dict[str, TensorSnapshot] | None = None
    """C++: those as they were before the call. Of an exported model, all that it holds."""
    left_gradients: dict[str, Snapshot] | None = None
    """What the call itself left in its parameters' `grad`."""
    keeps_state: bool = False
    """Python: whether the call changed a plain attribute of the model."""
    trainers: list[TrainerInfo] | None = None
    rates: list[list[float]] | None = None
    """Python: the learning rates of the model's optimizers after each call."""
    is_training: bool = False
    """C++: whether an exported model says that it is in training mode."""
    lines: list[str] | None = None
    """Python: the lines of the user's code that the call ran, as `file:line`."""
    read_numbers: list[str] | None = None
    """Python: those that made a Python number or boolean of a tensor."""
    trace: bytes | None = None
    """Python: the pickled calls of a model's layers."""

    @property
    def has_result(self) -> bool:
        """Whether the call returned or a step was taken, even if the side raised afterwards."""
        return self.inputs is not None or self.steps is not None

    @property
    def returned(self) -> Snapshot:
        """The result of the call, or those of the steps."""
        return self.steps or self.result

    def values_of(self, aspect: Aspect) -> Snapshot:
        """Returns all the values that belong to one aspect."""
        match aspect:
            case "gradients":
                return self.gradients
            case "effects":
                return [[seen["tensor"], seen["grad"]] for seen in self.inputs or ()]
            case "state":
                # Stored fingerprints depend on each part's position, so the unused one stays.
                return [self.initial, self.final, self.step_states, None, self.changed]
        return self.returned


def to_wire(value: object) -> dict[str, object]:
    """Turns one of this file's dataclasses into the mapping that stands for it."""
    if type(value) is TensorSnapshot:
        listed = _ALL_FIELDS(value)
        return {"$": listed if value.parts else listed[:_STRIDED_FIELDS]}
    match value:
        case NumberSnapshot("int", number):
            return {"$": "int", "value": str(number)}  # It may not fit in 64 bits.
        case NumberSnapshot("complex", number):
            return {"$": "complex", "value": [number.real, number.imag]}
        case NumberSnapshot(tag, number):
            return {"$": tag, "value": number}
        case NameSnapshot(tag, name):
            return {"$": tag, "name": name}
    return {name: given for name, given in vars(value).items() if given is not None}


def from_wire(mapping: dict[str, Any]) -> object:
    """Turns a mapping in an observation into the snapshot that it stands for, if it is tagged."""
    if (tag := mapping.get("$")) is None:
        return mapping
    if type(tag) is list:
        return TensorSnapshot(*tag)
    if "value" not in mapping:
        return NameSnapshot(tag, mapping.get("name", ""))
    number = mapping["value"]
    return NumberSnapshot(
        tag, int(number) if tag == "int" else complex(*number) if tag == "complex" else number
    )
