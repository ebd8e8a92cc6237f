"""Export and import."""

import json

from playwright.sync_api import expect

from tests.browser.keeping.actions import (
    Question,
    expect_code,
    export,
    export_of,
    follow,
    import_file,
    import_work,
    kept_code,
    link,
    progress,
    ready,
    restore,
    slider,
    stored,
    tools,
    use_tool,
    visit,
)
from tests.browser.keeping.small_site import DEMO, FIRST
from tests.support.server import Host


def test_all_work_moves_to_another_browser_and_host(new_page, without_python, first_edition):
    page = new_page()
    visit(page, without_python.url).type("σ = '🙂'\nσ")
    slider(ready(page, "demo"), "size").fill("7")
    follow(page, "Quiz")
    expect(Question(page, "choice").choose("Zero")).to_contain_text("Correct")
    content = export(page)

    with Host(first_edition, prefix="/mirror/") as mirror:
        page = new_page()
        first = visit(page, mirror.url)
        import_file(page, content)
        expect(tools(page)).to_contain_text("Imported the work in 3 cells and questions.")
        expect_code(first, "σ = '🙂'\nσ")
        expect(ready(page, "demo").output).to_have_text("size 7 step 0")
        expect(progress(page, "Quiz")).to_have_text("1/4")
        use_tool(page, "Undo")
        expect_code(first, FIRST)
        assert not stored(page)


def test_a_bad_file_is_refused_whole_with_its_reason(page, without_python):
    good = {"#second": {"code": "theirs = 1"}}
    deep = b"[" * 20_000 + b"]" * 20_000
    refusals = [
        (b"", "not JSON"),
        (b"null", "not a file of exported work"),
        (export_of(good)[:-9], "not JSON"),
        (b'{"cells": [], "nbformat": 4}', "not a file of exported work"),
        (export_of({"#second": {"code": "'é'"}}).decode().encode("cp1252"), "UTF-8"),
        (export_of(good, version=99), "newer version"),
        (export_of(good, version="1"), "is damaged"),
        (export_of(good | {"#first": {"code": 7}}), "damaged at “#first”"),
        (export_of(good | {"#demo": {"Code": "x"}}), "damaged at “#demo”"),
        (export_of(good | {"#base": {"values": {"n": 77}}}).replace(b"77", deep), "at “#base”"),
        (export_of(good | {"<b>x</b>": {}}), "damaged at “<b>x</b>”"),
        (export_of(good, site="Other"), "another site, “Other”"),
        (export_of({}), "holds no work"),
        (b" " * 20_000_001, "over the limit of 20 MB"),
    ]
    visit(page, without_python.url).type("mine = 1")
    before = stored(page)
    for content, reason in refusals:
        import_file(page, content)
        expect(tools(page)).to_contain_text(reason)
        assert stored(page) == before


def test_a_file_from_the_site_under_an_old_name_can_be_imported(page, without_python):
    first = visit(page, without_python.url)
    work = {"#first": {"code": "a = 1\r\nb = 2"}, "gone/#first": {"code": "c = 3"}}
    import_file(page, b"\xef\xbb\xbf" + export_of(work, site="Old name"))
    use_tool(page, "Import it anyway")
    expect_code(first, "a = 1\nb = 2")
    expect(tools(page)).to_contain_text("“gone/#first”, is for pages that this site doesn't have")


def test_links_and_files_pile_up_without_losing_any_edit(page, without_python):
    url = without_python.url
    first = visit(page, url).type("mine = 1")
    visit(page, url + link("first", "one = 1")).type("one_edited = 1")
    visit(page, url + link("first", "two = 1")).type("two_edited = 1")
    guest = {"code": "guest_in_file = 1", "values": {}, "from": "link"}
    import_work(page, {"#first": {"code": "in_file = 1", "guests": [guest]}})
    import_file(page, export(page))  # what is here already adds nothing
    expect(tools(page)).to_contain_text("Imported")
    page.reload()
    expect_code(first, "guest_in_file = 1")
    assert sorted(kept_code(first)) == [
        "in_file = 1",
        "mine = 1",
        "one_edited = 1",
        "two_edited = 1",
    ]
    expect_code(first.press("Back to my edit"), "two_edited = 1")


def test_clashing_controls_and_drawings_are_both_kept_and_named(page, without_python):
    demo = visit(page, without_python.url, "demo")
    slider(demo, "size").fill("7")
    drawing = [[[0.1, 0.2], [0.3, 0.4]]]
    import_work(page, {"#demo": {"values": {"size": 3, "pad": drawing}}})
    expect(tools(page)).to_contain_text("differs from yours in “#demo”. Both are kept")
    expect(slider(demo, "size")).to_have_value("3")
    expect(slider(demo.press("Back to my edit"), "size")).to_have_value("7")
    restore(demo, "imported file")
    assert json.loads(export(page))["work"]["#demo"]["values"] == {"size": 3, "pad": drawing}


def test_undoing_an_import_takes_back_cells_that_were_run(page, host):
    first, second = visit(page, host.url).type("mine = 1"), ready(page, "second")
    before = stored(page)
    import_work(page, {"#first": {"code": "1 + 1"}, "#second": {"code": "2 + 2"}})
    assert (first.run().strip(), second.run().strip()) == ("2", "4")
    use_tool(page, "Undo")
    expect_code(first, "mine = 1")
    assert stored(page) == before


def test_undoing_an_import_keeps_what_was_typed_since(page, without_python):
    first = visit(page, without_python.url)
    import_work(page, {"#first": {"code": "theirs = 1"}})
    first.type("mine = 1")
    use_tool(page, "Undo")
    page.reload()
    expect_code(first, "mine = 1")


def test_an_import_keeps_the_better_answer(page, host):
    page.goto(host.url + "quiz/")
    expect(Question(page, "choice").choose("Zero")).to_contain_text("Correct")
    expect(Question(page, "chance").type("0.1")).to_contain_text("Not quite")
    theirs = {"quiz/#choice": {"answer": "Two"}, "quiz/#chance": {"answer": ".62", "done": True}}
    import_work(page, theirs)
    expect(Question(page, "choice").choice("Zero")).to_be_checked()
    answers = json.loads(export(page))["work"]
    assert answers["quiz/#chance"] == {"answer": ".62", "done": True}


def test_imported_code_waits_for_run(page, host):
    demo, base = visit(page, host.url, "demo"), ready(page, "base")
    claims = {"unverified": False, "values": {"size": 5}}
    import_work(
        page,
        {"#demo": {"code": DEMO + '\nprint("theirs")'} | claims, "#base": {"code": 'name = "X"'}},
    )
    for size in ("6", "7"):  # as imported, then after a reload
        expect(demo.editor).to_be_visible()
        expect(demo.root).to_contain_text("runs only when you press Run")
        slider(demo, "size").fill(size)
        assert ready(page, "greeting").run().strip() == "hello author 1"
        assert (demo.state, base.state) == ("stored", "stored")
        page.reload()
    assert demo.run().split("\n")[:2] == ["size 7 step 0", "theirs"]
    base.run()
    page.reload()
    assert ready(page, "greeting").run().strip() == "hello X 1"
