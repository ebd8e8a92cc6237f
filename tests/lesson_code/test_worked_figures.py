"""The figures that the lesson teaches, worked out apart from this code."""

import itertools

import numpy as np
import pytest

import lesson_code as lc

FRUITS = np.array(list(lc.FRUITS.values()))
BANANA, PEACH = FRUITS[0], FRUITS[3]


def assert_rounds_to(found, wanted, places=9):
    np.testing.assert_array_equal(np.round(found, places), wanted)


def test_one_neuron():
    assert_rounds_to(lc.neuron((2, 1), (0.5, -0.3), 0.1), 0.8)
    assert_rounds_to([f(-0.8) for f in (lc.relu, lc.sigmoid, lc.tanh)], [0, 0.31, -0.66], 2)


def test_tiny_mlp():
    hidden, output = lc.tiny_mlp().trace((1, 0.5))
    assert_rounds_to([*hidden.z, *output.h], [0.65, 0.4, 0.62])
    assert_rounds_to([lc.tiny_mlp(f)((0, 1)) for f in (lc.relu, lc.identity)], [[0.36], [0.2]])


def test_mixing_the_two_conventions_changes_the_tiny_mlp():
    network = lc.tiny_mlp()
    network.layers[0].W = network.layers[0].W.T
    assert_rounds_to(network((1, 0.5)), [0.42])


@pytest.mark.parametrize(
    ("fruit", "z", "logits", "p"),
    [
        ("banana", (1.4, -1.3, -0.9, -0.6), (3.3, -1.4, -1.4), (0.982, 0.009, 0.009)),
        ("apple", (-1.4, 1.9, -1.3, 0.8), (-2.2, 4.2, -1.5), (0.002, 0.995, 0.003)),
        ("orange", (-1.8, -0.9, 1.9, 1.0), (-2.4, -1.4, 4.3), (0.001, 0.003, 0.995)),
        ("peach", (-1.4, 0.3, 0.7, 1.0), (-1.5, 0.4, 1.6), (0.033, 0.224, 0.743)),
    ],
)
def test_fruit_net(fruit, z, logits, p):
    hidden, output = lc.fruit_net().trace(lc.FRUITS[fruit])
    assert_rounds_to([*hidden.z, *output.h], z + logits)
    assert_rounds_to(lc.softmax(output.h), p, 3)


@pytest.mark.parametrize(
    ("f", "orange", "gap"),
    [(lc.relu, 0.743, 1.2), (lc.tanh, 0.716, 0.94), (lc.sigmoid, 0.529, 0.28)],
)
def test_the_peach_under_each_activation(f, orange, gap):
    logits = lc.fruit_net(f)(PEACH)
    assert_rounds_to(lc.softmax(logits)[2], orange, 3)
    assert_rounds_to(logits[2] - logits[1], gap, 2)


def test_relu_on_logits():
    assert_rounds_to(lc.softmax(lc.relu(lc.fruit_net()(BANANA)))[0], 0.931, 3)
    assert_rounds_to(lc.softmax(lc.relu((-3, -1, -2))), [0.333] * 3, 3)


def test_an_inactive_unit_is_not_dead():
    assert_rounds_to(lc.fruit_net().trace(FRUITS)[0].h[:, 1], (0, 1.9, 0, 0.3))
    assert lc.dead_units(lc.fruit_net(), FRUITS) == [[]]


def test_killing_the_fourth_unit():
    network, cube = lc.fruit_net(), list(itertools.product((0, 1), repeat=3))
    network.layers[0].b[3] = -3
    assert lc.dead_units(network, cube) == [[3]]
    assert network(FRUITS).argmax(axis=1).tolist() == [0, 1, 2, 2]
    assert_rounds_to(lc.softmax(network(PEACH))[2], 0.665, 3)
    network.layers[0].b[3] = -1.5
    assert (lc.dead_units(network, FRUITS), lc.dead_units(network, cube)) == ([[3]], [[]])
    assert network.layers[0]((0, 1, 1))[3] == 0.5


def test_slopes_that_the_lesson_quotes():
    assert_rounds_to(lc.gelu.slope(-5), -7e-6, 6)
    assert (lc.relu.slope(0), lc.sigmoid.slope(np.arange(-9, 9, 0.25)).max()) == (0, 0.25)


def test_collapse():
    layer = lc.collapse(lc.fruit_net(lc.identity))
    assert layer.W.tolist() == [[9, -5, -5], [-4.5, 8.5, -3.5], [-4.5, -3.5, 8.5]]
    assert layer(FRUITS).argmax(axis=1).tolist() == [0, 1, 2, 2]
    assert_rounds_to(lc.fruit_net()((BANANA + PEACH) / 2), (0.3, 0.1, 0.1))
    assert_rounds_to(lc.fruit_net()([BANANA, PEACH]).mean(axis=0), (0.9, -0.5, 0.1))


def test_parameter_counts():
    assert lc.fruit_net().n_parameters == 31
    assert lc.random_network([768, 512, 512]).n_parameters == 656_384
