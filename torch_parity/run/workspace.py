"""The specs and both frontends, for commands that only read them."""

from functools import cached_property

import torch

from torch_parity.support import files
from torch_parity.cases.case import Case
from torch_parity.support.errors import ParityError, did_you_mean
from torch_parity.harness.requests import CppSide
from torch_parity.run.settings import Settings
from torch_parity.spec.known import Entry
from torch_parity.spec.loading import load_library
from torch_parity.spec.strict import Versioned
from torch_parity.run.selection import matches
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.cpp import read_frontend
from torch_parity.frontends.libtorch import find_libtorch
from torch_parity.frontends.python import supported_apis


class Shelf:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.libtorch = find_libtorch(settings.libtorch)
        self._given = load_library(settings.specs)
        self._bundled = load_library([files.SPECS])
        self.library = self._given if settings.specs else self._bundled
        entries = self._bundled.entries | self._given.entries | load_library(settings.known).entries
        self._entries = [entry for entry in entries.values() if self.applies(entry)]

    @cached_property
    def catalog(self) -> Catalog:
        own = [spec for spec in self._given.specs if not spec.is_bundled]
        specs = [spec for spec in (*self._bundled.specs, *own) if self.applies(spec.model)]
        return Catalog(read_frontend(self.libtorch), specs)

    def applies(self, limited: Versioned) -> bool:
        return limited.holds_for(str(torch.__version__), self.libtorch.version)

    def entries_of(self, api: str) -> list[Entry]:
        return [entry for entry in self._entries if entry.names(api)]

    def cpp_can_express(self, case: Case) -> bool:
        side = CppSide(case, self.catalog)
        side.fields()
        return not side.absences

    def apis_named(self, selector: str) -> list[str]:
        """Among all that Python has, with or without a spec."""
        apis = {*supported_apis(), *(spec.api for spec in self.library.specs)}
        if found := sorted(api for api in apis if matches(selector, api)):
            return found
        names = apis if "." in selector else {api.rpartition(".")[2] for api in apis}
        raise ParityError(f"unknown API '{selector}'{did_you_mean(selector, names)}")
