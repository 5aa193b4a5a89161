"""Emits the C++ that calls a user's port, and makes the targets that build it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from torch_parity.harness.target import BuildTarget
from torch_parity.harness.toolchain import Toolchain, run_path_flags
from torch_parity.ports.flags import port_flags
from torch_parity.ports.user_headers import classes_in
from torch_parity.spec.port import Port
from torch_parity.support import files
from torch_parity.support.errors import ParityError
from torch_parity.support.templates import render

_MAX_LINES = 30


def port_source(port: Port) -> str:
    """Writes the C++ file that calls a port. It is empty for one that needs no such file."""
    model = port.model
    if port.header is None or model.operator:
        return _stub(port.header, port, "header") if port.header else ""
    included = (re.fullmatch("(?:-I|-iquote|-isystem)(.+)", flag) for flag in port_flags(port))
    folders = [Path(flag[1]) for flag in included if flag]
    return render(
        "adapters/port.cpp.j2",
        header=_includable(port.header, port, "header"),
        type=model.type,
        function=model.function and model.function.removeprefix("::"),
        constructor=model.constructor and model.constructor.strip(),
        blocks=model.blocks,
        methods={m: model.methods.get(m, m) for m in sorted(port.methods) if m != "forward"},
        classes=classes_in(port.header, folders) if port.is_module else [],
    )


def _stub(path: Path, port: Port, key: str) -> str:
    """A file that includes the user's, so that this is tracked as a header is."""
    return f'#include "{_includable(path, port, key)}"\n'


def _includable(path: Path, port: Port, key: str) -> str:
    if re.search(r'["\r\n]', str(path)):
        message = f"C++ cannot include a path with a quote or a line break in it: {str(path)!r}"
        raise ParityError(message, port.raw.at(key))
    return str(path)


class PortTarget(BuildTarget):
    """What is wrong in it is the user's to mend, so nothing is left out to make it compile."""

    def __init__(
        self,
        port: Port,
        name: str,
        source: str,
        toolchain: Toolchain,
        flags: list[str],
        *linked: Path,
    ) -> None:
        super().__init__(name, lambda _: source, toolchain, flags, linked)
        self._port = port

    def failure(self) -> ParityError:
        lines = self.log_text().splitlines()
        is_linking = self.name == "link"  # A linker gives its reason first, and without the word.
        errors = (n for n, line in enumerate(lines) if re.search(r"\berror\b", line))
        first = 0 if is_linking else next(errors, 0)
        # An error deep in a header says little without the user's line that led there.
        callers = [line for line in lines[:first] if self._is_the_users(line)][-3:]
        shown = [self._with_spec_places(line) for line in (*callers, *lines[first:])]
        rest = [f"... and more in {self.log}"] if len(shown) > _MAX_LINES else []
        message = "\n".join([*shown[:_MAX_LINES], *rest])
        failure = f"the C++ of {self._port.api} does not {'link' if is_linking else 'compile'}"
        return ParityError(f"{failure}:\n{message}", self._port.raw.start)

    def _is_the_users(self, line: str) -> bool:
        file = line.partition(":")[0]
        folder, header = self._port.folder, self._port.header
        is_own = file.startswith(("port.", str(header.parent if header else folder), str(folder)))
        return is_own and not file.startswith(str(self.toolchain.libtorch.include))

    def _with_spec_places(self, line: str) -> str:
        return re.sub(
            r"\bport\.(header|type|function|constructor|blocks)(:\d+)*(?=[:,])",
            lambda key: f"{self._port.raw.at(key[1])} (`{key[1]}`)",
            line,
        )


def port_objects(port: Port, toolchain: Toolchain) -> list[BuildTarget]:
    """Returns an object file for each source, so that an edit recompiles only its own."""
    sources = [("source", _stub(path, port, "sources"), path) for path in port.sources]
    return [
        PortTarget(port, name, text, toolchain, ["-c", *port_flags(port, path)])
        for name, text, path in [("port", port_source(port), None), *sources]
        if text
    ]


def port_library(port: Port, objects: list[BuildTarget], toolchain: Toolchain) -> BuildTarget:
    """Returns the target that links a port's objects into a shared library."""
    outputs, flags = [target.output for target in objects], port_flags(port)
    flags = [flag for flag in flags if not flag.startswith("-include")]
    if port.model.library:
        flags += _library_flags(port.path(port.model.library))
    folders = [flag[2:] for flag in flags if flag.startswith("-L")]
    link = [*map(str, outputs), *flags, *toolchain.link_flags(is_program=False)]
    link += [word for folder in folders for word in run_path_flags(folder)]
    if sys.platform == "linux" and port.model.operator:
        link += ["-Wl,--gc-sections", f"-Wl,--version-script={files.CPP_HARNESS / 'operator.map'}"]
    elif sys.platform == "linux":
        link += ["-Wl,-z,now"]  # An undefined function then stops the load, and not a later call.
    linked = [*outputs, *_libraries_among(flags, folders)]
    return PortTarget(port, "link", "", toolchain, link, *linked)


def _library_flags(library: Path) -> list[str]:
    """Nothing names a symbol of a library that only registers operators, yet it must be loaded."""
    if sys.platform != "linux":
        return [f"-L{library.parent}", str(library)]
    whole = ["-Wl,--whole-archive", str(library), "-Wl,--no-whole-archive"]
    return [f"-L{library.parent}", "-Wl,--no-as-needed", *whole]


def _libraries_among(flags: list[str], folders: list[str]) -> Iterator[Path]:
    names = [f"lib{flag[2:]}.a" for flag in flags if flag.startswith("-l")]
    archives = (Path(folder, name) for folder in folders for name in names)
    yield from (path for path in (*map(Path, flags), *archives) if path.is_file())
