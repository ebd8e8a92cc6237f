"""Common exceptions get a note in plain words, and never one that is untrue."""

import html
import re

import pytest

SET_UP = "import math, numpy as np; z = np.array([1.0, -2]); W = np.ones((3, 2)); xs = [1, 2]\n"


def note(run, code):
    ran = run(SET_UP + code)
    assert ran.result["state"] == "error"
    found = re.findall('<p class="lc-note">(.*)</p>', ran.html)
    return html.unescape(re.sub("</?code>", "`", "".join(found)))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("z - z.max", "`z.max` is a function that is never called"),
        ("s = 0.5\ns(1 - s)", "it is a single number, not a function. To multiply"),
        ("W.T()", "Drop the `()`"),
        ("sum = 0\nsum(xs)", "has taken the name of Python's `sum`"),
        ("np.exp[z]", "Call it with round brackets"),
        ("math.exp(z)", "`np.exp` works on every number"),
        ("max(z, 0)", "`np.maximum` compares number by number"),
        ("if z > 0: pass", "the test is on a whole array"),
        ("np.max(z, 0.5)", "takes its second argument as an axis"),
        ("max(W, axis=1)", "Use `np.max`"),
        ("W.sum(axis=1, keepdim=True)", "Did you mean `keepdims`?"),
        ("z.sum(axis=1)", "a vector, whose only axis is 0"),
        ("z @ W", "`z` has shape `(2,)` and `W` has shape `(3, 2)`"),
        ("W @ W", "The transpose, `W.T`, would fit"),
        ("z @ 2", "`2` is a single number"),
        ("W / W.sum(axis=1)", "needs shape `(3, 1)`, which `keepdims=True` keeps"),
        ("np.array(1, 2, 3)", "as one list"),
        ("xs * 0.5", "`xs` is a list of 2 items"),
        ("xs.T", "`np.array` makes an array from a list"),
        ("z.exp()", "`np.exp(…)`"),
        ("np.maximun(z, 0)", "Did you mean `maximum`?"),
        ("z ^ 2", "`^` is not a power"),
        ("'total: ' + 3", "`str(…)` text from a number"),
        ("xs[2]", "its last is at 1"),
        ("z[0.5]", "must be a whole number"),
        ("z[0][0]", "`z[0]` is a single number"),
        ("z[0, 0]", "more indices than `z`"),
        ("{'a': 1}['b']", "has no key `'b'`"),
        ("for i in len(xs): pass", "loop over `range(…)`"),
        ("range(xs)", "Use its `len`"),
        ("a, b, c = xs", "needs exactly 3 items, but `xs` is a list of 2 items"),
        ("def f(): pass\nf() + 1", "a value is `None`"),
        ("def f(a, b): pass\nf(1)", "gives no value for `b`"),
        ("def f():\n    total += 1\nf()", "Give it a starting value"),
        ("def f(y): pass\nprint(y)", "exists only inside the function `f`"),
        ("print(later)\nlater = 1", "before line 3 has given it a value"),
        ("w", "did you mean `W`?"),
        ("true", "did you mean `True`?"),
        ("exp(z)", "write `np.exp`"),
        ("Wz", "To multiply `W` and `z`"),
        ("plt.plot(z)", "`import matplotlib.pyplot as plt`"),
        ("n = 0\n1 / n", "`n` is 0"),
        ("math.exp(1000)", "too large for a float"),
        ("if z[0] > 0\n    pass", "needs a colon"),
        ("if z[0] = 0: pass", "To compare, write `==`"),
        ("y = 2z", "needs a `*`"),
        ("if 1: pass\nelse if 2: pass", "`elif`"),
        ("lambda = 0.1", "`lambda` is one of Python's own words"),
        ("def f():\nreturn 1", "must be indented"),
        ("return z", "not inside a function"),
        ("y = (1 +", "never closed"),
        ("y = [1 2 3]", "commas"),
    ],
)
def test_the_note_names_the_mistake(run, code, words):
    assert words in note(run, code)


@pytest.mark.parametrize(
    ("code", "untrue"),
    [
        ("max(z, 0.1 * z)", "`if`"),
        ("if z > 0: pass", "max"),
        ("W @ np.ones((4, 4))", "transpose"),
        ("raise TypeError(\"'int' object is not callable\")", "call"),
        ("raise ValueError('The truth value of an array')", "array"),
        ("i = 0\n[xs[i] for i in range(9)]", "position 0"),
        ("import statistics\nstatistics.mean([None])", "On line"),
    ],
)
def test_the_note_never_says(run, code, untrue):
    assert untrue not in note(run, code)


def test_advice_never_runs_the_readers_code_again(run):
    code = SET_UP + "def f():\n    print('once')\n    return z\nf() @ W"
    assert run(code).text.count("once") == 1
