"""However a page is saved or nested, its cells come out the same."""

import json
from textwrap import indent

import pytest

from tests.support.sites import fence

EXERCISE = """\
def f(x):
    ...
--- check
f(1)
--- hint
Think of *twice* {= half * 4 =}.

- in a list
--- solution
def f(x):

    return 2 * x"""
PAGE = (
    fence('python live id=sum title="σ & <co>"', 'text = """a\n\n> b"""\nprint(text)\n2 + 3')
    + fence("python values", "half = 0.5")
    + fence("pycon", ">>> 1 + 1\n2")
    + fence("python exercise id=double", EXERCISE)
    + fence("question id=pick", "Which?\n--- right: *This*\nYes.\n--- wrong: That\nNo.")
    + "Half is {= half =}.\n"
)
WINDOWS = "\ufeff" + PAGE.replace("\n", "\r\n")
# The files, and the element that must hold the cells.
FORMS = {
    "CRLF and a BOM": ({"docs/index.md": WINDOWS}, "article"),
    "front matter": ({"docs/index.md": "\ufeff---\r\ntitle: A\r\n---\r\n" + PAGE}, "article"),
    "tildes": ({"docs/index.md": PAGE.replace("```", "~~~")}, "article"),
    "a list": ({"docs/index.md": "1. First\n2. Try:\n" + indent(PAGE, "    ")}, "ol > li"),
    "tabs for spaces": ({"docs/index.md": "- Try:\n\n" + indent(PAGE, "\t")}, "ul > li"),
    "an admonition": ({"docs/index.md": "!!! note\n" + indent(PAGE, "    ")}, ".admonition"),
    "a tab": ({"docs/index.md": '=== "One"\n\n' + indent(PAGE, "    ")}, ".tabbed-block"),
    "a quote": ({"docs/index.md": indent(PAGE, "> ", lambda line: True)}, "blockquote"),
    "a list in an admonition": (
        {"docs/index.md": "!!! note\n\n    - Try:\n\n" + indent(PAGE, " " * 8)},
        ".admonition > ul > li",
    ),
    "a snippet": (
        {"docs/index.md": '!!! note\n\n    --8<-- "part.md"\n', "part.md": WINDOWS},
        ".admonition",
    ),
}


def live_parts(page, parent):
    return [str(part) for part in page.select(f"{parent} > :is([data-cell], [data-question])")]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_page_gives_the_same_cells(author, form):
    clean = live_parts(author.build({"docs/index.md": PAGE}), "article")
    files, parent = FORMS[form]
    page = author.build(files)
    assert len(clean) == 3
    assert live_parts(page, parent) == clean
    assert "Half is 0.5." in page.article.get_text()


def test_code_and_output_stay_text(author):
    text = "<b>a<b & &amp; 'one' {= 1 / 0 =} *two* $x$ </section></script> [a](b)"
    code = f'print("{text}")\n_ = """\n    ```\n"""  # {{= open'
    plain = fence("python", code.partition("\n")[0]) + "Write `{= 1 / 0 =}`."
    page = author.build({"docs/index.md": fence("python live id=a", code) + plain})
    assert page.select_one("[data-cell] code").get_text() == code
    assert page.select_one("[data-output] pre").get_text().strip() == text
    assert "Write {= 1 / 0 =}." in page.article.get_text()
    assert not page.article.select("b, em, script")


def test_white_space_in_a_string_stays_as_typed(author):
    code = 'if True:\n\ta = "x\ty"\n    b = """\n\tz\n  \n"""\nprint(repr(a + b))'
    page = (
        fence("python live id=a", code)
        + "- Try:\n\n"
        + indent(fence("python live id=b", code), "\t", bool)
    )
    assert author.outputs({"docs/index.md": page}) == dict.fromkeys("ab", r"'x\ty\n\tz\n  \n'")


def test_comments_and_indented_code_are_not_run(author):
    bad = fence("python live id=a", "1 / 0") + "{= 1 / 0 =}\n"
    page = author.build(
        {
            "docs/index.md": f"<!--\n{bad}-->\n\nOne <!-- {{= 1 / 0 =}} --> is {{= 1 =}}.\n\n"
            + indent(bad, "    ")
            + "\n- Two\n\n    is {= 2 =}.\n\n        {= 2 / 0 =}\n\n"
            + "<div>\n\n    Three is {= 3 =}.\n\n</div>\n\n"
            + "Four\n    is {= 4 =}.\n\n"
            + "!!! note\n\n"
            + indent(f"Five is {{= 5 =}}.\n\n<!-- old\n{bad}-->", "    ")
        }
    )
    assert not page.select("[data-cell]")
    code = [block.extract().get_text().strip() for block in page.article.select("pre")]
    assert code == [bad.strip(), "{= 2 / 0 =}"]
    words = "One is 1. Two is 2. Three is 3. Four is 4. Note Five is 5."
    assert " ".join(page.article.get_text().split()).endswith(words)


def test_a_computed_number_reads_as_what_it_is(author):
    prose = {
        "{= 1e-13 =}": "1e−13",
        "{= 1e23 =}": "1e+23",
        "{= -0.0 =}": "0",
        "{= __import__('fractions').Fraction(1, 3) =}": "0.333",
        "_{= 10 =}_ for $5": "10 for $5",
    }
    formulas = {
        "$2^{= 10 =}$": "$2^{10}$",
        "$$\nx_{= 12 =} +\n\\frac{= 10 =}{= 24 =}\n$$": "$$x_{12} + \\frac{10}{24}$$",
        r"$\sqrt{= 16 =} = {= -4 =}$": r"$\sqrt{16} = -4$",
        r"$\stackrel{a}{=} b \stackrel{c}{=} {= 1 =}$": r"$\stackrel{a}= b \stackrel{c}= 1$",
    }
    files = {"docs/index.md": "\n\n".join([*prose, *formulas, *formulas.values()])}
    found = author.build(files, plugins=["livecells-mathml"]).select("article > :is(p, div)")
    assert [part.get_text() for part in found[: len(prose)]] == list(prose.values())
    computed, typed = found[len(prose) : -len(formulas)], found[-len(formulas) :]
    for ours, theirs in zip(computed[:-1], typed, strict=False):
        assert str(ours) == str(theirs)
    assert computed[-1].get_text() == typed[-1].get_text()


def test_a_title_stays_text(author):
    page = author.build({"docs/index.md": fence("""python live id=a title='<i>"x" & y'""", "1")})
    assert page.select_one(".lc-title").get_text() == '<i>"x" & y'
    assert page.select_one("[data-cell]")["aria-label"] == '<i>"x" & y'


def test_an_exercise_keeps_its_code_whole(author):
    solution = "def f():\n    return '<&\"\\'{= x =}'"
    body = f"def f(): ...\n--- check\nf()\n--- solution\n{solution}"
    page = author.build({"docs/index.md": fence("python exercise id=a", body)})
    assert json.loads(page.select_one("[data-cell]")["data-check"])["solution"] == solution


def test_guarded_imports_and_expected_errors_pass(author):
    guarded = "try:\n    import yaml\nexcept ImportError:\n    print('none')"
    probe = "from importlib.util import find_spec\nprint(find_spec('yaml'))"
    page = (
        fence("python live id=guarded", guarded)
        + fence("python live id=probe", probe)
        + fence("python live id=asked raises=ImportError", "import yaml")
        + fence("python live id=inner", "import os.path, numpy.fft, xml.dom.minidom\n1")
    )
    outputs = author.outputs({"docs/index.md": page})
    assert (outputs["guarded"], outputs["probe"], outputs["inner"]) == ("none", "None", "1")
    assert "No module named 'yaml'" in outputs["asked"]


def test_outputs_stay_out_of_the_search_index(author):
    code = (
        "class Picture:\n"
        "    def _repr_svg_(self): return '<svg><g><text>' + 'drawn' * 2 + '</text></g></svg>'\n"
        "class Table:\n"
        "    def _repr_html_(self): return '<div><p>' + 'boxed' * 2 + '</p></div>'\n"
        "print('said' * 2)\n"
        "display(Table(), Picture(), Picture())"
    )
    text = "# Title\n\nBefore.\n\n" + fence("python live id=a", code) + PAGE + "\nAfter."
    page = author.build({"docs/index.md": text}).get_text()
    index = author.read("search/search_index.json")
    for word in ("drawndrawn", "boxedboxed", "saidsaid"):
        assert (word in page, word in index) == (True, False)
    assert "Before." in index
    assert "After." in index
