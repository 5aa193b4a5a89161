from dataclasses import replace

import pytest
from helpers.results_factory import (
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

from torch_parity.reports.changes_text import describe_changes
from torch_parity.results import gate
from torch_parity.results.changes import ChangeKind, compare_runs
from torch_parity.results.model import Cause, Selection

MATCH = case()
SKIP = case("skip", reason="no meta kernel")
REFUSED = case("refused")
ERROR = case("error", reason="bad spec")
DTYPE = case("diverge", difference())
KNOWN = case("diverge", difference(known="promotion"))
CRASH = case("crash", incident())
OTHER = case(id="torch.abs/plain")


def passes_against(baseline, run):
    return gate.passes_with(compare_runs(baseline, run)) if baseline else gate.passes(run)


def render_changes(old, new):
    return describe_changes(compare_runs(old, new))


def diverge(*findings, **fields):
    return case("diverge", *findings, **fields)


def lacks(option, **fields):
    return case("missing", incident("missing", option=option, **fields))


def undefined(result):
    return replace(result, is_undefined=True)


REGRESSIONS = {
    "known-differently": (
        KNOWN,
        diverge(difference(cpp="int64", known="promotion")),
        ChangeKind.OTHER_VALUES,
    ),
    "match-diverges": (MATCH, DTYPE, ChangeKind.NEW_FAILURE),
    "match-crashes": (MATCH, CRASH, ChangeKind.NEW_FAILURE),
    "status-without-findings": (MATCH, diverge(), ChangeKind.NEW_FAILURE),
    "skip-diverges": (SKIP, DTYPE, ChangeKind.NEW_FAILURE),
    "added-failure": (None, DTYPE, ChangeKind.NEW_FAILURE),
    "new-error": (MATCH, ERROR, ChangeKind.NEW_FAILURE),
    "old-error": (ERROR, ERROR, ChangeKind.ERROR),
    "error-diverges": (ERROR, DTYPE, ChangeKind.OTHER_FAILURE),
    "beside-a-known-one": (
        KNOWN,
        diverge(difference(known="promotion"), difference("gradients")),
        ChangeKind.NEW_FAILURE,
    ),
    "other-aspect": (DTYPE, diverge(difference("gradients")), ChangeKind.OTHER_FAILURE),
    "other-place": (DTYPE, diverge(difference(where="result[1]")), ChangeKind.OTHER_FAILURE),
    "other-property": (DTYPE, diverge(difference(what="shape")), ChangeKind.OTHER_FAILURE),
    "other-dtype": (DTYPE, diverge(difference(cpp="int64")), ChangeKind.OTHER_FAILURE),
    "one-more": (DTYPE, diverge(difference(), difference("state")), ChangeKind.OTHER_FAILURE),
    "other-side-raises": (
        one_side_raises("cpp"),
        one_side_raises("python"),
        ChangeKind.OTHER_FAILURE,
    ),
    "other-side-crashes": (CRASH, case("crash", incident(side="python")), ChangeKind.OTHER_FAILURE),
    "crash-hangs": (CRASH, case("timeout", incident("timeout")), ChangeKind.OTHER_FAILURE),
    "other-option": (lacks("bias"), lacks("dtype"), ChangeKind.OTHER_FAILURE),
    "larger-error": (diverge(wrong_values()), diverge(wrong_values("5")), ChangeKind.OTHER_FAILURE),
    "more-elements": (
        diverge(wrong_values()),
        diverge(wrong_values(differing=90)),
        ChangeKind.OTHER_FAILURE,
    ),
    "now-nan": (
        diverge(wrong_values()),
        diverge(wrong_values("nan", cpp="nan")),
        ChangeKind.OTHER_FAILURE,
    ),
    "match-skipped": (MATCH, SKIP, ChangeKind.LOST),
    "undefined-skipped": (MATCH, undefined(SKIP), ChangeKind.LOST),
    "undefined-in-a-new-way": (MATCH, undefined(DTYPE), ChangeKind.NEW_FAILURE),
    "match-refused": (MATCH, REFUSED, ChangeKind.LOST),
    "failure-skipped": (DTYPE, SKIP, ChangeKind.LOST),
    "failure-refused": (DTYPE, REFUSED, ChangeKind.LOST),
    "known-skipped": (KNOWN, SKIP, ChangeKind.LOST),
    "refusal-skipped": (REFUSED, SKIP, ChangeKind.LOST),
    "raising-skipped": (one_side_raises(), SKIP, ChangeKind.LOST),
    "aspect-lost": (MATCH, case(compared=["raises", "result"]), ChangeKind.LOST),
    "fixed-by-not-looking": (
        diverge(difference("gradients")),
        case(compared=["raises", "result", "effects"]),
        ChangeKind.LOST,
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
    "fixed": (DTYPE, MATCH, ChangeKind.FIXED),
    "known-fixed": (KNOWN, MATCH, ChangeKind.FIXED),
    "error-fixed": (ERROR, MATCH, ChangeKind.FIXED),
    "both-raise-now": (one_side_raises(), REFUSED, ChangeKind.FIXED),
    "crash-raises-now": (CRASH, REFUSED, ChangeKind.FIXED),
    "crash-skipped-is-no-fix": (CRASH, SKIP, ChangeKind.CHANGED),
    "partly-fixed": (diverge(difference(), difference("state")), DTYPE, ChangeKind.CHANGED),
    "other-amount": (diverge(wrong_values()), diverge(wrong_values("0.7")), ChangeKind.CHANGED),
    "put-on-record": (DTYPE, KNOWN, ChangeKind.CHANGED),
    "taken-off-record": (KNOWN, DTYPE, ChangeKind.CHANGED),
    "now-runs": (SKIP, MATCH, ChangeKind.CHANGED),
    "aspect-gained": (case(compared=["raises", "result"]), MATCH, ChangeKind.CHANGED),
    "undefined-refused": (MATCH, undefined(REFUSED), ChangeKind.CHANGED),
    "undefined-crashes": (
        KNOWN,
        undefined(case("crash", incident(known="promotion"))),
        ChangeKind.CHANGED,
    ),
    "match-known": (MATCH, KNOWN, ChangeKind.NOW_KNOWN),
    "match-known-missing": (MATCH, lacks("bias", known="no-bias"), ChangeKind.NOW_KNOWN),
    "grew": (case(largest_error=0.02), case(largest_error=0.6), ChangeKind.GREW),
    "grew-a-little": (case(largest_error=0.4), case(largest_error=0.6), None),
    "grew-to-little": (MATCH, case(largest_error=0.02), None),
    "added": (None, MATCH, ChangeKind.ADDED),
    "added-known": (None, KNOWN, ChangeKind.ADDED),
    "removed": (DTYPE, None, ChangeKind.REMOVED),
}


def compare(old, new):
    return compare_runs(results(OTHER, *filter(None, [old])), results(OTHER, *filter(None, [new])))


@pytest.mark.parametrize(("old", "new", "kind"), REGRESSIONS.values(), ids=REGRESSIONS)
def test_regression(old, new, kind):
    changes = compare(old, new)
    assert [change.kind for change in changes.changes] == [kind]
    assert not passes_against(changes.old, changes.new)


@pytest.mark.parametrize(("old", "new", "kind"), HARMLESS.values(), ids=HARMLESS)
def test_harmless_change(old, new, kind):
    changes = compare(old, new)
    assert [change.kind for change in changes.changes] == ([kind] if kind else [])
    assert passes_against(changes.old, changes.new)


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
    assert list(compare_runs(old, results(MATCH, OTHER)).sections()) == [ChangeKind.FIXED]
    narrower = results(OTHER, selection=Selection(selectors=["abs"]))
    assert list(compare_runs(old, narrower).sections()) == [ChangeKind.REMOVED]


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
    assert "New failures (7)\n  torch.nn.Tanh: result: dtype differs\n" in text
    assert (
        "torch.nn.Tanh/c0  (match -> diverge)\n      result: dtype\n        Python: float32\n"
        in text
    )
    assert "and 2 more" in text
    assert "torch.abs" not in text
    assert text.endswith("7 regressions in 1 API.\n")

    assert invoke("diff", new, old, "--all") == 0
    text = capsys.readouterr().out
    assert "Fixed (7)" in text
    assert all(id in text for id in ids)


def test_errors_that_differ_only_in_an_address_share_a_group():
    reasons = {"a": "no method in 0x562d34962f70", "b": "no method in 0x561761744f90"}
    errors = [case("error", id=f"torch.sin/{name}", reason=text) for name, text in reasons.items()]
    (group,) = compare_runs(results(), results(*errors)).regressed_groups()
    assert (group.cause, len(group.cases)) == ("no method in 0x...", 2)


def test_cases_that_one_check_refuses_share_a_group():
    sizes = {"torch.nn.Fold/zero": "0x0", "torch.nn.Fold/negative": "-1x-1"}
    reason = "Python raised in call: ValueError: the size must be positive, but got {}\nC++ raised"
    old = results(*(case(id=id) for id in sizes))
    new = results(*(case("refused", id=id, reason=reason.format(sizes[id])) for id in sizes))
    (group,) = compare_runs(old, new).sections()[ChangeKind.LOST]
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
    both = diverge(difference(known="promotion"), wrong_values(known="rounding"))
    (change,) = compare_runs(results(KNOWN), results(both)).changes
    assert (change.kind, change.cause) == (ChangeKind.NOW_KNOWN, "rounding")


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


@pytest.mark.parametrize("beside", [{"relative_error": 5e-4}, {"differing": 5}])
def test_a_smaller_worst_element_does_not_excuse_a_new_error_beside_it(beside):
    def run(error, cpp, **fields):
        found = wrong_values(error=error, cpp=cpp)
        found.worst = replace(found.worst, **{"relative_error": 1e-9} | fields)
        prints = {"python": "00000000 1.00000 1.00000", "cpp": f"00000000 1.00000 {cpp}000"}
        return results(diverge(found, fingerprints={"result": prints}))

    assert passes_against(run("0.5", "1.50"), run("0.4", "1.40"))
    assert not passes_against(run("0.5", "1.50"), run("0.4", "1.40", **beside))


def test_a_baseline_never_excuses_an_unmet_expectation():
    lacking = incident("missing", lacks="api")
    unmet = case("missing", lacking, reason="Python does not meet `expect`")
    assert not passes_against(results(case("missing", lacking)), results(unmet))


def test_a_baseline_excuses_a_known_finding_under_strict_only_if_it_was_strict_too():
    strict = results(replace(KNOWN, known=[]))
    assert not passes_against(results(KNOWN), strict)
    assert passes_against(strict, strict)


def test_a_refusal_after_some_compared_steps_is_no_change_from_itself():
    run = results(case("refused", compared=["raises", "result", "state"]))
    assert compare_runs(run, run).changes == []
    (change,) = compare_runs(run, results(case("refused"))).changes
    assert change.kind is ChangeKind.LOST
