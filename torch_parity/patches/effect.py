"""What a patch fixes and breaks, from a run with it and a run without it."""

from collections.abc import Collection, Iterator

from torch_parity.check.known import KnownList
from torch_parity.kinds import supported_apis
from torch_parity.results.case_result import CaseResult
from torch_parity.results.changes import Change, ChangeKind, cause_of, compare_runs
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Fix, PatchEffect, Problem, Results
from torch_parity.spec.known import Divergence, Entry
from torch_parity.support.text import count, shortlist


def add_patch_effect(
    results: Results, stock: Results, known: KnownList, sources_run: Collection[str]
) -> None:
    """Puts the effect into the results, and its problems in place of the entries it makes stale."""
    stale_anyway = {problem.subject for problem in stock.problems if problem.kind == "stale"}
    made_stale = {p.subject for p in results.problems if p.kind == "stale"} - stale_anyway
    results.problems = [
        p for p in results.problems if not (p.kind == "stale" and p.subject in made_stale)
    ]
    changes = [c for c in compare_runs(stock, results).changes if c.old and c.new]
    broken = [change for change in changes if _is_broken(change, known)]
    now = {case.id: case for case in results.cases}
    pairs = [(old, now[old.id]) for old in stock.cases if old.id in now]
    sound = {case.id for case in results.cases if case.status not in ("skip", "error")}
    sound -= {change.case_id for change in broken}
    # Under --strict a known finding fails too, and its fix is listed with its entry.
    unrecorded = [(old, new) for old, new in pairs if not all(f.known for f in old.findings)]
    failed = (new for old, new in unrecorded if old.fails_gate and new.id in sound)
    results.patch = PatchEffect(
        fixes=[
            fix
            for name in sorted({*stock.causes, *made_stale})
            if (fix := _fix(known.entries[name], pairs, sound, name in made_stale))
        ],
        mended=[case.id for case in failed if not case.fails_gate],
        broken=[CaseId(change.case_id) for change in broken],
        unconfirmed=[case.id for case in results.cases if case.has_unconfirmed_values],
        sources_run=sorted(sources_run),
    )
    results.problems += _problems(broken)


def _is_broken(change: Change, known: KnownList) -> bool:
    assert change.old is not None and change.new is not None
    old, new = change.old, change.new
    # Undefined behaviour differs from run to run, with or without the patch.
    entries = (known.entries[name] for name in (*old.causes, *new.causes))
    if not new.fails_gate and any(isinstance(e, Divergence) and e.unstable for e in entries):
        return False
    if change.kind is ChangeKind.NOW_KNOWN:  # A fix may uncover another cause in the same case.
        return set(old.causes) <= set(new.causes) and not old.fails_gate
    is_as_before = change.kind is ChangeKind.ERROR and old.status == "error"
    return change.kind.regresses and not is_as_before


def _fix(
    entry: Entry, pairs: list[tuple[CaseResult, CaseResult]], sound: set[CaseId], is_stale: bool
) -> Fix | None:
    shown = [new for old, new in pairs if old.shows(entry.id)]
    fixed = [case for case in shown if case.id in sound and not case.shows(entry.id)]
    left = [case for case in shown if case.id not in sound or case.shows(entry.id)]
    is_by_chance = isinstance(entry, Divergence) and entry.unstable and (left or len(fixed) < 2)
    # A gap is also seen in the headers, without any case.
    is_closed = is_stale and not shown and not isinstance(entry, Divergence)
    if is_by_chance or not (fixed or is_closed):
        return None
    ran = {new.api for _, new in pairs}
    return Fix(
        entry=entry.id,
        title=entry.title,
        fixed=[case.id for case in fixed],
        left=[case.id for case in left],
        not_run=[api for api in supported_apis() if entry.names(api) and api not in ran],
    )


def _problems(broken: list[Change]) -> Iterator[Problem]:
    """A case that fails the gate by itself needs none."""
    excused = [change.new for change in broken if change.new and not change.new.fails_gate]
    for api in dict.fromkeys(case.api for case in excused):
        cases = [case for case in excused if case.api == api]
        causes = shortlist(list(dict.fromkeys(map(cause_of, cases))), 3)
        message = (
            f"the patch makes {count(len(cases), 'case')} of {api} worse ({causes}): "
            + shortlist([case.id.within_api for case in cases], 3)
        )
        yield Problem(kind="patch", subject=api, message=message)
