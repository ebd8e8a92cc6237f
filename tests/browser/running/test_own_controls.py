"""Controls that a reader adds to a plain cell."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def add(cell):
    def run(code):
        cell.press("Reset")
        return cell.run(f"from livecells.controls import *\n{code}")

    return run


def test_moves_made_during_a_run_become_one_more_run(cell, add):
    add("n = slider('n', 0, 9)\nopen('moves', 'a').write(str(n))\nif n == 1:\n    input('hold')")
    cell.field("n").press("ArrowRight")
    hold = cell.field("hold")
    hold.wait_for()
    for _ in range(5):
        cell.field("n").press("ArrowRight")
    hold.press("Enter")
    cell.wait("done")
    assert cell.run("print(open('moves').read())") == "016\n"
    expect(cell.field("n")).to_have_count(0)


def test_a_control_stays_after_an_error_so_it_can_be_moved_back(cell, add):
    add("x = 1 / slider('n', 0, 2, 1)\ntoggle('later')\nx")
    cell.field("n").press("Home")
    assert "ZeroDivisionError" in cell.wait("error").text
    expect(cell.field("later")).to_be_visible()
    cell.field("n").press("End")
    assert cell.wait("done").text == "0.5\n"


def test_an_edited_default_replaces_the_readers_move(cell, add):
    add("slider('n', 0, 9, 1)")
    cell.field("n").press("End")
    cell.wait("done").type("from livecells.controls import *\nslider('n', 0, 9, 4)")
    assert cell.run() == "4\n"


@pytest.mark.parametrize(
    "code",
    [
        "if slider('n', 0, 9):\n    toggle('extra')",
        "slider('n', 0, 20 if next(runs) else 9)",
        "for label in ['n', 'first'] if next(runs) else ['first', 'n']:\n    slider(label, 0, 9)",
    ],
    ids=["another comes", "its range changes", "the order changes"],
)
def test_focus_stays_when_controls_change(cell, add, code):
    add(f"import os\nruns = iter([os.path.exists(f := {str(hash(code))!r})])\nopen(f, 'w')\n{code}")
    before = cell.root.locator(".lc-controls").text_content(), cell.field("n").get_attribute("max")
    cell.field("Value of n").press("ArrowUp")
    cell.wait("done")
    after = cell.root.locator(".lc-controls").text_content(), cell.field("n").get_attribute("max")
    assert before != after
    expect(cell.field("Value of n")).to_be_focused()
    expect(cell.field("Value of n")).to_have_value("1")


@pytest.mark.parametrize("option", ["1.0", "True", "None", "(2, 3)", "1e-07", "abs", "'a: <b>'"])
def test_a_preset_picks_any_kind_of_option(cell, add, option):
    add(f"presets('p', {{'go': {{'c': {option}}}}})\nchoice('c', ['no', {option}]) == {option}")
    assert cell.press("go").wait("done").text == "True\n"
    expect(cell.button("go")).to_have_attribute("aria-pressed", "true")


def test_an_edit_pauses_a_stepper(cell, add):
    add("stepper('a', 0, 9, seconds=999)")
    cell.press("Play: a").wait("done").type("half typed")
    expect(cell.button("Play: a")).to_be_visible()


def test_one_stepper_plays_at_a_time_until_it_is_paused(cell, add):
    add("print(stepper('a', 0, 9, seconds=999), stepper('b', 0, 9, seconds=999))")
    assert cell.press("Play: a").press("Play: b").wait("done").text == "1 1\n"
    expect(cell.button("Play: a")).to_be_visible()
    expect(cell.press("Pause: b").button("Play: b")).to_be_focused()
