"""Changes torch's functions in memory, by replacing their code and defaults."""

import ast
import functools
import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import NamedTuple

from .python_functions import Function, cloned
from .python_mutants import PythonMutant

PROBES = "_mutant_probes"
"""The builtin name under which probed code finds the array of probes."""


class Patch(NamedTuple):
    """A new value for an attribute of a function."""

    function: FunctionType
    attribute: str
    value: object

    def apply(self) -> None:
        """Sets the attribute."""
        setattr(self.function, self.attribute, self.value)


@contextmanager
def applied(patches: list[Patch]) -> Iterator[None]:
    """Applies patches for the length of a block."""
    undoing = [patch._replace(value=getattr(patch.function, patch.attribute)) for patch in patches]
    try:
        for patch in patches:
            patch.apply()
        yield
    finally:
        for patch in undoing:
            patch.apply()


def mutating(mutant: PythonMutant) -> list[Patch]:
    """Returns the patches that put a mutant in place."""
    if mutant.statement:
        return list(_code_patches(mutant.function, mutant.tree()))
    source, before, after = mutant.function, mutant.function.tree.args, mutant.tree().args
    patches = []
    for function in _live_functions()[str(source.path), source.name, source.first_line]:
        positional = list(function.__defaults__ or ())
        named = dict(function.__kwdefaults__ or {})
        for index, (old, new) in enumerate(zip(before.defaults, after.defaults, strict=True)):
            if ast.dump(old) != ast.dump(new):
                positional[index] = _evaluated(new, function)
        for index, parameter in enumerate(before.kwonlyargs):
            was, now = before.kw_defaults[index], after.kw_defaults[index]
            if was and now and ast.dump(was) != ast.dump(now):
                named[parameter.arg] = _evaluated(now, function)
        patches.append(Patch(function, "__defaults__", tuple(positional)))
        patches.append(Patch(function, "__kwdefaults__", named))
    return patches


def probing(mutants: Mapping[int, PythonMutant]) -> list[Patch]:
    """Returns the patches that set probe K whenever the statement of mutant K is about to run."""
    patches: list[Patch] = []
    for function in dict.fromkeys(mutant.function for mutant in mutants.values()):
        own = {probe: m.statement for probe, m in mutants.items() if m.function is function}
        tree, statements = cloned((function.tree, own))
        blocks = [b for n in ast.walk(tree) for _, b in ast.iter_fields(n) if isinstance(b, list)]
        for probe, statement in statements.items():
            block = next(b for b in blocks if statement in b) if statement else tree.body
            position = block.index(statement) if statement else 0
            block.insert(position, ast.parse(f"{PROBES}[{probe}] = 1").body[0])
        patches += _code_patches(function, tree)
    return patches


def _evaluated(default: ast.expr, function: FunctionType) -> object:
    return eval(ast.unparse(default), function.__globals__)


def _code_patches(source: Function, tree: ast.FunctionDef) -> Iterator[Patch]:
    """Yields new code for a function, and for the closures that it has made already."""
    file, live = str(source.path), _live_functions()
    free = {_place(code): code.co_freevars for code in _compiled(source, source.tree)}
    for node in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        # New code must have the free variables of the old, even if it no longer uses one.
        line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        if names := free.get((node.name, line)):
            node.body += ast.parse(f"if False: {', '.join(names)}").body
    codes = list(_compiled(source, tree))
    assert (file, source.name, source.first_line) in live, f"{source.name} is not loaded"
    for code in codes:
        for function in live.get((file, code.co_qualname, code.co_firstlineno), ()):
            if not code.co_name.startswith("<"):
                yield Patch(function, "__code__", code)


def _place(code: CodeType) -> tuple[str, int]:
    return code.co_name, code.co_firstlineno


def _compiled(source: Function, tree: ast.FunctionDef) -> Iterator[CodeType]:
    """Yields the code of a function and of those in it. A method needs its class for `super()`."""
    module = ast.parse("from __future__ import annotations")
    if source.class_name:
        (holder,) = ast.parse(f"class {source.class_name}: pass").body
        assert isinstance(holder, ast.ClassDef)
        holder.body = [tree]
        module.body.append(holder)
    else:
        module.body.append(tree)
    pending = [compile(module, source.path, "exec")]
    while pending:
        yield (code := pending.pop())
        pending += [constant for constant in code.co_consts if isinstance(constant, CodeType)]


@functools.cache
def _live_functions() -> dict[tuple[str, str, int], list[FunctionType]]:
    """Returns every function in this process by where it is defined, however it is wrapped."""
    found: dict[tuple[str, str, int], list[FunctionType]] = {}
    gc.unfreeze()  # `get_objects` leaves out what is frozen.
    for value in gc.get_objects():
        if type(value) is FunctionType:
            code = value.__code__
            key = (code.co_filename, code.co_qualname, code.co_firstlineno)
            found.setdefault(key, []).append(value)
    return found
