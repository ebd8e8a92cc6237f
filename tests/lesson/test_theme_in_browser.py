"""The parts of Material that the theme changes to make a page start sooner."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell

RESULTS = ".md-search-result__link"


def test_search_loads_only_when_it_is_used(new_page, lesson):
    page = new_page(service_workers="block")
    page.goto(lesson.url)
    Cell(page, "first-pass").run()
    page.locator(".md-footer__link--next").click()
    expect(page.locator("h1")).to_contain_text("A neuron")
    assert [path for path, *_ in lesson.log if "search" in path] == []
    page.get_by_role("textbox", name="Search").press_sequentially("softmax")
    expect(page.locator(RESULTS).first).to_have_attribute("href", lesson.url + "softmax/")


def test_an_address_can_hold_a_search(page, lesson):
    page.goto(lesson.url + "glossary/?q=softmax")
    expect(page.locator(RESULTS).first).to_have_attribute("href", lesson.url + "softmax/")


@pytest.mark.parametrize("system", ["light", "dark"])
def test_scroll_bars_follow_the_colour_scheme(new_page, lesson, system):
    page = new_page(color_scheme=system)
    page.goto(lesson.url + "glossary/")
    expect(page.locator("html")).to_have_css("color-scheme", system)
    for scheme in ["light", "dark"]:
        page.get_by_title(f"Switch to {scheme} mode").click()
        expect(page.locator("html")).to_have_css("color-scheme", scheme)
