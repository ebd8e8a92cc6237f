import html
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from livecells.execution.jobs import Job, run_cell

JOB = Job(["numpy", "lesson_code"], Path(), reach=print)


class Run:
    """One request, run by the kernel in this process."""

    def __init__(self, code, **fields):
        with ThreadPoolExecutor(1) as thread:  # Playwright's loop may be running in this one
            self.result = thread.submit(run_cell, {"code": code, **fields}, JOB).result()
        self.html = "".join(self.result.pop("blocks"))
        self.text = html.unescape(re.sub("<[^>]*>", "", self.html))


@pytest.fixture
def run():
    return Run
