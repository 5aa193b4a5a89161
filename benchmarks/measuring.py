"""What one command costs, with every process that it starts."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_SAMPLING_SECONDS = 0.25


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    largest_process: int
    """Peak resident bytes."""
    all_processes: int
    """The peak of their proportional set sizes together, so that a shared page counts once."""
    output: str


def measure(
    command: Sequence[object],
    folder: Path,
    environment: Mapping[str, str],
    expected: int = 0,
    is_watched: bool = True,
) -> Cost:
    """Exits unless the command has the `expected` status: a run that stopped early looks fast.

    Watching its processes takes part of a core. A command that needs every core is not watched, and
    then only its wall time is sound.
    """
    with tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        process = psutil.Popen(
            list(map(str, command)),
            cwd=folder,
            env=os.environ | dict(environment),
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        ended, sums, seconds = threading.Event(), [0], dict[int, float]()
        watcher = threading.Thread(target=_watch, args=(process, ended, sums, seconds))
        if not is_watched:
            ended.set()
        watcher.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        ended.set()
        watcher.join()
        log.seek(0)
        output = log.read()
    if os.waitstatus_to_exitcode(status) != expected:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{output[-4000:]}")
    # The system counts only the children that were waited for, and the samples miss short ones.
    cpu = max(usage.ru_utime + usage.ru_stime, sum(seconds.values()))
    return Cost(cpu, wall, usage.ru_maxrss * 1024, max(sums), output)


def _watch(
    process: psutil.Process, ended: threading.Event, sums: list[int], seconds: dict[int, float]
) -> None:
    while not ended.wait(_SAMPLING_SECONDS):
        with suppress(psutil.Error):
            tree = [process, *process.children(recursive=True)]
            sums.append(sum(member.memory_full_info().pss for member in tree))
            seconds |= {member.pid: sum(member.cpu_times()[:2]) for member in tree}
