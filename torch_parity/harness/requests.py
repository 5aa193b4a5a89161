"""What each side is asked to do for a case. Kinds of API differ here, and in the drivers."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from torch_parity.cases.case import Case, FunctionArgument, ModuleArgument, Operand
from torch_parity.harness.adapters import snippet_key
from torch_parity.harness.binding import Absence, PythonCall, bind
from torch_parity.harness.encoding import Encoder
from torch_parity.spec.model import Snippets
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.python import parameters_of, supported_apis

Request = dict[str, Any]


class Side(Encoder):
    """Lays out a request. The two sides differ only in how they spell a call."""

    def call(
        self, api: str, member: str, inputs: Sequence[Any], options: dict[str, Any]
    ) -> dict[str, Any]:
        """`member` is a module's method or alternative constructor, if it is not empty."""
        raise NotImplementedError

    def snippet(self, snippets: Snippets, arguments: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def group_options(self, options: dict[str, Any]) -> Any:
        raise NotImplementedError

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.case = self._observed = case

    def observe_as(self, original: Case) -> None:
        """Sends the tensors as `original` has them, though this side's call leaves some out."""
        self._observed = original
        self.operands = list(dict.fromkeys([*original.operands, *self.operands]))

    def module(self, argument: ModuleArgument) -> dict[str, Any]:
        return self.call(argument.api, "", [], argument.options)

    def request(self, device: str, differentiate: bool, folder: str = "") -> Request:
        return self.fields(folder) | self.common_fields(self._observed, device, differentiate)

    def fields(self, folder: str = "") -> Request:
        """The part of a request that depends on the kind of API."""
        case = self.case
        if case.snippets:
            arguments = {"inputs": case.inputs, "options": case.options, "folder": folder}
            return {"kind": "function", "call": self.snippet(case.snippets, arguments)}
        kind = supported_apis()[case.api]
        return {"kind": kind, **getattr(self, f"_{kind}_fields")(case)}

    def _function_fields(self, case: Case) -> Request:
        return {"call": self.call(case.api, "", case.inputs, case.options)}

    def _module_fields(self, case: Case) -> Request:
        return {
            "constructor": self.call(case.api, case.constructor or "", [], case.options),
            "cast": self.encode(case.cast),
            "training": case.mode == "train",
            "method": case.method,
            "call": self.call(case.api, case.method, case.inputs, case.call),
        }

    def _optimizer_fields(self, case: Case) -> Request:
        given = case.gradients
        return {
            "constructor": self.call(case.api, "", [], case.options),
            "parameters": self.encode(case.inputs),
            "groups": [
                {
                    "params": self.encode([case.inputs[index] for index in group.params]),
                    "options": self.group_options(group.options) if group.options else None,
                    "added_after": group.added_after,
                }
                for group in case.groups
            ],
            "steps": self.encode(
                [given[i % len(given)] if given else None for i in range(case.steps)]
            ),
        }

    def _scheduler_fields(self, case: Case) -> Request:
        return {
            "constructor": self.call(case.api, "", [], case.options),
            "rates": case.rates,
            "metrics": case.metrics or [None] * case.steps,
        }


class PythonSide(Side):
    def call(
        self, api: str, member: str, inputs: Sequence[Any], options: dict[str, Any]
    ) -> dict[str, Any]:
        if supported_apis()[api] == "module":
            # YAML has only lists, and modules are written for tuples: Upsample refuses a list.
            inputs = [_as_tuple(value) for value in inputs]
            options = {name: _as_tuple(value) for name, value in options.items()}
        target = f"{api}.{member}" if member else api
        return {"api": target, "inputs": self.encode(list(inputs)), "options": self.encode(options)}

    def snippet(self, snippets: Snippets, arguments: dict[str, Any]) -> dict[str, Any]:
        return {"snippet": snippets.python, "inputs": [], "options": self.encode(arguments)}

    def function(self, argument: FunctionArgument) -> dict[str, Any]:
        return {"api": argument.api, "options": self.encode(argument.options)}

    def group_options(self, options: dict[str, Any]) -> Any:
        return self.encode(options)

    def sequence(self, items: list[Any], is_tuple: bool) -> Any:
        return {"$": "tuple", "items": items} if is_tuple else items


def _as_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


class CppSide(Side):
    def __init__(self, case: Case, catalog: Catalog) -> None:
        super().__init__(case)
        self._catalog = catalog
        self.absences: list[Absence] = []
        self.adapters: list[str] = []
        self.python_names: dict[str, str] = {}
        self._stand_ins: dict[Any, int] = {}

    def call(
        self, api: str, member: str, inputs: Sequence[Any], options: dict[str, Any]
    ) -> dict[str, Any]:
        found = self._catalog.api(api)
        mapping, kind = found.traits.cpp, supported_apis()[api]
        parameters = parameters_of(api, member)
        if kind in ("optimizer", "scheduler"):
            parameters = parameters and parameters[1:]
        if kind == "function" and mapping.switch and parameters:
            names = [p.name for p in parameters]
            inputs, options = [], dict(zip(names, inputs, strict=False)) | options
        # A switch is an option that chooses another C++ function, as `return_indices` does.
        switches = self.case.options if member else options
        chosen = next(
            (name for option, name in mapping.switch.items() if switches.get(option)), None
        )
        options = {name: value for name, value in options.items() if name not in mapping.switch}

        if member:
            others = mapping.overloads if member == "forward" else []
            cpp_names = [f"{found.cpp_name}::{name}" for name in (chosen or member, *others)]
            signatures = [s for name in cpp_names for s in self._catalog.overloads(name)]
        elif kind == "function":
            namespace = found.cpp_name.rpartition("::")[0]
            own = self._catalog.overloads(f"{namespace}::{chosen}") if chosen else found.signatures
            signatures = [
                *own,
                *(s for name in mapping.overloads for s in self._catalog.overloads(name)),
            ]
        else:
            signatures = list(found.signatures)
        if not signatures:
            name = f"{found.cpp_name}::{member}" if member and found.signatures else found.cpp_name
            self._add_absences([Absence("api", None, f"C++ has no {name}")])
            return {}

        binding = bind(
            signatures, PythonCall(inputs, options, parameters, mapping, self.case.inputs)
        )
        self._add_absences(binding.absences)
        self.python_names |= binding.python_names
        self.adapters.append(binding.signature.key)
        direct = binding.signature.direct_names
        arguments = {name: value for name, value in binding.values.items() if name in direct}
        fields = {name: value for name, value in binding.values.items() if name not in direct}
        needs_options = any(
            p.name == "options" and p.default is None for p in binding.signature.parameters
        )
        if binding.signature.options and (fields or (needs_options and kind == "function")):
            arguments["options"] = fields
        return {"adapter": binding.signature.key, "arguments": self.encode(arguments)}

    def snippet(self, snippets: Snippets, arguments: dict[str, Any]) -> dict[str, Any]:
        self.adapters.append(snippet_key(snippets.cpp))
        return {"adapter": self.adapters[-1], "arguments": self.encode(arguments)}

    def function(self, argument: FunctionArgument) -> dict[str, Any]:
        """Bound with stand-ins for the tensors that libtorch will call it with."""
        stand_ins = [Operand(torch.empty(0)) for _ in range(argument.takes)]
        self._stand_ins |= {operand: index for index, operand in enumerate(stand_ins)}
        return self.call(argument.api, "", stand_ins, argument.options)

    def group_options(self, options: dict[str, Any]) -> Any:
        """What the options' constructor requires, as SGD's lr, a user takes from the optimizer."""
        structs = [s.options for s in self._catalog.api(self.case.api).signatures if s.options]
        required = {
            n: v for n, v in self.case.options.items() if structs and n in structs[0].required
        }
        bound = self.call(self.case.api, "", [], required | options)
        return bound.get("arguments", {}).get("options", {})

    def encode(self, value: Any) -> Any:
        if isinstance(value, Operand) and value in self._stand_ins:
            return {"$": "argument", "index": self._stand_ins[value]}
        return super().encode(value)

    def obstacle(self, broken: Mapping[str, str]) -> dict[str, Any] | None:
        """The observation of a request that cannot be sent, once that request is laid out."""
        if self.absences:
            return {"outcome": "missing", "absences": self.absences}
        if messages := [broken[key] for key in self.adapters if key in broken]:
            return {"outcome": "error", "message": f"does not compile: {messages[0]}"}
        return None

    def _add_absences(self, absences: list[Absence]) -> None:
        self.absences += [absence for absence in absences if absence not in self.absences]
