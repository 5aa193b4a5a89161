"""An API's options, defaults and enum values in both frontends, before anything runs."""

from dataclasses import asdict
from typing import cast

from torch_parity.commands.coverage.documentation import api_documented, option_documented
from torch_parity.commands.coverage.model import ApiCoverage, ApiGroup, OptionCoverage
from torch_parity.frontends.areas import AREAS
from torch_parity.frontends.catalog import Api, Catalog
from torch_parity.frontends.options import PairedOption
from torch_parity.kinds import supported_apis
from torch_parity.run.api_support import is_absent, option_support, options_of

# By unit. All others are for training.
_GROUPS: dict[str, ApiGroup] = {"modules": "nn", "functionals": "nn", "tensor": "tensor"}


def surface_of(name: str, catalog: Catalog) -> ApiCoverage:
    """Returns an API's coverage as far as the two frontends' declarations tell it."""
    api = catalog.api(name)
    exists = not is_absent(name, catalog)
    unbindable = catalog.frontend.unbindable.items()
    obstacles = [why for key, why in unbindable if key.startswith(f"{api.cpp_name}(")]
    return ApiCoverage(
        api=name,
        group=_group_of(api),
        cpp_name=api.cpp_name,
        status="no spec" if exists else "missing",
        reason="" if exists else next(iter(obstacles), f"C++ has no {api.cpp_name}"),
        documented=api_documented(api, catalog),
        options=[_option(api, paired) for paired in options_of(api, catalog)],
    )


def _group_of(api: Api) -> ApiGroup:
    if area := next((name for name, area in AREAS.items() if api.name in area.cpp_names), None):
        return cast(ApiGroup, area)
    return _GROUPS.get(api.unit, "training") if api.name in supported_apis() else "training"


def _option(api: Api, paired: PairedOption) -> OptionCoverage:
    support = asdict(option_support(api, paired))
    return OptionCoverage(**support, documented=option_documented(api, paired))
