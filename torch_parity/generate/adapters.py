"""Emits the C++ units: one thin adapter per signature or snippet."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

import yaml

from torch_parity import files
from torch_parity.generate.templates import render
from torch_parity.spec.model import WrittenCase
from torch_parity.surface.catalog import USER_UNIT, Catalog
from torch_parity.surface.signature import TENSOR_OPTIONS, OptionsStruct, Parameter, Signature

SNIPPET_UNIT = "snippets"
LAYER_UNIT = "layers"


@dataclass(frozen=True)
class Adapter:
    key: str
    form: str
    call: str
    owner: str = ""
    locals: tuple[str, ...] = ()
    options: OptionsStruct | None = None
    identifier: str = ""


@dataclass(frozen=True)
class Unit:
    name: str
    origin: str
    includes: list[str]
    namespaces: list[str]
    adapters: list[Adapter]

    def source(self, without: Collection[str] = ()) -> str:
        adapters = [adapter for adapter in self.adapters if adapter.key not in without]
        structs = {a.options.name: a.options for a in adapters if a.options}
        return render(
            "adapters/unit.cpp.j2", unit=self, adapters=adapters, structs=structs.values()
        )


def snippet_key(code: str) -> str:
    return f"snippet {hashlib.sha256(code.encode()).hexdigest()[:16]}"


def snippet_unit(case: WrittenCase) -> str:
    return SNIPPET_UNIT if case.spec.is_bundled else USER_UNIT


def emit_unit(name: str, catalog: Catalog, cases: Iterable[WrittenCase]) -> Unit:
    adapters = [_adapter(s) for s in catalog.all_signatures() if s.unit == name]
    adapters += _layer_adapters(catalog) if name == LAYER_UNIT else []
    for case in cases:
        if case.model.cpp is not None and snippet_unit(case) == name:
            codes = [case.model.cpp, *([case.model.before.cpp] if case.model.before else [])]
            adapters += [Adapter(snippet_key(code), "snippet", code.rstrip()) for code in codes]
    table = yaml.safe_load((files.GENERATORS / "adapters/units.yaml").read_text("utf-8"))
    has_snippets = name in (SNIPPET_UNIT, USER_UNIT)
    row = table[SNIPPET_UNIT if has_snippets else name]
    origin = "the specs' snippets" if has_snippets else "libtorch's headers"
    distinct = {adapter.key: adapter for adapter in adapters}.values()
    return Unit(name, origin, row["includes"], row["namespaces"], _named(distinct))


def describer_keys(catalog: Catalog) -> dict[str, str]:
    """By a built-in layer's C++ type, the adapter that reads its options."""
    return {a.owner: a.key for a in _describers(catalog)}


def _describers(catalog: Catalog) -> Iterator[Adapter]:
    for signature in catalog.all_signatures():
        if signature.form == "module" and signature.options and "::from_" not in signature.name:
            fields = tuple(field.name for field in signature.options.fields)
            owner = f"{signature.name}Impl"
            yield Adapter(f"options of {signature.name}", "describer", "", owner, fields)


def _layer_adapters(catalog: Catalog) -> list[Adapter]:
    """A port's own C++ builds its layers, so these only call and describe them."""
    methods = (s for s in catalog.all_signatures() if s.form == "module_method")
    return [
        *(_adapter(s) for s in methods if s.callee.startswith("forward")),
        *_describers(catalog),
    ]


def runtime_source() -> str:
    sources = sorted(path.name for path in files.CPP_HARNESS.glob("*.cpp"))
    return render("adapters/runtime.cpp.j2", sources=sources)


def adapter_at(source: str, line: int) -> str | None:
    """The key of the adapter that a line of an emitted unit belongs to."""
    above = "\n".join(source.split("\n")[:line])
    keys: list[str] = re.findall(r"^// adapter: (.*)$", above, re.M)
    return keys[-1] if keys and keys[-1] != "none" else None


def _named(adapters: Iterable[Adapter]) -> list[Adapter]:
    seen: Counter[str] = Counter()
    named = []
    for adapter in adapters:
        stem = "_".join(re.findall(r"[A-Za-z0-9]+", adapter.key.partition("(")[0]))
        seen[stem] += 1
        named.append(replace(adapter, identifier=f"{stem}_{seen[stem]}"))
    return named


def _adapter(signature: Signature) -> Adapter:
    struct = signature.options if signature.options != TENSOR_OPTIONS else None
    read = [_argument(parameter, struct) for parameter in signature.parameters]
    callee, listed = signature.callee, ", ".join(read)
    adapter = Adapter(signature.key, "function", f"{callee}({listed})", options=struct)
    match signature.form:
        case "method":
            return replace(adapter, call=f"{read[0]}.{callee}({', '.join(read[1:])})")
        case "module_method":
            receiver = f"dynamic_cast<{signature.owner}&>(module_of(arguments))"
            return replace(adapter, call=f"{receiver}.{callee}({listed})")
        case "module":
            return replace(adapter, form="constructor", call=_construction(signature, listed))
        case "optimizer":
            reader = f"read_{callee.rpartition('::')[2]}Options<{callee}Options>"
            return replace(
                adapter, form="optimizer", call=reader, owner=callee, locals=signature.state
            )
        case "scheduler":
            call = f"{callee}(optimizer_of(arguments), {listed})"
            return replace(adapter, form="scheduler", call=call, owner=callee)
        case "expression":
            pairs = zip(signature.parameters, read, strict=True)
            declared = tuple(f"auto&& {p.name} = {argument};" for p, argument in pairs)
            return replace(adapter, call=f"({callee})", locals=declared)
    return adapter


def _construction(signature: Signature, listed: str) -> str:
    if signature.callee.endswith("::from_pretrained"):
        return f"built({signature.callee}({listed}).ptr())"
    if signature.options is None:
        return f"built(new {signature.callee}Impl())"
    reader = f"read_{signature.options.name}<{signature.parameters[0].type}>"
    return f'built_with<{signature.callee}Impl>(arguments.find("options"), {reader})'


def _argument(parameter: Parameter, struct: OptionsStruct | None) -> str:
    """What a case leaves unset gets the default that the header declares."""
    name, type_name, default = parameter.name, parameter.type, parameter.default
    if struct and name == "options":
        read = f'read_{struct.name}<{type_name}>(arguments["options"])'
        if default is None:
            return read
        fallback = f"{type_name}{{}}" if default == "{}" else f"{type_name}({default})"
        return f'(arguments.find("options") ? {read} : {fallback})'
    return f'arguments.get<{type_name}>("{name}"{f", {default}" if default else ""})'
