"""Reads a default as a C++ header spells it, and says whether Python's is the same."""

import ast
import math
import re
from typing import Any

from torch_parity.frontends.python import PythonParameter
from torch_parity.frontends.signature import Parameter, Signature

_NOTHING = re.compile(r"(::)?(std::)?nullopt|nullptr|\{\}|Tensor\(\)|std::vector<\w+>\(\)")


def is_required(signature: Signature, parameter: Parameter) -> bool:
    if parameter in signature.direct:
        return parameter.default is None
    return signature.options is not None and parameter.name in signature.options.required


def contradicts(python: PythonParameter, cpp: Parameter) -> bool:
    """None on either side is settled inside the call; the `unset` variants compare those."""
    theirs = None if cpp.default is None else _value_of(cpp.default)
    if python.required or python.default is None or theirs is None:
        return False
    return not _same(python.default, theirs)


def letters(name: str) -> str:
    """`leaky_relu` and `LeakyReLU` are one name."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _value_of(text: str) -> Any:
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


def _same(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, list | tuple):
        others = theirs if isinstance(theirs, list | tuple) else [theirs] * len(ours)
        return len(ours) == len(others) and all(map(_same, ours, others))
    if isinstance(theirs, str):
        return letters(getattr(ours, "__name__", str(ours))) == letters(theirs)
    are_numbers = isinstance(ours, int | float) and isinstance(theirs, int | float)
    return are_numbers and math.isclose(ours, theirs, rel_tol=1e-12)
