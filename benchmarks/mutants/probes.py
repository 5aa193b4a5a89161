"""The memory that a worker shares with its two servers. switch.h is the C++ end.

It holds the number of the active C++ mutant, and then a probe for each mutant: a byte that is set
when the statement of that mutant runs.
"""

import mmap
import os
import re
import struct
from pathlib import Path

_ACTIVE = struct.Struct("i")


class Probes:
    """Must be made before the C++ harness starts, which finds the file in its environment."""

    def __init__(self, path: Path, count: int) -> None:
        path.write_bytes(bytes(_ACTIVE.size + count))
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 0)
        os.environ["TORCH_PARITY_PROBES"] = str(path)
        self.flags = memoryview(self._memory)[_ACTIVE.size :]
        self.activate(None)

    def activate(self, mutant: int | None) -> None:
        """Switches one C++ mutant on, and the others off."""
        _ACTIVE.pack_into(self._memory, 0, -1 if mutant is None else mutant)

    def collect(self) -> tuple[int, ...]:
        """Returns the numbers of the probes that are set, and clears them."""
        reached = tuple(match.start() for match in re.finditer(b"\1", self.flags.tobytes()))
        self.flags[:] = bytes(len(self.flags))
        return reached
