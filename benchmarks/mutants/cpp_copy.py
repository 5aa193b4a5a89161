"""Makes a copy of libtorch's headers that holds many mutants, so that one build serves them all."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from torch_parity.frontends.libtorch import Libtorch, find_libtorch
from torch_parity.harness.toolchain import Toolchain, find_compiler
from torch_parity.support import cache, files
from torch_parity.support.errors import ParityError
from torch_parity.support.memo import memoised

from .cpp_mutants import CppMutant

_SWITCH = "parity_mutants.h"


def mutated_libtorch(original: Libtorch, mutants: Mapping[int, CppMutant]) -> Path:
    """Returns the folder of a libtorch in which each mutant can be switched on by its number.

    It is kept in the cache and named for its contents, so that the same sample is built once.
    """
    headers = _edited_headers(original, mutants)
    digest = hashlib.sha256(repr((original, headers)).encode()).hexdigest()[:12]
    copy = files.cache_folder() / "mutants" / digest
    copy.parent.mkdir(parents=True, exist_ok=True)
    with cache.locked(copy, lambda: None):
        if not (copy / "lib").exists():
            shutil.rmtree(copy, ignore_errors=True)
            _write_copy(original, headers, copy)
    return copy


def compiling(original: Libtorch, mutants: Sequence[CppMutant], step: int) -> Iterator[CppMutant]:
    """Yields the mutants that compile, in order. The compiler sees `step` of them at a time."""
    for start in range(0, len(mutants), step):
        numbered = dict(enumerate(mutants[start : start + step]))
        rejected = _rejected(original, _edited_headers(original, numbered))
        yield from (mutant for number, mutant in numbered.items() if number not in rejected)


def _rejected(original: Libtorch, headers: dict[str, str]) -> set[int]:
    compiler = find_compiler()

    def check() -> set[int]:
        with tempfile.TemporaryDirectory() as folder:
            _write_copy(original, headers, Path(folder))
            flags = Toolchain(*compiler, find_libtorch(Path(folder))).compile_flags
            # clang stops after 20 errors, and g++ does not know its flag.
            flags += ["-ferror-limit=0"] if "clang" in compiler[1] else []
            done = subprocess.run(
                [*compiler[0], *flags, "-fsyntax-only", "-x", "c++", "-"],
                input="".join(f"#include <torch/{name}>\n" for name in headers),
                capture_output=True,
                text=True,
                errors="replace",
                env=os.environ | {"LC_ALL": "C"},
            )
        rejected = set(map(int, re.findall(r"\bmutant-(\d+):\d+", done.stderr)))
        if done.returncode and not rejected:
            raise ParityError(f"the mutated headers do not compile:\n{done.stderr[:2000]}")
        return rejected

    return memoised([repr((original, compiler, headers)).encode()], check)


def _edited_headers(original: Libtorch, mutants: Mapping[int, CppMutant]) -> dict[str, str]:
    """Returns the text of each header that changes, by its path below <torch/>."""
    headers = {_SWITCH: Path(__file__).with_name("switch.h").read_text("utf-8")}
    for file in sorted({mutant.file for mutant in mutants.values()}):
        text = (original.frontend / "torch" / file).read_text("utf-8")
        insertions = [(0, f"#include <torch/{_SWITCH}>\n")]
        for number, mutant in mutants.items():
            if mutant.file == file:
                is_condition = text[mutant.probe_at - 1] == "("
                probe = f"parity_mutants::reach({number}){',' if is_condition else ';'} "
                insertions.append((mutant.probe_at, probe))
                insertions.append((mutant.function.body.start, _branch(number, mutant, text)))
        for offset, inserted in sorted(insertions, reverse=True):
            text = text[:offset] + inserted + text[offset:]
        headers[file] = text
    return headers


def _branch(number: int, mutant: CppMutant, header: str) -> str:
    """Returns the mutated body under its switch. `#line` makes the compiler name the mutant."""
    # Without this it would go on into the original. Returning no value is undefined behaviour.
    ending = "std::abort();" if mutant.function.returns_value else "return;"
    return (
        f'\n#line 1 "mutant-{number}"\n'
        f"  if (parity_mutants::is_active({number})) {{{mutant.body(header)}  {ending}\n  }}\n"
        f'#line 1 "{mutant.file}"\n'
    )


def _write_copy(original: Libtorch, headers: dict[str, str], copy: Path) -> None:
    """Copies the frontend's headers, and links the rest. `lib` comes last, as a sign of success."""
    frontend = copy / "include" / original.frontend.relative_to(original.include)
    shutil.copytree(original.frontend, frontend)
    _link_the_rest(original.include, copy / "include")
    for name, text in headers.items():
        (frontend / "torch" / name).write_text(text, "utf-8")
    (copy / "lib").symlink_to(original.lib)


def _link_the_rest(original: Path, copy: Path) -> None:
    for entry in original.iterdir():
        if not (copy / entry.name).exists():
            (copy / entry.name).symlink_to(entry)
        elif entry.is_dir():
            _link_the_rest(entry, copy / entry.name)
