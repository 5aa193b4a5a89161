"""Makes the checks that a run makes before it builds, and goes on after a fault."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import torch

from torch_parity.support import files
from torch_parity.run.entry_warnings import warnings_of
from torch_parity.cases.materialise import Materialiser, materialise
from torch_parity.cases.variants import refuse_too_many_variants
from torch_parity.support.errors import ParityError
from torch_parity.run.settings import DEFAULT_TIMEOUT
from torch_parity.spec.loading import Library, load_library, spec_files
from torch_parity.run.preflight import rehearse
from torch_parity.run.validation import check_entries, check_spec
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.cpp import read_frontend
from torch_parity.frontends.libtorch import Libtorch


@dataclass
class Linted:
    library: Library = field(default_factory=Library)
    files: int = 0
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @contextmanager
    def recording(self) -> Iterator[None]:
        try:
            yield
        except ParityError as error:
            if str(error) not in self.faults:  # The members of a family share their faults.
                self.faults.append(str(error))


def lint(paths: list[Path], libtorch: Libtorch) -> Linted:
    linted = _loaded(paths or [files.SPECS])
    bundled = _loaded([files.SPECS]) if paths else linted
    has_unread_files = bool(linted.faults or bundled.faults)
    linted.faults += [fault for fault in bundled.faults if fault not in linted.faults]
    own = [spec for spec in linted.library.specs if not spec.is_bundled]
    versions = (str(torch.__version__), libtorch.version)
    specs = [spec for spec in (*bundled.library.specs, *own) if spec.model.holds_for(*versions)]
    catalog = Catalog(read_frontend(libtorch), specs)

    for spec in linted.library.specs:
        if not spec.model.holds_for(*versions):
            continue
        for case in spec.cases:
            if case.model.holds_for(*versions):
                with linted.recording():
                    check_spec(spec, [case], catalog)
                    rehearse([case], DEFAULT_TIMEOUT)
                    refuse_too_many_variants(case, materialise(case), catalog.api(case.api).traits)
                    Materialiser(0).value(list(spec.model.domains.values()))
    # An entry's example may be in a file that could not be read.
    if not has_unread_files:
        cases = bundled.library.cases | linted.library.cases
        for name, entry in linted.library.entries.items():
            places = linted.library.entry_places
            with linted.recording():
                check_entries(Library(entries={name: entry}, entry_places=places), cases)
            if entry.holds_for(*versions):
                linted.warnings += warnings_of(entry, places[name], cases.values(), catalog)
    return linted


def _loaded(paths: Iterable[Path]) -> Linted:
    linted = Linted()
    found: dict[Path, Path] = {}
    for path in paths:
        with linted.recording():
            found |= {file.resolve(): file for file in spec_files(path)}
    linted.files = len(found)
    for file in found.values():
        with linted.recording():
            _add(linted, load_library([file]))
    return linted


def _add(linted: Linted, part: Library) -> None:
    linted.library.specs += part.specs
    for case in part.cases.values():
        with linted.recording():
            linted.library.add_case(case)
    for name, entry in part.entries.items():
        with linted.recording():
            linted.library.add_entry(entry, part.entry_places[name])
