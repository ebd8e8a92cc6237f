import pytest
from playwright.sync_api import sync_playwright

from forward_pass.model.fetching import provide_model
from livecells.packing import wheels
from tests.support.browsers import launch_chromium
from tests.support.reader import PATIENCE
from tests.support.server import Host
from tests.support.sites import ROOT, mkdocs_build

SLOW_FIXTURES = {"playwright", "lesson_site", "repository"}
SLOW_FILES = ("tests/build/", "tests/site/test_notebooks", "tests/prose/test_mutants")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if SLOW_FIXTURES & fixtures or item.nodeid.startswith(SLOW_FILES):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Opens pages, each in a fresh profile. An uncaught error in any of them fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def needs_matplotlib():
    if not wheels.from_pyodide():
        pytest.skip("Matplotlib's wheels for the browser can't be fetched; set WHEEL_MIRROR")


@pytest.fixture(scope="session")
def needs_model():
    assert provide_model(ROOT, pytest.skip)


@pytest.fixture(scope="session")
def lesson_site(tmp_path_factory):
    """The folder of the real lesson, built afresh."""
    site = tmp_path_factory.mktemp("lesson")
    done = mkdocs_build(ROOT, site)
    assert done.returncode == 0, done.stdout
    return site


@pytest.fixture
def lesson(lesson_site):
    """The real lesson, hosted under a sub-path."""
    with Host(lesson_site) as host:
        yield host
