"""Reads a default as a C++ header spells it, and says whether Python's is the same."""

import ast
import math
import re

from torch_parity.frontends.python import PythonParameter
from torch_parity.frontends.signature import Parameter

_NOTHING = re.compile(r"(::)?(std::)?nullopt|nullptr|\{\}|Tensor\(\)|std::vector<\w+>\(\)")


def contradicts(python: PythonParameter, cpp: Parameter) -> bool:
    """None on either side is settled inside the call; the `unset` variants compare those."""
    cpp_value = None if cpp.default is None else _value_of(cpp.default)
    if python.required or python.default is None or cpp_value is None:
        return False
    return not _same(python.default, cpp_value)


def letters(name: str) -> str:
    """`leaky_relu` and `LeakyReLU` are one name."""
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
