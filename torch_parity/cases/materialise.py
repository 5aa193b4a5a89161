"""Makes a written case's values real."""

import math
import warnings
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import torch
from torch.nn.utils.rnn import PackedSequence

from torch_parity.cases.case import (
    Argument,
    Case,
    FunctionArgument,
    GeneratorArgument,
    ModuleArgument,
    ObjectArgument,
    Operand,
    Options,
    Packed,
    ParameterGroup,
    map_operands,
)
from torch_parity.cases.tensor_files import read_tensors
from torch_parity.frontends.python import function_apis, module_apis, resolve
from torch_parity.spec import values
from torch_parity.spec.keys import ARGUMENT_KEYS, Domains, GroupModel
from torch_parity.spec.model import Spec, WrittenCase
from torch_parity.spec.reading import Map, Quoted
from torch_parity.support import memory
from torch_parity.support.errors import ParityError, did_you_mean
from torch_parity.support.files import path_from

if TYPE_CHECKING:
    from torch_parity.kinds.kind import Kind

_NAMING_OPTIONS = (*values.NAMES_BY_OPTION, "device")
_DEFAULT_INTEGER_RANGE = (0, 10)


def materialise(written: WrittenCase, kind: "Kind") -> Case:
    """Makes a written case's tensors and other arguments."""
    model = written.model
    given = {key: getattr(model, key) for key in ARGUMENT_KEYS}
    arguments = Materialiser(model.seed, written.spec).named(given)
    port = written.spec.port
    empty = Case(written.id, kind, keys=model, source=written.place, port=port, is_written=True)
    second_order = model.second_derivatives or not (port or written.proves)
    case = empty.changed(**arguments, is_bundled=written.spec.is_bundled, second_order=second_order)
    if conflict := kind.find_conflict(case):
        key, message = conflict
        raise ParityError(message, written.raw.at(key))
    return case


class Materialiser:
    """Makes the values of one case, drawing random tensors from one seed."""

    def __init__(self, seed: int, spec: Spec) -> None:
        self._seed, self._spec = seed, spec
        self._named: dict[str, Operand] = {}
        self._derived: list[tuple[values.Derivation, object]] = []
        self._elements = 0

    @cached_property
    def _random(self) -> np.random.RandomState:
        """Frozen by NumPy, and independent of the torch generator that initialises the weights."""
        return np.random.RandomState(self._seed)

    def named(self, written: Mapping[str, object]) -> Options:
        """Makes several values, each under its name."""
        with warnings.catch_warnings(action="ignore"), memory.within_share():
            return self._options(written)

    def domains(self, written: Domains) -> dict[str, list[Argument]]:
        """Makes the values of each option's domain."""
        return cast("dict[str, list[Argument]]", self.named(written))

    def _options(self, written: Mapping[str, object]) -> Options:
        return {name: self._value(value, name) for name, value in written.items()}

    def _value(self, raw: object, option: str = "") -> Argument:
        """A `Map` from a spec is one value, such as a tensor. A plain dict holds several."""
        if isinstance(raw, Map):
            try:
                return self._form(values.form_of(raw))
            except ParityError:
                raise
            except Exception as error:  # `from` may raise anything.
                cause = memory.exhaustion(error) or str(error).partition("\n")[0]
                raise ParityError(f"cannot make this value: {cause}", raw.start) from None
        if isinstance(raw, dict):
            return self._options(raw)
        if isinstance(raw, list):
            return [self._value(item, option) for item in raw]
        if isinstance(raw, GroupModel):
            return ParameterGroup(raw.params, self._options(raw.options), raw.added_after)
        if not isinstance(raw, str):
            return cast("Argument", raw)
        if isinstance(raw, Quoted) and self._spec.port and not option.endswith(_NAMING_OPTIONS):
            return str(raw)
        if (name := raw.removeprefix("torch.")) in values.TORCH_NAMES:
            return cast("Argument", getattr(torch, name))
        if values.DEVICE.fullmatch(raw):
            return torch.device(raw)
        return ... if raw == "..." else str(raw)

    def _form(self, form: values.ValueForm) -> Argument:
        match form:
            case values.SameTensor():
                return self._named[form.same]
            case values.ModuleValue():
                return ModuleArgument(
                    _callable(form.module, "module", module_apis()), self._options(form.options)
                )
            case values.FunctionValue():
                api = _callable(form.function, "function", function_apis())
                return FunctionArgument(api, form.takes, self._options(form.options))
            case values.SliceValue():
                return slice(*form.slice)
            case values.TupleValue():
                return tuple(map(self._value, form.tuple))
            case values.GeneratorValue():
                return GeneratorArgument(form.generator)
            case values.FileValue():
                return self._from_file(form)
            case values.DictValue():
                self._require_port("a dict")
                return self._options(form.entries)
            case values.ObjectValue():
                self._require_port("an object")
                return ObjectArgument(form.builder, self._options(form.options))
        source = self._source(form)
        if isinstance(source, PackedSequence):
            self._count(source.data.numel())
            return Packed([None if part is None else self._part(part, form) for part in source])
        gradient = None if form.grad is None else self._value(form.grad)
        if gradient is not None and not isinstance(gradient, Operand):
            raise TypeError("`grad` must be a tensor")
        grad = gradient.tensor if gradient else None
        tensor = self._arranged(source, form)
        operand = Operand(tensor, form.requires_grad, form.leaf, grad, form.device)
        if form.requires_grad and not operand.is_differentiable:
            raise TypeError(f"a tensor of {source.dtype} cannot have `requires_grad`")
        if form.name:
            self._named[form.name] = operand
        return operand

    def _require_port(self, what: str) -> None:
        if not self._spec.port:
            raise TypeError(f"only a port takes {what}")

    def _from_file(self, form: values.FileValue) -> Argument:
        try:
            held: Any = read_tensors(path_from(self._spec.file.parent, form.file))
        except ParityError as error:
            raise ValueError(str(error)) from None
        if form.pick is not None:
            is_listed = isinstance(held, list | tuple)
            keys = range(len(held)) if is_listed else held if isinstance(held, dict) else ()
            if form.pick not in keys:
                suggestion = did_you_mean(form.pick, map(str, keys))
                raise ValueError(f"{form.file} has no item {form.pick!r}{suggestion}")
            held = held[form.pick]
        if form.dtype and not isinstance(held, torch.Tensor):
            raise TypeError(f"`dtype` is for one tensor, and {form.file} has several; use `pick`")
        return self._stored(held, form)

    def _stored(self, held: object, form: values.FileValue) -> Argument:
        match held:
            case torch.Tensor() if not (held.is_quantized or held.is_nested or held.is_meta):
                self._count(_elements_of(held))
                tensor = held.detach().to(getattr(torch, form.dtype) if form.dtype else held.dtype)
                can_have_grad = tensor.is_floating_point() or tensor.is_complex()
                return Operand(tensor, form.requires_grad if can_have_grad else None)
            case list():
                return [self._stored(item, form) for item in held]
            case tuple():
                return tuple(self._stored(item, form) for item in held)
            case dict() if all(isinstance(key, str) and key != "$" for key in held):
                self._require_port(f"a dict, as {form.file} has; choose one tensor with `pick`")
                return {key: self._stored(item, form) for key, item in held.items()}
            case None | bool() | int() | float() | str():
                return held
        raise TypeError(f"{form.file} holds a {type(held).__name__} that cannot be passed to C++")

    @staticmethod
    def _part(part: torch.Tensor, form: values.TensorValue) -> Operand:
        return Operand(part, form.requires_grad if part.is_floating_point() else None)

    def _source(self, form: values.TensorValue) -> torch.Tensor | PackedSequence:
        dtype = getattr(torch, form.dtype) if form.dtype else None
        if form.view_of:
            return self._named[form.view_of].tensor.detach()
        if form.derivation:
            result = self._result_of(form.derivation)
            picked = result if form.pick is None else result[form.pick]
            if not isinstance(picked, torch.Tensor | PackedSequence):
                raise TypeError("`from` gave several results or no tensor; choose one with `pick`")
            if isinstance(picked, torch.Tensor) and (
                picked.is_quantized or picked.is_mkldnn or picked.is_nested
            ):
                raise TypeError("a quantized, mkldnn or nested input has to be made in snippets")
            return picked.to(dtype) if dtype else picked
        if form.indices is not None:
            indices = torch.tensor(form.indices, dtype=torch.int64)
            entries = torch.tensor(form.values, dtype=dtype)
            return torch.sparse_coo_tensor(
                indices, entries, form.shape, is_coalesced=form.coalesced, check_invariants=True
            )
        if form.shape is None:
            return torch.tensor(form.data, dtype=dtype)
        return self._drawn(form.shape, dtype or torch.float32, form.range)

    def _drawn(
        self, shape: list[int], dtype: torch.dtype, bounds: list[float] | None
    ) -> torch.Tensor:
        self._require_room(math.prod(shape))
        if not dtype.is_floating_point and not dtype.is_complex:
            low, high = bounds or ((0, 2) if dtype == torch.bool else _DEFAULT_INTEGER_RANGE)
            if low != int(low) or high != int(high):
                raise ValueError(f"`range` of a {dtype} tensor must be whole numbers")
            drawn = torch.tensor(self._random.randint(int(low), int(high), shape, dtype=np.int64))
            if not torch.equal(drawn.to(dtype).long(), drawn):
                raise ValueError(f"`range` {bounds} does not fit {dtype}")
            return drawn.to(dtype).clone(memory_format=torch.contiguous_format)
        full = [*shape, 2] if dtype.is_complex else shape
        random = self._random
        numbers = (
            random.uniform(bounds[0], bounds[1], full) if bounds else random.standard_normal(full)
        )
        drawn = torch.tensor(numbers).to(dtype.to_real()).reshape(full)
        drawn = drawn.clone(memory_format=torch.contiguous_format)
        if bounds:  # Rounding to the dtype may have reached the excluded bound.
            high_end = torch.tensor(bounds[1], dtype=drawn.dtype)
            drawn = drawn.minimum(high_end.nextafter(high_end.new_tensor(-torch.inf)))
        return torch.view_as_complex(drawn).clone() if dtype.is_complex else drawn

    def _result_of(self, derivation: values.Derivation) -> Any:
        """Equal derivations are one call, so that pooled values and their indices agree."""
        for earlier, result in self._derived:
            if earlier == derivation:
                return result
        arguments = list(map(self._value, derivation.inputs)), self._options(derivation.options)
        inputs, options = map_operands(arguments, lambda operand: operand.tensor.clone())
        function = resolve(_callable(derivation.api, "function", function_apis()))
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self._seed)
            result = function(*inputs, **options)
        self._derived.append((derivation, result))
        return result

    def _arranged(self, source: torch.Tensor, form: values.TensorValue) -> torch.Tensor:
        tensor = source
        if form.memory_format:
            tensor = tensor.clone(memory_format=getattr(torch, form.memory_format))
        for step in form.view:
            for method, arguments in step.items():
                tensor = getattr(tensor, method)(*arguments)
        # An expanded view costs nothing here, but each side copies it out in full.
        self._count(max(map(_elements_of, (source, tensor))))
        if form.layout in (None, "strided") or tensor.is_sparse:
            return tensor
        dense_dim = None if form.sparse_dim is None else tensor.dim() - form.sparse_dim
        has_blocks = form.layout in ("sparse_bsr", "sparse_bsc")
        blocksize = form.blocksize or ([1, 1] if has_blocks else None)
        layout = getattr(torch, form.layout or "")
        return tensor.to_sparse(layout=layout, blocksize=blocksize, dense_dim=dense_dim)

    def _count(self, elements: int) -> None:
        self._require_room(elements)
        self._elements += elements

    def _require_room(self, elements: int) -> None:
        if (total := self._elements + elements) > values.MAX_ELEMENTS:
            raise ValueError(
                f"with it the case's tensors have {total:,} elements, "
                f"and the limit is {values.MAX_ELEMENTS:,}"
            )


def _elements_of(tensor: torch.Tensor) -> int:
    if tensor.layout == torch.strided:
        return tensor.numel()
    return (tensor._values() if tensor.is_sparse else tensor.values()).numel()


def _callable(api: str, noun: str, allowed: Collection[str]) -> str:
    """Checked here, where a name becomes a call, so that no path around validation can run code."""
    if api not in allowed:
        raise ValueError(f"unknown {noun} '{api}'")
    return api
