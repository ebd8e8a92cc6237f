"""Parts of a picture, by mouse, finger and keyboard; and the width that it is drawn for."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell
from tests.support.sites import ROOT


@pytest.fixture
def demo(demos):
    demos.set_viewport_size({"width": 1280, "height": 900})
    return Cell(demos, "handles").press("Reset")


def values(demo):
    return json.loads(demo.wait("done").output.locator("pre").text_content())


def place(demo, name, x=0.5, y=0.5):
    """Where a handle is, and how many pixels one of the picture's units takes."""
    handle = demo.handle(name)
    handle.evaluate("handle => handle.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, scale = handle.bounding_box(), handle.evaluate("handle => handle.getScreenCTM().a")
    return box["x"] + x * box["width"], box["y"] + y * box["height"], scale


def drag(demo, name, right, down):
    x, y, scale = place(demo, name)
    demo.page.mouse.move(x, y)
    demo.page.mouse.down()
    for share in (0.5, 1):  # the picture is redrawn in between
        demo.page.mouse.move(x + right * scale * share, y + down * scale * share)
        demo.wait("done")
    demo.page.mouse.up()


def swipe(demo, name, right, down):
    """How far the page scrolled."""
    x, y, scale = place(demo, name)
    top, touch = demo.page.evaluate("scrollY"), demo.page.context.new_cdp_session(demo.page)
    for n in range(6):
        point = {"x": x + right * scale * n / 5, "y": y + down * scale * n / 5}
        kind = "touchMove" if n else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return demo.page.evaluate("scrollY") - top


def test_a_mouse_drags_in_steps_and_in_range_from_stored_output_on(demo):
    assert demo.state == "stored"
    drag(demo, "across", 16, 30)
    assert values(demo)["x"] == 0.3
    expect(demo.field("Value of x")).to_have_value("0.3")
    expect(demo.handle("across")).to_have_attribute("aria-valuenow", "0.3")
    drag(demo, "across", -120, 0)
    assert values(demo)["x"] == -1
    drag(demo, "both", 21, -30)
    assert values(demo).items() >= {"y": 8, "W": [[1, 2], [4, 4]], "unit": "a: b"}.items()


@pytest.mark.parametrize("press", ["click", "tap"])
def test_a_press_sets_any_value(demo, press):
    for name, value in [("dot 3", [3]), ("broken", [3]), ("none", None), ("both", "a: b")]:
        getattr(demo.handle(name), press)()
        assert values(demo)["unit"] == value
    for x, y, index in [(0.6, 0.7, 6), (0.9, 0.7, 6), (0.3, 0.2, 1)]:
        pointer = demo.page.mouse if press == "click" else demo.page.touchscreen
        getattr(pointer, press)(*place(demo, "squares", x, y)[:2])
        assert values(demo)["unit"] == index


def test_a_press_made_before_the_script_arrives_is_kept(new_page, controls_host):
    page, held = new_page(service_workers="block"), []
    page.context.route("**/livecells/cells.*.js", lambda route: held.append(route), times=1)
    page.goto(controls_host.url, wait_until="commit")
    demo = Cell(page, "handles")
    demo.handle("dot 4").click()
    held[0].continue_()
    assert values(demo)["unit"] == [4]


def test_the_keyboard_keeps_its_place_through_redraws(demo):
    keyboard = demo.page.keyboard
    demo.handle("across").focus()
    for key, x in [("ArrowRight", 0.1), ("ArrowUp", 0.2), ("Shift+ArrowLeft", -0.8)]:
        keyboard.press(key)
        assert values(demo)["x"] == x
    for key in ("Tab", "Enter", "ArrowUp", "ArrowLeft"):
        keyboard.press(key)
        demo.wait("done")
    assert values(demo).items() >= {"y": 6, "W": [[1, 2], [2.5, 4]], "unit": "a: b"}.items()
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"):
        keyboard.press(key)
        demo.wait("done")
    assert values(demo)["unit"] == 5
    demo.handle("broken").focus()
    for key in ("End", "ArrowLeft", "Space"):
        keyboard.press(key)
    assert values(demo)["unit"] == [13]
    expect(demo.handle("dot 13")).to_be_focused()
    expect(demo.output.locator("[role=button][tabindex='0']")).to_have_count(1)


def test_text_and_folded_controls(demo):
    assert values(demo.press("Run"))["words"] == "\nhello"
    expect(demo.field("words")).to_have_value("\nhello")
    demo.field("words").fill("🙂<b>σ</b>")
    assert values(demo)["words"] == "🙂<b>σ</b"
    expect(demo.root.get_by_text("Only the first 8 characters")).to_be_visible()
    expect(demo.field("y")).to_be_hidden()
    demo.press("More").field("y").press("End")
    assert values(demo)["y"] == 10
    expect(demo.press("More").field("y")).to_be_hidden()


def test_a_picture_fits_its_width_stored_and_live(demo):
    picture = demo.output.locator("svg:visible")
    for width, stored in [(390, 340), (1280, 800)]:
        demo.page.set_viewport_size({"width": width, "height": 900})
        expect(picture).to_have_attribute("aria-label", f"At {stored}")
        room = demo.output.evaluate("area => area.clientWidth")
        assert picture.bounding_box()["width"] == pytest.approx(room, abs=1)
    demo.run()
    expect(picture).to_have_attribute("aria-label", f"At {room}")


def test_axe_finds_nothing_stored_or_live(demo):
    demo.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    check = """async () => {
      const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      const {violations} = await axe.run(".lc-controls, .lc-output", {runOnly: tags});
      return violations.flatMap(({nodes}) => nodes.map((node) => node.html + node.failureSummary));
    }"""
    assert demo.page.evaluate(check) == []
    demo.handle("dot 1").click()
    assert demo.wait("done").page.evaluate(check) == []


def test_a_finger_drags_a_handle_and_scrolls_everywhere_else(demo):
    demo.page.set_viewport_size({"width": 390, "height": 600})
    assert swipe(demo, "across", 40, 5) == 0
    assert values(demo)["x"] == 0.8
    assert swipe(demo, "both", 0, -40) == 0
    before = values(demo)
    assert before["y"] == 9
    for name in ("across", "dot 2", "squares"):
        assert swipe(demo, name, 0, -60) > 0
        assert values(demo) == before
