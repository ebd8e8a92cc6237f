"""From asking for the page to a result, beside stock Pyodide and markdown-exec."""

import statistics
import time
from collections import defaultdict

from playwright.sync_api import sync_playwright

from benchmarks.contenders import MarkdownExec, Ours, Stock, unseen_code
from benchmarks.peers import peers_folder
from benchmarks.rig import fresh_profile, ratio, slow_down, spread, table, watch_for
from livecells.packing import wheels
from tests.support.server import Host

FIRST, RETURN, SLOW = "first visit", "return visit", "first visit, 20 Mbit/s and 40 ms"
STOP, PLOT = "from Stop to the next result", "first visit, to the first plot"

_PLOT = "import matplotlib.pyplot as plt; plt.plot([3, 1, 2]); "
_STOCK_PLOT = (
    "import io, matplotlib; matplotlib.use('agg')\n"
    f"{_PLOT}plt.savefig(io.BytesIO(), dpi=150, bbox_inches='tight'); 'drawn'"
)
_STEPS = {
    "worker": "page, until the worker runs",
    "wasm downloaded": "network: Pyodide",
    "compiled": "WebAssembly compile, after the download",
    "all downloaded": "linking, while the snapshot downloads",
    "interpreter": "interpreter start and imports, from the snapshot",
    "result": "page script and the run",
}


def main(settings):
    times = defaultdict(lambda: defaultdict(list))
    steps = defaultdict(lambda: defaultdict(list))
    megabytes = {}
    peers = peers_folder()
    with sync_playwright() as playwright:
        for round_number in range(settings.rounds + 1):  # the first fills the server's gzip cache
            if round_number == 1:
                times.clear()
                steps.clear()
            for kind, folder in [(Ours, settings.site), (Stock, peers), (MarkdownExec, peers)]:
                with Host(folder) as host, fresh_profile(playwright) as context:
                    _visit(kind(host), context, FIRST, times, steps).close()
                    megabytes[kind] = sum(size for *_, size in host.log) / 1e6
                if round_number:
                    _other_visits(playwright, kind, folder, times, steps)

    def row(name, by):
        peer = spread(by[MarkdownExec]) if by[MarkdownExec] else ""
        return [name, spread(by[Ours]), spread(by[Stock]), peer, ratio(by[Stock], by[Ours])]

    print(f"Milliseconds: the median of {settings.rounds}, with the least and the most.\n")
    sizes = ["MB on a first visit", *(f"{size:.1f}" for size in megabytes.values()), ""]
    rows = [row(name, times[name]) for name in (FIRST, RETURN, SLOW, STOP, PLOT) if name in times]
    table(["", "ours", "stock Pyodide", "markdown-exec", "stock / ours"], [*rows, sizes])
    table(
        ["where our time goes", *steps],
        [
            [name, *(f"{statistics.median(visit[step]):,.0f}" for visit in steps.values())]
            for step, name in _STEPS.items()
        ],
    )


def _other_visits(playwright, kind, folder, times, steps):
    with Host(folder) as host, fresh_profile(playwright) as context:
        contender = kind(host)
        page = contender.open(context)
        contender.run(*unseen_code())
        time.sleep(5)  # a reader stays a while: caches fill, and the spare worker starts
        if contender.stop_button:
            times[STOP][kind].append(_after_stop(contender))
        page.close()
        time.sleep(2.5)  # until a stopped worker has really gone
        _visit(contender, context, RETURN, times, steps)
    with Host(folder) as host, fresh_profile(playwright) as context:
        slow_down(host)
        _visit(kind(host), context, SLOW, times, steps)
    if kind is not MarkdownExec and wheels.from_pyodide():
        with Host(folder) as host, fresh_profile(playwright) as context:
            contender = kind(host)
            contender.open(context)
            job = (_PLOT + "plt.show()", "", "img") if kind is Ours else (_STOCK_PLOT, "drawn")
            times[PLOT][kind].append(contender.run(*job))


def _visit(contender, context, name, times, steps):
    page = contender.open(context)
    end = contender.run(*unseen_code())
    times[name][type(contender)].append(end)
    if isinstance(contender, Ours):
        origin = page.evaluate("performance.timeOrigin")
        marks = page.evaluate("performance.getEntriesByName('livecells:ready')[0].detail")
        reached = 0
        for step in _STEPS:
            moment = max(reached, marks.get(step, origin + end) - origin)
            steps[name][step].append(moment - reached)
            reached = moment
    return page


def _after_stop(contender):
    page = contender.page
    contender.enter("while True: pass")
    contender.click(contender.run_button)
    time.sleep(0.5)
    code, text = unseen_code()
    contender.enter(code)
    appeared = watch_for(page, contender.output, text)
    page.evaluate("addEventListener('click', (e) => window.stopped ??= e.timeStamp, true)")
    contender.click(contender.stop_button)
    contender.click(contender.run_button)
    return appeared() - page.evaluate("window.stopped")
