"""Curves lie where their axes say."""

import numpy as np
import pytest

import lesson_code as lc
from lesson_code import pictures as pic
from tests.lesson_code.pictures.reading import outlines, placed, texts, value

FIRST_CURVE = ("picture-blue", "stroke-width:2.6")


def in_data_units(picture, points, log=False):
    """Turn positions into values, using only the labels of the ticks."""
    ticks = [(value(t), x, y) for t, x, y in placed(picture) if t[-1].isdigit() and " " not in t]
    up = [(y - 4.2, np.log10(v) if log else v) for v, x, y in ticks if x < 38]
    across = [(x, v) for v, x, _ in ticks if x >= 38]
    x, y = np.reshape(points, (-1, 2)).T
    return [np.polyval(np.polyfit(*np.transpose(t), 1), p) for t, p in [(across, x), (up, y)]]


@pytest.mark.parametrize("f", [lc.relu, lc.sigmoid, lc.gelu, np.sin])
def test_an_activation_follows_its_function(f):
    picture = pic.draw_activation(f, slopes=False)
    z, h = in_data_units(picture, outlines(picture, *FIRST_CURVE)[-1])
    np.testing.assert_allclose(h, f(z), atol=0.01)
    assert (z[0], z[-1]) == pytest.approx((-4, 4), abs=0.01)


def test_the_marked_point_is_read_out_with_its_slope():
    assert "GELU(−5) ≈ −1e−6, slope −7e−6" in texts(pic.draw_activation(lc.gelu, at=-5))
    assert "sigmoid(−40) ≈ 0, slope 0" in texts(pic.draw_activation(lc.sigmoid, at=-40))
    assert "f(3) = 9, slope 6" in texts(pic.draw_activation(lambda z: z * z, at=3))


def test_a_log_axis_spaces_powers_of_ten_evenly():
    picture = pic.draw_curves([0, 5, 10], [1e-6, 1e-2, 1e6], log=True)
    _, powers = in_data_units(picture, *outlines(picture, *FIRST_CURVE), log=True)
    np.testing.assert_allclose(powers, [-6, -2, 6], atol=0.02)


def test_a_curve_breaks_at_a_gap_and_owns_up_to_it():
    picture = pic.draw_curves(range(5), [1, 2, np.nan, 2, 1])
    assert len(outlines(picture, *FIRST_CURVE)) == 2
    assert "1 not drawable" in texts(picture)


def test_a_curve_is_cut_where_it_leaves_the_range():
    picture = pic.draw_curves([0, 10], [-5, 5], y_range=(-1, 1))
    ends = in_data_units(picture, *outlines(picture, *FIRST_CURVE))
    np.testing.assert_allclose(ends, [[4, 6], [-1, 1]], atol=0.01)


def test_a_long_curve_is_thinned_but_keeps_its_spike():
    picture = pic.draw_curves(np.arange(50_000), np.arange(50_000) == 12_345)
    _, y = in_data_units(picture, *outlines(picture, *FIRST_CURVE))
    assert len(y) < 1000
    assert y.max() == pytest.approx(1, abs=0.01)
