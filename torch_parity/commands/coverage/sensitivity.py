"""Whether a case would fail were C++ to ignore an option. It is really withheld to find out."""

from collections.abc import Iterator
from dataclasses import replace

from torch_parity.cases.case import Argument, Case, Holder, ModuleArgument
from torch_parity.commands.coverage.model import OptionCoverage
from torch_parity.run.execution import Execution


def sets(case: Case, option: OptionCoverage) -> bool:
    """Whether a case gives this option a value, by name or by position."""
    return _held(case, option) is not None


def fails_without(execution: Execution, case: Case, option: OptionCoverage) -> bool:
    """Whether a case that passes the gate fails once C++ is not given the option's value."""
    if (held := _held(case, option)) is None:
        return False
    named, holder = held
    values = named.named(holder)
    if repr(values[option.name]) == option.python_default and not option.default_differs:
        return False
    rest = {name: value for name, value in values.items() if name != option.name}
    # C++ cannot be called without what it requires, so that is given another value instead.
    # A snippet requires all of its options.
    stand_ins = [rest] if case.kind.calls_api else []
    stand_ins += (rest | {option.name: other} for other in _others(values[option.name]))
    altered = (named.changed(**{holder: stand_in}) for stand_in in stand_ins)
    if (cpp_case := next(filter(execution.suite.cpp_can_express, altered), None)) is None:
        return False
    result = execution.checker.run(case, cpp_case)
    return result.fails_gate and result.status != "error"


def _held(case: Case, option: OptionCoverage) -> tuple[Case, Holder] | None:
    """The case with the option passed by name, and the field that holds it."""
    member = next((m for m in case.kind.members(case.keys) if m.name == option.member), None)
    if member is None or case.meta:
        return None
    named = case.named(member.holder)
    if option.name in named:
        return case, member.holder
    names = [p.name for p in case.kind.parameters(case.api, member.name) or () if p.positional]
    if not member.takes_inputs or option.name not in names[: len(case.inputs)]:
        return None
    position = names.index(option.name)
    moved = dict(zip(names[position:], case.inputs[position:], strict=False))
    fewer = case.changed(inputs=case.inputs[:position])
    return fewer.changed(**{member.holder: moved | named}), member.holder


def _others(value: Argument) -> Iterator[Argument]:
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
