"""Child processes that end with their parent: single forks, and the one process pool."""

import ctypes
import faulthandler
import functools
import multiprocessing
import os
import resource
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from typing import Generic, TypeVar, cast

Job = TypeVar("Job")
Answer = TypeVar("Answer")

_PR_SET_PDEATHSIG = 1
_start_worker: Callable[[], Callable[[object], object]]


def die_with_parent(parent: int, ending: signal.Signals = signal.SIGKILL) -> Callable[[], None]:
    """Returns a function for a child to call, so that it gets `ending` when `parent` dies.

    Only Linux can do this. Elsewhere the function only checks that the parent is still there.
    """
    # Looked up here: between a fork and an exec, the loader's lock may be another thread's.
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0

    def in_child() -> None:
        prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(ending))
        if os.getppid() != parent:
            os._exit(1)

    return in_child


def fork(work: Callable[[], object]) -> int:
    """Runs `work` in a child that may crash without a core dump, and returns its process id."""
    watch_parent = die_with_parent(os.getpid())
    with warnings.catch_warnings(action="ignore"):  # The child uses none of our threads.
        child = os.fork()
    if child == 0:
        try:
            watch_parent()
            allow_quiet_crashes()
            work()
            os._exit(0)
        finally:
            os._exit(1)
    return child


def allow_quiet_crashes() -> None:
    """Lets a crash or an alarm end this process at once, with no traceback and no core dump."""
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)


def describe_ending(exit_code: int) -> str:
    """Says how a process ended. A negative code is a signal, as in `subprocess`."""
    names = {-number: number.name for number in signal.Signals}
    name = names.get(exit_code, -exit_code)
    return f"died of {name}" if exit_code < 0 else f"exited with status {exit_code}"


class WorkerPool(Generic[Job, Answer]):
    """Forked workers. Each calls `start` once, and gives its jobs to the function returned."""

    def __init__(self, workers: int, start: Callable[[], Callable[[Job], Answer]]) -> None:
        context = multiprocessing.get_context("fork")
        self._pool = ProcessPoolExecutor(workers, context, partial(_enter_worker, start))

    def submit(self, job: Job) -> Future[Answer]:
        """Queues a job for the next free worker."""
        return cast(Future[Answer], self._pool.submit(_do_job, job))

    def close(self) -> None:
        """Drops the jobs that have not started, and waits for the others."""
        self._pool.shutdown(cancel_futures=True)


def _enter_worker(start: Callable[[], Callable[..., object]]) -> None:
    global _start_worker
    # Called at the first job, since an error in a pool's initialiser would lose its message.
    _start_worker = functools.cache(start)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")
    threading.Thread(target=_watch_parent, daemon=True).start()


def _watch_parent() -> None:
    """A pool's worker would wait for ever for work from a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do_job(job: object) -> object:
    return _start_worker()(job)
