"""The author's package, extra packages and data files."""

import gzip

import pytest

from livecells.packing.authors_data import find_data
from tests.support.reader import Cell
from tests.support.server import Host
from tests.support.sites import build_site, fence, write_project

PAGE = {"docs/index.md": "# A page"}
DOCTEST = (
    'def f():\n    """Gives one.\n\n    >>> f()\n    1\n    >>> {}☜\n    3\n    """\n    return 1\n'
)
WRAPPED = "class Wrap:\n    def __init__(self, f): ...\n\n\n@Wrap\n"
FAULTS = {
    "should give\n3\nbut gave\n2": DOCTEST.format("f() + 1"),
    "but gave\n4": WRAPPED + 'def f():\n    """\n    >>> 2 + 2☜\n    5\n    """\n',
    "ZeroDivisionError": DOCTEST.format("1 / 0"),
    "still running after 2 seconds": DOCTEST.format("while True: pass"),
    "JSONDecodeError": "import json\n\njson.loads('')☜\n",
    "SyntaxError": "x = 1\ndef f(:☜\n",
    "`yaml` won't be there": "def later():\n    import yaml☜\n",
    "`jinja2` won't be there": "import importlib\nimportlib.import_module('jin' + 'ja2')☜\n",
    "`neighbour` won't be there": "import neighbour☜\n",
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_in_the_package_is_named_with_its_line(author, message):
    files = {"shapes/__init__.py": "", "shapes/deep/part.py": FAULTS[message], "neighbour.py": ""}
    seconds = 2 if "running" in message else 30
    assert message in author.refusal(PAGE | files, package="shapes", timeout=seconds)


def test_a_package_that_hangs_on_import_is_named(author):
    refusal = author.refusal(PAGE | {"shapes.py": "while True: pass"}, package="shapes", timeout=1)
    assert refusal.startswith("shapes.py: `shapes` can't be imported: still running")


def test_a_package_may_import_what_it_likes_for_type_checking(author):
    code = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import yaml\nSIDES = 3"
    page = fence("python live id=a", "import shapes\nshapes.SIDES")
    files = {"docs/index.md": page, "shapes.py": code}
    assert author.outputs(files, package="shapes") == {"a": "3"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"extra_packages": ["scipy"]}, "is compiled for this computer"),
        ({"extra_packages": ["jinja2"]}, "`markupsafe` won't be there"),
        ({"extra_packages": ["no_such_thing"]}, "nor installed"),
        ({"extra_packages": ["python-dateutil"]}, "not a name that Python can import"),
        ({"package": "statistics"}, "has its own `statistics`"),
        ({"package": "docs"}, "has no Python files"),
        ({"data_files": ["missing.csv"]}, "no data file matches"),
        ({"data_files": ["../outside.csv"]}, "must lie inside"),
        ({"data_files": "a.csv"}, "must be a list of names"),
        ({"packages": "shapes"}, "no option `packages`"),
        ({"data_files": ["."]}, "must lie inside"),
    ],
)
def test_what_cannot_be_bundled_fails_with_the_reason(author, options, message):
    assert message in author.refusal(PAGE, **options)


def test_a_compiled_package_is_ruled_out_at_once(author):
    refusal = author.refusal({"docs/index.md": fence("python live id=a", "import scipy☜")})
    assert "can't be added" in refusal
    assert "extra_packages" not in refusal


def test_a_packages_own_tests_stay_behind(author):
    files = {
        "docs/index.md": fence("python live id=a", "from stats import t_test\nt_test.TAILS"),
        "stats/__init__.py": "",
        "stats/t_test.py": "TAILS = 2",
        "stats/conftest.py": "import pytest",
        "stats/tests/helpers.py": "import hypothesis",
        "stats/tests/test_mean.py": "from . import helpers\ndef test_mean(): ...",
    }
    assert author.outputs(files, package="stats") == {"a": "2"}


def test_part_of_a_compiled_package_can_be_added(author):
    files = {
        "docs/index.md": fence("python live id=a", "from big.plain import quick\nquick.N"),
        "big/__init__.py": "from . import core",
        "big/core.so": b"",
        "big/plain/__init__.py": "",
        "big/plain/quick.py": "N = 1",
        "big/plain/quick.cpython-311-x86_64-linux-gnu.so": b"",
    }
    assert author.outputs(files, extra_packages=["big.plain"]) == {"a": "1"}


def test_data_is_what_the_author_put_there(tmp_path):
    left = ["data/~$marks.xlsx", "data/Thumbs.db", "data/a.csv~", "site/a.csv", "venv/lib/a.csv"]
    signs = ["site/sitemap.xml", "venv/pyvenv.cfg"]
    write_project(tmp_path, dict.fromkeys([*left, *signs, "data/a.csv", "shelf/b.txt"], ""))
    (tmp_path / "data/linked").symlink_to(tmp_path / "shelf")
    (tmp_path / "data/loop").symlink_to(tmp_path / "data")
    assert list(find_data(["data", "**/*.csv"], tmp_path)) == ["data/a.csv", "data/linked/b.txt"]
    assert list(find_data(["site/*.csv"], tmp_path)) == ["site/a.csv"]


def test_hidden_files_are_not_published(author):
    hidden = dict.fromkeys(["shapes/.env", "data/.git/config", "data/.key.csv"], "s3cret")
    files = {"shapes/__init__.py": "", "data/open.csv": "for all to see"}
    author.build(PAGE | files | hidden, package="shapes", data_files=["data", "**/*.csv"])
    hosted = author.folder / "site/assets/livecells"
    packs = [*hosted.glob("shapes*.pack"), *hosted.glob("data.*.pack")]
    assert b"".join(gzip.decompress(pack.read_bytes()) for pack in packs) == b"for all to see"


def test_bundled_code_and_data_work_in_the_browser(tmp_path, page):
    code = (
        "import importlib.metadata, idna, shapes\n"
        "print(idna.encode('münchen.example'), importlib.metadata.version('idna'))\n"
        "print(shapes.name(3), open('data/σ one.txt').read(), open('extra.bin', 'rb').read())"
    )
    files = {
        "docs/index.md": fence("python live id=a", code),
        "shapes/__init__.py": "from importlib.resources import files\n\n"
        "def name(n): return files('shapes').joinpath('names.txt').read_text().split()[n - 3]",
        "shapes/names.txt": "triangle square",
        "data/σ one.txt": "é",
        "extra.bin": b"\0\xff",
    }
    options = {"package": "shapes", "extra_packages": ["idna"], "data_files": ["data", "*.bin"]}
    with Host(build_site(tmp_path, files, **options)) as host:
        page.goto(host.url)
        cell = Cell(page, "a")
        stored = cell.text
        assert "xn--mnchen-3ya" in stored
        assert r"triangle é b'\x00\xff'" in stored
        assert cell.run() == stored
        assert cell.state == "done"
