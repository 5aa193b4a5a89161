"""`lint` finds every fault without a compiler."""

import pytest
from helpers.internals import linted

NO_COMPILER = {"CXX": "no-such-compiler"}
GOOD = "api: torch.sin\ncases: [{name: a, inputs: [{shape: [2]}]}]\n"


def test_lint_reports_every_bad_file_and_case_without_a_compiler(cli, spec_file, tmp_path):
    spec_file(GOOD, "a.yaml")
    spec_file(GOOD, "b.yaml")
    spec_file("api: [", "c.yaml")
    spec_file(GOOD.replace("sin", "cos").replace("shape", "shap"), "d.yaml")
    two_faults = """
        api: torch.nn.Softmax
        cases:
          - {name: a, options: {dimm: 1}}
          - {name: b, inputs: [{shape: [2], view: [{narrow: [0, 1, 5]}]}]}
        """
    spec_file(two_faults, "e.yaml")
    done = cli("lint", ".", "absent.yaml", env=NO_COMPILER)
    assert done.status == 2
    for fault in (
        "b.yaml:2: the case torch.sin/a is already written at a.yaml:2",
        "c.yaml:2: not valid YAML",
        "d.yaml:2: unknown key 'shap'",
        "e.yaml:3: torch.nn.Softmax has no option 'dimm'",
        "e.yaml:4: cannot make this value",
        "no such file or folder: absent.yaml",
        "6 faults",
    ):
        assert fault in done.output


def test_lint_checks_the_examples_of_known_entries(spec_file):
    entry = """
        known:
          - {id: x, title: t, reason: r, apis: torch.sin, example: torch.sin/absent,
             shows: [{aspect: result, what: shape}]}
        """
    (fault,), _ = linted(spec_file(entry))
    assert "the example torch.sin/absent is no written case" in fault


ENTRIES = """
known:
  - id: x
    title: t
    reason: r
    apis: [torch.nn.MaxUnpool2d, torch.nn.MaxUnpool3d]
    when: args.stride != 1 and 'padding' not in given
    shows: [{aspect: result, what: shape, when: args.output_size}]
    platform: linux
    example: torch.nn.MaxUnpool2d/spatial-output-size
gaps:
  - {id: y, title: t, reason: r, apis: torch.nn.MultiheadAttention, options: [batch_first]}
"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("torch.nn.MaxUnpool3d", "torch.nn.MaxUnpol3d"),
        ("torch.nn.MaxUnpool3d", "MaxUnpool3d"),
        ("stride", "strid"),
        ("padding", "pading"),
        ("output_size", "outputsize"),
        ("shape", "shapes"),
        ("linux", "Linux"),
        ("batch_first", "batchfirst"),
    ],
)
def test_lint_warns_of_a_name_in_an_entry_that_matches_nothing(spec_file, right, wrong):
    faults, (warning,) = linted(spec_file(ENTRIES.replace(right, wrong)))
    assert f"'{wrong}'" in warning
    assert f"'{right}'" in warning
    assert faults == []


def test_a_warning_is_printed_and_is_no_fault(cli, spec_file):
    done = cli("lint", spec_file(ENTRIES.replace("stride", "strid")))
    assert done.status == 0
    assert "warning: spec.yaml:2: in the entry x, unknown argument 'strid'" in done.output


def test_the_bundled_entries_name_only_what_exists():
    assert linted() == ([], [])


def test_a_family_whose_members_share_an_id_is_told_so(spec_file):
    (fault,), _ = linted(spec_file(f"for: {{d: [1, 2]}}\n{GOOD}"))
    assert "spec.yaml:3: several members of this family are torch.sin/a" in fault
