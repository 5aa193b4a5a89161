"""Emits the C++ that calls a user's port, and works out the flags that it is built with."""

import re
from collections.abc import Iterator
from pathlib import Path

from torch_parity.ports.user_headers import classes_in
from torch_parity.spec.port import Port
from torch_parity.support.errors import ParityError
from torch_parity.support.templates import render

_TAKES_A_FOLDER = re.compile(r"(-I|-L|-isystem|-iquote)(.*)", re.S)


def port_source(port: Port) -> str:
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
    """A file in the cache for each of the user's, which is then tracked as a header is."""
    return [f'#include "{_includable(path, port, "sources")}"\n' for path in port.sources]


def port_flags(port: Port) -> list[str]:
    """With the paths among them taken from the spec's folder, since the compiler runs elsewhere."""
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
