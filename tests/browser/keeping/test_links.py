"""Sharing a cell, and opening someone else's."""

import json
import random

from playwright.sync_api import expect

from tests.browser.keeping.actions import (
    expect_code,
    export,
    follow,
    import_file,
    kept_code,
    link,
    packed,
    ready,
    restore,
    slider,
    stored,
    visit,
)
from tests.browser.keeping.small_site import DEMO, FIRST

THEIRS = DEMO + '\nprint("theirs σ")'
MARKED = "someone else's code"

WATCH_RUNS = """
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message, ...rest) {
  if (message.type === "run") window.foreign = Boolean(message.request.foreign);
  postMessage.call(this, message, ...rest);
};
"""
# Safari's rule: once the click's handler has returned, it is too late.
STRICT_CLIPBOARD = """
const take = (read) => async (given) => {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  window.copied = await read(given);
};
Object.assign(navigator.clipboard ?? {}, {
  writeText: take((text) => text),
  write: take(async ([item]) => (await item.getType("text/plain")).text()),
});
"""


def noise(length):
    return "#" + random.Random(0).randbytes(length // 2).hex()


def test_a_link_carries_code_and_controls_and_waits_for_run(new_page, host):
    sender = new_page(permissions=["clipboard-read", "clipboard-write"])
    demo = visit(sender, host.url, "demo").type(THEIRS)
    slider(demo, "size").fill("7")
    expect(demo.press("Share").root).to_contain_text("Link copied.")
    address = sender.evaluate("navigator.clipboard.readText()")
    sender.close()

    page = new_page()
    demo = visit(page, address + ").", "demo")  # as pasted from the end of a sentence
    expect(demo.root).to_contain_text(MARKED)
    expect_code(demo, THEIRS)
    expect(demo.editor).to_be_in_viewport()
    expect(slider(demo, "size")).to_have_value("7")
    slider(demo, "size").fill("8")
    demo.press("Forward: step").press("Play: step")
    expect(slider(demo, "step")).to_have_value("3")
    demo.press("Pause: step")
    ready(page).run()  # runs are in order, so any run of theirs would be over by now
    assert (demo.state, "theirs" in demo.text) == ("stored", False)
    assert "theirs σ" in demo.run()
    slider(demo, "size").fill("9")
    expect(demo.output).to_contain_text("size 9")
    page.reload()
    expect_code(demo, THEIRS)
    expect(slider(demo, "size")).to_have_value("9")


def test_a_link_to_a_continuing_cell_gives_the_senders_numbers(new_page, host):
    sender = new_page(permissions=["clipboard-read", "clipboard-write"])
    base, greeting = visit(sender, host.url, "base"), ready(sender, "greeting")
    addresses = {}
    for name in ["author", "sender"]:
        base.type(f'name = "{name}"')
        expect(greeting.press("Share").root).to_contain_text("Link copied.")
        addresses[name] = sender.evaluate("navigator.clipboard.readText()")
        greeting.press("Close")
    sender.close()

    page = new_page()
    base, greeting = visit(page, host.url, "base").type('name = "reader"'), ready(page, "greeting")
    for name, address in addresses.items():
        page.goto(address)
        expect_code(base, f'name = "{name}"')
        assert ('name = "sender"' in greeting.root.text_content()) == (name == "sender")
        assert greeting.run().strip() == f"hello {name} 1"
    slider(greeting, "n").fill("2")
    page.reload()
    assert ready(page, "greeting").run().strip() == "hello sender 2"
    expect_code(base.press("Back to my edit"), 'name = "reader"')


def test_code_stays_foreign_however_it_is_run_edited_or_carried(page, host):
    page.add_init_script(WATCH_RUNS)

    def runs_as_foreign(cell_id):
        ready(page, cell_id).run()
        return page.evaluate("foreign")

    base = visit(page, host.url + link("base", 'name = "stranger"'), "base")
    expect(base.root).to_contain_text(MARKED)
    assert not runs_as_foreign("greeting")  # which leaves the unread code out
    assert runs_as_foreign("base")
    base.press("Keep it as mine").type('name = "stranger!"')
    page.reload()
    assert [runs_as_foreign(name) for name in ("base", "greeting", "first")] == [True, True, False]
    base.press("Reset").editor.press("ControlOrMeta+z")
    expect_code(base, 'name = "author"')
    assert not runs_as_foreign("base")
    restore(base, "stranger!")
    assert runs_as_foreign("base")
    content = export(page).replace(b'"foreign": true', b'"foreign": false')
    import_file(page, content.replace(b"stranger!", b"filed"))
    expect_code(base, 'name = "filed"')
    assert runs_as_foreign("base")


def test_share_writes_to_the_clipboard_during_the_press(page, without_python):
    page.add_init_script(STRICT_CLIPBOARD)
    expect(visit(page, without_python.url).press("Share").root).to_contain_text("Link copied.")
    assert "#share=" in page.evaluate("copied")


def test_shared_code_does_not_run_through_a_cell_that_continues_it(page, host):
    visit(page, host.url, "base").type('name = "reader"')
    base = visit(page, host.url + link("base", 'name = "stranger"'), "base")
    expect(base.root).to_contain_text(MARKED)
    greeting = ready(page, "greeting")
    assert greeting.run().strip() == "hello reader 1"
    expect(greeting.root).to_contain_text("press Run there first")
    expect(page.get_by_role("status")).to_contain_text("hello reader 1")
    base.type('name = "stranger!"')  # typing in it is not yet asking for it to run
    expect(page).to_have_url(host.url)
    page.reload()
    expect_code(base, 'name = "stranger!"')
    slider(greeting, "n").fill("2")
    expect(greeting.output).to_have_text("hello reader 2")
    base.run()
    assert greeting.run().strip() == "hello stranger! 2"


def test_code_that_is_kept_unrun_still_waits_for_run(page, without_python):
    demo = visit(page, without_python.url + link("demo", THEIRS, size=5), "demo")
    demo.press("Keep it as mine")
    expect(page).to_have_url(without_python.url)
    page.reload()
    expect_code(demo, THEIRS)
    slider(demo, "size").fill("6")
    assert demo.state == "stored"


def test_a_link_never_overwrites_the_readers_edit(page, without_python):
    url = without_python.url
    first = visit(page, url).type("mine = 1")
    page.goto(url + link("first", "theirs = 1"))  # pasted into the same tab
    expect_code(first, "theirs = 1")
    follow(page, "Plain")
    follow(page, "Cells")
    expect_code(first, "mine = 1")

    visit(page, url + link("first", "theirs = 1"))
    first.type("edited = 1").press("Back to my edit")
    expect_code(first, "mine = 1")
    expect(page).to_have_url(url)
    page.reload()
    expect_code(first, "mine = 1")
    assert kept_code(first) == ["edited = 1"]


def test_the_editors_undo_cannot_pass_shared_code_off_as_the_readers(page, without_python):
    first = visit(page, without_python.url).type("mine = 1")
    page.goto(without_python.url + link("first", "theirs = 1"))
    first.press("Back to my edit")
    first.editor.press("ControlOrMeta+z")
    assert first.code == "mine = 1"
    first.type("mine = 2").editor.press("ControlOrMeta+z")
    expect_code(first, "mine = 1")


def test_a_double_click_on_reset_loses_neither_version(page, without_python):
    visit(page, without_python.url).type("mine = 1")
    first = visit(page, without_python.url + link("first", "theirs = 1")).type("edited = 1")
    expect_code(first.press("Reset").press("Reset"), FIRST)
    expect_code(first.press("Undo"), "edited = 1")
    expect_code(first.press("Back to my edit"), "mine = 1")


def test_a_bad_link_says_why_and_changes_nothing(page, without_python):
    good = link("first", "theirs = 1")
    content = json.dumps({"cell": "first", "code": "x", "values": {"n": 77}}).encode()
    refusals = [
        (good[:-6], "damaged"),
        (packed(content, version=99), "newer version"),
        ("#share=", "damaged"),
        (link("first", noise(60_000)), "too large"),
        (good[:30] + good[31:], "damaged"),
        (link("first", " " * 20_000_000), "at most 100 kB"),
        (packed(b'{"cell": "first", "code": 7, "values": {}}'), "damaged"),
        (link("removed", "<b>theirs</b>"), "no longer on the page"),
        (packed(content.replace(b"77", b"[" * 20_000 + b"]" * 20_000)), "damaged"),
        (packed(content, version=0), "damaged"),
    ]
    first = visit(page, without_python.url).type("mine = 1")
    before = stored(page)
    for fragment, reason in refusals:
        page.goto(without_python.url + fragment)
        expect(page.locator(".lc-banner")).to_contain_text(reason)
        assert (first.code, stored(page)) == ("mine = 1", before)
        page.get_by_role("button", name="Dismiss").click()


def test_the_code_of_a_removed_cell_can_still_be_copied(page, without_python):
    visit(page, without_python.url + link("removed", "<b>theirs</b>"))
    expect(page.get_by_label("The link's code")).to_have_value("<b>theirs</b>")
    follow(page, "Plain")
    expect(page.get_by_label("The link's code")).to_be_hidden()


def test_too_much_code_is_not_shared(page, without_python):
    first = visit(page, without_python.url)
    for code in [noise(60_000), "#" * 100_001]:
        first.type(code).press("Share")
        expect(first.root).to_contain_text("too large to share")
        first.press("Close")


def test_a_link_is_shown_where_there_is_no_clipboard(page, without_python):
    page.add_init_script("delete Navigator.prototype.clipboard")
    first = visit(page, without_python.url).type("mine = 1").press("Share")
    expect(first.root).to_contain_text("Copy this link.")
    address = first.root.get_by_label("Link", exact=True).input_value()
    expect(visit(page, address).root).to_contain_text(MARKED)
