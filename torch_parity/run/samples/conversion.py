"""Makes a `Case` of a sample's live values, and names it after its content."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, cast

import torch
from torch.nn.utils.rnn import PackedSequence

from torch_parity.cases.case import Argument, Case, FunctionArgument, Operand, Packed
from torch_parity.frontends.python import function_apis
from torch_parity.harness.tensors import raw_bytes, sparse_parts
from torch_parity.kinds import kind_of_api
from torch_parity.results.ids import CaseId, SampleOrigin
from torch_parity.run.samples.calls import Unpassable, api_of
from torch_parity.spec.keys import CaseKeys
from torch_parity.spec.values import DEVICE

# The few samples beyond this would make up most of the cache.
_MAX_MEBIBYTES = 16
_PLAIN = (
    type(None), type(...), bool, int, float, complex, torch.dtype, torch.layout,
    torch.memory_format, torch.device,
)  # fmt: skip


@dataclass(frozen=True)
class Sample:
    """One call as PyTorch's tests make it, with live tensors."""

    api: str
    origin: SampleOrigin
    inputs: list[object]
    options: dict[str, object]
    call: dict[str, object] = field(default_factory=dict)
    mode: Literal["train", "eval"] = "train"
    skip: str = ""


class Namer:
    """Floating values stay out of an id, since their last bits vary with the processor."""

    def __init__(self) -> None:
        self._contents: set[tuple[str, str]] = set()
        self._alike: Counter[str] = Counter()

    def id_of(self, sample: Sample) -> str | None:
        """Returns a sample's id, or None if it repeats an earlier sample."""
        form, floats = _digests(sample)
        stem = f"{sample.api}/{sample.origin}-{form[:10]}"
        content = (stem, floats)
        if content in self._contents:
            return None
        self._contents.add(content)
        self._alike[stem] += 1
        return stem if self._alike[stem] == 1 else f"{stem}-{self._alike[stem]}"


def case_of(sample: Sample, case_id: str) -> Case:
    """Converts a sample, or raises Unpassable with the reason to skip it."""
    if sample.skip:
        raise Unpassable(sample.skip)
    convert = _Converter(as_given=sample.origin == "sample-error").value
    case = Case(
        CaseId(case_id),
        kind_of_api(sample.api),
        inputs=list(map(convert, sample.inputs)),
        options={name: convert(value) for name, value in sample.options.items()},
        call={name: convert(value) for name, value in sample.call.items()},
        keys=CaseKeys(mode=sample.mode),
        is_bundled=True,
    )
    if sum(o.tensor.nbytes for o in case.operands if o.is_strided) > _MAX_MEBIBYTES * 2**20:
        raise Unpassable(f"its tensors are larger than the limit of {_MAX_MEBIBYTES} MiB")
    return case


class _Converter:
    def __init__(self, as_given: bool) -> None:
        self._as_given = as_given
        self._operands: dict[int, Operand] = {}

    def value(self, live: object) -> Argument:
        if type(live) in _PLAIN:
            return cast("Argument", live)
        match live:
            case torch.Tensor():
                if id(live) not in self._operands:
                    self._operands[id(live)] = self._operand(live)
                return self._operands[id(live)]
            case str():
                return torch.device(live) if DEVICE.fullmatch(live) else live
            case PackedSequence():
                return Packed(cast("list[Operand | None]", self.value(list(live))))
            case list():
                return [self.value(item) for item in live]
            case tuple():
                return tuple(self.value(item) for item in live)
            case slice() if all(type(b) in _PLAIN for b in (live.start, live.stop, live.step)):
                return live
            case torch.nn.Module():
                raise Unpassable("an argument is a module that is built already")
        if callable(live) and (api := api_of(live) or "") in function_apis():
            return FunctionArgument(api, 1, {})
        kind = "function" if callable(live) else type(live).__name__
        raise Unpassable(f"an argument is a Python {kind}, which has no form in C++")

    def _operand(self, live: torch.Tensor) -> Operand:
        if live.is_quantized or live.is_nested or live.is_mkldnn:
            raise Unpassable("quantized, nested and MKL-DNN tensors cannot be sent")
        operand = Operand(live.detach())
        if live.is_meta:
            on_cpu = torch.zeros_like(operand.tensor, device="cpu")
            operand = Operand(on_cpu, device="meta")
        if not operand.is_differentiable:
            return operand
        if self._as_given:
            return replace(operand, requires_grad=live.requires_grad, leaf=live.is_leaf)
        # Left open, so that a call that both sides refuse to differentiate is still compared.
        return replace(operand, requires_grad=None if live.requires_grad else False)


def _digests(sample: Sample) -> tuple[str, str]:
    """Of everything but the values of its floating tensors, and of those."""
    digest, floats, tensors = hashlib.sha256(), hashlib.sha256(), dict[int, int]()

    def add(value: object) -> None:
        if isinstance(value, torch.Tensor):
            position = tensors.setdefault(id(value), len(tensors))
            form = (position, value.dtype, tuple(value.shape), value.layout, value.requires_grad)
            digest.update(repr(form).encode())
            add_contents(value.detach())
        elif isinstance(value, dict):
            add(sorted(value.items(), key=lambda item: str(item[0])))
        elif isinstance(value, list | tuple):
            digest.update(b"[" if isinstance(value, list) else b"(")
            for item in value:
                add(item)
            digest.update(b"]")
        elif type(value) in _PLAIN or isinstance(value, str):
            digest.update(f"{value!r},".encode())
        elif isinstance(value, slice):
            add(["slice", value.start, value.stop, value.step])
        else:  # Its repr may hold an address.
            digest.update(getattr(value, "__name__", type(value).__name__).encode())

    def add_contents(tensor: torch.Tensor) -> None:
        if tensor.is_meta or tensor.is_quantized or tensor.is_mkldnn:
            return
        if tensor.layout != torch.strided:
            for part in sparse_parts(tensor).values():
                add_contents(part)
            return
        digest.update(repr((tensor.stride(), tensor.storage_offset(), tensor.is_conj())).encode())
        dense = tensor.resolve_conj().resolve_neg().contiguous()
        is_floating = tensor.is_floating_point() or tensor.is_complex()
        (floats if is_floating else digest).update(raw_bytes(dense.data_ptr(), dense.nbytes))

    add([sample.inputs, sample.options, sample.call, sample.mode])
    return digest.hexdigest(), floats.hexdigest()
