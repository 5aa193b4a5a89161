"""What the YAML writer writes, the reader reads back as the same values."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from torch_parity.spec.loading import spec_files
from torch_parity.spec.reading import parse_documents
from torch_parity.spec.writing import block_yaml, flow_yaml, list_item_yaml
from torch_parity.support import files

AWKWARD = [
    "inf", "Inf", "-inf", "nan", "1e-5", "1_000", "010", "2j", "infj", "no", "null", "None", "True",
    "~", "", " ", "a: b", "a #b", "- a", "a, b", "(2, 3)", "[a]", "{a}", "*a", "&a", "!a", "|", ">",
    "'", '"', "\\", "%", "---", "...", "<<", "a\nb", "a\nb\n", "a\n\n  b\n", " a\n", "a\n\n", "\n",
    "a\n \nb\n", "a\r\nb\n", "\t", "\x00", "\x1b", "\x85", "\xa0", "\u2028", "\ufeff",
    "größe 👨\u200d💻", "word " * 30 + "end", "a: #b " * 30 + "c", "x" * 200,
]  # fmt: skip

awkward = st.sampled_from(AWKWARD)
texts = awkward | st.text() | st.lists(awkward, max_size=4).map("".join)
scalars = texts | st.none() | st.booleans() | st.integers() | st.floats() | st.complex_numbers()
keys = st.sampled_from(["a", "b", "no", "inf", "1", "a: b", "two words"])
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


def read(text):
    (document,) = parse_documents(f"{text}\n".encode(), "written.yaml")
    return document


def assert_reads_back(mapping):
    """Compares the text of the values, which tells 1 from 1.0 and holds NaN equal to itself."""
    assert repr(read(block_yaml(mapping))) == repr(mapping)
    assert repr(read(flow_yaml(mapping))) == repr(mapping)
    assert repr(read(f"items:\n{list_item_yaml(mapping)}")["items"]) == repr([mapping])


@pytest.mark.parametrize(
    "value", [*AWKWARD, math.inf, 1e-5, -0.0, 1e22], ids=lambda v: ascii(v)[:20]
)
def test_an_awkward_value(value):
    assert_reads_back({"alone": value, "listed": [value], "nested": {"key": value}})


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(keys, values, min_size=1, max_size=3))
def test_any_mapping(mapping):
    assert_reads_back(mapping)


def test_every_bundled_known_entry():
    entries = [
        entry
        for file in spec_files(files.SPECS / "known")
        for document in parse_documents(file.read_bytes(), str(file))
        for section in ("known", "gaps")
        for entry in document.get(section, [])
    ]
    assert len(entries) > 100
    for entry in entries:
        assert_reads_back(entry)
