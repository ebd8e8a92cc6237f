"""From moving a control to the new picture, for every demo. A frame is 16.7 ms."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.rig import fresh_profile, spread, table
from tests.support.lesson import LESSON, cell_ids, open_folds
from tests.support.reader import Cell
from tests.support.server import Host

FRAME = 1000 / 60
_MOVES_A_ROUND = 8

# Moves the demo's controls in turn, each to a value that it was not at. The clock stops once the
# new output is in the page and laid out.
_MOVE = """async (cell, [moves, byHandle]) => {
  const times = [];
  for (let move = 0; move < moves; move++) {
    const kinds = byHandle
      ? "[data-handle]:is([data-drag], [data-press])"
      : "[type=range], select, [type=radio]:not(:checked), [type=checkbox]";
    const inputs = cell.querySelectorAll(kinds);
    const input = inputs[move % inputs.length];
    if (!input) break;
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
    if (byHandle) {
      const key = input.dataset.drag ? ["ArrowLeft", "ArrowRight"][move % 3 && 1] : "Enter";
      input.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      if (cell.dataset.state === "done") continue; // it was at its end already
    } else if (input.type === "range") {
      const before = input.value;
      input.value = +input.min + ((move * 0.618) % 1) * (input.max - input.min);
      if (input.value === before) input.value = before === input.max ? input.min : input.max;
    } else if (input.options) input.selectedIndex = (input.selectedIndex + 1) % input.length;
    else input.checked = !input.checked;
    if (!byHandle) input.dispatchEvent(new Event("input", { bubbles: true }));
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
        session = context.new_cdp_session(page)
        for address in (a for a in LESSON if a != "language-model/"):  # timed in its own part
            page.goto(host.url + address)
            open_folds(page)
            demos = cell_ids(page, "[data-kind=demo]:has([data-control])")
            for number, name in enumerate(demos):
                cell = Cell(page, name)
                cell.run()
                if number == 0:
                    page.wait_for_timeout(4000)  # the spare worker and the offline copy
                by_control, by_handle = _move(cell, moves), cell.root.evaluate(_MOVE, [moves, True])
                # Chromium slows the page's thread, and can't slow a worker.
                session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                slowed = _move(cell, moves // 2)
                session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
                frames = [
                    f"{statistics.median(times) / FRAME:.2f}" if times else ""
                    for times in (by_control, by_handle, slowed)
                ]
                rows.append([f"{address}#{name}", by_control and spread(by_control), *frames])
    table(["demo", f"ms, median of {moves}", "frames", "by a handle", "page slowed 4x"], rows)


def _move(cell, moves):
    cell.output.scroll_into_view_if_needed()
    has_pad = cell.root.locator(".lc-pad").count()
    return _draw(cell, moves) if has_pad else cell.root.evaluate(_MOVE, [moves, False])


def _draw(cell, moves):
    pad = cell.press("Clear").root.locator(".lc-pad")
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
