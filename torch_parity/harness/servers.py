"""The two restartable servers. A crash or a hang becomes the observation of that one request."""

import gc
import importlib
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

import torch

from torch_parity.harness import wire
from torch_parity.harness.cuda import ruins_the_process
from torch_parity.harness.preload import Preload
from torch_parity.harness.protocol import STAGE_MARK, Observation, Request
from torch_parity.harness.trial import Drivers, run_trial
from torch_parity.support import memory
from torch_parity.support.errors import ParityError
from torch_parity.support.processes import describe_ending, fork

STARTUP_SECONDS = 300

_STAGE = re.compile(f"{STAGE_MARK}(.*)\n")
_MAX_LOG_BYTES = 2**24


def _observations(answers: list[dict[str, Any]]) -> list[Observation]:
    with suppress(TypeError):
        if answers and all("outcome" in answer for answer in answers):
            return [Observation(**answer) for answer in answers]
    raise wire.BrokenFrame("sent a frame that is no observation")


def _is_ruinous(seen: Observation) -> bool:
    return ruins_the_process(seen.message or seen.second_refusal or "")


class Server(ABC):
    """One side's process, which is started on demand and replaced when it dies."""

    def __init__(self, timeout: float) -> None:
        self._timeout = self._usual_timeout = timeout
        self._connection: socket.socket | None = None
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 - see close()

    @abstractmethod
    def _start(self, server_end: socket.socket) -> None: ...

    def _await_start(self, connection: socket.socket) -> None:
        return None

    @abstractmethod
    def _end(self) -> int:
        """Kills the server if it still runs, and returns its exit code, negative for a signal."""

    def observe(self, request: Request) -> Observation:
        """Sends one request. A crash is confirmed in a fresh process."""
        was_fresh = self._connection is None
        seen = self._exchange([request])[0]
        if seen.outcome == "crash" and not was_fresh:
            seen = self._exchange([request])[0]  # An earlier case may have damaged the heap.
        # That says something of this machine, so it must not pass as a refusal or a known crash.
        if lack := memory.exhaustion(seen.message):
            self.restart()
            return Observation("error", f"{lack}: {seen.message}")
        return seen

    def observe_some(self, requests: list[Request]) -> list[Observation]:
        """Sends many requests at once, and returns the observations of the first few, perhaps none.

        It stops before anything that went wrong, so that `observe` can blame the right request.
        """

        def is_sound(seen: Observation) -> bool:
            if seen.outcome == "returned" and not seen.second_refusal:
                return True
            has_failed = seen.outcome in ("crash", "timeout", "error")
            return not has_failed and not memory.exhaustion(seen.message) and not _is_ruinous(seen)

        return list(takewhile(is_sound, self._exchange(requests))) if requests else []

    @contextmanager
    def waiting_at_most(self, seconds: float | None) -> Iterator[None]:
        """Shortens the timeout for a while."""
        self._timeout = min(self._usual_timeout, seconds or self._usual_timeout)
        try:
            yield
        finally:
            self._timeout = self._usual_timeout

    def restart(self) -> int:
        """Ends the process and returns its exit code. The next request starts another."""
        if self._connection is None:
            return 0
        connection, self._connection = self._connection, None
        with connection:
            return self._end()

    def close(self) -> None:
        """Ends the server for good."""
        self.restart()
        self._log.close()

    def _exchange(self, requests: list[Request]) -> list[Observation]:
        self._log.truncate(0)
        self._log.seek(0)  # The server shares this position, and would write past a hole.
        if self._connection is None:
            client_end, server_end = socket.socketpair()
            with server_end:
                self._start(server_end)
            self._connection = client_end
            self._await_start(client_end)
        try:
            self._connection.settimeout(self._timeout)
            wire.send(self._connection, requests)
            seen = _observations(wire.receive(self._connection, self._timeout, has_snapshots=True))
            if any(map(_is_ruinous, seen)):
                self.restart()
            return seen
        except TimeoutError:
            self.restart()
            stages = _STAGE.findall(self._printed())
            where = f" in {stages[-1]}; --timeout sets the limit" if stages else ""
            return [Observation("timeout", f"no answer within {self._timeout:g} s{where}")]
        except (wire.BrokenFrame, ConnectionError) as error:
            fault = str(error) if isinstance(error, wire.BrokenFrame) else ""
            ending = describe_ending(self.restart())
            notice = "; ".join(filter(None, [fault, ending, self.log_tail()]))
            # An adapter that did not link is our fault, and must not pass as a known crash.
            return [Observation("error" if "symbol lookup error" in notice else "crash", notice)]

    def _spawn(
        self, command: Sequence[object], shared: Sequence[int], environment: Mapping[str, str]
    ) -> subprocess.Popen[bytes]:
        """Starts a program that inherits the `shared` descriptors and prints to the log."""
        try:
            return subprocess.Popen(
                list(map(str, command)),
                pass_fds=shared,
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
                env={**os.environ, **environment},
                start_new_session=True,  # Ctrl-C is for us; it ends when its socket closes.
            )
        except OSError as error:
            raise ParityError(f"cannot start {command[0]}: {error.strerror}") from None

    def log_tail(self) -> str:
        """Returns the end of what the process has printed since the last request."""
        return _STAGE.sub("", self._printed())[-600:].strip()

    def _printed(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _MAX_LOG_BYTES))
        return self._log.read().decode(errors="replace")


class PythonServer(Server):
    """Forked from this process, which has torch imported already."""

    def __init__(self, drivers: Drivers, timeout: float) -> None:
        super().__init__(timeout)
        self._drivers = drivers
        self._has_dynamo = False

    def import_dynamo(self) -> None:
        """Imports what torch would import at its first meta call or optimizer.

        Done here, those seconds count against no case's timeout, and a restart keeps the import.
        """
        if not self._has_dynamo:
            importlib.import_module("torch._dynamo")
            self._has_dynamo = True
            self.restart()

    def _start(self, server_end: socket.socket) -> None:
        self._pid = fork(lambda: self._serve(server_end))

    def _end(self) -> int:
        os.kill(self._pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])

    def _serve(self, connection: socket.socket) -> None:
        try:
            memory.confine(os.getpid())
            self._detach(keep=connection.fileno())
            torch.set_num_threads(1)
            while True:
                requests = wire.receive(connection)
                signal.alarm(int(self._usual_timeout) + 10)  # Ends a hang that outlives us.
                wire.send_some(connection, (run_trial(self._drivers, one) for one in requests))
                signal.alarm(0)
        except MemoryError:
            print("MemoryError")

    def _detach(self, keep: int) -> None:
        gc.freeze()
        warnings.simplefilter("ignore")
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        for stream in (1, 2):
            os.dup2(self._log.fileno(), stream)
        sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, closefd=False)
        # Holding the parent's other sockets open would keep their readers alive after it has gone.
        nothing = os.open(os.devnull, os.O_RDWR)
        for entry in Path("/dev/fd").iterdir():
            if int(entry.name) not in (1, 2, keep, nothing):
                os.dup2(nothing, int(entry.name))


def _loadable(unit: Path, program: Path) -> str:
    """dlopen would expand `$LIB` and the like in the cache's path."""
    if sys.platform != "linux" or "$" not in str(unit):
        return str(unit)
    return f"$ORIGIN/{os.path.relpath(unit, program.parent)}"


class CppServer(Server):
    """Forked by the harness, a standalone program that links libtorch alone."""

    def __init__(
        self, program: Path, units: Iterable[Path], timeout: float, preload: Preload | None = None
    ) -> None:
        super().__init__(timeout)
        self._control, harness_end = socket.socketpair()
        self._is_ready = False
        environment = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        shared = [harness_end.fileno()]
        if preload:
            environment |= preload.environment(program)
            shared.append(preload.descriptor)
        with harness_end:
            command = [program, harness_end.fileno(), *(_loadable(u, program) for u in units)]
            self._harness = self._spawn(command, shared, environment)

    def wait_until_ready(self) -> None:
        """Waits until the harness has loaded its units, and raises if it cannot."""
        if self._is_ready:
            return
        try:
            self._is_ready = wire.receive(self._control, STARTUP_SECONDS) == "ready"
        except (wire.BrokenFrame, OSError):
            raise ParityError(f"the C++ harness does not start: {self.log_tail()}") from None
        memory.confine(self._harness.pid)  # Its servers inherit that.

    def _exchange(self, requests: list[Request]) -> list[Observation]:
        self.wait_until_ready()  # Before the log is emptied of the reason why it is not.
        return super()._exchange(requests)

    def _start(self, server_end: socket.socket) -> None:
        with self._talking_to_the_harness():
            socket.send_fds(self._control, [b"+"], [server_end.fileno()])

    def _end(self) -> int:
        with self._talking_to_the_harness():
            self._control.sendall(b"-")
            return os.waitstatus_to_exitcode(wire.receive(self._control, STARTUP_SECONDS))

    @contextmanager
    def _talking_to_the_harness(self) -> Iterator[None]:
        try:
            yield
        except (wire.BrokenFrame, OSError):
            raise ParityError("the C++ harness was killed; run again") from None

    def close(self) -> None:
        with suppress(ParityError):
            self.restart()
        self._log.close()
        self._control.close()
        if self._harness.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._harness.pid, signal.SIGKILL)  # A server may have outlived it.
            self._harness.wait()
