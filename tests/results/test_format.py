"""Format 1 is a promise. Running this file as a script rewrites the published schema."""

import json
import re
from dataclasses import asdict, is_dataclass

import jsonschema
import pytest
from helpers.places import DATA, TESTS
from helpers.results_factory import case, invoke, results
from pydantic import ConfigDict, TypeAdapter, with_config

from torch_parity.results import case_result
from torch_parity.results import model as results_model
from torch_parity.results.case_result import STATUSES
from torch_parity.results.model import Results
from torch_parity.results.storage import read_results, read_runs, write_results
from torch_parity.support.errors import ParityError

DOCS = TESTS.parent / "docs"
SCHEMA = DOCS / "results.schema.json"
# Never regenerate this: it stands for the baselines that users keep.
SAMPLE = DATA / "results-format-1.json"


def schema():
    for model in filter(is_dataclass, (vars(results_model) | vars(case_result)).values()):
        with_config(ConfigDict(use_attribute_docstrings=True))(model)
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **TypeAdapter(Results).json_schema()}


def test_the_published_schema_is_the_models():
    assert json.loads(SCHEMA.read_text()) == schema(), (
        "run: PYTHONPATH=tests python tests/results/test_format.py"
    )


def test_the_schema_accepts_results_and_refuses_others():
    sample = json.loads(SAMPLE.read_text())
    documented = re.search("```json(.*?)```", (DOCS / "results.md").read_text(), re.DOTALL)[1]
    jsonschema.validate(sample, schema())
    jsonschema.validate(json.loads(documented), schema())
    sample["cases"][0]["status"] = "fine"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(sample, schema())


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {(path, value)}
    members = value.items() if isinstance(value, dict) else enumerate(value)
    return {leaf for key, member in members for leaf in leaves(member, (*path, key))}


def test_a_stored_file_opens_with_nothing_lost():
    run = read_results(SAMPLE)
    assert {found.status for found in run.cases} == set(STATUSES)
    assert leaves(json.loads(SAMPLE.read_text())) <= leaves(asdict(run))


def test_a_stored_file_makes_every_report(tmp_path):
    for name in ("html", "markdown", "junit"):
        assert invoke("report", SAMPLE, f"--{name}", tmp_path / name) == 0
        assert "torch.nn.Sample" in (tmp_path / name).read_text()


def test_later_fields_are_ignored_and_later_formats_refused(tmp_path):
    path, sample = tmp_path / "later.json", json.loads(SAMPLE.read_text())
    path.write_text(json.dumps(sample | {"later": 1}))
    assert read_results(path) == read_results(SAMPLE)
    path.write_text(json.dumps(sample | {"format": 2}))
    with pytest.raises(ParityError, match="upgrade torch-parity"):
        read_results(path)


@pytest.mark.parametrize("count", [0, 1, 2, 3, 2000])
@pytest.mark.parametrize("layout", [{"separators": (",", ":")}, {"indent": 1}, {"sort_keys": True}])
def test_every_case_is_read_in_its_order_whatever_the_layout(tmp_path, count, layout):
    cases = [case(id=f"torch.sin/{n}", notes=['},{"id": 1}'] * (n % 3 == 0)) for n in range(count)]
    path, run = tmp_path / "many.json", results(*cases)
    path.write_text(json.dumps(asdict(run), **layout))
    assert read_results(path) == run
    write_results(run, path)
    assert json.loads(path.read_text()) == asdict(run)


def test_runs_that_are_read_together_share_only_what_is_the_same(tmp_path):
    ids = [f"torch.sin/{n // 4}" + f"[v{n}]" * bool(n % 4) for n in range(40)]
    runs = [results(*(case(id=name) for name in ids)) for _ in range(3)]
    runs[1].cases[17].largest_error = 0.5
    del runs[2].cases[20]
    paths = [tmp_path / f"{n}.json" for n in range(3)]
    for run, path in zip(runs, paths, strict=True):
        write_results(run, path)
    read = read_runs(paths)
    assert read == runs
    assert read[0].cases[30] is read[1].cases[30] is read[2].cases[29]


def test_a_fault_in_a_large_file_is_named_with_its_place(tmp_path):
    cases = [case(id=f"torch.sin/{n}") for n in range(2000)]
    path, stored = tmp_path / "many.json", asdict(results(*cases))
    stored["cases"][1234]["status"] = "fine"
    path.write_text(json.dumps(stored))
    with pytest.raises(ParityError, match=r"not a results file: cases\.1234\.status"):
        read_results(path)


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(schema(), indent=2) + "\n")
