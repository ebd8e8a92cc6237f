"""Each fault in a page stops the build, which names its file and line."""

import re
from textwrap import indent

import pytest

from tests.support.sites import fence

FRONT_MATTER = "---\ntitle: A page\ndescription: With front matter\n---\n\n# A page\n\n"
GOOD = fence("python live id=good", "1 + 1")
LOOP = "while True: pass"


def live(code, options=""):
    return fence(f"python live id=a {options}".strip(), code)


def exercise(*more, starter="def f(x): ...", check="f(1)\nf(2)", solution="def f(x): return 2 * x"):
    parts = [starter, f"--- check\n{check}", f"--- solution\n{solution}", *more]
    return fence("python exercise id=double", "\n".join(parts))


def at(line, text):
    return text.replace(f"{line}\n", f"{line}☜\n", 1)


def question(*lines, options=""):
    return fence(f"question id=q {options}".strip(), "\n".join(lines))


FAULTS = {
    "ZeroDivisionError": live("x = 1\n1 / 0☜\nx"),
    "KeyError: 'deep'": live("def f():\n    return {}['deep']☜\nf()"),
    "SyntaxError": live("x = 1\ny = = 2☜"),
    "Python itself ended": live("import os\nos._exit(0)", "☜"),
    "nobody to answer input()": live("input()☜"),
    "should raise ValueError": live("1", "raises=ValueError☜"),
    "IndexError": live("[][0]☜", "raises=ValueError"),
    "should give\n3\nbut gave\n2": fence("pycon", ">>> x = 1")
    + fence("pycon", ">>> x\n1\n>>> x + 1☜\n3"),
    "NameError: name 'absent'": fence("pycon", ">>> 1\n1\n>>> absent☜"),
    "lacks blank after >>>": fence("pycon", ">>> 1\n1\n>>>2☜\n2"),
    "name 'nope' is not defined": "Write `{= nope =}`.\n\nOne is {= 1 =}.\nThis is {= nope =}.☜\n",
    "gives None": "Nothing: {= print() =}☜\n",
    "has no `=}`": "Fine: {= 1 =}\n\nHalf: {= 1 + 1☜\n",
    "Unknown format code": "A number: {= 1.5:d =}☜\n",
    "TypeError": fence("python values", "x = 1") + fence("python values", "y = 2\nx + 'a'☜"),
    "SystemExit": fence("python values", "x = 1") + fence("python values", "raise SystemExit☜"),
    "name 'in_hint'": exercise("--- hint", "First.", "Then {= in_hint =}.☜"),
    "unknown fence option `titel`": live("1", 'titel="A"☜'),
    "unknown fence option `lvie`": fence("python lvie id=a☜", "1"),
    "unknown fence option `skip`": fence("pycon skip☜", ">>> 1\n1"),
    "unknown fence `Python`": fence("Python live id=a☜", "1"),
    "needs an id": fence("python live☜", "1"),
    "needs one value": live("1", "id=b☜"),
    "quotation mark": live("1", 'title="A☜'),
    "this fence is never closed": "```text☜\nno end\n\n" + live("1"),
    "needs a line of its own": "- ```python live id=a☜\n  1\n  ```\n",
    "`good` is already used": fence("python live id=good☜", "2"),
    "the id `good` is already": fence("question id=good☜", "?\n--- answer: 1\nOne."),
    "continues `later`": live("1", "continues=later☜") + fence("python live id=later", "2"),
    "continues `a`": live("1", "continues=a☜"),
    "`yaml` won't be there": live("def never_called():\n    import yaml☜"),
    "`mkdocs.config` won't be": live("try:\n    import mkdocs.config☜\nfinally:\n    pass"),
    "`tkinter` won't be there": live("if False:\n    __import__('tkinter')☜"),
    "`jinja2` won't be there": fence("python values", "from jinja2 import Template☜"),
    "No module named 'yaml'": live("import importlib\nimportlib.import_module('ya' + 'ml')☜"),
    "No module named 'venv'": live("exec('import venv')☜"),
    "No module named 'livecells.execution'": live("import livecells.execution.jobs☜"),
    "No module named 'numpy.tests'": live("import numpy.tests☜"),
    "No module named 'markdown'": fence("pycon", ">>> import markdown☜"),
    "the solution fails on f(1)": at("--- solution", exercise(solution="def f(x): return y")),
    "this right answer fails": exercise("--- also☜", "def f(x): return x + 1"),
    "passes before the reader": at("id=double", exercise(starter="def f(x): return x + x")),
    "doesn't get its own message": exercise(
        "--- wrong: One.", "def f(x): return x", "--- wrong: Two.☜", "def f(x): return +x"
    ),
    "but:\nCorrect.": exercise("--- wrong: It is right.☜", "def f(x): return x + x"),
    "`--- wrong: its text`": exercise("--- wrong☜", "def f(x): return x"),
    "needs one `--- solution`": at("id=double", exercise("--- solution", "f = abs")),
    "'(' was never closed": exercise(check="f(1)\nf(2☜"),
    "has no case": at("--- check", exercise(check="x = f(1)")),
    "`scipy` won't be there": exercise("--- also", "f = abs", "import scipy☜"),
    "starts on the next line": exercise("--- hint: Double it.☜"),
    "can't go inside the exercise": exercise("--- hint", "~~~python live id=b☜", "1", "~~~"),
    "needs one `--- right`": question("?", "--- wrong: A", "No.", options="☜"),
    "at least one `--- wrong:`": question("?", "--- right: A", "Yes.", options="☜"),
    "the question itself": question("--- answer: 1", "One.", options="☜"),
    "either right and wrong": question("?", options="☜"),
    "unknown section `Wrong`": question("?", "--- right: A", "Yes.", "--- Wrong: B☜", "No."),
    "write this line as": question("?", "--- right: A", "Yes.", "--- wrong B☜", "No."),
    "same words as another": question("?", "--- right: A", "Yes.", "--- wrong: A☜", "No."),
    "its explanation below": question("?", "--- right: A", "Yes.", "--- wrong: B☜"),
    "name 'unknown'": question("?", "--- answer: unknown☜", "Why."),
    "a reader can't type": question("?", "--- answer: float('nan')☜", "Why."),
    "can't be told from": question("?", "--- answer: 1", "Yes.", "--- mistake: 1.001☜", "No."),
    "the tolerance must be": question("?", "--- answer: 1", "Yes.", options="tolerance=x☜"),
}
HANGS = {
    "cell": live(LOOP, "☜"),
    "doctest": fence("pycon", ">>> 1\n1") + fence("pycon", f">>> 2\n2\n>>> {LOOP}☜"),
    "values": fence("python values", "x = 1") + fence("python values☜", LOOP),
    "expression": "Fine: {= 1 =}\n\nEndless: {= all(iter(lambda: 1, 0)) =}☜\n",
    "answer": exercise("--- also☜", LOOP),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named_with_its_line(author, message):
    assert message in author.refusal({"docs/index.md": FRONT_MATTER + GOOD + FAULTS[message]})


@pytest.mark.parametrize("what", HANGS)
def test_a_hang_is_named_with_its_line(author, what):
    refusal = author.refusal({"docs/index.md": FRONT_MATTER + HANGS[what]}, timeout=2)
    # An answer meets Check's own limit too, which a fast computer reaches first.
    limit = "(2 seconds|100,000 steps)" if what == "answer" else "2 seconds"
    assert re.search(f"still running after {limit}", refusal)


BAD = live("x = 1\n1 / 0☜")
CLEAN = live("x = 1\n1 / 0")
PLACES = {
    "CRLF and a BOM": {"docs/index.md": "\ufeff" + (FRONT_MATTER + BAD).replace("\n", "\r\n")},
    "an admonition": {"docs/index.md": "!!! note\n\n" + indent(BAD, "    ")},
    "a quote": {"docs/index.md": "> Try:\n>\n" + indent(BAD, "> ")},
    "another page": {"docs/index.md": GOOD, "docs/part/two.md": FRONT_MATTER + BAD},
    "after the same text as an example": {"docs/index.md": f"````markdown\n{CLEAN}````\n\n{BAD}"},
    "after a snippet": {"docs/index.md": f'--8<-- "good.md"\n\n{BAD}', "good.md": GOOD},
    "a snippet in a snippet": {
        "docs/index.md": FRONT_MATTER + '!!! note\n\n    --8<-- "outer.md"\n',
        "outer.md": "Some text.\n\n--8<--\nparts/inner one.md\n--8<--\n",
        "parts/inner one.md": "More text.\n\n" + BAD,
    },
    "a section of a snippet": {
        "docs/index.md": '--8<-- "part.md:bad"\n',
        "part.md": f"{GOOD}<!-- --8<-- [start:bad] -->\n{BAD}<!-- --8<-- [end:bad] -->\n",
    },
    "a section shown as an example, then run": {
        "docs/index.md": "".join(
            f'````markdown\n--8<-- "part.md:{name}"\n````\n\n--8<-- "part.md:{name}"\n\n'
            for name in ("good", "bad", "long")
        ),
        "part.md": "".join(
            f"--8<-- [start:{name}]\n{text}--8<-- [end:{name}]\n"
            for name, text in {"good": GOOD, "bad": BAD, "long": FRONT_MATTER * 3}.items()
        ),
    },
    "a range of a snippet": {"docs/index.md": '--8<-- "part.md:6:"\n', "part.md": CLEAN + BAD},
    "code from a snippet": {"docs/index.md": live('--8<-- "code.py"'), "code.py": "x = 1\n1 / 0☜"},
    "below code from a snippet": {
        "docs/index.md": live('--8<-- "code.py"\n1 / 0☜'),
        "code.py": "x = 1\ny = 2\nz = 3\n",
    },
    "an id that a snippet used first": {
        "docs/index.md": '--8<-- "good.md"\n\n' + at("id=good", GOOD),
        "good.md": GOOD,
    },
}


@pytest.mark.parametrize("place", PLACES)
def test_the_line_is_the_one_that_the_author_wrote(author, place):
    author.refusal(PLACES[place])
