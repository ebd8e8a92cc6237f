"""The example site, from its one mkdocs.yml, on both generators."""

import re
import shutil
import subprocess
import sys

import markdown
import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell
from tests.support.server import Host
from tests.support.sites import ROOT, fence

ZENSICAL = ["-m", "zensical", "build"]
FINISH = ["-c", "from livecells.adapters.zensical import main; main()", "finish"]
BUILDS = {"mkdocs": [["-m", "mkdocs", "build", "--strict"]], "zensical": [ZENSICAL, FINISH]}


@pytest.fixture
def planets(tmp_path):
    ignore = shutil.ignore_patterns("site", ".cache")
    return shutil.copytree(ROOT / "examples/planets", tmp_path / "planets", ignore=ignore)


def run(folder, *commands):
    """What the last command said, if one fails."""
    for command in commands:
        done = subprocess.run(
            [sys.executable, *command], cwd=folder, capture_output=True, text=True
        )
        if done.returncode:
            return done.stdout + done.stderr
    return None


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("generator", BUILDS)
def test_the_example_works_in_a_browser(planets, page, generator):
    table = planets / "data/planets.csv"
    table.write_text(table.read_text(), "utf-8-sig", newline="\r\n")  # as Excel saves it
    assert run(planets, *BUILDS[generator], *BUILDS[generator]) is None  # the second is cached
    with Host(planets / "site") as host:
        page.goto(host.url)
        expect(page.locator("article")).to_contain_text("one orbit takes 8 years")
        assert page.locator("math msup").count() == 1
        assert page.evaluate("document.fonts.ready.then(f => [...f].map(x => x.status))") == [
            "loaded"
        ]
        cell = Cell(page, "planets")
        stored = cell.text
        assert "11.87" in stored
        assert cell.run() == stored
        demo = Cell(page, "your-planet")
        demo.root.locator("input[type=range]").fill("9")
        expect(demo.output).to_have_text("A year lasts 27.00 Earth years.")
        page.get_by_label("Your answer").fill("27")
        page.get_by_role("button", name="Check answer").click()
        expect(page.locator(".lc-right")).to_be_visible()

        page.evaluate("window.sameDocument = true")
        page.get_by_role("link", name="work backwards").click()
        exercise, answer = Cell(page, "distance"), "def distance(t): return (t * t) ** (1 / 3)"
        assert "Correct" in exercise.run(answer, "Check")
        assert page.evaluate("window.sameDocument")
        expect(page.locator(".lc-progress:visible")).to_have_text(["1/1", "1/1"])
        page.get_by_role("button", name="Save for offline").click()
        expect(page.locator("body")).to_contain_text("Saved for offline")
        host.refuse = lambda path: True

    page.reload()  # the host has gone
    expect(exercise.editor).to_have_text(answer)
    assert "Correct" in exercise.run(button="Check")
    assert "tabulate" in (planets / "site/licences.txt").read_text("utf-8")


def test_a_cached_rebuild_is_as_new_and_as_strict_as_the_first(planets):
    assert "run `zensical build` first" in run(planets, FINISH)
    assert run(planets, ZENSICAL, FINISH, FINISH) is None
    home = planets / "site/index.html"
    assert home.read_text().count('class="lc-tools"') == 1

    edit(planets / "data/planets.csv", "Mars", "Ares")
    assert run(planets, ZENSICAL, FINISH) is None
    assert "Ares" in home.read_text()

    edit(planets / "data/planets.csv", "1.524", "far")
    said = run(planets, ZENSICAL, FINISH)
    assert re.search(r"docs/index.md:\d+: the cell `planets` failed", said)
    assert "site-packages" not in said
    edit(planets / "data/planets.csv", "far", "1.524")
    edit(planets / "orbits.py", "8.0", "9.0")
    assert "orbits.py:7: a doctest failed" in run(planets, ZENSICAL, FINISH)


def test_the_extension_needs_no_generator(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = fence("python live id=a", "print('pl' + 'ain')") + "$2^{= 2 * 5 =}$"
    html = markdown.markdown(text, extensions=["livecells", "livecells-mathml"])
    for part in ['data-cell="a"', "plain\n", "<mn>10</mn>"]:
        assert part in html
