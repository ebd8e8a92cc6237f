import pytest
from bs4 import BeautifulSoup

IMPORT = "from livecells.controls import *\nfrom math import inf, nan\n"


@pytest.mark.parametrize(
    ("call", "moved", "value"),
    [
        ("slider('c', 0, 10, 3)", 4.4, 4),
        ("slider('c', 0, 10, 3)", 99, 10),
        ("slider('c', 0, 1, 0.5)", -1, 0.0),
        ("slider('c', 0, 1, 0.5)", 0.123, 0.123),
        ("slider('c', 2, 2.0)", 3, 2.0),
        ("stepper(' c ', 0, 5)", 2, 2),
        ("choice('c', [abs, len])", "len", len),
        ("choice('c', {'a': 1, 'b': 2})", "b", 2),
        ("toggle('c')", True, True),
        ("matrix('c', [[1, 2], [3, 4]])", [5, None, 7, 8], [[5.0, 2.0], [7.0, 8.0]]),
        ("matrix('c', [1, 2])", [3, 4], [3.0, 4.0]),
        ("pad('c')", [[[0, 1]]], [[(0.0, 1.0)]]),
    ],
)
def test_a_control_gives_the_readers_value(run, call, moved, value):
    assert run(IMPORT + call, values={"c": moved}).text == f"{value!r}\n"


@pytest.mark.parametrize("junk", [None, "junk", [1, 2, 3], [[1]], {"a": 1}, float("nan")])
@pytest.mark.parametrize(
    "call",
    [
        "slider('c', 0, 1, 0.5)",
        "stepper('c', 0, 5, 2)",
        "choice('c', 'ab', 'b')",
        "toggle('c', True)",
        "matrix('c', [1, 2])",
        "pad('c', [[(0, 1)]])",
    ],
)
def test_a_value_that_does_not_fit_gives_the_default(run, call, junk):
    assert run(IMPORT + call, values={"c": junk}).text == run(IMPORT + call).text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("slider('c', 0, 1, 2)", "low ≤ value ≤ high"),
        ("slider('c', 0, inf)", "low ≤ value ≤ high"),
        ("slider('c', 0, 1, 0, 0)", "step of 'c' must be above 0"),
        ("stepper('c', 0, 1, seconds=nan)", "seconds of 'c' must be above 0"),
        ("choice('c', [])", "at least one option"),
        ("choice('c', [1, '1'])", "a different name for each"),
        ("choice('c', 'ab', 'z')", "not an option"),
        ("matrix('c', [[1], [2, 3]])", "rows of equal length"),
        ("matrix('c', [])", "1 to 400 numbers"),
        ("matrix('c', [nan])", "only finite numbers"),
        ("pad('c', [[(inf, 0)]])", "only finite numbers"),
        ("presets('c', {'p': {'missing': nan}})", "no control has that label"),
        ("picked('c', {nan})", "can hold None, finite numbers"),
        ("text('c', limit=0)", "limit of 'c' must be above 0"),
        ("toggle('c'), toggle('c')", "two controls are labelled 'c'"),
        ("[toggle(n) for n in range(101)]", "at most 100 controls"),
    ],
)
def test_a_bad_control_is_explained(run, call, words):
    ran = run(IMPORT + call)
    assert ran.result["state"] == "error"
    assert words in ran.text


def test_a_control_is_redrawn_only_when_its_declaration_changes(run):
    def controls(high, **fields):
        return run(f"{IMPORT}slider('c', 0, {high})", **fields).result["controls"]

    assert controls(5) == controls(5, values={"c": 3})
    assert controls(5)[0][0] != controls(6)[0][0]


@pytest.mark.parametrize(
    ("call", "moved", "value"),
    [
        ("picked('c', 3)", None, None),
        ("picked('c')", {"a": [1]}, {"a": [1]}),
        ("text('c', limit=2)", "🙂σx", "🙂σ"),
        ("text('c', 'hi')", 7, "hi"),
        ("choice('c', range(3))", 2, 2),
        ("file('c')", "/etc/hosts", None),
        ("file('c').name", "/files/1/my table.csv", "my table.csv"),
    ],
)
def test_a_value_from_a_handle_or_a_link_is_read(run, call, moved, value):
    assert run(f"{IMPORT}[{call}]", values={"c": moved}).text == f"{[value]!r}\n"


def test_a_fold_holds_only_what_is_made_inside_it(run):
    code = "with folded('A'):\n with folded('B'):\n  toggle('b')\n toggle('a')\ntoggle('free')"
    controls = (
        BeautifulSoup(html, "html.parser").div for _, html in run(IMPORT + code).result["controls"]
    )
    folds = {control["data-label"]: control.get("data-fold") for control in controls}
    assert folds == {"A": None, "B": "A", "b": "B", "a": "A", "free": None}


def test_stored_layouts_share_no_ids_and_keep_their_words(run):
    code = """class Half:
    def _repr_svg_at_(self, width):
        return (f'<svg width="{width // 2}"><clipPath id="c"/><text clip-path="url(#c)">'
                'url(#c) id="c"</text></svg>')
Half()"""
    layouts = BeautifulSoup(run(code).html, "html.parser").select("svg")
    assert [svg["width"] for svg in layouts] == ["170", "400"]
    assert len({svg.clippath["id"] for svg in layouts}) == 2
    for svg in layouts:
        assert "--share:0.5;" in svg.parent["style"]
        assert svg.find("text")["clip-path"] == f"url(#{svg.clippath['id']})"
        assert svg.text == 'url(#c) id="c"'
    [live] = BeautifulSoup(run(code, width=500).html, "html.parser").select("svg")
    assert live["width"] == "250"
