"""A side that dies, hangs or babbles costs one case, and the next one runs."""

import pytest


@pytest.mark.parametrize(
    ("name", "side", "message"),
    [
        ("aborts", "cpp", "died of SIGABRT; last words"),
        ("exits", "cpp", "exited with status 0"),
        ("cuts-a-frame-short-then-std::_Exit(0)", "cpp", "stopped in the middle of its answer"),
        ("cuts-a-frame-short-then-return 1", "cpp", "a frame that cannot be read"),
        ("python-aborts", "python", "died of SIGABRT"),
    ],
)
def test_a_crash(twins, name, side, message):
    result = twins(name)
    (incident,) = result.incidents
    assert (result.status, incident.side, result.compared) == ("crash", side, [])
    assert message in incident.message
    assert "returned int 1" in result.notes[0], "the other side still runs"
    assert twins("faithful").status == "match"


def test_a_hang_on_either_side(twins, executing):
    execution = executing(specs=twins.execution.suite.settings.specs, timeout=3)
    for name, side in (("hangs", "cpp"), ("python-hangs", "python")):
        result = execution.written(twins.cases[name])
        assert (result.status, [i.side for i in result.incidents]) == ("timeout", [side])
    assert execution.written(twins.cases["undefined-is-none"]).status == "match"


def test_noise(twins):
    assert twins("prints-noise").status == "match"


def test_a_crash_is_confirmed_in_a_fresh_process(twins):
    assert twins("plants-damage").status == "match"
    assert twins("dies-of-earlier-damage").status == "match"
