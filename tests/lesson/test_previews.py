"""A demo's first taps are answered before Python arrives, with what Python would have drawn."""

import gzip
import json
import threading

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from livecells.execution.previews import MAX_KILOBYTES, MAX_PREVIEWS
from tests.support.lesson import SECTIONS, open_folds
from tests.support.reader import PATIENCE, Cell

# Every mark of the picture that shows, without what the page adds to handles.
_MARKS = """(output) => [...output.querySelectorAll("svg *, pre")]
  .filter((part) => part.closest("svg, pre").checkVisibility())
  .map((part) => [part.tagName, part.children.length ? "" : part.textContent,
    ...["d", "x", "y", "style", "data-press", "data-drag"].map((name) => part.getAttribute(name))])
"""
_AS_WIDE_AS_STORED = "[data-output] { box-sizing: content-box !important; width: 800px }"


@pytest.fixture
def python_arrives(lesson):
    """Python is held back until this is called."""
    released = threading.Event()
    lesson.refuse = lambda path: "/snapshot." in path and not released.wait(PATIENCE / 1000)
    yield released.set
    released.set()


def stored(site, address):
    page = BeautifulSoup((site / address / "index.html").read_bytes(), "html.parser")
    files = json.loads(page.select_one("[data-previews]")["data-previews"])
    return {name: (site / file).read_bytes() for name, file in files.items()}


def test_taps_are_answered_and_labelled_and_a_slider_shows_progress(page, lesson, python_arrives):
    page.goto(lesson.url)
    demo = Cell(page, "fruit-pass")
    demo.press("apple")
    expect(demo.output).to_contain_text("“apple”")
    assert demo.output.get_attribute("data-caption").startswith("Stored picture · Loading Python")
    demo.handle("unit-0-1").click()
    expect(demo.output).to_contain_text("z₂ = −1×0.2 + 3×0.9")
    demo.press("Play: step")
    expect(demo.output).to_contain_text("z₄ =")
    demo.press("Pause: step")

    demo.field("Value of red").fill("0.35")
    expect(demo.root).not_to_have_attribute("data-preview", "")
    assert demo.output.get_attribute("data-caption").startswith("Loading Python")
    python_arrives()
    assert "0.35" in demo.wait("done").text
    assert demo.output.get_attribute("data-caption") is None


def test_edited_code_gets_no_stored_picture(page, lesson, python_arrives):
    page.goto(lesson.url)
    demo = Cell(page, "fruit-pass").press("peach")
    expect(demo.output).to_contain_text("74.3%")
    demo.type(demo.unfold().code.replace("fruit_net()", "fruit_net(abs)")).press("apple")
    expect(demo.root).not_to_have_attribute("data-preview", "")
    python_arrives()
    assert "99.5%" not in demo.wait("done").text


# Softmax's demos have only sliders and drags.
_WITH_TAPS = ["", "arrays/", *(s for s in SECTIONS if s != "softmax/"), "bigger-networks/"]


@pytest.mark.parametrize("address", _WITH_TAPS)
def test_each_stored_picture_equals_the_live_one(page, lesson, address):
    page.goto(lesson.url + address)
    page.add_style_tag(content=_AS_WIDE_AS_STORED)
    open_folds(page)
    files = stored(lesson.folder, address)
    assert files
    for name, packed in files.items():
        previews = [json.loads(line) for line in gzip.decompress(packed).splitlines()]
        assert len(packed) <= MAX_KILOBYTES * 1000 and 1 < len(previews) <= MAX_PREVIEWS
        demo = Cell(page, name)
        demo.run()
        for preview in previews[:: max(len(previews) // 6, 1)]:
            demo.output.evaluate(_PRESS, preview["defaults"] | preview["values"])
            live = demo.wait("done").output.evaluate(_MARKS)
            assert live == demo.output.evaluate(_BESIDE % _MARKS, preview["blocks"]), name


_PRESS = """(output, values) => {
  const handle = output.appendChild(document.createElement("i"));
  Object.assign(handle.dataset, { handle: "all", press: JSON.stringify(values) });
  handle.click();
  handle.remove();
}"""
_BESIDE = """(output, blocks) => {
  const twin = output.cloneNode();
  twin.innerHTML = blocks.join("");
  output.after(twin);
  const marks = (%s)(twin);
  twin.remove();
  return marks;
}"""
