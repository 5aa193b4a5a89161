"""Writes the request for each side of a case. The case's kind decides what the task is."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import EllipsisType
from typing import TypeVar, cast

import numpy as np
import torch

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
    name_of,
)
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.python import module_apis
from torch_parity.frontends.signature import Signature
from torch_parity.harness.adapters import code_key
from torch_parity.harness.binding import Binding, bind
from torch_parity.harness.protocol import (
    Absence,
    Call,
    Observation,
    Request,
    Role,
    Setup,
    Task,
    TensorValues,
    Wire,
)
from torch_parity.harness.tensors import TensorWriter

_COTANGENT_PERIOD = 509

Item = TypeVar("Item")


class RequestWriter(ABC):
    """Writes one side's request, and collects the tensors, generators and modules in it."""

    def __init__(self, case: Case, folder: str = "") -> None:
        self.case = case
        self.folder = folder
        """A folder that the two sides share, if the kind has asked for one."""
        self.operands = list(case.operands)
        self._generators: list[GeneratorArgument] = []
        self._modules: list[Call] = []

    @abstractmethod
    def call(self, api: str, member: str, inputs: Sequence[Argument], options: Options) -> Call:
        """Writes a call of an API, or of its method or alternative constructor `member`."""

    @abstractmethod
    def code(self, python: str, cpp: str, arguments: Options) -> Call:
        """Writes a call of this side's code."""

    @abstractmethod
    def overrides(self, options: Options) -> Wire:
        """Writes options that override some of those of the case's constructor."""

    @abstractmethod
    def _function(self, argument: FunctionArgument) -> Call: ...

    def _object(self, argument: ObjectArgument) -> Wire:
        return self.encode(argument.options)

    def request(self, task: Task, setup: Setup) -> Request:
        """Completes a request, once every value in it has been encoded."""
        seeds = [generator.seed for generator in self._generators]
        return cast(Request, {**task, **setup, "generators": seeds, "modules": self._modules})

    def setup(self, case: Case, device: str, differentiate: bool) -> Setup:
        """Describes the tensors of `case`, and any that this side has added."""
        writer, written = TensorWriter(), case.kind.written_operands(case)
        tensors = []
        for operand in self.operands:
            place = device if device == "meta" else operand.device or device
            described = writer.describe(operand.tensor, place)
            described["role"] = _role(operand, differentiate, operand in written)
            if operand.grad is not None:
                described["grad"] = writer.describe(operand.grad, place)
            tensors.append(described)
        backward = differentiate or any(operand.requires_grad for operand in self.operands)
        return {
            "seed": case.keys.seed,
            "device": device,
            "calls": case.keys.calls,
            "grad_enabled": not case.keys.no_grad,
            "cotangent": _cotangent(case.keys.seed) if backward and not case.meta else None,
            "second_order": case.second_order,
            "tensors": tensors,
            "storages": writer.storages,
        }

    def task(self) -> Task:
        """Writes what the side is to do for the case."""
        return {"driver": self.case.kind.name, **self.case.kind.task(self.case, self)}

    def encode(self, value: Argument) -> Wire:
        """Writes one argument."""
        match value:
            case None | bool() | float() | str():
                return value
            case int():
                if -(2**63) <= value < 2**63:
                    return value
                return {"$": "uint64" if 0 < value < 2**64 else "big integer", "digits": str(value)}
            case Operand():
                return {"$": "tensor", "index": _position(self.operands, value)}
            case list() | tuple():
                return [self.encode(item) for item in value]
            case dict():
                return {name: self.encode(item) for name, item in value.items()}
            case complex():
                return {"$": "complex", "real": value.real, "imag": value.imag}
            case torch.dtype() | torch.layout() | torch.memory_format():
                return {"$": type(value).__name__, "name": name_of(value)}
            case torch.device():
                return {"$": "device", "name": str(value)}
            case slice():
                return {"$": "slice", "bounds": self.encode([value.start, value.stop, value.step])}
            case Packed():
                return {"$": "packed", "parts": self.encode(value.parts)}
            case GeneratorArgument():
                return {"$": "generator", "index": _position(self._generators, value)}
            case FunctionArgument():
                return cast("Wire", {"$": "function", **self._function(value)})
            case ModuleArgument():
                self._modules.append(self.call(value.api, "", [], value.options))
                return {"$": "module", "index": len(self._modules) - 1}
            case ObjectArgument():
                return self._object(value)
            case EllipsisType():
                return {"$": "ellipsis"}
        raise TypeError(f"a {type(value).__name__} cannot be passed to both sides")


class PythonWriter(RequestWriter):
    """Writes calls by their Python names."""

    def whole_request(self, device: str, differentiate: bool) -> Request:
        """Writes the request for Python alone."""
        return self.request(self.task(), self.setup(self.case, device, differentiate))

    def call(self, api: str, member: str, inputs: Sequence[Argument], options: Options) -> Call:
        inputs, options = as_python_takes_them(api, inputs, options)
        target = f"{api}.{member}" if member else api
        return {"api": target, "inputs": self.encode(inputs), "options": self.encode(options)}

    def code(self, python: str, cpp: str, arguments: Options) -> Call:
        return {"snippet": python, "inputs": [], "options": self.encode(arguments)}

    def overrides(self, options: Options) -> Wire:
        return self.encode(options)

    def encode(self, value: Argument) -> Wire:
        sent = super().encode(value)
        return {"$": "tuple", "items": sent} if isinstance(value, tuple) else sent

    def _function(self, argument: FunctionArgument) -> Call:
        return {"api": argument.api, "options": self.encode(argument.options)}

    def _object(self, argument: ObjectArgument) -> Wire:
        return {"$": "object", "api": argument.api, "options": self.encode(argument.options)}


class CppWriter(RequestWriter):
    """Binds each call to an adapter, and collects what C++ lacks for it."""

    def __init__(self, case: Case, catalog: Catalog, folder: str = "") -> None:
        super().__init__(case, folder)
        self.catalog = catalog
        self.absences: list[Absence] = []
        self.signatures: list[Signature] = []
        self._adapters: list[str] = []
        self._python_names: dict[str, str] = {}
        self._stand_ins: dict[Operand, int] = {}

    def call(self, api: str, member: str, inputs: Sequence[Argument], options: Options) -> Call:
        binding = self.bind(api, member, inputs, options)
        if binding is None:
            return {}
        return {"adapter": binding.signature.key, "arguments": self.encode(binding.arguments)}

    def bind(
        self, api: str, member: str, inputs: Sequence[Argument], options: Options
    ) -> Binding | None:
        """Binds a call, and notes what C++ lacks for it. Returns None if it lacks the API."""
        found = bind(self.catalog, self.catalog.api(api), member, inputs, options, self.case)
        absences = [found] if isinstance(found, Absence) else found.absences
        self.absences += [absence for absence in absences if absence not in self.absences]
        if isinstance(found, Absence):
            return None
        self._python_names |= found.python_names
        self._adapters.append(found.signature.key)
        self.signatures.append(found.signature)
        return found

    def code(self, python: str, cpp: str, arguments: Options) -> Call:
        self._adapters.append(code_key(cpp))
        return {"adapter": code_key(cpp), "arguments": self.encode(arguments)}

    def overrides(self, options: Options) -> Wire:
        return self.encode(self.bind_overrides(options))

    def bind_overrides(self, options: Options) -> Options:
        """Returns the fields of an options struct that has only these options set.

        SGDOptions cannot be built without `lr`, so a group that omits it gets the optimizer's.
        """
        structs = [s.options for s in self.catalog.api(self.case.api).signatures if s.options]
        names = structs[0].required if structs else ()
        required = {name: value for name, value in self.case.options.items() if name in names}
        binding = self.bind(self.case.api, "", [], required | options)
        return binding.fields if binding else {}

    def encode(self, value: Argument) -> Wire:
        if isinstance(value, Operand) and value in self._stand_ins:
            return {"$": "argument", "index": self._stand_ins[value]}
        return super().encode(value)

    def obstacle(self, broken: Mapping[str, str]) -> Observation | None:
        """Returns the observation of a request that cannot be sent, once it has been written."""
        if self.absences:
            return Observation("missing", absences=self.absences)
        if messages := [broken[key] for key in self._adapters if key in broken]:
            return Observation("error", f"does not compile: {messages[0]}")
        return None

    def refusal(self, seen: Observation) -> Absence:
        """Says in Python's terms which value an adapter could not take."""
        name = self._python_names.get(seen.parameter, seen.parameter)
        return Absence("value", name, f"for `{name}`, {seen.message}")

    def _function(self, argument: FunctionArgument) -> Call:
        """Bound with stand-ins for the tensors that libtorch will call it with."""
        stand_ins = [Operand(torch.empty(0)) for _ in range(argument.takes)]
        self._stand_ins |= {operand: index for index, operand in enumerate(stand_ins)}
        return self.call(argument.api, "", stand_ins, argument.options)


def bound_in_cpp(case: Case, catalog: Catalog) -> CppWriter:
    """Binds a case's calls, to learn their `signatures` and `absences`."""
    writer = CppWriter(case, catalog)
    writer.task()
    return writer


def as_python_takes_them(
    api: str, inputs: Sequence[Argument], options: Options
) -> tuple[list[Argument], Options]:
    """Turns a module's lists into tuples: YAML has only lists, and Upsample refuses those."""
    if api not in module_apis():
        return list(inputs), options
    return list(map(_as_tuple, inputs)), {name: _as_tuple(v) for name, v in options.items()}


def _as_tuple(value: Argument) -> Argument:
    return tuple(value) if isinstance(value, list) else value


def _role(operand: Operand, differentiate: bool, is_written: bool) -> Role:
    by_default = differentiate and operand.is_differentiable
    if not (by_default if operand.requires_grad is None else operand.requires_grad):
        return "plain"
    if not is_written or operand.leaf:
        return "leaf"
    # An expanded tensor cannot be copied into, and a call that writes to it is refused anyway.
    is_expanded = operand.is_strided and torch._debug_has_internal_overlap(operand.tensor) == 1
    return "leaf" if is_expanded else "written"


def _position(seen: list[Item], value: Item) -> int:
    if value not in seen:
        seen.append(value)
    return seen.index(value)


@functools.lru_cache(maxsize=16)
def _cotangent(seed: int) -> TensorValues:
    """Random, since a plain sum has zero gradient through softmax and the norms."""
    numbers = np.random.RandomState([seed, 1]).standard_normal(_COTANGENT_PERIOD)
    return {"dtype": "float64", "shape": [_COTANGENT_PERIOD], "data": numbers.tobytes()}
