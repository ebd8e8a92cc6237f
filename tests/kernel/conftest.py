import asyncio
import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from livecells.build.jobs import StoredPage
from livecells.kernel import session


def run_on_own_loop(coroutine):
    # Playwright's loop may be running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Run:
    """One request, run by the kernel in this process."""

    def __init__(self, code, **fields):
        request = {"code": code, **fields}
        page = StoredPage()
        loop = run_on_own_loop if session.needs_event_loop(request) else session.without_event_loop
        self.result = loop(session.run(request, page, ["numpy", "lesson_code"]))
        self.html = "".join(page.blocks)
        self.text = html.unescape(re.sub("<[^>]*>", "", self.html))


@pytest.fixture
def run():
    return Run
