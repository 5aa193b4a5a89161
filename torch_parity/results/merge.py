"""Joins the results of a run's shards."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from torch_parity.results.gate import is_idle_shard, obstacle
from torch_parity.results.model import Environment, Results, Shard
from torch_parity.support.errors import ParityError

ShardFile = tuple[Path, Results]

# The machines of one run may differ in these, and the merged file then lists each value.
_MAY_DIFFER = ("python", "compiler", "platform")


def merge_shards(files: Sequence[ShardFile]) -> Results:
    files = sorted(files, key=lambda file: _shard(file).index)
    for other in files[1:]:
        _require_one_run(files[0], other)
    _require_each_once(files)
    _require_distinct_cases(files)

    shards = [results for _, results in files]
    problems = {(p.kind, p.subject, p.option, p.message): p for s in shards for p in s.problems}
    merged = Results(
        complete=all(shard.complete for shard in shards),
        passed=False,
        problems=list(problems.values()),
        environment=_joined_environment(shards),
        started=min((shard.started for shard in shards if shard.started), default=""),
        seconds=max(shard.seconds for shard in shards),
        selection=shards[0].selection.model_copy(update={"shard": None}),
        families={api: family for shard in shards for api, family in shard.families.items()},
        causes={entry: cause for shard in shards for entry, cause in shard.causes.items()},
        cases=sorted((case for shard in shards for case in shard.cases), key=lambda c: c.id),
    )
    # Each shard was judged when it ran, perhaps against a baseline that is not here.
    merged.passed = not obstacle(merged) and all(s.passed or is_idle_shard(s) for s in shards)
    return merged


def _shard(file: ShardFile) -> Shard:
    path, results = file
    shard = results.selection.shard
    if shard is None:
        raise ParityError(f"{path} is not a shard; merge takes the results of `run --shard I/N`")
    if not 1 <= shard.index <= shard.count:
        raise ParityError(f"{path} claims to be shard {shard.index} of {shard.count}")
    return shard


def _settings(file: ShardFile) -> dict[str, object]:
    results = file[1]
    return {
        "the number of shards": _shard(file).count,
        **results.environment.model_dump(exclude=set(_MAY_DIFFER)),
        **results.selection.model_dump(exclude={"shard"}),
    }


def _require_one_run(first: ShardFile, other: ShardFile) -> None:
    other_settings = _settings(other)
    for name, value in _settings(first).items():
        if other_settings[name] != value:
            raise ParityError(
                f"mismatched shards: {name} is {value!r} in {first[0]} "
                f"and {other_settings[name]!r} in {other[0]}"
            )


def _require_each_once(files: Sequence[ShardFile]) -> None:
    total = _shard(files[0]).count
    given = Counter(_shard(file).index for file in files)
    for index, times in given.items():
        if times > 1:
            paths = " and ".join(str(file[0]) for file in files if _shard(file).index == index)
            raise ParityError(f"duplicate shard {index}/{total}: {paths}")
    if absent := [f"{index}/{total}" for index in range(1, total + 1) if index not in given]:
        noun = "shard" if len(absent) == 1 else "shards"
        raise ParityError(f"missing {noun} {', '.join(absent)}; give the results of all {total}")


def _require_distinct_cases(files: Sequence[ShardFile]) -> None:
    owners: dict[str, Path] = {}
    for path, results in files:
        for case in results.cases:
            if owners.setdefault(case.id, path) != path:
                raise ParityError(
                    f"mismatched shards: {owners[case.id]} and {path} both ran {case.id}"
                )


def _joined_environment(shards: Sequence[Results]) -> Environment:
    joined = {
        name: "; ".join(dict.fromkeys(getattr(shard.environment, name) for shard in shards))
        for name in _MAY_DIFFER
    }
    return shards[0].environment.model_copy(update=joined)
