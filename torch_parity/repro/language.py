"""What spelling a case has in common in the two languages, tensors above all."""

import keyword
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import torch

from torch_parity.cases.case import Argument, Case, GeneratorArgument, Operand
from torch_parity.cases.literals import shortest, storage_key
from torch_parity.harness.protocol import Role
from torch_parity.harness.tensors import byte_tensor, raw_bytes, sparse_parts
from torch_parity.results.case_result import Side

MAX_LITERAL_ELEMENTS = 256

_LITERAL_DTYPES = (
    torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64, torch.float16,
    torch.bfloat16, torch.float32, torch.float64, torch.complex64, torch.complex128,
)  # fmt: skip
# The programs' own variables, and the C++ keywords that options are named like.
_TAKEN = re.compile(
    r"options|result|layer|outputs|gradients|parameters|optimizer|step|call|show|shown|snippet"
    r"|inputs|before|folder|leaves|cotangents|first|weights|groups|group|loss|torch|std|at|nn|F|copy|sys|nan|inf"
    r"|range|list|dict|type|sum|default|int|float|bool|signed|template|new"
)


class DataFiles(dict[str, bytes]):
    """The tensors that are too large for a literal. Both programs read the same files."""

    def name_of(self, content: bytes, pattern: str = "tensor{}.bin") -> str:
        """Returns the name of the file with this content, and adds it if it is new."""
        name = next((n for n, kept in self.items() if kept == content), pattern.format(len(self)))
        self[name] = content
        return name


class Syntax(NamedTuple):
    """The phrases that differ between the languages in spelling alone. Each takes its parts."""

    namespace: str
    """With its separator: `torch.` or `torch::`."""
    arrow: str
    """Between a module and its member."""
    let: Callable[[str, str], str]
    statement: Callable[[str], str]
    from_file: Callable[[str, int, str], str]
    set_grad: Callable[[str, str], str]
    grad_of: Callable[[str], str]
    new_generator: Callable[[int], str]
    parameter: Callable[[str], str]
    is_same: Callable[[str, str], str]
    shares_storage: Callable[[str, str], str]
    storage_size: Callable[[str], str]


class Language(ABC):
    """Spells the parts of a case. The templates in generators/kinds/ put them together."""

    side: Side
    syntax: Syntax

    def __init__(self, case: Case, files: DataFiles) -> None:
        self.case = case
        self.setup: list[str] = []
        """Declares the generators and nested modules that have been spelled so far."""
        self._files = files
        self._used: Counter[str] = Counter()
        self._generators: dict[GeneratorArgument, str] = {}
        self.names = {operand: self.fresh(label) for operand, label in case.operands.items()}
        self.device_of_literals = "cpu"
        """Of the tensors that C++ writes for Python's lists."""
        self.leaves: dict[Operand, str] = {}

    @abstractmethod
    def items(self, spelled: Iterable[str]) -> str:
        """Spells a list of items that are spelled already."""

    @abstractmethod
    def number(self, value: bool | int | float, is_wide: bool = False) -> str:
        """Spells a number. `is_wide` means that its literal has integers beyond 32 bits."""

    @abstractmethod
    def dtype(self, dtype: torch.dtype) -> str:
        """Spells a dtype as the last argument of a factory."""

    @abstractmethod
    def sparse(self, tensor: torch.Tensor, parts: list[str]) -> str:
        """Spells a sparse tensor, given its spelled parts."""

    @abstractmethod
    def argument(self, value: Argument, cpp_spelling: str) -> str:
        """Spells a value, which has the type `cpp_spelling` in C++."""

    @abstractmethod
    def function_call(self) -> str:
        """Spells the case's call of a function."""

    @abstractmethod
    def construct(self, variable: str, member: str = "", first: str = "") -> list[str]:
        """Returns the lines that build the case's class, with `first` as its first argument."""

    @abstractmethod
    def method_call(self, variable: str, method: str) -> str:
        """Spells the case's call of a method of what `construct` built."""

    @abstractmethod
    def reset_call(self, variable: str, method: str) -> str:
        """Spells the call of a method without arguments, such as `reset_parameters`."""

    @abstractmethod
    def code(self, python: str, cpp: str) -> str:
        """Returns this language's code from a spec, ready to stand in the program."""

    def tensors(self, values: Sequence[Argument]) -> str:
        """Spells a list of tensors."""
        return self.argument(list(values), "vector<Tensor>")

    def fresh(self, label: str) -> str:
        """Returns an unused variable name that resembles `label`."""
        stem = "_".join(re.findall(r"[A-Za-z0-9]+", label.replace("input ", "input")))
        stem += "_" if _TAKEN.fullmatch(stem) or keyword.iskeyword(stem) else ""
        self._used[stem] += 1
        return stem if self._used[stem] == 1 else f"{stem}_{self._used[stem]}"

    def declared(self, label: str, expression: str) -> str:
        """Adds a variable to the program's setup, and returns its name."""
        name = self.fresh(label)
        self.setup.append(self.syntax.let(name, expression))
        return name

    def generator(self, argument: GeneratorArgument) -> str:
        """Returns the variable of a generator among the arguments."""
        if argument not in self._generators:
            self._generators[argument] = self.declared(
                "generator", self.syntax.new_generator(argument.seed)
            )
        return self._generators[argument]

    def declare_inputs(self, roles: Sequence[Role], device: str) -> list[str]:
        """Declares the tensors as the suite makes them: strides, shared storage and leaves."""
        lines, let = list[str](), self.syntax.let
        self.device_of_literals = "meta" if device == "meta" else "cpu"
        sharers = Counter(storage_key(o.tensor) for o in self.case.operands if o.is_strided)
        storages: dict[int, tuple[str, torch.dtype]] = {}
        for operand, role in zip(self.case.operands, roles, strict=True):
            name, tensor = self.names[operand], operand.tensor
            place = device if device == "meta" else operand.device or device
            if operand.is_strided and sharers[key := storage_key(tensor)] > 1:
                if key not in storages:
                    storages[key] = (self.fresh("storage"), tensor.dtype)
                    lines.append(let(storages[key][0], self._dense(_whole(tensor), place)))
                whole, dtype = storages[key]
                if dtype != tensor.dtype:
                    whole += f".view({self.dtype(tensor.dtype)})"
                made = self._view(whole, tensor)
            else:
                made = self.tensor(tensor, place)
            if role == "leaf":
                self.leaves[operand] = name
            lines.append(let(name, f"{made}.requires_grad_()" if role == "leaf" else made))
            if role == "written":
                self.leaves[operand] = leaf = self.fresh(f"{name}_leaf")
                lines.append(let(leaf, f"{name}.clone().requires_grad_()"))
                copied = f".copy_({leaf})" if operand.is_strided else f" = {leaf}.clone()"
                lines.append(self.syntax.statement(name + copied))
            if operand.grad is not None:
                lines.append(self.syntax.set_grad(name, self.tensor(operand.grad, place)))
        return lines

    def tensor(self, tensor: torch.Tensor, device: str = "cpu") -> str:
        """Spells an expression that makes a tensor with these values and strides."""
        if tensor.layout != torch.strided:
            parts = sparse_parts(tensor).values()
            return self.sparse(tensor, [self.tensor(part, device) for part in parts])
        is_plain = (
            tensor.stride() == torch.empty(tensor.shape, device="meta").stride()
            and tensor.untyped_storage().nbytes() == tensor.nbytes
            and not (tensor.storage_offset() or tensor.is_conj() or tensor.is_neg())
        )
        if is_plain:
            return self._dense(tensor, device)
        return self._view(self._dense(_whole(tensor), device), tensor)

    def sizes(self, sizes: Iterable[int]) -> str:
        """Spells a shape or strides."""
        return self.items(map(str, sizes))

    def _view(self, whole: str, tensor: torch.Tensor) -> str:
        place = f"{self.sizes(tensor.shape)}, {self.sizes(tensor.stride())}"
        view = f"{whole}.as_strided({place}, {tensor.storage_offset()})"
        view += ".conj()" if tensor.is_conj() else ""
        view += "._neg_view()" if tensor.is_neg() else ""
        return f"{view}.detach()"

    def _dense(self, tensor: torch.Tensor, device: str) -> str:
        shape, dtype = self.sizes(tensor.shape), self.dtype(tensor.dtype)
        if device == "meta" or not tensor.numel():
            made = f"{self.syntax.namespace}empty({shape}, {dtype})"
        elif tensor.numel() > MAX_LITERAL_ELEMENTS or tensor.dtype not in _LITERAL_DTYPES:
            name = self._files.name_of(raw_bytes(tensor.data_ptr(), tensor.nbytes))
            made = f"{self.syntax.from_file(name, tensor.numel(), dtype)}.view({shape}).clone()"
        elif tensor.is_complex():
            parts = (self._dense(part, "cpu") for part in (tensor.real, tensor.imag))
            made = f"{self.syntax.namespace}complex({', '.join(parts)})"
        else:
            is_wide = tensor.dtype == torch.int64 and any(
                abs(number) >= 2**31 for number in tensor.flatten().tolist()
            )
            literal = self._nested(shortest(tensor).tolist(), is_wide)
            made = f"{self.syntax.namespace}tensor({literal}, {dtype})"
        return made if device == "cpu" else f'{made}.to("{device}")'

    def _nested(self, data: float | list[float], is_wide: bool) -> str:
        if isinstance(data, list):
            return self.items(self._nested(item, is_wide) for item in data)
        return self.number(data, is_wide)


def _whole(tensor: torch.Tensor) -> torch.Tensor:
    storage = tensor.untyped_storage()
    size = storage.nbytes() // tensor.itemsize * tensor.itemsize
    if not size:
        return torch.empty(0, dtype=tensor.dtype)
    return byte_tensor(raw_bytes(storage.data_ptr(), size)).view(tensor.dtype)
