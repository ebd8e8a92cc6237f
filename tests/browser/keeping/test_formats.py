"""Readers hold work in these formats, so every release must open them. Never change a sample."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.keeping.actions import (
    Question,
    expect_code,
    export,
    follow,
    import_file,
    kept_code,
    progress,
    ready,
    restore,
    slider,
    store,
    tools,
    visit,
)

SAMPLES = Path(__file__).with_name("formats")


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("kind", ["storage", "export"])
def test_work_opens_whole(page, without_python, kind, version):
    first = visit(page, without_python.url)
    if kind == "storage":
        records = json.loads(sample(f"v{version}-storage.json"))
        page.evaluate("(records) => void Object.assign(localStorage, records)", records)
        page.reload()
        assert json.loads(export(ready(page).page))["work"].keys() == {
            key.split(" ")[-1] for key in records
        }
    else:
        import_file(page, sample(f"v{version}-export.json").encode())
        expect(tools(page)).to_contain_text("Imported the work in 8 cells and questions.")

    mine = 'σ = 0.5\nprint("mine 🙂")'
    expect_code(first, "from_link = 1")
    expect(first.root).to_contain_text("runs only when you press Run")
    assert kept_code(first) == ["from_file = 1", "from_undo = 1", mine]
    expect_code(restore(first, "mine"), mine)
    expect(first.root).to_contain_text("n = 2")
    expect_code(ready(page, "second"), "imported = 1")
    expect(ready(page, "second").root).to_contain_text("runs only when you press Run")
    expect(slider(ready(page, "demo"), "size")).to_have_value("7")
    expect(slider(ready(page, "demo"), "step")).to_have_value("3")
    base = ready(page, "base").press("Run")
    expect_code(base, 'name = "Zoë"')
    expect(base.root).to_contain_text("The original of this cell has changed")

    follow(page, "More")
    expect_code(ready(page, "double"), "def double(x):\n    return x + x")
    expect(progress(page, "More")).to_have_text("1/1")
    follow(page, "Quiz")
    expect(Question(page, "choice").reply).to_contain_text("Correct")
    expect(Question(page, "chance").reply).to_contain_text("That is the other class.")
    expect(Question(page, "share").field).to_have_value("75")
    expect(progress(page, "Quiz")).to_have_text("2/4")


def test_a_version_1_link_opens_whole(page, without_python):
    demo = visit(page, without_python.url + sample("v1-link.txt").strip(), "demo")
    expect_code(demo, 'from livecells.controls import slider\nprint("σ", slider("size", 0, 10, 2))')
    expect(slider(demo, "size")).to_have_value("7")
    demo.press("Keep it as mine")
    assert json.loads(export(page))["work"]["#demo"]["values"] == {
        "size": 7,
        "on": True,
        "kind": "relu",
        "W": [1, -0.5],
        "pad": [[[0.1, 0.2], [0.3, 0.4]]],
    }


def test_a_version_2_link_opens_whole(page, without_python):
    greeting = visit(page, without_python.url + sample("v2-link.txt").strip(), "greeting")
    expect_code(greeting, 'print("σ", name)')
    expect(slider(greeting, "n")).to_have_value("4")
    expect_code(ready(page, "base"), 'name = "Zoë"')


def test_what_an_older_tab_wrote_beside_a_newer_record_is_kept(page, without_python):
    first = visit(page, without_python.url).type("newer = 1")
    store(page, without_python, "#first v1", '{"version":1,"code":"older = 1"}')
    page.reload()
    expect_code(first, "older = 1")
    first.type("older = 2")
    page.reload()
    expect_code(first, "older = 2")
    assert kept_code(first) == ["newer = 1"]
