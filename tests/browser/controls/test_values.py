"""What the reader set is kept, and what they take away belongs to it."""

import pytest
from playwright.sync_api import expect

from tests.browser.controls.conftest import RANGE
from tests.support.reader import Cell


@pytest.fixture
def demo(demos):
    return Cell(demos, "range").press("Reset")


def test_a_value_in_an_edited_range_survives_a_reload_and_more_edits(demo):
    wider = RANGE.replace("1, 10, 3", "1, 100, 50")
    assert demo.run(wider) == "50 0\n"
    demo.field("Value of n").fill("80")
    assert demo.wait("done").text == "80 0\n"
    for code, shown in [(None, 80), (wider + "  # a note", 80), (wider.replace("50", "60"), 60)]:
        demo.page.reload()
        expect(demo.field("Value of n")).to_have_value("80")
        assert demo.run(code) == f"{shown} 0\n"
        expect(demo.field("n")).to_have_value(str(shown))


@pytest.mark.parametrize(("moved_next", "text"), [("m", "5 1\n"), ("n", "9 0\n")])
def test_a_new_default_replaces_only_a_move_made_before_the_edit(demo, moved_next, text):
    demo.field("n").press("End")
    demo.wait("done").type(RANGE.replace("10, 3", "10, 5"))
    demo.field(moved_next).press("ArrowRight" if moved_next == "m" else "ArrowLeft")
    assert demo.wait("done").text == text


def test_a_pad_draws_on_top_of_its_example(demos):
    demo = Cell(demos, "saving").press("Reset")
    demo.root.get_by_role("application").press("Space")
    assert "[[(0.1, 0.1), (0.2, 0.2)], [(0.5, 0.18)]]" in demo.wait("done").text


def test_a_download_is_never_of_an_earlier_result(new_page, controls_host):
    page, held, saved = new_page(service_workers="block"), [], []
    page.on("download", lambda download: saved.append(download))
    page.context.route("**/livecells/worker.*.js", lambda route: held.append(route), times=1)
    page.goto(controls_host.url)
    demo = Cell(page, "saving")
    demo.editor.wait_for(state="attached")
    demo.field("n").press("End")
    expect(demo.press("Save").root.get_by_text("as soon as it is ready")).to_be_visible()
    with page.expect_download() as waited:
        held[0].continue_()
    assert waited.value.path().read_text() == "9"
    demo.field("n").press("ArrowLeft")
    demo.wait("error").press("Save")
    expect(demo.root.get_by_text("Nothing was saved")).to_be_visible()
    demo.field("n").press("Home")
    demo.wait("done").type("# an edit").press("Save")
    expect(demo.root.get_by_text("Nothing was saved")).to_be_visible()
    assert len(saved) == 1
