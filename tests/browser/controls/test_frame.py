"""What stands around a demo's picture: its buttons, its status and full screen."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell

LOOP = """\
import time
class Tall:
    def _repr_svg_(self):
        return '<svg width="100" height="260"></svg>'
while True:
    display(Tall())
    time.sleep(0.01)"""


def buttons(demo):
    shown = demo.root.locator(".lc-toolbar").get_by_role("button").all()
    return [button.get_attribute("aria-label") or button.text_content() for button in shown]


def test_buttons_wait_with_the_code_until_the_picture_needs_one(demos):
    demo = Cell(demos, "range")
    assert buttons(demo) == ["Full screen"]
    expect(demo.root.get_by_text("Stored output")).to_be_visible()
    expect(demo.editor).to_be_hidden()
    assert buttons(demo.unfold()) == ["Run", "Reset", "Copy", "Share", "Full screen"]
    demo.type("1").root.get_by_text("See and edit the code").click()
    assert buttons(demo) == ["Run", "Full screen"]
    demo.press("Reset")


def test_stop_stays_near_a_demo_that_displays_for_ever(demos):
    demo = Cell(demos, "range").type(LOOP).press("Run")
    expect(demo.output).to_contain_text("Pictures left out")
    assert demo.output.bounding_box()["height"] < demos.viewport_size["height"]
    expect(demo.button("Stop")).to_be_in_viewport()
    demo.press("Stop").wait("stopped").press("Reset")


@pytest.mark.parametrize("script", ["", "delete Element.prototype.requestFullscreen"])
def test_a_demo_fills_the_screen_with_or_without_the_browsers_help(demos, script):
    demos.evaluate(script)
    demo = Cell(demos, "handles")
    demo.run()
    demo.button("Full screen").scroll_into_view_if_needed()
    top = demos.evaluate("scrollY")
    demo.press("Full screen")
    assert demo.root.bounding_box() == {"x": 0, "y": 0, **demos.viewport_size}
    demos.wait_for_function(f"Boolean(document.fullscreenElement) === {str(not script).lower()}")
    room = demo.output.evaluate("area => area.clientWidth")
    expect(demo.output.locator("svg")).to_have_attribute("aria-label", f"At {room}")
    for part in (demo.output.locator("svg"), demo.field("x"), demo.button("Full screen")):
        expect(part).to_be_in_viewport(ratio=0.99)
    behind = Cell(demos, "range").field("n")
    assert behind.evaluate("input => Boolean(input.closest('[inert]'))")
    demos.keyboard.press("Escape")
    expect(demo.button("Full screen")).to_have_attribute("aria-pressed", "false")
    expect(demos.locator("[inert]")).to_have_count(0)
    assert demos.evaluate("scrollY") == top


def test_a_resize_redraws_the_authors_code_and_only_scales_an_edit(demos):
    demo = Cell(demos, "handles")
    picture = demo.output.locator("svg")
    demo.run()
    demos.set_viewport_size({"width": 390, "height": 800})
    narrow = demo.output.evaluate("area => area.clientWidth")
    expect(picture).to_have_attribute("aria-label", f"At {narrow}")
    demo.run(
        "class Wide:\n    def _repr_svg_at_(self, width):\n"
        '        return f\'<svg viewBox="0 0 9 1" aria-label="Edited at {width}"></svg>\'\nWide()'
    )
    witness = Cell(demos, "range")
    demos.set_viewport_size({"width": 320, "height": 800})
    demos.wait_for_timeout(500)  # longer than a redraw waits for the window to settle
    witness.run()
    expect(picture).to_have_attribute("aria-label", f"Edited at {narrow}")
    assert picture.bounding_box()["width"] == demo.output.evaluate("area => area.clientWidth")
