"""Storage that refuses, and records that can't be read."""

import pytest
from playwright.sync_api import expect

from tests.browser.keeping.actions import (
    Question,
    expect_code,
    export,
    follow,
    ready,
    slider,
    store,
    stored,
    tools,
    use_tool,
    visit,
)
from tests.browser.keeping.small_site import FIRST

# The theme doesn't catch its own refusal. Only that one is kept from failing the test.
BLOCK = """
Object.defineProperty(window, "localStorage", {
  get() {
    throw new DOMException(/__md_/.test(new Error().stack) ? "theme" : "ours", "SecurityError");
  },
});
addEventListener("error", (event) => event.error?.message === "theme" && event.preventDefault());
"""
FILL = """() => {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try { localStorage.setItem("pad", (localStorage.getItem("pad") ?? "") + "x".repeat(size)); }
    catch {}
  }
}"""
NOTE = "won't be kept"


@pytest.mark.parametrize("fault", ["blocked", "full"])
def test_cells_work_without_storage_and_say_so_once(page, host, fault):
    if fault == "blocked":
        page.add_init_script(BLOCK)
    first = visit(page, host.url)
    if fault == "full":
        page.evaluate(FILL)
    assert first.run("6 * 7").strip() == "42"
    ready(page, "second").type("two = 2")
    expect(page.locator(".lc-notice", has_text=NOTE)).to_have_count(1)
    expect(page.get_by_text("are saved in this browser")).to_be_hidden()
    page.get_by_role("button", name="Dismiss").click()
    follow(page, "Quiz")
    expect(Question(page, "choice").choose("Zero")).to_contain_text("Correct")
    follow(page, "Cells")
    expect_code(first, "6 * 7")
    expect(page.locator(".lc-notice", has_text=NOTE)).to_have_count(0)
    assert b"two = 2" in export(page)


def test_unreadable_records_are_named_and_left_untouched(page, without_python):
    records = {
        "first": ('{"version":1,"code":"cut sh', "is damaged"),
        "second": ('{"version":99,"text":["new"]}', "newer version"),
        "demo": ('{"version":1,"code":7}', "is damaged"),
        "base": ("null", "is damaged"),
        "greeting": ('{"theme":"dark"}', "is damaged"),
    }
    first = visit(page, without_python.url)
    for cell_id, (text, _) in records.items():
        store(page, without_python, f"#{cell_id}", text)
    before = stored(page)
    page.reload()
    for cell_id, (_, message) in records.items():
        expect(ready(page, cell_id).root).to_contain_text(message)
    expect_code(first, FIRST)
    first.type("gone = 1")
    page.once("dialog", lambda dialog: dialog.accept())
    use_tool(page, "Reset everything")
    assert stored(page) == before
    first.type("beside = 1")
    page.reload()
    expect_code(first, "beside = 1")
    assert before.items() < stored(page).items()

    first.press("Delete it")
    page.reload()
    expect_code(first, "beside = 1")
    expect(first.root).not_to_contain_text("is damaged")


@pytest.mark.parametrize("granted", [True, False])
def test_a_reader_is_asked_to_export_only_if_storage_may_be_cleared(page, without_python, granted):
    page.add_init_script(
        "window.asked = 0;"
        "if (isSecureContext) "
        f"StorageManager.prototype.persist = async () => ++window.asked && {int(granted)} > 0"
    )
    first, reminder = (
        visit(page, without_python.url),
        tools(page).get_by_text("may clear your work"),
    )
    slider(ready(page, "demo"), "size").fill("7")
    assert page.evaluate("asked") == 0
    first.type("mine = 1").type("mine = 2")
    assert page.evaluate("asked") == 1
    expect(reminder).to_be_visible(visible=not granted)
    export(page)
    page.reload()
    expect_code(first, "mine = 2")
    expect(reminder).to_be_hidden()
    first.type("mine = 3")
    expect(reminder).to_be_visible(visible=not granted)


def test_a_question_names_its_unreadable_record(page, host):
    page.goto(host.url + "quiz/")
    store(page, host, "quiz/#choice", "{")
    page.reload()
    expect(Question(page, "choice").reply).to_contain_text("is damaged")
