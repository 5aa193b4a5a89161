"""Prints docs/divergences.md, the reference page of the bundled known entries (`make docs`)."""

import re
from collections import defaultdict
from pathlib import Path

from torch_parity.spec.known import Divergence, Entry, Gap
from torch_parity.spec.loading import load_library
from torch_parity.support import files
from torch_parity.support.templates import render


def reference_page() -> str:
    """Writes the page."""
    library = load_library([files.SPECS / "known"])
    by_family: dict[str, list[Divergence]] = defaultdict(list)
    for name, entry in library.entries.items():
        if isinstance(entry, Divergence):
            file = Path(library.entry_places[name].file)
            by_family[f"{file.parent.name}: {file.stem.replace('_', ' ')}"].append(entry)
    gaps = [entry for entry in library.entries.values() if isinstance(entry, Gap)]
    return render(
        "docs/divergences.md.j2",
        families=by_family,
        gaps=gaps,
        effect=effect,
        limits=_limits,
        prose=_prose,
    )


def is_silent(entry: Divergence) -> bool:
    """Whether a divergence can show without an error or a crash."""
    loud = ("raises", "missing", "crash", "timeout")
    return any(symptom.aspect not in loud for symptom in entry.shows)


def effect(entry: Divergence) -> str:
    """Says how a user would meet a divergence: silently, or as an error or a crash."""
    aspects = {symptom.aspect for symptom in entry.shows}
    effects = {
        "silent": is_silent(entry),
        "one side raises": "raises" in aspects,
        "value missing in C++": "missing" in aspects,
        "crash or hang": aspects & {"crash", "timeout"},
    }
    return ", ".join(name for name, shows in effects.items() if shows)


def _limits(entry: Entry) -> str:
    limits = [
        entry.python_torch and f"torch {entry.python_torch}",
        entry.libtorch and f"libtorch {entry.libtorch}",
    ]
    if isinstance(entry, Divergence):
        limits += [entry.platform or "", entry.device or "", "undefined behaviour" * entry.unstable]
    return ", ".join(filter(None, limits))


def _prose(text: str) -> str:
    """Outside code spans, `<` and `*` would be markup."""
    parts = " ".join(text.split()).split("`")
    parts[::2] = [re.sub(r"([<*])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts)


if __name__ == "__main__":
    print(reference_page(), end="")
