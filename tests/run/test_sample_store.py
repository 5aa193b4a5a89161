"""No state of the cache gives stale or damaged samples."""

import pickle
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from helpers.damage import DAMAGE, edit_unseen

from torch_parity.support import cache, files


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """Lists and loads stores of three rows, which take no time to generate."""
    from torch_parity.run.samples import store

    def generate(dtype, file):
        generated.append(dtype)
        rows = [(f"{dtype}-{n}", "api", "", "", pickle.dumps([dtype] * 9)) for n in range(3)]
        with closing(sqlite3.connect(file)) as written, written:
            written.execute("CREATE TABLE samples (id, api, functions, skip, packed)")
            written.executemany("INSERT INTO samples VALUES (?, ?, ?, ?, ?)", rows)

    generated = []
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "_generate", generate)
    monkeypatch.setattr(store, "unpack", pickle.loads)
    return SimpleNamespace(
        listed=lambda dtype: list(store.list_samples([dtype], print).values()),
        loaded=lambda listed: list(store.load_cases(listed)),
        generated=generated,
    )


@pytest.mark.parametrize("damage", [*DAMAGE, "other-values"])
def test_damaged_samples_are_generated_again(samples, damage):
    ours, others = (samples.listed(dtype)[0].file for dtype in ("int32", "int64"))
    if damage == "other-values":
        edit_unseen(ours, b"int32", b"int16")
    for path in ours.parent.iterdir() if damage in DAMAGE else ():
        DAMAGE[damage](path, others.parent)
    assert samples.loaded(samples.listed("int32")) == [["int32"] * 9] * 3
    assert samples.generated == ["int32", "int64", "int32"]


def test_samples_follow_the_contents_of_the_installed_torch(samples, tmp_path, monkeypatch):
    monkeypatch.setattr("torch.__file__", str(tmp_path / "torch/__init__.py"))
    for name in ("version.py", "testing/_internal/opinfo.py", "nn/functional.py"):
        for text, times in (("old", 1), ("old", 0), ("new", 1)):
            samples.generated.clear()
            files.write_atomically(tmp_path / "torch" / name, text)
            samples.listed("int32")
            assert len(samples.generated) == times


def test_a_run_keeps_its_samples_though_the_cache_is_cleared(samples):
    listed = samples.listed("int32")
    assert all(item.remove() for item in cache.items())
    assert not listed[0].file.exists()
    assert samples.loaded(listed) == [["int32"] * 9] * 3
