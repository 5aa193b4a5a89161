"""Signatures of `torch::nn`, `torch::optim` and `torch::autograd`, from their headers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from torch_parity.frontends.declarations import Class, Declaration, Scope, plain_type
from torch_parity.frontends.libtorch import Libtorch
from torch_parity.frontends.signature import Form, OptionsStruct, Parameter, Signature

_MODULE_METHODS = "forward|forward_with_indices|forward_with_packed_input|log_prob|predict"
_FREE_FUNCTION = r"^(?:inline|TORCH_API) [^;({]*?\b([a-z]\w*)"
# Header pattern below <torch/>, namespace, unit.
_FUNCTION_HEADERS = (
    ("nn/functional/*.h", "torch::nn::functional", "functionals"),
    ("nn/init.h", "torch::nn::init", "training"),
    ("nn/utils/clip_grad.h", "torch::nn::utils", "training"),
    ("nn/utils/convert_parameters.h", "torch::nn::utils", "training"),
    ("nn/utils/rnn.h", "torch::nn::utils::rnn", "training"),
    ("../../../autograd/autograd.h", "torch::autograd", "training"),
)


def headers(libtorch: Libtorch) -> list[Path]:
    root = libtorch.frontend / "torch"
    below = [*(root / "nn").rglob("*.h"), *(root / "optim").rglob("*.h")]
    return [*sorted(below), libtorch.include / "torch/csrc/autograd/autograd.h"]


class FrontendHeaders:
    def __init__(self, libtorch: Libtorch) -> None:
        self._root = libtorch.frontend / "torch"
        self._scopes = {path: Scope.of(path.read_text("utf-8")) for path in headers(libtorch)}
        self._code = "\n".join(scope.code for scope in self._scopes.values())
        self._classes = {c.name: c for scope in self._scopes.values() for c in scope.classes()}
        self._aliases = dict(re.findall(r"using (\w+Options) =\s*(\w+)", self._code))

    def module_docs(self) -> dict[str, str]:
        """Every module, with those that only a snippet can build: the containers."""
        return {
            f"torch::nn::{name.removesuffix('Impl')}": declared.doc
            for name, declared in self._classes.items()
            if name.endswith("Impl") and self._has_holder(name.removesuffix("Impl"))
        }

    def signatures(self) -> Iterator[Signature]:
        for pattern, namespace, unit in _FUNCTION_HEADERS:
            for header in sorted(self._root.glob(pattern)):
                scope = Scope.of(header.read_text("utf-8")).without("detail").without("forward_ad")
                for declared in scope.functions(_FREE_FUNCTION):
                    name = f"{namespace}::{declared.name}"
                    yield self._signature(name, "function", name, unit, declared)
        for name in self.module_docs():
            yield from self._module(name)
        for declared_class in self._classes.values():
            yield from self._training_class(declared_class)

    def _has_holder(self, name: str) -> bool:
        holder = self._classes.get(name)
        return f"TORCH_MODULE({name})" in self._code or bool(
            holder and "ModuleHolder" in holder.bases
        )

    def _module(self, name: str) -> Iterator[Signature]:
        short = name.rpartition("::")[2]
        implementation = self._classes[f"{short}Impl"]
        methods = self._inherited_methods(implementation)
        if not methods or short == "Sequential" or short == "Functional":
            return
        options = (Parameter("options", f"{short}Options"),)
        parameters = options if self._options(f"{short}Options") else ()
        yield self._signature(
            name, "module", name, "modules", Declaration(short, parameters, implementation.doc)
        )
        for method in methods:
            signature = self._signature(
                f"{name}::{method.name}", "module_method", method.name, "modules", method
            )
            yield replace(signature, owner=f"{name}Impl")
        holder = self._classes.get(short)
        for factory in holder.methods("from_pretrained") if holder else ():
            callee = f"{name}::{factory.name}"
            yield self._signature(callee, "module", callee, "modules", factory)

    def _inherited_methods(self, declared: Class) -> list[Declaration]:
        bases = (self._classes[name] for name in declared.bases if name in self._classes)
        return declared.methods(_MODULE_METHODS) or [
            method for base in bases for method in self._inherited_methods(base)
        ]

    def _training_class(self, declared: Class) -> Iterator[Signature]:
        name = f"torch::optim::{declared.name}"
        if "Optimizer" in declared.bases:
            options = Parameter("options", f"{declared.name}Options")
            constructor = Declaration(declared.name, (options,), declared.doc)
            state = self._classes[f"{declared.name}ParamState"].fields()
            signature = self._signature(name, "optimizer", name, "training", constructor)
            yield replace(signature, state=tuple(field.name for field in state))
        elif declared.name != "LRScheduler" and declared.name.endswith(("LR", "Scheduler")):
            constructor = declared.constructors()[0]
            without_optimizer = replace(constructor, parameters=constructor.parameters[1:])
            yield self._signature(name, "scheduler", name, "training", without_optimizer)

    def _signature(
        self, name: str, form: Form, callee: str, unit: str, declared: Declaration
    ) -> Signature:
        last = declared.parameters
        options = next((self._options(p.type) for p in last if p.name == "options"), None)
        return Signature(name, form, callee, unit, declared.parameters, options, doc=declared.doc)

    def _options(self, type_name: str) -> OptionsStruct | None:
        name = plain_type(type_name)
        while name in self._aliases:
            name = self._aliases[name]
        declared = self._classes.get(name)
        if declared is None:
            return None
        shortest = min(
            (constructor.parameters for constructor in declared.constructors()),
            key=lambda parameters: sum(p.default is None for p in parameters),
            default=(),
        )
        defaults = {p.name: p.default for p in shortest if p.default is not None}
        fields = tuple(
            replace(f, default=defaults.get(f.name, f.default)) for f in declared.fields()
        )
        enums = ((field.name, self._tags(field.type, declared)) for field in fields)
        return OptionsStruct(
            name,
            fields,
            required=tuple(p.name for p in shortest if p.default is None),
            doc=declared.doc,
            enums=tuple((field, tags) for field, tags in enums if tags),
        )

    def _tags(self, type_name: str, owner: Class) -> tuple[str, ...]:
        """The enum tags of a variant, following its aliases from inside `owner` outwards."""
        name = re.escape(plain_type(type_name).partition("<")[0])
        if not name.endswith(("_t", "Mode")) or name == "int64_t":
            return ()
        alias = rf"typedef\s+([^;]*?)\s{name};|using {name} =\s*([^;]*);"
        match = re.search(alias, owner.members.code) or re.search(alias, self._code)
        if match is None:
            return ()
        target = match[1] or match[2]
        if "variant<" not in target:
            return self._tags(target, owner)
        return tuple(re.findall(r"enumtype::k(\w+)", target))
