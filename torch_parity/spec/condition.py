"""The `when` of a known entry: a Python expression that is interpreted here and runs no code."""

import ast
import functools
import math
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from torch_parity.spec.keys import ARGUMENT_KEYS, CALL_KEYS
from torch_parity.spec.reading import MAX_DEPTH
from torch_parity.support.errors import did_you_mean

MAX_CHARACTERS = 10_000
MAX_STEPS = 1_000_000
"""Per case. A step is an operation, or an element that one reads or makes."""
_STEPS_PER_TENSOR_VALUE = 100

CASE_FACTS = (
    "api", "case", "variant", "args", "given", "tensors", "meta", *ARGUMENT_KEYS, *CALL_KEYS,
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
        """Returns the value of one attribute."""
        raise NotImplementedError


class TooCostly(Exception):
    """A condition has used up its steps."""


class _Meter:
    """Is told of work before it is done."""

    def __init__(self) -> None:
        self.allowed, self._spent = MAX_STEPS, 0

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > self.allowed:
            raise TooCostly(f"it takes more than the limit of {MAX_STEPS:,} steps")

    def apply(self, function: Callable[..., object], *operands: object) -> Any:
        weights = [self._read(operand) for operand in operands]
        if function is operator.mul:
            for times, other, weight in zip(operands, operands[::-1], weights[::-1], strict=True):
                if isinstance(times, int) and isinstance(other, str | list | tuple):
                    self.spend(max(times, 0) * weight)
        elif function is operator.mod and isinstance(operands[0], str):
            raise TypeError  # Formatting can make text of any length.
        elif function is sum and len(operands) > 1 and isinstance(operands[1], list):
            self.spend(weights[0] ** 2)
        result = function(*operands)
        return list(result) if isinstance(result, zip) else result

    def _read(self, value: object) -> int:
        before = self._spent
        if isinstance(value, str | range):
            self.spend(len(value[: self.allowed + 1]))
        elif isinstance(value, int):
            self.spend((value.bit_length() // 64) ** 2)
        elif isinstance(value, list | tuple | set):
            self.spend(len(value))
            for item in value:
                self._read(item)
        return self._spent - before


def _listed(value: object) -> list[object]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


_BUILTINS: dict[str, object] = {
    **{f.__name__: f for f in (abs, all, any, len, max, min, range, set, sum, zip)},
    "listed": _listed,
    "is_tensor": lambda value: isinstance(value, Facts) and value.fact("shape") is not None,
    "kind": lambda value: type(value).__name__,
    "inf": math.inf,
}
_OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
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
_SENSELESS = (TypeError, ValueError, LookupError, ArithmeticError)


@functools.cache
def parse_condition(text: str) -> ast.expr:
    """Parses a condition. Raises ValueError for what a condition may not contain."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"longer than the limit of {MAX_CHARACTERS:,} characters")
    try:
        tree = ast.parse(f"({text}\n)", mode="eval").body
        _limit_depth(tree, MAX_DEPTH)
    except SyntaxError as error:
        raise ValueError(f"not a Python expression: {error.msg}") from None
    except (MemoryError, RecursionError):
        raise ValueError(f"nested deeper than the limit of {MAX_DEPTH}") from None
    nodes = list(ast.walk(tree))
    bound = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = (*CASE_FACTS, *_BUILTINS, *bound)
    # Names first: in `arg.dim`, the fault is `arg`.
    for node in sorted(nodes, key=lambda node: not isinstance(node, ast.Name)):
        if not isinstance(node, _SYNTAX):
            raise ValueError(f"a condition cannot use {type(node).__name__}")
        if isinstance(node, ast.Constant) and isinstance(node.value, bytes):
            raise ValueError("a condition cannot use bytes")
        if isinstance(node, ast.Name) and node.id not in names:
            raise ValueError(f"unknown name '{node.id}'{did_you_mean(node.id, names)}")
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) not in _BUILTINS:
            raise ValueError(f"a condition cannot call {ast.unparse(node.func)}")
        if isinstance(node, ast.Attribute) and node.attr not in TENSOR_FACTS:
            owner = ast.unparse(node.value)
            if owner not in ("args", "options", "call") and not owner.endswith(".options"):
                suggestion = did_you_mean(node.attr, TENSOR_FACTS)
                raise ValueError(f"unknown fact '{node.attr}'{suggestion}")
    _try_constant_parts(nodes)
    return tree


def _limit_depth(node: ast.AST, levels: int) -> None:
    if levels <= 0:
        raise RecursionError
    loops = len(getattr(node, "generators", ()))  # Each is inside the one before it.
    for child in ast.iter_child_nodes(node):
        _limit_depth(child, levels - 1 - loops)


def _try_constant_parts(nodes: list[ast.AST]) -> None:
    """What is too costly for every case is refused when it is read."""
    meter = _Meter()
    for node in nodes:
        if isinstance(node, ast.Call | ast.BinOp | ast.ListComp | ast.GeneratorExp):
            try:
                with suppress(*_SENSELESS):
                    meter.apply(bool, _evaluate(node, _BUILTINS, meter))
            except TooCostly as error:
                raise ValueError(str(error)) from None


def arguments_in(condition: str) -> Iterator[str]:
    """Yields the names of the arguments that a condition asks about."""
    for node in ast.walk(parse_condition(condition)):
        match node:
            case ast.Attribute(ast.Name("args" | "options" | "call"), name):
                yield name
            case ast.Compare(ast.Constant(str(name)), [_], [ast.Name("given")]):
                yield name


def compared_texts(condition: str) -> Iterator[tuple[str, str]]:
    """Yields each text that is tested for equality with a fact, after the fact's name.

    `t.dtype in ('float', 'double')` gives ("dtype", "float") and ("dtype", "double").
    """
    for node in ast.walk(parse_condition(condition)):
        if not isinstance(node, ast.Compare):
            continue
        for left, test, right in zip(
            [node.left, *node.comparators], node.ops, node.comparators, strict=False
        ):
            if isinstance(test, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple):
                pairs = [(left, item) for item in right.elts]
            else:
                is_equality = isinstance(test, ast.Eq | ast.NotEq)
                pairs = [(left, right), (right, left)] if is_equality else []
            for fact, value in pairs:
                match fact, value:
                    case (
                        ast.Attribute(attr=name) | ast.Call(ast.Name(name)),
                        ast.Constant(str(text)),
                    ):
                        yield name, text
                    case ast.Name(name), ast.Constant(str(text)):
                        yield f"the {name}", text


def holds(text: str, facts: Mapping[str, object]) -> bool:
    """Evaluates a condition, or raises TooCostly. Nonsense such as `len(None)` is false."""
    try:
        return bool(_evaluate(parse_condition(text), {**_BUILTINS, **facts}, _Meter()))
    except _SENSELESS:
        return False


def _evaluate(node: ast.expr | None, names: Mapping[str, object], meter: _Meter) -> Any:
    def value_of(part: ast.expr | None) -> Any:
        return _evaluate(part, names, meter)

    meter.spend(1)
    match node:
        case None:
            return None
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names[name]
        case ast.Attribute(owner, name):
            if not isinstance(facts := value_of(owner), Facts):
                raise TypeError
            fact = facts.fact(name)
            if name == "values" and isinstance(fact, list):  # A large tensor is no fault of ours.
                meter.allowed = max(meter.allowed, MAX_STEPS + len(fact) * _STEPS_PER_TENSOR_VALUE)
                meter.spend(len(fact))
            return fact
        case ast.Subscript(owner, index):
            whole, key = value_of(owner), value_of(index)
            return meter.apply(operator.getitem, whole, key) if type(key) is slice else whole[key]
        case ast.Slice(lower, upper, step):
            return slice(*map(value_of, (lower, upper, step)))
        case ast.List(items) | ast.Tuple(items):
            return [value_of(item) for item in items]
        case ast.Call(function, arguments):
            return meter.apply(value_of(function), *map(value_of, arguments))
        case ast.BoolOp(kind, operands):
            for operand in operands:
                result = value_of(operand)
                if bool(result) == isinstance(kind, ast.Or):
                    break
            return result
        case ast.BinOp(left, binary, right):
            return meter.apply(_OPERATORS[type(binary)], value_of(left), value_of(right))
        case ast.UnaryOp(unary, operand):
            return _OPERATORS[type(unary)](value_of(operand))
        case ast.Compare(left, comparisons, rights):
            values = [value_of(part) for part in (left, *rights)]
            pairs = zip(comparisons, values, values[1:], strict=False)
            return all(meter.apply(_OPERATORS[type(op)], a, b) for op, a, b in pairs)
        case ast.IfExp(test, body, otherwise):
            return value_of(body if value_of(test) else otherwise)
        case ast.GeneratorExp(item, loops) | ast.ListComp(item, loops):
            return [_evaluate(item, scope, meter) for scope in _scopes(loops, names, meter)]
    raise TypeError


def _scopes(
    loops: list[ast.comprehension], names: Mapping[str, object], meter: _Meter
) -> Iterator[Mapping[str, object]]:
    if not loops:
        yield names
        return
    target = loops[0].target
    is_tuple = isinstance(target, ast.Tuple)
    bound = [getattr(name, "id", "") for name in getattr(target, "elts", [target])]
    for item in meter.apply(list, _evaluate(loops[0].iter, names, meter)):
        scope = {**names, **dict(zip(bound, item if is_tuple else [item], strict=True))}
        if all(_evaluate(test, scope, meter) for test in loops[0].ifs):
            yield from _scopes(loops[1:], scope, meter)
