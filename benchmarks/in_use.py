"""Check, completion, opening a table and training, in the page: the first time, and later."""

import time

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.rig import fresh_profile, spread, table, watch_for
from tests.support.lesson import open_folds
from tests.support.reader import Cell
from tests.support.server import Host

_MLP = "import numpy as np\ndef mlp(X, W1, b1, W2, b2):\n    H = np.maximum(X @ W1.T + b1, 0)\n    "
_ANSWERS = {
    "Check, right": "return H @ W2.T + b2",
    "Check, one slip": "return H @ W2.T - b2",
    "Check, beyond repair": "for h in H:\n        H = np.sort(H) * len(h) - 1\n    return [H, b2]",
}


def main(settings):
    rounds, rows = range(settings.rounds + 1), {}
    with (
        sync_playwright() as playwright,
        Host(settings.site) as host,
        fresh_profile(playwright) as context,
    ):
        page = context.new_page()
        page.goto(host.url + "layer/")
        open_folds(page)
        cell = Cell(page, "batch-mlp")
        cell.run("1")
        page.wait_for_timeout(8000)  # the spare worker and the offline copy
        for name, code in _ANSWERS.items():
            rows[name] = [_run(cell.type(f"{_MLP}{code}  # {n}"), "Check") for n in rounds]
        for name, start in [("np.", "import numpy as np"), ("ax.", _FIGURE)]:
            rows[f"completing {name}"] = [_complete(cell, f"{start}\n{name}s") for _ in rounds]

        page.goto(host.url + "your-own/")
        opening, training = Cell(page, "open-table"), Cell(page, "train-table")
        opening.run()
        for size in (10_000, 100_000):
            pairs = [(_open(opening, size + n), _run(training, "Run")) for n in rounds[:3]]
            for index, name in enumerate(["opening", "training on"]):
                rows[f"{name} {size:,} rows of 20"] = [pair[index] for pair in pairs]

        page.goto(host.url + "playground/")
        playground = Cell(page, "network-builder")
        playground.run()
        playground.output.scroll_into_view_if_needed()
        rates = [playground.root.evaluate(_PLAY) for _ in range(3)]
    print(f"The Playground plays {spread(rates)} pictures a second.\n")
    table(
        ["ms", "the first time", "later"],
        [[name, f"{first:,.0f}", spread(later)] for name, (first, *later) in rows.items()],
    )


_FIGURE = "import matplotlib.pyplot as plt\nfig, ax = plt.subplots()"
# On the page's clock, from the click to the end of the run.
_RUN = """(button) => new Promise((resolve) => {
  const [cell, start] = [button.closest("[data-cell]"), performance.now()];
  new MutationObserver((_, observer) => {
    if (!["done", "error"].includes(cell.dataset.state)) return;
    observer.disconnect();
    resolve(performance.now() - start);
  }).observe(cell, { attributeFilter: ["data-state"] });
  button.click();
})"""

_PLAY = """async (cell) => {
  const play = cell.querySelector("[data-action=play]");
  const steps = cell.querySelector("[data-control=stepper] [type=range]");
  const before = steps.valueAsNumber;
  play.click();
  await new Promise((resolve) => setTimeout(resolve, 4000));
  play.click();
  return (steps.valueAsNumber - before) / 4;
}"""


def _run(cell, button):
    milliseconds = cell.button(button).evaluate(_RUN)
    assert cell.state == "done", cell.text
    return milliseconds


def _complete(cell, code):
    cell.type(code).page.keyboard.press("Escape")
    start = time.perf_counter()
    cell.page.keyboard.type("e")
    cell.page.wait_for_function("document.querySelector('.cm-tooltip-autocomplete li')")
    return (time.perf_counter() - start) * 1000


def _open(cell, rows):
    X = np.random.default_rng(rows).normal(size=(rows, 20)).round(5)
    lines = (f"{','.join(map(str, x))},{'ab'[x[0] * x[1] > 0]}" for x in X.tolist())
    text = "\n".join([",".join(f"x{i}" for i in range(21)), *lines])
    file = {"name": f"{rows}.csv", "mimeType": "text/csv", "buffer": text.encode()}
    cell.page.evaluate("addEventListener('change', (e) => window.chosen = e.timeStamp, true)")
    appeared = watch_for(cell.page, "#cell-open-table [data-output]", f"{rows:,} rows")
    cell.field("your table").set_input_files(file)
    milliseconds = appeared() - cell.page.evaluate("chosen")
    cell.wait("done")
    return milliseconds
