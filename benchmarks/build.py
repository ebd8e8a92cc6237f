"""The build: growth with size, and a rebuild after one edit beside plain Material."""

import shutil
import tempfile
import time
import uuid
from pathlib import Path

from benchmarks.plain import lesson_sources, write_plain_project
from benchmarks.rig import ratio, spread, table
from tests.support.lesson import SECTIONS
from tests.support.sites import ROOT, fence, mkdocs_build, write_project


def main(settings):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sections = [f"docs/{address[:-1]}.md" for address in SECTIONS]
        pages = {name: text for name, text in lesson_sources().items() if name in sections}
        rows = [
            _growth(folder, "cells on one page", _cells, (50, 200, 800)),
            _growth(folder, "copies of the six sections", lambda n: _copies(pages, n), (1, 3, 10)),
        ]
        table(["from an empty cache", "sizes", "seconds", "added for each, between sizes"], rows)
        _rebuild(folder, settings.rounds)


def _seconds(project):
    start = time.perf_counter()
    done = mkdocs_build(project, project / "site")
    assert done.returncode == 0, done.stdout
    return time.perf_counter() - start


def _cells(count):
    code = "import numpy as np\nnp.arange({}).sum()"
    return {
        "docs/index.md": "".join(
            fence(f"python live id=c{n}", code.format(n)) for n in range(count)
        )
    }


def _copies(pages, count):
    """Each copy's cells differ by a comment, so that none is found in the cache."""
    return {
        name.replace("docs/", f"docs/{copy}/"): text.replace("\nimport ", f"\n# {copy}\nimport ")
        .replace("\nfrom ", f"\n# {copy}\nfrom ")
        .replace(".md", "")  # their links lead nowhere here
        for copy in range(count)
        for name, text in pages.items()
    }


def _growth(folder, name, files, sizes):
    times = [
        _seconds(write_project(folder / f"{name} {size}", files(size), package="lesson_code"))
        for size in sizes
    ]
    slopes = [(times[i + 1] - times[i]) / (sizes[i + 1] - sizes[i]) for i in range(len(sizes) - 1)]
    return [
        name,
        ", ".join(map(str, sizes)),
        ", ".join(f"{seconds:.1f}" for seconds in times),
        ", ".join(f"{slope * 1000:,.1f} ms" for slope in slopes),
    ]


def _rebuild(folder, rounds):
    ours = folder / "lesson"
    for name in ("docs", "forward_pass", "lesson_code"):
        shutil.copytree(ROOT / name, ours / name)
    shutil.copy(ROOT / "mkdocs.yml", ours)
    (ours / "livecells").symlink_to(ROOT / "livecells")  # the code reference reads it
    plain = write_plain_project(folder / "plain")
    edits = {
        "a sentence": lambda: f"\n{uuid.uuid4()}\n",
        "a cell": lambda: "\n" + fence(f"python live id=c{uuid.uuid4()}", f"'{uuid.uuid4()}'"),
    }
    _seconds(ours), _seconds(plain)
    rows = []
    for name, edit in edits.items():
        times = {ours: [], plain: []}
        for _ in range(rounds):
            for project, seconds in times.items():
                with (project / "docs" / "neuron.md").open("a") as page:
                    page.write(edit() if project is ours else edits["a sentence"]())
                seconds.append(_seconds(project) * 1000)
        rows.append([name, spread(times[ours]), spread(times[plain]), ratio(*times.values())])
    table(["mkdocs build after changing", "ours, ms", "plain Material, ms", "ours / plain"], rows)
