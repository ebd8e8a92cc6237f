"""The language model's page, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell

pytestmark = pytest.mark.usefixtures("needs_model")


def test_the_model_comes_once_asked_for_and_then_reads_any_text(page, lesson):
    pieces = []
    page.context.on("request", lambda r: "/large." in r.url and pieces.append(r.url))
    page.goto(lesson.url + "language-model/")
    demo = Cell(page, "guess-next")
    expect(demo.output).to_contain_text("·York")
    assert "Monday" in Cell(page, "look-up-rows").run("print('Monday')")

    demo.field("text").fill("Thank you very")
    agree = demo.root.get_by_role("button", name="Download 15.8 MB")
    expect(agree).to_be_visible()
    assert not pieces
    agree.click()
    expect(demo.output).to_contain_text("·much")

    demo.handle("next-0").click()
    expect(demo.field("text")).to_have_value("Thank you very much")
    expect(demo.output).to_contain_text("4 tokens")
    for text, shown in [("", "⟨break⟩"), ("<b>🦊", "⟨a6⟩"), ("word " * 100, "41 tokens")]:
        demo.field("text").fill(text)
        expect(demo.output).to_contain_text(shown)
    expect(demo.root).to_contain_text("200")

    units = Cell(page, "see-units")
    units.handle("units").click(position={"x": 3, "y": 3})
    expect(units.output).to_contain_text("h₁ at each token")

    # Stop ends Python, and the next one finds the model without asking again.
    stuck = Cell(page, "look-up-rows").type("while True: pass").press("Run").wait("running")
    stuck.press("Stop").wait("stopped")
    Cell(page, "real-mlp").type(
        "from lesson_code import gelu\n"
        "def mlp(X, W1, b1, W2, b2): return gelu(X @ W1.T + b1) @ W2.T + b2"
    )
    assert Cell(page, "drive-the-model").run().startswith("[' much' 6")
