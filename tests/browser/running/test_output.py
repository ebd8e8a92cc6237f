"""What a cell prints, returns and raises."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell

CUT = "Output is cut at 10,000 lines or 250,000 characters"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("0", "0\n"),
        ("False", "False\n"),
        ('""', "''\n"),
        ("import numpy as np\nnp.array([])", "array([], dtype=float64)\n"),
        ("None", ""),
        ("print('<b>x</b> a<b σ 🙂 &amp;')", "<b>x</b> a<b σ 🙂 &amp;\n"),
        ("print('\\n\\n  indented')", "\n\n  indented\n"),
        ("print('a\\ud800b\\0')", "a\ud800b␀\n"),
        ("for i in range(500):\n    print(f'\\r{i}', end='')", "499"),
        (
            "import logging, os, sys, warnings\nprint(1)\nprint(2, file=sys.stderr)\n"
            "warnings.warn('3')\nos.write(1, 'σ'.encode())\nos.write(2, b'5\\n')\n"
            "logging.warning(6)\nprint(7)",
            "1\n2\nLine 4: UserWarning: 3\nσ5\nWARNING:root:6\n7\n",
        ),
    ],
)
def test_output_is_exactly_the_text(cell, code, shown):
    assert cell.run(code) == shown
    assert (cell.state, cell.code) == ("done", code)


def test_markup_in_errors_and_labels_stays_text(cell):
    code = "from livecells.controls import toggle\ntoggle('<b>σ</b>')\nraise OSError('<b>🙂</b>')"
    assert cell.run(code).endswith("OSError: <b>🙂</b>\n")
    expect(cell.root.get_by_label("<b>σ</b>")).to_be_visible()
    expect(cell.root.locator("b")).to_have_count(0)


@pytest.mark.parametrize(
    ("printing", "shown"),
    [
        ("print('now')", "now\n"),
        ("print('now', end='')", "now"),
        ("print('10%', end='\\r')\nprint('20%', end='')", "20%"),
        ("for i in range(300):\n    print(i)", "".join(f"{i}\n" for i in range(300))),
    ],
    ids=["line", "no end", "rewritten", "many"],
)
def test_a_print_shows_before_a_sleep_ends(cell, printing, shown):
    cell.type(f"import time\n{printing}\ntime.sleep(999)").press("Run")
    expect(cell.output).to_have_js_property("textContent", shown)
    assert cell.state == "running"
    assert cell.press("Stop").wait("stopped").text == shown


def test_an_endless_print_keeps_its_start_and_end(cell):
    cell.type("import itertools\nfor i in itertools.count():\n    print(i)").press("Run")
    expect(cell.output.locator(".lc-note")).to_contain_text(CUT)
    lines = cell.press("Stop").wait("stopped").text.split("\n")
    assert lines[:3] == ["0", "1", "2"]
    assert len(lines) <= 10_001 <= int(lines[-2]) + 1


def test_a_huge_string_keeps_its_start_and_end(cell):
    text = cell.run("print('start' + 'x' * 50_000_000 + 'end')")
    assert text.startswith("startx") and text.endswith("xend\n") and CUT in text
    assert len(text) < 250_200


@pytest.mark.parametrize(
    ("kind", "markup"),
    [
        ("svg", '<svg width="9" height="9" onload="RUN"><script>RUN</script><rect/></svg>'),
        ("svg", '<svg width="9" height="9"><image href="FAR" width="9" height="9"/></svg>'),
        ("svg", '<svg width="9" height="9"><rect width="9" style="fill:url(FAR)"/></svg>'),
        ("svg", '<svg width="9" height="9"><style>@import "FAR";</style><use href="FAR"/></svg>'),
        ("html", '<img src="FAR" srcset="FAR" onerror="RUN" width="9" height="9">'),
        ("html", '<iframe src="FAR"></iframe><link rel="stylesheet" href="FAR"><svg/>'),
        ("html", '<a href="javascript:RUN" style="background:url(FAR)"><svg/></a>'),
        ("html", '</div><video poster="FAR"></video><svg onclick="RUN"/>'),
    ],
)
def test_a_picture_runs_nothing_and_fetches_nothing(cell, cells_host, kind, markup):
    markup = markup.replace("RUN", "window.ran=1").replace("FAR", f"{cells_host.url}far")
    cell.run(f"class P:\n    def _repr_{kind}_(self):\n        return {markup!r}\nP()")
    cell.output.locator("svg, img").click()
    cell.page.evaluate("fetch('sitemap.xml', {cache: 'no-store'}).then(() => {})")
    assert cell.page.evaluate("window.ran") is None
    assert "/far" not in cell.output.inner_html()
    assert not [path for path, *_ in cells_host.log if path.endswith("far")]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("\nx = 1 / 0\nx", "ZeroDivisionError"),
        ("\nif x = 1:\n    pass", "SyntaxError"),
        ("from lesson_code import neuron\nneuron([1], [1, 2], 0)", "ValueError"),
        ("\nraise KeyboardInterrupt", "KeyboardInterrupt"),
        ("\nraise type('E', (Exception,), {'__str__': None, '__repr__': None})", "str() failed"),
        ("\nraise ValueError('\\udc00')", "ValueError"),
        ("import asyncio\nasyncio.run(asyncio.wait_for(asyncio.sleep(9), 0))", "TimeoutError"),
        ("def f():\n    f()\nf()", "kept calling itself"),
        ("import numpy as np\nnp.zeros((100_000, 100_000))", "more memory than a browser tab"),
        ("\n[0] * 2**30", "more memory than a browser tab"),
        ("\nimport torch", "standard library, numpy, lesson_code and matplotlib"),
        ("\n!pip install x", "Nothing else can be installed"),
        ("\n%timeit 1 + 1", "for timing, import timeit"),
        ("\nimport tkinter", "not part of the Python that runs in a browser"),
        ("import threading\nthreading.Thread().start()", "no threads or processes"),
        ("import subprocess\nsubprocess.run(['ls'])", "no threads or processes"),
        ("\nheight", "height is defined in another cell, “The base”"),
    ],
)
def test_an_error_is_explained_and_its_line_marked(cell, code, words):
    text = cell.run(code)
    assert words in text and 'File "<cell>", line 2' in text
    assert ".py" not in text
    assert (cell.state, cell.code) == ("error", code)
    assert cell.root.locator(".lc-error-line").text_content() == code.split("\n")[1]


def test_a_mended_error_leaves_no_trace(cell):
    cell.run("print('old')\n1 / 0")
    assert cell.run("x = 1") == ""
    expect(cell.root.locator(".lc-error-line")).to_have_count(0)


def test_a_cell_continues_the_current_text_of_an_earlier_one(visit):
    page = visit()
    base, sequel = Cell(page, "base"), Cell(page, "sequel")
    base.type("print('unseen')\nheight = 7")
    expect(sequel.root).to_contain_text("Out of date")
    assert sequel.run() == "70\n"
    assert base.text == "from the base\n"
    base.type("1 / 0")
    assert 'File "<cell base>", line 1' in sequel.run()
