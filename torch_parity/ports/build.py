"""Emits the C++ that calls a user's port, and makes the targets that build it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from torch_parity.harness.target import BuildTarget
from torch_parity.harness.toolchain import Toolchain, run_path_flags
from torch_parity.ports.user_headers import classes_in
from torch_parity.spec.port import Port
from torch_parity.support.errors import ParityError
from torch_parity.support.templates import render

_TAKES_A_FOLDER = re.compile(r"(-I|-L|-isystem|-iquote)(.*)", re.S)


def port_source(port: Port) -> str:
    """Writes the C++ file that calls a port."""
    model = port.model
    folders = [Path(flag[2:]) for flag in port_flags(port) if flag.startswith("-I")]
    return render(
        "adapters/port.cpp.j2",
        api=port.api,
        header=_includable(port.header, port, "header"),
        type=model.type,
        function=model.function and model.function.removeprefix("::"),
        constructor=model.constructor and model.constructor.strip(),
        blocks=model.blocks,
        classes=classes_in(port.header, folders) if port.is_module else [],
    )


def source_stubs(port: Port) -> list[str]:
    """Writes a file that includes each of the user's, so that it is tracked as a header is."""
    return [f'#include "{_includable(path, port, "sources")}"\n' for path in port.sources]


def port_flags(port: Port) -> list[str]:
    """Returns the port's flags with absolute paths, since the compiler runs elsewhere."""
    return [f"-I{port.header.parent}", *_anchored(port)]


def _anchored(port: Port) -> Iterator[str]:
    flags = iter(port.model.flags)
    for flag in flags:
        if option := _TAKES_A_FOLDER.fullmatch(flag):
            yield f"{option[1]}{port.path(option[2].strip() or next(flags, ''))}"
        elif not flag.startswith("-") and port.path(flag).is_file():
            yield str(port.path(flag))
        else:
            yield flag


def _includable(path: Path, port: Port, key: str) -> str:
    if re.search(r'["\r\n]', str(path)):
        message = f"C++ cannot include a path with a quote or a line break in it: {str(path)!r}"
        raise ParityError(message, port.raw.at(key))
    return str(path)


_MAX_LINES = 30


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
        first = next((n for n, line in enumerate(lines) if re.search(r"\berror\b", line)), 0)
        # An error deep in a header says little without the user's line that led there.
        callers = [line for line in lines[:first] if self._is_the_users(line)][-3:]
        shown = [self._with_spec_places(line) for line in (*callers, *lines[first:])]
        rest = [f"... and more in {self.log}"] if len(shown) > _MAX_LINES else []
        message = "\n".join([*shown[:_MAX_LINES], *rest])
        return ParityError(
            f"the C++ of {self._port.api} does not compile:\n{message}", self._port.raw.start
        )

    def _is_the_users(self, line: str) -> bool:
        file = line.partition(":")[0]
        is_own = file.startswith(("port.", str(self._port.header.parent), str(self._port.folder)))
        return is_own and not file.startswith(str(self._toolchain.libtorch.include))

    def _with_spec_places(self, line: str) -> str:
        return re.sub(
            r"\bport\.(header|type|function|constructor|blocks)(:\d+)*(?=[:,])",
            lambda key: f"{self._port.raw.at(key[1])} (`{key[1]}`)",
            line,
        )


def port_objects(port: Port, toolchain: Toolchain) -> list[BuildTarget]:
    """Returns an object file for each source, so that an edit recompiles only its own."""
    sources = [("port", port_source(port)), *(("source", stub) for stub in source_stubs(port))]
    flags = ["-c", *port_flags(port)]
    return [PortTarget(port, name, text, toolchain, flags) for name, text in sources]


def port_library(port: Port, objects: list[BuildTarget], toolchain: Toolchain) -> BuildTarget:
    """Returns the target that links a port's objects into a shared library."""
    outputs, flags = [target.output for target in objects], port_flags(port)
    folders = [flag[2:] for flag in flags if flag.startswith("-L")]
    link = [*map(str, outputs), *flags, *toolchain.link_flags(is_program=False)]
    link += [word for folder in folders for word in run_path_flags(folder)]
    # A function that is never defined then stops the load, and not some later call.
    link += ["-Wl,-z,now"] if sys.platform == "linux" else []
    linked = [*outputs, *_libraries_among(flags, folders)]
    return PortTarget(port, "link", "", toolchain, link, *linked)


def _libraries_among(flags: list[str], folders: list[str]) -> Iterator[Path]:
    names = [f"lib{flag[2:]}.a" for flag in flags if flag.startswith("-l")]
    archives = (Path(folder, name) for folder in folders for name in names)
    yield from (path for path in (*map(Path, flags), *archives) if path.is_file())
