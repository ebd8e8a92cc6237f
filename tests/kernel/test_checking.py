import numpy as np
import pytest

from livecells.kernel.checking.cases import same

LAYER = {
    "cases": "W = np.array([[1.0, -2, 0], [0.5, 1, 3]])\nlayer(W, 2)\nlayer(W, -1)",
    "solution": "def layer(W, k):\n    return W * k + 1",
    "wrong": [{"code": "def layer(W, k):\n    return W * k", "message": "Add the `bias`."}],
}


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


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (layer("return k * W"), "Add the `bias`."),
        (layer("print(W * k + 1)"), "prints its result"),
        (layer("W * k + 1"), "Nothing came back"),
        (layer("return ..."), "`...` is still there"),
        (layer("return str(W)"), "is a `str`"),
        (layer("return (W * k + 1).T"), "rows and columns are swapped"),
        (layer("return W.sum(0)"), "shape `(3,)`, where `(2, 3)`"),
        (layer("return W * np.nan"), "holds `nan`"),
        (layer("return W + np.inf"), "holds `inf`"),
        (layer("return W * 10.0**400"), "overflowed"),
        (layer("return W * k + 1.0001"), "numbers differ"),
        (layer("return W[5]"), "raised an error"),
        ("def layer(W):\n    return W", "can't be called this way"),
        ("def Layer(W, k):\n    return W * k + 1", "You have `Layer`"),
        ("def f(W, k):\n    return W * k + 1", "You have `f`"),
        ("", "looks for the name `layer`"),
    ],
)
def test_each_mistake_gets_its_diagnosis(run, answer, cause):
    result = run(answer, check=LAYER).result
    assert result["passed"] is False
    assert cause in result["cause"]


def test_a_failure_shows_the_first_failing_case_as_text(run):
    text = run(layer("return W * k + 1 if k > 0 else '<b>'"), check=LAYER).text
    assert "1 of 2 checks passed" in text
    assert "TriedW = [[ 1. , -2. ,  0. ],\n     [ 0.5,  1. ,  3. ]]\nlayer(W, -1)" in text
    assert "Found'<b>'Wanted[[ 0. ,  3. ,  1. ]," in text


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
