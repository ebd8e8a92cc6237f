"""The lesson in stock Firefox."""

import pytest

from tests.support.firefox import launch_firefox
from tests.support.lesson import SECTIONS

pytestmark = pytest.mark.firefox

SCRATCH = '[data-cell="scratch"]'
_CELLS_WITHOUT_PLOTS = """[...document.querySelectorAll("[data-cell]")]
  .filter((cell) => !cell.querySelector("[data-output] img")).map((cell) => cell.dataset.cell)"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


def run(tab, cell):
    tab.click(f"{cell} [data-action=run]")
    tab.wait_for(f"{cell}:is([data-state=done], [data-state=error])")
    return tab.text(f"{cell} [data-output]")


@pytest.mark.parametrize("address", ["", *SECTIONS])
def test_live_text_equals_stored_text(tab, lesson, address):
    tab.goto(lesson.url + address)
    cells = [f'[data-cell="{name}"]' for name in tab.evaluate(_CELLS_WITHOUT_PLOTS)]
    stored = {cell: tab.text(f"{cell} [data-output]") for cell in cells}
    assert cells
    assert {cell: run(tab, cell) for cell in cells} == stored


def test_a_demo_redraws(tab, lesson):
    tab.goto(lesson.url)
    tab.click('[data-cell="fruit-pass"] [data-action=preset]:last-child')
    tab.wait_for('[data-cell="fruit-pass"][data-state=done]')
    assert "74.3%" in tab.text('[data-cell="fruit-pass"] [data-output]')


def test_a_plot_shows(tab, lesson, needs_matplotlib):
    tab.goto(lesson.url + "playground/")
    tab.retype(f"{SCRATCH} [role=textbox]", "import matplotlib.pyplot as plt; plt.plot([1, 3, 2]);")
    assert run(tab, SCRATCH) == ""
    image = f"document.querySelector('{SCRATCH} [data-output] img')"
    assert tab.evaluate(f"{image}.decode().then(() => {image}.naturalWidth)") > 300


def test_stop_ends_an_endless_loop(tab, lesson):
    tab.goto(lesson.url + "playground/")
    tab.retype(f"{SCRATCH} [role=textbox]", "print('so far'); sum(iter(int, 1))")
    tab.click(f"{SCRATCH} [data-action=run]")
    tab.wait_for(f"{SCRATCH} [data-output] pre")
    tab.click(f"{SCRATCH} [data-action=stop]")
    tab.wait_for(f"{SCRATCH}[data-state=stopped]")
    assert tab.text(f"{SCRATCH} [data-output]") == "so far\n"
    tab.retype(f"{SCRATCH} [role=textbox]", "6 * 7")
    assert run(tab, SCRATCH) == "42\n"
