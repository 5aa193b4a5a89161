"""The selected cases of a run, checked before anything is built."""

import functools
import platform
import sys
from collections.abc import Collection, Container, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import torch

from torch_parity import __version__
from torch_parity.check.known import KnownList
from torch_parity.frontends.identity import build_digest, edited_headers, has_installed_libraries
from torch_parity.frontends.libtorch import Libtorch
from torch_parity.harness.adapters import Adapter
from torch_parity.harness.build import Harness, build_harness, build_targets
from torch_parity.harness.toolchain import Toolchain, find_compiler
from torch_parity.harness.units import Unit
from torch_parity.patches.build import build_patch
from torch_parity.ports.build import port_library, port_objects
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Environment, Problem
from torch_parity.run.registry import kind_of
from torch_parity.run.samples.store import list_samples, sample_exists
from torch_parity.run.selection import choose
from torch_parity.run.settings import Settings
from torch_parity.run.summary import summarise
from torch_parity.run.validation import check_entry
from torch_parity.run.workspace import Workspace
from torch_parity.spec import values
from torch_parity.spec.keys import values_in
from torch_parity.spec.known import Divergence
from torch_parity.spec.model import WrittenCase
from torch_parity.spec.port import Port
from torch_parity.spec.values import FunctionValue
from torch_parity.support import files
from torch_parity.support.errors import ParityError
from torch_parity.support.files import refuse_to_overwrite
from torch_parity.support.text import Progress


class Built(NamedTuple):
    """The compiled C++ side of a run."""

    harness: Harness
    ports: dict[Port, Path]
    """Each port's shared library."""
    patch: list[Path]
    """The libraries of a patch's sources."""


class Suite(Workspace):
    """A workspace with a selection of cases, which it can build."""

    def __init__(
        self, settings: Settings, progress: Progress = lambda _: None, apis: Collection[str] = ()
    ) -> None:
        """`apis` can be selected even if they have no case."""
        refuse_to_overwrite([*settings.specs, *settings.known], [settings.results_file])
        super().__init__(settings)
        samples = list_samples(settings.sampled_dtypes, progress)
        cases, variants = self.library.cases, settings.derives_variants
        self.chosen = choose(
            cases, settings.selectors, variants, settings.shard, self.variant_ids, samples, apis
        )
        self._samples, self._progress = samples, progress
        _require_device(settings.device, self.libtorch)
        for entry in self.merged.entries.values():
            check_entry(entry, self.merged)
        self.known = KnownList(self.merged, self.versions, settings.device, settings.strict)
        made = self.checked(self.chosen.sources(), self.chosen.varied)
        self.summaries = {case.id: summarise(case, self.catalog) for case in made}
        """Of each selected case that can run, by its id."""

    @cached_property
    def toolchain(self) -> Toolchain:
        """The compiler, with this libtorch."""
        return Toolchain(*find_compiler(), self.libtorch)

    @cached_property
    def environment(self) -> Environment:
        """What the results say of this machine."""
        return Environment(
            python_torch=self.versions[0],
            libtorch=self.versions[1],
            python=platform.python_version(),
            compiler=self.toolchain.version,
            platform=f"{sys.platform} {platform.machine()}",
            device=self.settings.device,
            torch_parity=__version__,
            stable_target=self.versions[1].rpartition(".")[0]
            if self.catalog.frontend.stable
            else "",
            libtorch_folder=str(self.stock.prefix),
            libtorch_commit=self.stock.commit,
            libtorch_digest=build_digest(self.stock),
            edited_headers=edited_headers(self.stock),
            patch=self.patch.identity() if self.patch else None,
        )

    @cached_property
    def is_one_build(self) -> bool:
        """Whether libtorch is the very build that Python runs, and the device is the CPU."""
        return self.settings.device == "cpu" and has_installed_libraries(self.libtorch)

    @cached_property
    def families(self) -> dict[str, str]:
        """Each API's family: its spec file, below specs/ if it is bundled."""
        found = dict.fromkeys(self.chosen.samples, "samples")
        # The last one wins: of the bundled specs, the one with the most calls that are no snippets.
        by_calls = sorted(self.bundled.specs, key=lambda s: sum(not c.model.cpp for c in s.cases))
        for spec in (*self.library.specs, *by_calls):
            found[spec.api] = _family(spec.file, spec.is_bundled)
        return found

    def refuse_ports(self, who: str) -> None:
        """Raises if a port is selected. `who` cannot run one."""
        for case in self.chosen.sources():
            if case.spec.port:
                message = f"{case.api} is a port, which {who} cannot take; `torch-parity run` can"
                raise ParityError(message, case.spec.raw.at("port"))

    def entries_shown_by(self, case_id: CaseId) -> list[Divergence]:
        """Returns the entries that are stale unless this case shows them."""
        entries = self.known.by_example.get(case_id, [])
        if entries and (bundled := self.bundled.cases.get(case_id.base)):
            ran = self.library.cases.get(case_id.base)
            if ran is None or str(ran.raw) != str(bundled.raw):
                return []  # The user's case only shares its id with the example.
        return entries

    def entries_without_their_sample(self, api: str) -> Iterator[Problem]:
        """Yields a problem for each entry whose example is a sample of `api` that is not there."""
        for example in map(CaseId, self.known.by_example):
            is_sample = example.is_sample() and example.base not in self.merged.cases
            is_absent = example.api == api and is_sample and example not in self._samples
            if is_absent and not sample_exists(example, self._progress):
                why = f"its example {example} is none of PyTorch's samples"
                yield from (
                    self.known.stale_problem(e, why) for e in self.entries_shown_by(example)
                )

    def build(self, progress: Progress, apis: Container[str] | None = None) -> Built:
        """Compiles what the selected cases need, or only those of some APIs."""
        cases = [c for c in self.runnable if apis is None or c.api in apis]
        ports = dict.fromkeys(case.spec.port for case in cases if case.spec.port)
        objects = {port: port_objects(port, self.toolchain) for port in ports}
        alongside = [target for targets in objects.values() for target in targets]
        toolchain = self.toolchain
        # Alone and first: the harness takes longer, and a faulty header fails it less clearly.
        preloaded = [*build_patch(self.patch, toolchain, progress).values()] if self.patch else []
        harness = build_harness(
            self.unit_names(cases, apis), self.unit, toolchain, progress, alongside
        )
        libraries = {port: port_library(port, objects[port], self.toolchain) for port in ports}
        build_targets(list(libraries.values()), self.toolchain, progress)
        return Built(
            harness, {port: library.output for port, library in libraries.items()}, preloaded
        )

    @property
    def runnable(self) -> list[WrittenCase]:
        """The selected written cases that are not skipped."""
        return [case for case in self.chosen.sources() if case.id in self.summaries]

    def unit_names(self, cases: list[WrittenCase], apis: Container[str] | None = None) -> set[str]:
        """Returns the units that these cases need, and the selected samples of `apis`."""
        called = set[str]()
        is_swept = self.settings.derives_variants or bool(self.chosen.varied)
        for case in cases:
            specs = (*self.catalog.specs_of(case.api), case.spec)
            holders = [case.raw, *(spec.raw for spec in specs if is_swept and spec.model.domains)]
            forms = (form for holder in holders for form, _ in values_in(holder))
            called.update(form.function for form in forms if isinstance(form, FunctionValue))
        for api, samples in self.chosen.samples.items():
            if apis is None or api in apis:
                called.update(*([api, *s.functions.split()] for s in samples if not s.skip))
        # A proof that fails is checked against its entry's example.
        entries = [self.merged.entries[case.proves] for case in cases if case.proves]
        if self.patch:  # The examples also say which entries it fixes.
            entries += [entry for case in cases for entry in self.known.for_api(case.api)]
        examples = {e.example.base for e in entries if isinstance(e, Divergence)}
        cases = [*cases, *(self.merged.cases[e] for e in examples if e in self.merged.cases)]
        catalog = self.catalog
        names = {s.unit for api in called for s in catalog.signatures_of(catalog.api(api))}
        return names.union(*(kind_of(case).units(case, self.catalog) for case in cases))

    def unit(self, parts: Iterable[str]) -> Unit:
        """Returns a unit with the adapters of all cases, so that no selection rebuilds it."""
        return Unit(parts, self.catalog, self._adapters)

    @cached_property
    def _adapters(self) -> list[Adapter]:
        libraries = [self.bundled] if self.library is self.bundled else [self.bundled, self.library]
        cases = (case for library in libraries for case in library.cases.values())
        runnable = (case for case in cases if not self.skip_reason(case))
        needed = (a for case in runnable for a in kind_of(case).adapters(case, self.catalog))
        return list({(a.unit, a.key, *a.includes): a for a in needed}.values())


@functools.cache
def _family(file: Path, is_bundled: bool) -> str:
    return file.relative_to(files.SPECS).with_suffix("").as_posix() if is_bundled else file.stem


def _require_device(device: str, libtorch: Libtorch) -> None:
    if device == "meta" or not values.DEVICE.fullmatch(device):
        raise ParityError(f"--device is '{device}'; expected cpu, cuda or cuda:N")
    if device != "cpu" and torch.cuda.device_count() <= int(device.partition(":")[2] or 0):
        raise ParityError(
            f"the device {device} is absent: torch {torch.__version__} sees no such GPU"
        )
    if device != "cpu" and libtorch.library("torch_cuda") is None:
        raise ParityError(f"the device {device} is absent: {libtorch.lib} has no libtorch_cuda")
