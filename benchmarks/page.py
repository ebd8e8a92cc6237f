"""The page itself: painting, long tasks, layout shift, keys, runs and page changes."""

import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.contenders import Ours, unseen_code
from benchmarks.plain import write_plain_project
from benchmarks.rig import fresh_profile, ratio, spread, table, watch_for
from tests.support.server import Host
from tests.support.sites import mkdocs_build

_OBSERVE = """
window.seen = { longtask: [], "layout-shift": [], paint: [] };
for (const type in seen) {
  const observer = new PerformanceObserver((list) => seen[type].push(...list.getEntries()));
  observer.observe({ type, buffered: true });
}
for (const type of ["click", "keydown"]) {
  addEventListener(type, (event) => { window.acted = event.timeStamp; }, true);
}
"""
_PAINT = "seen.paint.find((entry) => entry.name === 'first-contentful-paint')?.startTime"
PAINT, TASK = "first paint of text, ms", "longest main-thread task during loading, ms"


def main(settings):
    found = {"ours": defaultdict(list), "plain Material": defaultdict(list)}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        plain = write_plain_project(Path(scratch))
        mkdocs_build(plain, plain / "site").check_returncode()
        for round_number in range(settings.rounds + 1):  # the first fills the server's gzip cache
            for name, site in zip(found, (settings.site, plain / "site"), strict=True):
                with Host(site) as host, fresh_profile(playwright) as context:
                    context.add_init_script(_OBSERVE)
                    for what, value in _measure(Ours(host), context, live=name == "ours"):
                        found[name][what] += [value] if round_number else []
    ours, plain = found.values()
    shifts = {name: max(values.pop("shift")) for name, values in found.items()}
    rows = [[what, spread(ours[what]), spread(plain[what]) if plain[what] else ""] for what in ours]
    table(["", *found], [*rows, ["layout shift, worst", *(f"{s:.4f}" for s in shifts.values())]])
    print(f"First paint, ours / plain Material: {ratio(ours[PAINT], plain[PAINT])}")
    print("A browser reports only tasks over 50 ms, so 0 means that there was none.")


def _measure(reader, context, live):
    page = reader.open(context)
    page.wait_for_timeout(3000)
    yield PAINT, page.evaluate(_PAINT)
    yield TASK, page.evaluate("Math.max(0, ...seen.longtask.map((task) => task.duration))")
    yield "shift", page.evaluate("seen['layout-shift'].reduce((sum, s) => sum + s.value, 0)")
    if live:
        reader.run(*unseen_code())
        page.wait_for_timeout(4000)  # the spare worker and the offline copy
        yield "a run on a ready Python, ms", reader.run(*unseen_code()) - page.evaluate("acted")
        reader.enter("# ")
        page.keyboard.press("Q")
        appeared = watch_for(page, reader.editor, "QZ")
        page.keyboard.press("Z")
        yield "a keystroke, ms", appeared() - page.evaluate("acted")
        page.wait_for_timeout(300)  # the editor scrolls to its cursor
        appeared = watch_for(page, "h1", "A layer")
        reader.click(".md-footer__link--next")
        yield "a page change, ms", appeared() - page.evaluate("acted")
