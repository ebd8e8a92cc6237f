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
    progress,
    ready,
    slider,
    tools,
    visit,
)

SAMPLES = Path(__file__).with_name("formats")


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize("kind", ["storage", "export"])
def test_version_1_work_opens_whole(page, without_python, kind):
    first = visit(page, without_python.url)
    if kind == "storage":
        records = json.loads(sample("v1-storage.json"))
        page.evaluate("(records) => void Object.assign(localStorage, records)", records)
        page.reload()
        assert json.loads(export(ready(page).page))["work"].keys() == {
            key.split(" ")[-1] for key in records
        }
    else:
        import_file(page, sample("v1-export.json").encode())
        expect(tools(page)).to_contain_text("Imported the work in 8 cells and questions.")

    for code in ["from_link = 1", "from_file = 1", "from_undo = 1"]:
        expect_code(first, code)
        first.press("Reset")
    expect_code(first, 'σ = 0.5\nprint("mine 🙂")')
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
