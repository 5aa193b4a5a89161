"""The JSON Schema of spec files, which editors use."""

import pytest
import yaml

from torch_parity.spec.loading import spec_files
from torch_parity.spec.reading import parse_documents
from torch_parity.spec.schema import SCHEMA_FILE, schema_text
from torch_parity.support import files

GOOD = "api: torch.sin\ncases: [{name: a, inputs: [{shape: [2]}]}]\n"


def test_the_schema_is_current():
    assert SCHEMA_FILE.read_text() == schema_text(), "run `make docs`"


def test_the_bundled_specs_fit_the_schema(validator):
    for file in spec_files(files.SPECS):
        for document in parse_documents(file.read_bytes(), str(file)):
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
