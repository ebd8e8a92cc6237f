"""The numbers in pictures of neurons, layers and networks are those of lesson_code."""

import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lesson_code as lc
from lesson_code import pictures as pic
from lesson_code.pictures.drawing.notation import number, percent
from tests.lesson_code.pictures.gallery import PEACH
from tests.lesson_code.pictures.reading import beside, outlines, placed, size, texts, value

SUBSCRIPTS = "₁₂₃₄"
SOME_NUMBER = st.integers(-300, 300).map(lambda n: n / 100) | st.floats(-1e6, 1e6)


@pytest.mark.parametrize("activation", [lc.relu, lc.tanh, lc.identity, lambda z: max(z, -1)])
@pytest.mark.parametrize("x", lc.FRUITS.values())
def test_every_value_of_the_pass_stands_beside_its_symbol(x, activation):
    network = lc.fruit_net(activation)
    picture, (hidden, output) = pic.draw_network(network, x), network.trace(x)
    for i, mark in enumerate(SUBSCRIPTS):
        sums = [hidden.z[i], *output.z[i : i + 1]]
        assert [value(z) for z in beside(picture, "z" + mark)] == pytest.approx(sums, abs=0.0051)
        assert value(*beside(picture, "h" + mark)) == pytest.approx(hidden.h[i], abs=0.0051)
    for mark, p in zip(SUBSCRIPTS, lc.softmax(output.h), strict=False):
        assert beside(picture, "p" + mark) == [percent(p)]
    biases = np.concatenate([layer.b for layer in network.layers])
    assert [value(b) for b in beside(picture, "b")] == biases.tolist()


def test_each_connection_runs_from_its_input_to_its_weight_and_is_dashed_if_negative():
    layer = lc.Layer([[1.5, -2.5], [-3.5, 4.5]], [0, 0])
    picture = pic.draw_network(layer, [7, 8])
    heights = {text: y - 4.2 for text, _, y in placed(picture)}
    for style, wires in [
        ("dasharray:3 4.5", [("8", "−2.5"), ("7", "−3.5")]),
        ("fill:none;stroke:var(--picture-blue", [("7", "1.5"), ("8", "4.5")]),
    ]:
        drawn = sorted((wire[1], wire[-1]) for wire in outlines(picture, style))
        wanted = sorted((heights[source], heights[weight]) for source, weight in wires)
        np.testing.assert_allclose(drawn, wanted, atol=0.2)


def test_steps_reveal_one_neuron_at_a_time_and_then_softmax():
    steps = [pic.draw_network(lc.fruit_net(), lc.FRUITS["banana"], step=n) for n in range(10)]
    assert [texts(step).count("?") for step in steps] == [14, 12, 10, 8, 6, 5, 4, 3, 0, 0]
    assert "z₁ = 3×0.9 − 1×0.1 − 1×0.2 − 1 = 1.4" in texts(steps[1])
    assert "h₂ = ReLU(−1.3) = 0" in texts(steps[2])
    assert "This is the logit for banana." in texts(steps[5])
    assert "98.2%" not in steps[7].text
    assert "banana 98.2%" in steps[8].text


@pytest.mark.parametrize("make", [lc.fruit_net, lc.tiny_mlp, lc.digit_reader])
def test_the_size_of_a_network_ignores_values_focus_and_step(make):
    network = make()
    x = np.linspace(-1, 1, network.layers[0].W.shape[1])
    options = [{}, {"focus": 2}, {"data": [x]}, *({"step": n} for n in (0, 1, 5, 99))]
    drawn = [pic.draw_network(network, x * k, **more) for k in (0, 1.37, 1e9) for more in options]
    assert all(size(picture) == size(drawn[0]) for picture in drawn)


def test_dead_units_are_told_from_those_that_are_only_off():
    network = lc.fruit_net()
    network.layers[0].b[3] = -1.5
    picture = pic.draw_network(network, PEACH, data=lc.FRUITS)
    assert beside(picture, "h₁") + beside(picture, "h₄") == ["0 off", "0 dead"]
    assert beside(pic.draw_network(network, [0, 1, 1], data=lc.FRUITS), "h₄") == ["0.5 on"]
    assert beside(pic.draw_network(lc.fruit_net(lc.tanh), [0, 0, 0]), "h₄") == ["0"]
    table = texts(pic.draw_units(network, lc.FRUITS))
    assert table[table.index("peach") :] == ["peach", "0", "0.3", "0.7", "0"]
    assert [text for text in table if text.startswith("h")] == ["h₁", "h₂", "h₃", "h₄ dead"]


def test_tiles_give_the_share_of_examples_that_turn_each_unit_on():
    network = lc.Network([lc.Layer([[1]] * 3, [1, -7.5, -99], lc.relu), lc.Layer([[1] * 3], [0])])
    shown = texts(pic.draw_units(network, np.arange(10)[:, None]))
    assert shown[shown.index("h₃") + 1 :][:3] == ["100%", "20%", "dead"]


def test_a_large_network_is_summarised():
    reader, digits = lc.digit_reader(), lc.load_digits()
    x = digits.X_test[1]
    picture, (hidden, output) = pic.draw_network(reader, x), reader.trace(x)
    assert f"64 → 16 · {np.count_nonzero(hidden.h)} on" in texts(picture)
    assert f"gives {output.h.argmax()} the largest share" in texts(picture)[-1]
    assert "656,384 parameters" in texts(pic.draw_network(lc.random_network([768, 512, 512])))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(SOME_NUMBER, SOME_NUMBER), min_size=1, max_size=7), SOME_NUMBER)
def test_a_sum_written_with_an_equals_sign_adds_up(pairs, b):
    x, w = zip(*pairs, strict=True)
    picture = pic.draw_neuron(x, w, b)
    terms, sign, result = re.search(r"z = (.*?) ([=≈]) (\S+)\. h", picture.text).groups()
    total = eval(terms.replace("×", "*").replace("−", "-"))
    assert (sign == "=") == math.isclose(total, value(result), rel_tol=1e-12, abs_tol=1e-10)
    assert value(result) == pytest.approx(lc.neuron(x, w, b), rel=0.05, abs=0.0051)
    assert size(picture) == size(pic.draw_neuron([0] * len(x), [0] * len(x), 0))


def test_the_matrix_view_lines_each_row_up_with_its_results():
    layer, x = lc.fruit_net().layers[0], lc.FRUITS["apple"]
    picture = pic.draw_matrix(layer, x, row=3)
    rows = {}
    for text, _, y in placed(picture):
        rows.setdefault(y, []).append(text)
    shown = [[value(text) for text in row] for row in rows.values() if len(row) == 6]
    np.testing.assert_allclose(shown, np.column_stack([layer.W, layer.b, *layer.step(x)]))
    assert "z₄ = −1×0.2 + 1×0.9 + 1×0.1 + 0 = 0.8" in texts(picture)
    assert size(picture) == size(pic.draw_matrix(layer, x))


@pytest.mark.parametrize("row", range(12))
def test_a_tall_matrix_keeps_the_chosen_row(row):
    layer = lc.Layer(np.arange(100, 112)[:, None], np.zeros(12))
    picture = pic.draw_matrix(layer, [2], row)
    assert str(100 + row) in texts(picture)
    assert size(picture) == size(pic.draw_matrix(layer, [2]))


def test_collapse_shows_the_equal_layer_or_what_is_in_the_way():
    folded, blocked = (pic.draw_collapse(lc.fruit_net(f)) for f in (lc.identity, lc.tanh))
    equals = next(x for text, x, _ in placed(folded) if text == "=")
    right = [value(text) for text, x, _ in placed(folded) if x > equals and text[-1].isdigit()]
    assert right == [9, -5, -5, -0.5, -4.5, 8.5, -3.5, 0.5, -4.5, -3.5, 8.5, 0.5]
    assert {"≠", "tanh", "is in the way"} <= set(texts(blocked))
    assert size(folded) == size(blocked)


def test_numbers_are_short_and_never_falsely_zero_or_certain():
    values = [0.7999999999999999, -0.0, -1e-17, -0.004, -7e-6, 12.345, 99999.9, -1.26e30, np.nan]
    written = ["0.8", "0", "0", "−0.004", "−7e−6", "12.3", "1e5", "−1.3e30", "NaN"]
    assert [number(v) for v in values] == written
    shares = [0, 1e-9, 0.743, 0.99999, 1]
    assert [percent(p) for p in shares] == ["0%", "<0.1%", "74.3%", ">99.9%", "100%"]
