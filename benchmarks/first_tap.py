"""The start page on a phone's link, 4 Mbit/s and 100 ms: from asking for it to a tap's answer."""

from playwright.sync_api import sync_playwright

from benchmarks.rig import fresh_profile, ratio, slow_down, spread, table
from tests.support.server import Host

# The tap comes as soon as the button has been painted.
_TAP = """
window.moments = new Promise((resolve) => {
  const seen = {};
  (function look() {
    const cell = document.querySelector("[data-cell=fruit-pass]:has(.lc-toolbar)");
    if (cell && !seen.tap) {
      seen.tap = performance.now();
      cell.querySelectorAll("[data-action=preset]")[1].click();
    }
    if (cell?.textContent.includes("“apple”")) seen.answer ??= performance.now();
    if (cell?.dataset.state === "done") resolve([seen.tap, seen.answer, performance.now()]);
    else requestAnimationFrame(look);
  })();
});
"""


def main(settings):
    runs = []
    with sync_playwright() as playwright:
        for _ in range(settings.rounds + 1):  # the first fills the server's gzip cache
            with Host(settings.site) as host, fresh_profile(playwright) as context:
                slow_down(host, megabits=4, latency=0.1)
                context.add_init_script(_TAP)
                page = context.new_page()
                page.set_viewport_size({"width": 390, "height": 844})
                page.goto(host.url, wait_until="commit")
                moments = page.evaluate("moments")
                runs.append([*moments, sum(size for *_, size in host.log) / 1e6])
    columns = list(zip(*runs[1:], strict=True))
    header = ["the tap, ms", "its stored picture, ms", "its live picture, ms", "MB by then"]
    table(header, [list(map(spread, columns))])
    print(f"Live / stored: {ratio(columns[2], columns[1])}")
