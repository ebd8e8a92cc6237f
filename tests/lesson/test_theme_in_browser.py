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
    expect(page.locator("h1")).to_contain_text("Arrays")
    assert [path for path, *_ in lesson.log if "search_index" in path] == []
    page.get_by_role("textbox", name="Search").press_sequentially("softmax")
    expect(page.locator(RESULTS).first).to_have_attribute("href", lesson.url + "softmax/")


def test_an_address_can_hold_a_search(page, lesson):
    page.goto(lesson.url + "glossary/?q=softmax")
    expect(page.locator(RESULTS).first).to_have_attribute("href", lesson.url + "softmax/")


def test_search_finds_a_glossary_term_by_itself(page, lesson):
    page.goto(lesson.url)
    for word in ["normalization", "argmax", "logit"]:
        page.get_by_role("textbox", name="Search").fill("")
        page.get_by_role("textbox", name="Search").press_sequentially(word)
        term = page.locator(f"{RESULTS}[href*='/glossary/#'] h2", has_text=word)
        expect(term.first).to_be_attached()
    term.first.click()
    expect(page.locator("dt:target")).to_contain_text("logit")
    expect(page.locator("dt:target")).to_be_in_viewport()


def test_the_authors_pages_sit_behind_one_link(page, lesson):
    page.goto(lesson.url + "glossary/")
    pages = page.get_by_role("navigation", name="Pages")
    expect(pages.get_by_role("link", name="Using cells")).to_be_visible()
    expect(pages.get_by_role("link", name="Hosting")).to_have_count(0)
    pages.get_by_role("link", name="For authors").click()
    expect(pages.get_by_role("link", name="Hosting")).to_be_visible()


@pytest.mark.parametrize("system", ["light", "dark"])
def test_scroll_bars_follow_the_colour_scheme(new_page, lesson, system):
    page = new_page(color_scheme=system)
    page.goto(lesson.url + "glossary/")
    expect(page.locator("html")).to_have_css("color-scheme", system)
    for scheme in ["light", "dark"]:
        page.get_by_title(f"Switch to {scheme} mode").click()
        expect(page.locator("html")).to_have_css("color-scheme", scheme)
