"""Tries each `from` in a child first, since the kernel that it calls can crash or hang."""

import faulthandler
import math
import mmap
import os
import resource
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NoReturn

import torch

from torch_parity.cases.materialise import Materialiser, materialise
from torch_parity.support.errors import Location, ParityError
from torch_parity.support.processes import tie_to
from torch_parity.spec.model import WrittenCase

_Job = tuple[Location, Callable[[], object]]


def rehearse(cases: Iterable[WrittenCase], timeout: float) -> None:
    """An exception in the child is left for the caller to meet, when it makes the same value."""
    if not (jobs := list(_jobs(cases))):
        return
    tie = tie_to(os.getpid())
    with mmap.mmap(-1, 8) as position:
        with warnings.catch_warnings(action="ignore"):  # The child uses none of our threads.
            child = os.fork()
        if child == 0:
            _try_all(jobs, timeout, position, tie)
        try:
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        except BaseException:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            raise
        if code:
            place = jobs[int.from_bytes(position[:])][0]
            raise ParityError(f"the call in a `from` here {_ending(code, timeout)}", place)


def _jobs(cases: Iterable[WrittenCase]) -> Iterator[_Job]:
    swept = set()
    for case in cases:
        if _has_a_call(case.raw):
            yield case.place, partial(materialise, case)
        for holder in (case, case.spec):
            # The variants' values are drawn with the next seed, and the check's with 0.
            for seed in (0, case.model.seed + 1):
                if holder.model.domains and (id(holder), seed) not in swept:
                    swept.add((id(holder), seed))
                    if _has_a_call(domains := dict(holder.model.domains)):
                        yield holder.raw.at("domains"), partial(Materialiser(seed).value, domains)


def _has_a_call(value: object) -> bool:
    if isinstance(value, dict):
        return isinstance(value.get("from"), dict) or any(map(_has_a_call, value.values()))
    return isinstance(value, list) and any(map(_has_a_call, value))


def _try_all(
    jobs: list[_Job], timeout: float, position: mmap.mmap, tie: Callable[[], None]
) -> NoReturn:
    try:
        tie()
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        torch.set_num_threads(1)
        for index, (_, job) in enumerate(jobs):
            position[:] = index.to_bytes(8)
            signal.alarm(math.ceil(timeout))
            with suppress(Exception):
                job()
    finally:
        os._exit(0)


def _ending(code: int, timeout: float) -> str:
    if code == -signal.SIGALRM:
        return f"does not return within {timeout:g} s"
    return f"dies of {signal.Signals(-code).name}" if code < 0 else f"exits with status {code}"
