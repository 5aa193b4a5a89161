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
def test_a_crash(snippets, name, side, message):
    result = snippets(name)
    (incident,) = result.incidents
    assert (result.status, incident.side, result.compared) == ("crash", side, [])
    assert message in incident.message
    assert "returned int 1" in result.notes[0], "the other side still runs"
    assert snippets("faithful").status == "match"


def test_a_hang_on_either_side(snippets, executing):
    execution = executing(specs=snippets.execution.suite.settings.specs, timeout=3)
    for name, side in (("hangs", "cpp"), ("python-hangs", "python")):
        result = execution.run_named(snippets.cases[name].id)
        assert (result.status, [i.side for i in result.incidents]) == ("timeout", [side])
    assert execution.run_named(snippets.cases["undefined-is-none"].id).status == "match"


def test_noise(snippets):
    assert snippets("prints-noise").status == "match"


def test_a_crash_is_confirmed_in_a_fresh_process(snippets):
    assert snippets("plants-damage").status == "match"
    assert snippets("dies-of-earlier-damage").status == "match"


@pytest.mark.parametrize("unstable", [True, False])
def test_undefined_behaviour_on_record_leaves_no_process_to_a_later_case(
    executing, spec_file, unstable
):
    spec = spec_file(f"""
        api: torch.tanh
        cases: [{{name: a, inputs: [{{shape: [2]}}]}}]
        ---
        known:
          - id: x
            title: Writes out of bounds
            reason: For the test.
            apis: [torch.tanh]
            when: variant == 'nan'
            unstable: {unstable}
            shows: [{{aspect: crash, cpp: SIGSEGV}}]
            example: torch.tanh/a
    """)
    execution = executing(specs=[spec], variants=True)
    written = execution.suite.library.cases["torch.tanh/a"]
    cases = [
        case for case in execution.variants_of(written) if case.id.endswith(("[nan]", "[tied]"))
    ]
    server = execution.sides.python._pid
    assert [result.status for result in execution.run_all(cases)] == ["match", "match"]
    assert (execution.sides.python._pid != server) == unstable


def test_cases_run_together_give_what_each_gives_alone(executing):
    execution = executing(selectors=["F.hardtanh", "StepLR", "AvgPool1d"])
    cases = [case for api in execution.suite.chosen.apis() for case in execution.cases_of(api)]
    together = {result.id: result for result in execution.run_all(cases)}
    assert together == {case.id: execution.run(case) for case in cases}
    assert {"match", "refused", "diverge", "crash"} <= {r.status for r in together.values()}
    assert any("inference" in result.compared for result in together.values())
