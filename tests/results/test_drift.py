"""Under a baseline, a finding whose values have changed is a regression."""

import pytest
from helpers.results_factory import case, difference, results, wrong_values

from torch_parity.results.changes import ChangeKind, compare_runs

SAME = "0000abcd 1.050000 -0.440000"


def known(python=SAME, cpp=SAME, entry="an-entry", **fields):
    fingerprints = {"result": {"python": python, "cpp": cpp}}
    return case("diverge", wrong_values(known=entry, **fields), fingerprints=fingerprints)


def regressions(old, new):
    return [change.kind for change in compare_runs(results(old), results(new)).regressions]


@pytest.mark.parametrize("side", ["python", "cpp"])
@pytest.mark.parametrize(
    "other",
    ["0000abcd 1.050100 -0.440000", "0000abcd 1.050000 0.440000", "0000abce 1.050000 -0.440000"],
    ids=["size", "arrangement", "form"],
)
def test_other_values_on_either_side_regress(side, other):
    assert regressions(known(), known(**{side: other})) == [ChangeKind.OTHER_VALUES]


def test_rounding_does_not():
    assert regressions(known(), known(cpp="0000abcd 1.050001 -0.439999")) == []


def test_a_known_finding_of_another_dtype_regresses():
    old, new = (case("diverge", difference(known="e", cpp=name)) for name in ("float64", "int64"))
    assert regressions(old, new) == [ChangeKind.OTHER_VALUES]


def test_an_excused_failure_may_change_only_for_the_better():
    old, other = known(entry=None), "0000abcd 1.060000 -0.440000"
    assert regressions(old, known(entry=None, cpp=other)) == [ChangeKind.OTHER_FAILURE]
    assert regressions(old, known(entry=None, cpp=other, error="0.1")) == []


def test_a_baseline_without_fingerprints_is_compared_by_the_values_that_it_shows():
    old, new = case("diverge", wrong_values(known="an-entry")), known()
    assert regressions(old, new) == []
    new.differences[0].python = "[-1.0, ...]"
    assert regressions(old, new) == [ChangeKind.OTHER_VALUES]
