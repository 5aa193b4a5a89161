"""The notice about untested versions."""

from torch_parity.support.versions import TESTED, untested_notice


def test_only_an_untested_side_is_named():
    assert untested_notice(f"{TESTED[-1]}+cpu", TESTED[0]) is None
    assert untested_notice(TESTED[0], "9.0.0").startswith("libtorch 9.0.0 is untested")
    assert untested_notice("9.0.0a0", "9.0.0").startswith("torch 9.0.0a0 and libtorch 9.0.0 are")
