import numpy as np
import pytest
from sklearn import datasets

import lesson_code as lc
from tests.lesson_code.digit_strokes import STROKES

SEVEN = [np.array([(0.2, 0.1), (0.71, 0.13), (0.43, 0.9)])]


def rows_of(X, labels):
    return sorted(np.column_stack([X, labels]).tolist())


def test_the_two_parts_are_scikit_learns_digits_with_no_image_in_both():
    X, labels, X_test, labels_test = lc.load_digits()
    pixels, true_labels = datasets.load_digits(return_X_y=True)
    ours = rows_of(X, labels) + rows_of(X_test, labels_test)
    assert sorted(ours) == rows_of(pixels / 16, true_labels)
    assert set(map(tuple, X)).isdisjoint(map(tuple, X_test))


@pytest.mark.parametrize("digit", range(10))
def test_the_reader_reads_drawings(digit):
    X = [lc.strokes_to_pixels(drawing) for drawing in STROKES[digit]]
    assert lc.accuracy(lc.digit_reader(), X, [digit] * len(X)) >= 0.9


def test_drawings_have_as_much_ink_as_the_data_set():
    X = np.array([lc.strokes_to_pixels(drawing) for each in STROKES.values() for drawing in each])
    assert X.mean() == pytest.approx(lc.load_digits().X_train.mean(), rel=0.15)
    assert (X.min(), X.max()) == (0, 1)


@pytest.mark.parametrize(
    "same",
    [
        [SEVEN[0] / 10 + (0.8, 0.05)],
        [SEVEN[0][::-1]],
        [SEVEN[0].repeat(3, axis=0)],
        [SEVEN[0][:2], [], SEVEN[0][1:]],
        [*SEVEN, [(0.99, 0.99)]],
    ],
    ids=["small and off-centre", "backwards", "pausing", "in pieces", "with a stray tap"],
)
def test_only_the_shape_of_a_drawing_matters(same):
    np.testing.assert_allclose(lc.strokes_to_pixels(same), lc.strokes_to_pixels(SEVEN), atol=0.1)


def test_blank_thin_and_flat_drawings():
    def inked(strokes):
        image = lc.strokes_to_pixels(strokes).reshape(8, 8)
        return [np.flatnonzero(image.any(axis=axis)).tolist() for axis in (0, 1)]

    assert inked([]) == inked([[]]) == [[], []]
    assert inked([[(0.9, 0.1)]]) == [[3, 4], [3, 4]]
    assert inked([[(0.1, 0.1), (0.105, 0.3), (0.1, 0.5)]]) == [[3, 4], list(range(8))]
    assert inked([[(0.1, 0.5), (0.9, 0.5)]]) == [[1, 2, 3, 4, 5, 6], [3, 4]]


def test_a_lone_stroke_is_not_a_drawing():
    with pytest.raises(ValueError, match="list of strokes"):
        lc.strokes_to_pixels([(0.5, 0.1), (0.5, 0.9)])
