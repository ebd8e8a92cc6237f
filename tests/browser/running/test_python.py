"""A cell can do what a script or a notebook can."""

import json
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell
from tests.support.sites import ROOT

FAILS = "import asyncio\nasync def f():\n    await asyncio.sleep(0)\n    raise {}\n"
PROGRAMS = {
    "await": ("import asyncio\nawait asyncio.sleep(0.01, 1)", "1"),
    "asyncio.run": ("import asyncio\nasyncio.run(asyncio.sleep(0.01, 1))", "1"),
    "a caught task": (
        FAILS.format("OSError") + "try:\n    asyncio.run(f())\nexcept OSError:\n    print(1)",
        "1",
    ),
    "an exit in a task": (
        FAILS.format("SystemExit(4)") + "await asyncio.create_task(f())",
        "The cell ended itself with exit(4).",
    ),
    "exit": ("print(1)\nexit()\nprint(2)", "1\nThe cell ended itself with exit()."),
    "sys.exit": ("import sys\nsys.exit(3)", "The cell ended itself with exit(3)."),
    "statistics": ("import statistics\nstatistics.median([1, 2, 9])", "2"),
    "random": ("import numpy as np\nnp.random.default_rng().random(3).shape", "(3,)"),
    "fft": ("import numpy as np\nnp.fft.fft([1, 1]).real", "array([2., 0.])"),
    "linalg": ("import numpy as np\nnp.linalg.solve([[2]], [6])", "array([3.])"),
    "what calls linalg": (
        "import numpy as np\nprint(np.roots([1, -2]), np.matrix([[2]]) ** 3,"
        " np.polyfit([0, 1], [1, 3], 1).round(6))",
        "[2.] [[8]] [2. 1.]",
    ),
    "NumPy's core, opened again": (
        "import ctypes, numpy as np\n"
        "hasattr(ctypes.CDLL(np._core._multiarray_umath.__file__), 'PyInit__multiarray_umath')",
        "True",
    ),
    "importlib": ("import importlib\nprint(importlib.import_module('decimal').Decimal(1))", "1"),
    "pickle": (
        "import dataclasses, pickle\n@dataclasses.dataclass\nclass P:\n    x: int\n"
        "pickle.loads(pickle.dumps(P(1)))",
        "P(x=1)",
    ),
    "getsource": (
        "import inspect, statistics, lesson_code, numpy\ndef own(): ...\n"
        "for f in own, statistics.mean, numpy.linspace, lesson_code.softmax:\n"
        "    print(f'def {f.__name__}(' in inspect.getsource(f), end=' ')",
        "True True True True",
    ),
    "doctest": (
        "import doctest\ndef f():\n    '''\n    >>> 1\n    1\n    '''\ndoctest.testmod()",
        "TestResults(failed=0, attempted=1)",
    ),
    "sqlite3": ("import sqlite3\nsqlite3.connect('').execute('select 1').fetchone()", "(1,)"),
    "zoneinfo": (
        "import datetime, zoneinfo\n"
        "datetime.datetime(2020, 6, 1, tzinfo=zoneinfo.ZoneInfo('Europe/London')).tzname()",
        "'BST'",
    ),
    "files": ("open('σ <b>.txt', 'w').write('🙂')\nopen('σ <b>.txt').read()", "'🙂'"),
}
# Prints, as JSON, the standard modules that import. Two are left out, being jokes that act.
IMPORTABLE = """\
import importlib, json, sys, warnings
warnings.simplefilter("ignore")
def imports(name):
    try:
        return importlib.import_module(name)
    except Exception:
        return None
print(json.dumps([n for n in sys.stdlib_module_names - {"antigravity", "this"} if imports(n)]))"""


@pytest.mark.parametrize(("code", "shown"), PROGRAMS.values(), ids=PROGRAMS)
def test_a_program_works(cell, code, shown):
    assert cell.run(code).strip() == shown
    assert cell.state == "done"


def test_help_shows_the_docstring(cell):
    assert "Calculate the exponential" in cell.run("import numpy as np\nhelp(np.exp)")


def test_every_module_of_stock_pyodide_imports(cell):
    script = "(await (await import('pyodide')).loadPyodide()).runPython(process.argv[1])"
    command = ["node", "--input-type=module", "--eval", script, IMPORTABLE]
    stock = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert "sqlite3" in stock
    assert set(stock) <= set(json.loads(cell.run(IMPORTABLE)))


CODECS = """\
import zlib
text = "".join(map(chr, range(0x80, 0xD800)))
for name in "gb2312 gbk shift_jis euc_jp iso2022_jp euc_kr cp949 big5 cp950 big5hkscs".split():
    encoded = text.encode(name, "ignore")
    print(name, zlib.crc32(encoded), zlib.crc32(encoded.decode(name, "ignore").encode()))"""


def test_the_codecs_whose_tables_come_later_agree_with_the_desktops(cell, capsys):
    exec(CODECS)
    assert cell.run(CODECS) == capsys.readouterr().out


def test_modules_that_start_up_puts_off_work_when_asked_for_first(visit, cells_host):
    code = (
        "import pyodide.webloop, pyodide.code, pyodide.http, asyncio\n"
        "print(isinstance(asyncio.get_event_loop(), pyodide.webloop.WebLoop))\n"
        f"print(asyncio.run(pyodide.http.pyfetch('{cells_host.url}')).status)\n"
        "pyodide.code.eval_code('1 + 1')"
    )
    assert Cell(visit(), "a").run(code) == "True\n200\n2\n"


def test_unseeded_random_numbers_differ_between_visits(cell, visit):
    code = (
        "import random, numpy as np\n"
        "print(random.random(), np.random.rand(), np.random.default_rng().random())"
    )
    here, there = cell.run(code).split(), Cell(visit(), "a").run(code).split()
    assert len({*map(float, here + there)}) == 6


def test_the_clock_is_the_readers(new_page, cells_host):
    page = new_page(timezone_id="America/New_York")
    page.goto(cells_host.url)
    code = (
        "import datetime, time\n"
        "print(time.timezone, time.altzone, time.daylight, *time.tzname)\n"
        "print(datetime.datetime.fromtimestamp(1.6e9).astimezone())\nint(time.time())"
    )
    before = int(time.time())
    zone, moment, now = Cell(page, "a").run(code).splitlines()
    assert (zone, moment) == ("18000 14400 1 UTC-0500 UTC-0400", "2020-09-13 08:26:40-04:00")
    assert before <= int(now) <= time.time()


@pytest.mark.parametrize(
    "code",
    [
        "import io, sys\nsys.stdout = io.StringIO()",
        "import numpy as np\nnp.exp = abs",
        "import numpy as np\nnp.set_printoptions(precision=1)",
        "import asyncio, numpy as np\nawait asyncio.sleep(0)\nnp.set_printoptions(precision=1)",
        "import sys\nsys.settrace(print)",
    ],
)
def test_other_cells_are_unharmed(cell, code):
    cell.run(code)
    assert Cell(cell.page, "b").run("import numpy as np\nprint(np.exp([1]))") == "[2.71828183]\n"


def test_tasks_and_timers_end_with_their_cell(cell):
    cell.run(
        "import asyncio\nloop = asyncio.get_event_loop()\n"
        "def tick():\n    print('timer')\n    loop.call_later(0.01, tick)\n"
        "async def chatter():\n    while await asyncio.sleep(0, True):\n        print('task')\n"
        "tick()\nloop.create_task(chatter())\nawait asyncio.sleep(0.02)"
    )
    assert cell.run("import asyncio\nawait asyncio.sleep(0.1)") == ""


def test_printing_works_past_2_gb_and_the_memory_comes_back(cell):
    fill = "import numpy as np\ndef f(): pass\nx = [np.empty(10**6) for _ in range(300)]\n"
    lines = "for i in range(3000):\n    print(i, 'a' * 9)"
    expected = "".join(f"{i} aaaaaaaaa\n" for i in range(3000))
    assert cell.run(fill + lines) == expected
    assert cell.run(lines) == expected
    heap = "import pyodide_js\npyodide_js._module.HEAPU8.length"
    assert int(cell.run(heap)) < 200e6


def test_input_is_answered_in_a_field(cell):
    cell.type("name = input('name? ')\nprint(name * int(input()))").press("Run")
    expect(cell.root.get_by_label("name?")).to_be_focused()
    cell.page.keyboard.type("<σ>\n")
    cell.root.get_by_label("Input", exact=True).fill("2")
    assert cell.press("Send").wait("done").text == "name? <σ>\n2\n<σ><σ>\n"


def test_stop_ends_a_wait_for_input(cell):
    cell.type("input('name?')").press("Run")
    cell.root.get_by_label("name?").wait_for()
    cell.press("Stop").wait("stopped")
    expect(cell.root.get_by_label("name?")).to_have_count(0)


def in_another_browser(new_page, host, before, after="", **options):
    """A cell whose worker runs these scripts around its own."""

    def changed(route):
        response = route.fetch()
        route.fulfill(response=response, body=f"{before}{response.text()};{after}")

    page = new_page(service_workers="block", **options)
    page.context.route("**/livecells/worker*.js", changed)
    page.goto(host.url)
    return Cell(page, "a")


def test_python_starts_from_nothing_where_the_snapshot_does_not_fit(new_page, cells_host):
    another_layout = "RUNTIME.snapshotIndex.functionCount++;"
    cell = in_another_browser(new_page, cells_host, "", another_layout)
    code = "import asyncio, numpy as np\nprint(await asyncio.sleep(0, np.linalg.inv([[2]]) @ [4]))"
    assert cell.run(code) == "[2.]\n"
    assert "ZeroDivisionError" in cell.run("1 / 0")
    steps = cell.page.evaluate("performance.getEntriesByName('livecells:ready')[0].detail")
    assert "from nothing" in steps


IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.3 Safari/605.1.15"
# Lists the modules whose first type is a struct, or that test a function's type with `ref.test`.
WATCH_FOR_GC = """{
  self.usedGC = [];
  const watch = (bytes) => {
    const hex = bytes.byteLength < 5000 ? new Uint8Array(bytes).toHex() : "";
    if (/^.{22}5f|fb14/.test(hex)) usedGC.push(hex);
    return bytes;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => compile(watch(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(watch(bytes)) });
}"""


@pytest.mark.parametrize(
    ("agent", "touch", "modules"),
    [(IPHONE, True, 0), (MAC, True, 0), (MAC, False, 2)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_ios_is_kept_off_webassembly_gc(new_page, cells_host, agent, touch, modules):
    cell = in_another_browser(new_page, cells_host, WATCH_FOR_GC, user_agent=agent, has_touch=touch)
    code = "import asyncio, js, numpy\nprint(await asyncio.sleep(0, numpy.exp(0)), len(js.usedGC))"
    assert cell.run(code) == f"1.0 {modules}\n"


def test_a_browser_that_cannot_suspend_says_so(new_page, cells_host):
    lacking = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
    cell = in_another_browser(new_page, cells_host, lacking)
    assert "can't pause Python to wait for input()" in cell.run("input('name?')")
    assert "write await f()" in cell.run("import asyncio\nasyncio.run(asyncio.sleep(0))")
    assert cell.run("import asyncio, time\ntime.sleep(0.1)\nawait asyncio.sleep(0, 1)") == "1\n"
