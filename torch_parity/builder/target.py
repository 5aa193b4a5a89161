"""One compiled file in the cache.

Its folder is named for all that we put into it, so runs with different specs or versions share a
cache without undoing each other's work. What libtorch puts into it is checked against a stamp:
ninja's rule, "newer than the output", would miss a header replaced by an older one.
"""

import hashlib
import json
import re
from collections.abc import Callable, Collection
from pathlib import Path

from torch_parity import files
from torch_parity.builder.toolchain import Toolchain

RUNTIME = "runtime"


class Target:
    def __init__(
        self, name: str, emit: Callable[[Collection[str]], str], toolchain: Toolchain
    ) -> None:
        self.name = name
        self.broken: dict[str, str] = {}
        """The compiler's message for each adapter that had to be left out."""
        self._emit = emit
        self._toolchain = toolchain
        self.link_flags = toolchain.link_flags(is_program=name == RUNTIME)
        source = emit(())
        self._harness = _included(source)
        inputs = [source, self._harness, toolchain.command, toolchain.version]
        recipe = json.dumps([*inputs, toolchain.compile_flags, self.link_flags], sort_keys=True)
        digest = hashlib.sha256(recipe.encode()).hexdigest()[:20]
        self.folder = builds_folder() / f"{name}-{digest}"
        self.source = self.folder / f"{name}.cpp"
        self.output = self.folder / ("harness" if name == RUNTIME else f"{name}.so")
        self.log = self.folder / "compiler.log"
        self._stamp = self.folder / "stamp.json"

    def is_current(self) -> bool:
        try:
            stamp = json.loads(self._stamp.read_bytes())
            if stamp["fingerprint"] != files.fingerprint(stamp["inputs"]):
                return False
            if stamp["output"] != self._output_digest():
                return False
            self.broken = stamp["broken"]
        except (OSError, ValueError, KeyError, TypeError):
            return False
        self._stamp.touch()  # The cache drops what was used longest ago.
        return True

    def write_sources(self) -> None:
        self._stamp.unlink(missing_ok=True)
        self.output.unlink(missing_ok=True)
        files.write_if_changed(self.source, self._emit(self.broken))
        for name, text in self._harness.items():
            files.write_if_changed(self.folder / name, text)

    def write_stamp(self, started_ns: int) -> None:
        rule = (
            (self.folder / "headers.d").read_text("utf-8").replace("\\\n", " ").partition(": ")[2]
        )
        words = re.findall(r"(?:\\.|\S)+", rule)
        paths = [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]
        libraries = map(self._toolchain.libtorch.library, ("torch_cpu", "c10"))
        inputs = [*(p for p in paths if p.startswith("/")), *map(str, filter(None, libraries))]
        # A header saved while the compiler ran may or may not be in the output.
        ended_ns = self.output.stat().st_mtime_ns
        edited = any(started_ns <= Path(path).stat().st_mtime_ns <= ended_ns for path in inputs)
        stamp = {
            "inputs": inputs,
            "fingerprint": "" if edited else files.fingerprint(inputs),
            "output": self._output_digest(),
            "broken": self.broken,
        }
        files.write_atomically(self._stamp, json.dumps(stamp))

    def _output_digest(self) -> str:
        return hashlib.sha256(self.output.read_bytes()).hexdigest()


def builds_folder() -> Path:
    return files.cache_folder() / "builds"


def _included(source: str) -> dict[str, str]:
    """The files of cpp_harness/ that `source` includes, directly or not."""
    found: dict[str, str] = {}
    unread = [source]
    while unread:
        for name in re.findall(r'^#include "([\w.]+)"', unread.pop(), re.M):
            if name not in found and (files.CPP_HARNESS / name).is_file():
                found[name] = (files.CPP_HARNESS / name).read_text("utf-8")
                unread.append(found[name])
    return found
