"""Everything that one libtorch lets a C++ user call, cached until a header changes."""

import hashlib
import pickle
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from torch_parity.errors import ParityError
from torch_parity.files import cache_folder, fingerprint, write_atomically
from torch_parity.surface import frontend_headers, tensor_headers
from torch_parity.surface.declarations import plain_type
from torch_parity.surface.libtorch import Libtorch
from torch_parity.surface.signature import Signature

# Types that no spec can write a value of.
_UNBINDABLE_TYPES = ("Dimname", "Storage", "Stream", "initializer_list")


@dataclass(frozen=True)
class CppFrontend:
    overloads: dict[str, list[Signature]]
    modules: dict[str, str]
    """Each module's doc comment, the containers' included."""
    unbindable: dict[str, str]
    """Signatures without an adapter, and why."""

    def has(self, name: str) -> bool:
        return name in self.overloads or name in self.modules


def read_frontend(libtorch: Libtorch) -> CppFrontend:
    readers = sorted(Path(__file__).parent.glob("*.py"))
    headers = [*tensor_headers.headers(libtorch), *frontend_headers.headers(libtorch)]
    digest = hashlib.sha256(fingerprint(headers).encode())
    digest.update(b"".join(reader.read_bytes() for reader in readers))
    cached = cache_folder() / "frontends" / f"{digest.hexdigest()[:20]}.pickle"
    with suppress(OSError):
        stored = cached.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            frontend: CppFrontend = pickle.loads(stored[32:])
            cached.touch()
            return frontend
    try:
        frontend = _parse(libtorch)
    except OSError as error:
        raise ParityError(f"cannot read libtorch's header {error.filename}") from None
    pickled = pickle.dumps(frontend)
    write_atomically(cached, hashlib.sha256(pickled).digest() + pickled)
    return frontend


def _parse(libtorch: Libtorch) -> CppFrontend:
    nn = frontend_headers.FrontendHeaders(libtorch)
    overloads: dict[str, list[Signature]] = defaultdict(list)
    unbindable = {}
    for signature in (*tensor_headers.signatures(libtorch), *nn.signatures()):
        types = " ".join(plain_type(p.type) for p in signature.parameters)
        if obstacle := next((name for name in _UNBINDABLE_TYPES if name in types), None):
            unbindable[signature.key] = f"a spec cannot write a value of type {obstacle}"
        elif all(other.key != signature.key for other in overloads[signature.name]):
            overloads[signature.name].append(signature)
    return CppFrontend(dict(overloads), nn.module_docs(), unbindable)
