"""From moving a control to the new picture, for every demo. A frame is 16.7 ms."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.rig import fresh_profile, spread, table
from tests.support.lesson import LESSON, cell_ids
from tests.support.reader import Cell
from tests.support.server import Host

FRAME = 1000 / 60
_MOVES_A_ROUND = 8

# Moves the demo's controls in turn, each to a value that it was not at. The clock stops once the
# new output is in the page and laid out.
_MOVE = """async (cell, moves) => {
  const times = [];
  for (let move = 0; move < moves; move++) {
    const kinds = "[type=range], select, [type=radio]:not(:checked), [type=checkbox]";
    const inputs = cell.querySelectorAll(kinds);
    const input = inputs[move % inputs.length];
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
    const finished = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!["done", "error"].includes(cell.dataset.state)) return;
        observer.disconnect();
        cell.getBoundingClientRect();
        resolve(performance.now());
      });
      observer.observe(cell, { attributeFilter: ["data-state"] });
    });
    const start = performance.now();
    if (input.type === "range") {
      const before = input.value;
      input.value = +input.min + ((move * 0.618) % 1) * (input.max - input.min);
      if (input.value === before) input.value = before === input.max ? input.min : input.max;
    } else if (input.options) input.selectedIndex = (input.selectedIndex + 1) % input.length;
    else input.checked = !input.checked;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    times.push((await finished) - start);
    if (cell.dataset.state === "error") throw new Error(cell.textContent);
  }
  return times;
}"""
_WATCH_PAD = """(cell) => {
  window.times = [];
  let start;
  cell.addEventListener("pointermove", () => { start = performance.now(); }, true);
  new MutationObserver(() => {
    if (cell.dataset.state !== "done" || !start) return;
    cell.getBoundingClientRect();
    times.push(performance.now() - start);
  }).observe(cell, { attributeFilter: ["data-state"] });
}"""


def main(settings):
    rows = []
    moves = settings.rounds * _MOVES_A_ROUND
    with (
        sync_playwright() as playwright,
        Host(settings.site) as host,
        fresh_profile(playwright) as context,
    ):
        page = context.new_page()
        for address in (a for a in LESSON if a != "language-model/"):  # timed in its own part
            page.goto(host.url + address)
            demos = cell_ids(page, "[data-kind=demo]:has([data-control])")
            for number, name in enumerate(demos):
                cell = Cell(page, name)
                cell.run()
                if number == 0:
                    page.wait_for_timeout(4000)  # the spare worker and the offline copy
                times = _draw(cell, moves) if cell.root.locator(".lc-pad").count() else None
                times = times or cell.root.evaluate(_MOVE, moves)
                frames = statistics.median(times) / FRAME
                rows.append([f"{address}#{name}", spread(times), f"{frames:.2f}"])
    table(["demo", f"ms, median of {moves}", "frames"], rows)


def _draw(cell, moves):
    pad = cell.root.locator(".lc-pad")
    pad.scroll_into_view_if_needed()
    box, mouse = pad.bounding_box(), cell.page.mouse
    mouse.move(box["x"] + 10, box["y"] + 10)
    mouse.down()
    cell.wait().root.evaluate(_WATCH_PAD)
    for move in range(1, moves + 1):
        x, y = move * 0.13 % 0.8 + 0.1, move / moves * 0.8 + 0.1
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        cell.page.wait_for_timeout(60)
        cell.wait()
    mouse.up()
    return cell.page.evaluate("times")
