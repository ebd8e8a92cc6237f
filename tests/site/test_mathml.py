import json
import re
from xml.etree.ElementTree import fromstring

import pytest
from fontTools.ttLib import TTFont
from markdown import markdown

from livecells.mathml import FormulaError


def render(text):
    extensions = ["livecells.mathml", "admonition", "fenced_code", "tables"]
    return markdown(text, extensions=extensions)


def formula(latex):
    return fromstring(render(f"$${latex}$$"))[0]


def tokens(latex):
    return [(token.tag, token.text) for token in formula(latex).iter() if token.text]


@pytest.mark.parametrize(
    "text",
    [
        "So $a_1 * b_1 * c$ here",
        "- $a_1 * b_1 * c$",
        "## $a_1 * b_1 * c$",
        "| x |\n| - |\n| $a_1 * b_1 * c$ |",
        "!!! note\n    $$\n    a_1 * b_1\n    * c\n    $$",
        "Text\n$$a_1 * b_1 * c$$\nmore text",
    ],
)
def test_a_formula_is_typeset_wherever_it_stands(text):
    html = render(text)
    assert html.count("<math") == 1
    assert html.count("<msub>") == 2
    assert "$" not in html and "<em>" not in html


@pytest.mark.parametrize(
    "text",
    [
        "$5 or $6",
        r"\$x\$",
        "`$x$`",
        "```\n$$x$$\n```",
        "Pay $5, or 10$ there",
        "Pay $5 (+ tax) or 10$.",
        "From 5$-10$, or so",
        "Price ($)",
        "Price ($) and cost ($), or [$] and $/kg",
        "It is in US$.",
    ],
)
def test_other_dollars_are_left_alone(text):
    assert "<math" not in render(text)
    assert render(text).count("$") == text.count("$")


@pytest.mark.parametrize(
    "text",
    ["$2 xy + 3$", "$1, 2$", "$.5$", "10$^3$", "$]0, 1[$", "It is $5, so ($x$)", "$0$ or so"],
)
def test_a_formula_that_looks_a_little_like_money_is_typeset(text):
    assert render(text).count("<math") == 1
    assert render(text).count("$") == text.count("$") - 2


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("−1.5", [("mo", "−"), ("mn", "1.5")]),
        ("98.2% + 1", [("mn", "98.2"), ("mi", "%"), ("mo", "+"), ("mn", "1")]),
        ("1,655,360.5", [("mn", "1,655,360.5")]),
        ("1, 200", [("mn", "1"), ("mo", ","), ("mn", "200")]),
        ("0,100", [("mn", "0"), ("mo", ","), ("mn", "100")]),
        ("7e−06", [("mn", "7"), ("mo", "×"), ("mn", "10"), ("mo", "−"), ("mn", "6")]),
        (r"\text{5%<b>&1,000}", [("mtext", "5%<b>&1,000")]),
        (r"\mathrm{ReLU}", [("mi", "ReLU")]),
        (r"\operatorname{relu}", [("mi", "relu")]),
        (r"\mathbf{Wx}\boldsymbol{\sigma}", [("mi", "𝐖"), ("mi", "𝐱"), ("mi", "𝝈")]),
    ],
)
def test_tokens(written, expected):
    assert tokens(written) == expected


def test_a_sign_is_told_from_a_subtraction():
    minuses = [mo for mo in formula("-a - (−1) - b = -c").iter("mo") if mo.text == "−"]
    assert [mo.get("form") for mo in minuses] == ["prefix", None, "prefix", None, "prefix"]


def test_a_function_is_spaced_from_its_argument_but_not_from_a_bracket():
    assert [child.tag for child in formula(r"\log p")] == ["mi", "mspace", "mi"]
    assert formula(r"\log(p)").find("mspace") is None


def test_aligned_is_a_table():
    rows = formula(r"\begin{aligned} a &= b \\ &= c \end{aligned}").findall(".//mtr")
    assert [["".join(cell.itertext()) for cell in row] for row in rows] == [["a", "=b"], ["", "=c"]]


def test_a_matrix_is_grouped_with_its_own_brackets():
    group = formula(r"A \begin{bmatrix} 1 & −2 \\ 3 & 4 \end{bmatrix} x")[1]
    assert [child.text or child.tag for child in group] == ["[", "mtable", "]"]
    assert {cell.get("columnalign") for cell in group.iter("mtd")} == {"right"}


def test_a_long_inline_formula_can_wrap_outside_its_fractions():
    html = render(r"$z = 0.5 \times 2 + \frac{1000 + 2000}{3} = -0.8$")
    assert ["".join(piece.itertext()) for piece in fromstring(html)] == [
        "z=",
        "0.5×2+",
        "1000+20003=",
        "−0.8",
    ]


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"\sigmoid(z)", r"unknown command \sigmoid"),
        (r"\frac{a}", "missing an argument"),
        ("{a", "braces"),
        ("}a{", "braces"),
        ("x^", "missing super script"),
        (r"\begin{bmatrix} 1", "bad LaTeX"),
        (r"\begin{grid} 1 \end{grid}", "unknown environment grid"),
        ("a & b", "need an environment"),
    ],
)
def test_bad_latex_names_the_formula_and_the_reason(latex, reason):
    with pytest.raises(FormulaError, match=f"{re.escape(latex)}.*{re.escape(reason)}"):
        render(f"${latex}$")


@pytest.mark.parametrize("text", ["So $x + 1 is", "| a | b |\n| - | - |\n| $|z|$ | c |"])
def test_an_unclosed_formula_is_an_error(text):
    with pytest.raises(FormulaError, match="never closed"):
        render(text)


@pytest.mark.parametrize("bad", [r"$\frca{1}{2}$", "$$\n\\frca{1}{2} + 1\n$$", "So $x + 1 is"])
def test_a_bad_formula_stops_the_build_at_its_line(project, bad):
    project.write("index.md", f"---\ntitle: A\n---\n\n$x$\n\n{bad}\n\nMore.")
    run = project.build()
    assert run.returncode
    assert f"docs/index.md:{8 if '$$' in bad else 7}: " in run.stderr
    assert "Traceback" not in run.stderr


def test_the_site_gets_a_small_font_with_every_symbol_and_a_licence(project):
    project.write("index.md", "# Title\n\n" + r"Take $x$ and $\sum_k \sigma(h) \otimes W$.")
    assert project.build().returncode == 0
    (path,) = project.find("assets/maths/*.woff2")
    font = TTFont(path)
    assert "MATH" in font and path.stat().st_size < 40_000
    assert {ord(symbol) for symbol in "𝑥∑𝜎ℎ⊗𝑊"} <= set(font.getBestCmap())
    assert f'rel="preload" href="assets/maths/{path.name}"' in project.read("index.html")
    assert "SIL OPEN FONT LICENSE" in project.read("assets/maths/OFL.txt")
    (entry,) = json.loads(project.read("search/search_index.json"))["docs"]
    assert entry["text"] == "<p>Take x and .</p>"

    whole = path.read_bytes()
    for cached in project.folder.glob(".cache/livecells/results/*"):
        cached.write_bytes(b"")
    assert project.build().returncode == 0
    assert path.read_bytes() == whole
