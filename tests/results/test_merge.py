import pytest
from helpers.results_factory import case, difference, invoke, problem, results, saved

from torch_parity.results.model import Cause, Environment, Selection, Shard
from torch_parity.results.storage import read_results


def shard(index, *cases, count=3, selectors=(), **fields):
    selection = Selection(shard=Shard(index=index, count=count), selectors=list(selectors))
    return results(*cases or [case(id=f"torch.f{index}/a")], selection=selection, **fields)


@pytest.fixture
def merge(tmp_path):
    def run(*shards):
        paths = [saved(tmp_path / f"{n}.json", results) for n, results in enumerate(shards)]
        output = tmp_path / "merged.json"
        status = invoke("merge", *paths, "--json", output)
        return status, read_results(output) if output.exists() else None

    return run


def test_joins_shards_in_any_order(merge):
    cause = Cause(title="t", reason="r")
    other_machine = Environment(python_torch="2.13.0+cpu", libtorch="2.13.0", platform="b")
    shards = [
        shard(3, families={"torch.f3": "x"}, seconds=9, started="2026-01-02T00:00:00Z"),
        shard(1, families={"torch.f1": "y"}, causes={"c": cause}, started="2026-01-01T00:00:00Z"),
        shard(2, environment=other_machine),
    ]
    status, merged = merge(*shards)
    assert (status, merged.passed, merged.complete) == (0, True, True)
    assert [case.id for case in merged.cases] == ["torch.f1/a", "torch.f2/a", "torch.f3/a"]
    assert merged.families == {"torch.f1": "y", "torch.f3": "x"}
    assert merged.causes == {"c": cause}
    assert merged.selection == Selection()
    assert (merged.started, merged.seconds) == ("2026-01-01T00:00:00Z", 9)
    assert merge(*reversed(shards))[1] == merged


def test_a_problem_of_several_shards_is_listed_once(merge):
    stale, gap = problem("stale"), problem()
    status, merged = merge(shard(1, problems=[stale]), shard(2, problems=[stale, gap]), shard(3))
    assert (status, merged.problems) == (1, [stale, gap])


@pytest.mark.parametrize(
    ("last", "passed", "complete"),
    [
        (shard(3, case("diverge", difference())), False, True),
        (shard(3, complete=False), False, False),
        (shard(3, passed=False), False, True),
        (shard(3, case("diverge", difference()), passed=True), True, True),
        (shard(3, case("skip"), passed=False), True, True),
    ],
    ids=["failure", "incomplete", "against-its-baseline", "excused", "nothing-to-run"],
)
def test_verdict(merge, last, passed, complete):
    status, merged = merge(shard(1), shard(2), last)
    assert (status, merged.passed, merged.complete) == (0 if passed else 1, passed, complete)


def test_shards_that_all_skipped_do_not_pass(merge):
    assert merge(shard(1, case("skip"), count=1))[0] == 1


@pytest.mark.parametrize(
    ("others", "message"),
    [
        ([], "missing shard 3/3"),
        ([shard(2), shard(3)], "duplicate shard 2/3"),
        ([shard(3, count=4)], "the number of shards is 3"),
        ([shard(3, version="2.14.1")], "python_torch is '2.13.0+cpu'"),
        ([shard(3, selectors=["Tanh"])], "selectors is []"),
        ([shard(3, case(id="torch.f1/a"))], "both ran torch.f1/a"),
        ([shard(3), shard(4)], "claims to be shard 4 of 3"),
        ([results(case())], "2.json is not a shard"),
    ],
)
def test_refusal(merge, capsys, others, message):
    assert merge(shard(1), shard(2), *others) == (2, None)
    assert message in capsys.readouterr().err


def test_does_not_overwrite_a_shard(tmp_path):
    path = saved(tmp_path / "1.json", shard(1, count=1))
    assert invoke("merge", path, "--json", path) == 2
    assert read_results(path).selection.shard
