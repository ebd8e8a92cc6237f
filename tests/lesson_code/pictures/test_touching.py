"""Handles reach every number, and a dragged part follows the pointer."""

import json
import re

import numpy as np
import pytest

import lesson_code as lc
from lesson_code import pictures as pic
from tests.lesson_code.pictures.gallery import CORNERS, PEACH, PRESSED, WEIGHED
from tests.lesson_code.pictures.reading import handles, texts


def presses(picture, width):
    return [json.loads(part["data-press"]) for part in handles(picture, width).values()]


def spot(handle):
    return np.array(re.findall(r"-?[\d.]+", handle["d"])[:2], dtype=float)


@pytest.mark.parametrize("width", [360, 800])
@pytest.mark.parametrize(
    "sizes", [[3, 4, 3], [4, 10, 3], [64, 16, 10], [2, 21, 205, 1], [2, *[3] * 12]], ids=str
)
def test_presses_lead_to_every_neuron_and_each_shows_its_own_sum(sizes, width):
    network, x = lc.random_network(sizes), np.linspace(-1, 2, sizes[0])
    steps, seen, waiting = network.trace(x), set(), [None]
    while waiting:
        focus = waiting.pop()
        picture = pic.draw_network(network, x, focus=focus, handles=PRESSED)
        if focus:
            z = re.findall(r"[=≈] (\S+)\. \S+ = ", picture.text)[-1].replace("−", "-")
            assert float(z) == pytest.approx(steps[focus[0]].z[focus[1]], abs=0.0051)
        found = {tuple(press["unit"]) for press in presses(picture, width) if press["unit"]}
        waiting += found - seen
        seen |= found
    assert seen == {(layer, i) for layer, size in enumerate(sizes[1:]) for i in range(size)}


def test_a_second_press_lets_go_and_a_neuron_that_has_gone_is_forgotten():
    chosen = handles(pic.draw_network(lc.fruit_net(), PEACH, focus=[0, 1], handles=PRESSED))
    assert [name for name, part in chosen.items() if part["aria-pressed"] == "true"] == ["unit-0-1"]
    assert json.loads(chosen["unit-0-1"]["data-press"]) == {"unit": None}
    plain = pic.draw_network(lc.fruit_net(), PEACH, handles=PRESSED).svg
    for gone in ([0, 4], [2, 0], "h1", [0]):
        assert pic.draw_network(lc.fruit_net(), PEACH, focus=gone, handles=PRESSED).svg == plain


def test_the_fruit_opens_with_few_numbers_and_its_steps_show_every_parameter():
    network, touch = lc.fruit_net(), {"step": "step"}
    opening = pic.draw_fruit(network, PEACH, handles=touch)
    assert sum(bool(re.match(r"−?\d", text)) for text in texts(opening)) == 14
    assert presses(opening, None) == [{"step": n} for n in range(1, 8)]
    rows = [(w, b) for layer in network.layers for w, b in zip(layer.W, layer.b, strict=True)]
    for step, (w, b) in enumerate(rows, start=1):
        total = next(t for t in texts(pic.draw_fruit(network, PEACH, step)) if "×" in t)
        terms = total.split("=")[1].replace("− ", "-").replace("−", "-").replace("+ ", "").split()
        assert [float(term.split("×")[0]) for term in terms] == [*w, b]


def test_the_line_and_the_weights_follow_their_knobs():
    def knobs(w, b):
        return handles(pic.draw_neuron_map(w, b, CORNERS, [0, 0, 0, 1], handles=WEIGHED))

    def moves(handle, by):
        return [np.dot(rate, by) for rate in json.loads(handle["data-drag"]).values()]

    w, by = np.array([0.5, -0.3]), (30, -20)
    before = knobs(w, 0.1)
    after = knobs(w + moves(before["w"], by), 0.1)
    np.testing.assert_allclose(spot(after["w"]) - spot(before["w"]), by, atol=0.2)
    after = knobs(w, 0.1 + moves(before["line"], by)[0])
    off_the_line = (spot(after["line"]) - spot(before["line"]) - by) @ (w * [1, -1])
    assert off_the_line == pytest.approx(0, abs=0.2)


@pytest.mark.parametrize("width", [360, 800])
def test_a_point_follows_the_pointer_along_its_curve(width):
    def knob(z):
        return handles(pic.draw_activation(lc.tanh, at=z, handles={"at": "z"}), width)["at-z"]

    rate, _ = json.loads(knob(0)["data-drag"])["z"]
    assert spot(knob(40 * rate))[0] - spot(knob(0))[0] == pytest.approx(40, abs=0.2)
