"""A Python server in a new interpreter, for a process whose state must not be inherited.

A project's own tests may have patched torch, changed its settings or started CUDA.
"""

import os
import socket
import subprocess
import sys

from torch_parity.support.errors import ParityError
from torch_parity.support.processes import tie_to
from torch_parity.harness import wire
from torch_parity.harness.servers import PythonServer

_STARTUP_SECONDS = 300


class SpawnedPythonServer(PythonServer):
    _has_late_imports = True  # Here they would be of no use to it.

    def _start(self, their_end: socket.socket) -> None:
        ready, signal = socket.socketpair()
        descriptors = [their_end.fileno(), signal.fileno()]
        with ready:
            with signal:
                self._process = subprocess.Popen(
                    [
                        sys.executable,
                        "-P",
                        "-m",
                        __name__,
                        *map(str, (*descriptors, self._timeout)),
                    ],
                    pass_fds=descriptors,
                    stdin=subprocess.DEVNULL,
                    stdout=self._log,
                    stderr=self._log,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                    start_new_session=True,
                )
            try:
                wire.receive(ready, _STARTUP_SECONDS)  # Importing torch is on no case's clock.
            except (wire.BrokenFrame, OSError):
                self._end()
                raise ParityError(f"Python does not start: {self._last_words()}") from None

    def _end(self) -> int:
        self._process.kill()
        code = self._process.wait()
        return -code if code < 0 else code << 8  # As a wait status.

    def serve(self, connection: socket.socket) -> None:
        os.dup2(2, self._log.fileno())  # What it prints goes on to the parent's log.
        self._serve(connection, tie_to(os.getppid()))


if __name__ == "__main__":
    with socket.socket(fileno=int(sys.argv[2])) as announcing:
        wire.send(announcing, "ready")
    SpawnedPythonServer(float(sys.argv[3])).serve(socket.socket(fileno=int(sys.argv[1])))
