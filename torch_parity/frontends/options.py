"""Each parameter of a Python API beside its C++ twin."""

from collections.abc import Iterator
from dataclasses import dataclass

from torch_parity.frontends.defaults import contradicts, is_required
from torch_parity.harness.binding import cpp_names
from torch_parity.frontends.catalog import Api, Catalog
from torch_parity.frontends.python import PythonParameter, parameters_of, supported_apis
from torch_parity.frontends.signature import Parameter, Signature


@dataclass(frozen=True)
class PairedOption:
    python: PythonParameter
    member: str
    """Empty for a function or a constructor, else `forward` or `from_pretrained`."""
    cpp: Parameter | None = None
    signature: Signature | None = None
    switch: str | None = None
    """The other C++ function that this option chooses."""

    @property
    def is_absent(self) -> bool:
        return self.cpp is None and self.switch is None

    @property
    def cpp_requires_it(self) -> bool:
        return bool(self.cpp and self.signature and is_required(self.signature, self.cpp))

    @property
    def default_differs(self) -> bool:
        if self.cpp is None or self.python.required or self.python.variadic:
            return False
        return self.cpp_requires_it or contradicts(self.python, self.cpp)


def paired_options(api: Api, catalog: Catalog) -> Iterator[PairedOption]:
    """Nothing for a container, or for a builtin, which has the schema's on both sides."""
    kind = supported_apis()[api.name]
    further = [s for name in api.traits.cpp.overloads for s in catalog.overloads(name)]
    members = {"": [*api.signatures, *further]}
    if kind == "module":
        members |= {
            m: catalog.overloads(f"{api.cpp_name}::{m}") for m in ("forward", "from_pretrained")
        }
    for member, signatures in members.items():
        parameters = parameters_of(api.name, member) if signatures else None
        if parameters and kind in ("optimizer", "scheduler"):
            parameters = parameters[1:]
        for parameter in parameters or ():
            if parameter.variadic and kind == "module":
                continue  # `Identity(*args)` takes anything and ignores it.
            twins = [
                PairedOption(parameter, member, twin, signature)
                for signature in signatures
                if (
                    twin := _twin(
                        parameter.name, signature, cpp_names(signature, parameters, api.traits.cpp)
                    )
                )
            ]
            unpaired = PairedOption(
                parameter, member, switch=api.traits.cpp.switch.get(parameter.name)
            )
            # An overload may lack the parameter altogether, which is a default too.
            can_be_omitted = len(twins) < len(signatures)
            best = min(twins, key=lambda twin: twin.default_differs, default=unpaired)
            yield (
                PairedOption(parameter, member, best.cpp)
                if can_be_omitted and best.cpp_requires_it
                else best
            )


def _twin(name: str, signature: Signature, names: dict[str, str]) -> Parameter | None:
    outputs = (p for p in signature.direct if p.is_out and name == "out")
    return signature.settable.get(names.get(name, "")) or next(outputs, None)
