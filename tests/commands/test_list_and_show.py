"""`list` and `show`, which need no compiler."""

import pytest

from torch_parity.commands._overview import api_page, api_table, case_ids
from torch_parity.run.settings import Settings
from torch_parity.run.workspace import Workspace
from torch_parity.support.errors import ParityError

GOOD = "api: torch.sin\ncases: [{name: a, inputs: [{shape: [2]}]}]\n"


def test_list_gives_apis_and_ids(spec_file):
    workspace = Workspace(Settings(specs=[spec_file(GOOD)], selectors=["sin"]))
    _, row = api_table(workspace, {})
    assert row.split()[:2] == ["torch.sin", "1"]
    assert list(case_ids(workspace, {})) == ["torch.sin/a"]
    workspace.settings.variants = True
    assert {"torch.sin/a", "torch.sin/a[float64]"} <= set(case_ids(workspace, {}))
    workspace.settings.selectors = ["torch.sin/a[float65]"]
    with pytest.raises(ParityError, match=r"did you mean 'torch.sin/a\[float"):
        list(case_ids(workspace, {}))


def test_show_puts_the_frontends_side_by_side(workspace):
    def page(selector):
        (api,) = workspace.apis_named(selector)
        return " ".join(" ".join(api_page(api, workspace)).split())

    assert "lambd as lambda 0.5 0.5" in page("Hardshrink")
    assert "divergence max-unpool-spatial-output-size" in page("MaxUnpool2d")
    assert "Workaround: Pass the full size" in page("MaxUnpool2d")
    assert "C++ has no torch::nn::LazyLinear" in page("LazyLinear")
    with pytest.raises(ParityError, match="did you mean 'MaxUnpool2d'"):
        workspace.apis_named("MaxUnpol2d")
