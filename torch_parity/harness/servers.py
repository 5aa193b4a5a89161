"""The two restartable servers. A crash or a hang becomes the observation of that one request."""

import faulthandler
import gc
import importlib
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NoReturn

import torch

from torch_parity.support import memory
from torch_parity.support.errors import ParityError
from torch_parity.support.processes import tie_to
from torch_parity.harness import drivers
from torch_parity.harness import wire

Observation = dict[str, Any]

_STARTUP_SECONDS = 300


def _is_observation(answer: object) -> bool:
    return isinstance(answer, dict) and "outcome" in answer


class Server(ABC):
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._connection: socket.socket | None = None
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 - see close()

    @abstractmethod
    def _start(self, their_end: socket.socket) -> None: ...

    @abstractmethod
    def _end(self) -> int:
        """Kills the server if it still runs, and returns its wait status."""

    def observe(self, request: dict[str, Any]) -> Observation:
        was_fresh = self._connection is None
        observation: Observation = self._ask(request)
        if observation["outcome"] == "crash" and not was_fresh:
            observation = self._ask(request)  # An earlier case may have damaged the heap.
        # That says something of this machine, so it must not pass as a refusal or a known crash.
        message = observation.get("message")
        if message and (lack := memory.exhaustion(message)):
            self.restart()
            return {"outcome": "error", "message": f"{lack}: {message}"}
        return observation

    def observe_some(self, requests: list[dict[str, Any]]) -> list[Observation]:
        """The first few of them, perhaps none: whatever goes wrong is left for `observe` to place.

        A process that handles many requests in a row finds its code in the processor's caches.
        """
        answers = self._ask(requests) if requests else []
        if not isinstance(answers, list):
            return []
        return list(takewhile(lambda seen: not memory.exhaustion(seen["message"]), answers))

    def restart(self) -> int:
        """The next request gets a fresh process."""
        if self._connection is None:
            return 0
        connection, self._connection = self._connection, None
        with connection:
            return self._end()

    def close(self) -> None:
        self.restart()
        self._log.close()

    def _ask(self, request: dict[str, Any] | list[dict[str, Any]]) -> Any:
        self._log.truncate(0)
        self._log.seek(0)  # The server shares this position, and would write past a hole.
        if self._connection is None:
            ours, theirs = socket.socketpair()
            with theirs:
                self._start(theirs)
            self._connection = ours
        try:
            self._connection.settimeout(self._timeout)
            wire.send(self._connection, request)
            observation = wire.receive(self._connection, self._timeout)
            answers = observation if isinstance(request, list) else [observation]
            if not isinstance(answers, list) or not all(map(_is_observation, answers)):
                raise wire.BrokenFrame("sent a frame that is no observation")
        except TimeoutError:
            self.restart()
            return {"outcome": "timeout", "message": f"no answer within {self._timeout:g} s"}
        except (wire.BrokenFrame, ConnectionError) as error:
            fault = str(error) if isinstance(error, wire.BrokenFrame) else ""
            notice = self._death_notice(fault)
            # An adapter that did not link is our fault, and must not pass as a known crash.
            is_ours = "symbol lookup error" in notice
            return {"outcome": "error" if is_ours else "crash", "message": notice}
        return observation

    def _death_notice(self, fault: str) -> str:
        code = os.waitstatus_to_exitcode(self.restart())
        names = {number.value: number.name for number in signal.Signals}
        ending = f"died of {names.get(-code, -code)}" if code < 0 else f"exited with status {code}"
        return "; ".join(filter(None, [fault, ending, self._last_words()]))

    def _last_words(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 600))
        return self._log.read().decode(errors="replace").strip()


class PythonServer(Server):
    """Forked from this process, which has torch imported already."""

    _has_late_imports = False

    def observe(self, request: dict[str, Any]) -> Observation:
        self._import_ahead_of(request)
        return super().observe(request)

    def observe_some(self, requests: list[dict[str, Any]]) -> list[Observation]:
        for request in requests:
            self._import_ahead_of(request)
        return super().observe_some(requests)

    def _import_ahead_of(self, request: dict[str, Any]) -> None:
        # torch imports this at the first meta call or optimizer. Done here, those seconds count
        # against no case's timeout, and are not spent again after each restart.
        needs_them = request["device"] == "meta" or request["kind"] in ("optimizer", "scheduler")
        if needs_them and not self._has_late_imports:
            importlib.import_module("torch._dynamo")
            self._has_late_imports = True
            self.restart()

    def _start(self, their_end: socket.socket) -> None:
        tie = tie_to(os.getpid())
        with warnings.catch_warnings(action="ignore"):  # The child uses none of our threads.
            self._pid = os.fork()
        if self._pid == 0:
            self._serve(their_end, tie)

    def _end(self) -> int:
        os.kill(self._pid, signal.SIGKILL)
        return os.waitpid(self._pid, 0)[1]

    def _serve(self, connection: socket.socket, tie: Callable[[], None]) -> NoReturn:
        try:
            tie()
            memory.confine(os.getpid())
            self._detach(keep=connection.fileno())
            torch.set_num_threads(1)
            while True:
                request = wire.receive(connection)
                signal.alarm(int(self._timeout) + 10)  # Ends a hang that outlives the parent.
                if isinstance(request, list):
                    wire.send_some(connection, map(drivers.observe, request))
                else:
                    wire.send(connection, drivers.observe(request))
                signal.alarm(0)
        except MemoryError:
            print("MemoryError")
        finally:
            os._exit(1)

    def _detach(self, keep: int) -> None:
        gc.freeze()
        faulthandler.disable()
        warnings.simplefilter("ignore")
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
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

    def __init__(self, program: Path, units: Iterable[Path], timeout: float) -> None:
        super().__init__(timeout)
        self._control, theirs = socket.socketpair()
        self._is_ready = False
        single_threaded = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        with theirs:
            try:
                self._harness = subprocess.Popen(
                    [program, str(theirs.fileno()), *(_loadable(u, program) for u in units)],
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    stdout=self._log,
                    stderr=self._log,
                    env=os.environ | single_threaded,
                    start_new_session=True,  # Ctrl-C is for us; it ends when its socket closes.
                )
            except OSError as error:
                raise ParityError(f"cannot start {program}: {error.strerror}") from None

    def wait_until_ready(self) -> None:
        if self._is_ready:
            return
        try:
            self._is_ready = wire.receive(self._control, _STARTUP_SECONDS) == "ready"
        except (wire.BrokenFrame, OSError):
            raise ParityError(f"the C++ harness does not start: {self._last_words()}") from None
        memory.confine(self._harness.pid)  # Its servers inherit that.

    def _start(self, their_end: socket.socket) -> None:
        self.wait_until_ready()
        with self._talking_to_the_harness():
            socket.send_fds(self._control, [b"+"], [their_end.fileno()])

    def _end(self) -> int:
        with self._talking_to_the_harness():
            self._control.sendall(b"-")
            return int(wire.receive(self._control, _STARTUP_SECONDS))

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
