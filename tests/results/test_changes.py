import pytest
from results_factory import (
    case,
    difference,
    incident,
    invoke,
    one_side_raises,
    problem,
    results,
    saved,
    wrong_values,
)

from torch_parity.changes import Kind, compare_runs, passes_against
from torch_parity.reports.changes_text import render_changes
from torch_parity.results import Cause, Selection

MATCH = case()
SKIP = case("skip", reason="no meta kernel")
REFUSED = case("refused")
ERROR = case("error", reason="bad spec")
DTYPE = case("diverge", difference())
KNOWN = case("diverge", difference(known="promotion"))
CRASH = case("crash", incident())
OTHER = case(id="torch.abs/plain")


def diverge(*findings, **fields):
    return case("diverge", *findings, **fields)


def lacks(option, **fields):
    return case("missing", incident("missing", option=option, **fields))


REGRESSIONS = {
    "match-diverges": (MATCH, DTYPE, Kind.NEW_FAILURE),
    "match-crashes": (MATCH, CRASH, Kind.NEW_FAILURE),
    "status-without-findings": (MATCH, diverge(), Kind.NEW_FAILURE),
    "skip-diverges": (SKIP, DTYPE, Kind.NEW_FAILURE),
    "added-failure": (None, DTYPE, Kind.NEW_FAILURE),
    "new-error": (MATCH, ERROR, Kind.NEW_FAILURE),
    "old-error": (ERROR, ERROR, Kind.ERROR),
    "error-diverges": (ERROR, DTYPE, Kind.OTHER_FAILURE),
    "beside-a-known-one": (
        KNOWN,
        diverge(difference(known="promotion"), difference("gradients")),
        Kind.NEW_FAILURE,
    ),
    "other-aspect": (DTYPE, diverge(difference("gradients")), Kind.OTHER_FAILURE),
    "other-place": (DTYPE, diverge(difference(where="result[1]")), Kind.OTHER_FAILURE),
    "other-property": (DTYPE, diverge(difference(what="shape")), Kind.OTHER_FAILURE),
    "other-dtype": (DTYPE, diverge(difference(cpp="int64")), Kind.OTHER_FAILURE),
    "one-more": (DTYPE, diverge(difference(), difference("state")), Kind.OTHER_FAILURE),
    "other-side-raises": (one_side_raises("cpp"), one_side_raises("python"), Kind.OTHER_FAILURE),
    "other-side-crashes": (CRASH, case("crash", incident(side="python")), Kind.OTHER_FAILURE),
    "crash-hangs": (CRASH, case("timeout", incident("timeout")), Kind.OTHER_FAILURE),
    "other-option": (lacks("bias"), lacks("dtype"), Kind.OTHER_FAILURE),
    "larger-error": (diverge(wrong_values()), diverge(wrong_values("5")), Kind.OTHER_FAILURE),
    "more-elements": (
        diverge(wrong_values()),
        diverge(wrong_values(differing=90)),
        Kind.OTHER_FAILURE,
    ),
    "now-nan": (
        diverge(wrong_values()),
        diverge(wrong_values("nan", cpp="nan")),
        Kind.OTHER_FAILURE,
    ),
    "match-skipped": (MATCH, SKIP, Kind.LOST),
    "match-refused": (MATCH, REFUSED, Kind.LOST),
    "failure-skipped": (DTYPE, SKIP, Kind.LOST),
    "failure-refused": (DTYPE, REFUSED, Kind.LOST),
    "known-skipped": (KNOWN, SKIP, Kind.LOST),
    "refusal-skipped": (REFUSED, SKIP, Kind.LOST),
    "raising-skipped": (one_side_raises(), SKIP, Kind.LOST),
    "aspect-lost": (MATCH, case(compared=["raises", "result"]), Kind.LOST),
    "fixed-by-not-looking": (
        diverge(difference("gradients")),
        case(compared=["raises", "result", "effects"]),
        Kind.LOST,
    ),
}

HARMLESS = {
    "same-match": (MATCH, MATCH, None),
    "same-failure": (DTYPE, DTYPE, None),
    "same-refusal": (REFUSED, REFUSED, None),
    "same-skip": (SKIP, SKIP, None),
    "same-nan": (*[diverge(wrong_values("nan", cpp="nan"))] * 2, None),
    "reworded": (one_side_raises(message="no"), one_side_raises(message="never"), None),
    "other-signal": (CRASH, case("crash", incident(message="SIGBUS")), None),
    "rounding": (diverge(wrong_values()), diverge(wrong_values("0.5001", cpp="1.5001")), None),
    "fixed": (DTYPE, MATCH, Kind.FIXED),
    "known-fixed": (KNOWN, MATCH, Kind.FIXED),
    "error-fixed": (ERROR, MATCH, Kind.FIXED),
    "both-raise-now": (one_side_raises(), REFUSED, Kind.FIXED),
    "crash-raises-now": (CRASH, REFUSED, Kind.FIXED),
    "crash-skipped-is-no-fix": (CRASH, SKIP, Kind.CHANGED),
    "partly-fixed": (diverge(difference(), difference("state")), DTYPE, Kind.CHANGED),
    "other-amount": (diverge(wrong_values()), diverge(wrong_values("0.7")), Kind.CHANGED),
    "put-on-record": (DTYPE, KNOWN, Kind.CHANGED),
    "taken-off-record": (KNOWN, DTYPE, Kind.CHANGED),
    "known-differently": (KNOWN, diverge(difference(cpp="int64", known="promotion")), Kind.CHANGED),
    "now-runs": (SKIP, MATCH, Kind.CHANGED),
    "aspect-gained": (case(compared=["raises", "result"]), MATCH, Kind.CHANGED),
    "match-known": (MATCH, KNOWN, Kind.NOW_KNOWN),
    "match-known-missing": (MATCH, lacks("bias", known="no-bias"), Kind.NOW_KNOWN),
    "grew": (case(largest_error=0.02), case(largest_error=0.6), Kind.GREW),
    "grew-a-little": (case(largest_error=0.4), case(largest_error=0.6), None),
    "grew-to-little": (MATCH, case(largest_error=0.02), None),
    "added": (None, MATCH, Kind.ADDED),
    "added-known": (None, KNOWN, Kind.ADDED),
    "removed": (DTYPE, None, Kind.REMOVED),
}


def compare(old, new):
    return compare_runs(results(OTHER, *filter(None, [old])), results(OTHER, *filter(None, [new])))


@pytest.mark.parametrize(("old", "new", "kind"), REGRESSIONS.values(), ids=REGRESSIONS)
def test_regression(old, new, kind):
    changes = compare(old, new)
    assert [change.kind for change in changes.changes] == [kind]
    assert not changes.passed


@pytest.mark.parametrize(("old", "new", "kind"), HARMLESS.values(), ids=HARMLESS)
def test_harmless_change(old, new, kind):
    changes = compare(old, new)
    assert [change.kind for change in changes.changes] == ([kind] if kind else [])
    assert changes.passed


@pytest.mark.parametrize("run", [results(MATCH, complete=False), results(SKIP), results()])
def test_a_run_that_is_incomplete_or_ran_nothing_never_passes(run):
    assert not passes_against(run, run)
    assert "Cannot pass" in render_changes(run, run)
    assert "No regressions" not in render_changes(run, run)


def test_an_incomplete_baseline_excuses_only_what_it_shows():
    baseline = results(DTYPE, complete=False)
    assert passes_against(baseline, results(DTYPE, OTHER))
    assert not passes_against(baseline, results(DTYPE, diverge(difference(), id=OTHER.id)))


@pytest.mark.parametrize(
    ("old", "new", "passes"),
    [
        (problem(), problem(message="reworded"), True),
        (problem(), problem(option="bias"), False),
        (problem(), problem(subject="torch.abs"), False),
        (problem(), problem("stale"), False),
        (problem("default", message="1 and 2"), problem("default", message="1 and 3"), False),
    ],
)
def test_a_problem_is_excused_only_by_the_same_one(old, new, passes):
    assert passes_against(results(MATCH, problems=[old]), results(MATCH, problems=[new])) is passes


def test_a_problem_is_fixed_only_if_it_was_looked_for():
    old = results(MATCH, OTHER, problems=[problem()])
    assert list(compare_runs(old, results(MATCH, OTHER)).sections()) == [Kind.FIXED]
    narrower = results(OTHER, selection=Selection(selectors=["abs"]))
    assert list(compare_runs(old, narrower).sections()) == [Kind.REMOVED]


def test_a_narrower_run_only_counts_what_it_left_out():
    old, new = results(DTYPE, OTHER), results(OTHER, selection=Selection(selectors=["abs"]))
    assert passes_against(old, new)
    assert "not part of this run (1)" in render_changes(old, new)
    assert "Tanh" not in render_changes(old, new)


def test_diff_groups_by_api_and_cause(tmp_path, capsys):
    ids = [f"torch.nn.Tanh/c{number}" for number in range(7)]
    old = saved(tmp_path / "old.json", results(OTHER, *(case(id=id) for id in ids)))
    failing = results(OTHER, *(diverge(difference(), id=id) for id in ids), version="2.14.1")
    new = saved(tmp_path / "new.json", failing)

    assert invoke("diff", old, new) == 1
    text = capsys.readouterr().out
    assert "New failures (7)\n  torch.nn.Tanh: result: dtype\n" in text
    assert "torch.nn.Tanh/c0  (match -> diverge)\n      Python: float32\n" in text
    assert "and 2 more" in text
    assert "torch.abs" not in text
    assert text.endswith("7 regressions in 1 API.\n")

    assert invoke("diff", new, old, "--all") == 0
    text = capsys.readouterr().out
    assert "Fixed (7)" in text
    assert all(id in text for id in ids)


def test_cases_that_one_check_refuses_share_a_group():
    sizes = {"torch.nn.Fold/zero": "0x0", "torch.nn.Fold/negative": "-1x-1"}
    reason = "Python raised in call: ValueError: the size must be positive, but got {}\nC++ raised"
    old = results(*(case(id=id) for id in sizes))
    new = results(*(case("refused", id=id, reason=reason.format(sizes[id])) for id in sizes))
    (group,) = compare_runs(old, new).sections()[Kind.LOST]
    assert group.cause == "refused by both sides: ValueError: the size must be positive"


def test_diff_gives_a_known_causes_title_and_a_compiler_that_changed():
    old, new = results(KNOWN), results(MATCH)
    old.causes["promotion"] = Cause(title="C++ promotes", reason="It does.")
    old.environment.compiler = new.environment.compiler = "g++ 12"
    assert "  torch.nn.Tanh: C++ promotes (promotion)\n" in render_changes(old, new)
    assert "g++" not in render_changes(old, new)
    new.environment.compiler = "clang 14"
    assert "(1 case, clang 14)" in render_changes(old, new)


def test_a_new_divergence_on_record_is_named_without_the_cases_older_ones():
    both = diverge(difference(cpp="int64", known="promotion"), wrong_values(known="rounding"))
    (change,) = compare_runs(results(KNOWN), results(both)).changes
    assert (change.kind, change.cause) == (Kind.NOW_KNOWN, "rounding")


def test_messages_cannot_drive_the_terminal():
    text = render_changes(results(MATCH), results(case("crash", incident(message="\x1b[2J\n::x"))))
    assert "\\x1b[2J ::x" in text


@pytest.mark.parametrize("content", [None, "", "[]", '{"format": 1}'])
def test_diff_refuses_what_is_not_results(tmp_path, capsys, content):
    bad = tmp_path / "bad.json"
    if content is not None:
        bad.write_text(content)
    assert invoke("diff", saved(tmp_path / "old.json", results(MATCH)), bad) == 2
    assert str(bad) in capsys.readouterr().err
