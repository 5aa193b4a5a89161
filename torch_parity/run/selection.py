"""Which cases a run's selectors and shard ask for."""

import os
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from torch_parity.kinds import supported_apis
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Shard
from torch_parity.run.samples.store import StoredSample
from torch_parity.spec.model import WrittenCase
from torch_parity.support.errors import ParityError, did_you_mean


@dataclass
class Chosen:
    """The cases that a run selects."""

    written: dict[str, WrittenCase] = field(default_factory=dict)
    """Cases that run as they are written."""
    varied: dict[str, WrittenCase] = field(default_factory=dict)
    """Cases all of whose variants run."""
    single_variants: dict[str, WrittenCase] = field(default_factory=dict)
    """Variants asked for by id, with the case that each derives from."""
    samples: dict[str, list[StoredSample]] = field(default_factory=dict)
    """PyTorch's samples, by API."""
    named: set[str] = field(default_factory=set)
    """Those of `choose`'s `apis` that are selected, with or without a case."""

    def sources(self) -> list[WrittenCase]:
        """Returns the written cases that run, or that have a variant which does."""
        every = (*self.written.values(), *self.single_variants.values())
        return list({case.id: case for case in every}.values())

    def apis(self) -> list[str]:
        """Returns the APIs that have a selected case to run."""
        sampled = (api for api, samples in self.samples.items() if not all(s.skip for s in samples))
        return list(dict.fromkeys([*(case.api for case in self.sources()), *sampled]))


def choose(
    cases: dict[str, WrittenCase],
    selectors: list[str],
    variants: bool,
    shard: Shard | None,
    samples: dict[str, StoredSample] | None = None,
    apis: Collection[str] = (),
) -> Chosen:
    """Applies the selectors and the shard. A selector may match one of `apis` in place of a case."""
    samples = samples or {}
    if not cases and not samples:
        raise ParityError("nothing selected: the specs have no cases")
    written: set[str] = set()
    varied: set[str] = set()
    singles = {}
    sampled: set[str] = set()
    named: set[str] = set()
    for selector in selectors or ["*"]:
        base = CaseId(selector).base
        if selector in cases:
            written.add(selector)
        elif selector in samples:
            sampled.add(selector)
        elif base in cases and selector.endswith("]"):
            singles[selector] = cases[base]
        else:
            matched = [name for name, case in cases.items() if matches(selector, case.api, name)]
            matched_samples = [
                name for name, one in samples.items() if matches(selector, one.api, name)
            ]
            matched_apis = [api for api in apis if matches(selector, api)]
            if not matched and not matched_samples and not matched_apis:
                suggestion = _suggestion(selector, {**cases, **samples})
                raise ParityError(f"nothing selected by '{selector}'{suggestion}")
            named.update(matched_apis)
            sampled.update(matched_samples)
            written.update(matched)
            varied.update(matched if variants else ())
    in_this_shard = {name: case for name, case in cases.items() if in_shard(case.api, shard)}
    by_api: dict[str, list[StoredSample]] = {}
    for sample in samples.values():
        if sample.id in sampled and in_shard(sample.api, shard):
            by_api.setdefault(sample.api, []).append(sample)
    return Chosen(
        {name: case for name, case in in_this_shard.items() if name in written},
        {name: case for name, case in in_this_shard.items() if name in varied},
        {
            name: case
            for name, case in singles.items()
            if case.id in in_this_shard and case.id not in varied
        },
        by_api,
        named,
    )


def matches(selector: str, api: str, case_id: str = "") -> bool:
    """A full name, samples last parts (`Tanh`, `nn.Tanh`, `F.relu`), or a glob of those or of an id."""
    pattern = f"functional.{selector[2:]}" if selector.startswith("F.") else selector
    subject = case_id if "/" in pattern else api
    return fnmatchcase(subject, pattern) or fnmatchcase(subject, f"*.{pattern}")


def in_shard(api: str, shard: Shard | None) -> bool:
    """By the name alone, so that adding an API moves no other."""
    return shard is None or zlib.crc32(api.encode()) % shard.count == shard.index - 1


def _suggestion(selector: str, cases: dict[str, WrittenCase | StoredSample]) -> str:
    has_samples = any(isinstance(case, StoredSample) for case in cases.values())
    if CaseId(selector).is_sample() and not has_samples:
        return "; PyTorch's samples need --samples"
    if CaseId(selector).is_found and not any(CaseId(name).is_found for name in cases):
        return "; for a case that `explore` found, give samples output as --specs"
    if selector.endswith((".yaml", ".yml")) or os.access(selector, os.F_OK):
        return "; give each spec file or folder after a --specs of samples own"
    if caseless := [api for api in supported_apis() if matches(selector, api)]:
        hint = "" if has_samples else ", and `run --samples` adds PyTorch's"
        return f"; {caseless[0]} has no case here: `torch-parity new` writes one{hint}"
    apis = {case.api for case in cases.values()}
    names = apis if "." in selector else {api.rpartition(".")[2] for api in apis}
    return did_you_mean(selector, cases if "/" in selector else names)
