"""Format 1 is a promise. Running this file as a script rewrites the published schema."""

import json
import re
from dataclasses import asdict, is_dataclass

import jsonschema
import pytest
from helpers.places import DATA, TESTS
from helpers.results_factory import invoke
from pydantic import ConfigDict, TypeAdapter, with_config

from torch_parity.results import case_result
from torch_parity.results import model as results_model
from torch_parity.results.case_result import STATUSES
from torch_parity.results.model import Results
from torch_parity.results.storage import read_results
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
    results = read_results(SAMPLE)
    assert {case.status for case in results.cases} == set(STATUSES)
    assert leaves(json.loads(SAMPLE.read_text())) <= leaves(asdict(results))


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


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(schema(), indent=2) + "\n")
