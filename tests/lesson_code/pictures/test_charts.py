"""Bars, borders and maps lie where their axes say, and handles move what they hold."""

import json
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.special import softmax

import lesson_code as lc
from lesson_code import pictures as pic
from tests.lesson_code.pictures.reading import beside, images, outlines, placed, root, texts, value
from tests.lesson_code.pictures.section_gallery import CORNERS, XOR, training

BOUNDARY = "stroke:currentColor;stroke-width:2;"
LINE_HANDLES = {"w": ["w1", "w2"], "b": "b"}


def in_data_units(picture, points):
    """Turn positions into values, using only the labels of the ticks."""
    ticks = [(value(t), x, y) for t, x, y in placed(picture) if t[-1].isdigit() and " " not in t]
    up = [(y - 4.2, v) for v, x, y in ticks if x < 36]
    across = [(x, v) for v, x, _ in ticks if x >= 36]
    x, y = np.reshape(points, (-1, 2)).T
    return np.column_stack(
        [np.polyval(np.polyfit(*np.transpose(t), 1), p) for t, p in [(across, x), (up, y)]]
    )


def handles(picture):
    return {e.get("data-handle"): e for e in root(picture).iter() if e.get("data-handle")}


def grips(picture):
    """The centre of each knob, in the order of the handles."""
    knobs = re.search(r'picture-touch[^"]*fill-opacity:1" d="([^"]*)', picture.svg)[1]
    circles = np.array(re.findall(r"M([\d.]+) ([\d.]+)a([\d.]+)", knobs), float)
    return [(x + r, y) for x, y, r in circles]


def dragged(handle, controls, move):
    rates = json.loads(handle.get("data-drag"))
    return [start + np.dot(rates.get(name, (0, 0)), move) for name, start in controls.items()]


def test_bars_are_in_proportion_and_point_the_way_of_their_sign():
    picture = pic.draw_bars([4, -2], "ab")
    (up,), (down,) = (outlines(picture, f"fill:var(--picture-{c}") for c in ("blue", "orange"))
    corners = 6
    assert up[2] + corners == pytest.approx(2 * (down[2] + corners), abs=0.3)
    assert down[0] + down[2] + corners == pytest.approx(up[0], abs=0.3)


@pytest.mark.parametrize(
    "draw",
    [
        lambda z: pic.draw_bars(z, limit=5, handles={"values": ["a", "b"]}),
        lambda z: pic.draw_softmax(z, limit=5, handles={"z": ["a", "b"]}),
    ],
)
def test_a_dragged_bar_stays_under_the_pointer(draw):
    before = draw([1, -2])
    after = draw(dragged(list(handles(before).values())[1], {"a": 1, "b": -2}, (70, 9)))
    np.testing.assert_allclose(
        np.subtract(grips(after), grips(before)), [[0, 0], [70, 0]], atol=0.2
    )


def test_probabilities_stand_beside_their_names_and_the_likeliest_are_kept():
    picture = pic.draw_probabilities(lc.softmax([-1.5, 0.4, 1.6]), "abc")
    assert [beside(picture, name) for name in "abc"] == [["3.3%"], ["22.4%"], ["74.3%"]]
    many = texts(pic.draw_probabilities(lc.softmax(np.arange(100)), range(100)))
    assert (many[0], many[-1]) == ("99", "and 80 less likely")
    assert "100%" in texts(pic.draw_probabilities([1 + 2e-16, -1e-17]))


def test_softmax_piles_up_the_powers_and_shares_them_out():
    z = np.array([-0.5, 0.4, 1.6])
    picture = pic.draw_softmax(z, temperature=2)
    solid = [
        path for path in root(picture).iter() if re.match("fill:rgb.*:1$", path.get("style", ""))
    ]
    heights = [re.findall(r"v([\d.]+)", path.get("d")) for path in solid[:3]]
    _, pile, column = np.array([h[-3:] if len(h) > 2 else ["0", *h] for h in heights], float).T
    np.testing.assert_allclose(pile / pile[0], np.exp((z - z[0]) / 2), rtol=0.01)
    np.testing.assert_allclose(column / column.sum(), softmax(z / 2), atol=0.001)


def test_descent_takes_the_steps_of_the_formula():
    picture = pic.draw_descent(lambda w: (w - 1) ** 2, -2, learning_rate=0.25, steps=3)
    assert "The new w is 0.25 − 0.25 × (−1.5) ≈ 0.63." in texts(picture)


def test_the_boundary_is_where_the_output_meets_the_threshold():
    layer = lc.Layer([[1, 2]], [-1])
    picture = pic.draw_boundary(layer, threshold=0.25)
    points = in_data_units(picture, outlines(picture, BOUNDARY))
    np.testing.assert_allclose(layer(points), 0.25, atol=0.01)
    assert (points[:, 0].min(), points[:, 0].max()) == pytest.approx((-2, 2), abs=0.01)
    (image,) = images(picture)
    is_blue = image[..., 2] > image[..., 0]
    assert is_blue[0, -1] and not is_blue[-1, 0]


@pytest.mark.parametrize("w", [(1, 0.2), (-0.4, 1.5), (0, -1)])
def test_the_line_follows_its_handles(w):
    picture = pic.draw_boundary(lc.Layer([w], [0.1]), handles=LINE_HANDLES)
    places, move = dict(zip(handles(picture), np.array(grips(picture)), strict=True)), (6, -7)
    for name, still in [("line", []), ("end-1", ["end-2"]), ("end-2", ["end-1"])]:
        *new, b = dragged(handles(picture)[name], {"w1": w[0], "w2": w[1], "b": 0.1}, move)
        on_line = in_data_units(picture, [places[name] + move, *(places[end] for end in still)])
        np.testing.assert_allclose(on_line @ new + b, 0.5, atol=0.01)


def test_three_classes_meet_where_the_top_two_scores_tie():
    layer = lc.Layer([[1, 0], [-1, 1], [-1, -1]], [0.1, 0, 0.2])
    picture = pic.draw_boundary(layer)
    ranked = np.sort(layer(in_data_units(picture, outlines(picture, BOUNDARY))))
    np.testing.assert_allclose(ranked[:, -1], ranked[:, -2], atol=0.08)
    assert [texts(picture).count(f"class {k}") for k in range(3)] == [2, 2, 2]


def test_points_are_scored_and_their_classes_differ_in_shape():
    picture = pic.draw_boundary(lc.Layer([[1, 1]], [0]), CORNERS, XOR)
    assert "3 of 4 points right" in texts(picture)
    first, second = (outlines(picture, f"fill:var(--picture-{c}") for c in ("orange", "blue"))
    assert len(first[-1]) != len(second[-1])


def test_each_neuron_has_a_map_of_its_own_output():
    _, layer = images(pic.draw_heat_maps(lc.Layer([[1, 0], [0, -1]], [0, 0], lc.relu)))
    lit, side = layer[..., 3] > 0, layer.shape[1]
    right, bottom, half = lit[:side], lit[-side:], side // 2
    assert right[:, half:].all() and not right[:, :half].any()
    assert bottom[half:].all() and not bottom[:half].any()
    assert not lit[side:-side].any()


def test_pixels_keep_their_places():
    (lit,) = outlines(pic.draw_pixels([0, 1, 0, 0]), "fill:rgb")
    assert lit[0] > 80 > lit[1]
    (image,) = images(pic.draw_pixels(np.eye(20, 30)))
    np.testing.assert_array_equal(image[..., 3] > 0, np.eye(20, 30))


def test_the_reader_shows_each_units_weights_and_opens_on_the_strongest_vote():
    reader, x = lc.digit_reader(), lc.load_digits().X_test[0]
    first, last = reader.layers
    picture = pic.draw_reader(reader, x, handles={"unit": "u"})
    for image, w in zip(images(picture), first.W, strict=True):
        shown = image[..., 3] > 0
        is_orange = image[..., 0] > image[..., 2]
        np.testing.assert_array_equal(is_orange[shown], w.reshape(8, 8)[shown] < 0)
    strongest = np.argmax(last.W[reader(x).argmax()] * first(x))
    pressed = [name for name, e in handles(picture).items() if e.get("aria-pressed") == "true"]
    assert pressed == [f"unit-{strongest}"]


def test_a_training_that_runs_away_says_so():
    assert "The weights ran away" in texts(training([2, 4, 2], 5, rate=1e14))


def test_a_picture_keeps_the_weights_that_it_was_given():
    network = lc.xor_net(lc.identity)
    draws = [pic.draw_boundary, pic.draw_heat_maps, pic.draw_collapse]
    wanted, pictures = [draw(network).svg for draw in draws], [draw(network) for draw in draws]
    network.layers[0].W[0] = 9
    assert [picture.svg for picture in pictures] == wanted


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: pic.draw_probabilities([3.3, -1.4]), "holds 3.3.*softmax"),
        (lambda: pic.draw_probabilities([0.5, -0.001]), "holds −0.001"),
        (lambda: pic.draw_probabilities([np.inf]), "holds ∞"),
        (lambda: pic.draw_softmax(range(9)), "more than 8"),
        (lambda: pic.draw_softmax([1, 2], handles={"z": ["a"]}), "2 labels"),
        (lambda: pic.draw_descent(abs, 1, learning_rate=1, steps=-1), "can't be -1"),
        (lambda: pic.draw_boundary(lc.xor_net(), handles=LINE_HANDLES), "lone neuron"),
        (lambda: pic.draw_reader(lc.fruit_net(), [1, 0, 0]), "square image"),
        (lambda: pic.draw_reader(lc.digit_reader(), np.zeros(64), 16), "0 to 15"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


def exactly(array):
    return np.array([Fraction(str(n)) for n in np.ravel(array)]).reshape(np.shape(array))


def on_paper(number):
    """Two decimals, or one from 10 up, or one figure below 0.01. A half rounds away from 0."""
    size = abs(number)
    scale = 10 if size >= 10 else 100 if size >= Fraction(1, 100) else 1000
    return float(int(size * scale + Fraction(1, 2)) / scale) * (1 if number > 0 else -1)


def test_folded_logits_read_the_same_at_every_position_of_the_sliders():
    network = lc.fruit_net(lc.identity)
    one, (first, second) = lc.collapse(network), network.layers
    W = exactly(second.W) @ exactly(first.W)
    b = exactly(second.W) @ exactly(first.b) + exactly(second.b)
    for notches in product(range(21), repeat=3):
        x = np.array(notches) / 20
        said = pic.draw_bars({"two": network(x), "one": one(x)}, "abc").text
        wanted = [on_paper(z) for z in W @ notches / 20 + b]
        assert [value(z) for z in re.findall(r"\b[abc] (−?[\d.]*\d)", said)] == wanted * 2, x


def test_a_line_through_a_corner_scores_as_on_paper():
    """Of the sliders' positions, these are the ones that noise could tip: z is exactly 0.5."""
    notches = range(-40, 41, 7)
    for w1, w2, corner in product(notches, notches, CORNERS):
        b = 10 - np.dot((w1, w2), corner)
        right = np.sum((np.dot(CORNERS, (w1, w2)) + b > 10) == XOR)
        picture = pic.draw_boundary(lc.Layer([[w1 / 20, w2 / 20]], [b / 20]), CORNERS, XOR)
        assert picture.text.endswith(f"{right} of 4 points right."), (w1, w2, b)


@pytest.mark.parametrize("f", [lc.relu, lc.leaky_relu])
def test_a_unit_is_on_as_on_paper_at_every_bias(f):
    network = lc.fruit_net(f)
    sums = exactly(list(lc.FRUITS.values())) @ exactly(network.layers[0].W[3])
    for tenths in range(-30, 11):
        network.layers[0].b[3] = tenths / 10
        on = np.sum(sums + Fraction(tenths, 10) > 0)
        fate = f"on for {on}" if on or f is lc.leaky_relu else "dead"
        assert pic.draw_units(network, lc.FRUITS).text.endswith(f"h₄ {fate}.")
