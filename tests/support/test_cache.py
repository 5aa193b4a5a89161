"""The cache stays small, and damage to it costs only time."""

import os
import shutil
import time

import pytest
from helpers.damage import DAMAGE

from torch_parity.support import cache, files, memo


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_memo_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path))
    memo.memoised([b"one"], lambda: 1)
    (one,) = (tmp_path / "memos").iterdir()
    memo.memoised([b"two"], lambda: 2)
    (two,) = set((tmp_path / "memos").iterdir()) - {one}
    assert memo.memoised([b"one"], lambda: "made again") == 1
    shutil.copy(two, tmp_path / one.name)
    DAMAGE[damage](one, tmp_path)
    assert memo.memoised([b"one"], lambda: "made again") == "made again"


def fill(folder):
    """What the tool may leave, the oldest first."""
    names = [
        f"samples/float32-{'a' * 16}-{'b' * 8}/samples.sqlite",
        f"memos/{'c' * 24}.pickle",
        f"builds/tensor-{'d' * 20}/ninja-x/tensor.partial",
        f"builds/tensor-{'e' * 20}/tensor.so",
    ]
    for age, name in enumerate(reversed(names)):
        files.write_atomically(folder / name, bytes(2**20))
        for path in (folder / name, *(folder / name).parents[: name.count("/") - 1]):
            os.utime(path, (0, time.time() - age * 7200))
    return [folder / name for name in names]


def test_the_bound_covers_builds_samples_and_memos(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path))
    paths = fill(tmp_path)
    for mebibytes, kept in ((4.5, 4), (3.5, 3), (2.5, 2), (0, 1)):  # The last may be in use.
        cache.prune(mebibytes * 2**20)
        assert [path for path in paths if path.exists()] == paths[-kept:]


def test_making_memos_prunes_them(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_MAX_MEMOS", 2)
    counts = []
    for number in range(400):
        memo._prune_once.cache_clear()  # As in a new process.
        memo.memoised([bytes(number)], int)
        counts.append(len(list((tmp_path / "memos").iterdir())))
    assert min(counts[2:]) == 2


def test_clearing_removes_only_what_the_tool_put_there(tmp_path, cli):
    env = {"TORCH_PARITY_CACHE": str(tmp_path), "PYTHONPROFILEIMPORTTIME": "1"}
    fill(tmp_path)
    theirs = ["builds/release/a.o", "samples/cat.sqlite", "memos/todo.pickle", "notes", "far/file"]
    for name in theirs:
        files.write_atomically(tmp_path / name, "mine")
    (tmp_path / f"builds/linked-{'f' * 20}").symlink_to(tmp_path / "far")

    shown = cli("cache", env=env).output
    assert f"{tmp_path}\nbuilds: 2.0 MiB\nmemos: 1.0 MiB\nsamples: 1.0 MiB\ntotal: 4.0 MiB" in shown
    cleared = cli("cache", "--clear", env=env)
    assert (cleared.status, "removed 4.0 MiB" in cleared.output) == (0, True)
    assert "torch" not in {line.rpartition("|")[2].strip() for line in cleared.output.splitlines()}
    left = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if path.is_file()}
    assert left == set(theirs)


def test_another_python_makes_its_own_memos(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path))
    memo.memoised([b"one"], lambda: 1)
    monkeypatch.setattr("sys.version", "another")
    assert memo.memoised([b"one"], lambda: "made again") == "made again"
