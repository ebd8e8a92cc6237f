import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell

RIGHT = "def my_relu(z):\n    return z * (z > 0)"


@pytest.fixture
def exercise(cell):
    return Cell(cell.page, "relu")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return z.clip(0)", "Correct. Your code passed all 2 checks."),
        ("return [[max(n, 0) for n in row] for row in z]", "Correct."),
        ("import numpy as np\n    return np.minimum(z, 0)", "This keeps the negative numbers."),
        ("return z.clip(None, 0)", "It should be z.clip(0, None)"),
        ("return z.clip(0).round(6)", "1 of 2 checks passed"),
        ("print(z.clip(0))", "prints the result"),
        ("z.clip(0)", "but doesn't return it"),
        ("return z.clip(0).T", "with no .T"),
        ("return z.clip(0) ** 2 / z.clip(0)", "[[nan, 0.5, 3]]"),
        ("return 1 / (z - z)", "[[inf, inf, inf]]"),
        ("return 10.0 ** 400", "overflowed"),
        ("return max(z[0], 0)", "ValueError, on line 2"),
    ],
)
def test_the_verdict_names_the_cause(exercise, body, words):
    text = exercise.run(f"def my_relu(z):\n    {body}", "Check")
    assert words in text
    assert text.startswith("Correct." if "Correct." in words else "Not yet.")


def test_the_line_at_fault_is_marked_and_a_phone_never_scrolls_sideways(visit):
    page = visit(viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)
    exercise = Cell(page, "relu")
    code = (
        "import numpy as np\ndef my_relu(z):\n    wide = np.ones((9, "
        "9)) / 7e-20\n    return np.max(z, 0)"
    )
    assert "np.maximum" in exercise.run(code, "Check")
    expect(exercise.root.locator(".lc-error-line")).to_contain_text("np.max")
    expect(exercise.output.locator(".lc-trace")).to_contain_text("shape (9, 9)")
    expect(exercise.output.locator("ins")).to_be_hidden()
    exercise.output.get_by_text("Show a change that passes").tap()
    expect(exercise.output.locator("ins")).to_have_text("return np.maximum(z, 0)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_run_tries_the_function_on_an_example(exercise):
    assert "Result[[0, 0.5, 3]]" in exercise.run(RIGHT)


def test_a_name_from_the_last_check_does_not_pass(exercise):
    assert exercise.run(RIGHT, "Check").startswith("Correct.")
    assert "You have myrelu" in exercise.run(RIGHT.replace("_", ""), "Check")


def test_a_verdict_goes_with_the_first_keystroke(exercise):
    assert exercise.run(RIGHT, "Check").startswith("Correct.")
    exercise.editor.press("End")
    exercise.editor.press("2")
    assert exercise.text == ""


def test_a_verdict_on_code_edited_meanwhile_is_never_shown(cell, exercise):
    cell.type("input('hold')").press("Run")
    exercise.type(RIGHT).press("Check").wait("waiting")
    exercise.type("my_relu = None")
    exercise.output.evaluate(
        "area => new MutationObserver(() => area.seen += area.textContent)"
        ".observe(Object.assign(area, {seen: ''}),"
        "{childList: true, subtree: true, characterData: true})"
    )
    cell.root.get_by_label("hold").press("Enter")
    exercise.wait("done")
    expect(exercise.output).to_have_js_property("seen", "")


def test_stop_ends_a_check_that_never_would(exercise):
    exercise.run(RIGHT, "Check")
    exercise.type("def my_relu(z):\n    for _ in iter(int, 1):\n        print(z)").press("Check")
    assert exercise.wait("running").press("Stop").wait("stopped").text == ""
