"""A case in Python."""

import inspect
import json
import re
from collections.abc import Iterable, Sequence

import torch

from torch_parity.cases.case import (
    Argument,
    FunctionArgument,
    GeneratorArgument,
    ModuleArgument,
    Operand,
    Options,
    Packed,
)
from torch_parity.frontends.python import resolve
from torch_parity.harness.requests import as_python_takes_them
from torch_parity.repro.language import Language, Syntax

_SYMBOLS = {
    "add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**",
    "matmul": "@", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>", "eq": "==",
    "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=",
}  # fmt: skip


class PythonLanguage(Language):
    """Spells a case's values and calls in Python."""

    side = "python"
    syntax = Syntax(
        namespace="torch.",
        arrow=".",
        let="{} = {}".format,
        statement=str,
        from_file='torch.from_file("{}", size={}, {})'.format,
        set_grad="{}.grad = {}".format,
        grad_of="{}.grad".format,
        new_generator="torch.Generator().manual_seed({})".format,
        parameter='layer.get_parameter("{}")'.format,
        is_same="{} is {}".format,
        shares_storage="{}.untyped_storage() is {}.untyped_storage()".format,
        storage_size="{}.untyped_storage().nbytes()".format,
    )

    def items(self, spelled: Iterable[str]) -> str:
        return f"[{', '.join(spelled)}]"

    def number(self, value: bool | int | float, is_wide: bool = False) -> str:
        return repr(value)

    def dtype(self, dtype: torch.dtype) -> str:
        return f"dtype={dtype}"

    def sparse(self, tensor: torch.Tensor, parts: list[str]) -> str:
        listed = ", ".join([*parts, self.sizes(tensor.shape)])
        if tensor.is_sparse:
            return f"torch.sparse_coo_tensor({listed}, is_coalesced={tensor.is_coalesced()})"
        return f"torch.sparse_compressed_tensor({listed}, layout={tensor.layout})"

    def function_call(self) -> str:
        api, inputs, options = self.case.api, self.case.inputs, self.case.options
        owner, _, member = api.rpartition(".")
        if owner != "torch.Tensor" or not inputs or not isinstance(inputs[0], Operand):
            return f"{api}({self._arguments(inputs, options)})"
        receiver = self.value(inputs[0])
        if inspect.isdatadescriptor(resolve(api)):
            return f"{receiver}.{member}"
        if member.startswith("__") and len(inputs) == 2 and not options:
            other, name = inputs[1], member.strip("_")
            if name == "getitem":
                return f"{receiver}[{self.value(other)}]"
            if name in _SYMBOLS and isinstance(other, Operand | int | float):
                return f"{receiver} {_SYMBOLS[name]} {self.value(other)}"
            if name[0] == "r" and name[1:] in _SYMBOLS and isinstance(other, int | float):
                left = re.sub(r"^-.*", r"(\g<0>)", self.value(other))
                return f"{left} {_SYMBOLS[name[1:]]} {receiver}"
        return f"{receiver}.{member}({self._arguments(inputs[1:], options)})"

    def construct(self, variable: str, member: str = "", first: str = "") -> list[str]:
        api = self.case.api
        listed = ", ".join(filter(None, [first, self._arguments_of(api, [], self.case.options)]))
        return [f"{variable} = {f'{api}.{member}' if member else api}({listed})"]

    def method_call(self, variable: str, method: str) -> str:
        called = variable if method == "forward" else f"{variable}.{method}"
        return f"{called}({self._arguments_of(self.case.api, self.case.inputs, self.case.call)})"

    def reset_call(self, variable: str, method: str) -> str:
        return f"{variable}.{method}()"

    def code(self, python: str, cpp: str) -> str:
        return python.rstrip() or "pass"

    def argument(self, value: Argument, cpp_spelling: str) -> str:
        return self.value(value)

    def value(self, value: Argument) -> str:
        """Spells a value."""
        match value:
            case Operand():
                return self.names[value]
            case list():
                return self.items(map(self.value, value))
            case tuple():
                return f"({', '.join(map(self.value, value))}{',' if len(value) == 1 else ''})"
            case dict():
                pairs = (f"{self.value(name)}: {self.value(item)}" for name, item in value.items())
                return f"{{{', '.join(pairs)}}}"
            case Packed():
                return f"torch.nn.utils.rnn.PackedSequence({self._arguments(value.parts, {})})"
            case GeneratorArgument():
                return self.generator(value)
            case ModuleArgument():
                built = f"{value.api}({self._arguments_of(value.api, [], value.options)})"
                return self.declared("nested", built)
            case FunctionArgument() if value.options:
                return f"lambda *xs: {value.api}(*xs, {self._arguments([], value.options)})"
            case FunctionArgument():
                return value.api
            case torch.device():
                return f'torch.device("{value}")'
            case complex():
                return f"complex({value.real!r}, {value.imag!r})"
            case str():
                return json.dumps(value, ensure_ascii=False)
        return "..." if value is ... else repr(value)

    def _arguments_of(self, api: str, inputs: Sequence[Argument], options: Options) -> str:
        return self._arguments(*as_python_takes_them(api, inputs, options))

    def _arguments(self, inputs: Sequence[Argument], options: Options) -> str:
        keywords = (
            f"{name}={self.value(v)}" if name != "from" else f'**{{"from": {self.value(v)}}}'
            for name, v in options.items()
        )
        return ", ".join([*map(self.value, inputs), *keywords])
