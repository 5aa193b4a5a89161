import pytest
import yaml

from torch_parity.commands.accept.acceptance import Acceptance
from torch_parity.commands.accept.editing import KnownFile
from torch_parity.results.case_result import CaseResult, Incident
from torch_parity.results.ids import CaseId
from torch_parity.results.model import Environment, Problem, Results
from torch_parity.results.storage import write_results
from torch_parity.spec.loading import load_library
from torch_parity.support.errors import Location, ParityError

# Real differences, which the bundled entries would cover if they were not replaced here.
SPEC = """
    api: torch.nn.Unfold
    cases:
      - {name: unbatched, options: {kernel_size: 2}, inputs: [{shape: [2, 3, 3]}]}
      - {name: batched, options: {kernel_size: 2}, inputs: [{shape: [1, 2, 3, 3]}]}
    ---
    api: torch.nn.LazyLinear
    cases:
      - {name: plain, options: {out_features: 2}, inputs: [{shape: [1, 2]}]}
    ---
    known:
      - id: unfold-unbatched-input
        title: Replaced
        reason: For no version.
        apis: torch.nn.Unfold
        shows: [{aspect: raises, cpp: nothing}]
        example: torch.nn.Unfold/unbatched
        libtorch: "<1"
    gaps:
      - {id: absent-lazy-modules, title: Replaced, reason: Ditto., apis: torch.x, libtorch: "<1"}
"""
LIST = """\
# Ours.
known:
  # About the first.
  - id: first  # a remark
    title: First
    reason: >
      Folded, with a - dash
      and é.
    apis: [torch.nn.Unfold]
    shows: [{aspect: raises, cpp: gone}]
    example: torch.nn.Unfold/batched

  # About the second.
  - {id: second, title: Second, reason: Why., apis: [torch.nn.Unfold], libtorch: '>=2.10,<3',
     shows: [{aspect: raises, cpp: gone}], example: torch.nn.Unfold/batched}
# The end.
"""


def results(*problems, cases=(), python="2.14.1+cpu", cpp="2.14.1"):
    environment = Environment(python_torch=python, libtorch=cpp)
    return Results(
        complete=True, passed=False, environment=environment, cases=[*cases], problems=[*problems]
    )


def stale(name, path):
    return Problem(
        kind="stale", subject=name, message="stale", source=Location(file=str(path), line=1)
    )


def accept(found, into, policy="keep-older"):
    acceptance = Acceptance(found, into, policy)
    acceptance.write()
    return acceptance


def test_a_real_run_passes_once_its_drafts_have_reasons(cli, spec_file, run_spec, tmp_path):
    spec, known = spec_file(SPEC), spec_file(LIST, "known.yaml")
    ran = cli("run", "--specs", spec, "--known", known, "--variants", "--json", "run.json")
    assert ran.status == 1

    accepted = cli("accept", "run.json", "--into", known, "--stale", "remove")
    assert accepted.status == 0, accepted.output
    assert "removed first" in accepted.output
    assert "Nothing to write" in cli("accept", "run.json", "--into", known).output
    with pytest.raises(ParityError, match=r"known.yaml:\d+: reason is 'TODO"):
        load_library([known])

    known.write_text(known.read_text().replace("TODO: say", "Here is"))
    assert cli("run", "--specs", spec, "--known", known, "--variants").status == 0
    another = "      - {name: other, options: {kernel_size: 1}, inputs: [{shape: [1, 3, 3]}]}\n"
    again = run_spec(SPEC.replace("    ---\n", another + "    ---\n", 1), known=[known])
    assert again["unbatched"].known
    assert again["other"].fails_gate


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_closing_a_range_changes_nothing_else(tmp_path, line_end):
    path = tmp_path / "known.yaml"
    path.write_bytes(LIST.replace("\n", line_end).encode())
    accept(results(stale("first", path), stale("second", path)), tmp_path / "other.yaml")
    expected = LIST.replace("batched\n", 'batched\n    libtorch: "<2.14.1"\n')
    expected = expected.replace("'>=2.10,<3'", '">=2.10,<2.14.1"')
    assert path.read_bytes() == expected.replace("\n", line_end).encode()
    assert not (tmp_path / "other.yaml").exists()


@pytest.mark.parametrize(
    ("policy", "python", "key", "limit"),
    [
        ("keep-newer", "2.14.1", "libtorch", ">2.14.1"),
        ("keep-older", "2.15.0a0+git1", "python_torch", "<2.15.0"),
        ("keep-older", "2.13.0", "libtorch", "<2.14.1"),
    ],
)
def test_the_side_that_moved_takes_the_limit(spec_file, policy, python, key, limit):
    path = spec_file(LIST)
    accept(results(stale("first", path), python=python), path, policy)
    assert getattr(load_library([path]).entries["first"], key) == limit


def test_an_entry_whose_range_would_be_empty_is_removed(spec_file):
    path = spec_file(LIST)
    accept(results(stale("second", path), python="2.10.0", cpp="2.10.0"), path)
    assert path.read_text() == LIST[: LIST.index("  - {id: second")] + "# The end.\n"


def test_removing_every_entry_leaves_the_comments_and_a_list_that_loads(spec_file):
    path = spec_file(LIST)
    accept(results(stale("first", path), stale("second", path)), path, "remove")
    comments = "# Ours.\nknown: []\n  # About the first.\n  # About the second.\n# The end.\n"
    assert path.read_text() == comments
    assert load_library([path]).entries == {}


def test_a_stale_bundled_entry_is_replaced_in_the_users_list(tmp_path):
    into = tmp_path / "known.yaml"
    found = results(stale("unfold-unbatched-input", "/another/machine/fold.yaml"))
    assert Acceptance(found, into, "remove").write() == [into]
    assert Acceptance(found, into, "remove").write() == []
    assert load_library([into]).entries["unfold-unbatched-input"].libtorch == "<2.14.1"


@pytest.mark.parametrize(
    "before",
    [
        "",
        "# No line feed",
        "known: []  # Empty.\n",
        "known:\n- id: unindented\n  reason: |\n    Text",
        "known: [{id: flow}]\n",
        "gaps:\n  - id: other\n",
        "api: torch.abs\ncases: []\n",
        LIST,
    ],
)
def test_entries_are_added_to_any_layout(spec_file, before):
    file = KnownFile(spec_file(before))
    file.add("known", [{"id": "new", "when": "a: #b " * 30, "apis": ["x"]}])
    documents = list(yaml.safe_load_all(file.content))
    assert documents[-1]["known"][-1]["when"] == "a: #b " * 30
    lines = file.content.splitlines()
    assert all(line.replace(" []", "") in lines or line in lines for line in before.splitlines())


def test_an_edit_that_would_reach_another_entry_is_refused(spec_file):
    text = "known:\n  - &base\n    id: a\n    example: x\n  - {<<: *base, id: b}\n"
    path = spec_file(text)
    for policy in ("remove", "keep-older"):
        with pytest.raises(ParityError, match="without changing other entries"):
            accept(results(stale("a", path)), path, policy)
    assert path.read_text() == text


def test_what_no_entry_can_record_is_left(spec_file):
    path = spec_file("gaps:\n  - {id: two, apis: [torch.a, torch.b]}\n")
    error = CaseResult.of(CaseId("torch.abs/x"), "error", "a fault")
    acceptance = accept(results(stale("two", path), stale("x-y-z", "no.yaml"), cases=[error]), path)
    assert len(acceptance.left) == 3
    assert acceptance.done == []


def test_crashes_and_gaps_are_drafted_in_a_form_that_loads(tmp_path):
    crash = Incident(kind="crash", side="cpp", message="died of SIGSEGV; at 0x1234")
    case = CaseResult(
        id=CaseId("torch.abs/it's[a=[1, 2]]"), api="torch.abs", status="crash", incidents=[crash]
    )
    gap = Problem(kind="default", subject="torch.nn.Linear", option="bias", message="differs")
    into = tmp_path / "known.yaml"
    accept(results(gap, cases=[case], python="2.13.0"), into)
    into.write_text(into.read_text().replace("TODO", "Now"))
    divergence, recorded = load_library([into]).entries.values()
    assert divergence.when == """case == "it's" and variant in ['a=[1, 2]']"""
    assert divergence.shows[0].cpp == "^died of SIGSEGV"
    assert (divergence.python_torch, divergence.libtorch) == ("==2.13.0", "==2.14.1")
    assert recorded.defaults == ["bias"]


def test_a_copy_of_a_bundled_entry_keeps_a_text_that_looks_like_a_number(cli, tmp_path):
    name = "reflected-division-by-a-reciprocal"
    write_results(results(stale(name, "/another/machine/operators.yaml")), tmp_path / "run.json")
    done = cli("accept", "run.json", "--into", "known.yaml")
    assert done.status == 0, done.output
    copy = load_library([tmp_path / "known.yaml"]).entries[name]
    assert (copy.shows[0].python, copy.libtorch) == ("inf", "<2.14.1")
    assert cli("lint", "known.yaml").status == 0
