"""Everything that one libtorch lets a C++ user call, cached until a header changes."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from torch_parity.support.errors import ParityError
from torch_parity.support.memo import code_digest, content_digest, memoised
from torch_parity.frontends import frontend_headers
from torch_parity.frontends import tensor_headers
from torch_parity.frontends.declarations import plain_type
from torch_parity.frontends.libtorch import Libtorch
from torch_parity.frontends.signature import Signature

# Types that no spec can write a value of.
_UNBINDABLE_TYPES = ("Dimname", "Storage", "Stream", "initializer_list")


@dataclass(frozen=True)
class CppFrontend:
    overloads: dict[str, list[Signature]]
    modules: dict[str, str]
    """Each module's doc comment, the containers' included."""
    unbindable: dict[str, str]
    """Signatures without an adapter, and why."""
    digest: bytes
    """Of all that it was made from."""

    def has(self, name: str) -> bool:
        return name in self.overloads or name in self.modules


def read_frontend(libtorch: Libtorch) -> CppFrontend:
    try:
        headers = [*tensor_headers.headers(libtorch), *frontend_headers.headers(libtorch)]
        key = (content_digest(headers), code_digest(Path(__file__).parent))
        return memoised(key, lambda: _parse(libtorch, b"".join(key)))
    except OSError as error:
        raise ParityError(f"cannot read libtorch's header {error.filename}") from None


def _parse(libtorch: Libtorch, digest: bytes) -> CppFrontend:
    nn = frontend_headers.FrontendHeaders(libtorch)
    overloads: dict[str, list[Signature]] = defaultdict(list)
    unbindable = {}
    for signature in (*tensor_headers.signatures(libtorch), *nn.signatures()):
        types = " ".join(plain_type(p.type) for p in signature.parameters)
        if obstacle := next((name for name in _UNBINDABLE_TYPES if name in types), None):
            unbindable[signature.key] = f"a spec cannot write a value of type {obstacle}"
        elif all(other.key != signature.key for other in overloads[signature.name]):
            overloads[signature.name].append(signature)
    return CppFrontend(dict(overloads), nn.module_docs(), unbindable, digest)
