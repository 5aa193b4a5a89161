"""The `when` of a known entry: a Python expression that is interpreted here and runs no code."""

import ast
import functools
import math
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from torch_parity.errors import did_you_mean

CASE_FACTS = (
    "api", "args", "inputs", "tensors", "given", "mode", "no_grad", "calls", "method", "meta",
    "groups", "steps", "metrics", "rates", "gradients", "case", "variant",
)  # fmt: skip
TENSOR_FACTS = (
    "shape", "ndim", "numel", "dtype", "layout", "device", "strides", "is_floating", "is_complex",
    "is_contiguous", "requires_grad", "has_nan", "has_inf", "min", "max", "values", "grad",
    # Of a parameter group, and of a module or function that is an option.
    "params", "options", "added_after", "api",
)  # fmt: skip


class Facts:
    """The only objects whose attributes a condition can read."""

    def fact(self, name: str) -> object:
        raise NotImplementedError


def _listed(value: object) -> list[object]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


_BUILTINS: dict[str, object] = {
    **{f.__name__: f for f in (abs, all, any, len, max, min, range, set, sum, zip)},
    "listed": _listed,
    "is_tensor": lambda value: isinstance(value, Facts) and value.fact("shape") is not None,
    "kind": lambda value: type(value).__name__,
    "inf": math.inf,
}
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.USub: operator.neg,
    ast.Not: operator.not_, ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt,
    ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge, ast.Is: operator.is_,
    ast.IsNot: operator.is_not, ast.In: lambda a, b: a in b, ast.NotIn: lambda a, b: a not in b,
}  # fmt: skip
_SYNTAX = (
    ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.List, ast.Tuple, ast.Call,
    ast.BoolOp, ast.And, ast.Or, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.GeneratorExp,
    ast.ListComp, ast.comprehension, ast.Load, ast.Store, *_OPERATORS,
)  # fmt: skip


@functools.cache
def parse_condition(text: str) -> ast.expr:
    try:
        tree = ast.parse(f"({text}\n)", mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"not a Python expression: {error.msg}") from None
    nodes = list(ast.walk(tree))
    bound = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = (*CASE_FACTS, *_BUILTINS, *bound)
    for node in nodes:
        if not isinstance(node, _SYNTAX):
            raise ValueError(f"a condition cannot use {type(node).__name__}")
        if isinstance(node, ast.Name) and node.id not in names:
            raise ValueError(f"unknown name '{node.id}'{did_you_mean(node.id, names)}")
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) not in _BUILTINS:
            raise ValueError(f"a condition cannot call {ast.unparse(node.func)}")
        if isinstance(node, ast.Attribute) and node.attr not in TENSOR_FACTS:
            owner = ast.unparse(node.value)
            if owner != "args" and not owner.endswith(".options"):
                raise ValueError(
                    f"unknown fact '{node.attr}'{did_you_mean(node.attr, TENSOR_FACTS)}"
                )
    return tree


def holds(text: str, facts: Mapping[str, object]) -> bool:
    """False also where it makes no sense for this case, as `len(None)` does."""
    try:
        return bool(_evaluate(parse_condition(text), {**_BUILTINS, **facts}))
    except (TypeError, ValueError, LookupError, ArithmeticError):
        return False


def _evaluate(node: ast.expr | None, names: dict[str, Any]) -> Any:
    match node:
        case None:
            return None
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names[name]
        case ast.Attribute(owner, name):
            if not isinstance(facts := _evaluate(owner, names), Facts):
                raise TypeError
            return facts.fact(name)
        case ast.Subscript(owner, index):
            return _evaluate(owner, names)[_evaluate(index, names)]
        case ast.Slice(lower, upper, step):
            return slice(*(_evaluate(part, names) for part in (lower, upper, step)))
        case ast.List(items) | ast.Tuple(items):
            return [_evaluate(item, names) for item in items]
        case ast.Call(function, arguments):
            return _evaluate(function, names)(*(_evaluate(a, names) for a in arguments))
        case ast.BoolOp(kind, operands):
            for operand in operands:
                result = _evaluate(operand, names)
                if bool(result) == isinstance(kind, ast.Or):
                    break
            return result
        case ast.BinOp(left, binary, right):
            return _OPERATORS[type(binary)](_evaluate(left, names), _evaluate(right, names))
        case ast.UnaryOp(unary, operand):
            return _OPERATORS[type(unary)](_evaluate(operand, names))
        case ast.Compare(left, comparisons, rights):
            values = [_evaluate(part, names) for part in (left, *rights)]
            pairs = zip(comparisons, values, values[1:], strict=False)
            return all(_OPERATORS[type(comparison)](a, b) for comparison, a, b in pairs)
        case ast.IfExp(test, body, otherwise):
            return _evaluate(body if _evaluate(test, names) else otherwise, names)
        case ast.GeneratorExp(item, loops) | ast.ListComp(item, loops):
            return [_evaluate(item, scope) for scope in _scopes(loops, names)]
    raise TypeError


def _scopes(loops: list[ast.comprehension], names: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if not loops:
        yield names
        return
    target = loops[0].target
    for item in _evaluate(loops[0].iter, names):
        pairs = (
            zip(target.elts, item, strict=True)
            if isinstance(target, ast.Tuple)
            else [(target, item)]
        )
        scope = names | {ast.unparse(name): value for name, value in pairs}
        if all(_evaluate(test, scope) for test in loops[0].ifs):
            yield from _scopes(loops[1:], scope)
