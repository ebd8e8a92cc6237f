"""The reader's own file reaches their cell, and nowhere else."""

import gzip
from base64 import urlsafe_b64decode

import pytest
from playwright.sync_api import expect

from tests.browser.controls.conftest import FILE
from tests.support.reader import Cell

CACHED = """async () => {
  const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
}"""
NAME, SECRET = "my σ <b>.csv", "a,secret"
SHOWN = f"{(NAME, SECRET)}\n"
DROP = """(zone, sizes) => {
  const dataTransfer = new DataTransfer();
  for (const size of sizes)
    dataTransfer.items.add(new File([new Uint8Array(size).fill(65)], "a.txt"));
  zone.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture
def demo(demos):
    demo = Cell(demos, "file")
    demo.field("table").set_input_files({"name": NAME, "mimeType": "", "buffer": SECRET.encode()})
    expect(demo.output).to_have_text(SHOWN)
    return demo


def test_a_file_is_chosen_dropped_or_removed_and_a_bad_one_changes_nothing(demo):
    assert Cell(demo.page, "sequel").run() == f"{len(SECRET)}\n"
    for sizes, words in [([1, 1], "one file at a time"), ([200_000_001], "the limit is 200 MB")]:
        demo.field("table").evaluate(DROP, sizes)
        expect(demo.root.get_by_text(words)).to_be_visible()
        assert demo.run() == SHOWN
    for size in (3, 0):
        demo.field("table").evaluate(DROP, [size])
        expect(demo.output).to_have_text(str(("a.txt", "A" * size)))
    assert demo.press("Remove: table").wait("done").text == "None\n"
    expect(demo.field("table")).to_be_focused()


def test_it_is_not_stored_and_is_asked_for_by_name_after_a_reload(demo):
    page = demo.page
    assert "csv" not in page.evaluate("JSON.stringify(localStorage)")
    assert SECRET not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert page.evaluate("indexedDB.databases()") == []
    assert all("/assets/livecells/" in url for url in page.evaluate(CACHED))
    page.reload()
    expect(demo.root.get_by_text(f"Choose “{NAME}” again")).to_be_visible()
    assert demo.run() == "None\n"


def test_a_link_holds_nothing_of_it_and_a_links_code_cannot_read_it(demo):
    page = demo.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    search = f"{FILE}\nimport glob\nprint(glob.glob('/files/*/*'))"
    assert demo.run(search).count(NAME) == 2
    demo.press("Share")
    page.wait_for_function("navigator.clipboard.readText().then((text) => text.includes('#'))")
    link = page.evaluate("navigator.clipboard.readText()")
    packed = link.partition("#share=")[2].partition(".")[2]
    assert b"csv" not in gzip.decompress(urlsafe_b64decode(packed + "==")).replace(b'.csv\\"', b"")
    demo.type("# my own edit")
    page.goto(link)
    expect(demo.editor).to_contain_text("glob")
    demo.field("table").set_input_files({"name": NAME, "mimeType": "", "buffer": SECRET.encode()})
    expect(demo.root.get_by_text("It stays in this browser")).to_be_visible()
    assert demo.run() == "None\n[]\n"
