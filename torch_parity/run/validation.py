"""Checks specs against the installed torch: API names, option names and keys for the kind."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

import torch

from torch_parity.support.errors import Location, ParityError, did_you_mean
from torch_parity.harness.binding import SYNONYMS
from torch_parity.spec import values
from torch_parity.spec.condition import arguments_in
from torch_parity.spec.known import Divergence
from torch_parity.spec.loading import Library
from torch_parity.spec.reading import Map
from torch_parity.spec.model import Spec, WrittenCase
from torch_parity.spec.port import Port
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.python import Kind, parameters_of, resolve, supported_apis
from torch_parity.frontends.signature import TENSOR_OPTIONS

_KEYS_OF_KINDS: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("call", "mode", "method", "constructor"), ("module",)),
    **dict.fromkeys(("groups", "gradients"), ("optimizer",)),
    **dict.fromkeys(("metrics", "rates"), ("scheduler",)),
    **dict.fromkeys(("no_grad", "calls"), ("module", "function")),
    "steps": ("optimizer", "scheduler"),
    "inputs": ("module", "function", "optimizer"),
}
_PORT_KEYS = (
    "name", "options", "inputs", "expect", "raises", "seed", "no_grad", "calls", "tolerance",
    "domains", "only", "python_torch", "libtorch",
)  # fmt: skip
_MODULE_PORT_KEYS = ("call", "mode", "checkpoint")
_SNIPPET_KEYS = ("inputs", "no_grad", "calls")


def check_spec(spec: Spec, cases: Iterable[WrittenCase], catalog: Catalog) -> None:
    if spec.port:
        _check_port(spec.port, cases, catalog)
        _check_nested(spec.raw, catalog)
        return
    for case in cases:
        if case.model.checkpoint:
            raise ParityError("`checkpoint` is for a port of a module", case.raw.at("checkpoint"))
        if case.model.python is None or resolve(spec.api) is None:
            require_supported(spec.api, spec.raw.at("api"))
        _check_case(case, catalog)
    if spec.api in supported_apis():
        names = option_names(spec.api, ("", "forward"), catalog)
        for key in ("domains", "inert"):
            _check_names(spec.raw.get(key), spec.api, names)
        # With a misspelt name it could hold for every case, and leave out all their values.
        for name in arguments_in(spec.model.uninitialised_when or "False"):
            if name not in names:
                message = f"{spec.api} has no option '{name}'{did_you_mean(name, names)}"
                raise ParityError(message, spec.raw.at("uninitialised_when"))
        _check_nested(spec.raw, catalog)


def check_entries(library: Library, cases: dict[str, WrittenCase]) -> None:
    for entry in library.entries.values():
        place = library.entry_places[entry.id]
        if isinstance(entry, Divergence):
            is_sample = "/sample-" in entry.example
            if entry.example.partition("[")[0] not in cases and not is_sample:
                suggestion = did_you_mean(entry.example, cases)
                raise ParityError(
                    f"the example {entry.example} is no written case{suggestion}", place
                )
            if not entry.names(entry.example.partition("/")[0]):
                raise ParityError(f"the example {entry.example} is of none of the `apis`", place)


def require_supported(api: str, place: Location | None, kind: Kind | None = None) -> None:
    apis = (
        [name for name, its_kind in supported_apis().items() if kind in (None, its_kind)]
        if kind
        else supported_apis()
    )
    if api in apis:
        return
    if resolve(api) is not None and kind is None:
        raise ParityError(f"{api} is not an API that a case can call; write it as snippets", place)
    by_last_part = [name for name in apis if fnmatchcase(name, f"*.{api.removeprefix('F.')}")]
    suggestion = f"; did you mean '{by_last_part[0]}'?" if by_last_part else did_you_mean(api, apis)
    if kind is None and not suggestion and not api.startswith("torch."):
        suggestion = "; a spec of your own code needs a `port`"
    raise ParityError(f"unknown {kind or 'API'} '{api}'{suggestion}", place)


def _check_port(port: Port, cases: Iterable[WrittenCase], catalog: Catalog) -> None:
    port.require_files()
    keys = (*_PORT_KEYS, *(_MODULE_PORT_KEYS if port.is_module else ()))
    for case in cases:
        for key in (key for key in case.raw if key not in keys):
            kind = "a port of a module" if port.is_module else "a port of a function"
            raise ParityError(f"`{key}` is not for {kind}", case.raw.at(key))
        if case.model.checkpoint:
            port.require_file(case.model.checkpoint, case.raw.at("checkpoint"))
        for form, raw in values.forms_in_arguments(case.raw):
            if isinstance(form, values.ModuleValue | values.FunctionValue | values.GeneratorValue):
                raise ParityError("a port takes tensors and plain values only", raw.start)
        _check_nested(case.raw, catalog)


def _check_case(case: WrittenCase, catalog: Catalog) -> None:
    model, raw = case.model, case.raw
    kind = None if model.python is not None else supported_apis()[case.api]
    for key, kinds in _KEYS_OF_KINDS.items():
        if raw.get(key) and kind not in kinds and not (kind is None and key in _SNIPPET_KEYS):
            subject = f"{case.api} is a {kind}" if kind else "this case is a pair of snippets"
            raise ParityError(f"`{key}` is for a {' or '.join(kinds)}, and {subject}", raw.at(key))
    _check_nested(raw, catalog)
    if kind is None:
        return
    api = catalog.api(case.api)
    if api.exists_in_cpp and not api.signatures and kind == "module":
        raise ParityError(f"{case.api} is a container; write its cases as snippets", case.place)
    for key in ("constructor", "method"):
        if raw.get(key) and not hasattr(resolve(case.api), raw[key]):
            raise ParityError(f"{case.api} has no {raw[key]}", raw.at(key))
    own = option_names(case.api, [model.constructor or ""], catalog)
    called = option_names(case.api, [model.method], catalog) if kind == "module" else own
    _check_names(raw.get("options"), case.api, own)
    _check_names(raw.get("call"), f"{case.api}.{model.method}", called)
    _check_names(raw.get("domains"), case.api, own | called)
    for group, raw_group in zip(model.groups, raw.get("groups", ()), strict=True):
        _check_names(raw_group.get("options"), case.api, own)
        if any(index >= len(model.inputs) for index in group.params):
            message = f"`params` is {group.params}, but there are {len(model.inputs)} inputs"
            raise ParityError(message, raw_group.at("params"))
        if group.added_after is not None and group.added_after >= model.steps:
            message = f"a group added after {group.added_after} of {model.steps} steps takes none"
            raise ParityError(message, raw_group.at("added_after"))
    if model.metrics and "steps" in raw and model.steps != len(model.metrics):
        raise ParityError("there is one step for each of `metrics`; drop `steps`", raw.at("steps"))
    if any(len(step) != len(model.inputs) for step in model.gradients):
        raise ParityError("each step of `gradients` needs one entry per input", raw.at("gradients"))


def _check_nested(holder: Map, catalog: Catalog) -> None:
    for form, raw in values.forms_in_arguments(holder):
        if isinstance(form, values.ModuleValue):
            api, kind = form.module, "module"
        elif isinstance(form, values.FunctionValue):
            api, kind = form.function, "function"
        elif isinstance(form, values.TensorValue) and form.derivation:
            api, kind, raw = form.derivation.api, "function", raw["from"]
        else:
            continue
        require_supported(api, raw.start, "module" if kind == "module" else "function")
        _check_names(raw.get("options"), api, option_names(api, [""], catalog))


def option_names(api: str, members: Iterable[str], catalog: Catalog) -> set[str]:
    """An overloaded builtin has no signature, so its schemas and its docstring stand in."""
    is_module = supported_apis()[api] == "module"
    signatures = [parameters_of(api, member) for member in members if is_module or not member]
    if None not in signatures:
        return {p.name for parameters in signatures for p in parameters or () if not p.variadic}
    in_cpp = {name for signature in catalog.api(api).signatures for name in signature.settable}
    # `torch::special::round` lacks an option that `special_round` has.
    operator = "aten::" + re.sub(r"^torch\.(Tensor\.)?", "", api).replace(".", "_")
    schemas = torch._C._jit_get_schemas_for_operator(operator)
    in_cpp |= {argument.name for schema in schemas for argument in schema.arguments}
    # A method's docstring often only refers to the function's.
    docs = (resolve(name).__doc__ or "" for name in (api, api.replace(".Tensor.", ".")))
    documented = re.findall(r"(\w+)(?:=| \()", " ".join(docs))
    return {*in_cpp, *documented, *SYNONYMS, "out", *(f.name for f in TENSOR_OPTIONS.fields)} - {
        "self"
    }


def _check_names(given: Map | None, owner: str, names: set[str]) -> None:
    for name in given or ():
        if given is not None and name not in names:
            message = f"{owner} has no option '{name}'{did_you_mean(name, names)}"
            raise ParityError(message, given.at(name))
