"""The mutation operators for Python."""

import ast
import copy
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from .mutant import Mutant, Namer, describe_change
from .python_functions import Function, cloned
from .python_rules import excuse_for

_Node = TypeVar("_Node", bound=ast.AST)

_COMPARISONS: dict[type[ast.cmpop], tuple[type[ast.cmpop], str, str]] = {
    ast.Lt: (ast.LtE, "<", "<="),
    ast.LtE: (ast.Lt, "<=", "<"),
    ast.Gt: (ast.GtE, ">", ">="),
    ast.GtE: (ast.Gt, ">=", ">"),
    ast.Eq: (ast.NotEq, "==", "!="),
    ast.NotEq: (ast.Eq, "!=", "=="),
    ast.Is: (ast.IsNot, "is", "is not"),
    ast.IsNot: (ast.Is, "is not", "is"),
    ast.In: (ast.NotIn, "in", "not in"),
    ast.NotIn: (ast.In, "not in", "in"),
}
_ARITHMETIC: dict[type[ast.operator], tuple[type[ast.operator], str, str]] = {
    ast.Add: (ast.Sub, "+", "-"),
    ast.Sub: (ast.Add, "-", "+"),
    ast.Mult: (ast.Div, "*", "/"),
    ast.Div: (ast.Mult, "/", "*"),
    ast.FloorDiv: (ast.Mult, "//", "*"),
    ast.Mod: (ast.FloorDiv, "%", "//"),
    ast.Pow: (ast.Mult, "**", "*"),
}


@dataclass(frozen=True, eq=False)
class PythonMutant(Mutant):
    """Replaces one node of a function's syntax tree."""

    function: Function
    node: ast.AST
    replacement: ast.AST
    statement: ast.stmt | None
    """The innermost statement that holds the node. None for a default."""

    def tree(self) -> ast.FunctionDef:
        """Returns a copy of the function with the change made."""
        tree, node, replacement = cloned((self.function.tree, self.node, self.replacement))

        class Replacer(ast.NodeTransformer):
            def visit(self, visited: ast.AST) -> ast.AST:
                if visited is node:
                    return ast.copy_location(replacement, node)
                return self.generic_visit(visited)

        Replacer().visit(tree)
        return ast.fix_missing_locations(tree)

    def excuse(self) -> str:
        return self._excuse

    @cached_property
    def _excuse(self) -> str:
        return excuse_for(self.function, self.tree())


class _Edit(NamedTuple):
    operator: str
    node: ast.AST
    replacement: ast.AST
    before: str
    after: str


def python_mutants(functions: Iterable[Function]) -> Iterator[PythonMutant]:
    """Yields every mutant of these functions."""
    namers: dict[str, Namer] = {}
    for function in functions:
        namer = namers.setdefault(function.file, Namer(function.file))
        bindings = _bindings(function.tree)
        for node, statement in _sites(function.tree):
            for edit in _edits(node, bindings):
                change = describe_change(edit.before, edit.after)
                yield PythonMutant(
                    id=namer.id_of(function.name, change),
                    side="python",
                    line=getattr(edit.node, "lineno", function.tree.lineno),
                    operator=edit.operator,
                    change=change,
                    function=function,
                    node=edit.node,
                    replacement=edit.replacement,
                    statement=statement,
                )


def _sites(tree: ast.FunctionDef) -> Iterator[tuple[ast.AST, ast.stmt | None]]:
    """Yields each node that may be changed, with the statement that holds it."""
    inner = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    last = tree.body[-1]
    if isinstance(last, ast.Return) and isinstance(last.value, ast.Name) and last.value.id in inner:
        # A decorator or factory has run by the time that torch is imported; its result has not.
        yield from _below(inner[last.value.id], last)
        return
    for default in filter(None, [*tree.args.defaults, *tree.args.kw_defaults]):
        yield from ((node, None) for node in ast.walk(default) if isinstance(node, ast.Constant))
    yield from _below(tree, tree)


def _below(node: ast.AST, statement: ast.stmt) -> Iterator[tuple[ast.AST, ast.stmt]]:
    children = node.body if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node)
    for child in children:
        is_docstring = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
        is_annotation = isinstance(node, ast.AnnAssign) and child is node.annotation
        if not (is_docstring or is_annotation or isinstance(child, ast.JoinedStr)):
            holder = child if isinstance(child, ast.stmt) else statement
            yield child, holder
            yield from _below(child, holder)


def _bindings(tree: ast.FunctionDef) -> Counter[str]:
    """Counts how often each local name is given a value."""
    nodes = list(ast.walk(tree))
    stored = (n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return Counter([*stored, *(n.arg for n in nodes if isinstance(n, ast.arg))])


def _edits(node: ast.AST, bindings: Counter[str]) -> Iterator[_Edit]:
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                other, before, after = _COMPARISONS[type(op)]
                swapped = _with(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
                yield _Edit("comparison", node, swapped, before, after)
        case ast.BinOp(op=sign) | ast.AugAssign(op=sign) if type(sign) in _ARITHMETIC:
            other_sign, before, after = _ARITHMETIC[type(sign)]
            yield _Edit("arithmetic", node, _with(node, op=other_sign()), before, after)
        case ast.BoolOp(op=ast.And()):
            yield _Edit("and/or", node, _with(node, op=ast.Or()), "and", "or")
        case ast.BoolOp(op=ast.Or()):
            yield _Edit("and/or", node, _with(node, op=ast.And()), "or", "and")
        case ast.UnaryOp(op=ast.Not() | ast.USub() as unary, operand=operand):
            before = "not" if isinstance(unary, ast.Not) else "-"
            yield _Edit("dropped operator", node, operand, before, "")
        case ast.If(test=test) | ast.IfExp(test=test) | ast.While(test=test):
            # For these, another operator already makes the same mutant.
            if not isinstance(test, ast.UnaryOp) and not _is_equality(test):
                negated = ast.UnaryOp(ast.Not(), test)
                yield _Edit("negated condition", test, negated, "if", "if not")
        case ast.Constant(value=value) if (changed := _other_constant(value)) is not None:
            yield _Edit("constant", node, ast.Constant(changed), repr(value), repr(changed))
        case ast.Call():
            yield from _call_edits(node)
    if isinstance(node, ast.stmt) and _can_be_dropped(node, bindings):
        yield _Edit("dropped statement", node, ast.Pass(), _head(node), "")


def _call_edits(call: ast.Call) -> Iterator[_Edit]:
    for index in range(len(call.args) - 1):
        first, second = pair = call.args[index : index + 2]
        left, right = map(ast.unparse, pair)
        if left != right and not any(isinstance(argument, ast.Starred) for argument in pair):
            swapped = _with(call, args=[*call.args[:index], second, first, *call.args[index + 2 :]])
            yield _Edit("swapped arguments", call, swapped, f"{left}, {right}", f"{right}, {left}")
    for keyword in call.keywords:
        without = _with(call, keywords=[other for other in call.keywords if other is not keyword])
        before = f"{keyword.arg}=" if keyword.arg else ast.unparse(keyword)
        yield _Edit("dropped argument", call, without, before, "")


def _with(node: _Node, **fields: object) -> _Node:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _is_equality(test: ast.expr) -> bool:
    if not isinstance(test, ast.Compare) or len(test.ops) > 1:
        return False
    return not isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)


def _other_constant(value: object) -> bool | float | str | None:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    # Text with spaces is a message.
    return f"{value}x" if isinstance(value, str) and value.isidentifier() else None


def _can_be_dropped(statement: ast.stmt, bindings: Counter[str]) -> bool:
    """Dropping a name's only assignment is left out: any call at all would show the NameError."""
    if isinstance(statement, ast.Assign):
        names = [n for target in statement.targets for n in ast.walk(target)]
        stored = [n.id for n in names if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        return all(bindings[name] > 1 for name in stored)
    droppable = ast.Expr | ast.AugAssign | ast.Raise | ast.Assert | ast.Break | ast.Continue
    return isinstance(statement, droppable)


def _head(statement: ast.stmt) -> str:
    """Returns the start of a statement, which is enough to recognise it."""
    head, bracket, _ = ast.unparse(statement).partition("(")
    return f"{head}(...)" if bracket else head
