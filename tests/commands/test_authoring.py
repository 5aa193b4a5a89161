"""`new`, `lint`, `list`, `show` and the schema. None of them may need a compiler."""

import json

import jsonschema
import pytest
import yaml

from torch_parity import files
from torch_parity.authoring.lint import lint
from torch_parity.authoring.overview import api_page, api_table, case_ids
from torch_parity.authoring.scaffold import draft_spec
from torch_parity.authoring.shelf import Shelf
from torch_parity.cli import commands
from torch_parity.errors import ParityError
from torch_parity.settings import Settings
from torch_parity.spec.loading import spec_files
from torch_parity.spec.located import read_documents
from torch_parity.spec.schema import SCHEMA_FILE, schema_text
from torch_parity.surface.libtorch import find_libtorch

NO_COMPILER = {"CXX": "no-such-compiler"}
GOOD = "api: torch.sin\ncases: [{name: a, inputs: [{shape: [2]}]}]\n"


@pytest.fixture(scope="module")
def shelf():
    return Shelf(Settings())


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(SCHEMA_FILE.read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_the_schema_is_current():
    assert SCHEMA_FILE.read_text() == schema_text(), "run `make docs`"


def test_the_bundled_specs_fit_the_schema(validator):
    for file in spec_files(files.SPECS):
        for document in read_documents(file, str(file)):
            assert validator.is_valid(document), f"{document.start}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("cases", "case"),
        ("inputs", "input"),
        ("shape", "shap"),
        ("[2]", "[two]"),
        ("[2]", "[2], dtype: float33"),
        ("name: a", "name: a, mode: evil"),
        ("name: a", "name: a, expect: {shapes: [2]}"),
    ],
)
def test_the_schema_refuses_a_slip(validator, old, new):
    assert validator.is_valid(yaml.safe_load(GOOD))
    assert not validator.is_valid(yaml.safe_load(GOOD.replace(old, new)))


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
    (fault,) = lint([spec_file(entry)], find_libtorch()).faults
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
    linted = lint([spec_file(ENTRIES.replace(right, wrong))], find_libtorch())
    (warning,) = linted.warnings
    assert f"'{wrong}'" in warning
    assert f"'{right}'" in warning
    assert linted.faults == []


def test_a_warning_is_printed_and_is_no_fault(cli, spec_file):
    done = cli("lint", spec_file(ENTRIES.replace("stride", "strid")))
    assert done.status == 0
    assert "warning: spec.yaml:2: in the entry x, unknown argument 'strid'" in done.output


def test_the_bundled_entries_name_only_what_exists():
    linted = lint([], find_libtorch())
    assert (linted.faults, linted.warnings) == ([], [])


def test_a_family_whose_members_share_an_id_is_told_so(spec_file):
    (fault,) = lint([spec_file(f"for: {{d: [1, 2]}}\n{GOOD}")], find_libtorch()).faults
    assert "spec.yaml:3: several members of this family are torch.sin/a" in fault


def test_new_writes_cases_that_return_on_both_sides(shelf, run_spec, validator, tmp_path):
    apis = [
        "torch.nn.Conv2d",
        "torch.nn.NLLLoss",
        "torch.nn.Upsample",
        "torch.nn.functional.softplus",
        "torch.cumsum",
        "torch.Tensor.acos",
        "torch.optim.RMSprop",
        "torch.optim.lr_scheduler.StepLR",
    ]
    drafts = {api: draft_spec(api, shelf.catalog) for api in apis}
    assert drafts["torch.nn.NLLLoss"].domains["reduction"] == ["none", "sum"]
    assert {"stride", "padding", "padding_mode"} <= drafts["torch.nn.Conv2d"].domains.keys()
    assert "range" in drafts["torch.Tensor.acos"].case["inputs"][0], "NaN would hide differences"
    texts = [draft.text(tmp_path / "spec.yaml") for draft in drafts.values()]
    assert all(validator.is_valid(yaml.safe_load(text)) for text in texts)
    named = (text.replace("first-call", api) for api, text in zip(apis, texts, strict=True))
    results = run_spec("---\n".join(named))
    assert [api for api in apis if "result" not in results[api].compared] == []


def test_new_keeps_an_existing_file(spec_file):
    mine = spec_file("mine")
    with pytest.raises(ParityError, match=r"spec\.yaml exists"):
        commands(["new", "Tanh", "--output", str(mine)])
    assert mine.read_text() == "mine"


def test_list_gives_apis_and_ids(spec_file):
    shelf = Shelf(Settings(specs=[spec_file(GOOD)], selectors=["sin"]))
    _, row = api_table(shelf, {})
    assert row.split()[:2] == ["torch.sin", "1"]
    assert list(case_ids(shelf, {})) == ["torch.sin/a"]
    shelf.settings.variants = True
    assert {"torch.sin/a", "torch.sin/a[float64]"} <= set(case_ids(shelf, {}))
    shelf.settings.selectors = ["torch.sin/a[float65]"]
    with pytest.raises(ParityError, match=r"did you mean 'torch.sin/a\[float"):
        list(case_ids(shelf, {}))


def test_show_puts_the_frontends_side_by_side(shelf):
    def page(selector):
        (api,) = shelf.apis_named(selector)
        return " ".join(" ".join(api_page(api, shelf)).split())

    assert "lambd as lambda 0.5 0.5" in page("Hardshrink")
    assert "divergence max-unpool-spatial-output-size" in page("MaxUnpool2d")
    assert "Workaround: Pass the full size" in page("MaxUnpool2d")
    assert "C++ has no torch::nn::LazyLinear" in page("LazyLinear")
    with pytest.raises(ParityError, match="did you mean 'MaxUnpool2d'"):
        shelf.apis_named("MaxUnpol2d")
