"""Everyone can use the lesson: screen readers, keyboards, small touch screens and paper."""

import pytest
from playwright.sync_api import expect

from tests.support.lesson import LESSON, all_pages, cell_ids, open_folds
from tests.support.reader import Cell
from tests.support.sites import ROOT

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


def settle(page, url):
    page.goto(url)
    expect(page.locator("[data-cell]:not(:has([role=textbox]))")).to_have_count(0)


def findings(page):
    page.evaluate(AXE)
    results = page.evaluate(
        "(tags) => axe.run({ runOnly: tags, resultTypes: ['violations'] })", WCAG_22_AA
    )
    return [
        f"{rule['id']}: {node['html'][:150]} {node['failureSummary'][:250]}"
        for rule in results["violations"]
        for node in rule["nodes"][:3]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
def test_axe_finds_nothing_on_any_page(new_page, lesson, scheme, device):
    page = new_page(color_scheme=scheme, **device)
    found = {}
    for address in all_pages(lesson.folder):
        settle(page, lesson.url + address)
        page.evaluate("document.querySelectorAll('article details').forEach((d) => d.open = true)")
        found[address] = findings(page)
    assert {address: rules for address, rules in found.items() if rules} == {}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_errors_verdicts_and_notices(new_page, lesson, scheme):
    page = new_page(color_scheme=scheme)
    settle(page, lesson.url + "neuron/")
    open_folds(page)
    Cell(page, "by-hand").run("import sys\nprint('careful', file=sys.stderr)\nimport torch")
    Cell(page, "weighted-sum").run(button="Check")
    Cell(page, "banana-neuron").type("# out of date").press("Share")
    page.locator("[data-question] [type=radio]").first.check()
    page.locator("[data-question]:has([type=radio]) button").first.click()
    assert findings(page) == []


def test_no_page_scrolls_sideways_at_320_pixels(new_page, lesson):
    page = new_page(**PHONE)
    widths = {}
    for address in all_pages(lesson.folder):
        settle(page, lesson.url + address)
        widths[address] = page.evaluate(
            "Math.max(document.documentElement.scrollWidth, innerWidth)"
        )
    assert {address: width for address, width in widths.items() if width > 320} == {}


def test_a_section_can_be_done_by_touch(new_page, lesson):
    page = new_page(**PHONE)
    settle(page, lesson.url + "neuron/")
    demo = Cell(page, "drag-neuron")
    before = demo.text
    demo.root.get_by_role("slider").first.tap(position={"x": 4, "y": 10})
    assert demo.wait().text != before
    exercise = Cell(page, "weighted-sum").type("def weighted_sum(x, w, b):\n    return x @ w + b")
    exercise.button("Check").tap()
    assert "Correct" in exercise.wait().text
    question = page.locator('[data-question="move-the-bias"]')
    question.get_by_text("It slides").first.tap()
    question.get_by_role("button").tap()
    expect(question.get_by_text("Correct")).to_be_visible()


_UNREACHED = """() => [...document.querySelectorAll(
  "article :is(button, select, summary, .cm-content, .lc-pad, input:not([type=radio]))"
)].filter((e) => e.checkVisibility() && !reached.has(e)).map((e) => e.outerHTML.slice(0, 120))"""


@pytest.mark.parametrize("address", LESSON)
def test_tab_reaches_everything_and_is_never_trapped(page, lesson, address):
    settle(page, lesson.url + address)
    page.evaluate(
        "window.reached = new Set(); addEventListener('focusin', (e) => reached.add(e.target))"
    )
    page.locator("article a, article button").first.focus()
    where = "[document.activeElement.role, Boolean(document.activeElement.closest('footer'))]"
    for _ in range(1000):
        role, at_the_end = page.evaluate(where)
        if at_the_end:
            break
        if role == "textbox":
            page.keyboard.press("Escape")
        page.keyboard.press("Tab")
    assert at_the_end
    assert page.evaluate(_UNREACHED) == []


def test_reduced_motion_leaves_nothing_moving(new_page, lesson):
    page = new_page(reduced_motion="reduce")
    settle(page, lesson.url)
    Cell(page, "first-pass").run()
    longest = """Math.max(...[...document.querySelectorAll("body *")].map((e) => {
      const style = getComputedStyle(e);
      return Math.max(parseFloat(style.transitionDuration), parseFloat(style.animationDuration));
    }))"""
    assert page.evaluate(longest) < 0.02


def test_pages_print_with_code_and_outputs_but_no_buttons(page, lesson):
    settle(page, lesson.url + "layer/")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")  # which opens the optional parts
    for name in cell_ids(page, "[data-kind=code], [data-kind=demo]"):
        expect(Cell(page, name).output).to_be_visible()
        expect(Cell(page, name).button("Run")).to_be_hidden()
    for name in cell_ids(page, "[data-kind=code]"):
        expect(Cell(page, name).editor).to_be_visible()


def test_the_summary_prints_on_one_sheet(page, lesson):
    page.goto(lesson.url + "summary/")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
