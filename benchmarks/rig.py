"""What the browser benchmarks share: a fresh profile, a slow link, a clock in the page."""

import statistics
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.browsers import OFFLINE_FLAGS, find_chromium
from tests.support.reader import PATIENCE


class Settings(NamedTuple):
    site: Path
    rounds: int


@contextmanager
def fresh_profile(playwright):
    """On disk, as a reader's is: a private window's cache is too small for WebAssembly."""
    with tempfile.TemporaryDirectory() as folder:
        context = playwright.chromium.launch_persistent_context(
            folder, executable_path=find_chromium(playwright), args=OFFLINE_FLAGS
        )
        context.set_default_timeout(PATIENCE)
        time.sleep(1)  # the browser's own start-up work
        try:
            yield context
        finally:
            context.close()


def slow_down(host, megabits=20, latency=0.04):
    """One link for all of a host's connections. The browser's own throttling misses workers."""
    lock, free_at = threading.Lock(), [0.0]

    def write(stream, body):
        for start in range(0, len(body), 16_384):
            chunk = body[start : start + 16_384]
            with lock:
                # The allowance makes up for sleeps that overrun.
                begin = max(free_at[0], time.monotonic() - 0.005)
                free_at[0] = due = begin + len(chunk) * 8 / (megabits * 1e6)
            time.sleep(max(due - time.monotonic(), 0))
            stream.write(chunk)

    host.write = write
    host.refuse = lambda _path: time.sleep(latency)


_WATCH = """([selector, text]) => {
  window.appeared = new Promise((resolve) => {
    const check = (_, observer) => {
      if (!document.querySelector(selector)?.textContent.includes(text)) return;
      resolve(performance.now());
      observer.disconnect();
    };
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(check).observe(document, changes);
  });
}"""


def watch_for(page, selector, text=""):
    """Gives a function that waits for the text, and says when it came, on the page's clock."""
    page.evaluate(_WATCH, [selector, text])
    give_up = f"new Promise((_, reject) => setTimeout(reject, {PATIENCE}, 'no result'))"
    return lambda: page.evaluate(f"Promise.race([window.appeared, {give_up}])")


def spread(values):
    digits = 0 if min(values) >= 30 else 1
    return (
        f"{statistics.median(values):,.{digits}f} "
        f"({min(values):,.{digits}f}–{max(values):,.{digits}f})"
    )


def ratio(top, bottom):
    return f"{statistics.median(top) / statistics.median(bottom):.2f}x"


def table(header, rows):
    """Printed as Markdown, ready for the manual."""
    rows = [[str(item) for item in row] for row in [header, ["---"] * len(header), *rows]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print(flush=True)
