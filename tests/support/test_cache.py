"""No state of the cache gives a stale or false build. The units are tiny, and the compiler real."""

import json
import os
import pickle
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from watching import survivors

from torch_parity import cache, files, memo
from torch_parity.builder import build
from torch_parity.builder.target import RUNTIME, Target, builds_folder
from torch_parity.builder.toolchain import find_toolchain
from torch_parity.errors import ParityError
from torch_parity.surface.cpp_frontend import read_frontend
from torch_parity.surface.libtorch import Libtorch, find_libtorch

ODD = 'it\'s "a" $HOME $LIB: #1 `touch ran` ;\\ größe\xa0%'
SOURCE = """
#include <answer.h>
extern "C" int printf(const char*, ...);
extern "C" int from_library();
int main() { printf("%d %d", ANSWER + {more}, from_library()); }
"""


def library(lib, name, number):
    code = f"int from_library() {{ return {number}; }}" if name == "torch_cpu" else ""
    command = [*find_toolchain(None).command, "-shared", "-fPIC", "-xc", "-", "-o"]
    lib.mkdir(exist_ok=True)
    subprocess.run([*command, lib / f"lib{name}.so"], input=code, text=True, check=True)


class Project:
    """A libtorch of one header and one function, and a program that prints what it got of them."""

    def __init__(self, root):
        self.root, self.header = Path(root), Path(root, "include/answer.h")
        self.toolchain = find_toolchain(Libtorch(self.header.parent, self.root / "lib", "1.0"))
        self.said = []

    def install(self, answer=1, number=1):
        shutil.rmtree(self.root, ignore_errors=True)
        self.header.parent.mkdir(parents=True)
        self.header.write_text(f"#define ANSWER {answer}\n")
        for name in ("torch_cpu", "c10"):
            library(self.root / "lib", name, number)
        return self

    def target(self, more=0):
        return Target(RUNTIME, lambda _: SOURCE.replace("{more}", str(more)), self.toolchain)

    def answer(self, more=0, progress=None):
        target = self.target(more)
        build.build_targets([target], self.toolchain, progress or self.said.append)
        return subprocess.check_output([target.output], text=True)

    @property
    def builds(self):
        return sum(line.startswith("building") for line in self.said)

    def in_another_process(self, *before):
        code = (
            "import sys, test_cache\n"
            "print(test_cache.Project(sys.argv[1]).answer(0, lambda s: print(s, flush=True)))"
        )
        return subprocess.Popen(
            [*before, sys.executable, "-c", code, self.root],
            env=os.environ | {"PYTHONPATH": f"{files.ROOT}:{Path(__file__).parent}"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def stall(self):
        """Makes the compiler wait half way, until the pipe that is returned is written to."""
        pipe = self.header.with_name("pipe.h")
        os.mkfifo(pipe)
        self.header.write_text("#include <pipe.h>\n")
        return pipe


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(memo, "_SETTLING_NS", 0)  # Or fresh files would never meet a memo.
    return Project(tmp_path / "torch").install()


def edit_unseen(path, old, new):
    """In place, with the size and the mtime that it had."""
    before = path.stat()
    time.sleep(0.02)
    path.write_bytes(path.read_bytes().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def test_an_edited_header_rebuilds_though_its_size_and_time_are_kept(project):
    assert (project.answer(), project.answer(), project.builds) == ("1 1", "1 1", 1)
    edit_unseen(project.header, b"1", b"2")
    assert (project.answer(), project.builds) == ("2 1", 2)


def test_an_upgrade_in_place_rebuilds_and_the_same_files_again_do_not(project):
    project.answer()
    assert (project.install().answer(), project.builds) == ("1 1", 1)
    assert (project.install(number=2).answer(), project.builds) == ("1 2", 2)
    assert (project.install(answer=3, number=2).answer(), project.builds) == ("3 2", 3)


def test_a_header_saved_between_compiling_and_stamping_rebuilds(project):
    def progress(message):
        if message.startswith("[1/1]"):
            time.sleep(0.02)
            project.header.write_text("#define ANSWER 2\n")

    assert project.answer(progress=progress) == "1 1"
    assert project.answer() == "2 1"


@pytest.mark.slow
def test_signatures_are_read_again_from_an_edited_header(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(memo, "_SETTLING_NS", 0)
    original = find_libtorch()
    copy = Libtorch(tmp_path / "include", original.lib, original.version)
    shutil.copytree(original.frontend, copy.frontend)
    for name in ("ATen", "torch/csrc/autograd"):
        (copy.include / name).symlink_to(original.include / name)
    assert read_frontend(copy).has("torch::nn::Tanhshrink")
    edit_unseen(copy.frontend / "torch/nn/modules/activation.h", b"Tanhshrink", b"Tanhshrunk")
    assert not read_frontend(copy).has("torch::nn::Tanhshrink")


DAMAGE = {
    "truncated": lambda path, _: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path, _: path.write_bytes(bytes(path.stat().st_size)),
    "swapped": lambda path, other: shutil.copy(other / path.name, path),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["harness", "*.json", "*"])
def test_a_damaged_build_is_made_again(project, damage, pattern):
    assert (project.answer(), project.answer(more=5)) == ("1 1", "6 1")
    for path in project.target().folder.glob(pattern):
        DAMAGE[damage](path, project.target(more=5).folder)
    assert (project.answer(), project.builds) == ("1 1", 3)


def test_a_stamp_that_lost_a_header_or_gained_a_broken_adapter_is_void(project):
    for change in ({"headers": []}, {"broken": {"tanh": "does not compile"}}):
        project.answer()
        (stamp,) = project.target().folder.glob("*.json")
        stamp.write_text(json.dumps(json.loads(stamp.read_text()) | change))
        assert not project.target().is_current()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_memo_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path))
    memo.memoised([b"one"], lambda: 1)
    (one,) = memo.memo_folder().iterdir()
    memo.memoised([b"two"], lambda: 2)
    (two,) = set(memo.memo_folder().iterdir()) - {one}
    assert memo.memoised([b"one"], lambda: "made again") == 1
    shutil.copy(two, tmp_path / one.name)
    DAMAGE[damage](one, tmp_path)
    assert memo.memoised([b"one"], lambda: "made again") == "made again"


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """Lists and loads stores of three rows, which take no time to generate."""
    from torch_parity.samples import store  # Here, since it imports torch.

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


def test_odd_characters_in_the_paths_of_the_cache_and_libtorch(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_PARITY_CACHE", str(tmp_path / f"cache {ODD}"))
    project = Project(tmp_path / f"torch {ODD}").install()
    assert (project.answer(), project.answer(), project.builds) == ("1 1", "1 1", 1)
    edit_unseen(project.header, b"1", b"2")
    assert project.answer() == "2 1"
    assert not list(tmp_path.rglob("ran"))
    with pytest.raises(ParityError, match="line break"):
        Project(tmp_path / "two\nlines").install().answer()


@pytest.mark.slow
def test_two_real_runs_at_once_on_an_empty_cache_in_odd_places(tmp_path):
    installed, libtorch = find_libtorch(), tmp_path / f"torch {ODD}"
    libtorch.mkdir()
    for part in (installed.include, installed.lib):
        (libtorch / part.name).symlink_to(part)
    command = [sys.executable, "-m", "torch_parity", "run", "F.softplus", "--libtorch", libtorch]
    env = os.environ | {"TORCH_PARITY_CACHE": str(tmp_path / f"cache {ODD}")}
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    runs = [subprocess.Popen(command, cwd=files.ROOT, env=env, **piped) for _ in range(2)]
    said = "".join(run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0], said
    assert (said.count(": building "), said.count("PASSED")) == (1, 2)


def test_the_library_path_cannot_bring_in_another_libtorch(project, tmp_path, monkeypatch):
    library(tmp_path / "other", "torch_cpu", 9)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "other"))
    assert project.answer() == "1 1"


def test_a_second_run_waits_for_the_first_and_clearing_spares_its_build(project, cli):
    project.answer(more=5)
    pipe = project.stall()
    with project.in_another_process() as first, pipe.open("w") as waited_for:
        with project.in_another_process() as second:
            assert "waiting for another run" in second.stdout.readline()
            assert "which a run is making" in cli("cache", "--clear").output
            assert not project.target(more=5).folder.exists()
            pipe.unlink()
            pipe.write_text("#define ANSWER 7\n")
            waited_for.write("#define ANSWER 7\n")
            waited_for.close()
            assert second.stdout.read().splitlines()[-1] == "7 1"
        assert first.stdout.read().endswith("\n7 1\n")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_build_that_is_stopped_leaves_no_compiler_and_no_output(project, ending):
    pipe = project.stall()
    with project.in_another_process() as run, pipe.open("w"):
        children = psutil.Process(run.pid).children(recursive=True)
        assert len(children) >= 3, "ninja, a shell and the compiler"
        os.killpg(run.pid, ending)
        assert survivors(children) == []
    assert not project.target().output.exists()
    project.header.write_text("#define ANSWER 2\n")
    assert project.answer() == "2 1"
    assert not list(builds_folder().rglob("ninja-*"))


def test_a_linker_that_dies_leaves_no_output(project):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8000, limits[1]))
    try:
        with pytest.raises(ParityError, match="ran out of memory or disk space"):
            project.answer()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not project.target().output.exists()
    assert project.answer() == "1 1"


def with_a_small_disk(folder, kibibytes):
    """The start of a command line."""
    folder.mkdir(exist_ok=True)
    script = f'mount -t tmpfs -o size={kibibytes}k none "$0" && exec "$@"'
    words = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    if not shutil.which("unshare") or subprocess.run([*words, "true"]).returncode:
        pytest.skip("needs a mount namespace")
    return words


@pytest.mark.slow
@pytest.mark.parametrize("variable", ["TMPDIR", "TORCH_PARITY_CACHE"])
def test_a_run_on_a_full_disk(tmp_path, variable):
    command = [*with_a_small_disk(tmp_path, 4), sys.executable, "-m", "torch_parity", "run"]
    env = os.environ | {variable: str(tmp_path)}
    done = subprocess.run(
        [*command, "torch.tanh/keeps-nan"], cwd=files.ROOT, env=env, capture_output=True, text=True
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "No space left on device" in done.stderr


@pytest.mark.parametrize("kibibytes", [4, 12, 24])
def test_a_build_on_a_full_disk(project, kibibytes):
    on_a_small_disk = with_a_small_disk(files.cache_folder(), kibibytes)
    last_words = project.in_another_process(*on_a_small_disk).communicate()[0].splitlines()[-1]
    assert "ParityError" in last_words
    assert "No space left on device" in last_words or "the disk is full" in last_words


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
    monkeypatch.setattr(cache, "_MOST_MEMOS", 2)
    for key in (b"a", b"b", b"c"):
        memo._prune_once.cache_clear()  # As in a new process.
        memo.memoised([key], int)
    assert len(list(memo.memo_folder().iterdir())) == 2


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
