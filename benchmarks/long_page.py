"""A page of 300 cells beside one of 30: the processor time of scrolling through, and of a key."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.rig import fresh_profile, ratio, spread, table
from tests.support.reader import Cell
from tests.support.server import Host
from tests.support.sites import build_site, fence

_SIZES, _KEYS = (30, 300), 40
_SCROLL = """async () => {
  for (let top = 0; top < document.documentElement.scrollHeight; top += 400) {
    scrollTo({ top, behavior: "instant" });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
}"""


def main(settings):
    code = "total = 0\nfor n in range({}):\n    total += n\ntotal"
    pages = {
        f"docs/{size}.md": "".join(
            "A sentence.\n\n" + fence(f"python live id=c{n}", code.format(n)) for n in range(size)
        )
        for size in _SIZES
    }
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = build_site(Path(scratch), pages)
        with Host(site) as host, fresh_profile(playwright) as context:
            runs = [
                [_measure(context, f"{host.url}{size}/") for size in _SIZES]
                for _ in range(settings.rounds)
            ]
    rows = []
    for index, name in enumerate(["scrolling to the end", "a keystroke"]):
        short, long = ([run[which][index] for run in runs] for which in (0, 1))
        rows.append([name, spread(short), spread(long), ratio(long, short)])
    table(["the page's thread, ms", *(f"{size} cells" for size in _SIZES), "ratio"], rows)


def _measure(context, url):
    with context.new_page() as page:
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def milliseconds(work):
            def used():
                metrics = session.send("Performance.getMetrics")["metrics"]
                return next(m["value"] for m in metrics if m["name"] == "TaskDuration")

            before = used()
            work()
            return (used() - before) * 1000

        page.goto(url)
        expect(page.locator("[data-cell]:not(:has([role=textbox]))")).to_have_count(0)
        page.wait_for_timeout(2000)
        scrolling = milliseconds(lambda: page.evaluate(_SCROLL))
        Cell(page, "c15").type("# ")
        page.wait_for_timeout(500)
        return scrolling, milliseconds(lambda: page.keyboard.type("x" * _KEYS, delay=30)) / _KEYS
