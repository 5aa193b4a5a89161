"""Pairs each parameter of a Python API with its C++ parameter, and compares their defaults."""

import ast
import functools
import inspect
import math
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import torch

from torch_parity.frontends.catalog import Api, Catalog
from torch_parity.frontends.python import PythonParameter, PythonSignature, parameters_of, resolve
from torch_parity.frontends.signature import TENSOR_FIELDS, Parameter, Signature
from torch_parity.spec.model import CppMapping
from torch_parity.spec.reading import Map
from torch_parity.support.errors import ParityError, did_you_mean

_NOTHING = re.compile(r"(::)?(std::)?nullopt|nullptr|\{\}|Tensor\(\)|std::vector<\w+>\(\)")


def contradicts(python: PythonParameter, cpp: Parameter) -> bool:
    """Whether two defaults differ. None is settled in the call: `unset` variants check it."""
    cpp_value = None if cpp.default is None else _value_of(cpp.default)
    if python.required or python.default is None or cpp_value is None:
        return False
    return not _same(python.default, cpp_value)


def letters(name: str) -> str:
    """Reduces a name to lower-case letters and digits, so `leaky_relu` equals `LeakyReLU`."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _value_of(text: str) -> object:
    if _NOTHING.fullmatch(text):
        return None
    if text in ("true", "false"):
        return text == "true"
    if named := re.fullmatch(r"torch::k(\w+)|(?:\w+::)*([A-Za-z]\w*)", text):
        return named[1] or named[2]
    python_text = re.sub(r"^std::make_tuple", "", text).replace("{", "[").replace("}", "]")
    try:
        numerator, _, denominator = python_text.partition(" / ")
        value = ast.literal_eval(numerator)
        return value / ast.literal_eval(denominator) if denominator else value
    except (SyntaxError, ValueError):
        return text


def _same(python: object, cpp_value: object) -> bool:
    if isinstance(python, list | tuple):
        others = cpp_value if isinstance(cpp_value, list | tuple) else [cpp_value] * len(python)
        return len(python) == len(others) and all(map(_same, python, others))
    if isinstance(cpp_value, str):
        return letters(getattr(python, "__name__", str(python))) == letters(cpp_value)
    if isinstance(python, int | float) and isinstance(cpp_value, int | float):
        return math.isclose(python, cpp_value, rel_tol=1e-12)
    return False


_Names = tuple[str, ...]

# Python's argument parser accepts these for the schema's names.
SYNONYMS = {
    "input": "self", "x": "self", "a": "self", "x1": "self", "x2": "other", "axis": "dim",
    "keepdims": "keepdim",
}  # fmt: skip


@dataclass(frozen=True)
class PairedOption:
    """A Python parameter, with the C++ parameter that stands for it if there is one."""

    python: PythonParameter
    member: str
    """Empty for a function or a constructor, else `forward` or `from_pretrained`."""
    cpp: Parameter | None = None
    signature: Signature | None = None
    switch: str | None = None
    """The other C++ function that this option chooses."""

    @property
    def is_absent(self) -> bool:
        return self.cpp is None and self.switch is None

    @property
    def cpp_requires_it(self) -> bool:
        return bool(self.cpp and self.signature and self.cpp in self.signature.required)

    @property
    def default_differs(self) -> bool:
        if self.cpp is None or self.python.required or self.python.variadic:
            return False
        return self.cpp_requires_it or contradicts(self.python, self.cpp)


def paired_options(api: Api, catalog: Catalog) -> Iterator[PairedOption]:
    """Pairs the parameters of an API and its members. A container or a builtin has none."""
    for member in ("", *api.kind.paired_members):
        of_member = catalog.overloads(f"{api.cpp_name}::{member}")
        signatures = of_member if member else catalog.signatures_of(api)
        parameters = api.kind.parameters(api.name, member) if signatures else None
        for parameter in parameters or ():
            if parameter.variadic and inspect.isclass(resolve(api.name)):
                continue  # `Identity(*args)` takes anything and ignores it.
            pairs = [
                PairedOption(parameter, member, cpp, signature)
                for signature in signatures
                if (cpp := _cpp_parameter(parameter.name, signature, parameters, api.traits.cpp))
            ]
            switch = api.traits.cpp.switch.get(parameter.name)
            unpaired = PairedOption(parameter, member, switch=switch)
            best = min(pairs, key=lambda pair: pair.default_differs, default=unpaired)
            # An overload may lack the parameter altogether, which is a default too.
            can_be_omitted = len(pairs) < len(signatures) and best.cpp_requires_it
            yield PairedOption(parameter, member, best.cpp) if can_be_omitted else best


def _cpp_parameter(
    name: str, signature: Signature, parameters: PythonSignature, mapping: CppMapping
) -> Parameter | None:
    cpp_name = cpp_names(signature, parameters, mapping).get(name, "")
    outputs = (p for p in signature.direct if p.is_out and name == "out")
    return signature.settable.get(cpp_name) or next(outputs, None)


def cpp_names(
    signature: Signature, parameters: PythonSignature, mapping: CppMapping
) -> dict[str, str]:
    """Returns the C++ name of each Python parameter that C++ has."""
    names = tuple([p.name for p in parameters or ()])
    return _cpp_names(*signature.names, names, tuple(mapping.rename.items()))


@functools.cache
def _cpp_names(
    settable: _Names, in_order: _Names, python: _Names, renames: tuple[tuple[str, str], ...]
) -> dict[str, str]:
    found = {name: cpp for name, cpp in renames if cpp in settable}
    found |= {name: name for name in python if name in settable and name not in found}
    # Parameters in the same place under names that the other side lacks are one parameter.
    for name, cpp in zip(python, in_order, strict=False):
        if name not in found and name != "out" and cpp not in found.values():
            found[name] = cpp
    return found


def option_names(api: str, members: Iterable[str], catalog: Catalog) -> set[str]:
    """Returns the options that a spec may set in these members of an API.

    An overloaded builtin has no signature, so its schemas and its docstring stand in.
    """
    signatures = [parameters_of(api, member) for member in members]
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
    return {*in_cpp, *documented, *SYNONYMS, *TENSOR_FIELDS, "out"} - {"self"}


def require_options(given: Map | None, owner: str, names: Collection[str]) -> None:
    """Refuses the first key of `given` that is not among the `names` of `owner`'s options."""
    if given and (name := next((key for key in given if key not in names), None)) is not None:
        message = f"{owner} has no option '{name}'{did_you_mean(name, names)}"
        raise ParityError(message, given.at(name))
