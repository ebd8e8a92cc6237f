"""The build reruns just what changed, and no cell sees another's doings."""

import json
import os
import py_compile

import pytest

from livecells.packing.cache import stage
from tests.support.sites import fence

# Every run prints a new mark, so an unchanged output shows that a cell was not run again.
MARK = "import os\nprint(os.urandom(8).hex())\n"
CELLS = {
    "alone": "1",
    "first": "x = 1",
    "second continues=first": "x",
    "third continues=second": "x",
    "package": "__import__('sha' + 'pes').SIDES",
    "extra": "import colours\ncolours.COUNT",
    "data": "int(open('data/n.txt').read())",
}
FILES = {
    "docs/index.md": "".join(fence(f"python live id={k}", MARK + v) for k, v in CELLS.items())
    + "Sides: {= __import__('shapes').SIDES =}.",
    "shapes/__init__.py": "from .inner import SIDES\n",
    "shapes/inner.py": "SIDES = 1\n",
    "colours.py": "COUNT = 1\n",
    "data/n.txt": "1\n",
}
OPTIONS = {"package": "shapes", "extra_packages": ["colours"], "data_files": ["data"]}


def edit_unseen(path, old, new):
    """Keeps the file's size and time, and leaves Python's own bytecode of the old text."""
    before = path.stat()
    if path.suffix == ".py":
        py_compile.compile(path)
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    ("file", "old", "new", "rerun", "changed"),
    [
        ("docs/index.md", "Sides", "Edges", set(), set()),
        ("docs/index.md", "x = 1", "x = 2", {"first", "second", "third"}, {"second", "third"}),
        ("shapes/inner.py", "1", "2", {"package"}, {"package"}),
        ("colours.py", "1", "2", {"extra"}, {"extra"}),
        ("data/n.txt", "1", "2", {name.split()[0] for name in CELLS}, {"data"}),
    ],
)
def test_an_edit_reruns_the_cells_that_it_can_affect(author, file, old, new, rerun, changed):
    before = author.outputs(FILES, **OPTIONS)
    edit_unseen(author.folder / file, old, new)
    after = author.outputs({}, **OPTIONS)
    assert {name for name in after if after[name] != before[name]} == rerun
    assert {name for name in after if after[name].endswith("\n2")} == changed
    assert f"s: {2 if 'package' in changed else 1}." in author.read("index.html")


def test_an_output_follows_every_file_that_made_it(author):
    outside = author.folder / "private.txt"
    page = (
        fence("python live id=run", "import runpy\nrunpy.run_module('colours')['COUNT']")
        + fence("python values", f"n = open({str(outside)!r}).read()")
        + "Private: {= n =}."
    )
    author.build(FILES | {"docs/index.md": page, outside.name: "1"}, **OPTIONS)
    edit_unseen(author.folder / "colours.py", "1", "2")
    edit_unseen(outside, "1", "2")
    assert author.outputs({}, **OPTIONS) == {"run": "2"}
    assert "Private: 2." in author.read("index.html")

    cell = fence("python live id=a☜", f"open({str(outside)!r}).read()")
    assert "reads private.txt from your computer" in author.refusal({"docs/index.md": cell})


def test_a_dirty_build_has_new_outputs_and_every_page(author):
    question = fence("question id=q", "One?\n--- answer: 1\nYes.")
    author.build(FILES | {"docs/quiz.md": question}, **OPTIONS)
    edit_unseen(author.folder / "shapes/inner.py", "1", "2")
    assert author.outputs({}, dirty=True, **OPTIONS)["package"].endswith("\n2")
    assert json.loads(author.read("livecells-pages.json")) == {"": [], "quiz/": ["q"]}
    assert author.read("quiz/index.html").count('class="lc-tools"') == 1


def test_a_damaged_cache_is_a_miss(author, tmp_path):
    files = {"docs/index.md": fence("python live id=a", "6 * 7")}
    for damage in [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data.replace(b"42", b"24"),
    ]:
        assert author.outputs(files) == {"a": "42"}
        cached = list(author.folder.glob(".cache/livecells/results/*"))
        assert cached
        for path in cached:
            path.write_bytes(damage(path.read_bytes()))
    assert author.outputs(files) == {"a": "42"}

    def staged():
        return stage(tmp_path, "a", "key", lambda folder: (folder / "b").write_text("whole")) / "b"

    staged().write_text("")
    assert staged().read_text() == "whole"


def test_a_cached_doctest_runs_again_when_the_package_changes(author):
    page = fence("pycon", ">>> from shapes import SIDES\n>>> SIDES\n1")
    author.build(FILES | {"docs/index.md": page}, **OPTIONS)
    edit_unseen(author.folder / "shapes/inner.py", "1", "2")
    assert author.refusal({}, **OPTIONS).startswith("docs/index.md:3: a doctest failed")


def test_cells_cannot_affect_each_other(author):
    imports = "import builtins, decimal, json, os, sys, shapes, numpy as np\n"
    meddle = (
        "secret = builtins.secret = json.secret = np.linalg.secret = 1\n"
        "shapes.SEEN.append(1)\n"
        "os.environ['SECRET'] = '1'\n"
        "decimal.DefaultContext.prec = 2\n"
        "np.set_printoptions(precision=1)\n"
        "open('left.txt', 'w').close()\n"
        "open('n.txt', 'w').write('spoilt')\n"
        "sys.path.clear(); sys.stdout = None"
    )
    look = (
        "print('secret' in dir(), [hasattr(m, 'secret') for m in (builtins, json, np.linalg)])\n"
        "print(shapes.SEEN, os.getenv('SECRET'), decimal.DefaultContext.prec, np.array([0.125]))\n"
        "print(os.listdir(), open('n.txt').read())"
    )
    page = fence("python live id=a", imports + meddle) + fence("python live id=b", imports + look)
    files = {"docs/index.md": page, "shapes.py": "SEEN = []", "n.txt": "whole"}
    outputs = author.outputs(files, package="shapes", data_files=["n.txt"])
    assert outputs["b"] == "False [False, False, False]\n[] None 28 [0.125]\n['n.txt'] whole"
