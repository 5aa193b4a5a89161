"""Reads pytest's `--parity-` options and a project's `[tool.torch-parity]` table.

Only `read_settings` imports pydantic, so that a project's other tests never pay for it.
"""

import difflib
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from torch_parity.results.withdrawal import withdraw_pass
from torch_parity.support.errors import Location, ParityError, did_you_mean
from torch_parity.support.files import path_from

if TYPE_CHECKING:
    from torch_parity.run.settings import Settings

HAS_A_RUN = pytest.StashKey[bool]()
"""Set where `torch-parity run` has brought its own plugins."""
TABLE_KEYS = (
    "specs", "known", "select", "variants", "libtorch", "device", "baseline", "json", "timeout",
    "strict",
)  # fmt: skip
_TABLE_HEADER = re.compile(
    r"^[ \t]*\[((?:tools?\.)?[\"']?(?:py)?torch.?parity[\"']?)\]", re.M | re.I
)
_PROJECT_HEADER = re.compile(r"^\[(project|build-system)\]", re.M)


@contextmanager
def refusing() -> Iterator[None]:
    """Ends pytest on a ParityError. Of all errors, pytest lets only a UsageError through."""
    try:
        yield
    except ParityError as error:
        raise pytest.UsageError(str(error)) from error


def _parsed(config: pytest.Config) -> dict[str, object]:
    """Until the conftest files are loaded, pytest has the options only in a first reading."""
    return vars(config.option if hasattr(config, "args") else config.known_args_namespace)


def given_options(config: pytest.Config) -> dict[str, object]:
    """Returns the `--parity-` options that were given, without that prefix."""
    return {
        name.removeprefix("parity_"): value
        for name, value in _parsed(config).items()
        if name.startswith("parity_") and value is not False and value not in (None, [], "")
    }


def find_pyproject(config: pytest.Config) -> Path:
    """Returns the project's pyproject.toml. A pytest.ini in tests/ puts pytest's root below it."""
    for folder in (config.rootpath, *config.rootpath.parents):
        file = folder / "pyproject.toml"
        text = file.read_text("utf-8-sig", "replace") if file.is_file() else ""
        if _TABLE_HEADER.search(text) or _PROJECT_HEADER.search(text) or (folder / ".git").exists():
            return file
    return config.rootpath / "pyproject.toml"


def read_table(file: Path) -> dict[str, object] | None:
    """Returns the table in a pyproject.toml as it is written, or None if there is none."""
    table = _unchecked_table(file)
    for key in table or ():
        if key not in TABLE_KEYS:
            message = f"unknown key '{key}'{did_you_mean(key, TABLE_KEYS)}"
            raise ParityError(message, place_of(file, key))
    return table


def _unchecked_table(file: Path) -> dict[str, object] | None:
    text = file.read_text("utf-8-sig", "replace") if file.is_file() else ""
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if "torch-parity" not in text:
            return None
        raise ParityError(f"{file} is not valid TOML: {error}") from None
    tables = {"": document} | {f"{name}.": document.get(name) for name in ("tool", "tools")}
    for prefix, held in tables.items():
        for name in held if isinstance(held, dict) else ():
            is_alike = difflib.get_close_matches(name.lower(), ["torch-parity"], cutoff=0.85)
            if is_alike and prefix + name != "tool.torch-parity":
                written = re.search(rf"^[^#\n]*{re.escape(name)}[\"' ]*[].=]", text, re.M)
                place = Location(
                    str(file), text.count("\n", 0, written.end() if written else 0) + 1
                )
                raise ParityError(f"[{prefix}{name}] is not read; write [tool.torch-parity]", place)
    table = document.get("tool", {}).get("torch-parity")
    if table is not None and not isinstance(table, dict):
        raise ParityError(f"in {file}, tool.torch-parity must be a table")
    return table


def read_settings(config: pytest.Config, file: Path | None = None) -> "Settings":
    """Returns the settings of the options, over those of the table in `file` if there is one."""
    from torch_parity.run.settings import Settings

    here = config.invocation_params.dir if file else None
    options = Settings.read(given_options(config), "--parity-{}".format, here)
    if file is None:
        return options
    stated = read_table(file) or {}
    table = Settings.read(stated, lambda key: f"{place_of(file, key)}: {key}", file.parent)
    return table.model_copy(update={key: getattr(options, key) for key in options.model_fields_set})


def withdraw_earlier_pass(config: pytest.Config, file: Path | None = None) -> None:
    """Withdraws the pass in the results file that the options or the table in `file` name."""
    if _parsed(config).get("collectonly") or hasattr(config, "workerinput"):
        return
    options, table = given_options(config), (file and _unchecked_table(file)) or {}

    def path(key: str) -> Path | None:
        if key in options:
            return path_from(config.invocation_params.dir, str(options[key]))
        return path_from(file.parent, str(table[key])) if file and key in table else None

    withdraw_pass(path("json"), path("baseline"))


def place_of(file: Path, key: str) -> Location:
    """Finds the first line after the table's name that sets a key, since tomllib keeps no lines."""
    text = file.read_text("utf-8-sig", "replace")
    table = re.search(r"^\s*\[tool\.[\"']?torch-parity", text, re.M)
    start = table.end() if table else 0
    found = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*=").search(text, start)
    return Location(str(file), text.count("\n", 0, found.start() if found else start) + 1)
