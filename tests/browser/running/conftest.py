"""One small site for every test of running and editing cells."""

import pytest

from tests.support.reader import PATIENCE, Cell
from tests.support.server import Host
from tests.support.sites import build_site, fence

CELLS = {
    "python live id=a": 'print("stored")',
    "python live id=b": '"b"',
    "python live id=c": '"c"',
    'python live id=base title="The base"': 'print("from the base")\nheight = 2',
    "python live id=sequel continues=base": "height * 10",
    "python exercise id=relu": """\
def my_relu(z):
    ...
--- check
z = np.array([[-2.0, 0.5, 3.0]])
my_relu(z)
my_relu(z * 1e-12)
--- solution
import numpy as np

def my_relu(z):
    return np.maximum(z, 0)
--- wrong: This keeps the `negative` numbers.
import numpy as np

def my_relu(z):
    return np.minimum(z, 0)""",
}
DEMOS = {
    "python demo id=every": """\
import json
from livecells.controls import *

presets("example", {
    "far": {"x": -1.5, "n": 9, "step": 2, "size": "large", "day": 5, "on": True,
            "W": [[5, 6], [7, 8]], "sheet": [[(0.25, 0.25), (0.75, 0.5)]]},
    "near": {"x": 0.5},
})
values = {
    "x": slider("x", -2, 2, 0.5, 0.1),
    "n": slider("n", 0, 10, 3),
    "step": stepper("step", 0, 3, seconds=0.05),
    "size": choice("size", {"small": 2, "large": 16}),
    "day": choice("day", range(1, 8)),
    "on": toggle("on"),
    "W": matrix("W", [[1, 0], [0, 2]], 0.5),
    "sheet": pad("sheet"),
}
download("Save", "σ <b>.txt", f"x = {values['x']}\\r\\n<b>σ</b> 🙂")
print(json.dumps(values))""",
    "python demo id=curve": """\
from livecells.controls import slider

x = slider("height", 0, 100, 50)

class Bar:
    def _repr_svg_(self):
        return f'<svg width="200" height="{20 + x}"><text y="15">{x}</text></svg>'

Bar()""",
}


@pytest.fixture(scope="session")
def cells_host(tmp_path_factory):
    def page(title, cells):
        return f"# {title}\n\n" + "".join(fence(*cell) for cell in cells.items())

    files = {
        "docs/index.md": page("Cells", CELLS),
        "docs/demos.md": page("Demos", DEMOS),
        "docs/long.md": page("Long", {f"python live id=c{n}": str(n) for n in range(120)}),
        "docs/other.md": page("Other", {"python live id=a": 'print("another page")'}),
    }
    folder = tmp_path_factory.mktemp("running")
    with Host(build_site(folder, files, package="lesson_code")) as host:
        yield host


@pytest.fixture
def visit(new_page, cells_host):
    """Opens a page of the site in a fresh profile, after running `script` in it."""

    def open_page(path="", script="", **options):
        page = new_page(service_workers="block", **options)
        page.add_init_script(script)
        page.goto(cells_host.url + path)
        return page

    return open_page


@pytest.fixture(scope="module")
def _shared(browser):
    """A profile that a module's tests share, to save starting Python. No page may throw."""
    errors = []
    with browser.new_context(service_workers="block", has_touch=True) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error))
        yield context
    assert not errors


@pytest.fixture(scope="module")
def cells_page(_shared, cells_host):
    page = _shared.new_page()
    page.goto(cells_host.url)
    return page


@pytest.fixture(scope="module")
def demos_page(_shared, cells_host):
    page = _shared.new_page()
    page.goto(cells_host.url + "demos/")
    return page


@pytest.fixture
def cell(cells_page):
    """Whatever a test does to this cell, the next Run must work."""
    cell = Cell(cells_page, "a")
    yield cell
    assert cell.run("import numpy as np\nprint(np.exp(0), 'next')") == "1.0 next\n"
