"""When the build can't fetch Matplotlib's wheels, the reader's browser fetches them."""

import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from livecells.packing import wheels
from livecells.packing.places import ENGINE, NODE_MODULES, SCRATCH
from livecells.packing.reporting import PackingError
from tests.support.reader import Cell
from tests.support.server import Host
from tests.support.sites import ROOT, fence, mkdocs_build, write_project

NAMES = list(wheels.PINS["pyodide"])
PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, 1])\nplt.show()"
PAGE = fence("python live id=plot", PLOT) + fence("python live id=sum", "1 + 1")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.asked.append(name)
        body = self.server.answer(name)
        if body is not None:
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def publisher():
    """Stands in for Pyodide's address, on another origin. An `answer` of None hangs up."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}/full/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def build(tmp_path_factory, publisher):
    """A site built by a copy of the engine, while the publisher never answers."""
    engine, project = tmp_path_factory.mktemp("engine"), tmp_path_factory.mktemp("project")
    shutil.copytree(ENGINE, engine / "livecells", ignore=shutil.ignore_patterns("packed"))
    for name in ("package-lock.json", "tsconfig.json", "LICENSE"):
        shutil.copy(ROOT / name, engine)
    (engine / "node_modules").symlink_to(NODE_MODULES)
    if SCRATCH.exists():  # saves downloading and compiling the rest again
        unwanted = shutil.ignore_patterns(*NAMES, "outputs", ".*")
        shutil.copytree(SCRATCH, engine / SCRATCH.relative_to(ROOT), ignore=unwanted)
    pins = engine / "livecells/packing/pins.toml"
    pins.write_text(pins.read_text().replace(wheels.PINS["pyodide_address"], publisher.url))
    write_project(project, {"docs/index.md": PAGE})
    built = threading.Event()
    publisher.answer = lambda name: built.wait() and None
    environment = os.environ | {"PYTHONPATH": str(engine), "WHEEL_MIRROR": ""}
    done = mkdocs_build(project, project / "site", env=environment)
    built.set()
    assert done.returncode == 0, done.stdout
    return project / "site", done.stdout, list(publisher.asked)


@pytest.fixture
def plot(build, publisher, page):
    publisher.asked.clear()
    with Host(build[0]) as host:
        page.goto(host.url)
        yield Cell(page, "plot")


def test_the_build_tries_once_says_so_in_one_line_and_goes_on(build):
    site, said, asked = build
    assert asked == NAMES[:1]
    (line,) = [line for line in said.splitlines() if "Matplotlib" in line]
    assert "(no answer), so readers' browsers will fetch them" in line
    assert "data:image/png" in (site / "index.html").read_text("utf-8")


@pytest.mark.usefixtures("needs_matplotlib")
def test_the_browser_fetches_the_wheels_when_a_cell_first_plots(plot, publisher):
    publisher.answer = {path.name: path.read_bytes() for path in wheels.from_pyodide()}.get
    assert Cell(plot.page, "sum").run() == "2\n"
    assert publisher.asked == []
    assert plot.run(PLOT + "\nprint('live')") == "live\n"
    assert plot.output.locator("img").evaluate("image => image.decode().then(() => image.width)")
    assert sorted(publisher.asked) == NAMES


@pytest.mark.parametrize(
    ("answer", "message"), [(b"another file", "its hash differs"), (None, "not be downloaded")]
)
def test_the_browser_refuses_a_wrong_or_missing_wheel(plot, publisher, answer, message):
    publisher.answer = lambda name: answer
    plot.run()
    assert message in plot.root.text_content()
    assert plot.state == "error"
    assert Cell(plot.page, "sum").run() == "2\n"


def test_the_build_refuses_a_wrong_wheel(publisher, monkeypatch, tmp_path):
    publisher.answer = lambda name: b"another file"
    monkeypatch.setenv("WHEEL_MIRROR", publisher.url)
    monkeypatch.setattr(wheels, "_FOLDER", tmp_path)
    with pytest.raises(PackingError, match="does not have the SHA-256"):
        wheels.from_pyodide.__wrapped__()
    assert list(tmp_path.iterdir()) == []
