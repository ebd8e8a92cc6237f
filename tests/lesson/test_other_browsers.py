"""The lesson in stock Firefox, and in WebKit, which is Safari's engine."""

import pytest

from tests.support.firefox import launch_firefox
from tests.support.lesson import SECTIONS
from tests.support.tab import ENTER, RIGHT
from tests.support.webkit import launch_webkit

FIREFOX = pytest.param(launch_firefox, marks=pytest.mark.firefox, id="Firefox")
WEBKIT = pytest.param(launch_webkit, marks=pytest.mark.webkit, id="WebKit")

SCRATCH = '[data-cell="scratch"]'
_CELLS_WITHOUT_PLOTS = """[...document.querySelectorAll("[data-cell]")]
  .filter((cell) => !cell.querySelector("[data-output] img")).map((cell) => cell.dataset.cell)"""


@pytest.fixture(scope="module", params=[FIREFOX, WEBKIT])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


def press(tab, cell, action):
    tab.evaluate(f"document.querySelector('{cell} .lc-fold')?.setAttribute('open', '')")
    tab.click(f"{cell} [data-action={action}]")


def output_of(tab, cell):
    tab.wait_for(f"{cell}:is([data-state=done], [data-state=error])")
    return tab.text(f"{cell} [data-output]")


def run(tab, cell, code=None):
    if code:
        tab.retype(f"{cell} [role=textbox]", code)
    press(tab, cell, "run")
    return output_of(tab, cell)


def shown(tab, cell):
    """Its printed text, and what each picture says of itself, which is the same at any width."""
    return tab.evaluate(f"""[...new Set([...document.querySelectorAll(
      '{cell} [data-output] :is(pre, .lc-picture > svg, .lc-picture > * > svg)'
    )].map((part) => part.getAttribute("aria-label") ?? part.textContent))]""")


@pytest.mark.parametrize("address", ["", *SECTIONS])
def test_live_output_equals_stored_output(tab, lesson, address):
    tab.goto(lesson.url + address)
    cells = [f'[data-cell="{name}"]' for name in tab.evaluate(_CELLS_WITHOUT_PLOTS)]
    stored = {cell: shown(tab, cell) for cell in cells}
    assert any(stored.values())
    for cell in cells:
        run(tab, cell)
    assert {cell: shown(tab, cell) for cell in cells} == stored


def test_python_resumes_its_snapshot(tab, lesson):
    tab.goto(lesson.url + "playground/")
    assert run(tab, SCRATCH, "import numpy as np; int(np.prod([2**20, 2**20]))") == f"{2**40}\n"
    marks = "performance.getEntriesByName('livecells:ready')[0].detail"
    assert "from nothing" not in tab.evaluate(marks)


def test_a_plot_shows(tab, lesson, needs_matplotlib):
    tab.goto(lesson.url + "playground/")
    assert run(tab, SCRATCH, "import matplotlib.pyplot as plt; plt.plot([1, 3, 2]);") == ""
    image = f"document.querySelector('{SCRATCH} [data-output] img')"
    assert tab.evaluate(f"{image}.decode().then(() => {image}.naturalWidth)") > 300


def test_stop_ends_an_endless_loop(tab, lesson):
    tab.goto(lesson.url + "playground/")
    tab.retype(f"{SCRATCH} [role=textbox]", "print('so far'); sum(iter(int, 1))")
    press(tab, SCRATCH, "run")
    tab.wait_until(f"document.querySelector('{SCRATCH} [data-output]').textContent == 'so far\\n'")
    press(tab, SCRATCH, "stop")
    tab.wait_for(f"{SCRATCH}[data-state=stopped]")
    assert tab.text(f"{SCRATCH} [data-output]") == "so far\n"
    assert run(tab, SCRATCH, "6 * 7") == "42\n"


def test_typing_indents_runs_by_keyboard_and_is_saved(tab, lesson):
    tab.goto(lesson.url + "playground/")
    tab.retype(f"{SCRATCH} [role=textbox]", f"for n in 'sp/f':{ENTER}print(n, end='.')")
    tab.type(ENTER, control=True)
    assert output_of(tab, SCRATCH) == "s.p./.f."
    tab.goto(lesson.url + "summary/")
    tab.goto(lesson.url + "playground/")
    tab.wait_for(f"{SCRATCH}[data-stale] [role=textbox]")
    assert run(tab, SCRATCH) == "s.p./.f."


def test_controls_redraw_and_are_saved(tab, lesson):
    def wait_for_text(text):
        area = f"document.querySelector('{SCRATCH} [data-output]')"
        tab.wait_until(f"{area}.textContent.trim() == '{text}'")

    tab.goto(lesson.url + "playground/")
    code = "from livecells.controls import *; print(slider('n', 0, 10, 5), toggle('on'))"
    assert run(tab, SCRATCH, code) == "5 False\n"
    tab.click(f"{SCRATCH} input[type=checkbox]")
    wait_for_text("5 True")
    tab.click(f"{SCRATCH} input[type=range]")
    tab.type(RIGHT * 2)
    wait_for_text("7 True")
    tab.goto(lesson.url + "summary/")
    tab.goto(lesson.url + "playground/")
    tab.wait_for(f"{SCRATCH}[data-stale] [role=textbox]")
    assert run(tab, SCRATCH) == "7 True\n"


def test_a_preset_and_a_handle_redraw_a_picture(tab, lesson):
    tab.goto(lesson.url)
    fruit = '[data-cell="fruit-pass"]'
    tab.click(f"{fruit} [data-action=preset]:last-child")
    assert "74.3%" in output_of(tab, fruit)

    tab.goto(lesson.url + "neuron/")
    demo = '[data-cell="drag-neuron"]'
    before = run(tab, demo)
    tab.click(f"{demo} [data-drag]", drag=40)
    area = f"document.querySelector('{demo} [data-output]')"
    tab.wait_until(f"{area}.textContent != {before!r}")
    assert "Traceback" not in output_of(tab, demo)


@pytest.mark.parametrize("tab", [FIREFOX], indirect=True)
def test_the_lesson_runs_offline_after_one_run(tab, lesson):
    lesson.max_age = 0
    tab.goto(lesson.url + "playground/")
    assert run(tab, SCRATCH, "6 * 7") == "42\n"
    tab.wait_until("!!navigator.serviceWorker.controller")
    lesson.refuse = lambda path: True
    tab.goto(lesson.url + "neuron/")
    cell = '[data-cell="by-hand"]'
    assert run(tab, cell, "import numpy as np; print(np.linalg.inv([[2]]))") == "[[0.5]]\n"
