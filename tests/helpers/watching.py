"""Watches processes that a test started."""

import time
from contextlib import suppress

import psutil


def until(is_done, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_done() and time.monotonic() < deadline:
        time.sleep(0.02)
    return is_done()


def survivors(processes):
    """Those that go on running, which are then ended. A zombie only waits for init."""

    def running():
        found = []
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    until(lambda: not running(), 30)
    left = running()
    for process in left:
        process.kill()
    return left
