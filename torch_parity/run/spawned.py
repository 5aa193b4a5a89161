"""A Python server in a new interpreter, for a process whose state must not be inherited.

A project's own tests may have patched torch, changed its settings or started CUDA.
"""

import os
import socket
import subprocess
import sys

from torch_parity.harness import wire
from torch_parity.harness.servers import STARTUP_SECONDS, PythonServer
from torch_parity.run.registry import DRIVERS
from torch_parity.support.errors import ParityError
from torch_parity.support.processes import allow_quiet_crashes, die_with_parent


class SpawnedPythonServer(PythonServer):
    """Runs this module as its process."""

    def import_dynamo(self) -> None:
        """Does nothing, since the server would not inherit the import."""

    def _start(self, server_end: socket.socket) -> None:
        ready, signal = socket.socketpair()
        descriptors = [server_end.fileno(), signal.fileno()]
        arguments = map(str, (*descriptors, self._timeout))
        with ready:
            with signal:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, *arguments],
                    pass_fds=descriptors,
                    stdin=subprocess.DEVNULL,
                    stdout=self._log,
                    stderr=self._log,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                    start_new_session=True,
                )
            try:
                wire.receive(ready, STARTUP_SECONDS)  # Importing torch is on no case's clock.
            except (wire.BrokenFrame, OSError):
                self._end()
                raise ParityError(f"Python does not start: {self.log_tail()}") from None

    def _end(self) -> int:
        self._process.kill()
        return self._process.wait()

    def serve(self, connection: socket.socket) -> None:
        os.dup2(2, self._log.fileno())  # What it prints goes on to the parent's log.
        die_with_parent(os.getppid())()
        allow_quiet_crashes()
        self._serve(connection)


if __name__ == "__main__":
    with socket.socket(fileno=int(sys.argv[2])) as announcing:
        wire.send(announcing, "ready")
    SpawnedPythonServer(DRIVERS, float(sys.argv[3])).serve(socket.socket(fileno=int(sys.argv[1])))
