"""Every control of every demo, and the numbers that the pictures show."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lesson_code as lc
from tests.lesson_code.digit_strokes import STROKES
from tests.support.lesson import LESSON, cell_ids
from tests.support.reader import Cell


def moves(cell):
    """Makes each move in turn, and yields its name. Sliders are left at their far ends."""
    for index in range(cell.root.locator("[data-control]").count()):
        control = cell.root.locator("[data-control]").nth(index)
        label = control.get_attribute("data-label")
        for track in control.locator("[type=range]").all():
            for key in ("Home", "End"):
                track.press(key)
                yield f"{label}: {key}"
        for option in control.locator("option").all_text_contents():
            control.locator("select").select_option(option)
            yield f"{label}: {option}"
        for button in control.locator("[type=radio], [type=checkbox], [data-action=preset]").all():
            button.click()
            yield f"{label}: {button.get_attribute('value') or button.text_content()}"
        for field in control.locator(".lc-grid input").all():
            for number in ("-1000", "1000", "0"):
                field.fill(number)
                yield f"{label}: {number}"
        for button in control.locator("[data-action=clear]").all():
            button.click()
            yield f"{label}: cleared"
    for track in cell.root.locator("[type=range]").all():
        track.press("Home")
        yield "every slider, back to its near end"


@pytest.mark.parametrize("address", [page for page in LESSON if page != "practice/"])
def test_every_control_works_at_both_ends(page, lesson, address):
    page.goto(lesson.url + address)
    demos = cell_ids(page, "[data-kind=demo]:has([data-control])")
    assert demos
    for name in demos:
        cell = Cell(page, name)
        cell.run()
        texts = {cell.output.inner_html()}
        for move in moves(cell):
            assert cell.wait().state == "done", f"{name}, {move}: {cell.text}"
            assert cell.output.locator("svg[aria-label]").count(), f"{name}, {move}"
            assert not cell.output.locator(".lc-stderr").count(), f"{name}, {move}: {cell.text}"
            texts.add(cell.output.inner_html())
        assert len(texts) > 1, f"no control of {name} changes its picture"


def shown(cell):
    return cell.wait().output.locator("svg text").all_text_contents()


def as_shown(number, digits=2):
    return f"{round(float(number), digits) + 0:g}".replace("-", "−")


def test_the_first_demo_shows_what_lesson_code_computes(page, lesson):
    page.goto(lesson.url)
    cell = Cell(page, "fruit-pass")
    for x in np.random.default_rng(0).integers(0, 11, (4, 3)) / 10:
        for name, value in zip(("long", "red", "orange"), x, strict=True):
            cell.root.get_by_role("spinbutton", name=f"Value of {name}").fill(str(value))
        texts = shown(cell)
        hidden, last = lc.fruit_net().trace(x)
        for number in [*hidden.z, *last.z]:
            assert as_shown(number) in texts
        for p in lc.softmax(last.z):
            assert f"{p:.1%}" in texts or not 0.001 < p < 0.999


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_the_first_demo_is_on_the_first_screen(new_page, lesson, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    page.goto(lesson.url)
    expect(Cell(page, "fruit-pass").output.locator("svg")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(("scale", "corner"), [(1, (0, 0)), (0.35, (0.6, 0.05))])
def test_the_digit_reader_reads_strokes_drawn_in_the_page(page, lesson, scale, corner):
    page.goto(lesson.url + "bigger-networks/")
    cell = Cell(page, "digit-reader")
    cell.run()
    pad = cell.root.get_by_role("application")
    for digit, drawings in STROKES.items():
        cell.press("Clear")
        pad.scroll_into_view_if_needed()
        box = pad.bounding_box()
        for stroke in drawings[0]:
            points = (np.array(stroke) * scale + corner) * box["width"] + (box["x"], box["y"])
            page.mouse.move(*points[0])
            page.mouse.down()
            for point in points[1:]:
                page.mouse.move(*point)
            page.mouse.up()
        assert f"gives {digit} the largest share" in cell.wait().text
