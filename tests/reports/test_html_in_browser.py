"""The page of small, made-up runs."""

import pytest
from helpers.browser import listed, ready, texts
from helpers.places import DATA
from helpers.results_factory import (
    at,
    case,
    difference,
    incident,
    problem,
    results,
    wrong_values,
)

from torch_parity.results.case_result import Layer
from torch_parity.results.model import ApiSupport, Cause, Selection
from torch_parity.results.storage import read_results

pytestmark = pytest.mark.slow

PROMOTION = Cause(
    title="Promotes", reason="A scalar", workaround="Cast with `to` first", harm="high"
)
OLD = results(case(), case(id="torch.abs/plain"), case(id="torch.neg/plain"))
NEW = results(
    case("diverge", wrong_values(picture=["009", "100"]), call="Tanh()(x)"),
    case("diverge", difference("gradients", known="promotion"), id="torch.abs/plain"),
    case(id="torch.neg/plain"),
    version="2.14.1",
    families={"torch.nn.Tanh": "activations", "torch.abs": "unary", "torch.neg": "unary"},
    causes={"promotion": PROMOTION},
)


def test_three_runs_side_by_side(show):
    page = show(OLD, OLD, NEW)
    assert texts(page, "h1, h2")[:2] == ["The gate fails", "What changed"]
    assert "1 regression in 1 API" in page.inner_text("#changes")
    assert page.locator("#runs tr").count() == 4
    trend = page.locator("#runs tr").last.locator("td small").all_inner_texts()
    assert trend[:3] == ["+1", "+1", "\N{MINUS SIGN}2"]
    page.click("#changes .chip")
    assert texts(page, "#case > p .badge") == ["match", "match", "diverge"]
    newest, earlier = texts(page, ".outcome")
    assert "run 3: torch 2.14.1" in newest
    assert "run 2: torch 2.13.0+cpu, libtorch 2.13.0; run 1" in earlier


def test_a_baseline_excuses_its_own_findings_and_no_other(show):
    old_failure = case("diverge", difference(), id="torch.abs/plain")
    worse = case("diverge", difference(), wrong_values(aspect="gradients", where="input 0"))
    baseline = results(case("diverge", difference()), old_failure)
    page = show(results(worse, old_failure), baseline=baseline)
    assert page.inner_text("h1") == "The gate fails against the baseline"
    assert texts(page, "#changes .chip") == ["nn.Tanh\n1"]
    page.click("#changes .chip")
    assert page.locator(".outcome").first.locator(".finding > p").all_inner_texts() == [
        "gradients: values of input 0 fails the gate",
        "result: dtype not on record",
    ]


def test_an_incomplete_run(show):
    page = show(results(case(), complete=False))
    assert page.inner_text("h1") == "The run is incomplete"
    assert "Cannot pass" in page.inner_text(".lead")
    page = show(results(case(), complete=False), at="overview?api=torch.nn.Tanh")
    assert "did not finish" in page.inner_text("main")


def test_against_a_baseline_an_api_fails_if_it_has_regressed(show):
    old_failure = case("diverge", difference(), id="torch.abs/plain")
    baseline = results(case(), old_failure)
    page = show(results(case("skip"), old_failure), baseline=baseline, at="apis")
    assert page.locator(".family .tile").evaluate_all("all => all.map(tile => tile.title)") == [
        "torch.nn.Tanh: fails the gate",
        "torch.abs: fails as in the baseline",
    ]
    page.click("nav >> text=Cases")
    page.select_option("[name=status]", "failing")
    assert listed(page) == ["torch.nn.Tanh/plain"]


def test_a_stale_entry_is_shown_with_its_api(show):
    support = {"torch.nn.Tanh": ApiSupport(cpp_name="torch::nn::Tanh", causes=["promotion"])}
    stale = problem("stale", subject="promotion", message="it is stale")
    run = results(case(), problems=[stale], apis=support, unmet_causes={"promotion": PROMOTION})
    page = show(run, at="overview?api=torch.nn.Tanh")
    assert "It fails the gate" in page.inner_text("#api")
    assert "it is stale" in page.inner_text("#failures")


def test_back_finds_the_place_and_the_link_that_were_left(show):
    page = show(results(*(case(id=f"torch.f{n}/a") for n in range(2000))), at="apis")
    page.click("text=torch.f999")
    page.go_back()
    assert (page.inner_text(":focus"), page.evaluate("scrollY") > 1000) == ("torch.f999", True)
    page.reload()
    assert ready(page).evaluate("scrollY") > 1000


def test_a_run_without_cases(show):
    assert show(results(complete=False)).inner_text("h1") == "The run is incomplete"


def test_the_finding_that_fails_the_gate_comes_before_a_known_one(show):
    known, new = difference(known="promotion"), difference("gradients", where="input 0")
    run = results(case("diverge", known, new), causes={"promotion": PROMOTION})
    page = show(run, at="case?id=torch.nn.Tanh/plain")
    assert texts(page, ".finding > p, .cause h3") == [
        "gradients: dtype of input 0 fails the gate",
        "Promotes high harm",
        "result: dtype",
    ]


def test_a_known_case_begins_with_its_cause_and_workaround(show):
    page = show(NEW, at="case?id=torch.abs/plain")
    assert page.inner_text(".outcome").startswith("Promotes high harm")
    assert "Workaround: Cast with to first" in page.inner_text(".cause")
    assert "to" in texts(page, ".cause p code")


def test_the_commands_are_those_of_the_run(show):
    failure = case("diverge", difference(), id="torch.abs/it's", source=at("my specs/a.yaml", 3))
    flags = ["--specs", "my specs", "--strict"]
    run = results(failure, rerun_flags=flags, selection=Selection(specs=["my specs"]))
    page = show(run, at="case?id=torch.abs/it's")
    assert texts(page, ".command pre") == [
        "torch-parity run 'torch.abs/it'\"'\"'s' --specs 'my specs' --strict",
        "torch-parity repro 'torch.abs/it'\"'\"'s' --specs 'my specs'",
    ]


def test_each_filter(show):
    page = show(OLD, NEW, at="cases")
    for name, value, expected in [
        ("status", "failing", ["torch.nn.Tanh/plain"]),
        ("status", "differs", ["torch.nn.Tanh/plain", "torch.abs/plain"]),
        ("harm", "high", ["torch.abs/plain"]),
        ("family", "unary", ["torch.abs/plain", "torch.neg/plain"]),
        ("aspect", "gradients", ["torch.abs/plain"]),
    ]:
        page.select_option(f"[name={name}]", value)
        assert listed(page) == expected
        page.click("#clear")
    page.check("[name=varies]")
    assert listed(page) == ["torch.nn.Tanh/plain", "torch.abs/plain"]


def test_the_terms_are_explained(show):
    page = show(NEW)
    assert "Both sides raised" in page.get_by_text("0 refused").get_attribute("title")
    page.click("#covered")
    assert {"refused", "covered", "known", "high"} <= set(texts(page, "#terms dt"))


def test_the_theme_follows_the_system_until_it_is_chosen(show):
    page = show(NEW)
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.click("#theme")
    page.reload()
    assert ready(page).evaluate(background) == light


def test_text_stays_text(show):
    text = "</script><b>bold</b><!--"
    crash = case("crash", incident(message=text), id=f"torch.abs/{text}", call=text)
    cause = Cause(title=text, reason=text, workaround=f"`{text}`", upstream="javascript:alert(1)")
    known = case("diverge", difference(known="a"), id="torch.abs/known")
    problems, families = [problem(message=text)], {"torch.abs": text}
    page = show(results(crash, known, problems=problems, families=families, causes={"a": cause}))
    page.click("#failures .chip")
    assert page.inner_text(".call") == text
    for step in ("#case h1 a", "nav >> text=APIs", "nav >> text=Causes", "#causes h3 a"):
        page.click(step)
        assert page.locator("b, [href^=javascript]").count() == 0


def test_results_of_the_first_release_open_in_every_view(show):
    run = read_results(DATA / "results-format-1.json")
    page = show(run, at="cases")
    assert len(listed(page)) == len(run.cases)
    for position in range(len(run.cases)):
        page.locator("#cases .case > a").nth(position).click()
        assert "torch-parity run" in page.inner_text("#case")
        page.go_back()


def test_fifty_thousand_cases_are_drawn_a_page_at_a_time(show):
    page = show(results(*(case(id=f"torch.f{n % 1000}/c{n}") for n in range(50_000))), at="cases")
    assert page.locator("*").count() < 2000
    page.click("#cases .more")
    assert len(listed(page)) == 100
    page.fill("[name=q]", "c49999")
    assert listed(page) == ["torch.f999/c49999"]


def test_a_port_shows_its_layers_and_the_first_wrong_one(show):
    layers = [
        Layer(name="stem", python="Conv2d", cpp="Conv2d", verdict="match", forward=0, backward=0.5),
        Layer(name="<b>", python="GELU", cpp="ReLU", verdict="wrong", forward=1234.5, detail="why"),
    ]
    page = show(results(case("diverge", wrong_values(), layers=layers)))
    assert texts(page, "#failures h3") == ["first wrong layer: <b>"]
    page.click("#failures .chip")
    assert "First wrong: <b>: why" in page.inner_text("#case")
    assert [row.split() for row in texts(page, "table.layers tr")[1:]] == [
        ["stem", "Conv2d", "0", "0.5", "match"],
        ["<b>", "GELU/ReLU", "1,234", "-", "wrong", "why"],
    ]
    assert len(texts(page, ".command")) == 1, "`repro` takes no port"
