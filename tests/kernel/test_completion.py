import sys
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from livecells.kernel.completion import signature, suggest
from livecells.packing.files import read_files
from livecells.packing.outline import OUTLINE, outline

PACKAGES = ["numpy", "lesson_code"]
NUMPY = "import numpy as np\n"
PYPLOT = "import matplotlib.pyplot as plt\n"


@pytest.fixture(scope="module", autouse=True)
def _plotting_outline():
    """Packing writes this module for the browser. Here it comes from the installed Matplotlib."""
    folder = Path(find_spec("matplotlib").origin).parent
    files = read_files(folder.parent, [*folder.glob("*.py"), *folder.glob("axes/*.py")])
    module = ModuleType(OUTLINE.removesuffix(".py").replace("/", "."))
    exec(outline(files)[OUTLINE], vars(module))
    sys.modules[module.__name__] = module
    yield
    del sys.modules[module.__name__]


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
        ("def f(bias):\n    return bi", "bias"),
        (PYPLOT + "plt.scat", "scatter"),
        ("from matplotlib import pyplot as plt\nplt.xla", "xlabel"),
        (PYPLOT + "fig, ax = plt.subplots()\nax.set_xla", "set_xlabel"),
        (PYPLOT + "fig, ax = plt.subplots()\nfig.supt", "suptitle"),
        (PYPLOT + "fig, (a, b) = plt.subplots(1, 2)\nb.ims", "imshow"),
        (PYPLOT + "fig, axes = plt.subplots(1, 2)\naxes[0].plo", "plot"),
        (PYPLOT + "_, axes = plt.subplots(2, 2)\nfor ax in axes.flat:\n    ax.gri", "grid"),
        (PYPLOT + "ax = plt.figure().add_subplot()\nax.leg", "legend"),
        (NUMPY + "rng = np.random.default_rng(0)\nrng.nor", "normal"),
        (NUMPY + "rng = np.random.default_rng(0)\nx = 2 * rng.normal(size=3)\nx.T.mea", "mean"),
        (NUMPY + "print(np.exp([1, 2]).su", "sum"),
        ("dead = []\ndead.ap", "append"),
        ("import matplotlib.pyp", "pyplot"),
        ("from matplotlib import pyp", "pyplot"),
        ("from numpy.lina", "linalg"),
        ("from livecells.cont", "controls"),
        ("from lesson_code.pictures import draw_netw", "draw_network"),
        ("import lesson_code.pictures\nlesson_code.pictures.draw_netw", "draw_network"),
    ],
)
def test_the_first_suggestion(code, name):
    assert at_cursor(suggest, code)[0]["name"] == name


@pytest.mark.parametrize(
    ("code", "parameters", "summary"),
    [
        (NUMPY + "np.linspace|(", "(start, stop, num=50", "Return evenly spaced"),
        (NUMPY + "np.zeros|(", "(shape, dtype=", "Return a new array"),
        (PYPLOT + "plt.scatter|(", "(x, y, s=None", "A scatter plot"),
        (PYPLOT + "plt.gca().set_xlabel|(", "(xlabel, fontdict=None", "Set the label"),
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
