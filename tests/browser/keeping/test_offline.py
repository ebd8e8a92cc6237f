"""Working offline, and meeting a new deployment."""

import re
import shutil
import threading
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.keeping.actions import Question, follow, progress, ready, tools, visit
from tests.support.reader import PATIENCE, wait_until

READ_NOTES = """\
import course, importlib.resources as r
print(course.EDITION, (r.files(course) / "notes.txt").read_text())"""
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"

# A cell reaches the same caches as the page.
SCRIBBLE = """async (pattern) => {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const { url } of await cache.keys()) {
      if (new RegExp(pattern).test(url)) await cache.put(url, new Response("throw 'scribbled'"));
    }
  }
}"""
MISLABEL = """async (url) => {
  const cache = await caches.open((await caches.keys()).find((n) => n.startsWith("livecells")));
  const headers = { "Content-Type": "text/plain", Refresh: "0; url=../plain/" };
  await cache.put(url, new Response(await (await cache.match(url)).blob(), { headers }));
}"""


def add(source, target):
    extra = b"<!-- from the host -->" if source.endswith(".html") else b""
    Path(target).write_bytes(Path(source).read_bytes() + extra)


def cache_names(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("livecells")]


def keep_site(page):
    ready(page).run()
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")


def go_offline(page, host):
    """Only what the service worker has kept is left."""
    host.refuse = lambda path: True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def deploy(page, host, edition):
    """Returns once the service worker has replaced the old deployment."""
    (old,) = cache_names(page)
    host.folder = edition
    page.evaluate("navigator.serviceWorker.ready.then((found) => void found.update())")
    wait_until(page, lambda: old not in cache_names(page))


def test_the_whole_site_works_offline_after_one_visit(page, host):
    page.clock.install()
    first = visit(page, host.url)
    first.type("print('begun')\nwhile True: pass").press("Run")
    expect(first.output).to_contain_text("begun")
    page.clock.run_for(60_000)
    assert not page.evaluate("navigator.serviceWorker.getRegistrations()")  # no result yet
    first.press("Stop").type("1")
    keep_site(page)
    go_offline(page, host)

    for name in ["plain/", "plain/index.html?h=words", "σ+sums/", quote("σ+sums/"), "quiz/"]:
        page.goto(host.url + name)
        expect(progress(page, "Quiz")).to_have_text("0/4")
    expect(Question(page, "chance").type("0.62")).to_contain_text("Correct")
    follow(page, "More")
    assert first.run(READ_NOTES).strip() == "1 notes 1"
    modules = "import numpy.random, numpy.fft, statistics, decimal\nstatistics.mean([1, 3])"
    assert first.run(modules).strip() == "2"
    assert "ZeroDivisionError" in first.run("1 / 0")
    assert "ValueError" in first.run("import numpy as np\nnp.linalg.norm([1], 'no')")
    expect(first.root).not_to_contain_text("could not be downloaded")
    first.run(PLOT)
    expect(first.root.get_by_role("button", name="Retry")).to_be_visible()
    expect(tools(page)).to_contain_text("Pages and NumPy work offline")

    page.goto(host.url + "more#cell-double")
    expect(page).to_have_url(host.url + "more/#cell-double")
    with page.expect_download() as download:
        page.get_by_role("link", name="Jupyter notebook").click()
    assert download.value.suggested_filename == "more.ipynb"
    built = (host.folder / "more/more.ipynb").read_text()
    hosted = built.replace("https://example.org/elsewhere/", host.url)
    assert download.value.path().read_text() == hosted


def test_save_for_offline_keeps_everything_and_goes_on_after_a_break(page, host, needs_matplotlib):
    # This host adds to every page, as some do.
    host.folder = shutil.copytree(host.folder, host.folder.with_name("added-to"), copy_function=add)
    page.goto(host.url + "quiz/")
    button = tools(page).get_by_role("button", name="Save for offline")
    button.scroll_into_view_if_needed()
    expect(button).to_have_text(re.compile(r"Save for offline \(\d\d MB\)"))
    expect(tools(page)).to_contain_text("no offline copy")
    assert not any("handout" in path for path, *_ in host.log)

    seen = threading.Event()
    host.refuse = lambda path: "/assets/images/" in path and seen.wait(PATIENCE / 1000)
    button.click()
    expect(tools(page)).to_contain_text(re.compile(r"Saving… [\d.]+ of \d+ MB"))
    assert 0 < tools(page).get_by_role("progressbar").evaluate("(bar) => bar.value") <= 1
    seen.set()
    expect(tools(page)).to_contain_text("Saving stopped: a file could not be downloaded")
    host.refuse = lambda path: False
    host.log.clear()
    button.click()
    expect(tools(page)).to_contain_text("Saved for offline")
    assert not any("handout" in path for path, *_ in host.log)  # it came the first time

    go_offline(page, host)
    first = visit(page, host.url)
    expect(tools(page)).to_contain_text("Saved for offline")
    first.run(PLOT)
    expect(first.output.locator("img, svg")).to_have_count(1)
    assert page.evaluate("fetch('handout.pdf').then((r) => r.text())").startswith("Kept only")


@pytest.mark.usefixtures("needs_matplotlib")  # or saving everything can't end
def test_nothing_that_a_cell_wrote_to_the_copy_is_served_or_run(page, host, second_edition):
    first = visit(page, host.url)
    keep_site(page)
    page.evaluate(SCRIBBLE, "(?<!/more/index.html)$")
    page.evaluate(MISLABEL, host.url + "more/index.html")
    go_offline(page, host)
    fetched = (
        "(name) => fetch(name).then(async (r) => [[...r.headers], await r.text()], () => null)"
    )
    assert page.evaluate(fetched, "plain/") is None
    headers, text = page.evaluate(fetched, "more/")
    assert (headers, "Edition 1." in text) == ([["content-type", "text/html"]], True)

    host.refuse = lambda path: False
    assert visit(page, host.url).run("6 * 7").strip() == "42"
    page.evaluate(SCRIBBLE, "")
    host.folder = second_edition
    visit(page, host.url)
    tools(page).get_by_role("button", name="Save for offline").click()
    expect(tools(page)).to_contain_text("Saved for offline")
    go_offline(page, host)
    visit(page, host.url + "more/")
    assert first.run(READ_NOTES).strip() == "2 notes 2"


def test_matplotlib_works_offline_once_used(page, host, needs_matplotlib):
    first = visit(page, host.url).type(PLOT)
    keep_site(page)
    go_offline(page, host)
    visit(page, host.url).press("Run").wait()
    expect(first.output.locator("img, svg")).to_have_count(1)


def test_python_is_downloaded_again_if_the_offline_copy_has_gone(page, host):
    visit(page, host.url)
    keep_site(page)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    page.reload()
    assert page.evaluate("navigator.serviceWorker.controller !== null")
    assert ready(page).run("6 * 7").strip() == "42"


def test_caching_that_was_cut_off_is_tried_again(page, host):
    refused = []
    host.refuse = lambda path: "/plain/" in path and not refused.append(path)
    first = visit(page, host.url)
    first.run()
    wait_until(page, lambda: refused)
    wait_until(page, lambda: not page.evaluate("navigator.serviceWorker.getRegistrations()"))
    host.refuse = lambda path: False
    keep_site(page)
    go_offline(page, host)
    page.goto(host.url + "plain/")
    expect(page.locator("h1")).to_have_text("Plain")


def test_the_copy_waits_for_a_download_that_the_reader_is_waiting_for(page, host):
    first = visit(page, host.url)
    hold = "() => new Promise((release) => (window.release = release))"
    page.evaluate(f"void navigator.locks.request('livecells-downloading', {hold})")
    first.run()
    wait_until(page, lambda: page.evaluate("navigator.locks.query()")["pending"])
    assert not any(path.endswith(".html.pack") for path, *_ in host.log)
    page.evaluate("release()")
    keep_site(page)


def test_a_new_deployment_replaces_the_old_online_and_offline(page, host, second_edition):
    first = visit(page, host.url + "more/")
    keep_site(page)
    (old,) = cache_names(page)
    page.evaluate("void caches.open('another site')")
    host.folder = second_edition
    visit(page, host.url + "more/")  # well within the host's max-age
    expect(page.get_by_text("Edition 2.")).to_be_visible()
    assert first.run(READ_NOTES).strip() == "2 notes 2"
    wait_until(page, lambda: old not in cache_names(page))
    assert len(cache_names(page)) == 1
    assert page.evaluate("caches.has('another site')")

    go_offline(page, host)
    page.goto(host.url + "plain/")
    expect(page.get_by_text("in edition 2")).to_be_visible()
    follow(page, "More")
    assert ready(page).run().strip() == "2 notes 2"


def test_going_offline_before_the_update_is_kept_leaves_the_old_whole(page, host, second_edition):
    first = visit(page, host.url + "more/")
    keep_site(page)
    host.folder, host.refuse = second_edition, lambda path: "/plain/" in path
    assert visit(page, host.url + "more/").run().strip() == "edition 2"
    go_offline(page, host)
    visit(page, host.url + "more/")
    expect(page.get_by_text("Edition 1.")).to_be_visible()
    assert first.run(READ_NOTES).strip() == "1 notes 1"


def test_a_tab_left_open_never_mixes_deployments(page, host, second_edition):
    first = visit(page, host.url)
    keep_site(page)
    deploy(page, host, second_edition)
    assert first.run("import course\ncourse.EDITION").strip() == "1"
    assert "notes 2" not in first.run(READ_NOTES)
    assert "1 notes 1" in first.text or "reload the page" in first.root.text_content()
    with page.expect_event("load"):
        page.get_by_role("link", name="More").click()
    expect(page.get_by_text("Edition 2.")).to_be_visible()
    assert ready(page).run(READ_NOTES).strip() == "2 notes 2"


def test_an_old_page_without_cells_leads_to_working_new_ones(page, host, second_edition):
    page.goto(host.url + "plain/")
    expect(progress(page, "Quiz")).to_be_visible()
    host.folder = second_edition
    with page.expect_event("load"):
        page.get_by_role("link", name="More").click()
    assert ready(page).run().strip() == "edition 2"


def test_a_stale_page_in_the_browsers_cache_is_not_run_on_new_code(new_page, host, second_edition):
    page = new_page(service_workers="block")
    visit(page, host.url + "more/")
    host.folder = second_edition
    visit(page, host.url)
    with page.expect_event("load"):
        page.get_by_role("link", name="More").click()
    expect(page.get_by_text("Edition 2.")).to_be_visible()
    assert ready(page).run().strip() == "edition 2"
