"""Wherever a demo's sliders stand, its picture agrees with exact arithmetic."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import lesson_code as lc
from lesson_code import pictures as pic
from lesson_code.pictures.drawing.notation import number, percent
from tests.lesson_code.pictures.gallery import CORNERS
from tests.lesson_code.pictures.reading import beside, texts


def on_paper(value):
    """A fraction below 10 to two places, or to one figure if tiny, with halves away from zero."""
    exact = Decimal(value.numerator) / value.denominator
    places = 2 if abs(exact) < 10 else 1
    places = 3 if 0 < abs(exact) < Decimal("0.01") else places
    return f"{float(exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)) + 0:g}".replace("-", "−")


def test_every_fruit_has_the_right_sums_and_the_right_answer_or_a_tie():
    network, names = lc.fruit_net(), ["banana", "apple", "orange"]
    # In fortieths, every number of the first layer is whole; in eightieths, of the second too.
    (W1, b1), (W2, b2) = (((2 * k.W).astype(int), (2 * k.b).astype(int)) for k in network.layers)
    ties = 0
    for notches in product(range(21), repeat=3):
        z1 = W1 @ notches + 20 * b1
        z2 = W2 @ np.maximum(z1, 0) + 40 * b2
        best = [name for name, z in zip(names, z2, strict=True) if z == z2.max()]
        if len(best) == 1 and z1.all() and sum(notches) % 7:
            continue  # every tie and every zero is tried, and one in seven of the rest
        said = pic.draw_fruit(network, np.array(notches) / 20).text
        wanted = [[on_paper(Fraction(int(n), d)) for n in z] for z, d in [(z1, 40), (z2, 80)]]
        assert [z.split(", ") for z in re.findall(r"z = \((.*?)\)", said)] == wanted
        verdict = said.split(". ")[-1]
        assert [name for name in names if name in verdict] == best
        assert ("A tie" in verdict) == (len(best) > 1)
        ties += len(best) > 1
    assert ties > 100


def test_a_tie_and_a_zero_are_drawn_as_such():
    assert {"“a tie”", "47.0% each"} <= set(texts(pic.draw_fruit(lc.fruit_net(), [0.3, 0.6, 0.6])))
    assert beside(pic.draw_network(lc.fruit_net(), [0, 0.4, 0.7]), "h₂") == ["0 off"]


def test_the_puzzle_is_scored_rightly_wherever_the_line_touches_a_point():
    for w1, w2 in product(range(-20, 21), repeat=2):
        for b in {-w1 - w2, -w1, -w2} & set(range(-20, 21)):
            right = sum((w1 * x + w2 * y + b > 0) == x * y for x, y in CORNERS)
            said = pic.draw_neuron_map([w1 / 10, w2 / 10], b / 10, CORNERS, [0, 0, 0, 1]).text
            assert said.endswith(f" {right} of 4 points right."), said


def test_a_neurons_sum_is_the_one_on_paper():
    for x1, x2, w1, w2, b in np.random.default_rng(0).integers(-10, 11, (500, 5)).tolist():
        z = Fraction(x1 * w1 + x2 * w2 + 2 * b, 20)
        said = pic.draw_neuron([x1 / 2, x2 / 2], [w1 / 10, w2 / 10], b / 10, lc.relu).text
        assert said.endswith(f"ReLU({on_paper(z)}) = {on_paper(max(z, Fraction(0)))}.")


@pytest.mark.parametrize("noise", [-4e-15, 0, 4e-15])
def test_equal_numbers_get_the_same_digits(noise):
    for n in range(-9995, 10_000, 10):
        assert number(n / 1000 + noise) == on_paper(Fraction(n, 1000))
    assert percent(0.1235 + noise) == "12.4%"


@pytest.mark.parametrize(("f", "parts"), [(lc.identity, 0), (lc.relu, 1), (lc.tanh, 1)])
def test_a_line_parts_the_switches_only_after_a_bend(f, parts):
    layer = lc.Layer([[2, -1.5], [-1.5, 2]], [-1, -1], f)
    said = [pic.draw_bending(layer, CORNERS, [0, 1, 1, 0], k).text for k in range(101)]
    found = ["One straight line" in text for text in said]
    x = np.array(CORNERS)
    z = x @ layer.W.T + layer.b
    for k in range(51, 101):
        # The picture is its own mirror image, so only a line across the diagonal can do it.
        low, left, _, high = (z + (f(z) - z) * (k / 50 - 1)).sum(axis=1)
        assert found[k] == (left > max(low, high) + 1e-9)
    assert (any(found[:51]), found[-1]) == (False, parts)
