"""Joins the results of a run's shards."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from torch_parity.results.case_result import CaseResult
from torch_parity.results.gate import is_idle_shard, obstacle
from torch_parity.results.model import Fix, PatchEffect, Results, Shard
from torch_parity.support.errors import ParityError

ShardFile = tuple[Path, Results]

# The machines of one run may differ in these, and the merged file then lists each value.
_MAY_DIFFER = (
    "python",
    "compiler",
    "platform",
    "libtorch_folder",
    "libtorch_commit",
    "libtorch_digest",
)


def merge_shards(files: Sequence[ShardFile]) -> Results:
    """Joins all the shards of one run, and raises for any other set of files."""
    files = sorted(files, key=lambda file: _shard(file).index)
    _require_one_whole_run(files)
    shards = [results for _, results in files]
    machines = [asdict(shard.environment) for shard in shards]
    joined: dict[str, Any] = {
        name: "; ".join(dict.fromkeys(m[name] for m in machines)) for name in _MAY_DIFFER
    }
    problems = {(p.kind, p.subject, p.option, p.message): p for s in shards for p in s.problems}
    merged = Results(
        complete=all(shard.complete for shard in shards),
        passed=False,
        problems=list(problems.values()),
        environment=replace(shards[0].environment, **joined),
        started=min((shard.started for shard in shards if shard.started), default=""),
        seconds=max(shard.seconds for shard in shards),
        api_seconds={api: s for shard in shards for api, s in shard.api_seconds.items()},
        selection=replace(shards[0].selection, shard=None),
        families={api: family for shard in shards for api, family in shard.families.items()},
        causes={entry: cause for shard in shards for entry, cause in shard.causes.items()},
        apis={api: support for shard in shards for api, support in shard.apis.items()},
        rerun_flags=shards[0].rerun_flags,
        cases=sorted((case for shard in shards for case in shard.cases), key=lambda c: c.id),
    )
    unmet = (item for shard in shards for item in shard.unmet_causes.items())
    merged.unmet_causes = {entry: cause for entry, cause in unmet if entry not in merged.causes}
    if effects := [shard.patch for shard in shards if shard.patch]:
        merged.patch = _joined(effects, merged.cases)
    counts = [shard.regressions for shard in shards if shard.regressions is not None]
    merged.regressions = sum(counts) if counts else None
    # Each shard was judged when it ran, perhaps against a baseline that is not here.
    merged.passed = not obstacle(merged) and all(s.passed or is_idle_shard(s) for s in shards)
    return merged


def _joined(effects: list[PatchEffect], cases: list[CaseResult]) -> PatchEffect:
    apis = {case.api for case in cases}
    fixes: dict[str, Fix] = {}
    for fix in (fix for effect in effects for fix in effect.fixes):
        # A shard in which nothing of it is fixed lists none of the cases that still show it.
        left = sorted({*fix.left, *(case.id for case in cases if case.shows(fix.entry))})
        not_run = [api for api in fix.not_run if api not in apis]
        empty = Fix(entry=fix.entry, title=fix.title, fixed=[], left=left, not_run=not_run)
        fixes.setdefault(fix.entry, empty).fixed += fix.fixed
    return PatchEffect(
        fixes=list(fixes.values()),
        mended=sorted(case for effect in effects for case in effect.mended),
        broken=sorted(case for effect in effects for case in effect.broken),
        unconfirmed=sorted(case for effect in effects for case in effect.unconfirmed),
        sources_run=sorted({source for effect in effects for source in effect.sources_run}),
    )


def _shard(file: ShardFile) -> Shard:
    path, results = file
    shard = results.selection.shard
    if shard is None:
        raise ParityError(f"{path} is not a shard; merge takes the results of `run --shard I/N`")
    if not 1 <= shard.index <= shard.count:
        raise ParityError(f"{path} claims to be shard {shard.index} of {shard.count}")
    return shard


def _settings(file: ShardFile) -> dict[str, object]:
    results, ignored = file[1], {*_MAY_DIFFER, "patch", "shard"}
    stated = asdict(results.environment) | asdict(results.selection)
    return {
        "the number of shards": _shard(file).count,
        "the patch": results.environment.patch and results.environment.patch.digest,
        **{name: value for name, value in stated.items() if name not in ignored},
    }


def _require_one_whole_run(files: Sequence[ShardFile]) -> None:
    total, wanted = _shard(files[0]).count, _settings(files[0])
    for file in files:
        for name, value in _settings(file).items():
            if value != wanted[name]:
                found = f"{name} is {wanted[name]!r} in {files[0][0]} and {value!r} in {file[0]}"
                raise ParityError(f"mismatched shards: {found}")
    given = {n: [str(f[0]) for f in files if _shard(f).index == n] for n in range(1, total + 1)}
    for index, paths in given.items():
        if len(paths) > 1:
            raise ParityError(f"duplicate shard {index}/{total}: {' and '.join(paths)}")
    if absent := [f"{index}/{total}" for index, paths in given.items() if not paths]:
        noun = "shard" if len(absent) == 1 else "shards"
        raise ParityError(f"missing {noun} {', '.join(absent)}; give the results of all {total}")
    owners: dict[str, Path] = {}
    for path, name in ((path, case.id) for path, results in files for case in results.cases):
        if owners.setdefault(name, path) != path:
            raise ParityError(f"mismatched shards: {owners[name]} and {path} both ran {name}")
