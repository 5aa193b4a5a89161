"""Signatures of tensor functions and methods.

Each generated ATen declaration carries its operator schema in a comment. The schema says which
arguments are keyword-only or outputs; the declaration gives C++'s types and defaults. Both come
from the libtorch under test, so this holds for a libtorch without `native_functions.yaml` too.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from torch_parity.frontends.cpp_types import cpp_type
from torch_parity.frontends.declarations import Scope, parse_parameters
from torch_parity.frontends.libtorch import Libtorch
from torch_parity.frontends.operator_schema import parse_schema
from torch_parity.frontends.signature import CallForm, Parameter, Signature, tensor_options_among

_WITH_SCHEMA = re.compile(r"^// aten::(.*)\ninline [^\n(]*?(\w+)\((.*)\)(?: const)? \{$", re.M)
_GENERATED_SUFFIXES = ("_ops.h", "_native.h", "_dispatch.h", "_meta.h")
_FACTORIES = "torch/csrc/autograd/generated/variable_factories.h"
_METHODS = "ATen/core/TensorBody.h"
_WRAPPERS = ("fft", "special")

_Overload = tuple[str, tuple[str, ...]]


def tensor_headers(libtorch: Libtorch) -> list[Path]:
    """Returns the headers that `tensor_signatures` reads."""
    wrappers = (libtorch.frontend / f"torch/{name}.h" for name in _WRAPPERS)
    generated = (libtorch.include / name for name in (_FACTORIES, _METHODS))
    return [*_operator_headers(libtorch), *generated, *wrappers]


def tensor_signatures(libtorch: Libtorch) -> Iterator[Signature]:
    """Yields the signatures of the tensor functions and methods."""
    # `torch::zeros` hides `at::zeros`, and has defaults of its own.
    factories = _declared(libtorch.include / _FACTORIES, r"^inline at::Tensor (\w+)\((.*)\) \{$")
    hidden = {name for name, _ in factories}
    for header in _operator_headers(libtorch):
        for name, parameters in _with_schemas(header.read_text("utf-8"), factories):
            base = name.removesuffix("_out") if any(p.is_out for p in parameters) else name
            # The other overloads of such a name, as of `normal`, are left in `at::` alone.
            is_hidden = name in hidden and _overload(name, parameters) not in factories
            callee = f"{'at' if is_hidden else 'torch'}::{name}"
            yield _signature(f"torch::{base}", "function", callee, parameters)

    methods = libtorch.include / _METHODS
    in_class = _declared(methods, r"^  [\w:][^\n(=]*? (\w+)\((.*)\) const;$")
    receiver = Parameter("self", cpp_type("at::Tensor"))
    for name, parameters in _with_schemas(methods.read_text("utf-8"), in_class):
        yield _signature(f"Tensor::{name}", "method", name, (receiver, *parameters))

    for namespace in _WRAPPERS:
        yield from _wrappers(libtorch.frontend / f"torch/{namespace}.h", f"torch::{namespace}")


def _operator_headers(libtorch: Libtorch) -> list[Path]:
    folder = libtorch.include / "ATen/ops"
    names = sorted(os.listdir(folder))  # noqa: PTH208 - thousands, and Path is slow to make
    return [folder / n for n in names if n[0] != "_" and not n.endswith(_GENERATED_SUFFIXES)]


def _overload(name: str, parameters: Iterable[Parameter]) -> _Overload:
    return name, tuple(p.type.plain for p in parameters)


def _declared(header: Path, pattern: str) -> dict[_Overload, tuple[Parameter, ...]]:
    matches = re.findall(pattern, header.read_text("utf-8"), re.M)
    found = ((name, parse_parameters(text)) for name, text in matches)
    return {_overload(name, parameters): parameters for name, parameters in found}


def _with_schemas(
    text: str, preferred: dict[_Overload, tuple[Parameter, ...]]
) -> Iterator[tuple[str, tuple[Parameter, ...]]]:
    for schema_text, name, parameter_text in _WITH_SCHEMA.findall(text):
        if name.startswith("_") or name.endswith(("_outf", "_symint", "_symint_out")):
            continue
        parameters = parse_parameters(parameter_text)
        schema = parse_schema(schema_text)
        if schema.has_tensor_options and all(p.name != "options" for p in parameters):
            continue  # The same overload with its TensorOptions spelled out.
        marked = (
            replace(p, keyword_only=p.name not in schema.positional, is_out=p.name in schema.out)
            for p in preferred.get(_overload(name, parameters), parameters)
        )
        yield name, tuple(marked)


def _wrappers(header: Path, namespace: str) -> Iterator[Signature]:
    for declared in Scope.of(header.read_text("utf-8")).functions(r"^inline [^;({]*?(\w+)"):
        parameters, base = declared.parameters, declared.name.removesuffix("_out")
        if base != declared.name:
            parameters = (replace(parameters[0], is_out=True, keyword_only=True), *parameters[1:])
        signature = _signature(
            f"{namespace}::{base}", "function", f"{namespace}::{declared.name}", parameters
        )
        yield replace(signature, doc=declared.doc)


def _signature(
    name: str, form: CallForm, callee: str, parameters: tuple[Parameter, ...]
) -> Signature:
    return Signature(name, form, callee, "tensor", parameters, tensor_options_among(parameters))
