"""Every control of every demo, and the numbers that the pictures show."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lesson_code as lc
from tests.lesson_code.digit_strokes import STROKES
from tests.support.lesson import (
    SECTIONS,
    agree_to_downloads,
    cell_ids,
    open_folds,
    pages_with_cells,
)
from tests.support.reader import Cell

WITH_DEMOS = [
    f"{page}/"
    for page in ("bigger-networks", "language-model", "playground", "any-curve", "deep-networks")
]
SCREENS = {
    "laptop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}


def moves(cell):
    """Makes each move in turn, and yields its name. Sliders are left at their far ends."""
    for index in range(cell.root.locator("[data-control]").count()):
        control = cell.root.locator("[data-control]").nth(index)
        label = control.get_attribute("data-label")
        for fold in control.locator("[aria-expanded=false]").all():
            fold.click()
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
        for field in control.locator("textarea").all():
            for words in ("", "🙂 <b> " * 200, "Once upon a"):
                field.fill(words)
                yield f"{label}: {words:.20}"
        for button in control.locator("[data-action=clear]").all():
            button.click()
            yield f"{label}: cleared"
    for track in cell.root.locator("[type=range]").all():
        track.press("Home")
        yield "every slider, back to its near end"


@pytest.mark.parametrize("address", ["", "arrays/", *SECTIONS, *WITH_DEMOS])
def test_every_control_works_at_both_ends(page, lesson, address):
    page.goto(lesson.url + address)
    open_folds(page)
    demos = cell_ids(page, "[data-kind=demo]:has([data-control])")
    assert demos
    for name in demos:
        cell = Cell(page, name)
        agree_to_downloads(cell.press("Run"))
        texts = {cell.output.inner_html()}
        for move in moves(cell):
            assert cell.wait().state == "done", f"{name}, {move}: {cell.text}"
            assert cell.output.locator("svg[aria-label], pre").count(), f"{name}, {move}"
            assert not cell.output.locator(".lc-stderr").count(), f"{name}, {move}: {cell.text}"
            texts.add(cell.output.inner_html())
        assert len(texts) > 1, f"no control of {name} changes its picture"


_WRITTEN_IN = """(part) => {
  const box = part.getBoundingClientRect();
  return [...part.closest("svg").querySelectorAll("text")].filter((text) => {
    const { x, y, width, height } = text.getBoundingClientRect();
    return Math.abs(x + width / 2 - box.x - box.width / 2) < box.width / 2
      && Math.abs(y + height / 2 - box.y - box.height / 2) < box.height / 2;
  }).map((text) => text.textContent);
}"""


def number_in(cell, handle):
    """The one number that is written inside a part of the picture."""
    (text,) = cell.handle(handle).evaluate(_WRITTEN_IN)
    return float(text.replace("−", "-"))


def test_each_number_of_the_first_demo_is_in_its_own_place(page, lesson):
    page.goto(lesson.url)
    cell, names = Cell(page, "fruit-pass"), ("banana", "apple", "orange")
    W1, b1, W2, b2 = (part for layer in lc.fruit_net().layers for part in (layer.W, layer.b))
    for x in [(0.7, 0.3, 0.2), (0.1, 0.8, 0.5), (0.4, 0.5, 0.9)]:
        for name, value in zip(("long", "red", "orange"), x, strict=True):
            cell.root.get_by_role("spinbutton", name=f"Value of {name}").fill(str(value))
        cell.wait("done")
        h = np.maximum(W1 @ x + b1, 0)
        z = W2 @ h + b2
        for prefix, values in [("x", x), ("unit-0", h), ("unit-1", z)]:
            shown = [number_in(cell, f"{prefix}-{i}") for i in range(len(values))]
            assert shown == pytest.approx(values, abs=0.005)
        texts = cell.output.locator("svg text")
        spots = texts.evaluate_all("(all) => all.map((t) => [t.textContent, t.getBBox().y])")
        column = [text for text, _ in sorted(spots, key=lambda spot: spot[1]) if text[-1] == "%"]
        assert column == [f"{p:.1%}" for p in np.exp(z) / np.exp(z).sum()]
        assert f"“{names[z.argmax()]}”" in texts.all_text_contents()


def drag(page, handle, right, down=0):
    handle.scroll_into_view_if_needed()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=4)
    page.mouse.up()


def test_the_first_pages_answer_to_a_press_a_drag_and_a_key(page, lesson):
    page.goto(lesson.url)
    fruit = Cell(page, "fruit-pass")
    fruit.handle("unit-0-0").click()
    expect(fruit.output).to_contain_text("z₁ = 3×0.9 − 1×0.1 − 1×0.2 − 1 = 1.4")
    drag(page, fruit.handle("x-1"), 300)
    expect(fruit.output).to_contain_text("z₁ = 3×0.9 − 1×1 − 1×0.2 − 1 = 0.5")
    fruit.handle("unit-1-1").press("Enter")
    expect(fruit.output).to_contain_text("This is the logit for apple.")

    page.get_by_role("link", name="Begin with one neuron").click()
    neuron, puzzle = Cell(page, "drag-neuron"), Cell(page, "boundary")
    neuron.handle("w₁").press("ArrowRight")
    expect(neuron.output).to_contain_text("z = 0.6×2 − 0.3×1 + 0.1 = 1")
    drag(page, puzzle.handle("w"), 0, -68)
    expect(puzzle.output).to_contain_text("1 of 4 points right")
    drag(page, puzzle.handle("line"), 75, -75)
    expect(puzzle.output).to_contain_text("4 of 4 points right")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_first_demo_is_on_the_first_screen(new_page, lesson, screen):
    page = new_page(**SCREENS[screen])
    page.goto(lesson.url)
    expect(Cell(page, "fruit-pass").output.locator("svg:visible")).to_be_in_viewport(ratio=0.95)


# What is inked counts, and not the blank margins of a picture.
_MEASURES = """() => [...document.querySelectorAll("[data-kind=demo]")].map((cell) => {
  const visible = (selector) =>
    [...cell.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const boxes = (selector) => visible(selector).map((e) => e.getBoundingClientRect());
  const reach = (all, from, to) =>
    Math.max(...all.map((b) => b[to])) - Math.min(...all.map((b) => b[from]));
  const type = (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return {
    name: cell.dataset.cell,
    span: reach(boxes("[data-output] svg > *"), "left", "right") / cell.offsetWidth,
    smallest: Math.min(...visible("[data-output] svg text").map(type)),
    screens: reach(boxes("[data-control], [data-output]"), "top", "bottom")
      / (innerHeight - document.querySelector("header").offsetHeight),
  };
})"""


@pytest.mark.parametrize("screen", SCREENS)
def test_every_demo_fills_its_column_is_legible_and_fits_the_screen(new_page, lesson, screen):
    page, demos = new_page(**SCREENS[screen]), []
    for address in pages_with_cells(lesson.folder):
        if not address.startswith("manual/"):
            page.goto(lesson.url + address)
            open_folds(page)
            demos += page.evaluate(_MEASURES)
    assert len(demos) > 25
    least_span = 0.85 if screen == "laptop" else 0
    assert [
        demo
        for demo in demos
        if 0 < demo["span"] < least_span or demo["smallest"] < 11 or demo["screens"] > 1
    ] == []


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
        assert f"It reads {digit}:" in cell.wait().text
