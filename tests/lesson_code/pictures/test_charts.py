"""Curves, bars and borders lie where their axes say."""

import numpy as np
import pytest

import lesson_code as lc
from lesson_code import pictures as pic
from tests.lesson_code.pictures.reading import beside, images, outlines, placed, texts, value

FIRST_CURVE = ("picture-blue", "stroke-width:2.2")


def in_data_units(picture, points, log=False):
    """Turn positions into values, using only the labels of the ticks."""
    ticks = [(value(t), x, y) for t, x, y in placed(picture) if t[-1].isdigit() and " " not in t]
    up = [(y - 4, np.log10(v) if log else v) for v, x, y in ticks if x < 38]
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


def test_bars_are_in_proportion_and_point_the_way_of_their_sign():
    picture = pic.draw_bars([4, -2], "ab")
    (up,), (down,) = (outlines(picture, f"fill:var(--picture-{c}") for c in ("blue", "orange"))
    corners = 6
    assert up[2] + corners == pytest.approx(2 * (down[2] + corners), abs=0.3)
    assert down[0] + down[2] + corners == pytest.approx(up[0], abs=0.3)


def test_probabilities_stand_beside_their_names_and_the_likeliest_are_kept():
    picture = pic.draw_probabilities(lc.softmax([-1.5, 0.4, 1.6]), "abc")
    assert [beside(picture, name) for name in "abc"] == [["3.3%"], ["22.4%"], ["74.3%"]]
    many = texts(pic.draw_probabilities(lc.softmax(np.arange(100)), range(100)))
    assert (many[0], many[-1]) == ("99", "and 80 less likely")


def test_the_boundary_is_where_the_output_meets_the_threshold():
    layer = lc.Layer([[1, 2]], [-1])
    picture = pic.draw_boundary(layer, threshold=0.25)
    x1, x2 = in_data_units(picture, outlines(picture, "stroke-width:1.6"))
    np.testing.assert_allclose(layer(np.column_stack([x1, x2])), 0.25, atol=0.01)
    assert (x1.min(), x1.max()) == pytest.approx((-2, 2), abs=0.01)
    (image,) = images(picture)
    is_blue = image[..., 2] > image[..., 0]
    assert is_blue[0, -1] and not is_blue[-1, 0]


def test_three_classes_meet_where_the_top_two_scores_tie():
    layer = lc.Layer([[1, 0], [-1, 1], [-1, -1]], [0.1, 0, 0.2])
    picture = pic.draw_boundary(layer)
    points = np.column_stack(in_data_units(picture, outlines(picture, "stroke-width:1.6")))
    ranked = np.sort(layer(points))
    np.testing.assert_allclose(ranked[:, -1], ranked[:, -2], atol=0.06)
    assert [texts(picture).count(f"class {k}") for k in range(3)] == [2, 2, 2]


def test_points_are_scored_and_their_classes_differ_in_shape():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    picture = pic.draw_boundary(lc.Layer([[1, 1]], [0]), corners, [0, 1, 1, 0])
    assert "3 of 4 points right" in texts(picture)
    first, second = (outlines(picture, f"fill:var(--picture-{c}") for c in ("orange", "blue"))
    assert len(first[-1]) != len(second[-1])


def test_each_neuron_has_a_map_of_its_own_output():
    maps = images(pic.draw_heat_maps(lc.Layer([[1, 0], [0, -1]], [0, 0], lc.relu)))
    right, bottom = (image[..., 3] > 0 for image in maps)
    half = len(right) // 2
    assert right[:, half:].all() and not right[:, :half].any()
    assert bottom[half:].all() and not bottom[:half].any()


def test_pixels_keep_their_places():
    (lit,) = outlines(pic.draw_pixels([0, 1, 0, 0]), "fill:rgb")
    assert lit[0] > 80 > lit[1]
    (image,) = images(pic.draw_pixels(np.eye(20, 30)))
    np.testing.assert_array_equal(image[..., 3] > 0, np.eye(20, 30))
