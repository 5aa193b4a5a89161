"""Options read back from built layers, held against every bundled module that both sides have."""

import re

import msgpack
import pytest
import torch

from torch_parity.cases.materialise import materialise
from torch_parity.cases.option_variants import usual_settings
from torch_parity.cases.variants import options_of
from torch_parity.generate.adapters import describer_keys
from torch_parity.observe.port_driver import layer_facts
from torch_parity.observe.processes import CppServer
from torch_parity.observe.requests import CppSide, PythonSide
from torch_parity.observe.trial import Trial
from torch_parity.ports.twins import Twin, layer_faults
from torch_parity.settings import Settings
from torch_parity.suite.suite import Suite

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(scope="module")
def suite():
    return Suite(Settings(selectors=["torch.nn.[A-Z]*"]))


@pytest.fixture(scope="module")
def faults(suite):
    """What differs between Python's layer for one case and C++'s for another; None if not built."""
    harness = suite.build_units(["modules", "layers"], print)
    server = CppServer(harness.program, harness.units.values(), 30)
    describers = {
        t: {"adapter": k, "arguments": {}} for t, k in describer_keys(suite.catalog).items()
    }

    def compare(python_case, cpp_case):
        side = CppSide(cpp_case, suite.catalog)
        request = side.request("cpu", False) | {"kind": "survey", "describers": describers}
        seen = {} if side.absences or side.modules else server.observe(request)
        if "layers" not in seen:
            return None
        trial = Trial(msgpack.unpackb(msgpack.packb(PythonSide(python_case).request("cpu", False))))
        try:
            with torch.random.fork_rng():
                layer = trial.invoke(trial.request["constructor"])
        except Exception:
            return None
        facts = msgpack.unpackb(msgpack.packb(layer_facts(layer)))
        found = layer_faults(Twin("", "", facts, seen["layers"][""]), suite.catalog)
        return {fault.difference.what.removeprefix("option ") for fault in found}

    yield compare
    server.close()


def changes(suite):
    """Each module's first case, with each value of each constructor option's domain."""
    for written in suite.chosen.written.values():
        if written.is_first and not written.model.cpp and not suite.skip_reason(written):
            case, traits = materialise(written), suite.catalog.api(written.api).traits
            options = [o for o in options_of(written, case, traits) if o.holder == "options"]
            if not case.constructor:
                yield from (
                    (case, s.option.name, s.applied(case)) for s in usual_settings(case, options)
                )


def test_equal_options_raise_no_alarm(suite, faults):
    found = [(case.api, faults(changed, changed)) for case, _, changed in changes(suite)]
    assert len({api for api, names in found if names is not None}) > 100
    assert {(api, name) for api, names in found for name in names or ()} == set()


def test_a_changed_option_is_named(suite, faults):
    named, tried = set(), set()
    for case, name, changed in changes(suite):
        if None not in (found := faults(changed, case), faults(changed, changed)):
            tried.add((case.api, name))
            named |= {(case.api, name)} if name in found else set()
    assert len(named) > 250
    unnamed = {name for api, name in tried - named if not re.search("Fold|Transformer|Multi", api)}
    # Harmless, a choice of method, or no plain value. Fold's domains spell its defaults another
    # way, and attention's options show in its tensors and inner layers.
    assert unnamed == {
        "inplace", "return_indices", "weight", "_weight", "_random_samples", "distance_function",
    }  # fmt: skip
