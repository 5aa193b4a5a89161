"""The releases of torch on which the bundled gate has passed. docs/builds.md has the details."""

from packaging.version import Version

TESTED = ("2.9.1", "2.13.0", "2.14.1")


def release_of(version: str) -> str:
    """Returns the release of a version. A source build, 2.14.0a0+git123, counts as 2.14.0."""
    return Version(version).base_version


def untested_notice(python_torch: str, libtorch: str) -> str | None:
    """Returns a warning if either version is untested, or else None."""
    sides = {"torch": python_torch, "libtorch": libtorch}
    untested = [f"{side} {v}" for side, v in sides.items() if release_of(v) not in TESTED]
    if not untested:
        return None
    return (
        f"{' and '.join(untested)} {'are' if len(untested) > 1 else 'is'} untested (tested: "
        f"{', '.join(TESTED)}), so the known entries may not fit"
    )
