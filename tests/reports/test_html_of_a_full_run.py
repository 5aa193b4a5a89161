"""The page of a real run of everything, with a fault in each of 43 APIs."""

import shlex

import pytest
from helpers.browser import listed, ready, texts
from helpers.commands import run_command
from helpers.regressions import PLANTED, planted_apis

from torch_parity.reports.html import render_html
from torch_parity.reports.verdict import judge_run
from torch_parity.results.storage import read_results

pytestmark = pytest.mark.slow

ATTENTION = "torch.nn.MultiheadAttention"
CIRCULAR = "torch.nn.Conv2d/convolves[padding_mode=circular]"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    _, printed = run_command(["run", "-n", "auto", "--json", "out.json"], folder, PLANTED)
    assert len(printed.splitlines()) <= 400
    page = folder / "report.html"
    page.write_text(render_html(judge_run(read_results(folder / "out.json"))), encoding="utf-8")
    return page


@pytest.fixture
def visit(page, report):
    def open_at(address=""):
        page.goto(f"{report.as_uri()}#{address}")
        return ready(page)

    return open_at


def test_it_is_under_5_megabytes(report):
    assert report.stat().st_size < 5_000_000


def test_all_regressed_apis_are_seen_at_a_glance_by_cause(visit):
    page = visit()
    names = {f"torch.{text.split()[0]}" for text in texts(page, "#failures .chip")}
    assert names >= set(planted_apis())
    circular = page.locator("#failures .group", has_text="all have padding_mode=circular")
    assert [name.split()[0] for name in circular.locator(".chip").all_inner_texts()] == [
        f"nn.Conv{n}d" for n in (1, 2, 3)
    ]
    assert page.locator("#failures").bounding_box()["height"] < 1000


def test_a_failure_has_commands_to_copy_and_no_path_of_the_machine(visit, tmp_path):
    page = visit()
    page.click("#failures >> text=nn.Conv2d")
    page.click("#failures .case > a")
    assert "spec: specs/nn/convolution.yaml:" in page.inner_text("#case")
    for button, last_words in zip(
        page.locator(".command button").all(), ["FAILED: 1 failing case", "Wrote"], strict=True
    ):
        button.click()
        _, *arguments = shlex.split(page.evaluate("navigator.clipboard.readText()"))
        _, printed = run_command(arguments, tmp_path, PLANTED)
        assert printed.splitlines()[-1].startswith(last_words)


def test_an_api_shows_its_options_gaps_and_causes_by_harm(visit):
    page = visit("apis")
    page.click(f"[aria-label^='{ATTENTION}:']")
    assert "wrong numbers on ordinary input" in page.inner_text("#api")
    assert ["batch_first", "missing", "False", "-"] in [
        r.split() for r in texts(page, "#options tr")
    ]
    harms = [text.split()[0] for text in texts(page, ".cause h3 .badge")]
    assert len(harms) >= 19
    assert harms == sorted(harms, key=["high", "medium", "low"].index)
    assert "Workaround: Pass a floating mask" in texts(page, ".cause")[0]
    assert any("no batch_first" in title for title in texts(page, ".cause h3"))


@pytest.mark.parametrize("name", ["RMSNorm", "Adadelta", "torch::nn::LazyLinear"])
def test_a_search_finds_what_cpp_lacks(visit, name):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type(name)
    first = texts(page, "#apis .item")[0]
    assert first.splitlines()[0].endswith(f"{name.rpartition(':')[2]} C++ lacks this")
    assert "Workaround: " in first
    page.keyboard.type("x")
    assert "No API, cause or case matches" in page.inner_text("#view")


def test_one_search_covers_workarounds_and_reasons_within_the_filters(visit):
    page = visit()
    page.fill("[name=q]", "right after construction")
    assert "StepLR decays one step late high harm" in texts(page, "#causes h3")
    assert any("StepLR" in name for name in listed(page))
    page = visit(f"overview?api={ATTENTION}")
    page.fill("[name=q]", "floating mask")
    assert page.inner_text("#api h1") == ATTENTION
    assert 0 < len(texts(page, ".cause h3")) < 6
    assert "boolean attn_mask" in texts(page, ".cause h3")[0]
    page.fill("[name=q]", "decays one step late")
    assert (texts(page, ".cause"), listed(page)) == ([], [])


def test_every_view_has_an_address_and_a_history_entry(visit):
    page = visit()
    steps = [
        lambda: page.click("#failures >> text=nn.Conv2d"),
        lambda: page.select_option("[name=status]", "differs"),
        lambda: page.click("nav >> text=Cases"),
        lambda: page.locator("[name=q]").press_sequentially("circular"),
        lambda: page.click("#cases .case > a"),
        lambda: page.click("nav >> text=Causes"),
    ]
    seen = []
    for step in steps:
        seen.append((page.url, page.inner_text("body")))
        step()
    assert all(part in page.url for part in ("api=torch.nn.Conv2d", "status=differs", "q=circular"))
    for address, text in reversed(seen):
        page.go_back()
        assert (page.url, page.inner_text("body")) == (address, text)
        page.reload()
        assert ready(page).inner_text("body") == text


def test_a_convolution_is_drawn_as_planes_of_which_only_the_border_differs(visit):
    page = visit(f"case?id={CIRCULAR}")
    finding = page.locator(".finding").first
    plane = finding.locator(".plane").first
    across, down = (text.split() for text in plane.locator(".axis").all_inner_texts())
    assert (down[1:3], across[1:3]) == (["dim", "2"], ["dim", "3"])
    rows, columns = int(down[-1]) + 1, int(across[-1]) + 1
    cells = plane.locator("i").evaluate_all("all => all.map(cell => cell.className === 'out')")
    on_border = [
        r in (0, rows - 1) or c in (0, columns - 1) for r in range(rows) for c in range(columns)
    ]
    assert cells == on_border
    assert not all(on_border)
    in_python, in_cpp = finding.locator("mark").all_inner_texts()
    assert in_python != in_cpp


def test_the_map_has_names_that_the_keyboard_reaches(visit):
    page = visit("apis")
    assert {"nn.Conv2d", "F.relu", "nn.RMSNorm", "torch.sin"} <= set(texts(page, ".family .tile"))
    page.locator(".family .tile").first.focus()
    is_on_top = """() => {
        const box = document.activeElement.getBoundingClientRect();
        return document.elementFromPoint(box.x + 4, box.bottom - 4) === document.activeElement;
    }"""
    for key in ["Tab", "End", "ArrowLeft"] * 40:
        page.keyboard.press(key)
        assert page.evaluate(is_on_top)
    name = page.locator(":focus").get_attribute("title").partition(":")[0]
    page.keyboard.press("Enter")
    assert page.inner_text("#api h1") == name


@pytest.mark.parametrize(
    "address",
    ["", "apis", "causes", "cases", "terms", f"overview?api={ATTENTION}", f"case?id={CIRCULAR}"],
)
def test_a_phone_gets_the_same_information(visit, address):
    page = visit(address)
    assert page.locator("#nothing").count() == 0
    cells = "main *:not(th):not(:has(th))"
    wide = page.locator(f"{cells}:visible").count()
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator(f"{cells}:visible").count() == wide
    cut_off = """[...document.querySelectorAll("body *")].filter((node) =>
        node.getBoundingClientRect().right > 390 ||
        (node.clientWidth && node.scrollWidth > node.clientWidth + 1)
    ).map((node) => node.outerHTML.slice(0, 80))"""
    assert page.evaluate(cut_off) == []
