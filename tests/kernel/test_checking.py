import re

import numpy as np
import pytest

from livecells.kernel.checking.values import same

LAYER = {
    "cases": "W = np.array([[1.0, -2, 0], [0.5, 1, 3]])\nlayer(W, 2)\nlayer(W, -1)",
    "solution": "def layer(W, k):\n    return W * k + 1",
    "wrong": [{"code": "def layer(W, k):\n    return W * k", "message": "Add the `bias`."}],
}


def exercise(cases, solution, **more):
    return {"cases": cases, "solution": solution, "wrong": [], **more}


def layer(body):
    return f"import numpy as np\ndef layer(W, k):\n    {body}"


@pytest.mark.parametrize(
    "answer",
    [
        layer("return 1 + k * W"),
        layer("return [[w * k + 1 for w in row] for row in W]"),
        layer("return tuple(np.float32(W * k + 1))"),
        layer("return (W * 0.1 * k + 0.1) * 10"),
        layer("W *= k\n    W += 1\n    return W"),
        layer("print('working')\n    return W * k + 1"),
        "layer = lambda weights, scale: weights × scale + 1",
    ],
)
def test_any_correct_approach_passes(run, answer):
    ran = run(answer, check=LAYER)
    assert ran.result["passed"]
    assert ran.text == "Correct. Your code passed all 2 checks."


def test_a_failure_shows_the_case_with_its_wrong_entries_and_prints(run):
    ran = run(
        layer("print('<b>', k)\n    return W * k + 1 if k > 0 else W * k + (W > 0)"), check=LAYER
    )
    assert "1 of 2 checks passed" in ran.text
    assert "layer(W, k)W = [[  1, -2, 0],\n     [0.5,  1, 3]]shape (2, 3)k = -1" in ran.text
    assert re.findall("<mark>(.*?)</mark>", ran.html) == ["2", "0"]
    assert "Wanted[[  0, 3,  1],\n [0.5, 0, -2]]" in ran.text
    assert "Printed<b> -1" in ran.text


def test_a_wrong_number_shows_enough_figures_to_look_wrong(run):
    check = exercise("f(3)", "def f(x): return [1, 1 / x]")
    assert "<mark>0.33333</mark>" in run("def f(x): return [1, round(1 / x, 5)]", check=check).html


def test_each_line_shows_its_values_briefly(run):
    answer = (
        "import numpy as np\ndef f(n):\n    big = np.ones((n, n)) * 2\n    total = 0\n"
        "    for i in range(n):\n        total += i\n    return total"
    )
    text = run(answer, check=exercise("f(500)", "def f(n): return 'no'")).text
    inside = text.partition("Inside your code")[2]
    assert "big =[[2, 2, …, 2, 2]," in inside
    assert "shape (500, 500)" in inside
    assert "total =0 → 1 → … → 124750500 times" in inside
    assert len(inside) < 600


def test_values_that_came_by_chance_are_not_passed_off_as_the_failing_ones(run):
    answer = "import random\ndef f(x):\n    y = random.random()\n    return y"
    assert "Inside your code" not in run(answer, check=exercise("f(1)", "f = abs")).text


def test_an_error_in_a_case_gives_its_line(run):
    assert "IndexError, on line 3" in run(layer("return W[5]"), check=LAYER).text


@pytest.mark.parametrize("answer", ["1 / 0", "def layer(:", layer("raise SystemExit"), "input()"])
def test_code_that_ends_early_does_not_pass(run, answer):
    assert not run(answer, check=LAYER).result.get("passed")


def test_names_from_a_past_run_or_from_the_solution_do_not_pass(run):
    stash = "\nimport builtins\nbuiltins.layer = layer"
    assert run(LAYER["solution"] + stash, check=LAYER).result["passed"]
    assert not run("", check=LAYER).result["passed"]


def test_an_exercise_may_have_controls_and_continue_a_cell_with_some(run):
    uses = "from livecells.controls import slider\n{0} = slider('{0}', 0, 9, 2)\n"
    answer = uses.format("k") + "y = k * base"
    check = {"cases": "y", "solution": answer, "wrong": []}
    ran = run(
        answer,
        check=check,
        earlier=[{"id": "a", "code": uses.format("base"), "values": {}}],
        values={"k": 5},
    )
    assert ran.result["passed"]
    assert len(ran.result["controls"]) == 1


TALLY = "class Tally:\n    def __init__(self): self.n = 0\n    def add(self, k): {}"
SUMMARY = (
    "from dataclasses import dataclass\n@dataclass\nclass Summary:\n    low: float\n"
    "    high: float\ndef f(xs): return Summary(min(xs), {})"
)
MEAN = "def f(xs):\n    if not xs: {}\n    return sum(xs) / len(xs)"
COUNT = "def f(n):\n    while True:\n        yield n\n        n += {}"
STACK = "def take(items): return {}"
# The cases, the solution, another right answer, and wrong ones with a part of their replies.
KINDS = {
    "state": (
        "t = Tally()\nt.add(5)\nt.add(2)\nt.n",
        TALLY.format("self.n += k"),
        TALLY.format("self.n = k + self.n; self.last = k"),
        {
            TALLY.format("pass"): "t = Tally()\nt.add(5)\nt.add(2)\nt.n",
            TALLY.format("self.n = k"): "Found2Wanted7",
        },
    ),
    "a global": (
        "bump()\nbump()\nn",
        "n = 0\ndef bump():\n    global n\n    n += 1",
        "n = 0\ndef bump(): globals()['n'] += 1",
        {"n = 0\ndef bump(): pass": "Found0Wanted2"},
    ),
    "a changed argument": (
        "f([3, 1, 2])",
        "def f(xs): xs.sort()",
        "def f(xs): xs[:] = sorted(xs)",
        {
            "def f(xs): pass": "should change the argument",
            "def f(xs): return sorted(xs)": "It returns a value instead",
            "def f(xs): xs.reverse()": "Foundxs = [2, 1, 3]Wantedxs = [1, 2, 3]",
        },
    ),
    "a result and a change": (
        "items = [1, 2]\ntake(items)\nitems",
        STACK.format("items.pop()"),
        STACK.format("items.pop(-1)"),
        {STACK.format("items[-1]"): "Found[1, 2]Wanted[1]"},
    ),
    "an argument as scratch space": (
        "x = np.ones(2)\nf(x)\nf(x)",
        "def f(x):\n    x *= 2\n    return x",
        "def f(x): return 2 * x",
        {"def f(x): return x": "0 of 2"},
    ),
    "a dataclass": (
        "f([1, 5, 3])",
        SUMMARY.format("max(xs)"),
        SUMMARY.format("sorted(xs)[-1] + 1e-12"),
        {
            SUMMARY.format("9.5"): "FoundSummary(low=1, high=9.5)",
            "def f(xs): return min(xs), max(xs)": "where an object of the class Summary is wanted",
        },
    ),
    "a generator": (
        "f(3)",
        COUNT.format(2),
        "import itertools\ndef f(n): return itertools.count(n, 2)",
        {COUNT.format(1): "Wantedyields 3, 5, 7", "def f(n): return [n]": "where a generator is"},
    ),
    "raising": (
        "f([1, 2])\nf([])  # raises ValueError",
        MEAN.format("raise ValueError('empty')"),
        "from statistics import mean as f",
        {MEAN.format("pass"): "raised ZeroDivisionError", MEAN.format("return 0"): "returned 0"},
    ),
    "printing": (
        "f(2)",
        "def f(n): print('n is', n)",
        "def f(n): print(f'n is {n} ', end='')",
        {"def f(n): return n": "prints nothing", "def f(n): print('n:', n)": "is 'n: 2', where"},
    ),
    "a program that prints": (
        "printed",
        "print(6 * 7)",
        "answer = 42\nprint(answer)",
        {"42": "prints nothing", "print(41)": "Wanted'42'"},
    ),
    "a variable": (
        "is_dead",
        "is_dead = True",
        "is_dead = 1 < 2",
        {
            "is_dead = None": "is_dead is None",
            "is_dead = 'a' == 'b' * 2 == 3": "is False, where True",
        },
    ),
    "a pair": (
        "f(4)",
        "def f(x): return x, {'a': 1, 'b': 20}",
        "def f(x): return [x, dict(b=20, a=1)]",
        {
            "def f(x): return x, {'a': 1, 'b': 7}": (
                "The first part is right. The entry 'a' is right."
            )
        },
    ),
    "waiting": (
        "y\nawait f(2)",
        "import asyncio\nasync def f(x): return await asyncio.sleep(0.001, x)\ny = await f(1)",
        "y = 1\nasync def f(x): return x",
        {"y = 1\nasync def f(x): return 7": "Found7Wanted2"},
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_exercise(run, kind):
    cases, solution, also, wrong = KINDS[kind]
    check = exercise(cases, solution, awaits=kind == "waiting")
    for right in (solution, also):
        assert run(right, check=check).text.startswith("Correct.")
    for answer, words in wrong.items():
        ran = run(answer, check=check)
        assert ran.result["passed"] is False
        assert words in ran.text


def test_a_stated_property_is_required_and_named_only_when_broken(run):
    stated = {
        "code": "np.isclose(result.sum(), 1) and len(result) == len(z)",
        "message": "Sum to 1.",
    }
    check = exercise("f(np.array([1.0, 3]))", "def f(z): return z / z.sum()", properties=[stated])
    assert run("def f(z): return [v / sum(z) for v in z]", check=check).result["passed"]
    assert "Sum to 1." in run("def f(z): return [0.1, 0.2]", check=check).text
    assert "Sum to 1." not in run("def f(z): return [0.4, 0.6]", check=check).text
    check = exercise(
        "f(-2)", "k = 1\nf = abs", properties=[{"code": "k == 1", "message": "Keep k."}]
    )
    assert run("f = abs", check=check).result["cause"] == "Keep k."


def test_an_earlier_exercises_function_is_there_for_check_and_run(run):
    check = exercise("g(2)", "def g(x): return f(x) + 1", given="def f(x): return 10 * x")
    assert run("def g(x): return 1 + f(x)", check=check).result["passed"]
    assert run("print(f(3))", example=check).text == "30\n"


def test_run_tries_the_first_case_and_passes_no_verdict(run):
    ran = run(layer("print('hi')\n    scaled = W * k\n    return scaled"), example=LAYER)
    assert "passed" not in ran.result
    assert "k = 2PrintedhiResult[[2, -4, 0]," in ran.text
    assert "scaled =[[2, -4, 0]," in ran.text
    assert "W has nothing at position 5" in run(layer("return W[5]"), example=LAYER).text
    assert run("# nothing yet", example=LAYER).text == ""


def test_a_missing_import_is_named_though_the_code_could_do_without_it(run):
    check = exercise("f(np.eye(3, 2), np.array([3, 2]))", "def f(X, w): return X @ w")
    cause = run("def f(X, w): return np.dot(X, w)", check=check).result["cause"]
    assert "Put `import numpy as np` at the top" in cause


def test_a_needless_minus_is_not_cured_with_a_second_one(run):
    check = exercise("f(2, 3)\nf(-1, 5)", "def f(a, b): return a * b")
    cause = run("def f(a, b): return a * -b", check=check).result["cause"]
    assert "`-b` should have no minus sign" in cause


def test_only_a_starting_value_is_called_one(run):
    check = exercise("f([-3, -1, -2])", "def f(z): return max(z)")
    start = "def f(z):\n top = 0\n for v in z:\n  if v > top:\n   top = v\n return top"
    assert "starting from 0 hides" in run(start, check=check).result["cause"]
    check = exercise("f([1.0, 2])", "def f(z): return [z[0], -np.inf]")
    check["solution"] = "import numpy as np\n" + check["solution"]
    later = "def f(z):\n for i in [1]:\n  z[i] = 0\n return z"
    assert "try `-np.inf` in place of `0`" in run(later, check=check).result["cause"]


def test_an_overflow_that_no_small_change_mends_is_named(run):
    check = exercise("f(2)", "def f(x): return 12.5")
    answer = "import numpy as np\ndef f(x): return np.exp(np.exp(np.exp(x + 7)))"
    assert "a number overflowed" in run(answer, check=check).text


def test_an_exit_or_an_endless_loop_gets_a_verdict(run):
    assert "`exit()`" in run("raise SystemExit", check=LAYER).result["cause"]
    stuck = run(layer("while k > 0:\n        W = W + 1\n    return W"), check=LAYER).result
    assert "Nothing in the loop on line 3 changes its test, `k > 0`" in stuck["cause"]


@pytest.mark.parametrize(
    ("found", "wanted"),
    [
        (0.1 + 0.2 - 0.3, 0.0),
        (0.0, 0.1 + 0.2 - 0.3),
        (1 - 0.9 - 0.1, 0.1 + 0.2 - 0.3),
        ([0, 0.5, 1], [4.2e-18, 0.5, 1.0]),
        (1.0000001e-12, 1e-12),
        (0.0, 2e-313),
        (2.9999999999, 3),
        ([np.nan, -np.inf], [np.nan, -np.inf]),
        ([], np.zeros(0)),
        ([1, 0], np.array([True, False])),
        ({"a": [1, [2, 3]]}, {"a": (1.0, np.array([2, 3]))}),
        (np.array(["a", "b"]), ["a", "b"]),
    ],
)
def test_values_that_agree(found, wanted):
    assert same(found, wanted)


@pytest.mark.parametrize(
    ("found", "wanted"),
    [
        (0.0, 4.2e-18),
        ([0, 0], [1e-12, 3e-12]),
        ([-2e-12, 3e-12], [0, 3e-12]),
        ([1.0, 0.0], [1.0, 9.4e-13]),
        ([1e20, 2.0], [1e20, 1.0]),
        (124_439_808, 124_439_809),
        (1e308, np.inf),
        (np.nan, 0.0),
        ([1.0], 1.0),
        ([[1, 2]], [1, 2]),
        ("1", 1),
        (None, 0),
        ([[1], [2, 3]], [[1], [2, 4]]),
    ],
)
def test_values_that_differ(found, wanted):
    assert not same(found, wanted)


@pytest.mark.parametrize("item", ["total", "out"])
def test_a_list_that_holds_itself_gets_a_verdict(run, item):
    """As the reader's own slip, or as one of the changes that Check tries."""
    loop = "def sums(rows):\n out = []\n total = 0\n for row in rows:\n  total += sum(row)\n"
    check = exercise("sums([[1, 2], [3, 4], [5, 6]])", "def sums(r): return list(map(sum, r))")
    result = "out" if item == "out" else "np.array(out)"
    answer = f"import numpy as np\n{loop}  out.append({item})\n return {result}"
    assert "Not yet" in run(answer, check=check).text


SUMS = exercise(
    "f([[1, 2], [3, 4], [5, 6]], 10)\nf([[-7, -2, -4]], 1)\nf([[2], [1]], 0.5)",
    "def f(rows, b): return [max(row) + b for row in rows]",
)
LOOP = """\
def f(rows, b):
    out = []
    for i in range({}):
        top = {}
        for x in rows[i]:
            top = max(top, x)
        {}
    return out"""
RIGHT = ("len(rows)", "rows[i][0]", "out.append(top + b)")


@pytest.mark.parametrize(
    ("place", "slip", "said"),
    [
        (0, "1, len(rows)", "skips the start"),
        (0, "len(rows) - 1", "should be just `len(rows)`"),
        (0, "3", "`range(3)` has a fixed size"),
        (1, "0", "hides every negative number"),
        (2, "out = out.append(top + b)", "gives back `None`"),
        (2, "out.push(top + b)", "use `.append(…)`"),
        (2, "out.append(top + i)", "uses `i` where it needs `b`"),
    ],
)
def test_a_slip_in_a_loop_is_named_and_not_mended_by_accident(run, place, slip, said):
    parts = [*RIGHT[:place], slip, *RIGHT[place + 1 :]]
    assert said in run(LOOP.format(*parts), check=SUMS).result["cause"]
