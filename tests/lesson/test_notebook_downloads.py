"""Each page with cells downloads as a notebook that runs, and shows what the page shows."""

import json
import re
import sys
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from traitlets.config import Config

from tests.support.server import Host
from tests.support.sites import ROOT, build_site, fence

PAGES = [
    path.stem
    for path in sorted((ROOT / "docs").glob("*.md"))
    if re.search(r"^```python (live|demo|exercise)", path.read_text("utf-8"), re.MULTILINE)
]


@pytest.fixture
def run_all(tmp_path, monkeypatch):
    """Runs a notebook in this very Python, away from the checkout and the user's settings."""
    kernel = tmp_path / "kernels" / "python3"
    kernel.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(json.dumps({"argv": command, "language": "python"}))
    for name in ("JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    monkeypatch.chdir(tmp_path)
    no_ports = Config(KernelManager={"transport": "ipc"})  # a chosen port can be taken meanwhile

    def run(notebook, *, installing=False):
        if not installing:  # the checkout's code serves
            assert "%pip install" in notebook.cells.pop(1).source
        NotebookClient(notebook, timeout=120, config=no_ports).execute()
        return {c.metadata.name: c.outputs for c in notebook.cells if "name" in c.metadata}

    return run


def download(page):
    """The notebook that a built page links to."""
    address = re.search(r'<a href="([^"]+\.ipynb)" download', page.read_text("utf-8"))[1]
    notebook = nbformat.from_dict(json.loads((page.parent / address).read_text("utf-8")))
    nbformat.validate(notebook)
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    return notebook


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def stored_outputs(page):
    cell = r'data-cell="([^"]+)".*?<div data-output[^>]*>(.*?)(?:<div class="lc-toolbar|</section>)'
    return dict(re.findall(cell, page.read_text("utf-8"), re.DOTALL))


def is_picture(output):
    return bool({"image/svg+xml", "image/png"} & output.get("data", {}).keys())


def printed(outputs):
    return "".join(output.text for output in outputs if output.get("name") == "stdout")


@pytest.mark.parametrize("name", PAGES)
def test_a_lesson_notebook_runs_and_shows_what_its_page_does(lesson_site, run_all, name):
    page = lesson_site / ("" if name == "index" else name) / "index.html"
    notebook, stored = download(page), stored_outputs(page)
    assert ("large_files" in notebook.cells[1].source) == (name == "language-model")
    words = re.sub(r"(?s)(```+).*?\1", "", prose(notebook))
    assert not re.search(r"\{=|^!!!|^--- |\]\((?!https?://)", words, re.MULTILINE)

    outputs = run_all(notebook)
    assert list(outputs) == list(stored)
    for cell, html in stored.items():
        assert sum(map(is_picture, outputs[cell])) == html.count('class="lc-picture'), cell
        errors = [output.ename for output in outputs[cell] if output.output_type == "error"]
        assert bool(errors) == ("Traceback" in html), cell
        text = unescape(
            re.sub(r"<svg.*?</svg>|<details.*?</details>|<[^>]+>", "", html, flags=re.S)
        )
        values = [o.data["text/plain"] for o in outputs[cell] if "data" in o and not is_picture(o)]
        if 'class="lc-html' in html:
            assert any("text/html" in output.get("data", {}) for output in outputs[cell]), cell
        elif not errors and 'class="lc-example' not in html:  # only the page tries an exercise
            assert " ".join([printed(outputs[cell]), *values]).split() == text.split(), cell


def test_a_download_installs_what_it_needs_from_wherever_the_site_is(
    tmp_path_factory, page, run_all
):
    code = (
        "import livecells.controls as controls, shapes\n"
        "print(shapes.SIDES, open('data/a.txt').read(), open('data/mine.txt').read())\n"
        "print(len(open('data/large.txt').read()), controls.slider('x', 0, 9, 4))"
    )
    files = {
        "docs/index.md": "# Home",
        "docs/C# at 100%.md": fence("python live id=a", code),
        "shapes.py": "SIDES = 3",
        "data/a.txt": "theirs",
        "data/mine.txt": "theirs",
        "data/large.txt": "x" * 1_000_001,
    }
    site = build_site(tmp_path_factory.mktemp("any"), files, package="shapes", data_files=["data"])
    Path("data").mkdir()
    Path("data/mine.txt").write_text("edited")
    with Host(site) as host:
        page.goto(host.url + "C%23%20at%20100%25/")
        with page.expect_download() as saved:
            page.get_by_role("link", name="Download this page as a Jupyter notebook").click()
        assert saved.value.suggested_filename == "C# at 100%.ipynb"
        notebook = nbformat.read(saved.value.path(), 4)
        # Without this, the checkout's own livecells would be found first.
        alone = "import os, sys\n"
        alone += "sys.path = [p for p in sys.path if not os.path.isdir(p + '/livecells')]"
        where = "print(controls.__file__.startswith(folder))"
        notebook.cells.insert(0, nbformat.v4.new_code_cell(alone))
        notebook.cells.append(nbformat.v4.new_code_cell(where, metadata={"name": "where"}))
        outputs = run_all(notebook, installing=True)
    assert printed(outputs["a"]) == "3 theirs edited\n1000001 4\n"
    assert printed(outputs["where"]) == "True\n"


GUIDE = """# Guide

Twice 21 is {= 2 * 21 =}, and $x^{2}$ stays. Go [home](../index.md#home) or [up](#guide).
`[code](../index.md)` stays too.

!!! tip "Mind this"
    Inside the tip.

    ```python live id=numbers
    numbers = [1, 2]
    print("made")
    ```

    Still inside.

```python live id=clobber continues=numbers
numbers.append(100)
```

```python live id=fails raises=ZeroDivisionError
1 / 0
```

```python live id=total continues=numbers
print(sum(numbers))
```

```python exercise id=double title="Double it"
def double(n): ...
--- check
double(2)
--- hint
Two twos are {= 2 * 2 =}.
--- solution
def double(n): return 2 * n
```

```question id=pick
Which is larger?
--- wrong: One
It is less.
--- right: Two
It is more.
```

```question id=typed
What is 3 × 4?
--- answer: 3 * 4
Count them.
```

--8<-- "ending.md"
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "docs/index.md": "# Home\n",
        "docs/deep/guide.md": GUIDE,
        "docs/deep/edited.md": fence("python live id=new", "1") + "New words.\n\n" + GUIDE,
        "ending.md": "From a snippet.\n",
    }
    return build_site(tmp_path_factory.mktemp("notebooks"), files, notebook_intro="Install *me*.")


@pytest.fixture
def guide(site):
    return download(site / "deep/guide/index.html")


def test_prose_reads_well_away_from_the_site(guide):
    lines = prose(guide).split("\n")
    for line in [
        "Install *me*.",
        "Twice 21 is 42, and $x^{2}$ stays. Go [home](https://example.org/elsewhere/#home) "
        "or [up](https://example.org/elsewhere/deep/guide/#guide).",
        "`[code](../index.md)` stays too.",
        "**Mind this**",
        "Inside the tip.",
        "Still inside.",
        "From a snippet.",
    ]:
        assert line in lines


def test_hints_solutions_and_answers_are_folded_away(guide):
    whole = "\n".join(cell.source for cell in guide.cells)
    unfolded = re.sub("<details>.*?</details>", "", whole, flags=re.DOTALL)
    for shown in ["def double(n): ...", "1. One\n2. Two", "What is 3 × 4?"]:
        assert shown in unfolded
    for hidden in ["Two twos are 4.", "return 2 * n", "Choice 2 is right", "It is less", "**12.**"]:
        assert hidden in whole
        assert hidden not in unfolded


def test_neither_an_error_nor_a_cell_in_between_changes_a_result(guide, run_all):
    outputs = run_all(guide)
    assert outputs["fails"][0].ename == "ZeroDivisionError"
    assert printed(outputs["total"]) == "3\n"
    assert "".join(printed(cell.get("outputs", [])) for cell in guide.cells) == "made\n3\n"


def test_cells_keep_their_ids_when_the_page_is_edited(site, guide):
    edited = download(site / "deep/edited/index.html")
    later = [cell.id for cell in guide.cells[3:]]  # past the intro, and the text that was edited
    assert [cell.id for cell in edited.cells[-len(later) :]] == later


def test_a_page_without_cells_has_no_notebook(site):
    assert ".ipynb" not in (site / "index.html").read_text("utf-8")
    assert not list(site.glob("*.ipynb"))
