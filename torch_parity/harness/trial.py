"""One request on the Python side. cpp_harness/trial.cpp does the same in C++."""

import functools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import torch
from torch.nn.utils.rnn import PackedSequence

from torch_parity.frontends.python import resolve
from torch_parity.harness.cuda import use_exact_kernels
from torch_parity.harness.protocol import (
    STAGE_MARK,
    Call,
    InputAfterwards,
    Observation,
    Request,
    Snapshot,
)
from torch_parity.harness.snapshot import Unobservable, snapshot, tensor_snapshot, tensors_in
from torch_parity.harness.tensors import Input, build_inputs, byte_tensor, raw_bytes

_MAX_KEPT_ELEMENTS = 4096


class Trial:
    """A request's live inputs and its observation so far. A driver works on it."""

    def __init__(self, request: Request) -> None:
        _reset_global_state()
        self.request = request
        self._gpu = torch.device(request["device"]) if "cuda" in request["device"] else None
        if self._gpu:
            use_exact_kernels()
        self.observation = Observation()
        self.stage = "call"
        self.inputs = build_inputs(request)
        self._generators = [torch.Generator().manual_seed(seed) for seed in request["generators"]]
        self._nested_modules: list[torch.nn.Module] = []
        self.find_builder: Callable[[str], Any] = resolve
        """Finds what builds an object among the arguments."""

    def enter(self, stage: str) -> None:
        """Names the stage that an exception or a timeout will be blamed on."""
        self.synchronise()
        self.stage = stage
        if self.request.get("reports_stages"):
            os.write(2, f"{STAGE_MARK}{stage}\n".encode())

    def synchronise(self) -> None:
        """Waits for the GPU, which reports a kernel's refusal only then."""
        if self._gpu:
            torch.cuda.synchronize(self._gpu)

    def begin(self, stage: str) -> None:
        """Enters a stage, and seeds the generators."""
        self.enter(stage)
        for generator in self._default_generators():
            generator.manual_seed(self.request["seed"])

    def build_nested_modules(self) -> None:
        """Builds the modules that are passed as arguments."""
        self.begin("construction")
        for call in self.request["modules"]:
            self._nested_modules.append(self.invoke(call))

    def invoke(self, call: Call, *first: object, target: Any = None) -> Any:
        """Calls `target`, or else the API that `call` names, with `first` before its arguments."""
        target = resolve(call["api"]) if target is None else target
        inputs, options = self.value(call["inputs"]), self.value(call["options"])
        if not callable(target):  # A property.
            return target.__get__(*inputs, **options)
        result = target(*first, *inputs, **options)
        if result is NotImplemented:
            raise TypeError("unsupported operand type")
        return result

    def call(self, target: object = None) -> object:
        """Makes the request's call as often as it asks, with or without grad."""
        self.begin("call")
        request = self.request
        with torch.set_grad_enabled(request["grad_enabled"]):
            results = [self.invoke(request["call"], target=target) for _ in range(request["calls"])]
        return results[0] if len(results) == 1 else results

    def record(self, result: object) -> None:
        """Records the result, and what the call did to its inputs and the generators."""
        self.synchronise()
        defaults, seed = self._default_generators(), self.request["seed"]
        states = [_state_of(generator) for generator in (*defaults, *self._generators)]
        seen = self.observation
        seen.result, seen.generators = snapshot(result), states
        seen.aliases = [_relation_to(self.inputs, tensor) for tensor in tensors_in(result)]
        seen.inputs = [_input_afterwards(given.tensor) for given in self.inputs]
        seen.is_random = states != [_seeded_state(seed, g.device) for g in defaults]

    def differentiate(
        self,
        result: object,
        parameters: Iterable[tuple[str, torch.Tensor]] = (),
        observed: Callable[[torch.Tensor, torch.Tensor], object] = lambda _, gradient: gradient,
    ) -> None:
        """Records the gradients of the inputs, and what is `observed` of those of `parameters`."""
        if (cotangent := self.request["cotangent"]) is None:
            return
        self.enter("backward")
        outputs = [*tensors_in(result), *(i.tensor for i in self.inputs if i.is_written)]
        given = {f"#{index}": i.leaf for index, i in enumerate(self.inputs) if i.leaf is not None}
        leaves = {name: t for name, t in (dict(parameters) | given).items() if t.requires_grad}
        sums = _weighted_sums(outputs, cotangent["data"])
        if not (sums and leaves):
            return
        seen, wanted, again = self.observation, list(leaves.values()), self.request["second_order"]

        def by_name(gradients: Sequence[torch.Tensor | None]) -> dict[str, Snapshot]:
            named = zip(leaves, gradients, strict=True)
            return {
                n: snapshot(g if g is None or n in given else observed(leaves[n], g))
                for n, g in named
            }

        seen.gradients = by_name(
            torch.autograd.grad(sums, wanted, retain_graph=again, allow_unused=True)
        )
        now = (tensor_snapshot(given.tensor) for given in self.inputs)
        seen.after_backward = {
            f"#{index}": taken
            for index, (taken, before) in enumerate(zip(now, seen.inputs or (), strict=True))
            if taken != before["tensor"]
        }
        if again:
            try:
                second = _second_derivatives(sums, wanted, cotangent["data"])
            except Exception as error:
                seen.second_refusal = f"{type(error).__name__}: {error}"
            else:
                seen.second_gradients = by_name(second)

    def value(self, sent: Any) -> Any:
        """Makes the live value that a `Wire` value stands for."""
        if isinstance(sent, list):
            return [self.value(item) for item in sent]
        if not isinstance(sent, dict):
            return sent
        match sent.get("$"):
            case None:
                return {name: self.value(item) for name, item in sent.items()}
            case "tensor":
                return self.inputs[sent["index"]].tensor
            case "generator":
                return self._generators[sent["index"]]
            case "module":
                return self._nested_modules[sent["index"]]
            case "function":
                function, options = resolve(sent["api"]), self.value(sent["options"])
                return (lambda *tensors: function(*tensors, **options)) if options else function
            case "object":
                return self.find_builder(sent["api"])(**self.value(sent["options"]))
            case "tuple":
                return tuple(self.value(sent["items"]))
            case "packed":
                return PackedSequence(*self.value(sent["parts"]))
            case "slice":
                return slice(*self.value(sent["bounds"]))
            case "ellipsis":
                return ...
            case "complex":
                return complex(sent["real"], sent["imag"])
            case "uint64" | "big integer":
                return int(sent["digits"])
            case "device":
                return torch.device(sent["name"])
        return getattr(torch, sent["name"])

    def _default_generators(self) -> list[torch.Generator]:
        if not self._gpu:
            return [torch.default_generator]
        torch.cuda.init()
        return [torch.default_generator, torch.cuda.default_generators[self._gpu.index or 0]]


Drivers = Mapping[str, Callable[[Trial], None]]
"""The function that carries out a request, by the request's `driver`."""


def run_trial(drivers: Drivers, request: Request) -> Observation:
    """Carries out a request, and returns what happened."""
    try:
        trial = Trial(request)
    except Exception as error:
        return Observation("error", f"cannot build the inputs: {error}")
    seen = trial.observation
    try:
        drivers[request["driver"]](trial)
        trial.synchronise()
    except Unobservable as fault:
        return Observation("error", str(fault), is_bad_port=fault.is_bad_port)
    except Exception as error:
        seen.outcome, seen.stage = "raised", trial.stage
        seen.message = f"{type(error).__name__}: {error}"
    return seen


def _state_of(generator: torch.Generator) -> bytes:
    state = generator.get_state()
    return raw_bytes(state.data_ptr(), state.nbytes)


@functools.lru_cache(maxsize=16)
def _seeded_state(seed: int, device: torch.device) -> bytes:
    return _state_of(torch.Generator(device).manual_seed(seed))


def _storage_of(tensor: torch.Tensor) -> int | None:
    holder = tensor.detach()._values() if tensor.is_sparse else tensor
    return holder.untyped_storage()._cdata if holder.layout == torch.strided else None


def _input_afterwards(tensor: torch.Tensor) -> InputAfterwards:
    grad = tensor.grad if tensor.is_leaf else None
    return {
        "tensor": tensor_snapshot(tensor),
        "storage": tensor.untyped_storage().nbytes() if tensor.layout == torch.strided else None,
        "grad": None if grad is None else tensor_snapshot(grad),
    }


def _relation_to(inputs: list[Input], result: torch.Tensor) -> dict[str, list[int]]:
    storage = _storage_of(result)
    shares = [i for i, own in enumerate(inputs) if storage and storage == _storage_of(own.tensor)]
    return {"is": [i for i, given in enumerate(inputs) if given.tensor is result], "shares": shares}


def _second_derivatives(
    sums: list[torch.Tensor], leaves: list[torch.Tensor], weights: bytes
) -> Sequence[torch.Tensor | None]:
    """Makes the gradients anew, since `create_graph` chooses other kernels for them."""
    gradients = torch.autograd.grad(sums, leaves, create_graph=True, allow_unused=True)
    if not (again := _weighted_sums(gradients, weights)):
        return [None] * len(leaves)
    return torch.autograd.grad(again, leaves, allow_unused=True)


def _weighted_sums(outputs: Iterable[torch.Tensor | None], weights: bytes) -> list[torch.Tensor]:
    return [
        _weighted_sum(output, weights, position)
        for position, output in enumerate(outputs)
        if output is not None and output.requires_grad and not output.is_meta
    ]


def _weighted_sum(output: torch.Tensor, weights: bytes, position: int) -> torch.Tensor:
    if output.layout != torch.strided:
        output = output.to_dense()
    if output.is_complex():
        output = torch.view_as_real(output.resolve_conj())
    make = _small_cotangent if output.numel() <= _MAX_KEPT_ELEMENTS else cotangent_for
    return output.mul(make(weights, position, output.shape, output.dtype, output.device)).sum()


def cotangent_for(
    weights: bytes, position: int, shape: torch.Size, dtype: torch.dtype, device: torch.device
) -> torch.Tensor:
    """Tiles the request's random weights to the shape of the output at `position`."""
    period = byte_tensor(weights).view(torch.float64)
    start = position * 37 % period.numel()
    periods = (start + shape.numel()) // period.numel() + 1
    tiled = period.repeat(periods) if periods > 1 else period
    return tiled.narrow(0, start, shape.numel()).view(shape).to(device, dtype)


_small_cotangent = functools.lru_cache(maxsize=256)(cotangent_for)


def _reset_global_state() -> None:
    """A snippet may have left it changed."""
    torch.set_grad_enabled(True)
    torch.set_default_dtype(torch.float32)
    torch.set_default_device(None)
    for device, dtype in (("cpu", torch.bfloat16), ("cuda", torch.float16)):
        torch.set_autocast_enabled(device, False)
        torch.set_autocast_dtype(device, dtype)
    torch.clear_autocast_cache()
    torch._C._set_deterministic_algorithms(False)  # The public setter imports the compiler.
    torch.set_anomaly_enabled(False)
    if torch.get_num_threads() != 1:
        torch.set_num_threads(1)
