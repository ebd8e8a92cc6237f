"""`mkdocs serve`, as an author uses it."""

import sys

from playwright.sync_api import expect

from tests.support.reader import Cell
from tests.support.serving import free_port, serving
from tests.support.sites import fence, write_project

CODE = "import shapes\nprint(shapes.SIDES, open('data/name.txt').read())"
LISTING = "import os\nprint(*sorted(os.listdir('data')))"


def test_edits_show_without_a_restart(tmp_path, page):
    files = {
        "docs/index.md": fence("python live id=a", CODE),
        "shapes/__init__.py": "SIDES = 3",
        "data/name.txt": "triangle",
    }
    write_project(tmp_path, files, package="shapes", data_files=["data"])
    address = f"127.0.0.1:{free_port()}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--dev-addr", address]
    with serving(command, "Serving on", cwd=tmp_path) as output:
        page.goto(f"http://{address}/")
        cell = Cell(page, "a")
        assert cell.run() == "3 triangle\n"

        (tmp_path / "shapes/__init__.py").write_text("SIDES = = 4")
        next(line for line in output if "shapes/__init__.py:1: " in line)
        (tmp_path / "shapes/__init__.py").write_text("SIDES = 4")
        expect(cell.output).to_have_text("4 triangle")
        (tmp_path / "data/name.txt").write_text("square")
        expect(cell.output).to_have_text("4 square")
        (tmp_path / "docs/index.md").write_text(fence("python live id=a", CODE + "\nprint('new')"))
        expect(cell.output).to_have_text("4 square new")

        assert cell.run() == "4 square\nnew\n"
        (tmp_path / "docs/index.md").write_text(fence("python live id=a", LISTING))
        expect(cell.output).to_have_text("name.txt")
        (tmp_path / "data/other.txt").write_text("")
        expect(cell.output).to_have_text("name.txt other.txt")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        assert page.request.get(page.url + "livecells-offline.js").status == 404
