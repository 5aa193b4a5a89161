"""The two kinds of port. They are like functions and modules, but run the user's own code."""

import functools
from collections.abc import Collection, Iterable
from dataclasses import replace

from torch_parity.cases.case import Argument, Case, Operand
from torch_parity.cases.option_variants import Option
from torch_parity.check.values import Comparison
from torch_parity.frontends.catalog import Catalog
from torch_parity.harness.adapters import Adapter, signature_adapter
from torch_parity.harness.sides import Pair
from torch_parity.kinds.function import FunctionKind
from torch_parity.kinds.kind import Kind
from torch_parity.kinds.module import MODULE, ModuleKind
from torch_parity.spec.keys import Domains, values_in
from torch_parity.spec.model import Traits, WrittenCase
from torch_parity.spec.values import FunctionValue, GeneratorValue, ModuleValue
from torch_parity.support.errors import ParityError

LAYER_UNIT = "layers"


class _PortKind(Kind):
    """What both kinds of port do differently from the kind that they resemble."""

    calls_api = False
    # A port need not refuse nonsense as its Python does.
    sweeps_stated_values_only = True

    def validate(self, written: WrittenCase, catalog: Catalog) -> None:
        port = written.spec.port
        assert port is not None
        port.require_files()
        if written.model.checkpoint:
            port.require_file(written.model.checkpoint, written.raw.at("checkpoint"))
        for form, raw in values_in(written.raw):
            if isinstance(form, ModuleValue | FunctionValue | GeneratorValue):
                raise ParityError("a port takes tensors and plain values only", raw.start)

    def shared_domains(self, written: WrittenCase, traits: Traits) -> Domains:
        return written.spec.model.domains

    def options(self, case: Case, domains: dict[str, list[Argument]]) -> list[Option]:
        return [Option(name, "options", None, values) for name, values in domains.items()]

    def units(self, written: WrittenCase, catalog: Catalog) -> Iterable[str]:
        return ()

    def written_operands(self, case: Case) -> Collection[Operand]:
        return case.operands  # Nothing says which of them the user's code writes to.


class PortFunctionKind(_PortKind, FunctionKind):
    """A user's function, with a C++ `function`."""

    name = "port function"
    noun = "a port of a function"


class PortModuleKind(_PortKind, ModuleKind):
    """A user's module, with a C++ `type`."""

    name = "port module"
    noun = "a port of a module"
    keys = ModuleKind.keys - {"constructor", "method", "trained", "reset"} | {"checkpoint"}

    def units(self, written: WrittenCase, catalog: Catalog) -> Iterable[str]:
        return [LAYER_UNIT]

    def adapters(self, written: WrittenCase, catalog: Catalog) -> Iterable[Adapter]:
        return _layer_adapters(catalog)

    def compare(self, comparison: Comparison, case: Case, pair: Pair) -> None:
        """PortSides has left both sides with the same names."""
        python, cpp = pair.python, pair.cpp
        if python.changed is not None and cpp.changed is not None and (cpp.buffers or cpp.changed):
            comparison.compared.append("state")
            comparison.values("state", "final buffers", python.buffers, cpp.buffers)
            comparison.values("state", "final parameters", python.changed, cpp.changed)


PORT_FUNCTION = PortFunctionKind()
PORT_MODULE = PortModuleKind()


@functools.cache
def describers(catalog: Catalog) -> dict[str, Adapter]:
    """Returns the adapter that reads a built-in layer's options, by the layer's C++ type."""
    return {
        f"{s.name}Impl": Adapter(
            f"options of {s.name}",
            LAYER_UNIT,
            "adapters/layer_options.j2",
            {"owner": f"{s.name}Impl", "fields": [field.name for field in s.options.fields]},
        )
        for s in catalog.all_signatures()
        if s.template == MODULE.name and s.form == "constructor" and s.options
    }


@functools.cache
def _layer_adapters(catalog: Catalog) -> list[Adapter]:
    """A port's own C++ builds its layers, so these only call and describe them."""
    members = (s for s in catalog.all_signatures() if s.form == "member")
    calls = (signature_adapter(s) for s in members if s.callee.startswith("forward"))
    return [*(replace(call, unit=LAYER_UNIT) for call in calls), *describers(catalog).values()]
