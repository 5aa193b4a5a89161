"""Whether each frontend's own documentation describes an API and its options."""

import inspect
import re

from torch_parity.commands.coverage.model import Documented
from torch_parity.frontends.catalog import Api, Catalog
from torch_parity.frontends.options import PairedOption
from torch_parity.frontends.python import resolve


def api_documented(api: Api, catalog: Catalog) -> Documented:
    """Says which frontends document an API."""
    cpp = [catalog.frontend.modules.get(api.cpp_name), *(s.doc for s in api.signatures)]
    return Documented(python=bool(_docstring(api.name, "").strip()), cpp=any(cpp))


def option_documented(api: Api, option: PairedOption) -> Documented:
    """Says which frontends document an option."""
    in_cpp = False
    if option.cpp and option.signature:
        in_cpp = bool(option.cpp.doc) or f"`{option.cpp.name}`" in option.signature.doc
    return Documented(python=bool(option_paragraph(api.name, option)), cpp=in_cpp)


def option_paragraph(api: str, option: PairedOption) -> str:
    """Returns what Python's docstring says of an option, in its list of arguments."""
    name = re.escape(option.python.name)
    entry = rf"^( *)(?:[-*] )?(?:\*\*|`)?{name}(?:\*\*|`)?(?: ?\(.*)?:.*\n?(?:\1 +.*\n?)*"
    text = _docstring(api, option.member) + "\n" + _docstring(api, "")
    found = re.search(entry, text, re.M)
    return found[0] if found else ""


def _docstring(api: str, member: str) -> str:
    target = resolve(f"{api}.{member}" if member else api)
    own = target.__doc__ or ""
    if inspect.isclass(target) and not member:
        own += "\n" + (vars(target).get("__init__", target).__doc__ or "")
    return inspect.cleandoc(own)
