"""Work, progress, files and links follow what the author moves."""

import json

from playwright.sync_api import expect

from tests.browser.keeping.actions import (
    Question,
    expect_code,
    export,
    import_file,
    kept_code,
    link,
    packed,
    progress,
    ready,
    store,
    stored,
    visit,
)
from tests.support.reader import Cell


def test_saved_and_exported_work_follows(new_page, without_python, second_edition):
    page, url = new_page(), without_python.url
    without_python.max_age = 0
    visit(page, url + "σ+old/", "stays").type("stays = 1")
    ready(page, "stray").type("stray = 1")
    visit(page, url + "topics/", "sum").type("earlier = 1").press("Reset").type("total = 9")
    expect(Question(page, "why").type("3")).to_contain_text("Correct")
    content = export(page)
    without_python.folder = second_edition

    elsewhere = new_page()
    visit(elsewhere, url)
    import_file(elsewhere, content)
    page.goto(url + "plain/")
    for reader in (page, elsewhere):
        expect(progress(reader, "Newer")).to_have_text("1/1")
        expect_code(visit(reader, url + "σ+old/", "stays"), "stays = 1")
        expect(reader).to_have_url(url + "newer/")
        expect(Question(reader, "why").reply).to_contain_text("Correct")
        total = visit(reader, url + "topics/#cell-sum", "total")
        expect(total.editor).to_be_in_viewport()
        expect_code(total, "total = 9")
        assert kept_code(total) == ["earlier = 1"]
        expect_code(ready(reader, "stray"), "stray = 1")
        assert len(stored(reader)) == 4

    store(page, without_python, "topics/#sum", '{"version":1,"code":"from_an_old_tab = 1"}')
    total = visit(page, url + "parts/adding/#cell-total", "total")
    expect_code(total, "total = 9")
    assert sorted(kept_code(total)) == ["earlier = 1", "from_an_old_tab = 1"]


def test_old_addresses_and_links_follow(page, without_python, second_edition):
    without_python.folder, url = second_edition, without_python.url
    for old, new in {
        "topics/#sums": "parts/adding/#adding",
        "topics/index.html#question-why": "newer/#question-why",
        "σ+old/#cell-stays": "newer/#cell-stays",
        "σ+old/#cell-stray": "parts/adding/#cell-stray",
    }.items():
        page.goto(url + old)
        expect(page).to_have_url(url + new)

    earlier = [{"cell": "sum", "code": "total = 5"}]
    continuing = json.dumps({"cell": "twice", "code": "theirs = 1", "earlier": earlier}).encode()
    for old, cell_id in {
        "topics/" + link("sum", "theirs = 1"): "total",
        "σ+old/" + link("stays", "theirs = 1"): "stays",
        "σ+old/" + link("stray", "theirs = 1"): "stray",
        "topics/" + packed(continuing, version=2): "twice",
    }.items():
        cell = visit(page, url + old, cell_id)
        expect_code(cell, "theirs = 1")
        expect(cell.editor).to_be_in_viewport()  # though two of them stand in a closed fold
    expect_code(Cell(page, "total"), "total = 5")
    page.goto(url + "topics/" + link("removed", "theirs = 1"))
    expect(page.get_by_label("The link's code")).to_have_value("theirs = 1")
