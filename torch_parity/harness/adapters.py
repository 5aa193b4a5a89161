"""One thin adapter per signature or snippet."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.signature import TENSOR_OPTIONS, OptionsStruct, Parameter, Signature


@dataclass(frozen=True)
class Adapter:
    key: str
    form: str
    call: str
    owner: str = ""
    locals: tuple[str, ...] = ()
    options: OptionsStruct | None = None
    identifier: str = ""


def snippet_key(code: str) -> str:
    return f"snippet {hashlib.sha256(code.encode()).hexdigest()[:16]}"


def snippet_adapter(code: str) -> Adapter:
    return Adapter(snippet_key(code), "snippet", code.rstrip())


def describer_keys(catalog: Catalog) -> dict[str, str]:
    """By a built-in layer's C++ type, the adapter that reads its options."""
    return {a.owner: a.key for a in _describers(catalog)}


def _describers(catalog: Catalog) -> Iterator[Adapter]:
    for signature in catalog.all_signatures():
        if signature.form == "module" and signature.options and "::from_" not in signature.name:
            fields = tuple(field.name for field in signature.options.fields)
            owner = f"{signature.name}Impl"
            yield Adapter(f"options of {signature.name}", "describer", "", owner, fields)


def layer_adapters(catalog: Catalog) -> list[Adapter]:
    """A port's own C++ builds its layers, so these only call and describe them."""
    methods = (s for s in catalog.all_signatures() if s.form == "module_method")
    return [
        *(thin_adapter(s) for s in methods if s.callee.startswith("forward")),
        *_describers(catalog),
    ]


def adapter_at(source: str, line: int) -> str | None:
    """The key of the adapter that a line of an emitted unit belongs to."""
    above = "\n".join(source.split("\n")[:line])
    keys: list[str] = re.findall(r"^// adapter: (.*)$", above, re.M)
    return keys[-1] if keys and keys[-1] != "none" else None


def named(adapters: Iterable[Adapter]) -> list[Adapter]:
    seen: Counter[str] = Counter()
    distinct = []
    for adapter in {adapter.key: adapter for adapter in adapters}.values():
        stem = "_".join(re.findall(r"[A-Za-z0-9]+", adapter.key.partition("(")[0]))
        seen[stem] += 1
        distinct.append(replace(adapter, identifier=f"{stem}_{seen[stem]}"))
    return distinct


def thin_adapter(signature: Signature) -> Adapter:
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
