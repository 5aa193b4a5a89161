"""A case in C++: the overload and the option names that the suite's own binding chose."""

import re
from collections.abc import Sequence
from typing import cast

import torch

from torch_parity.cases.case import (
    Argument,
    Case,
    FunctionArgument,
    ModuleArgument,
    Operand,
    Options,
    operands_in,
)
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.cpp_types import CppType, cpp_type
from torch_parity.frontends.libtorch import Libtorch
from torch_parity.frontends.signature import TENSOR_OPTIONS, Parameter, Signature
from torch_parity.harness.requests import CppWriter
from torch_parity.repro.cpp_values import CppValues, Inexpressible, qualified
from torch_parity.repro.language import DataFiles

_NAMESPACES = {"functionals": "F::", "modules": "torch::nn::", "training": "torch::optim::"}
_READ_OPTION = re.compile(r'\boptions\.get<([^"]*?)>\(\s*"(\w+)"\s*(?:,\s*([^()]*))?\)')
_LONGEST_CHAIN = 76


class CppLanguage(CppValues):
    """Spells a case's calls in C++."""

    def __init__(self, case: Case, files: DataFiles, libtorch: Libtorch, catalog: Catalog) -> None:
        super().__init__(case, files, libtorch)
        self._catalog = catalog
        self._binder = CppWriter(case, catalog)
        self.needs_namespace = False
        """Code from a spec counts on `using namespace torch`."""

    def function_call(self) -> str:
        return self._call(self.case.api, "", self.case.inputs, self.case.options)

    @property
    def constructor(self) -> Signature:
        """The constructor of the case's class."""
        return self._bound(self.case.api, "", [], self.case.options)[0]

    def construct(self, variable: str, member: str = "", first: str = "") -> list[str]:
        signature, arguments = self._bound(self.case.api, member, [], self.case.options)
        listed, lines = self._arguments(signature, arguments), []
        if arguments.get("options"):
            lines.append(self.syntax.let("options", listed[-1]))
            listed[-1] = "options"
        call = f"{signature.callee}({', '.join(filter(None, [first, *listed]))})"
        return [*lines, self.syntax.let(variable, call)]

    def method_call(self, variable: str, method: str) -> str:
        return f"{variable}->{self._call(self.case.api, method, self.case.inputs, self.case.call)}"

    def reset_call(self, variable: str, method: str) -> str:
        return f"{variable}->{self._call(self.case.api, method, [], {})}"

    def overrides(self, options: Options) -> str:
        """Spells a pointer to options that override some of those of the constructor."""
        fields = self._options(self.constructor, self._binder.bind_overrides(options))
        return f"std::make_unique<{self.constructor.callee}Options>({fields})"

    def code(self, python: str, cpp: str) -> str:
        def constant(read: re.Match[str]) -> str:
            spelling, name, default = read.groups()
            if name not in self.case.options:
                return f"{spelling}({default or ''})"
            value = self.case.options[name]
            spelled = self.argument(value, spelling)
            is_typed = isinstance(value, Operand) or "optional" not in spelling
            return spelled if is_typed or "optional" in spelled else f"{spelling}({spelled})"

        self.needs_namespace = True
        return _READ_OPTION.sub(constant, cpp.rstrip())

    def nested_module(self, argument: ModuleArgument) -> str:
        return self.declared("nested", self._call(argument.api, "", [], argument.options))

    def callback(self, argument: FunctionArgument) -> str:
        stand_ins = {Operand(torch.empty(0)): name for name in "xy"[: argument.takes]}
        self.names |= stand_ins
        declared = ", ".join(f"const torch::Tensor& {name}" for name in stand_ins.values())
        call = self._call(argument.api, "", list(stand_ins), argument.options)
        return f"[=]({declared}) {{ return {call}; }}"

    def _bound(
        self, api: str, member: str, inputs: Sequence[Argument], options: Options
    ) -> tuple[Signature, Options]:
        binding = self._binder.bind(api, member, inputs, options)
        # Without an absent option the call still stands, and shows what C++ does in its place.
        if obstacles := [a.message for a in self._binder.absences if a.lacks != "option"]:
            raise Inexpressible(obstacles[0])
        assert binding is not None
        return binding.signature, binding.arguments

    def _call(self, api: str, member: str, inputs: Sequence[Argument], options: Options) -> str:
        signature, arguments = self._bound(api, member, inputs, options)
        if signature.form == "expression":
            return self._expression(signature, arguments)
        listed = self._arguments(signature, arguments)
        callee = signature.callee.replace("torch::nn::functional::", "F::")
        if signature.form == "method":
            callee = f"{listed.pop(0)}.{callee}"
        return f"{callee}({', '.join(listed)})"

    def _arguments(self, signature: Signature, arguments: Options) -> list[str]:
        parameters = list(signature.parameters)
        while parameters and parameters[-1].name not in arguments and parameters[-1].default:
            parameters.pop()
        contested = self._contested(signature, parameters, arguments)
        spelled = []
        for parameter in parameters:
            name, is_exact = parameter.name, parameter in contested
            if signature.options and name == "options":
                is_default = name not in arguments and parameter.default not in (None, "{}")
                fields = _fields_in(arguments)
                spelled.append(
                    str(parameter.default) if is_default else self._options(signature, fields)
                )
                continue
            value = arguments.get(name)
            if signature.form == "constructor" and parameter.type.name.endswith("Mode"):
                text = f"{signature.callee}::{value or parameter.default}"  # The class's own enum.
            elif name in arguments:
                text = self.value(parameter.type, value, is_exact)
            else:
                text = self._default(parameter, is_exact)
            is_evident = any(operands_in(value)) or name == "self"
            spelled.append(text if is_evident else f"/*{name}=*/{text}")
        return spelled

    def _contested(
        self, signature: Signature, given: list[Parameter], arguments: Options
    ) -> set[Parameter]:
        """Where another overload has another type that a bare literal could convert to."""
        contested = set()
        for rival in self._catalog.overloads(signature.name):
            others = rival.parameters
            fits = len(given) <= len(others) and all(p.default for p in others[len(given) :])
            pairs = [(own, other.type) for own, other in zip(given, others, strict=False)]
            converts = all(_may_convert(arguments.get(own.name), other) for own, other in pairs)
            if fits and converts and rival.callee == signature.callee:
                contested |= {own for own, other in pairs if own.type.plain != other.plain}
        return contested

    def _default(self, parameter: Parameter, is_exact: bool) -> str:
        """C++ cannot skip a parameter, so this repeats the header's default."""
        text, plain = (parameter.default or "").lstrip(":"), parameter.type.plain
        if text.endswith("nullopt") or text == "Tensor()":
            return self.value(parameter.type, None, is_exact)
        if is_exact:
            return f"{qualified(plain)}{text if text.startswith('{') else f'({text})'}"
        return text

    def _options(self, signature: Signature, fields: Options) -> str:
        struct = signature.options
        assert struct is not None
        types = {field.name: field.type for field in struct.fields}
        spelled = {
            # `Options({3})` could also be a copy of `Options(3)`.
            name: self.value(types[name], value, name in struct.required and _is_short(value))
            for name, value in fields.items()
        }
        if struct == TENSOR_OPTIONS:
            start = "torch::TensorOptions()"
            spelled = {n.replace("pin_", "pinned_"): text for n, text in spelled.items()}
        else:
            declared = next(p.type.plain for p in signature.parameters if p.name == "options")
            label = "/*{}=*/" if len(struct.required) > 1 else ""
            required = (label.format(name) + spelled.pop(name) for name in struct.required)
            start = f"{_NAMESPACES[signature.unit]}{declared}({', '.join(required)})"
        chain = [start, *(f".{name}({text})" for name, text in spelled.items())]
        return ("" if len("".join(chain)) <= _LONGEST_CHAIN else "\n    ").join(chain)

    def _expression(self, signature: Signature, arguments: Options) -> str:
        """A spec's own C++, with literals in place of the parameters where they mean the same."""
        spelled = {}
        for parameter in signature.parameters:
            name, plain = parameter.name, parameter.type.plain
            if signature.options and name == "options":
                spelled[name] = self._options(signature, _fields_in(arguments))
                continue
            # A variable has to own its list.
            owning = plain.replace("TensorList", "vector<Tensor>")
            owning = re.sub(r"\bIntArrayRef", "vector<int64_t>", owning)
            needs_variable = cpp_type(owning).name in ("optional", "array", "vector", "string")
            if name in arguments:
                text = self.value(cpp_type(owning if needs_variable else plain), arguments[name])
            else:
                text = self._default(parameter, is_exact=plain == "Tensor")
            if needs_variable:
                variable = self.fresh(name)
                self.setup.append(f"{qualified(owning)} {variable} = {text};")
                text = variable
            spelled[name] = text
        unqualified = re.compile(r'"[^"]*"|(?<![\w.])(?<!::)[A-Za-z_]\w*')
        code = " ".join(signature.callee.split())
        others = {word for word in unqualified.findall(code) if word[0] != '"'} - spelled.keys()
        self.needs_namespace |= bool(others - {"torch", "std", "at", "void", "true", "false"})
        code = re.sub(r"^void\((.*)\)$", r"\1", code)
        return unqualified.sub(lambda word: spelled.get(word[0], word[0]), code)


def _is_short(value: Argument) -> bool:
    return isinstance(value, list | tuple) and len(value) < 2


def _fields_in(arguments: Options) -> Options:
    return cast("Options", arguments.get("options", {}))


def _may_convert(value: Argument, wanted: CppType) -> bool:
    if any(operands_in(value)):
        return wanted.holds_tensors
    if isinstance(value, list | tuple) and len(value) > 1:
        return not wanted.holds_tensors and bool(re.search(r"Array|array|vector", wanted.plain))
    return value is None or value == [] or not wanted.holds_tensors
