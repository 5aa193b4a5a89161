"""The classes, options and functions in the headers of libtorch's C++ frontend.

Each kind of API picks its own signatures from them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from torch_parity.frontends.cpp_types import CppType, cpp_type
from torch_parity.frontends.declarations import Class, Declaration, Scope
from torch_parity.frontends.libtorch import Libtorch
from torch_parity.frontends.signature import CallForm, OptionsStruct, Signature

_FREE_FUNCTION = r"^(?:inline|TORCH_API) [^;({]*?\b([a-z]\w*)"


class FrontendHeaders:
    """The parsed headers below <torch/>."""

    def __init__(self, libtorch: Libtorch, paths: Iterable[Path]) -> None:
        self.libtorch = libtorch
        self._scopes = {path: Scope.of(path.read_text("utf-8")) for path in paths}
        self._code = "\n".join(scope.code for scope in self._scopes.values())
        self.classes = {c.name: c for scope in self._scopes.values() for c in scope.classes()}
        self._aliases = dict(re.findall(r"using (\w+Options) =\s*(\w+)", self._code))

    def module_docs(self) -> dict[str, str]:
        """Returns the doc comment of every module, containers too, by its C++ name."""
        named = {n.removesuffix("Impl"): c for n, c in self.classes.items() if n.endswith("Impl")}
        return {f"torch::nn::{name}": c.doc for name, c in named.items() if self._has_holder(name)}

    def functions(self, pattern: str) -> Iterator[Declaration]:
        """Yields the public functions of the headers that match this glob below <torch/>."""
        for header in self.libtorch.headers(pattern):
            scope = self._scopes[header].without("detail").without("forward_ad")
            yield from scope.functions(_FREE_FUNCTION)

    def _has_holder(self, name: str) -> bool:
        bases = self.classes[name].bases if name in self.classes else ()
        return f"TORCH_MODULE({name})" in self._code or "ModuleHolder" in bases

    def signature(
        self, name: str, form: CallForm, declared: Declaration, unit: str, template: str
    ) -> Signature:
        """Makes the signature of a declaration, with the fields of its `options` parameter."""
        parameters = declared.parameters
        options = next((self.options(p.type) for p in parameters if p.name == "options"), None)
        return Signature(name, form, name, unit, parameters, options, template, doc=declared.doc)

    def options(self, options_type: CppType) -> OptionsStruct | None:
        """Returns the fields of an options struct, or None if there is no such struct."""
        name = options_type.plain
        while name in self._aliases:
            name = self._aliases[name]
        declared = self.classes.get(name)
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
        required = tuple(p.name for p in shortest if p.default is None)
        return OptionsStruct(name, fields, required, declared.doc, tuple(e for e in enums if e[1]))

    def _tags(self, field_type: CppType, owner: Class) -> tuple[str, ...]:
        """The enum tags of a variant, following its aliases from inside `owner` outwards."""
        name = re.escape(field_type.name)
        if not name.endswith(("_t", "Mode")) or name == "int64_t":
            return ()
        alias = rf"typedef\s+([^;]*?)\s{name};|using {name} =\s*([^;]*);"
        match = re.search(alias, owner.members.code) or re.search(alias, self._code)
        if match is None:
            return ()
        target = match[1] or match[2]
        if "variant<" not in target:
            return self._tags(cpp_type(target), owner)
        return tuple(re.findall(r"enumtype::k(\w+)", target))
