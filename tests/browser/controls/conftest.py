"""One small site for handles, widths, files and a demo's frame."""

import pytest

from tests.support.reader import PATIENCE
from tests.support.server import Host
from tests.support.sites import build_site, fence

HANDLES = """\
import json
from livecells.controls import *

values = {
    "x": slider("x", -1, 1, 0, 0.1),
    "W": matrix("W", [[1, 2], [3, 4]], 0.5),
    "unit": picked("unit"),
    "words": text("words", "\\nhello", limit=8),
}
with folded("More"):
    values["y"] = slider("y", 0, 10, 5)

def part(name, x, y, width=30, height=30, **marks):
    marks = " ".join(f"data-{key}='{json.dumps(mark)}'" for key, mark in marks.items())
    return (
        f'<rect data-handle="{name}" aria-label="{name}" aria-pressed="false" {marks} '
        f'x="{x}" y="{y}" width="{width}" height="{height}" fill="url(#paint)"/>'
    )

class Board:
    def _repr_svg_at_(self, width):
        parts = [
            part("across", 100 + 50 * values["x"], 10, drag={"x": [0.02, 0]}),
            part("both", 200, 60, press={"unit": "a: b"}, drag={"W[2]": [0.05, 0], "y": [0, -0.1]}),
            part("squares", 10, 60, 120, 60, grid={"unit": [4, 2, 7]}),
            part("broken", 250, 10, press="junk", drag={"missing": [1, 1], "x": "junk"}),
            *(part(f"dot {n}", 20 * n, 150, 18, press={"unit": [n]}) for n in range(15)),
        ]
        if values["unit"]:  # so that a redraw gives each element to another handle
            parts.insert(0, part("none", 10, 10, press={"unit": None}))
        return (
            f'<svg viewBox="0 0 300 190" width="{width}" role="group" aria-label="At {width}">'
            '<linearGradient id="paint"><stop stop-color="teal"/></linearGradient>'
            f'{"".join(parts)}</svg>'
        )

display(Board())
print(json.dumps(values))"""
RANGE = "from livecells.controls import *\nprint(slider('n', 1, 10, 3), slider('m', 0, 9))"
SAVING = """\
from livecells.controls import *

n = slider("n", 0, 9)
download("Save", "n.txt", f"{n}")
print(1 / (n - 8), pad("sheet", [[(0.1, 0.1), (0.2, 0.2)]]))"""
FILE = """\
from livecells.controls import file

path = file("table", accept=".csv")
print(path and (path.name, path.read_text()))"""


@pytest.fixture(scope="session")
def controls_host(tmp_path_factory):
    demos = {"handles": HANDLES, "range": RANGE, "saving": SAVING, "file": FILE}
    page = "".join(fence(f'python demo id={n} title="{n}"', code) for n, code in demos.items())
    page += fence("python live id=sequel continues=file", "print(path and path.stat().st_size)")
    files = {"docs/index.md": f"# Demos\n\n{page}"}
    with Host(build_site(tmp_path_factory.mktemp("controls"), files)) as host:
        yield host


@pytest.fixture(scope="module")
def demos(browser, controls_host):
    """A page that a module's tests share, to save starting Python. It may not throw."""
    errors = []
    with browser.new_context(service_workers="block", has_touch=True) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error))
        page = context.new_page()
        page.goto(controls_host.url)
        yield page
    assert not errors
