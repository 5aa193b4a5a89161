"""Emits the pytest files: one per spec file, with a class per API and a test per written case."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from torch_parity.support import files
from torch_parity.support.templates import render

_PREFIX = "test_spec_"
_LONGEST_NAME = 160


@dataclass(frozen=True)
class EmittedTest:
    source: str
    """The spec file."""
    api: str
    check: str
    """The method of the `parity` fixture that it calls."""
    argument: str
    title: str
    summary: str


def emit_tests(tests: Iterable[EmittedTest], folder: Path) -> None:
    by_file: dict[str, dict[str, list[EmittedTest]]] = defaultdict(lambda: defaultdict(list))
    for test in tests:
        by_file[test.source][test.api].append(test)
    stems = _identifiers(_stem(Path(file)) for file in by_file)
    wanted = {f"{_PREFIX}{stem}.py": file for stem, file in zip(stems, by_file, strict=True)}
    for left_over in folder.glob(f"{_PREFIX}*.py"):
        if left_over.name not in wanted:
            left_over.unlink(missing_ok=True)
    for name, file in wanted.items():
        apis = by_file[file]
        classes = {
            f"Test_{class_name}": dict(zip(_identifiers(t.title for t in its), its, strict=True))
            for class_name, its in zip(_identifiers(apis), apis.values(), strict=True)
        }
        text = render("tests/test_spec.py.j2", source=file, classes=classes)
        files.write_if_changed(folder / name, text)


def _stem(file: Path) -> str:
    resolved = file.resolve().with_suffix("")
    is_bundled = resolved.is_relative_to(files.SPECS)
    return str(resolved.relative_to(files.SPECS)) if is_bundled else resolved.name


def _identifiers(names: Iterable[str]) -> list[str]:
    """Distinct even where the names differ only in punctuation: a clash would drop a test."""
    identifiers: dict[str, None] = {}
    for name in names:
        stem = re.sub(r"[^A-Za-z0-9_]+", "_", name.removeprefix("torch."))[:_LONGEST_NAME]
        numbered = (f"{stem}_{number}" for number in itertools.count(2))
        identifiers[next(n for n in itertools.chain([stem], numbered) if n not in identifiers)] = (
            None
        )
    return list(identifiers)
