"""Brings targets up to date with ninja."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import ninja

from torch_parity.harness.adapters import adapter_at
from torch_parity.harness.target import RUNTIME, SCRATCH_PREFIX, BuildTarget, builds_folder
from torch_parity.harness.toolchain import Toolchain
from torch_parity.harness.units import JOINED_UNITS, Unit, runtime_source, unit_table
from torch_parity.support import cache
from torch_parity.support.errors import ParityError
from torch_parity.support.machine import available_memory, usable_cpus
from torch_parity.support.processes import die_with_parent
from torch_parity.support.templates import render
from torch_parity.support.text import Progress

_BYTES_PER_COMPILER = 3 * 2**30
# g++ otherwise searches its heap for garbage from 128 MB on, and finds little. clang ignores it.
_COLLECT_LATE = "--param=ggc-min-heapsize=700000"
_MAX_ATTEMPTS = 6
# What the compiler says when the machine is at fault. No adapter may be blamed and left out for it.
_EXHAUSTION = re.compile(
    r"No space left on device|Disk quota exceeded|File size limit exceeded|File too large"
    r"|Cannot allocate memory|out of memory|memory exhausted|Killed( signal)?"
)


@dataclass(frozen=True)
class Harness:
    """The built program, and the shared library of each unit."""

    program: Path
    units: dict[str, Path]
    broken: dict[str, str]
    """The compiler's message for each adapter that does not compile."""


def build_harness(
    names: Iterable[str],
    emit: Callable[[Iterable[str]], Unit],
    toolchain: Toolchain,
    progress: Progress,
    alongside: Iterable[BuildTarget] = (),
) -> Harness:
    """Builds the runtime and the named units, and any other targets at the same time."""
    ready, wanted = _unit_targets(set(names), emit, toolchain)
    targets = [*ready, *wanted]
    # It is small, and every case goes through it.
    runtime_flags = ["-O1", *toolchain.link_flags(is_program=True)]
    runtime = BuildTarget(RUNTIME, lambda _: runtime_source(), toolchain, runtime_flags)
    build_targets([*wanted, *alongside, runtime], toolchain, progress)
    broken = {key: message for target in targets for key, message in target.broken.items()}
    return Harness(runtime.output, {target.name: target.output for target in targets}, broken)


def _unit_targets(
    names: set[str], emit: Callable[[Iterable[str]], Unit], toolchain: Toolchain
) -> tuple[list[BuildTarget], list[BuildTarget]]:
    """Those found to be current, and the rest.

    The joined units serve if they are built, or if all of them are wanted and none is built.
    """

    def target_of(*parts: str) -> BuildTarget:
        unit = emit(parts)
        return BuildTarget(unit.name, unit.source, toolchain)

    slowest_first = [name for name in unit_table() if name in names]
    if not names.isdisjoint(JOINED_UNITS):
        joined = target_of(*JOINED_UNITS)
        others = [name for name in slowest_first if name not in JOINED_UNITS]
        if joined.is_current():
            return [joined], list(map(target_of, others))
        apart = (target_of(name) for name in JOINED_UNITS)
        if names.issuperset(JOINED_UNITS) and not any(target.is_current() for target in apart):
            return [], [joined, *map(target_of, others)]
    return [], list(map(target_of, slowest_first))


def build_targets(targets: list[BuildTarget], toolchain: Toolchain, progress: Progress) -> None:
    """Builds the targets that are not up to date."""
    distinct = {target.folder: target for target in targets}.values()  # Ports may share a file.
    if stale := [target for target in distinct if not target.is_current()]:
        try:
            _build_under_locks(stale, toolchain, progress)
        except OSError as error:
            message = f"cannot build in {builds_folder()}: {error.strerror}"
            raise ParityError(f"{message}; {cache.REMEDY}") from None
        cache.prune()


def _build_under_locks(
    targets: list[BuildTarget], toolchain: Toolchain, progress: Progress
) -> None:
    builds_folder().mkdir(parents=True, exist_ok=True)
    with ExitStack() as locks:
        for target in sorted(targets, key=lambda target: target.folder):  # One order: no deadlock.
            waiting = partial(progress, f"waiting for another run to build {target.name}")
            locks.enter_context(cache.locked(target.folder, waiting))
        pending = [target for target in targets if not target.is_current()]
        for _ in range(_MAX_ATTEMPTS):
            if pending:
                pending = _compile(pending, toolchain, progress)
        if pending:
            raise pending[0].failure()


def _compile(
    targets: list[BuildTarget], toolchain: Toolchain, progress: Progress
) -> list[BuildTarget]:
    """Returns the targets to try again, without the adapters that did not compile."""
    for target in targets:
        target.write_sources()
    names = ", ".join(target.name for target in targets)
    progress(f"building {names} against libtorch {toolchain.libtorch.version}")
    started_ns, failed = time.time_ns(), []
    # The compilers write here alone, so one that outlives its run can spoil no other's output.
    with tempfile.TemporaryDirectory(
        prefix=SCRATCH_PREFIX, dir=targets[0].folder, ignore_cleanup_errors=True
    ) as scratch:
        _run_ninja(targets, toolchain, Path(scratch), progress)
        for target in targets:
            if (built := Path(scratch, target.folder.name)).exists():
                target.install(built, Path(f"{built}.d"), started_ns)
            else:
                failed.append(target)
    for target in failed:
        _refuse_exhaustion(target)
        at_fault = _adapters_at_fault(target)
        if not at_fault:
            raise target.failure()
        progress(
            f"{len(at_fault)} of the adapters in {target.name} do not compile; leaving them out"
        )
        target.broken |= at_fault
    return failed


def ninja_program() -> str:
    """Returns the path of ninja."""
    return shutil.which("ninja", path=ninja.BIN_DIR or None) or "ninja"


def _run_ninja(
    targets: list[BuildTarget], toolchain: Toolchain, scratch: Path, progress: Progress
) -> None:
    jobs = max(1, min(usable_cpus(), available_memory() // _BYTES_PER_COMPILER))
    started = time.monotonic()
    # A build file and log of its own, since another run may be building other targets here.
    build_file = scratch / "build.ninja"
    text = render(
        "build/build.ninja.j2",
        scratch=scratch.relative_to(builds_folder()),
        compiler=_escaped(toolchain.command),
        targets=[
            (
                target.folder.name,
                target.source.name,
                _escaped([*target.toolchain.compile_flags, _COLLECT_LATE]),
                _escaped(target.link_flags),
            )
            for target in targets
        ],
    )
    build_file.write_bytes(os.fsencode(text))
    with subprocess.Popen(
        [ninja_program(), "-f", build_file, "-j", str(jobs), "-k", "0"],
        cwd=builds_folder(),
        env=os.environ | {"NINJA_STATUS": "[%f/%t] ", "LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        errors="replace",
        # Only ninja can stop its compilers, so it must outlive a SIGKILL of our process group.
        start_new_session=True,
        preexec_fn=die_with_parent(os.getpid(), signal.SIGTERM),
    ) as process:
        try:
            for line in process.stdout or ():
                if done := re.fullmatch(r"(\[\d+/\d+\] \S+)-\w+\n", line):
                    progress(f"{done[1]} ({time.monotonic() - started:.0f} s)")
        except BaseException:
            process.terminate()
            process.wait()
            raise


def _escaped(words: Iterable[str]) -> str:
    line = shlex.join(words)
    if re.search(r"[\r\n]", line):
        raise ParityError(f"ninja cannot take a path or a flag with a line break in it: {line!r}")
    return line.replace("$", "$$")


def _refuse_exhaustion(target: BuildTarget) -> None:
    # Not in the lines of source that the compiler quotes.
    said = (line for line in target.log_text().splitlines() if not line.startswith(" "))
    lacking = next(filter(_EXHAUSTION.search, said), None)
    if lacking or shutil.disk_usage(target.folder).free < 2**20:  # Too full for a log, perhaps.
        raise ParityError(
            f"the compiler ran out of memory or disk space in {target.folder}: "
            f"{lacking or 'the disk is full'}; {cache.REMEDY}"
        )


def _adapters_at_fault(target: BuildTarget) -> dict[str, str]:
    """Blames each error on the adapter that it is in, or that instantiated the failing template."""
    source = target.source.read_text("utf-8")
    here = re.compile(rf"{re.escape(target.source.name)}:(\d+):")
    at_fault: dict[str, str] = {}
    suspect, unblamed = None, None
    for line in target.log_text().splitlines():
        place = here.search(line)
        key = adapter_at(source, int(place[1])) if place else None
        error = re.search(r"\berror: (.*)", line)
        if key and "required from" in line:  # g++ names the caller before the error,
            suspect = key
        elif key and "requested here" in line and unblamed:  # and clang after it.
            at_fault.setdefault(key, unblamed)
        elif error and (blamed := key or suspect):
            at_fault.setdefault(blamed, error[1])
        elif error:
            unblamed = error[1]
    return at_fault
