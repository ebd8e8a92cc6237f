"""Hosts, connections and browsers that give less than they should."""

import re
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.keeping.actions import Question, follow, link, progress, ready, slider, visit
from tests.browser.keeping.small_site import FIRST, SOLUTION
from tests.support.reader import PATIENCE, Cell

SCRIPT = "/livecells/cells."


def runtime_requests(host):
    return [path for path, *_ in host.log if "/assets/livecells/" in path]


def interpreters(page):
    return [worker for worker in page.workers if "/livecells/" in worker.url]


@contextmanager
def held_back(host, part):
    released = threading.Event()
    host.refuse = lambda path: part in path and not released.wait(PATIENCE / 1000)
    try:
        yield
    finally:
        released.set()


@pytest.mark.parametrize(
    "stage",
    [SCRIPT, "/worker.", ".wasm", "/pyodide", "/numpy.", "/snapshot.", "/files.", "/start."],
)
def test_retry_gets_past_a_connection_lost_at_any_stage(page, host, stage):
    host.refuse = lambda path: stage in path
    page.goto(host.url)
    first = Cell(page, "first").press("Run")
    expect(first.root).to_contain_text("Check your connection")
    assert first.text.strip() == "first"
    host.refuse = lambda path: False
    first.press("Retry").wait("done")
    expect(first.button("Retry")).to_be_hidden()


def test_retry_gets_past_a_download_that_is_cut_short(page, host):
    def cut(stream, body):
        stream.write(body[:500_000])
        if len(body) > 500_000:
            raise ConnectionResetError

    whole, host.write = host.write, cut
    first = visit(page, host.url).type("6 * 7").press("Run")
    expect(first.button("Retry")).to_be_visible()
    assert first.text.strip() == "first"
    host.write = whole
    assert first.press("Retry").wait("done").text.strip() == "42"


def test_python_starts_from_nothing_when_its_snapshot_is_damaged(page, host):
    snapshot = next(host.folder.glob("assets/livecells/snapshot.*")).read_bytes()
    whole = host.write
    host.write = lambda stream, body: whole(stream, body[::-1] if body == snapshot else body)
    first = visit(page, host.url)
    assert first.run("import numpy as np\nprint(np.prod([2**20, 2**10]))") == f"{2**30}\n"


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("type", "sends scripts as text/plain"),
        (404, "answered 404 for numpy."),
        (200, "is damaged"),
    ],
)
def test_the_connection_is_not_blamed_for_the_hosts_faults(page, host, fault, words):
    if fault == "type":
        host.types[".js"] = "text/plain"
    else:
        page.context.route(
            "**/numpy.wasm.*", lambda route: route.fulfill(status=fault, body="<html>")
        )
    first = visit(page, host.url).press("Run")
    expect(first.root).to_contain_text(words)
    assert "connection" not in first.root.text_content()


def test_retry_fetches_a_module_that_was_out_of_reach(page, host):
    host.refuse = lambda path: "/livecells/for-random." in path
    first = visit(page, host.url)
    first.run("import numpy.random as r\nint(r.default_rng().integers(1))")
    expect(first.root).to_contain_text("could not be downloaded. Check your connection")
    assert first.text.strip() == "first"  # and no traceback
    host.refuse = lambda path: False
    assert first.press("Retry").wait("done").text.strip() == "0"


def test_what_is_done_before_the_script_arrives_counts(page, host):
    first, demo = Cell(page, "first"), Cell(page, "demo")
    with held_back(host, SCRIPT):
        page.goto(host.url, wait_until="domcontentloaded")
        assert first.press("Run").state == "waiting"
        slider(demo, "size").fill("7")
    first.wait("done")
    expect(demo.output).to_have_text("size 7 step 0")


def test_an_answer_given_before_the_script_arrives_is_marked(page, host):
    with held_back(host, SCRIPT):
        page.goto(host.url + "quiz/", wait_until="domcontentloaded")
        reply = Question(page, "chance").type("0.62")
    expect(reply).to_contain_text("Correct")


def test_an_early_press_does_not_run_a_link_that_was_not_yet_shown(page, host):
    first = Cell(page, "first")
    with held_back(host, SCRIPT):
        page.goto(host.url + link("first", 'print("theirs")'), wait_until="domcontentloaded")
        first.press("Run")
    expect(first.root).to_contain_text("someone else's code")
    ready(page, "second").run()
    assert (first.state, first.text.strip()) == ("stored", "first")


def test_cells_run_whatever_types_the_host_gives(page, host):
    host.types |= {".wasm": "text/plain", ".mjs": "application/octet-stream", ".json": "text/plain"}
    assert visit(page, host.url).run("import numpy.fft\n6 * 7").strip() == "42"


def test_cells_run_and_edits_are_kept_without_a_service_worker(page, host):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    assert visit(page, host.url).run("6 * 7").strip() == "42"
    assert visit(page, host.url).run().strip() == "42"


@pytest.mark.parametrize("reason", ["opened from a file", "no WebAssembly", "too old"])
def test_the_lesson_reads_and_says_why_cells_cannot_run(page, host, first_edition, reason):
    from_disk = "file" in reason
    if not from_disk:
        lacking = "DecompressionStream" if "old" in reason else "WebAssembly"
        page.add_init_script(f"delete window.{lacking}")
    first = visit(page, (first_edition / "index.html").as_uri() if from_disk else host.url)
    expect(page.locator(".lc-banner")).to_contain_text(reason)
    expect(first.press("Run").root).to_contain_text(reason)
    assert (first.state, first.code, first.text.strip()) == ("stored", FIRST, "first")
    assert not interpreters(page)


@pytest.mark.parametrize("script", ["the head's", "the cells'"])
def test_a_browser_that_cannot_parse_our_script_says_that_it_is_too_old(browser, host, script):
    def spoil(route):
        response = route.fetch()
        text = response.text()
        head = re.sub("(<script data-livecells=[^>]*>)", r"\1 @new", text)
        route.fulfill(response=response, body=head if script == "the head's" else f"@new{text}")

    with browser.new_page() as page:
        page.route(host.url if script == "the head's" else f"**{SCRIPT}*", spoil)
        page.goto(host.url)
        expect(Cell(page, "first").root).to_contain_text("too old for their script")
        if script == "the cells'":  # without the head's script, no button shows
            second = Cell(page, "second").press("Run")
            expect(second.root).to_contain_text("Safari 16.4, Firefox 114 or Chrome 112")
            assert (second.state, second.text) == ("stored", "second\n")


def test_the_worker_runs_nothing_that_a_cell_wrote_to_the_offline_copy(page, host):
    first = visit(page, host.url)
    first.run()
    page.wait_for_function("navigator.serviceWorker.controller")
    large = {host.origin + path for path, *_ in host.log if re.search("wasm|snapshot", path)}
    names = [url + ending for url in large for ending in ("", "?unpacked")]
    spoil = (
        f"import js\nfor name in await js.caches.keys():\n    for url in {names}:\n"
        "        await (await js.caches.open(name)).put(url, js.Response.new('forged'))"
    )
    assert (first.run(spoil), first.state) == ("", "done")
    assert visit(page, host.url).run("6 * 7").strip() == "42"
    steps = page.evaluate("performance.getEntriesByName('livecells:ready')[0].detail")
    assert "from nothing" not in steps


def test_the_lesson_reads_whole_without_javascript(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url)
    expect(page.get_by_text(FIRST)).to_be_visible()
    expect(page.get_by_text("size 2 step 0")).to_be_visible()
    expect(page.locator("article").get_by_role("button", name="Run")).to_have_count(0)
    follow(page, "More")
    page.get_by_text("Hint 1 of 1").click()
    page.get_by_text("Show a solution").click()
    expect(page.get_by_text(SOLUTION)).to_be_visible()
    follow(page, "Quiz")
    question = Question(page, "chance").root
    question.get_by_text("Show the answer").click()
    expect(question.get_by_text("By softmax.", exact=True)).to_be_visible()


def test_save_data_loads_python_only_on_run(page, host):
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    first = visit(page, host.url).type("6 * 7")
    ready(page, "greeting")
    assert all(SCRIPT in path for path in runtime_requests(host))
    assert not interpreters(page)
    assert first.run().strip() == "42"


def test_pages_load_only_what_they_need(page, host):
    page.goto(host.url + "plain/")
    expect(progress(page, "Quiz")).to_have_text("0/4")
    assert not runtime_requests(host)
    follow(page, "Quiz")
    expect(Question(page, "chance").type("0.62")).to_contain_text("Correct")
    assert all(SCRIPT in path for path in runtime_requests(host))
    follow(page, "Cells")
    first = ready(page)
    expect(first.root).to_have_css("border-top-style", "solid")
    assert first.run("6 * 7").strip() == "42"


def test_python_outlives_page_changes_away_from_the_site_url(page, host):
    first = visit(page, host.url)
    first.run()
    interpreter = interpreters(page)[0]
    for title in ["Plain", "Quiz", "More"]:
        follow(page, title)
    assert ready(page).run().strip() == "edition 1"
    page.go_back()
    expect(page.locator("h1")).to_have_text("Quiz")
    assert interpreters(page)[0] is interpreter
    assert len(interpreters(page)) <= 2
