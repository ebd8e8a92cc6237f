"""A move must lead somewhere, and whatever readers have saved work in must still have a home."""

import re
from pathlib import Path

import pytest
import yaml

from livecells.publishing.moves import MoveError, destination, publish_moves, read_moves
from tests.support.sites import ROOT

FAULTS = {
    "`gone/`, which this site doesn't have": {"old/": "gone/"},
    "`new/#b`, which this site doesn't have": {"old/#b": "new/"},
    "`new/#a` is still there": {"new/#a": "other/"},
    "`new/` is still there": {"new/": "other/"},
    "leads back to itself": {"a/": "b/", "b/": "a/"},
    "is a whole page": {"old/": "new/#a"},
    "as an address": {"old.md": "new.md"},
}


@pytest.fixture
def site(tmp_path):
    for name in ("new", "other"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "index.html").write_text("<section data-cell=a></section>")
    return tmp_path


@pytest.mark.parametrize("message", FAULTS)
def test_a_move_that_would_strand_work_is_refused(site, message):
    with pytest.raises(MoveError, match=re.escape(message)):
        publish_moves(site, read_moves(FAULTS[message]))


def test_moves_are_followed_in_turn_however_they_are_spelt(site):
    moves = read_moves({"/first": "é/", "%C3%A9#x": "other#a", "é": "/new/"})
    assert destination("first/#x", moves) == "other/#a"
    assert destination("first/#a", moves) == "new/#a"
    for _ in range(2):  # a signpost from the last build is no page
        publish_moves(site, moves)
    assert 'href="../new/"' in (site / "first/index.html").read_text("utf-8")


def test_every_released_cell_and_question_has_a_home(lesson_site):
    with (ROOT / "mkdocs.yml").open("rb") as file:
        plugins = yaml.load(file, yaml.BaseLoader)["plugins"]
    moves = read_moves(next(p["livecells"] for p in plugins if isinstance(p, dict))["moved"])
    homeless = []
    for old in Path(__file__).with_name("released-ids.txt").read_text().split():
        page, _, name = destination(old, moves).partition("#")
        path = lesson_site / page / "index.html"
        html = path.read_text("utf-8") if path.exists() else ""
        if not re.search(f'data-(cell|question)="{name}"', html):
            homeless.append(old)
    assert homeless == []
