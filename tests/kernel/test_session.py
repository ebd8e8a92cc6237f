"""A run from start to end: its value, its errors, and what it leaves behind."""

import sys

import pytest


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("", ""),
        ("None", ""),
        ("x = 1", ""),
        ("'σ' ;  # hidden", ""),
        ("1  # shown;", "1\n"),
        ("1; 2", "2\n"),
        ("display(0, '')", "0\n''\n"),
        ("print('\\x1b[31mred\\x1b[0m')", "red\n"),
        ("import asyncio\nawait asyncio.sleep(0, 'woke')", "'woke'\n"),
        ("import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsys.stdout.fileno()", "1\n"),
        ("import sys\nsys.stdout.buffer.write('σ'.encode());", "σ"),
    ],
)
def test_output(run, code, shown):
    assert run(code).text == shown


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("def f():\n    1 / 0\nf()", 2, "line 2, in f\n    1 / 0\nZeroDivisionError"),
        ("import json\njson.loads('')", 2, "JSONDecodeError"),
        ("try:\n    int('')\nexcept ValueError:\n    [][0]", 4, "During handling"),
        ("raise ExceptionGroup('both', [KeyError(1), OSError()])", 1, "KeyError: 1"),
        ("x = 1\nreturn x", 2, "return x"),
        ("np.exp?", 1, "write help(np.exp)"),
        ("class E(Exception):\n    __str__ = None\nraise E", 3, "str() failed"),
        ("class E(Exception):\n    __getattribute__ = None\nraise E", 3, "E: <its details"),
        ("raise SyntaxError('x', ('<cell>', 'a', 'b', 5))", None, "SyntaxError"),
    ],
)
def test_an_error_shows_only_the_readers_lines(run, code, line, words):
    ran = run(code)
    assert (ran.result["state"], ran.result["line"]) == ("error", line)
    assert words in ran.text
    assert ".py" not in ran.text


def test_a_huge_error_keeps_both_ends(run):
    text = run("raise ValueError('a' * 10**6 + 'z')").text
    assert text.startswith("Traceback") and text.endswith("az\n") and len(text) < 10_000


def test_an_exit_with_a_broken_status_still_ends_the_run(run):
    assert "exit(...)" in run("class S:\n    __repr__ = None\nraise SystemExit(S())").text


def test_an_earlier_cell_runs_silently_and_is_named_in_a_traceback(run):
    earlier = [{"id": "base", "code": "print('hidden')\ndef f(x):\n    return 1 / x", "values": {}}]
    assert run("f(2)", earlier=earlier).text == "0.5\n"
    ran = run("\nf(0)", earlier=earlier)
    assert 'File "<cell base>", line 3, in f' in ran.text
    assert ran.result["line"] == 2


def test_exit_in_an_earlier_cell_ends_only_that_cell(run):
    earlier = [{"id": "base", "code": "x = 1\nraise SystemExit\nx = 2", "values": {}}]
    assert run("x + 1", earlier=earlier).text == "2\n"


@pytest.mark.parametrize("ending", ["", "1 / 0", "raise SystemExit"])
def test_what_a_run_made_is_freed_unheard_as_it_ends(run, ending, capsys):
    sys.freed = freed = []
    noisy = (
        "import sys, warnings\nclass Noisy:\n"
        "    def __del__(self, freed=sys.freed, warn=warnings.warn):\n"
        "        freed.append(1); print('late'); warn('late')\n"
        "def f(): ...\nx = Noisy()\nx.cycle = x\n"
    )
    first = run(noisy + ending).text
    del sys.freed
    assert freed == [1]
    assert "late" not in first + run("import gc\ngc.collect();").text + "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("change", "probe"),
    [
        ("x = 1", "'x' in globals()"),
        ("import builtins\nbuiltins.x = 1\nbuiltins.abs = id", "import builtins\ndir(builtins)"),
        ("import sys\nsys.stdout = None", "print(1)"),
        ("import sys\nsys.stdout.close()", "print(1)"),
        ("import sys\nsys.path.clear()", "import sys\nsys.path"),
        ("import sys\nsys.setrecursionlimit(200)", "import sys\nsys.getrecursionlimit()"),
        ("import sys\nsys.setprofile(lambda *_: None)", "import sys\nsys.getprofile()"),
        ("import os\nos.chdir('..')", "import os\nos.getcwd()"),
        ("import numpy as np\nnp.exp = abs", "import numpy as np\nnp.exp(1)"),
        ("import numpy as np\nnp.set_printoptions(1)", "import numpy as np\nnp.ones(1) / 3"),
        ("import warnings\nwarnings.simplefilter('error')", "import warnings\nwarnings.warn('w')"),
        ("import logging\nlogging.basicConfig(format='')", "import logging\nlogging.error('e')"),
        ("import logging\nlogging.disable()", "import logging\nlogging.error('e')"),
        ("import logging\nlogging.root.setLevel(1)", "import logging\nlogging.info('i')"),
    ],
)
def test_a_run_leaves_nothing_for_the_next(run, change, probe):
    run("")  # pytest's own logging handlers go
    before, stdout = run(probe).text, sys.stdout
    assert run(change).result["state"] == "done"
    assert run(probe).text == before
    assert sys.stdout is stdout


@pytest.mark.parametrize("setup", ["import random", "from numpy import random"])
def test_a_seed_holds_for_its_own_run_only(run, setup):
    def draws():
        seeded = run(f"{setup}\nrandom.seed(0)\nrandom.random()")
        return seeded.text, run(f"{setup}\nrandom.random()").text

    first, second = draws(), draws()
    assert first[0] == second[0]
    assert first[1] != second[1]
