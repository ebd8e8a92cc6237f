import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from livecells.kernel.completion import signature, suggest

PACKAGES = ["numpy", "lesson_code"]
NUMPY = "import numpy as np\n"


def at_cursor(helper, code):
    """A bar marks the cursor, if it is not at the end."""
    before, _, after = code.partition("|")
    return helper(before + after, len(before), PACKAGES)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (NUMPY + "np.ex", "exp"),
        (NUMPY + "print(np.linalg.no|)\nx = 1", "norm"),
        (NUMPY + "np.random.defa", "default_rng"),
        (NUMPY + "x = np.array([1])\nx.resh", "reshape"),
        (NUMPY + "def f(weights):\n    return wei", "weights"),
        (NUMPY + "for i in range(3):\n    if np.al|:\n        pass", "all"),
        (NUMPY + "x = [\n    np.ze|,\n]", "zeros"),
        (NUMPY + "x = np.dot(\n    np.ze", "zeros"),
        ("import lesson_", "lesson_code"),
        ("from lesson_code import relu, soft", "softmax"),
        ("from lesson_code import *\nfruit_n", "fruit_net"),
        ("from lesson_code import relu\nrelu.sl", "slope"),
        ("from lesson_code import fruit_net\nnet = fruit_net()\nnet.tr", "trace"),
        ("from livecells.controls import sl", "slider"),
        ("σ_total = 1\n# 🙂\nσ_", "σ_total"),
        ("broken line here\ntotal = 1\ntot", "total"),
        ("pri", "print"),
    ],
)
def test_the_first_suggestion(code, name):
    assert at_cursor(suggest, code)[0]["name"] == name


@pytest.mark.parametrize(
    ("code", "parameters", "summary"),
    [
        (NUMPY + "np.linspace|(", "(start, stop, num=50", "Return evenly spaced"),
        (NUMPY + "np.zeros|(", "(shape, dtype=", "Return a new array"),
        (NUMPY + "np.exp|(", "(x, /)", "Calculate the exponential"),
        ("from lesson_code import neuron\nneuron|(1, ", "(x, w, b, activation=", ""),
        ("from lesson_code import Layer\nLayer|(", "(W, b, activation=", ""),
        ('def f(a, b=2):\n    """Adds.\n\n    More."""\nprint(f|(', "(a, b=2)", "Adds."),
        ("class C:\n    def __init__(self, size): ...\nC|(", "(size)", ""),
    ],
)
def test_signatures(code, parameters, summary):
    (found,) = at_cursor(signature, code)
    assert found["signature"].startswith(parameters)
    assert found["summary"].startswith(summary)
    assert "\n" not in found["summary"]


def test_an_unknown_name_offers_nothing():
    assert at_cursor(suggest, "mystery.") == at_cursor(signature, "mystery|(") == []


def test_the_code_is_never_run(capsys):
    at_cursor(suggest, "import this\nprint('ran')\nthis.")
    assert "this" not in sys.modules
    assert not capsys.readouterr().out


WORDS = [NUMPY, "np", ".", "(", ")", "x", " = ", "\n", "    ", "def ", ":", "'", "from ", "import "]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(WORDS)), st.lists(st.sampled_from(WORDS)))
def test_half_typed_code_raises_nothing(before, after):
    for helper in (suggest, signature):
        found = at_cursor(helper, "".join([*before, "|", *after]))
        assert all(entry["name"].isidentifier() for entry in found)
