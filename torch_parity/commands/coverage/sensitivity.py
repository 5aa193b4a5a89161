"""Whether a case would fail were C++ to ignore an option. It is really withheld to find out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from torch_parity.cases.case import Case, ModuleArgument
from torch_parity.commands.coverage.model import OptionCoverage
from torch_parity.check.checker import Runner
from torch_parity.frontends.python import parameters_of, supported_apis


def sets(case: Case, option: OptionCoverage) -> bool:
    return _held(case, option) is not None


def fails_without(runner: Runner, case: Case, option: OptionCoverage) -> bool:
    """`case` passes the gate as it is."""
    held = _held(case, option)
    if held is None:
        return False
    named, holder = held
    values = getattr(named, holder)
    if repr(values[option.name]) == option.python_default and not option.default_differs:
        return False
    rest = {name: value for name, value in values.items() if name != option.name}
    # C++ cannot be called without what it requires, so that is given another value instead.
    # A snippet requires all of its options.
    stand_ins = [] if case.snippets else [rest]
    stand_ins += (rest | {option.name: other} for other in _others(values[option.name]))
    changes: list[dict[str, Any]] = [{holder: stand_in} for stand_in in stand_ins]
    altered = (replace(named, **change) for change in changes)
    cpp_case = next(filter(runner.sides.cpp_can_express, altered), None)
    if cpp_case is None:
        return False
    result = runner.run(case, cpp_case)
    return result.fails_gate and result.status != "error"


def _held(case: Case, option: OptionCoverage) -> tuple[Case, Any] | None:
    """The case with the option passed by name, and the field that holds it."""
    if case.snippets:
        return (case, "options") if not option.member and option.name in case.options else None
    if case.meta:
        return None
    holder = "call" if option.member == "forward" else "options"
    if option.member != (case.method if holder == "call" else case.constructor or ""):
        return None
    if option.name in getattr(case, holder):
        return case, holder
    if holder == "options" and supported_apis()[case.api] != "function":
        return None
    names = [p.name for p in parameters_of(case.api, option.member) or () if p.positional]
    if option.name not in names[: len(case.inputs)]:
        return None
    position = names.index(option.name)
    moved = dict(zip(names[position:], case.inputs[position:], strict=False))
    changes: dict[str, Any] = {
        "inputs": case.inputs[:position],
        holder: moved | getattr(case, holder),
    }
    return replace(case, **changes), holder


def _others(value: Any) -> Iterator[Any]:
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        yield value + 1 if isinstance(value, int) else value / 2 + 0.125
    elif isinstance(value, str):
        yield from (other for other in ("relu", "tanh") if other != value)
    elif isinstance(value, list | tuple) and value:
        yield from ([*value[:-1], other] for other in _others(value[-1]))
    elif isinstance(value, ModuleArgument):
        for name, option in reversed(value.options.items()):
            yield from (replace(value, options=value.options | {name: o}) for o in _others(option))
