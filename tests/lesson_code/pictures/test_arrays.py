import numpy as np
import pytest

from lesson_code.pictures import draw_arrays

ARRAYS = {"A": np.array([[2, -1, 4], [-3, 5, 0.5]]), "b": np.array([-2, 8, 1])}


@pytest.mark.parametrize(
    "expression",
    [
        "A @ b",
        "A @ A.T - 1",
        "1 - (A - b)",
        "2 / (A * b)",
        "(A + b) * A",
        "A.mean(axis=0)",
        "b @ b",
    ],
)
def test_the_written_arithmetic_gives_numpys_result(expression):
    for entry, wanted in enumerate(np.ravel(eval(expression, dict(ARRAYS)))):
        written = draw_arrays(expression, ARRAYS, entry).text.partition(" is ")[2]
        sum_, shown = written.replace("×", "*").replace("−", "-").replace("≈", "=").split(" = ")
        assert eval(sum_) == pytest.approx(wanted)
        assert float(shown.rstrip(".")) == pytest.approx(wanted, abs=0.05)


@pytest.mark.parametrize(
    ("expression", "message"),
    [("A @ A", "mismatch"), ("np.exp(A)", "only"), ("np.tile(b, 3)", r"shape \(9,\)")],
)
def test_what_cannot_be_drawn(expression, message):
    with pytest.raises(ValueError, match=message):
        draw_arrays(expression, ARRAYS)
