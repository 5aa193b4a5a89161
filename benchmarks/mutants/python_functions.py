"""Finds the Python functions to mutate: those that an API of both frontends can reach.

This reads the source and never the specs' cases, so code that no case executes is still drawn.
"""

import ast
import functools
import inspect
import pickle
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType, ModuleType
from typing import TypeVar

import torch

from torch_parity.frontends.options import paired_options
from torch_parity.frontends.python import resolve
from torch_parity.kinds import supported_apis
from torch_parity.run.workspace import Workspace

_Trees = TypeVar("_Trees")

_TORCH = Path(torch.__file__).parent
_FILES = re.compile(
    r"nn/(functional|init|_reduction|modules/\w+|utils/(clip_grad|convert_parameters|rnn))\.py"
    r"|optim/\w+\.py"
)
_NOT_SHARED = re.compile(
    # Only `foreach`, `fused`, `capturable`, a hook or tracing leads to these.
    r"_multi_tensor_\w+|_fused_\w+|\w+_for_fused|\w+_capturable_\w+|\w+_graph_capture_\w+"
    r"|\w+_backward_(pre_)?hooks?|_WrappedHook|_slow_forward|_disable_dynamo_if_unsupported"
    # These act only on another device.
    r"|cuda|flatten_parameters|_check_param_device"
    # The attention fast path, which needs `batch_first`.
    r"|merge_masks|_check_arg_device|_arg_requires_grad|_is_make_fx_tracing"
    # C++ has no `size_average` or `reduce`, no softmax without a dim, and no `step(epoch)`.
    r"|legacy_get_\w+|_get_softmax_dim|_get_closed_form_lr"
    # Other C++ classes have methods of these names.
    r"|Sequential\.insert|Parameter(List|Dict)\.__call__"
)
# C++ has these under other names, such as a constructor, `operator[]`, `size` and `push_back`.
_SHARED_METHODS = {
    *("__init__", "__new__", "__call__", "__getattr__", "__setattr__", "__getitem__"),
    *("__len__", "__iter__", "__contains__", "append"),
}


@dataclass(eq=False)
class Function:
    """A top-level function or a method, with the functions nested in it."""

    path: Path
    class_name: str
    tree: ast.FunctionDef
    absent_options: dict[str, object] = field(default_factory=dict)
    """The defaults of the options that C++ lacks, which no shared call can set."""

    @property
    def file(self) -> str:
        """The path below `torch/`."""
        return self.path.relative_to(_TORCH).as_posix()

    @property
    def name(self) -> str:
        """The qualified name."""
        return f"{self.class_name}.{self.tree.name}".lstrip(".")

    @property
    def first_line(self) -> int:
        """The line of its first decorator, or else of `def`, as in `co_firstlineno`."""
        return min([self.tree.lineno, *(node.lineno for node in self.tree.decorator_list)])


def cloned(trees: _Trees) -> _Trees:
    """Copies syntax trees, several times as fast as `copy.deepcopy`."""
    copied: _Trees = pickle.loads(pickle.dumps(trees))
    return copied


def shared_functions(workspace: Workspace) -> list[Function]:
    """Returns the functions that a shared API can reach, in the order of the source."""
    catalog = workspace.catalog
    reaching: dict[Function, list[str]] = {}
    options: dict[str, dict[str, object]] = {}
    present: dict[str, set[str]] = {}
    methods = {part: _cpp_methods(workspace, part) for part in ("nn", "optim")}
    for name in supported_apis():
        if name.startswith(("torch.nn.", "torch.optim.")) and catalog.api(name).exists_in_cpp:
            paired = list(paired_options(catalog.api(name), catalog))
            options[name] = {p.python.name: p.python.default for p in paired if p.is_absent}
            present[name] = {p.python.name for p in paired if not p.is_absent}
            for function in _reached_from(resolve(name), methods[name.split(".")[1]]):
                reaching.setdefault(function, []).append(name)
    for function, apis in reaching.items():
        own = next((api for api in apis if function in _definitions_of(resolve(api))), None)
        # A helper's parameter may be set by its caller, unless every caller lacks the option.
        lacking = [own] if own else apis
        function.absent_options = {
            option: default
            for option, default in options[lacking[0]].items()
            if all(options[api].get(option, ...) == default for api in lacking)
            if not any(option in present[api] for api in apis)
        }
    return sorted(reaching, key=lambda function: (function.file, function.first_line))


def _cpp_methods(workspace: Workspace, part: str) -> set[str]:
    """Returns the names of the methods that some C++ class below <torch/PART/> has."""
    patterns = (f"{part}/*.h", f"{part}/modules/**/*.h", f"{part}/schedulers/*.h")
    headers = [path for pattern in patterns for path in workspace.libtorch.headers(pattern)]
    code = "\n".join(path.read_text("utf-8") for path in headers)
    return {*_SHARED_METHODS, *re.findall(r"^  [\w:<>&*, ]*[\w>&*] ([a-z]\w*)\(", code, re.M)}


def _reached_from(api: object, methods: set[str]) -> set[Function]:
    """Follows names from an API. `x.name` in a method may be any `name` of the API's classes."""
    seen: set[tuple[Function, type | None]] = set()
    classes: set[type] = set()

    def visit(value: object, owner: type | None = None) -> None:
        if inspect.isclass(value) and value not in classes:
            classes.add(value)
            for name in methods:
                visit_method(value, name)
        for function in _definitions_of(value):
            if (function, owner) not in seen:
                seen.add((function, owner))
                values, attributes = _mentions(function)
                for mentioned in values:
                    visit(mentioned)
                if owner:
                    for name in attributes:
                        visit_method(owner, name)

    def visit_method(owner: type, name: str) -> None:
        for base in owner.__mro__:
            if name in vars(base):
                visit(vars(base)[name], owner)

    visit(api)
    return {function for function, _ in seen}


@functools.cache
def _mentions(function: Function) -> tuple[list[object], set[str]]:
    """Returns the globals that a function names, and the names of the attributes that it reads."""
    namespace = vars(sys.modules["torch." + function.file.removesuffix(".py").replace("/", ".")])

    def value_of(node: ast.AST) -> object:
        if isinstance(node, ast.Name):
            return namespace.get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(base := value_of(node.value), ModuleType):
            return vars(base).get(node.attr)
        return None

    tree = function.tree
    nodes = [node for part in (*tree.decorator_list, *tree.body) for node in ast.walk(part)]
    # A class that is only named, as in `isinstance`, is not used.
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    values = [v for n in nodes if inspect.isfunction(v := value_of(n)) or n in called]
    return values, {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def _definitions_of(value: object) -> Iterator[Function]:
    """Yields the source of a function, looking through decorators and `boolean_dispatch`."""
    if isinstance(value, property):
        yield from _definitions_of(value.fget)
    elif isinstance(value, classmethod | staticmethod):
        yield from _definitions_of(value.__func__)
    elif isinstance(value, FunctionType):
        yield from _definitions_of(getattr(value, "__wrapped__", None))
        for target in torch._jit_internal.boolean_dispatched.get(value, {}).values():
            yield from _definitions_of(target)
        code = value.__code__
        for function in _functions_in(code.co_filename):
            if function.first_line <= code.co_firstlineno <= (function.tree.end_lineno or 0):
                yield function


@functools.cache
def _functions_in(file: str) -> list[Function]:
    path = Path(file)
    if not path.is_relative_to(_TORCH) or not _FILES.fullmatch(path.relative_to(_TORCH).as_posix()):
        return []
    body = ast.parse(path.read_bytes()).body
    scopes = [("", body), *((c.name, c.body) for c in body if isinstance(c, ast.ClassDef))]
    return [
        Function(path, class_name, node)
        for class_name, statements in scopes
        for node in statements
        if isinstance(node, ast.FunctionDef)
        if not any(map(_NOT_SHARED.fullmatch, (class_name, node.name, f"{class_name}.{node.name}")))
    ]
