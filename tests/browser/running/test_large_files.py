"""A large file costs nothing until a cell opens it, and the reader agrees."""

import hashlib
import random
import threading

import pytest
from playwright.sync_api import expect

from tests.support.reader import PATIENCE, Cell, wait_until
from tests.support.server import Host
from tests.support.sites import build_site, fence

noise = random.Random(0).randbytes
FILES = {
    "table.bin": noise(5_500_000),
    "other.bin": noise(1_100_000),
    "course/model/weights/a.bin": noise(1_200_000),
    "course/model/weights/b.bin": noise(1_300_000),
}
MODEL = """\
import hashlib, pathlib
def load():
    paths = sorted(pathlib.Path(__file__).with_name("weights").glob("*.bin"))
    return [hashlib.md5(path.read_bytes()).hexdigest() for path in paths]
"""
TABLE = "import hashlib\nprint('table')\nhashlib.md5(open('table.bin', 'rb').read()).hexdigest()"
TABLE_SHOWS = f"table\n'{hashlib.md5(FILES['table.bin']).hexdigest()}'\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    cells = {"table": TABLE, "model": "import course.model\ncourse.model.load()", "free": "1"}
    page = "".join(fence(f"python live id={name}", code) for name, code in cells.items())
    files = {
        "docs/index.md": page,
        "small.txt": "small",
        "course/__init__.py": "from .core import X\ndef later():\n    from course import rare",
        "course/core/__init__.py": "X = 1",
        "course/rare/__init__.py": "Y = 2",
        "course/model/__init__.py": MODEL,
    }
    folder = tmp_path_factory.mktemp("large")
    return build_site(folder, files | FILES, package="course", data_files=["*.bin", "*.txt"])


@pytest.fixture
def host(site):
    with Host(site) as host:
        yield host


@pytest.fixture
def page(new_page, host):
    page = new_page(service_workers="block")
    page.goto(host.url)
    return page


def sent(host, name):
    return [size for path, status, size in host.log if f"/{name}." in path and status == 200]


def test_only_what_a_cell_opens_is_downloaded_and_only_once_agreed(page, host):
    table, model, free = (Cell(page, name) for name in ("table", "model", "free"))
    looks = "import os\nprint(open('small.txt').read(), os.path.getsize('table.bin'))"
    assert free.run(looks) == "small 5500000\n"
    wait_until(page, lambda: sent(host, "course.model"))  # since a cell on the page names it
    assert not sent(host, "course.rare")
    assert not sent(host, "course.core")  # it is in the package's own pack
    assert free.run("import course\ncourse.later()\ncourse.rare.Y") == "2\n"

    expect(table.press("Run").root).to_contain_text("table.bin, which is a download of 5.5 MB")
    assert (table.text, sent(host, "large")) == (TABLE_SHOWS, [])
    assert table.press("Stop").wait("stopped").text == TABLE_SHOWS
    expect(table.button("Download 5.5 MB")).to_have_count(0)

    stored = model.text
    free.type(
        "import course.model\ntry:\n    x = course.model.load()\nexcept OSError:\n    x = []\nx"
    )
    expect(free.press("Run").button("Download 2.5 MB")).to_be_visible()
    model.press("Run").press("Download 2.5 MB")
    assert model.wait("done").text == free.wait("done").text == stored
    assert sum(sent(host, "large")) == pytest.approx(2_500_000, rel=0.01)

    page.reload()
    assert Cell(page, "model").run() == stored
    expect(Cell(page, "table").press("Run").button("Download 5.5 MB")).to_be_visible()


def test_a_download_outlives_stop_and_a_lost_connection(page, host):
    host.max_age, released, asked = 0, threading.Event(), []

    def falter(path):
        if "/large." not in path:
            return False
        asked.append(path)
        return len(asked) > 2 and released.wait(PATIENCE / 1000)

    host.refuse = falter
    table = Cell(page, "table").press("Run").press("Download 5.5 MB")
    expect(table.root).to_contain_text("2.0 of 5.5 MB")
    table.press("Stop").wait("stopped")
    released.set()
    expect(table.press("Run").root).to_contain_text("stopped. Check your connection.")
    host.refuse = lambda path: False
    assert table.press("Retry").wait("done").text == TABLE_SHOWS

    page.get_by_role("button", name="Restart Python").click()
    ways = (
        "import numpy as np\nwhole = np.fromfile('table.bin', 'u1')\n"
        "print((np.memmap('table.bin', 'u1', 'r') == whole).all(), len(whole))\n"
        "open('table.bin', 'ab').write(b'!')\nopen('other.bin', 'w').write('mine')\n"
        "print(open('table.bin', 'rb').read() == bytes(whole) + b'!', open('other.bin').read())"
    )
    assert table.run(ways) == "True 5500000\nTrue mine\n"
    pieces = [path for path, *_ in host.log if "/large." in path]
    assert len(pieces) == len(set(pieces)) == 6
