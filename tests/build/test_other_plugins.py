"""The plugins and themes that authors commonly use beside ours."""

import json

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.support.reader import Cell
from tests.support.server import Host
from tests.support.sites import build_site, fence

CODE = '# a note\nif True:\n    print("a\\tb  <c> &amp;",  {{ 1 + 2 }})'
EXERCISE = fence(
    "python exercise id=double",
    "def f(x):\n    ...\n--- check\nf('a  \"b\"')\n--- solution\ndef f(x):\n    return x + x",
)
POST = "---\ndate: 2026-01-01\n---\n\n# A post\n\nSix is {= 2 * 3 =}.\n\n"
LANGUAGES = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Fr"}]


def read(site, page):
    return BeautifulSoup((site / page / "index.html").read_text("utf-8"), "html.parser")


def test_cells_work_when_minified_translated_and_templated(tmp_path, page):
    text = "# Hi\n\n$x^2$, [licences](licences.txt)\n\n" + fence("python live id=a", CODE)
    files = {"docs/index.md": text + EXERCISE, "docs/index.fr.md": "# Salut\n\n$y$\n\n" + EXERCISE}
    plugins = [
        "livecells-mathml",
        "macros",
        {"minify": {"minify_html": True, "htmlmin_opts": {"remove_comments": True}}},
        {"i18n": {"languages": LANGUAGES}},
    ]
    site = build_site(tmp_path, files, plugins=plugins, theme={"name": "material", "font": False})
    tasks = json.loads((site / "livecells-pages.json").read_bytes())
    assert tasks == {"": ["double"], "fr/": ["double"]}
    with Host(site) as host:
        page.goto(host.url)
        cell = Cell(page, "a")
        assert cell.text == cell.run() == "a\tb  <c> &amp; 3\n"
        assert cell.code == CODE.replace("{{ 1 + 2 }}", "3")
        page.goto(host.url + "fr/")
        assert "Correct" in Cell(page, "double").run("def f(x): return 2 * x", "Check")
        expect(page.locator("link[href*='assets/maths/']")).to_have_count(2)
        assert [path for path, status, _ in host.log if status == 404 and "assets" in path] == []


def test_a_blogs_index_gives_no_answer_away(tmp_path):
    question = fence("question id=q", "Is it {= 7 =}?\n--- answer: 7\nIt is seven.")
    files = {"docs/index.md": "# Hi", "docs/blog/posts/one.md": POST + EXERCISE + question}
    site = build_site(tmp_path, files, plugins=["blog"])
    listing = read(site, "blog").article
    for shown in ["Six is 6.", "def f(x):\n    ...", "Is it 7?"]:
        assert shown in listing.get_text()
    for hidden in ["x + x", "---", "seven", "```", "data-cell"]:
        assert hidden not in str(listing)
    assert read(site, "blog/2026/01/01/a-post").select("[data-cell], [data-question]")


def test_another_theme_runs_cells_under_a_small_arrow(tmp_path, page):
    files = {"docs/index.md": "# Hi\n\n" + fence("python live id=a", "6 * 7")}
    with Host(build_site(tmp_path, files, theme={"name": "mkdocs", "highlightjs": False})) as host:
        page.goto(host.url)
        assert page.get_by_role("link", name="Download this page").bounding_box()["height"] < 40
        assert Cell(page, "a").run("6 * 9") == "54\n"


def test_a_theme_that_the_patches_miss_stops_the_build(author):
    author.build({"docs/index.md": "# Hi"})
    (bundle,) = (author.folder / "site").glob("assets/javascripts/bundle.*.min.js")
    changed = bundle.read_text("utf-8").replace("new XMLHttpRequest", "fetch")
    refusal = author.refusal({f"docs/assets/javascripts/{bundle.name}": changed})
    assert "requests.ts doesn't fit" in refusal
