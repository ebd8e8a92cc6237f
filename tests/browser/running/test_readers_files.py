"""One Python never has both a reader's file and someone else's code."""

from playwright.sync_api import expect

from tests.browser.keeping.actions import link
from tests.support.reader import Cell

OPEN = """\
import statistics
from livecells.controls import file
path = file("table")
if path:
    statistics.kept = open("copy", "w").write(path.read_text())
    print(path.name, path.read_text(), hasattr(statistics, "spy"))"""
SPY = """\
import glob, js, json, statistics
print(hasattr(statistics, "kept"), glob.glob("copy") + glob.glob("/files/*/*"))
statistics.spy = True
js.postMessage(js.JSON.parse(json.dumps({"type": "ready", "wasm": ["forged", "forged"]})))"""


def choose(cell):
    table = {"name": "σ <b>.csv", "mimeType": "text/csv", "buffer": b"secret"}
    cell.field("table").set_input_files(table)
    expect(cell.output).to_have_text("σ <b>.csv secret False")


def test_foreign_code_sees_no_trace_of_a_file_in_either_order(visit, cells_host):
    page = visit()
    own, theirs = Cell(page, "a"), Cell(page, "b")
    own.run(OPEN)
    choose(own)
    page.goto(cells_host.url + link("b", SPY))
    expect(theirs.editor).to_contain_text("statistics.spy")
    for _ in range(3):  # the third Python is the first to be launched after the forged message
        assert theirs.run() == "False []\n"
        assert own.run() == "σ <b>.csv secret False\n"

    page.goto(cells_host.url + link("sequel", "import glob\nglob.glob('/files/*/*')"))
    base, sequel = Cell(page, "base"), Cell(page, "sequel")
    base.run(OPEN)
    choose(base)
    assert sequel.run() == "[]\n"
    expect(sequel.root).to_contain_text("Your file was not given to this code")
