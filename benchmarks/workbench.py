"""Where the benchmark's commands run, and the yardstick that they are measured by."""

import compileall
import math
import os
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from measuring import Cost, measure

from torch_parity.frontends.libtorch import find_libtorch
from torch_parity.harness.toolchain import Toolchain, find_compiler
from torch_parity.support import files

ROUNDS = 3
_FRESH_SECONDS = 5


@dataclass(frozen=True)
class Measured:
    """A cost, with the machine's speed at that time."""

    cost: Cost
    y: float

    @property
    def in_y(self) -> float:
        return self.cost.cpu / self.y


def median_run(runs: list[Measured]) -> Measured:
    """Returns the run with the middle cost in Y."""
    return sorted(runs, key=lambda run: run.in_y)[len(runs) // 2]


class Bench:
    """Works on copies of the checkout and of libtorch's headers, with a cache of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._latest_y = (0.0, -math.inf)
        for name in ("torch_parity", "specs", "generators", "cpp_harness", "parity_tests"):
            shutil.copytree(files.ROOT / name, folder / name)
        compileall.compile_dir(folder / "torch_parity", quiet=1)  # As pip does, and did for torch.
        original = find_libtorch()
        self.libtorch = folder / "libtorch"
        shutil.copytree(original.include, self.libtorch / "include", copy_function=os.symlink)
        (self.libtorch / "lib").symlink_to(original.lib)

    def python(self, *arguments: object, cache: str = "cache", status: int = 0) -> Cost:
        environment = {"TORCH_PARITY_CACHE": str(self.folder / cache)}
        return measure(
            [sys.executable, *arguments],
            self.folder,
            environment,
            status,
            is_watched="-n" not in arguments,
        )

    def command(self, *arguments: object, cache: str = "cache", status: int = 0) -> Cost:
        words = ("-m", "torch_parity", *arguments, "--libtorch", self.libtorch)
        return self.python(*words, cache=cache, status=status)

    def warm(self, *arguments: object, status: int = 0) -> Cost:
        """Measures a `run` that has nothing to compile."""
        assert self.cold_build
        cost = self.command("run", *arguments, status=status)
        assert "building" not in cost.output, cost.output
        return cost

    def beside_y(self, run: Callable[[], Cost]) -> Measured:
        """A shared machine's speed drifts, so Y is the mean of one before and one after."""
        before, taken = self._latest_y
        if time.monotonic() - taken > _FRESH_SECONDS:
            before = self._yardstick()
        cost, after = run(), self._yardstick()
        self._latest_y = (after, time.monotonic())
        return Measured(cost, statistics.mean([before, after]))

    def _yardstick(self) -> float:
        tools = Toolchain(*find_compiler(), find_libtorch(self.libtorch))
        (self.folder / "y.cpp").write_text("#include <torch/torch.h>\nint main() {}\n")
        return measure([*tools.command, *tools.compile_flags, "-c", "y.cpp"], self.folder, {}).cpu

    @cached_property
    def cold_build(self) -> Measured:
        """Fills the cache that the warm runs use."""
        return self.beside_y(lambda: self.command("build"))

    @cached_property
    def default_runs(self) -> list[tuple[Measured, Cost]]:
        """With one worker and with two, in turn. They leave their results in out.json."""
        self.warm("torch.nn.Tanh")  # Reads the specs into the cache.
        rounds = []
        for _ in range(ROUNDS):
            one = self.beside_y(lambda: self.warm("--json", "out.json"))
            rounds.append((one, self.warm("--json", "out.json", "-n", 2)))
        return rounds
