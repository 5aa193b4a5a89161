"""What a worker on another machine is sent, since it sees none of the controller's files."""

import base64
import hashlib
from pathlib import Path

from pydantic import BaseModel

from torch_parity.results.model import Environment
from torch_parity.run.settings import Settings
from torch_parity.spec.loading import shown_path, spec_files
from torch_parity.support import files
from torch_parity.support.errors import ParityError

_SURFACE = "test_surface.py"


class ShippedFile(BaseModel):
    name: str
    """As the controller's reports name it."""
    base64: str


class RemoteBundle(BaseModel):
    tests: dict[str, str]
    """The emitted tests, by file name."""
    specs: list[ShippedFile]
    known: list[ShippedFile]
    bundled_names: dict[str, str]
    """How the controller names each bundled spec, by its path below specs/."""
    installation: str
    environment: Environment

    @staticmethod
    def of(settings: Settings, tests: dict[str, str], environment: Environment) -> "RemoteBundle":
        """Packs the emitted tests and the files that the settings name."""
        surface = {} if settings.specs else {_SURFACE: (files.PARITY_TESTS / _SURFACE).read_text()}
        return RemoteBundle(
            tests=tests | surface,
            specs=_packed(settings.specs),
            known=_packed(settings.known),
            bundled_names={
                path.relative_to(files.SPECS).as_posix(): shown_path(path)
                for path in spec_files(files.SPECS)
            },
            installation=_installation_digest(),
            environment=environment,
        )

    def unpack(self, settings: Settings, folder: Path) -> tuple[Settings, dict[str, str]]:
        """Settings that name the copies, and the controller's name for each file's name here."""
        for name, text in self.tests.items():
            (folder / name).write_text(text)
        names = {shown_path(files.SPECS / path): n for path, n in self.bundled_names.items()}
        bundled = {name: files.SPECS / path for path, name in self.bundled_names.items()}
        paths: dict[str, Path] = {}
        for number, file in enumerate((*self.specs, *self.known)):
            if file.name not in bundled:
                paths[file.name] = folder / f"{number}.yaml"
                paths[file.name].write_bytes(base64.b64decode(file.base64))
                names[shown_path(paths[file.name].resolve())] = file.name
        paths |= bundled
        copies = {
            "specs": [paths[file.name] for file in self.specs],
            "known": [paths[file.name] for file in self.known],
        }
        return settings.model_copy(update=copies), names

    def require_same_installation(self) -> None:
        if self.installation != _installation_digest():
            raise ParityError(
                f"its torch-parity in {files.ROOT} is not the controller's; install the same one"
            )

    def require_same_versions(self, here: Environment) -> None:
        """One results file states one of each, and known entries depend on them."""
        for key in ("python_torch", "libtorch", "platform"):
            if (found := getattr(here, key)) != (wanted := getattr(self.environment, key)):
                raise ParityError(f"its {key} is {found}, and the controller's is {wanted}")


def _packed(paths: list[Path]) -> list[ShippedFile]:
    found = dict.fromkeys(file.resolve() for path in paths for file in spec_files(path))
    return [
        ShippedFile(name=shown_path(file), base64=base64.b64encode(file.read_bytes()).decode())
        for file in found
    ]


def _installation_digest() -> str:
    code = files.PACKAGE.rglob("*.py")
    paths = [
        *sorted(path for path in code if not path.is_relative_to(files.PARITY_TESTS)),
        *spec_files(files.SPECS),
        *sorted(files.CPP_HARNESS.glob("[!.]*")),
        *sorted(files.GENERATORS.rglob("[!.]*.*")),
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
