import json
import re
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from forward_pass import PACKAGES
from forward_pass.hooks import notebooks

PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"
WORKED = sorted((PACKAGES / "docs" / "notebooks").glob("*.ipynb"))


def write_notebook(project, *cells):
    title = new_markdown_cell("# Trial\n\nTake $x < 1$.")
    project.write("notebooks/trial.ipynb", nbformat.writes(new_notebook(cells=[title, *cells])))


def test_a_notebook_becomes_a_light_page_that_is_run_once(project):
    write_notebook(
        project,
        new_code_cell("# set-up"),
        new_code_cell("import sys\nprint('<b>' + '&amp;', flush=True)\nprint(sys.executable)"),
        new_code_cell(PLOT, metadata={"alt": 'A "rising" line.'}),
    )
    first = project.build("notebooks", environment={"PATH": "", "MPLBACKEND": "agg"})
    assert first.returncode == 0, first.stderr
    page = project.read("notebooks/trial/index.html")
    assert f"&lt;b&gt;&amp;amp;\n{sys.executable}" in page
    assert "<mo>&lt;</mo>" in page
    assert len(page) < 30_000
    assert not re.search(r'src="(https?:|//|data:)', page)
    (figure,) = project.find("notebooks/trial/*.png")
    assert re.search(f'alt="A &#34;rising&#34; line."[^>]* src="{figure.name}"', page)
    assert 'href="../trial.ipynb"' in page and project.find("notebooks/trial.ipynb")
    assert "set-up" not in page
    assert (
        "%pip install" in nbformat.reads(project.read("notebooks/trial.ipynb"), 4).cells[1].source
    )

    second = project.build("notebooks")
    assert "Running" in first.stderr and "Running" not in second.stderr
    assert project.read("notebooks/trial/index.html") == page


def test_a_notebook_needs_no_port_that_another_program_could_take(project):
    code = (
        "import ipykernel\nprint('over', ipykernel.get_connection_info(unpack=True)['transport'])"
    )
    write_notebook(project, new_code_cell(code))
    run = project.build("notebooks")
    assert run.returncode == 0, run.stderr
    assert "over ipc" in project.read("notebooks/trial/index.html")


@pytest.mark.parametrize(("code", "reason"), [("1 / 0", "ZeroDivisionError"), (PLOT, '"alt"')])
def test_a_fault_stops_the_build(project, code, reason):
    write_notebook(project, new_code_cell(code))
    run = project.build("notebooks")
    assert run.returncode
    assert "notebooks/trial.ipynb" in run.stderr and reason in run.stderr
    assert not list(project.folder.glob(".cache/livecells/results/*"))


def test_a_change_to_the_code_or_its_data_changes_the_cache_key(tmp_path, monkeypatch):
    assert PACKAGES / "lesson_code" in notebooks.FOLDERS
    monkeypatch.setattr(notebooks, "FOLDERS", [tmp_path])
    (tmp_path / "data").mkdir()
    keys = []
    for name in ["layer.py", "data/weights.json", "layer.pyc"]:
        (tmp_path / name).write_text(name)
        keys.append(notebooks.code_behind_notebooks())
    assert keys[0] != keys[1] == keys[2]


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_the_worked_notebooks_are_kept_without_outputs(path):
    cells = json.loads(path.read_bytes())["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
