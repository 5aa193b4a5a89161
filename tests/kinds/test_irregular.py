"""The parts of the frontend that snippets cover."""

import pytest

from torch_parity.frontends.areas import CPP_NAMES
from torch_parity.results.ids import CaseId
from torch_parity.support.errors import ParityError


def test_a_class_that_cpp_lacks_is_missing_and_on_record(run_spec):
    result = run_spec("api: torch.amp.GradScaler\ncases: [{name: a}]")["a"]
    assert (result.status, result.known) == ("missing", ["amp-grad-scaler"])


def test_one_that_it_has_needs_snippets(run_spec):
    with pytest.raises(ParityError, match=r"spec\.yaml:1: .* write it as snippets"):
        run_spec("api: torch.manual_seed\ncases: [{name: a, inputs: [1]}]")


def test_each_api_of_an_area_has_a_case_or_a_gap(workspace):
    specified = {case.api for case in workspace.bundled.cases.values()}
    for api in CPP_NAMES.keys() - specified:
        assert not workspace.catalog.api(api).exists_in_cpp, api
        assert any(entry.names(api) for entry in workspace.bundled.entries.values()), api


@pytest.mark.parametrize("api", ["torch.compile", "torch.distributed.all_reduce"])
def test_an_api_that_is_out_of_scope_is_said_to_be_not_covered(workspace, api):
    with pytest.raises(ParityError, match=f"{api} is not covered"):
        workspace.apis_named(api)


def test_global_state_does_not_outlast_its_case(snippets):
    for name in ("leaves-global-state", "reads-global-state"):
        assert snippets(name).status == "match", snippets(name).reason


def test_a_message_does_not_say_how_often_a_class_was_scripted_before(executing):
    case = CaseId("torch.jit.ScriptModule/refuses-an-unknown-keyword")
    execution = executing(selectors=[case])
    first, second = execution.run_named(case), execution.run_named(case)
    assert first.reason == second.reason
    assert "forward(__torch__.Scale self" in second.reason
