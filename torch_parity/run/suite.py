"""Everything that a run needs, loaded and checked before anything is built."""

import platform
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path

import torch

from torch_parity import __version__
from torch_parity.support import files
from torch_parity.harness.build import Harness, Progress, build_harness
from torch_parity.harness.toolchain import find_toolchain
from torch_parity.cases.describe import describe
from torch_parity.cases.materialise import Materialiser, materialise
from torch_parity.cases.variants import refuse_too_many_variants
from torch_parity.support.errors import ParityError
from torch_parity.harness.units import LAYER_UNIT, Unit, snippet_unit
from torch_parity.check.known import KnownList
from torch_parity.results.model import Environment
from torch_parity.run.samples.store import list_samples
from torch_parity.run.settings import Settings
from torch_parity.spec import values
from torch_parity.spec.loading import Library, load_library
from torch_parity.spec.model import WrittenCase
from torch_parity.spec.port import Port
from torch_parity.run.preflight import rehearse
from torch_parity.run.selection import choose
from torch_parity.run.validation import check_entries, check_spec
from torch_parity.frontends.catalog import Catalog
from torch_parity.frontends.cpp import read_frontend
from torch_parity.frontends.libtorch import Libtorch, find_libtorch
from torch_parity.frontends.python import is_built_with


class Suite:
    def __init__(
        self, settings: Settings, progress: Progress = lambda _: None, apis: Collection[str] = ()
    ) -> None:
        """`apis` can be selected even if they have no case."""
        self.settings = settings
        given = load_library(settings.specs)
        self.bundled = load_library([files.SPECS])
        self.library = given if settings.specs else self.bundled
        self.chosen = choose(
            self.library.cases,
            settings.selectors,
            settings.derives_variants,
            settings.shard,
            list_samples(settings.sampled_dtypes, progress),
            apis,
        )
        self.toolchain = find_toolchain(find_libtorch(settings.libtorch))
        self.environment = self._environment()
        own_specs = [spec for spec in given.specs if not spec.is_bundled]
        versions = (self.environment.python_torch, self.environment.libtorch)
        self.catalog = Catalog(
            read_frontend(self.toolchain.libtorch),
            [spec for spec in (*self.bundled.specs, *own_specs) if spec.model.holds_for(*versions)],
        )
        self.known = self._known_list([self.bundled, given, load_library(settings.known)])
        self.descriptions: dict[str, str] = {}
        """Of each selected case that can run, by its id."""
        self._check(self.chosen.sources())

    def skip_reason(self, case: WrittenCase) -> str | None:
        for limits in (case.spec.model, case.model):
            if not limits.holds_for(self.environment.python_torch, self.environment.libtorch):
                ranges = {"torch": limits.python_torch, "libtorch": limits.libtorch}
                return "only for " + " and ".join(f"{side} {r}" for side, r in ranges.items() if r)
        if (library := case.spec.model.needs) and not is_built_with(library):
            return f"only for a torch that is built with {library}"
        return None

    def refuse_ports(self, who: str) -> None:
        for case in self.chosen.sources():
            if case.spec.port:
                message = f"{case.api} is a port, which {who} cannot take; `torch-parity run` can"
                raise ParityError(message, case.spec.raw.at("port"))

    def build(self, cases: Iterable[WrittenCase], progress: Progress) -> Harness:
        runnable = [case for case in cases if self.skip_reason(case) is None]
        ports = dict.fromkeys(case.spec.port for case in runnable if case.spec.port)
        units = {unit for case in runnable for unit in self._units_of(case)}
        samples = (s for its in self.chosen.samples.values() for s in its if not s.skip)
        sampled = {api for sample in samples for api in (sample.api, *sample.functions.split())}
        return self.build_units(units.union(self._units_of_apis(sampled)), progress, ports)

    def build_units(
        self, names: Iterable[str], progress: Progress, ports: Iterable[Port] = ()
    ) -> Harness:
        cases = [*self.bundled.cases.values(), *self.library.cases.values()]
        runnable = [case for case in cases if case.model.cpp and self.skip_reason(case) is None]
        return build_harness(
            names,
            lambda parts: Unit(parts, self.catalog, runnable),
            self.toolchain,
            progress,
            ports,
        )

    def is_original(self, case_id: str) -> bool:
        """False for a user's case that only shares its id with a bundled one."""
        base = case_id.partition("[")[0]
        ours, ran = self.bundled.cases.get(base), self.library.cases.get(base)
        return ours is None or (ran is not None and str(ran.raw) == str(ours.raw))

    @cached_property
    def families(self) -> dict[str, str]:
        """Each API's family: its spec file, below specs/ if it is bundled."""
        found = dict.fromkeys(self.chosen.samples, "samples")
        # The last one wins: of the bundled specs, the one with the most calls that are no snippets.
        by_calls = sorted(self.bundled.specs, key=lambda s: sum(not c.model.cpp for c in s.cases))
        for spec in (*self.library.specs, *by_calls):
            file = Path(spec.raw.start.file).resolve().with_suffix("")
            found[spec.api] = (
                file.relative_to(files.SPECS).as_posix() if spec.is_bundled else file.name
            )
        return found

    def _units_of(self, case: WrittenCase) -> Iterator[str]:
        if case.spec.port:
            yield from [LAYER_UNIT] if case.spec.port.is_module else []
            return
        if case.model.cpp is not None:
            yield snippet_unit(case, self.catalog)
            return
        apis = [case.api]
        specs = [s for s in (*self.catalog.specs_of(case.api), case.spec) if s.model.domains]
        for holder in (case.raw, *(spec.raw for spec in specs if self.settings.derives_variants)):
            forms = (form for form, _ in values.forms_in_arguments(holder))
            apis += [form.function for form in forms if isinstance(form, values.FunctionValue)]
        yield from self._units_of_apis(apis)

    def _units_of_apis(self, apis: Iterable[str]) -> Iterator[str]:
        for api in map(self.catalog.api, apis):
            others = (s for name in api.traits.cpp.overloads for s in self.catalog.overloads(name))
            yield from (signature.unit for signature in (*api.signatures, *others))

    def _check(self, cases: list[WrittenCase]) -> None:
        runnable = [case for case in cases if self.skip_reason(case) is None]
        by_spec = defaultdict(list)
        for case in runnable:
            by_spec[case.spec].append(case)
        for spec, its_cases in by_spec.items():
            check_spec(spec, its_cases, self.catalog)
        rehearse(runnable, self.settings.timeout)
        for spec in by_spec:
            Materialiser(0).value(list(spec.model.domains.values()))
        for case in runnable:
            made = materialise(case)
            self.descriptions[case.id] = describe(made)
            if case.id in self.chosen.varied:
                refuse_too_many_variants(case, made, self.catalog.api(case.api).traits)

    def _known_list(self, libraries: list[Library]) -> KnownList:
        """A later entry with the same id replaces an earlier one."""
        merged = Library()
        for library in libraries:
            merged.entries |= library.entries
            merged.entry_places |= library.entry_places
            merged.cases |= library.cases
        check_entries(merged, merged.cases)
        return KnownList(merged.entries, merged.entry_places, self.environment)

    def _environment(self) -> Environment:
        _require_device(self.settings.device, self.toolchain.libtorch)
        return Environment(
            python_torch=str(torch.__version__),
            libtorch=self.toolchain.libtorch.version,
            python=platform.python_version(),
            compiler=self.toolchain.version,
            platform=f"{sys.platform} {platform.machine()}",
            device=self.settings.device,
            torch_parity=__version__,
        )


def _require_device(device: str, libtorch: Libtorch) -> None:
    if device == "meta" or not values.DEVICE.fullmatch(device):
        raise ParityError(f"--device is '{device}'; expected cpu, cuda or cuda:N")
    # Counting leaves CUDA uninitialised, which the forked Python side depends on.
    if device != "cpu" and torch.cuda.device_count() <= int(device.partition(":")[2] or 0):
        raise ParityError(
            f"the device {device} is absent: torch {torch.__version__} sees no such GPU"
        )
    if device != "cpu" and libtorch.library("torch_cuda") is None:
        raise ParityError(f"the device {device} is absent: {libtorch.lib} has no libtorch_cuda")
