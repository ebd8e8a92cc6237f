"""Each exercise's cases are strong enough: no small change to its solution passes, and is wrong."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from livecells.authoring.mutation import exercises_in, report, survivors
from tests.support.sites import ROOT, fence

EXERCISES = {
    f"{page.stem}-{exercise.id}": (exercise, request)
    for page in sorted((ROOT / "docs").rglob("*.md"))
    for exercise, request in exercises_in(page)
}
SOFTMAX = """\
def softmax(z): ...
--- check
softmax(np.array([-1.5, 0.4, 1.6]))
softmax(np.array([1000.0, 1001.0, 1002.0]))
softmax(np.array([-1000.0, -1001.0])){}
--- solution
import numpy as np

def softmax(z):
    powers = np.exp(z - z.max())
    return powers / powers.sum()"""


def surviving(exercise, request):
    with ThreadPoolExecutor(1) as thread:  # Playwright's loop may be running in this one
        return thread.submit(asyncio.run, survivors(exercise, request)).result()


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutant_that_computes_something_else_fails(name):
    found = surviving(*EXERCISES[name])
    assert not found, report(found)


def test_weak_cases_are_found_out_and_equivalent_mutants_are_not_blamed(tmp_path):
    def changes(more):
        (tmp_path / "page.md").write_text(fence("python exercise id=a", SOFTMAX.format(more)))
        return "\n".join(s.change for s in surviving(*next(exercises_in(tmp_path / "page.md"))))

    weak = changes("")
    assert "z - z.mean()" in weak
    assert "z - np.take(z, -1, None)" in weak
    assert "np.round(z.max(), 3)" not in weak  # any shift near the largest gives the same
    assert not changes(
        "\nsoftmax(np.array([-3000.0, 0.0, 2000.0, 1.0]))\nsoftmax(np.array([0.12345, -0.6789]))"
    )
