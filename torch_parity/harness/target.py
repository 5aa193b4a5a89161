"""One compiled file in the cache.

Its folder is named for all that we put into it, so runs with different specs or versions share a
cache without undoing each other's work. What libtorch puts into it is checked against a stamp:
ninja's rule, "newer than the output", would miss a header replaced by an older one.
"""

import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from torch_parity.harness.probe import CPP20, fault_of
from torch_parity.harness.toolchain import REMEDY, Toolchain
from torch_parity.support import cache, files
from torch_parity.support.errors import ParityError
from torch_parity.support.memo import content_digest

RUNTIME = "runtime"
SCRATCH_PREFIX = "ninja-"


class BuildTarget:
    """A program, shared library or object file, and its folder in the cache."""

    def __init__(
        self,
        name: str,
        emit: Callable[[Collection[str]], str],
        toolchain: Toolchain,
        link_flags: list[str] | None = None,
        linked: Sequence[Path] = (),
    ) -> None:
        """`linked` are the files among the flags, which no list of headers names."""
        self.name = name
        self.broken: dict[str, str] = {}
        """The compiler's message for each adapter that had to be left out."""
        self._emit = emit
        self._linked = linked
        self.link_flags = link_flags or toolchain.link_flags(is_program=name == RUNTIME)
        source = emit(())
        self._harness = _included(source)
        self.toolchain = toolchain = toolchain.for_code(
            "\n".join([source, *self._harness.values()])
        )
        inputs = [source, self._harness, toolchain.command, toolchain.version]
        recipe = json.dumps([*inputs, toolchain.compile_flags, self.link_flags], sort_keys=True)
        digest = hashlib.sha256(recipe.encode()).hexdigest()[:20]
        self.folder = builds_folder() / f"{name}-{digest}"
        self.source = self.folder / f"{name}.cpp"
        suffix = ".o" if "-c" in self.link_flags else ".so"
        self.output = self.folder / ("harness" if name == RUNTIME else f"{name}{suffix}")
        self.log = self.folder / "compiler.log"
        self._stamp = self.folder / "seal.json"

    def is_current(self) -> bool:
        """Whether the output is intact, and nothing that went into it has changed."""
        try:
            stamp = json.loads(self._stamp.read_bytes())
            if stamp["seal"] != self._seal(stamp["headers"], stamp["broken"]):
                return False
            self.toolchain.link_beside(self.folder)
        except (OSError, ValueError, KeyError, TypeError):
            return False
        self.broken = stamp["broken"]
        cache.mark_used(self._stamp)
        return True

    def write_sources(self) -> None:
        """Puts the source and its headers into the folder, ready to compile."""
        # The output stays until it is replaced: another run may be about to load it.
        for outdated in (self._stamp, self.log):
            outdated.unlink(missing_ok=True)
        for left_by_a_killed_run in self.folder.glob(f"{SCRATCH_PREFIX}*"):
            shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
        files.write_if_changed(self.source, self._emit(self.broken))
        for name, text in self._harness.items():
            files.write_if_changed(self.folder / name, text)
        self.toolchain.link_beside(self.folder)

    def install(self, built: Path, depfile: Path, started_ns: int) -> None:
        """Takes a finished output, and stamps it."""
        built.replace(self.output)
        headers = [path for path in _prerequisites(depfile) if path.startswith("/")]
        headers += map(str, self._linked)
        seal = self._seal(headers, self.broken)
        stamp = {"headers": headers, "broken": self.broken, "seal": seal}
        # What was saved since the compiler started may or may not be in the output.
        inputs = (*map(Path, headers), *self.toolchain.libtorch.libraries)
        changes = [path.stat().st_ctime_ns for path in inputs]
        if not any(started_ns <= changed <= time.time_ns() for changed in changes):
            files.write_atomically(self._stamp, json.dumps(stamp))

    def log_text(self) -> str:
        """Returns what the compiler printed."""
        text = self.log.read_text("utf-8", "replace") if self.log.exists() else ""
        libtorch = self.toolchain.libtorch
        for link in (libtorch.frontend / name for name in libtorch.patched_headers):
            text = text.replace(str(link), str(link.resolve()))
        return text

    def failure(self) -> ParityError:
        """Returns the error that reports a failed build."""
        lines, toolchain = self.log_text().splitlines(), self.toolchain
        errors = [line for line in lines if "error" in line] or lines
        cause = f": it lacks C++20; {REMEDY}" if fault_of(CPP20, toolchain, []) else ""
        return ParityError(
            f"the compiler ({toolchain.version}) cannot build {self.name} against libtorch "
            f"{toolchain.libtorch.version}{cause}. From {self.log}:\n" + "\n".join(errors[:12])
        )

    def _seal(self, headers: list[str], broken: dict[str, str]) -> str:
        """Breaks when an input changes, or the output or the stamp is damaged or misplaced."""
        state = (self.folder.name, headers, broken, os.access(self.output, os.X_OK))
        # The libraries apart, so that all targets share one reading of them.
        inputs = content_digest(headers) + content_digest(self.toolchain.libtorch.libraries)
        sealed = json.dumps(state).encode() + inputs + self.output.read_bytes()
        return hashlib.sha256(sealed).hexdigest()


def _prerequisites(depfile: Path) -> list[str]:
    """Undoes make's quoting, in which backslashes double only before a blank."""
    rule = os.fsdecode(depfile.read_bytes()).replace(" \\\n", " ").partition(": ")[2]

    def unquoted(word: str) -> str:
        word = re.sub(r"(\\*)\1\\([ \t])", r"\1\2", word)
        return re.sub(r"\\([#:])", r"\1", word).replace("$$", "$")

    words = re.findall(r"(?:\\.|[^ \t\n])+", rule)
    return [unquoted(word) if "\\" in word or "$" in word else word for word in words]


def builds_folder() -> Path:
    """Returns the folder of all builds in the cache."""
    return files.cache_folder() / "builds"


def _included(source: str) -> dict[str, str]:
    """The files of cpp_harness/ that `source` includes, directly or not."""
    found: dict[str, str] = {}
    unread = [source]
    while unread:
        # A literal line break is found much sooner than `^` in a long source.
        for name in re.findall(r'\n#include "([\w.]+)"', f"\n{unread.pop()}"):
            if name not in found and (files.CPP_HARNESS / name).is_file():
                found[name] = (files.CPP_HARNESS / name).read_text("utf-8")
                unread.append(found[name])
    return found
