import importlib
import inspect
import re
from concurrent.futures import ThreadPoolExecutor

from bs4 import BeautifulSoup
from markdown import markdown

from forward_pass import PACKAGES
from forward_pass.api import Api
from livecells.execution.jobs import Job, run_cell

SHAPES = '''
class Box:
    """Holds <b>a*b*c</b> for $x$, as `a<b` does."""

    def __init__(self, width: int, *, tall: bool = False) -> None: ...

    @property
    def area(self) -> int:
        """Its area."""

    def _secret(self):
        """Hidden."""

def grow(box: Box, by: float = 1.5) -> Box:
    """Make it larger.

    >>> grow(Box(1))
    Box(2)
    """

def unlisted(): ...

UNIT = Box(1)
"""The smallest box."""
'''


def test_entries_come_from_the_source_of_the_listed_names(tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "shapes.py").write_text(SHAPES)
    (tmp_path / "toy" / "__init__.py").write_text(
        "from .shapes import UNIT, Box, grow\n__all__ = ['Box', 'grow', 'UNIT']"
    )
    extensions = ["attr_list", "def_list", "fenced_code", "livecells.mathml"]
    api = Api(tmp_path)
    entries = "\n\n".join(api.entry("toy", name) for name in api.names("toy"))
    html = markdown(entries, extensions=extensions)
    assert re.findall(r'<h3 id="(.*?)"', html) == ["Box", "grow", "UNIT"]
    for expected in [
        "Box(width, *, tall=False)",
        "grow(box, by=1.5)",
        "<dt><code>.area</code></dt>",
        "<code>a&lt;b</code>",
        "from toy import Box, grow\n&gt;&gt;&gt; grow(Box(1))\nBox(2)",
        "The smallest box.",
    ]:
        assert expected in html
    assert not re.search("<b>|<em>|<math|Hidden|unlisted", html)


def test_the_page_has_every_public_name_and_each_example_runs_as_pasted(project, monkeypatch):
    project.write("reference.md", (PACKAGES / "docs" / "reference.md").read_text(encoding="utf-8"))
    assert project.build("reference").returncode == 0
    modules = ["lesson_code", "lesson_code.pictures", "livecells.controls"]
    names = [name for module in modules for name in importlib.import_module(module).__all__]
    found = re.findall(r'<h3 id="(.*?)"', project.read("reference/index.html"))
    assert sorted(found) == sorted(names)

    monkeypatch.chdir(project.folder)
    page = BeautifulSoup(project.read("reference/index.html"), "html.parser")
    examples = [block.get_text() for block in page.select("article pre")]
    assert len(examples) > len(names) / 2
    job = Job(["numpy", "lesson_code"], project.folder, reach=print)
    failed = {}
    with ThreadPoolExecutor(1) as thread:  # away from Playwright's event loop
        for example in examples:
            reply = thread.submit(run_cell, {"code": example}, job).result()
            wanted = re.search(r"(?m)^(\w+Error): ", example)
            if reply.get("raised", [None])[0] != (wanted and wanted[1]):
                failed[example] = reply["blocks"]
    assert failed == {}


def test_an_unknown_module_stops_the_build(project):
    project.write("reference.md", "::: lesson_code.missing")
    run = project.build("reference")
    assert run.returncode and "`::: lesson_code.missing` can't find" in run.stderr


def test_a_page_shows_the_real_source_folded(project):
    import lesson_code

    project.write("index.md", "!!! note\n\n    ::: source softmax Layer.__call__")
    extensions = ["admonition", "pymdownx.details", "pymdownx.superfences"]
    assert project.build("reference", markdown_extensions=extensions).returncode == 0
    page = BeautifulSoup(project.read("index.html"), "html.parser")
    fold = page.select_one(".admonition > details:not([open])")
    assert fold.summary.get_text() == "The library's own code for softmax, Layer"
    assert inspect.getsource(lesson_code.softmax) in fold.pre.get_text()
    assert "def __call__(self" in fold.pre.get_text()
