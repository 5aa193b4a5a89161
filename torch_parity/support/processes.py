"""Ties a child process to its parent, for when the parent is killed and cannot clean up."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable

_PR_SET_PDEATHSIG = 1


def tie_to(parent: int, ending: signal.Signals = signal.SIGKILL) -> Callable[[], None]:
    """What the child calls, to be sent `ending` once its parent has gone. Linux alone can."""
    # Looked up here: between a fork and an exec, the loader's lock may be another thread's.
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0

    def tie() -> None:
        prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(ending))
        if os.getppid() != parent:
            os._exit(1)

    return tie
