"""Memory: beside markdown-exec, and after 1,000 runs, 100 page changes and 20 Stops."""

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.contenders import MarkdownExec, Ours, unseen_code
from benchmarks.peers import peers_folder
from benchmarks.rig import fresh_profile, table, watch_for
from tests.support.server import Host

_LITTLE_MEMORY = "Object.defineProperty(navigator, 'deviceMemory', { value: 1 })"
_STAGES = 5


def main(settings):
    with sync_playwright() as playwright:
        cases = [
            ("ours, one worker (a device with little memory)", Ours, settings.site, _LITTLE_MEMORY),
            ("ours, with the spare worker", Ours, settings.site, ""),
            ("markdown-exec", MarkdownExec, peers_folder(), ""),
        ]
        rows = []
        for name, kind, folder, script in cases:
            with Host(folder) as host, fresh_profile(playwright) as context:
                context.add_init_script(script)
                reader = kind(host)
                page = reader.open(context)
                reader.run(*unseen_code())
                rows.append([name, settled_megabytes(page)])
        table(["after one NumPy result", "the tab's own memory, MB"], rows)
        with Host(settings.site) as host, fresh_profile(playwright) as context:
            table(
                ["runs", "page changes", "Stops", "MB", "most Python workers"],
                _endure(Ours(host), context),
            )


def _endure(reader, context):
    page = reader.open(context)
    most = [0]
    page.on("worker", lambda _: most.append(sum("/livecells/" in w.url for w in page.workers)))
    rows = []
    for stage in range(1, _STAGES + 1):
        for _ in range(1000 // _STAGES):
            reader.run(*unseen_code())
        for _ in range(100 // _STAGES // 2):
            for direction, heading in [("next", "A layer"), ("prev", "A neuron")]:
                # No element handles: each would keep its page in memory.
                appeared = watch_for(page, "h1", heading)
                page.evaluate(f"document.querySelector('.md-footer__link--{direction}').click()")
                appeared()
                page.wait_for_timeout(300)
        for _ in range(20 // _STAGES):
            reader.enter("while True: pass")
            reader.click(reader.run_button)
            page.wait_for_function("document.querySelector('[data-state=running]') !== null")
            page.wait_for_timeout(3500)
            reader.click(reader.stop_button)
        reader.run(*unseen_code())
        done = [total * stage // _STAGES for total in (1000, 100, 20)]
        rows.append([*done, settled_megabytes(page), max(most)])
    return rows


def settled_megabytes(page):
    """The private memory of the largest renderer, which is the tab's, once it is at rest."""
    page.wait_for_timeout(8000)
    page.request_gc()
    page.wait_for_timeout(2000)
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    renderers = [p["id"] for p in processes["processInfo"] if p["type"] == "renderer"]
    return round(max(psutil.Process(pid).memory_full_info().uss for pid in renderers) / 1e6)
