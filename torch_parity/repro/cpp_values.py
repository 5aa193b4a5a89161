"""A value as a C++ user writes it for a parameter of some type. The harness's decoders take the
same values at run time: cpp_harness/decode.h and options.h."""

import json
import math
import re
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

import torch

from torch_parity.cases.case import (
    Case,
    FunctionArgument,
    GeneratorArgument,
    ModuleArgument,
    Operand,
    Packed,
)
from torch_parity.cases.describe import describe_value, name_of
from torch_parity.frontends.defaults import letters
from torch_parity.repro.language import DataFiles, Language
from torch_parity.frontends.declarations import plain_type
from torch_parity.frontends.libtorch import Libtorch

_CONSTANTS = {
    "complex32": "kComplexHalf", "complex64": "kComplexFloat", "complex128": "kComplexDouble",
    "bfloat16": "kBFloat16", "sparse_coo": "kSparse", "_mkldnn": "kMkldnn",
    "contiguous_format": "MemoryFormat::Contiguous", "preserve_format": "MemoryFormat::Preserve",
    "channels_last": "MemoryFormat::ChannelsLast",
    "channels_last_3d": "MemoryFormat::ChannelsLast3d",
}  # fmt: skip
_ELEMENTS = {
    **dict.fromkeys(("IntArrayRef", "OptionalIntArrayRef"), "int64_t"),
    **dict.fromkeys(("TensorList", "ITensorListRef", "variable_list"), "Tensor"),
}
_INTEGERS = ("int64_t", "int", "unsigned", "size_t", "SymInt")
_STANDARD = r"optional|vector|array|tuple|string_view|string|function"
_PLATEAU = "torch::optim::ReduceLROnPlateauScheduler"


class Inexpressible(Exception):
    """C++ has no spelling of this."""


def qualified(plain: str) -> str:
    """A plain type, with the namespaces that it needs outside libtorch."""
    text = re.sub(rf"\b({_STANDARD})\b", r"std::\1", plain.replace(",", ", "))
    text = re.sub(r"\b(?=[A-Z])", "torch::", text)
    return text.replace("torch::List", "c10::List").replace("torch::SymInt", "c10::SymInt")


def split_type(plain: str) -> tuple[str, str]:
    parts = re.fullmatch(r"(\w+)<(.*)>", plain)
    return (parts[1], parts[2]) if parts else (plain, "")


class CppValues(Language):
    namespace = "torch::"
    arrow = "->"

    def __init__(self, case: Case, files: DataFiles, libtorch: Libtorch) -> None:
        super().__init__(case, files)
        enums = (libtorch.frontend / "torch/enum.h").read_text("utf-8")
        self._tags = {letters(t): t for t in re.findall(r"^TORCH_ENUM_DECLARE\((\w+)", enums, re.M)}

    @abstractmethod
    def nested_module(self, argument: ModuleArgument) -> str: ...

    @abstractmethod
    def callback(self, argument: FunctionArgument) -> str: ...

    def let(self, name: str, expression: str) -> str:
        return f"auto {name} = {expression};"

    def statement(self, expression: str) -> str:
        return f"{expression};"

    def items(self, spelled: Iterable[str]) -> str:
        return f"{{{', '.join(spelled)}}}"

    def number(self, value: bool | int | float, is_wide: bool = False) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, float):
            if math.isinf(value):
                return "HUGE_VAL" if value > 0 else "-HUGE_VAL"
            return 'std::nan("")' if math.isnan(value) else repr(value)
        if not -(2**63) <= value < 2**64:
            raise Inexpressible(f"C++ has no integer type for {value}")
        if value >= 2**63:
            return f"uint64_t{{{value}u}}"
        if value == -(2**63):
            return "INT64_MIN"
        return f"int64_t{{{value}}}" if is_wide else str(value)

    def dtype(self, dtype: torch.dtype) -> str:
        return self._constant(dtype)

    def from_file(self, name: str, size: int, dtype: torch.dtype) -> str:
        return f'torch::from_file("{name}", false, {size}, {self.dtype(dtype)})'

    def sparse(self, tensor: torch.Tensor, parts: list[str]) -> str:
        listed = ", ".join([*parts, f"torch::IntArrayRef{self.sizes(tensor.shape)}"])
        options = f"torch::dtype({self.dtype(tensor.dtype)})"
        if tensor.is_sparse:
            coalesced = f"/*is_coalesced=*/{self.number(tensor.is_coalesced())}"
            return f"torch::sparse_coo_tensor({listed}, {options}, {coalesced})"
        layout = self._constant(tensor.layout)
        return f"torch::sparse_compressed_tensor({listed}, {options}.layout({layout}))"

    def set_grad(self, name: str, gradient: str) -> str:
        return f"{name}.mutable_grad() = {gradient};"

    def new_generator(self, seed: int) -> str:
        return f"at::make_generator<at::CPUGeneratorImpl>({seed})"

    def parameter(self, name: str) -> str:
        return f'layer->named_parameters()["{name}"]'

    def aliasing(self, first: str, second: str) -> tuple[str, str]:
        return f"{first}.is_same({second})", f"{first}.is_alias_of({second})"

    def storage_size(self, name: str) -> str:
        return f"{name}.storage().nbytes()"

    def grad_of(self, name: str) -> str:
        return f"{name}.grad()"

    def value(self, cpp_type: str, value: Any, exact: bool = False) -> str:
        """`exact`: in a form that has the very type, so that no other overload can take it."""
        plain = plain_type(cpp_type)
        outer, inner = split_type(plain)
        if outer == "TensorIndex":
            return self._index(value)
        if outer == "TensorDataContainer":
            return self._literal(value)
        if value is None:
            nothing = {"Tensor": "torch::Tensor()", "AnyModule": "torch::nn::AnyModule()"}
            typed = f"{qualified(plain)}()" if exact else "std::nullopt"
            return nothing.get(plain, typed)
        if outer == "optional":
            # Braces do not convert to an optional.
            is_list = isinstance(value, list | tuple) or self._element_type(inner) is not None
            held = self.value(inner, value, exact=is_list)
            is_own_type = is_list or not isinstance(value, int | float | complex | str)
            return f"{qualified(plain)}({held})" if exact and not is_own_type else held
        if isinstance(value, list | tuple):
            return self._list(plain, value, exact)
        if self._element_type(plain):
            return self._list(plain, [value], exact)
        if isinstance(value, int | float | complex):
            return self._scalar(plain, value, exact)
        return self._named(plain, value, exact)

    @staticmethod
    def _element_type(plain: str) -> str | None:
        outer, inner = split_type(plain)
        return inner if outer in ("vector", "ArrayRef", "List") else _ELEMENTS.get(plain)

    def _list(self, plain: str, values: list[Any] | tuple[Any, ...], exact: bool) -> str:
        outer, inner = split_type(plain)
        if outer == "tuple" or plain == "betas_t":
            part = inner.partition(",")[0] or "double"
            return f"std::make_tuple({', '.join(self.value(part, v, True) for v in values)})"
        if outer == "array":
            element = inner.rpartition(",")[0]
            listed = self.items(self.value(element, v, exact=True) for v in values)
            return f"{qualified(plain)}{listed}"
        element = self._element_type(plain) or ""
        container = qualified(plain) if outer == "List" else ""
        if not element:  # An ExpandingArray, under one of its many aliases.
            element = "double" if "Double" in plain else "int64_t"
            element = "optional<int64_t>" if any(v is None for v in values) else element
            exact = exact or not values
        elif "IntArrayRef" in plain:
            container = "torch::IntArrayRef"
            exact = exact or not values
        listed = self.items(self.value(element, value) for value in values)
        if element == "TensorIndex" or not (exact or outer == "List"):
            return listed
        return (container or qualified(f"vector<{element}>")) + listed

    def _scalar(self, plain: str, value: int | float | complex, exact: bool) -> str:
        if isinstance(value, complex):
            return f"c10::complex<double>({self.number(value.real)}, {self.number(value.imag)})"
        if plain == "bool":
            return self.number(bool(value))
        if plain in ("double", "float") or "Double" in plain:
            return self.number(float(value))
        if plain == "Scalar":
            return f"torch::Scalar({self.number(value)})" if exact else self.number(value)
        if not math.isfinite(value) or value != int(value):
            raise Inexpressible(f"C++ takes {plain}, not {value}")
        text = self.number(int(value))
        return f"{qualified(plain)}{{{text}}}" if exact and plain in _INTEGERS else text

    def _named(self, plain: str, value: Any, exact: bool) -> str:
        match value:
            case Operand():
                return self.names.get(value) or self.tensor(value.tensor)
            case Packed():
                parts = ", ".join(self.value("Tensor", part) for part in value.parts)
                return f"torch::nn::utils::rnn::PackedSequence({parts})"
            case GeneratorArgument():
                return self.generator(value)
            case ModuleArgument():
                name = self.nested_module(value)
                return f"torch::nn::AnyModule({name})" if plain == "AnyModule" else name
            case FunctionArgument():
                return self.callback(value)
            case torch.dtype() | torch.layout() | torch.memory_format():
                return self._constant(value)
            case torch.device():
                return f'torch::Device("{value}")'
            case str() if plain in ("string", "string_view"):
                text = json.dumps(value, ensure_ascii=False)
                return f"{qualified(plain)}({text})" if exact else text
            case str() if plain in ("SchedulerMode", "ThresholdMode"):
                return f"{_PLATEAU}::{value}"
            case str() if letters(value) in self._tags:
                return f"torch::k{self._tags[letters(value)]}"
        raise Inexpressible(f"C++ takes {plain}, not {describe_value(value)}")

    @staticmethod
    def _constant(value: torch.dtype | torch.layout | torch.memory_format) -> str:
        name = name_of(value)
        if name.startswith("float8"):
            return f"torch::kF{name[1:]}"
        camel = re.sub(r"(?:^|_)(\w)|(?<=[uq])[ui]", lambda m: (m[1] or m[0]).upper(), name)
        return f"torch::{_CONSTANTS.get(name, f'k{camel}')}"

    def _index(self, value: Any) -> str:
        if value is None or value is ...:
            return f"torch::indexing::{'None' if value is None else 'Ellipsis'}"
        if isinstance(value, slice):
            bounds = [value.start, value.stop, value.step]
            while bounds and bounds[-1] is None:
                bounds.pop()
            return f"torch::indexing::Slice({', '.join(map(self._index, bounds))})"
        return self.value("Scalar", value)

    def _literal(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return self.items(map(self._literal, value))
        return self.value("Scalar", value)
