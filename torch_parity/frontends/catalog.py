"""Pairs each Python API with the C++ signatures that stand for it."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from torch_parity.spec.model import Spec, Traits
from torch_parity.frontends.cpp import CppFrontend
from torch_parity.frontends.declarations import parse_parameters, plain_type
from torch_parity.frontends.signature import TENSOR_OPTIONS, Signature

USER_UNIT = "user-snippets"

_CPP_PREFIXES = (
    ("torch.Tensor.", "Tensor::"),
    ("torch.linalg.", "torch::linalg_"),
    ("torch.optim.lr_scheduler.", "torch::optim::"),
)
_UNITS = (
    ("torch.nn.functional.", "functionals"),
    ("torch.nn.init.", "training"),
    ("torch.nn.utils.", "training"),
    ("torch.autograd.", "training"),
    ("torch.optim.", "training"),
    ("torch.nn.", "modules"),
    ("", "tensor"),
)


@dataclass(frozen=True)
class Api:
    name: str
    traits: Traits
    cpp_name: str
    signatures: tuple[Signature, ...]
    """A function's overloads, or a class's constructor."""
    exists_in_cpp: bool


class Catalog:
    def __init__(self, frontend: CppFrontend, specs: Iterable[Spec]) -> None:
        self.frontend = frontend
        self._specs: dict[str, list[Spec]] = defaultdict(list)
        for spec in specs:
            self._specs[spec.api].append(spec)
        self.api = functools.cache(self._api)

    def specs_of(self, api: str) -> list[Spec]:
        return self._specs.get(api, [])

    def overloads(self, cpp_name: str) -> list[Signature]:
        return self.frontend.overloads.get(cpp_name, [])

    def all_signatures(self) -> Iterator[Signature]:
        """Every adapter that there is to emit, whatever the selection."""
        for overloads in self.frontend.overloads.values():
            yield from overloads
        yield from self.written_signatures()

    def written_signatures(self) -> Iterator[Signature]:
        for name in self._specs:
            yield from self._written_calls(name)

    def _api(self, name: str) -> Api:
        traits = _merged(self._specs.get(name, []))
        cpp_name = traits.cpp.name or default_cpp_name(name)
        signatures = (*self._written_calls(name), *self.overloads(cpp_name))
        return Api(
            name, traits, cpp_name, signatures, bool(signatures) or self.frontend.has(cpp_name)
        )

    def _written_calls(self, name: str) -> Iterator[Signature]:
        calls = {
            takes: (expression, unit_of(name) if spec.is_bundled else USER_UNIT)
            for spec in self._specs.get(name, [])
            for takes, expression in spec.model.cpp.calls.items()
        }
        for takes, (expression, unit) in calls.items():
            parameters = parse_parameters(takes)
            has_options = any(plain_type(p.type) == "TensorOptions" for p in parameters)
            options = TENSOR_OPTIONS if has_options else None
            yield Signature(f"{unit} {name}", "expression", expression, unit, parameters, options)


def default_cpp_name(api: str) -> str:
    for python_prefix, cpp_prefix in _CPP_PREFIXES:
        if api.startswith(python_prefix):
            return cpp_prefix + api.removeprefix(python_prefix)
    return api.replace(".", "::")


def unit_of(api: str) -> str:
    return next(unit for prefix, unit in _UNITS if api.startswith(prefix))


def _merged(specs: list[Spec]) -> Traits:
    """A later spec adds to an earlier one, so that a user's spec extends the bundled one."""
    merged = Traits()
    for spec in specs:
        given = {key: getattr(spec.model, key) for key in Traits.model_fields if key in spec.raw}
        for key in given.keys() & {"domains", "inert"}:
            given[key] = getattr(merged, key) | given[key]
        if "cpp" in given:
            stated = {key: getattr(given["cpp"], key) for key in given["cpp"].model_fields_set}
            given["cpp"] = merged.cpp.model_copy(update=stated)
        merged = merged.model_copy(update=given)
    return merged
