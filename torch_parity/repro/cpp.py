"""A case in C++: the overload and the option names that the suite's own binding chose."""

import re
from collections.abc import Sequence
from typing import Any

import torch

from torch_parity.cases.case import Case, FunctionArgument, ModuleArgument, Operand, operands_in
from torch_parity.harness.requests import CppSide
from torch_parity.repro.cpp_values import CppValues, Inexpressible, qualified, split_type
from torch_parity.repro.language import DataFiles
from torch_parity.spec.model import Group, Snippets
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.declarations import plain_type
from torch_parity.frontends.libtorch import Libtorch
from torch_parity.frontends.signature import TENSOR_OPTIONS, Parameter, Signature

_NAMESPACES = {"functionals": "F::", "modules": "torch::nn::", "training": "torch::optim::"}
_READ_OPTION = re.compile(r'\boptions\.get<([^"]*?)>\(\s*"(\w+)"\s*(?:,\s*([^()]*))?\)')
_LONGEST_CHAIN = 76


class _Binder(CppSide):
    """Keeps a bound call's values as they are."""

    def encode(self, value: Any) -> Any:
        return value


class Cpp(CppValues):
    def __init__(self, case: Case, files: DataFiles, libtorch: Libtorch, catalog: Catalog) -> None:
        super().__init__(case, files, libtorch)
        self._catalog = catalog
        self._binder = _Binder(case, catalog)
        self._signatures = {signature.key: signature for signature in catalog.all_signatures()}
        self.needs_namespace = case.snippets is not None
        """Code from a spec counts on `using namespace torch`."""

    def function_call(self) -> str:
        return self._call(self.case.api, "", self.case.inputs, self.case.options)

    def construct_module(self) -> list[str]:
        case = self.case
        signature, arguments = self._bound(case.api, case.constructor or "", [], case.options)
        listed, lines = self._arguments(signature, arguments), []
        if arguments.get("options"):
            lines.append(self.let("options", listed[-1]))
            listed[-1] = "options"
        return [*lines, self.let("layer", f"{signature.callee}({', '.join(listed)})")]

    def module_call(self) -> str:
        return self._call(self.case.api, self.case.method, self.case.inputs, self.case.call)

    def construct_optimizer(self, groups: list[Group]) -> list[str]:
        signature, arguments = self._bound(self.case.api, "", [], self.case.options)
        options = self._options(signature, arguments.get("options", {}))
        lines = [self.let("options", options)]
        if self.case.groups:
            lines.append("std::vector<torch::optim::OptimizerParamGroup> groups;")
            lines += [f"groups.push_back({self.group(group)});" for group in groups]
        first = "groups" if self.case.groups else "parameters"
        return [*lines, f"{signature.callee} optimizer({first}, options);"]

    def group(self, group: Group) -> str:
        listed = [self.tensors([self.case.inputs[index] for index in group.params])]
        if group.options:
            signature, _ = self._bound(self.case.api, "", [], self.case.options)
            options = self._options(signature, self._binder.group_options(group.options))
            listed.append(f"std::make_unique<{signature.callee}Options>({options})")
        return f"torch::optim::OptimizerParamGroup({', '.join(listed)})"

    def optimizer_state(self) -> tuple[str, tuple[str, ...]]:
        """The class of a parameter's state, and its fields."""
        signature, _ = self._bound(self.case.api, "", [], self.case.options)
        return f"{signature.callee}ParamState", signature.state

    def construct_scheduler(self) -> list[str]:
        signature, arguments = self._bound(self.case.api, "", [], self.case.options)
        listed = ", ".join(["optimizer", *self._arguments(signature, arguments)])
        return [f"{signature.callee} scheduler({listed});"]

    def tensors(self, values: Sequence[Any]) -> str:
        return self.value("vector<Tensor>", list(values), exact=True)

    def snippet(self, snippets: Snippets) -> str:
        def constant(read: re.Match[str]) -> str:
            cpp_type, name, default = read.groups()
            if name not in self.case.options:
                return f"{cpp_type}({default or ''})"
            value = self.case.options[name]
            spelled = self.value(cpp_type, value, exact=True)
            is_typed = isinstance(value, Operand) or "optional" not in cpp_type
            return spelled if is_typed or "optional" in spelled else f"{cpp_type}({spelled})"

        return _READ_OPTION.sub(constant, snippets.cpp.rstrip())

    def nested_module(self, argument: ModuleArgument) -> str:
        built = self._call(argument.api, "", [], argument.options)
        name = self.fresh("nested")
        self.setup.append(self.let(name, built))
        return name

    def callback(self, argument: FunctionArgument) -> str:
        stand_ins = {Operand(torch.empty(0)): name for name in "xy"[: argument.takes]}
        self.names |= stand_ins
        declared = ", ".join(f"const torch::Tensor& {name}" for name in stand_ins.values())
        call = self._call(argument.api, "", list(stand_ins), argument.options)
        return f"[=]({declared}) {{ return {call}; }}"

    def _bound(
        self, api: str, member: str, inputs: Sequence[Any], options: dict[str, Any]
    ) -> tuple[Signature, dict[str, Any]]:
        bound = self._binder.call(api, member, inputs, options)
        # Without an absent option the call still stands, and shows what C++ does in its place.
        if obstacles := [a.message for a in self._binder.absences if a.lacks != "option"]:
            raise Inexpressible(obstacles[0])
        return self._signatures[bound["adapter"]], bound["arguments"]

    def _call(self, api: str, member: str, inputs: Sequence[Any], options: dict[str, Any]) -> str:
        signature, arguments = self._bound(api, member, inputs, options)
        if signature.form == "expression":
            return self._expression(signature, arguments)
        listed = self._arguments(signature, arguments)
        callee = signature.callee.replace("torch::nn::functional::", "F::")
        if signature.form == "method":
            callee = f"{listed.pop(0)}.{callee}"
        elif signature.form == "module_method":
            callee = f"layer->{callee}"
        return f"{callee}({', '.join(listed)})"

    def _arguments(self, signature: Signature, arguments: dict[str, Any]) -> list[str]:
        parameters = list(signature.parameters)
        while parameters and parameters[-1].name not in arguments and parameters[-1].default:
            parameters.pop()
        contested = self._contested(signature, parameters, arguments)
        spelled = []
        for parameter in parameters:
            name, is_exact = parameter.name, parameter in contested
            if signature.options and name == "options":
                is_default = name not in arguments and parameter.default not in (None, "{}")
                fields = arguments.get(name, {})
                spelled.append(
                    str(parameter.default) if is_default else self._options(signature, fields)
                )
                continue
            value = arguments.get(name)
            text = (
                self.value(parameter.type, value, is_exact)
                if name in arguments
                else self._default(signature, parameter, is_exact)
            )
            is_evident = any(operands_in(value)) or name == "self"
            spelled.append(text if is_evident else f"/*{name}=*/{text}")
        return spelled

    def _contested(
        self, signature: Signature, given: list[Parameter], arguments: dict[str, Any]
    ) -> set[Parameter]:
        """Where another overload has another type that a bare literal could convert to."""
        contested = set()
        for rival in self._catalog.overloads(signature.name):
            theirs = rival.parameters
            fits = len(given) <= len(theirs) and all(p.default for p in theirs[len(given) :])
            pairs = [(ours, plain_type(p.type)) for ours, p in zip(given, theirs, strict=False)]
            if (
                fits
                and rival.callee == signature.callee
                and all(_may_convert(arguments.get(ours.name), other) for ours, other in pairs)
            ):
                contested |= {ours for ours, other in pairs if plain_type(ours.type) != other}
        return contested

    def _default(self, signature: Signature, parameter: Parameter, is_exact: bool) -> str:
        """C++ cannot skip a parameter, so this repeats the header's default."""
        text, plain = (parameter.default or "").lstrip(":"), plain_type(parameter.type)
        if text.endswith("nullopt") or text == "Tensor()":
            return self.value(plain, None, is_exact)
        if plain in ("SchedulerMode", "ThresholdMode"):
            return f"{signature.callee}::{text}"
        if is_exact:
            return f"{qualified(plain)}{text if text.startswith('{') else f'({text})'}"
        return text

    def _options(self, signature: Signature, fields: dict[str, Any]) -> str:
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
            declared = next(plain_type(p.type) for p in signature.parameters if p.name == "options")
            required = (
                spelled.pop(name)
                if len(struct.required) == 1
                else f"/*{name}=*/{spelled.pop(name)}"
                for name in struct.required
            )
            start = f"{_NAMESPACES[signature.unit]}{declared}({', '.join(required)})"
        chain = [start, *(f".{name}({text})" for name, text in spelled.items())]
        return ("" if len("".join(chain)) <= _LONGEST_CHAIN else "\n    ").join(chain)

    def _expression(self, signature: Signature, arguments: dict[str, Any]) -> str:
        """A spec's own C++, with literals in place of the parameters where they mean the same."""
        spelled = {}
        for parameter in signature.parameters:
            name, plain = parameter.name, plain_type(parameter.type)
            if signature.options and name == "options":
                spelled[name] = self._options(signature, arguments.get(name, {}))
                continue
            # A variable has to own its list.
            owning = plain.replace("TensorList", "vector<Tensor>")
            owning = re.sub(r"\bIntArrayRef", "vector<int64_t>", owning)
            needs_variable = split_type(owning)[0] in ("optional", "array", "vector", "string")
            if name in arguments:
                text = self.value(owning if needs_variable else plain, arguments[name])
            else:
                text = self._default(signature, parameter, is_exact=plain == "Tensor")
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


def _is_short(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) < 2


def _may_convert(value: Any, plain: str) -> bool:
    takes_tensors = bool(re.search(r"Tensor(?!Options)|variable", plain))
    if any(operands_in(value)):
        return takes_tensors
    if isinstance(value, list | tuple) and len(value) > 1:
        return not takes_tensors and bool(re.search(r"Array|array|vector", plain))
    return value is None or value == [] or not takes_tensors
