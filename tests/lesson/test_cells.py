"""Every cell of the built lesson, run in the browser."""

import pytest
from playwright.sync_api import expect

from tests.support.lesson import (
    LESSON,
    SECTIONS,
    all_pages,
    cell_ids,
    differences_from_stored,
    open_folds,
    pages_with_cells,
    uses_matplotlib,
)
from tests.support.reader import Cell

BUDGET_BYTES = 6_200_000  # as sent, page included
NO_SPARE_WORKER = "Object.defineProperty(navigator, 'deviceMemory', {value: 1})"
FOLLOW = """(href) => {
  const link = Object.assign(document.createElement("a"), { href });
  document.querySelector("article").appendChild(link).click();
}"""


def walk(page, lesson, wanted):
    """Follows a link to each page with cells, and runs those that are wanted."""
    requested, different, count = [], {}, 0
    page.context.on("request", lambda request: requested.append(request.url))
    page.goto(lesson.url + "glossary/")
    for address in pages_with_cells(lesson.folder):
        page.evaluate(FOLLOW, lesson.url + address)
        expect(page.locator(f'[data-livecells-page="{address}"]')).to_be_attached()
        open_folds(page)
        cells = [cell for name in cell_ids(page) if wanted(cell := Cell(page, name))]
        different |= differences_from_stored(cells)
        count += len(cells)
    assert different == {}
    assert [url for url in requested if not url.startswith((lesson.url, "data:", "blob:"))] == []
    return count


def test_live_text_equals_stored_text_on_one_python(page, lesson, needs_model):
    ended = []
    page.on("worker", lambda worker: worker.on("close", lambda: ended.append(worker.url)))
    count = walk(page, lesson, lambda cell: not uses_matplotlib(cell))
    assert count > 50
    assert [url for url in ended if "/livecells/" in url] == []


def test_plots_match_their_stored_figures(page, lesson, needs_matplotlib):
    count = walk(page, lesson, uses_matplotlib)
    assert count >= 2


def test_an_edited_cell_gives_the_new_answer(page, lesson):
    page.goto(lesson.url)
    cell = Cell(page, "first-pass")
    assert "[0.982 0.009 0.009]" in cell.text
    cell.editor.wait_for()
    assert "[0.002 0.995 0.003]" in cell.run(cell.code.replace("0.9, 0.1, 0.2", "0.2, 0.9, 0.1"))


@pytest.mark.parametrize("address", ["", "bigger-networks/"])
def test_the_first_result_stays_within_its_download_budget(new_page, lesson, address):
    page = new_page(service_workers="block")  # the offline copy comes after the first result
    page.add_init_script(NO_SPARE_WORKER)  # so does the spare, unless this machine is slow
    page.goto(lesson.url + address)
    open_folds(page)
    cell = Cell(page, cell_ids(page, "[data-kind=code]")[0])
    assert cell.run("import numpy as np, lesson_code\nprint(np.arange(5) @ np.arange(5))") == "30\n"
    assert 5_000_000 < sum(size for *_, size in lesson.log) <= BUDGET_BYTES


def test_no_page_asks_another_origin_or_a_missing_file(page, lesson):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    for address in all_pages(lesson.folder):
        page.goto(lesson.url + address)
    assert [url for url in requested if not url.startswith((lesson.url, "data:", "blob:"))] == []
    assert [path for path, status, _ in lesson.log if status == 404] == []


def test_the_lesson_reads_whole_without_scripts(new_page, lesson):
    page = new_page(java_script_enabled=False)
    totals = {"[data-kind=exercise]": 0, "[data-question]": 0}
    for address in LESSON:
        page.goto(lesson.url + address)
        for selector in totals:
            totals[selector] += page.locator(selector).count()
        assert page.locator("[data-kind=demo] [data-output]:empty").count() == 0
        assert "{=" not in page.locator("article").text_content()
        if address in SECTIONS:
            assert page.locator("[data-kind=code]").count() >= 2
            assert page.locator("[data-kind=exercise]").count() >= 2
            assert page.locator("[data-kind=demo] input[type=range]").count() >= 1
    assert totals["[data-kind=exercise]"] >= 14
    assert totals["[data-question]"] >= 20
