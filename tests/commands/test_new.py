"""`new` writes a first spec that works."""

import pytest
import yaml

from torch_parity.cli import commands
from torch_parity.commands.new.scaffold import draft_spec
from torch_parity.support.errors import ParityError


def test_new_writes_cases_that_return_on_both_sides(workspace, run_spec, validator, tmp_path):
    apis = [
        "torch.nn.Conv2d",
        "torch.nn.NLLLoss",
        "torch.nn.Upsample",
        "torch.nn.functional.softplus",
        "torch.cumsum",
        "torch.Tensor.acos",
        "torch.optim.RMSprop",
        "torch.optim.lr_scheduler.StepLR",
    ]
    drafts = {api: draft_spec(api, workspace.catalog) for api in apis}
    assert drafts["torch.nn.NLLLoss"].domains["reduction"] == ["none", "sum"]
    assert {"stride", "padding", "padding_mode"} <= drafts["torch.nn.Conv2d"].domains.keys()
    assert "range" in drafts["torch.Tensor.acos"].case["inputs"][0], "NaN would hide differences"
    texts = [draft.text(tmp_path / "spec.yaml") for draft in drafts.values()]
    assert all(validator.is_valid(yaml.safe_load(text)) for text in texts)
    named = (text.replace("first-call", api) for api, text in zip(apis, texts, strict=True))
    results = run_spec("---\n".join(named))
    assert [api for api in apis if "result" not in results[api].compared] == []


def test_new_keeps_an_existing_file(spec_file):
    mine = spec_file("mine")
    with pytest.raises(ParityError, match=r"spec\.yaml exists"):
        commands(["new", "Tanh", "--output", str(mine)])
    assert mine.read_text() == "mine"
