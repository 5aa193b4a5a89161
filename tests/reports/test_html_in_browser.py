"""The HTML report in Chromium, opened from a file with the network off."""

import os
import shutil

import pytest
from helpers.results_factory import case, difference, incident, problem, results, wrong_values

from torch_parity.reports.html import render_html
from torch_parity.reports.verdict import judge_run
from torch_parity.results.model import Cause, Layer

pytestmark = pytest.mark.slow

OLD = results(case(), case(id="torch.abs/plain"), case(id="torch.neg/plain"))
NEW = results(
    case("diverge", wrong_values(picture=["009", "100"]), call="Tanh()(x)"),
    case("diverge", difference("gradients", known="promotion"), id="torch.abs/plain"),
    case(id="torch.neg/plain"),
    version="2.14.1",
    families={"torch.nn.Tanh": "activations", "torch.abs": "unary", "torch.neg": "unary"},
    causes={"promotion": Cause(title="Promotes", reason="A scalar", workaround="Cast first")},
)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    executable = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert executable, "install chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def show(browser, tmp_path):
    page = browser.new_page(offline=True, color_scheme="light")
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))

    def open_report(*runs):
        path = tmp_path / "report.html"
        path.write_text(render_html(judge_run(runs[-1], earlier=runs[:-1])), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert not faults


def listed(page):
    return page.locator("#rows summary code").all_inner_texts()


def test_verdict_and_changes_come_first(show):
    page = show(OLD, NEW)
    assert page.locator("h1, h2").all_inner_texts()[:2] == ["The gate fails", "What changed"]
    assert "1 regression in 1 API" in page.inner_text("#changes")
    assert page.locator("#runs tr").last.locator("td small").all_inner_texts()[:3] == [
        "+1",
        "+1",
        "\N{MINUS SIGN}2",
    ]


def test_a_failure_shows_its_call_values_and_picture(show):
    page = show(OLD, NEW)
    page.click("#changes .group summary")
    assert page.inner_text("#changes .call") == "Tanh()(x)"
    assert page.locator("#changes .side pre").all_inner_texts() == ["[1.0, ...]", "[1.5, ...]"]
    cells = page.locator("#changes .picture i").evaluate_all("all => all.map(i => i.className)")
    assert cells == ["", "", "out", "out", "", ""]


def test_search_and_filters(show):
    page = show(OLD, NEW)
    page.keyboard.press("/")
    page.keyboard.type("PROMOTES")
    assert listed(page) == ["torch.abs/plain"]
    assert "Workaround: Cast first" in page.inner_text("#rows")
    page.reload()
    assert listed(page) == ["torch.abs/plain"]

    for name, value, expected in [
        ("status", "failing", ["torch.nn.Tanh/plain"]),
        ("family", "unary", ["torch.abs/plain", "torch.neg/plain"]),
        ("aspect", "gradients", ["torch.abs/plain"]),
    ]:
        page.click("#clear")
        page.select_option(f"[name={name}]", value)
        assert listed(page) == expected
    page.click("#clear")
    page.check("[name=varies]")
    assert listed(page) == ["torch.nn.Tanh/plain", "torch.abs/plain"]


def test_the_map_works_by_keyboard(show):
    page = show(NEW)
    page.get_by_label("torch.nn.Tanh: fails").focus()
    page.keyboard.press("Tab")
    assert page.inner_text("#caption") == "torch.abs: has known divergences"
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert listed(page) == ["torch.neg/plain"]


def test_light_and_dark(show):
    page = show(NEW)
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.click("#theme")
    assert page.evaluate(background) == light


def test_text_stays_text(show):
    text = "</script><b>bold</b><!--"
    crash = case("crash", incident(message=text), id=f"torch.abs/{text}", call=text)
    page = show(results(crash, problems=[problem(message=text)], families={"torch.abs": text}))
    assert page.inner_text("#rows .call") == text
    assert page.locator("b").count() == 0


def test_a_run_without_cases(show):
    assert show(results(complete=False)).inner_text("h1") == "The run is incomplete"


def test_fifty_thousand_cases_are_drawn_a_page_at_a_time(show):
    page = show(results(*(case(id=f"torch.f{n % 1000}/c{n}") for n in range(50_000))))
    assert page.locator("*").count() < 2000
    page.click("#rows .more")
    assert len(listed(page)) == 100
    page.fill("[name=q]", "c49999")
    assert listed(page) == ["torch.f999/c49999"]


def test_a_port_shows_its_layers_and_the_first_wrong_one(show):
    layers = [
        Layer(name="stem", python="Conv2d", cpp="Conv2d", verdict="match", forward=0, backward=0.5),
        Layer(name="<b>", python="GELU", cpp="ReLU", verdict="wrong", forward=1234.5, detail="why"),
    ]
    page = show(results(case("diverge", wrong_values(), layers=layers)))
    assert "first wrong: <b>: why" in page.locator("#rows summary").first.inner_text()
    rows = page.locator("#rows table.layers tr").all_inner_texts()
    assert [row.split() for row in rows[1:]] == [
        ["stem", "Conv2d", "0", "0.5", "match"],
        ["<b>", "GELU/ReLU", "1,234", "-", "wrong", "why"],
    ]
