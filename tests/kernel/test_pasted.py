import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from livecells.kernel.pasted import tidy

seeded = settings(derandomize=True, deadline=None, max_examples=300)
AWKWARD = st.text("a “”‘’−×…\u00a0\u200b#>.'\"\\\t\n")


def values(code):
    return [node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant)]


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        ("print(“a”, ‘b’)", "a b\n"),
        ("print(‘it’s’)", "it’s\n"),
        ('print(“say "hi"”)', 'say "hi"\n'),
        ("if 1 ≤ 2:\n\u00a0\u00a0print(6 ÷ 2 × −1)", "-3.0\n"),
        ("\ufeffx = 1\u200b\r\nx\r\n", "1\n"),
        (">>> for i in [1]:\n...     print(i)\n...\n1\n>>> 2 + 3\n5", "1\n5\n"),
        ("    x = 2\n\n    x + 1", "3\n"),
        ("# a comment\n    x = '''a\nb'''\n    print(x)", "a\nb\n"),
        ("2 − 1;", ""),
    ],
)
def test_pasted_code_runs_as_clean_code_does(run, pasted, shown):
    assert run(pasted).text == shown


def test_a_character_with_no_stand_in_is_named_on_its_own_line(run):
    ran = run(">>> x = 1\n>>> x\n1\n>>> x → 2")
    assert "'→' (U+2192)" in ran.text
    assert ran.result["line"] == 4


def test_uneven_indentation_is_still_an_error(run):
    assert "IndentationError" in run("  x = 1\ny = 2").text


@seeded
@given(AWKWARD, AWKWARD, st.sampled_from(["", "    ", ">>> "]))
def test_strings_stay_as_typed(first, second, margin):
    written = repr(second).replace("\\xa0", "\u00a0").replace("\\u200b", "\u200b")
    code = f"{margin}a = {first!r}  # it’s\r\n{margin}b = 2 × len({written})"
    assert values(tidy(code)) == [first, 2, second]


@seeded
@given(AWKWARD)
def test_long_strings_stay_as_typed(text):
    body = text.replace("\\", "\\\\").replace('"', '\\"')
    assert values(tidy(f'a = """{body}"""\nb = −1')) == [text, 1]


@seeded
@given(AWKWARD)
def test_every_line_keeps_its_number(code):
    assert tidy(code).count("\n") == code.count("\n")


def test_an_unclosed_string_of_backslashes_does_not_hang(run):
    assert "unterminated" in run('x = """' + "\\a" * 200).text


def test_a_notebooks_plotting_commands_are_passed_over(run):
    code = (
        "%matplotlib inline\n%config InlineBackend.figure_format = "
        "'retina'\nprint('%matplotlib')\n1 / 0"
    )
    ran = run(code)
    assert ran.text.startswith("%matplotlib\n")
    assert ran.result["line"] == 4
