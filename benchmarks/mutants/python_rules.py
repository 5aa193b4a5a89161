"""The rules that excuse a Python mutant.

Each rule removes from a function what no shared call can reach or observe. A mutant is excused if
the original and the mutated function are then the same.
"""

import ast
import functools
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from .python_functions import Function, cloned

_EXITS = ast.Return | ast.Raise | ast.Continue | ast.Break
_MESSAGE_NAME = re.compile(r"(\w+_)?(msg|message)|why_not_\w+")
_NOT_BEHAVIOUR = re.compile(r"warnings\.warn|torch\._C\._log_api_usage_once")
_CHECKS = re.compile(r"torch\._(check\w*|assert)")
_UNKNOWN_NAME = re.compile(
    r"not a valid value for reduction|' is not valid'|mode ((has to|must) be one of|to be)"
    r"|Un(known|supported) nonlinearity|' is unknown!'|Invalid padding string|Mode .* not supported"
    r"|activation should be relu/gelu"
)
_NEVER_RAISED = re.compile(
    r"^NotImplementedError$|unexpectedly None|must (not )?be None( when|'\))|API has changed"
    r"|Expected (grad_scale|per_device_and_dtype_grads|offset)|before Module\.__init__"
    r"|Unrecognized RNN mode|mode must be RNN_TANH|must be a leaf tensor"
)
# TransformerEncoder and TransformerDecoder set this themselves when they see a causal mask.
_SET_BY_TORCH = re.compile(r"\w*is_causal")


_TYPE_REASON = "it only refuses a type, which C++ refuses when it compiles"


@dataclass(frozen=True)
class _Rule:
    reason: str
    simplify: Callable[[ast.AST], ast.AST]
    """Returns what stands for a node, whose children are simplified already."""


def excuse_for(function: Function, mutated: ast.FunctionDef) -> str:
    """Returns the reason of the first rule that makes a mutant equal to its original, or "".

    It changes `mutated`.
    """
    for rule, original in _simplifications(function):
        _Simplifier(rule).generic_visit(mutated)
        if ast.dump(mutated) == original:
            return rule.reason
    return ""


@functools.cache
def _simplifications(function: Function) -> list[tuple[_Rule, str]]:
    """Returns each rule that changes a function, with what is left after it and those before."""
    tree = cloned(function.tree)
    steps, before = [], ast.dump(tree)
    for rule in _rules(function.tree, function.absent_options):
        _Simplifier(rule).generic_visit(tree)
        if (after := ast.dump(tree)) != before:
            steps.append((rule, before := after))
    return steps


def _rules(function: ast.FunctionDef, absent_options: Mapping[str, object]) -> Iterator[_Rule]:
    yield _Rule(
        "it only refuses an unknown name, where C++ takes an enum", _without_raises(_UNKNOWN_NAME)
    )
    yield _Rule(
        "it only reports a state that no call can bring about", _without_raises(_NEVER_RAISED)
    )
    yield _Rule(_TYPE_REASON, _without_type_errors)
    yield _Rule("it changes only a message, a warning or a log entry", _without_messages)
    yield _Rule(
        "only `__torch_function__` dispatch reaches it",
        _assuming({r"([\w.]+\.)?has_torch_function\w*\(.*\)": False}),
    )
    yield _Rule(
        "only TorchScript, tracing, compilation or export reaches it",
        _assuming(
            {
                r"[\w.]*(is_scripting|is_tracing|is_\w*compiling|is_exporting)\(\)": False,
                r"torch\._C\._get_tracing_state\(\)|self\._compiled_call_impl": None,
            }
        ),
    )
    yield _Rule("only Python's hooks on modules and optimizers reach it", _without_hooks)
    yield _Rule(
        "only another device or a nested tensor reaches it",
        _assuming(
            {r"[\w.]+\.is_(cuda|mps|xpu|nested)|[\w.]+\.device\.type == '(cuda|mps|xpu)'": False}
        ),
    )
    yield _Rule("only an option that C++ lacks reaches it", _at_defaults(function, absent_options))
    yield _Rule(
        "only the attention fast path reaches it, which needs `batch_first`, and C++ lacks that",
        _assuming(
            {
                r"why_not_\w*fast_path": True,
                r"self\.use_nested_tensor|\w+\.self_attn\.batch_first": False,
            }
        ),
    )
    yield _Rule(
        "only a tensor as a rate or a beta reaches it, and C++ takes numbers",
        _assuming({r"isinstance\((lr|beta[12]|betas\[\d\]), (torch\.)?Tensor\)": False}),
    )
    yield _Rule(
        "only Python's options for swapping or overwriting converted parameters reach it",
        _assuming({r"(p_)?should_use_swap_tensors": False, "p_should_use_set_data": True}),
    )
    yield _Rule(_TYPE_REASON, _without_type_checks)


class _Simplifier(ast.NodeTransformer):
    """Applies a rule, folds the conditions that become constant, and drops unreachable code."""

    def __init__(self, rule: _Rule) -> None:
        self._rule = rule

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        return _folded(self._rule.simplify(self.generic_visit(node)))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for name in ("body", "orelse"):
            if isinstance(block := getattr(node, name, None), list):
                setattr(node, name, list(_reachable(block)))
        return node


def _reachable(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in block:
        if not isinstance(statement, ast.Pass):
            yield statement
        if isinstance(statement, _EXITS):
            return


def _folded(node: ast.AST) -> ast.AST | list[ast.stmt]:
    match node:
        case ast.UnaryOp(op=ast.Not(), operand=ast.Constant(value=value)):
            return ast.Constant(not value)
        case ast.Compare(
            left=ast.Constant(value=value),
            ops=[ast.Is() | ast.IsNot() as op],
            comparators=[ast.Constant(value=other)],
        ):
            return ast.Constant((value is other) == isinstance(op, ast.Is))
        case ast.BoolOp(op=connective, values=operands):
            decisive = isinstance(connective, ast.Or)
            deciding = (True,) if decisive else (False, None)
            constants = [o.value for o in operands if isinstance(o, ast.Constant)]
            if any(constant is value for constant in constants for value in deciding):
                return ast.Constant(decisive)
            left = [o for o in operands if not _is_constant(o, truth=not decisive)]
            return ast.BoolOp(connective, left) if len(left) > 1 else (left or operands)[-1]
        case ast.If(test=ast.Constant(value=value)) | ast.IfExp(test=ast.Constant(value=value)):
            return node.body if value else node.orelse
        case ast.If(body=body, orelse=orelse) if _dumped(body) == _dumped(orelse):
            return body
    return node


def _is_constant(node: ast.AST, truth: bool) -> bool:
    return isinstance(node, ast.Constant) and bool(node.value) == truth


def _dumped(block: list[ast.stmt]) -> list[str]:
    return list(map(ast.dump, block))


def _assuming(values: Mapping[str, bool | None]) -> Callable[[ast.AST], ast.AST]:
    """Returns a rule that gives a value to each expression that matches a pattern."""

    def simplify(node: ast.AST) -> ast.AST:
        is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
        if is_read and isinstance(node, ast.Call | ast.Attribute | ast.Name | ast.Compare):
            code = node.id if isinstance(node, ast.Name) else ast.unparse(node)
            for pattern, value in values.items():
                if re.fullmatch(pattern, code):
                    return ast.Constant(value)
        return node

    return simplify


def _without_raises(message: re.Pattern[str]) -> Callable[[ast.AST], ast.AST]:
    """Returns a rule that drops each `raise` whose exception's source matches a pattern."""

    def simplify(node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Raise) and node.exc and message.search(ast.unparse(node.exc)):
            return ast.Pass()
        return node

    return simplify


def _without_type_errors(node: ast.AST) -> ast.AST:
    match node:
        case ast.If(test=test, body=[ast.Raise(exc=ast.Call(func=ast.Name(id="TypeError")))]):
            if any(map(_is_type_test, ast.walk(test))):
                return ast.If(ast.Constant(False), [], node.orelse)
    return node


def _without_messages(node: ast.AST) -> ast.AST:
    match node:
        case ast.Raise():
            return ast.Raise()
        case ast.Assert(test=test):
            return ast.Assert(test)
        case ast.Expr(value=ast.Call(func=func)) if _NOT_BEHAVIOUR.fullmatch(ast.unparse(func)):
            return ast.Pass()
        case ast.Call(func=func, args=[test, *_]) if _CHECKS.fullmatch(ast.unparse(func)):
            return ast.Call(func, [test], [])
        case ast.Assign(targets=[ast.Name(id=name)]) if _MESSAGE_NAME.fullmatch(name):
            return ast.Expr(ast.Name(f"set_{name}_text", ast.Load()))
    return node


def _without_hooks(node: ast.AST) -> ast.AST:
    """No hook is registered, so every collection of hooks is empty."""
    match node:
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
            return ast.Constant(False) if re.fullmatch(r"_\w+_hooks", name) else node
        case ast.For(iter=hooks) if re.fullmatch(
            r"(chain|False \.values|[(), ])+", ast.unparse(hooks)
        ):
            return ast.Pass()
    return node


def _at_defaults(
    function: ast.FunctionDef, absent_options: Mapping[str, object]
) -> Callable[[ast.AST], ast.AST]:
    """Returns a rule that puts the defaults in place of the options that C++ lacks."""
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    defaults = {
        name: default
        for name, default in absent_options.items()
        if default is None or isinstance(default, bool)
        if not _SET_BY_TORCH.fullmatch(name)
    }

    def simplify(node: ast.AST) -> ast.AST:
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name in defaults and name not in assigned:
                return ast.Constant(defaults[name])
            # `self.bias` is a tensor and not the option, so only flags that are off count here.
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Load()):
                return ast.Constant(False) if defaults.get(name) is False else node
            case ast.Subscript(
                value=ast.Name(id="group"), slice=ast.Constant(value=str(name)), ctx=ast.Load()
            ) if name in defaults:
                return ast.Constant(defaults[name])
            case ast.Call(keywords=keywords):
                node.keywords = [keyword for keyword in keywords if not is_default(keyword)]
        return node

    def is_default(keyword: ast.keyword) -> bool:
        value = keyword.value
        if keyword.arg is None:
            is_placement = isinstance(value, ast.Name) and value.id == "factory_kwargs"
            return is_placement and defaults.keys() >= {"device", "dtype"}
        return isinstance(value, ast.Constant) and defaults.get(keyword.arg, ...) is value.value

    return simplify


def _without_type_checks(node: ast.AST) -> ast.AST:
    match node:
        case ast.Assert(test=test) if _is_type_test(test):
            return ast.Pass()
        case ast.If(
            test=ast.UnaryOp(op=ast.Not(), operand=test), body=[ast.Raise()], orelse=orelse
        ) if _is_type_test(test):
            return ast.If(ast.Constant(False), [], orelse)
    return node


def _is_type_test(test: ast.AST) -> bool:
    return isinstance(test, ast.Call) and ast.unparse(test.func) in ("isinstance", "callable")
