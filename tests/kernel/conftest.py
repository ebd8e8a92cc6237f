import asyncio
import html
import re

import pytest

from livecells.build.jobs import StoredPage
from livecells.kernel import session


class Run:
    """One request, run by the kernel in this process."""

    def __init__(self, code, **fields):
        request = {"code": code, **fields}
        page = StoredPage()
        loop = asyncio.run if session.needs_event_loop(request) else session.without_event_loop
        self.result = loop(session.run(request, page, ["numpy", "lesson_code"]))
        self.html = "".join(page.blocks)
        self.text = html.unescape(re.sub("<[^>]*>", "", self.html))


@pytest.fixture
def run():
    return Run
