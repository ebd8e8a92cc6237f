"""Each kind of control, by mouse, touch and keyboard."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell


@pytest.fixture
def demo(demos_page):
    return Cell(demos_page, "every").press("Reset")


def values(demo):
    return json.loads(demo.wait("done").text)


def point(locator, x, y):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}


@pytest.mark.parametrize(
    ("label", "typed", "value"),
    [
        ("x", "0,25", 0.25),
        ("x", "−1.5", -1.5),
        ("x", " .125 ", 0.125),
        ("x", "99", 2),
        ("x", "-1e9", -2),
        ("n", "6.7", 7),
        ("step", "2", 2),
    ],
)
def test_a_typed_value_is_read_and_fitted(demo, label, typed, value):
    box = demo.field(f"Value of {label}")
    box.select_text()
    box.press_sequentially(typed + "\n")
    assert values(demo)[label] == value
    expect(box).to_have_value(str(value))
    expect(box).to_be_focused()
    assert float(demo.field(label).input_value()) == pytest.approx(value, abs=0.051)


@pytest.mark.parametrize("junk", ["", "abc", "1..2", "NaN", "1e999"])
@pytest.mark.parametrize("label", ["Value of x", "W, row 1, column 2"])
def test_junk_is_explained_and_changes_nothing(demo, label, junk):
    box = demo.field(label)
    box.fill("1")
    before = values(demo)
    box.fill(junk)
    box.press("Enter")
    assert "Type one number" in box.evaluate("box => box.validationMessage")
    assert json.loads(demo.run()) == before
    box.fill("2")
    assert values(demo) != before
    expect(box).to_have_js_property("validationMessage", "")


@pytest.mark.parametrize(
    ("label", "key", "name", "value"),
    [
        ("x", "ArrowRight", "x", 0.6),
        ("x", "Home", "x", -2),
        ("n", "End", "n", 10),
        ("Value of x", "ArrowDown", "x", 0.4),
        ("Forward: step", "Enter", "step", 1),
        ("small", "ArrowRight", "size", 16),
        ("day", "ArrowDown", "day", 2),
        ("on", "Space", "on", True),
        ("W, row 2, column 1", "ArrowUp", "W", [[1, 0], [0.5, 2]]),
    ],
)
def test_the_keyboard_moves_each_kind(demo, label, key, name, value):
    demo.field(label).press(key)
    assert values(demo)[name] == value
    expect(demo.root.locator(".lc-controls :focus")).to_have_count(1)


@pytest.mark.parametrize("press", ["click", "tap"])
def test_a_pointer_moves_each_kind(demo, press):
    for label in ("Forward: step", "Forward: step", "Back: step", "large", "on"):
        getattr(demo.field(label), press)()
    getattr(demo.field("x"), press)(position={"x": 1, "y": 10})
    moved = values(demo)
    assert [moved[name] for name in ("step", "size", "on", "x")] == [1, 16, True, -2]


def test_a_preset_sets_each_kind_and_shows_while_it_holds(demo):
    assert values(demo.press("far")) == {
        **{"x": -1.5, "n": 9, "step": 2, "size": 16, "day": 5, "on": True},
        **{"W": [[5, 6], [7, 8]], "sheet": [[[0.25, 0.25], [0.75, 0.5]]]},
    }
    for label, shown in {"x": "-1.5", "day": "5", "W, row 2, column 1": "7"}.items():
        expect(demo.field(label)).to_have_value(shown)
    for label in ("large", "on"):
        expect(demo.field(label)).to_be_checked()
    expect(demo.button("far")).to_have_attribute("aria-pressed", "true")
    demo.field("on").click()
    expect(demo.button("far")).to_have_attribute("aria-pressed", "false")


def test_play_steps_to_the_end_and_then_starts_again(demo):
    demo.run()
    demo.output.evaluate(
        "area => { window.steps = [];"
        'new MutationObserver(() => steps.push(/step": (.)/.exec(area.textContent)?.[1]))'
        ".observe(area, {childList: true, subtree: true, characterData: true}) }"
    )
    for steps in ("123", "1230123"):
        demo.press("Play: step")
        demo.page.wait_for_function(
            f"steps.filter((n, i) => n !== steps[i - 1]).join('') === '{steps}'"
        )
        expect(demo.button("Play: step")).to_be_visible()


def test_the_pad_takes_a_mouse_a_finger_and_keys(demo):
    page, pad = demo.page, demo.root.get_by_role("application")
    page.mouse.move(**point(pad, 0.2, 0.2))
    page.mouse.down()
    page.mouse.move(**point(pad, 1.3, 0.5))
    page.mouse.up()
    touch = page.context.new_cdp_session(page)
    for kind, ys in [("touchStart", [0.1]), ("touchMove", [0.9]), ("touchEnd", [])]:
        points = [point(pad, 0.5, y) for y in ys]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(pad).not_to_contain_class("lc-pen-down")
    for key in ("ArrowUp", "Space", "ArrowLeft", "Space", "ArrowUp"):
        pad.press(key)
    drawn = [n for stroke in values(demo)["sheet"] for n in (*stroke[0], *stroke[-1])]
    wanted = [0.2, 0.2, 1, 0.5, 0.5, 0.1, 0.5, 0.9, 0.5, 0.82, 0.42, 0.82]
    assert drawn == pytest.approx(wanted, abs=0.01)
    assert values(demo.press("Clear"))["sheet"] == []


def test_a_download_holds_the_latest_text(demo):
    demo.field("x").press("End")
    with demo.wait("done").page.expect_download() as saved:
        demo.press("Save")
    assert saved.value.path().read_bytes().decode() == "x = 2.0\r\n<b>σ</b> 🙂"
    assert saved.value.suggested_filename.startswith("σ")


def test_a_fast_drag_ends_on_its_last_value_with_no_flicker_or_jump(demos_page):
    curve, mouse = Cell(demos_page, "curve"), demos_page.mouse
    track = curve.field("height")
    curve.run()
    curve.output.evaluate(
        "area => { window.heights = []; new MutationObserver(() =>"
        "heights.push(area.querySelector('svg') ? area.offsetHeight : 0))"
        ".observe(area, {childList: true, subtree: true, characterData: true}) }"
    )
    mouse.move(**point(track, 0.5, 0.5))
    mouse.down()
    for x in (1.1, -0.1):
        mouse.move(**point(track, x, 0.5), steps=20)
    mouse.up()
    assert curve.wait("done").text == "0"
    heights = demos_page.evaluate("heights")
    assert heights == sorted(heights) and heights[0] > 0


@pytest.mark.parametrize("script", ["cells", "worker"])
def test_a_move_made_before_a_script_arrives_is_kept(new_page, cells_host, script):
    page, held = new_page(service_workers="block"), []
    page.context.route(f"**/livecells/{script}.*.js", lambda route: held.append(route), times=1)
    page.goto(cells_host.url + "demos/", wait_until="commit")
    demo = Cell(page, "every")
    demo.field("x").press("End")
    demo.field("day").select_option("4")
    demo.field("W, row 1, column 1").fill("−3")
    demo.field("W, row 2, column 2").fill("4")
    demo.field("Value of n").fill("8")
    for label in ("large", "on", "Forward: step"):
        demo.field(label).click()
    held[0].continue_()
    assert values(demo) == {
        **{"x": 2, "n": 8, "step": 1, "size": 16, "day": 4, "on": True},
        **{"W": [[-3, 0], [0, 4]], "sheet": []},
    }
