"""The Python APIs that a case may call, and their signatures."""

import ast
import functools
import inspect
import re
import typing
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

import torch

_AUTOGRAD = ("torch.autograd.backward", "torch.autograd.grad")
_OPERATORS = re.compile(
    r"__([ri]?(add|sub|mul|truediv|floordiv|mod|pow|matmul|and|or|xor|lshift|rshift)"
    r"|neg|pos|abs|invert|eq|ne|lt|le|gt|ge|getitem|setitem|bool|int|float|complex|len)__"
)
# These reach files or shared memory, or take or give what no case can write or compare: a callable,
# a stream, an address, a storage, a node of the graph. Snippets can call them.
_NOT_TENSOR_OPERATIONS = re.compile(
    r"from_file|share_memory_|register_.*|apply_|map2?_|record_stream"
    r"|(const_)?data_ptr|(untyped_)?storage|grad_fn"
)
_NOT_FUNCTIONALS = re.compile(r"assert_int_or_pair|has_torch_function.*")


@dataclass(frozen=True)
class PythonParameter:
    """One parameter of a Python function."""

    name: str
    default: object = inspect.Parameter.empty
    positional: bool = True
    variadic: bool = False

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty and not self.variadic


PythonSignature = tuple[PythonParameter, ...] | None
"""None for an overloaded builtin, whose operator schemas take the place of a signature."""


@functools.cache
def function_apis() -> Collection[str]:
    """Returns the functions and methods that a spec may name, as an API or as a value."""
    return dict.fromkeys(_functions())


@functools.cache
def module_apis() -> Collection[str]:
    """Returns the modules that a spec may name, as an API or as a value."""
    return dict.fromkeys(subclasses("torch.nn", torch.nn.Module))


def resolve(api: str) -> Any:
    """Returns the object of this dotted name below `torch`, or None."""
    root, *parts = api.split(".")
    target = torch if root == "torch" else None
    for part in parts:
        # Nothing is below `torch` merely because torch imports it, as it does `os`.
        if target is None or _is_foreign(target := getattr(target, part, None)):
            return None
    return target


def is_built_with(library: str) -> bool:
    """Whether the installed torch has `mkldnn` or `fbgemm`."""
    if library == "mkldnn":
        return bool(torch._C._has_mkldnn)
    return library in torch.backends.quantized.supported_engines


def _is_foreign(value: object) -> bool:
    return inspect.ismodule(value) and value.__name__.partition(".")[0] != "torch"


@functools.cache
def parameters_of(api: str, member: str = "") -> PythonSignature:
    """Returns the parameters of a function, or those after `self` of a constructor or member."""
    target = resolve(api)
    if inspect.isclass(target):
        target = getattr(target, member or "__init__")
        declared = typing.get_overloads(target) if inspect.isfunction(target) else []
        takes_anything = "kwargs" in inspect.signature(target).parameters
        parameters = _inspected(declared[0] if declared and takes_anything else target)
        return parameters if inspect.ismethod(target) else parameters[1:]
    while inspect.isfunction(target) and target in torch._jit_internal.boolean_dispatched:
        target = torch._jit_internal.boolean_dispatched[target]["if_false"]
    if inspect.isfunction(inspect.unwrap(target)):
        parameters = _inspected(target)
        # `einsum(*args)` names its parameters only in its docstring.
        is_opaque = [p.name for p in parameters] == ["args"]
        return (_documented(target) if is_opaque else None) or parameters
    return _documented(target) if api.startswith("torch.nn.functional.") else None


def _public(namespace: str) -> Iterator[tuple[str, object]]:
    owner = resolve(namespace)
    is_class = inspect.isclass(owner)
    for name in sorted(dir(owner) if is_class else vars(owner)):
        if not name.startswith("_") or (owner is torch.Tensor and _OPERATORS.fullmatch(name)):
            yield name, inspect.getattr_static(owner, name) if is_class else vars(owner)[name]


def subclasses(namespace: str, base: type) -> Iterator[str]:
    """Yields the public classes in a namespace that derive from `base`."""
    for name, value in _public(namespace):
        if inspect.isclass(value) and issubclass(value, base) and value is not base:
            yield f"{namespace}.{name}"


def _functions() -> Iterator[str]:
    native = set(dir(torch._C._VariableFunctions)) | set(torch.functional.__all__)
    belongs: dict[str, Callable[[str, object], object]] = {
        "torch": lambda name, value: name in native and callable(value),
        "torch.Tensor": lambda _, value: callable(value) or inspect.isdatadescriptor(value),
        "torch.fft": lambda _, value: inspect.isbuiltin(value),
        "torch.linalg": lambda _, value: inspect.isbuiltin(value),
        "torch.special": lambda _, value: inspect.isbuiltin(value),
        "torch.nn.init": lambda name, value: (
            inspect.isfunction(value) and (name.endswith("_") or name == "calculate_gain")
        ),
        "torch.nn.utils": lambda _, value: inspect.isfunction(value),
        "torch.nn.utils.rnn": lambda name, value: (
            inspect.isfunction(value) and name in torch.nn.utils.rnn.__all__
        ),
        "torch.nn.functional": lambda name, value: (
            inspect.isroutine(value)
            and not _NOT_FUNCTIONALS.fullmatch(name)
            and getattr(value, "__module__", "") not in ("torch.overrides", "torch._jit_internal")
        ),
    }
    for namespace, test in belongs.items():
        for name, value in _public(namespace):
            if test(name, value) and not _NOT_TENSOR_OPERATIONS.fullmatch(name):
                yield f"{namespace}.{name}"
    yield from _AUTOGRAD


def _inspected(function: Callable[..., object]) -> tuple[PythonParameter, ...]:
    return tuple(
        PythonParameter(p.name, p.default, p.kind != p.KEYWORD_ONLY, p.kind == p.VAR_POSITIONAL)
        for p in inspect.signature(function).parameters.values()
        if p.kind != p.VAR_KEYWORD
    )


def _documented(builtin: object) -> PythonSignature:
    """A builtin functional states its one signature at the top of its docstring."""
    stated = re.match(r"\s*\w+(\(.*?\))\s*->", builtin.__doc__ or "", re.S)
    try:
        function = ast.parse(f"def f{stated[1] if stated else ''}: ...").body[0]
        assert isinstance(function, ast.FunctionDef)
        defaults = [ast.literal_eval(node) for node in function.args.defaults]
    except (SyntaxError, ValueError):
        return None
    names = [argument.arg for argument in function.args.args]
    padded = [inspect.Parameter.empty] * (len(names) - len(defaults)) + defaults
    rest = [PythonParameter(star.arg, variadic=True) for star in [function.args.vararg] if star]
    return (*map(PythonParameter, names, padded), *rest)
