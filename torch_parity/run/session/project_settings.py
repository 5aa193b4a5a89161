"""Reads `[tool.torch-parity]` in a project's pyproject.toml, with pytest's options over it."""

import re
import tomllib
from argparse import Namespace
from pathlib import Path
from typing import Any

from torch_parity.support.errors import Location, ParityError, did_you_mean

# The key, which is also the option's name; its name in `Settings`; and what it holds.
_KEYS = {
    "specs": ("specs", "a list of paths"),
    "known": ("known", "a list of paths"),
    "select": ("selectors", "a list of strings"),
    "variants": ("variants", "true or false"),
    "libtorch": ("libtorch", "a path"),
    "device": ("device", "a string"),
    "baseline": ("baseline", "a path"),
    "json": ("results_file", "a path"),
    "timeout": ("timeout", "a positive number"),
}


def project_settings(file: Path, options: Namespace, here: Path) -> dict[str, Any]:
    """The arguments of `Settings`; none if this project does not use torch-parity."""
    stated = {}
    if (table := _table(file)) is not None:
        for key, value in table.items():
            if key not in _KEYS:
                message = f"unknown key '{key}'{did_you_mean(key, _KEYS)}"
                raise ParityError(message, _place(file, key))
            if (read := _read(value, _KEYS[key][1], file.parent)) is None:
                raise ParityError(
                    f"{key} is {value!r}; expected {_KEYS[key][1]}", _place(file, key)
                )
            stated[_KEYS[key][0]] = read
    for key, (name, form) in _KEYS.items():
        if given := getattr(options, f"parity_{key}"):
            stated[name] = _read(given, form, here)
    stated |= {"shard": options.parity_shard} if options.parity_shard else {}
    if options.parity_samples or options.parity_sample_dtype:
        raise ParityError("PyTorch's samples are for `torch-parity run --samples`")
    if (stated or table is not None) and not stated.get("specs"):
        raise ParityError(f"no specs: name them under [tool.torch-parity] in {file}, as `specs`")
    for path in (path for path in stated.get("specs", ()) if not path.exists()):
        place = None if options.parity_specs else _place(file, "specs")
        raise ParityError(f"no such file or folder: {path}", place)
    return stated


def _table(file: Path) -> dict[str, Any] | None:
    text = file.read_text("utf-8-sig", "replace") if file.is_file() else ""
    try:
        table = tomllib.loads(text).get("tool", {}).get("torch-parity")
    except tomllib.TOMLDecodeError as error:
        raise ParityError(f"{file} is not valid TOML: {error}") from None
    if table is not None and not isinstance(table, dict):
        raise ParityError(f"in {file}, tool.torch-parity must be a table")
    return table


def _read(value: Any, form: str, folder: Path) -> Any:
    """None if the value has another form."""
    if form.startswith("a list"):
        each = "a path" if form.endswith("paths") else "a string"
        items = [_read(v, each, folder) for v in (value if isinstance(value, list) else [value])]
        return None if None in items else items
    if form == "true or false":
        return value if isinstance(value, bool) else None
    if form == "a positive number":
        return value if type(value) in (int, float) and 0 < value <= 1e6 else None
    if not isinstance(value, str) or not value:
        return None
    return (folder / Path(value).expanduser()).resolve() if form == "a path" else value


def _place(file: Path, key: str) -> Location:
    """tomllib keeps no lines, so this is the first one after the table's name that sets the key."""
    text = file.read_text("utf-8-sig", "replace")
    table = re.search(r"^\s*\[tool\.[\"']?torch-parity", text, re.M)
    start = table.end() if table else 0
    found = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*=").search(text, start)
    return Location(str(file), text.count("\n", 0, found.start() if found else start) + 1)
