"""Edits and control values stay in their cells, and resets can be undone."""

from playwright.sync_api import expect

from tests.browser.keeping.actions import (
    expect_code,
    follow,
    kept_code,
    ready,
    restore,
    slider,
    stored,
    tools,
    use_tool,
    versions,
    visit,
)
from tests.browser.keeping.small_site import DEMO, FIRST, REVISED_FIRST, SECOND
from tests.support.server import Host

MINE = 'print("mine: σ <b> 🙂")'


def test_edits_outlive_reloads_anchors_and_history(page, without_python):
    first = visit(page, without_python.url).type(MINE)
    page.reload()
    expect_code(first, MINE)
    second = ready(page, "second").type("")
    page.get_by_role("link", name="Jump").click()
    follow(page, "More")
    expect(first.editor).to_contain_text("import course")  # the same id on another page
    first.type("on_more = 1")
    page.go_back()
    expect_code(first, MINE)
    expect_code(second, "")
    page.go_forward()
    expect_code(first, "on_more = 1")


def test_following_an_anchor_leaves_outputs_and_history_alone(page, host):
    first = visit(page, host.url)
    assert first.run("6 * 7").strip() == "42"
    page.get_by_role("link", name="Jump").click()
    expect(page.locator("#further")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_be_in_viewport()
    page.go_forward()
    ready(page, "second").run()
    assert (first.state, first.text.strip()) == ("done", "42")
    assert [path for path, *_ in host.log].count(host.prefix) == 1
    follow(page, "Plain")
    page.go_back()
    expect_code(first, "6 * 7")


def test_two_tabs_keep_each_others_edits(page, without_python):
    other = page.context.new_page()
    here, there = visit(page, without_python.url), visit(other, without_python.url, "second")
    here.type(MINE)
    there.type("there = 1")
    expect_code(ready(other), MINE)
    expect_code(ready(page, "second"), "there = 1")
    other.close()
    page.reload()
    expect_code(here, MINE)
    expect_code(ready(page, "second"), "there = 1")


def test_only_an_unedited_demo_redraws_for_its_saved_controls(page, host):
    demo, greeting = visit(page, host.url, "demo"), ready(page, "greeting")
    first = ready(page).type(MINE)
    slider(demo, "size").fill("7")
    slider(greeting, "n").fill("4")
    ready(page, "base").type('name = "reader"')
    page.reload()
    expect(demo.output).to_have_text("size 7 step 0")
    for waiting, old in [(first, "first"), (greeting, "hello author 1")]:
        expect(waiting.root).to_contain_text("Out of date")
        assert (waiting.state, waiting.text.strip()) == ("stored", old)
    assert greeting.run().strip() == "hello reader 4"


def test_edits_follow_their_cells_when_the_author_revises(page, without_python, second_edition):
    first = visit(page, without_python.url).type(MINE)
    second = ready(page, "second").type("two = 2")
    without_python.folder = second_edition
    page.reload()
    expect_code(first, MINE)
    expect_code(second, "two = 2")
    expect(second.root).not_to_contain_text("has changed")
    first.root.get_by_text("See the new original").click()
    expect(first.root.get_by_text(REVISED_FIRST)).to_be_visible()
    expect_code(first.press("Use the new original"), REVISED_FIRST)
    expect_code(first.press("Undo"), MINE)
    first.press("Keep my edit")
    page.reload()
    expect_code(first, MINE)
    expect(first.root).not_to_contain_text("has changed")


def test_a_mistaken_reset_is_undone_in_each_way(page, without_python):
    first = visit(page, without_python.url).type(MINE)
    for undo in [
        lambda: first.press("Undo"),
        lambda: page.keyboard.press("ControlOrMeta+z"),
        lambda: first.editor.press("ControlOrMeta+z"),
    ]:
        first.button("Reset").dblclick()
        expect_code(first, FIRST)
        assert kept_code(first) == [MINE]
        first.button("Reset").focus()
        undo()
        expect_code(first, MINE)
    page.reload()
    expect_code(first, MINE)


def test_undoing_a_reset_brings_back_the_controls_too(page, without_python):
    demo = visit(page, without_python.url, "demo").type(DEMO + " # mine")
    slider(demo, "size").fill("7")
    demo.press("Reset")
    expect(slider(demo, "size")).to_have_value("2")
    expect_code(demo.press("Undo"), DEMO + " # mine")
    expect(slider(demo, "size")).to_have_value("7")


def test_a_page_and_then_everything_is_reset_and_undone(page, without_python):
    first = visit(page, without_python.url + "more/").type("on_more = 1")
    visit(page, without_python.url).type(MINE)
    before = stored(page)
    use_tool(page, "Reset this page")
    expect_code(first, FIRST)
    use_tool(page, "Reset everything")  # the question is dismissed
    assert len(stored(page)) == 2
    assert kept_code(first) == [MINE]
    page.once("dialog", lambda dialog: dialog.accept())
    use_tool(page, "Reset everything")
    assert not stored(page)
    use_tool(page, "Reset this page")
    expect(tools(page)).to_contain_text("no saved work")
    use_tool(page, "Undo")
    use_tool(page, "Undo")
    expect_code(first, MINE)
    assert stored(page).keys() == before.keys()
    assert kept_code(first) == []
    expect_code(visit(page, without_python.url + "more/"), "on_more = 1")


def test_undo_keeps_what_was_typed_after_the_reset(page, without_python):
    first = visit(page, without_python.url).type("earlier = 1")
    second = ready(page, "second").type("two = 2")
    use_tool(page, "Reset this page")
    expect_code(second, SECOND)
    first.type("later = 1")
    use_tool(page, "Undo")
    expect_code(second, "two = 2")
    expect_code(first, "earlier = 1")
    expect(tools(page)).to_contain_text("What you had changed since is kept")
    assert kept_code(first) == ["later = 1"]


def test_kept_versions_outlive_a_reload_and_go_only_when_deleted(page, without_python):
    demo = visit(page, without_python.url, "demo")
    expect(demo.root.get_by_role("button", name="Versions")).to_be_hidden()
    slider(demo, "size").fill("7")
    demo.press("Reset").type(MINE).press("Reset").type("last = 1")
    page.reload()
    expect_code(demo, "last = 1")
    expect(versions(demo)).to_contain_text(["Your edit", "Your settings"])
    expect_code(restore(demo, "size = 7"), DEMO)
    expect(slider(demo, "size")).to_have_value("7")
    assert kept_code(demo) == ["last = 1", MINE]
    delete = versions(demo).first.get_by_role("button", name="Delete")
    delete.click()  # the question is dismissed
    page.once("dialog", lambda dialog: dialog.accept())
    delete.click()
    page.reload()
    assert kept_code(ready(page, "demo")) == [MINE]


def test_undo_outlasts_the_notebook_download_and_an_anchor(page, without_python):
    first = visit(page, without_python.url).type(MINE).press("Reset")
    with page.expect_download():
        page.get_by_role("link", name="Jupyter notebook").click()
    page.get_by_role("link", name="Jump").click()
    expect(page.locator("#further")).to_be_in_viewport()
    expect_code(first.press("Undo"), MINE)


def test_nothing_said_of_one_page_shows_on_the_next(page, host):
    visit(page, host.url).run("1 / 0")
    expect(page.get_by_role("status")).to_contain_text("ZeroDivisionError")
    page.emulate_media(media="print")
    expect(page.locator(".lc-spoken")).to_be_hidden()
    page.emulate_media(media="screen")
    follow(page, "Plain")
    expect(page.locator("body")).not_to_contain_text("ZeroDivisionError")


def test_sites_on_one_origin_keep_apart(page, first_edition, tmp_path):
    for entry in first_edition.iterdir():
        (tmp_path / entry.name).symlink_to(entry)
    (tmp_path / "inner").symlink_to(first_edition)
    with Host(tmp_path, prefix="/") as host:
        host.refuse = lambda path: "/livecells/worker." in path
        first = visit(page, host.url + "inner/").type("inner = 1")
        expect_code(visit(page, host.url), FIRST)
        first.type("outer = 1")
        page.once("dialog", lambda dialog: dialog.accept())
        use_tool(page, "Reset everything")
        expect_code(first, FIRST)
        expect_code(visit(page, host.url + "inner/"), "inner = 1")
