"""No state of the cache gives a stale or false build. The units are tiny, and the compiler real."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from helpers.damage import DAMAGE, edit_unseen
from helpers.places import TESTS
from helpers.watching import survivors

from torch_parity.frontends.libtorch import Libtorch, find_libtorch
from torch_parity.harness import build
from torch_parity.harness.target import RUNTIME, BuildTarget, builds_folder
from torch_parity.harness.toolchain import Toolchain, find_compiler
from torch_parity.support import files, memo
from torch_parity.support.errors import ParityError

ODD = 'it\'s "a" $HOME $LIB: #1 `touch ran` ;\\ größe\xa0%'
SOURCE = """
#include <answer.h>
extern "C" int printf(const char*, ...);
extern "C" int from_library();
int main() { printf("%d %d", ANSWER + {more}, from_library()); }
"""


def library(lib, name, number):
    code = f"int from_library() {{ return {number}; }}" if name == "torch_cpu" else ""
    command = [*find_compiler()[0], "-shared", "-fPIC", "-xc", "-", "-o"]
    lib.mkdir(exist_ok=True)
    subprocess.run([*command, lib / f"lib{name}.so"], input=code, text=True, check=True)


class Project:
    """A libtorch of one header and one function, and a program that prints what it got of them."""

    def __init__(self, root):
        self.root, self.header = Path(root), Path(root, "include/answer.h")
        self.toolchain = Toolchain(
            *find_compiler(), Libtorch(self.header.parent, self.root / "lib", "1.0")
        )
        self.said = []

    def install(self, answer=1, number=1):
        shutil.rmtree(self.root, ignore_errors=True)
        self.header.parent.mkdir(parents=True)
        self.header.write_text(f"#define ANSWER {answer}\n")
        for name in ("torch_cpu", "c10"):
            library(self.root / "lib", name, number)
        return self

    def target(self, more=0):
        return BuildTarget(RUNTIME, lambda _: SOURCE.replace("{more}", str(more)), self.toolchain)

    def answer(self, more=0, progress=None):
        target = self.target(more)
        build.build_targets([target], self.toolchain, progress or self.said.append)
        return subprocess.check_output([target.output], text=True)

    @property
    def builds(self):
        return sum(line.startswith("building") for line in self.said)

    def in_another_process(self, *before):
        code = (
            "import sys, test_build\n"
            "print(test_build.Project(sys.argv[1]).answer(0, lambda s: print(s, flush=True)))"
        )
        return subprocess.Popen(
            [*before, sys.executable, "-c", code, self.root],
            env=os.environ | {"PYTHONPATH": f"{files.ROOT}:{TESTS}:{Path(__file__).parent}"},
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
    # With --specs the two test files go into a temporary folder, which has room for one.
    command += ["*/keeps-nan", "--specs", files.SPECS]
    done = subprocess.run(command, cwd=files.ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "No space left on device" in done.stderr


@pytest.mark.parametrize("kibibytes", [4, 12, 24])
def test_a_build_on_a_full_disk(project, kibibytes):
    on_a_small_disk = with_a_small_disk(files.cache_folder(), kibibytes)
    last_words = project.in_another_process(*on_a_small_disk).communicate()[0].splitlines()[-1]
    assert "ParityError" in last_words
    assert "No space left on device" in last_words or "the disk is full" in last_words
