"""Stop, crashes, the queue of runs, and the workers behind them."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell

COUNT_WORKERS = """
window.workers = {alive: 0, most: 0};
window.Worker = class extends Worker {
  constructor(address, options) {
    super(address, options);
    if (/livecells/.test(address)) workers.most = Math.max(workers.most, ++workers.alive);
  }
  terminate() {
    super.terminate();
    workers.alive--;
  }
};
"""
ENDLESS = "print('begun')\nwhile True:\n    pass"


def begin(cell, code=ENDLESS):
    cell.type(code).press("Run")
    expect(cell.output).to_contain_text("begun")
    return cell


@pytest.mark.parametrize(
    "code",
    [
        ENDLESS,
        "for i in range(200):\n    print(i)\n" + ENDLESS,
        "import numpy as np\nx = np.ones((6000, 6000))\nprint('begun')\nx @ x",
        "import asyncio\nprint('begun')\nawait asyncio.Event().wait()",
    ],
    ids=["loop", "loop after many prints", "matrix product", "await"],
)
def test_stop_ends_a_run_and_keeps_its_output(cell, code):
    assert not cell.page.evaluate("crossOriginIsolated")
    assert begin(cell, code).press("Stop").wait("stopped").text.endswith("begun\n")
    assert cell.code == code


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import os\nos._exit(0)", "ended Python itself, with exit status 0"),
        ("import asyncio, os\nawait asyncio.sleep(0)\nos._exit(3)", "with exit status 3"),
        ("import os\nos.abort()", "A fresh Python has taken over"),
        ("import functools\ndef f():\n    functools.partial(f)()\nf()", "RecursionError"),
        (
            "import functools, sys\nsys.setrecursionlimit(10**6)\n"
            "def f():\n    functools.partial(f)()\nf()",
            "RecursionError",
        ),
    ],
)
def test_a_run_that_may_end_python_says_what_happened(cell, code, words):
    text = cell.run(f"print('before')\n{code}")
    assert text.startswith("before\n") and words in text
    assert ".py" not in text
    assert cell.state == "error"


def test_running_new_code_replaces_an_endless_run(cell):
    assert begin(cell).run("'new'") == "'new'\n"


def test_a_waiting_cell_says_why_and_runs_after_a_stop(cell):
    begin(cell)
    dropped, kept = Cell(cell.page, "b").press("Run"), Cell(cell.page, "c").press("Run")
    expect(kept.root).to_contain_text("Waiting for “a” to end")
    assert dropped.press("Stop").wait("stopped").text == "'b'\n"
    assert cell.state == "running"
    cell.press("Stop")
    assert kept.wait("done").text == "'c'\n"


def test_presses_before_python_is_ready_each_run_once_in_order(new_page, cells_host):
    page, held = new_page(service_workers="block"), []
    page.context.route("**/livecells/worker*.js", lambda route: held.append(route), times=1)
    page.goto(cells_host.url)
    cells = [Cell(page, name) for name in "cab"]
    for cell, name in zip(cells, "cab", strict=True):
        cell.type(f"open('log', 'a').write('{name}')\nprint(open('log').read())")
        assert cell.press("Run").press("Run").state == "waiting"
    held[0].continue_()
    assert [cell.wait("done").text for cell in cells] == ["c\n", "ca\n", "cab\n"]


def test_restarts_mend_python_and_leave_no_worker_behind(visit):
    page = visit(script=COUNT_WORKERS)
    cell = Cell(page, "a")
    cell.run("import numpy as np\nnp.linalg.norm = None")
    page.wait_for_function("workers.alive === 2")
    for _ in range(15):
        page.get_by_role("button", name="Restart Python").click()
    assert cell.run("import numpy as np\nprint(np.linalg.norm([3, 4]))") == "5.0\n"
    begin(cell).press("Stop")
    assert cell.run("1") == "1\n"
    page.wait_for_function("workers.alive === 2")
    assert page.evaluate("workers.most") == 2


def test_a_device_with_little_memory_keeps_no_spare(new_page, cells_host):
    page = new_page(service_workers="block")
    page.add_init_script(
        COUNT_WORKERS + "Object.defineProperty(navigator, 'deviceMemory', {value: 2})"
    )
    page.clock.install()
    page.goto(cells_host.url)
    cell = begin(Cell(page, "a")).press("Stop")
    assert cell.run("1") == "1\n"
    page.clock.fast_forward("01:00")
    assert page.evaluate("workers") == {"alive": 1, "most": 1}


def test_output_never_lands_in_another_pages_cell(visit):
    page = visit(script=COUNT_WORKERS)
    begin(Cell(page, "a"), "import time\nwhile True:\n    print('begun')\n    time.sleep(0.01)")
    page.evaluate("window.samePage = true")
    page.get_by_role("link", name="Other").first.click()
    expect(page.locator("h1")).to_have_text("Other")
    other = Cell(page, "a")
    assert (other.state, other.text) == ("stored", "another page\n")
    assert other.run() == "another page\n"
    assert page.evaluate("samePage && workers.most <= 2")
