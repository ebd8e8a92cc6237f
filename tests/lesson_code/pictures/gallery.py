"""One of every kind of picture, with ordinary values and with awkward ones."""

import numpy as np

import lesson_code as lc
from lesson_code import pictures as pic
from tests.lesson_code.pictures.section_gallery import section_gallery

PEACH = lc.FRUITS["peach"]
LONG = "a name that is far too long to fit in any picture at all, however it is set"
ODD = [np.nan, np.inf, -np.inf, 1e308, -1e308, 5e-324, 0]
CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
PRESSED, TOUCHED, WEIGHED = {"focus": "unit"}, {"focus": "unit", "x": "x"}, {"w": "w", "b": "b"}
# The smallest phone, most phones, the least that counts as wide, and a desktop.
WIDTHS = (300, 360, 560, 800)


def scaled(sizes, scale):
    return lc.random_network(sizes, scale=scale)


def gallery():
    fruit, digits, reader = lc.fruit_net(), lc.load_digits(), lc.digit_reader()
    X, labels = lc.circles(60)
    x = np.linspace(-3, 3, 50)
    wordy = lc.Network(fruit.layers, [LONG] * 3, [LONG] * 3)
    overflowing = scaled([2, 3, 3, 2], 1e200)
    crowded = lc.Network(scaled([12, 12, 10], 1).layers, [LONG] * 12, range(10))
    wide = scaled([50, 3001, 21, 2], None)
    return section_gallery() | {
        "neuron": pic.draw_neuron([2, 1], [0.5, -0.3], 0.1, lc.relu),
        "neuron of one input": pic.draw_neuron(2, 3, -1),
        "wide neuron": pic.draw_neuron(x, x, -0.55, lc.gelu),
        "huge neuron": pic.draw_neuron([1e308, -1e308], [-1e308, 3], 1e308, lc.tanh),
        "network": pic.draw_network(fruit, PEACH, data=lc.FRUITS),
        "network at rest": pic.draw_network(fruit),
        "network mid-step": pic.draw_network(lc.fruit_net(lc.leaky_relu), PEACH, step=5),
        "network of long names": pic.draw_network(wordy, PEACH, title=LONG),
        "deep network": pic.draw_network(scaled([2, 4, 4, 4, 2], 1), [1, -1], focus=(2, 1)),
        "overflowing network": pic.draw_network(overflowing, [1, -1], focus=7, probabilities=True),
        "layer": pic.draw_network(fruit.layers[0], PEACH, focus=3),
        "digit reader": pic.draw_network(reader, digits.X_test[0], data=digits.X_train),
        "huge network": pic.draw_network(scaled([784, 300, *[40] * 20, 12], None)),
        "pressable network": pic.draw_network(fruit, PEACH, focus=(1, 2), handles=TOUCHED),
        "pressable network at rest": pic.draw_network(fruit, focus=2, handles=PRESSED),
        "pressable long names": pic.draw_network(wordy, PEACH, handles=TOUCHED),
        "crowded network": pic.draw_network(crowded, x[:12], focus=(0, 3), handles=PRESSED),
        "wide network": pic.draw_network(wide, x, focus=(0, 2345), handles=PRESSED),
        "fruit": pic.draw_fruit(fruit, lc.FRUITS["banana"], handles={"x": "x", "step": "step"}),
        "fruit in a tie": pic.draw_fruit(fruit, [0.3, 0.6, 0.6], 8),
        "odd fruit": pic.draw_fruit(wordy, [-9, 1e9, 7], 6),
        "map": pic.draw_neuron_map([0.5, -0.3], 0.1, CORNERS, [0, 0, 0, 1], handles=WEIGHED),
        "blank map": pic.draw_neuron_map([0, 0], 0, CORNERS, [0, 0, 0, 1], handles=WEIGHED),
        "huge map": pic.draw_neuron_map([1e308, -1e308], 9, CORNERS, [0, 1, 1, 1], handles=WEIGHED),
        "bending": pic.draw_bending(lc.xor_net().layers[0], CORNERS, [0, 1, 1, 0], 80),
        "flat bending": pic.draw_bending(lc.Layer([[0, 0]] * 2, [0, 0]), CORNERS, [0, 1, 1, 0]),
        "huge bending": pic.draw_bending(
            lc.Layer([[1e308] * 2] * 2, [0, 0]), CORNERS, [0, 1, 1, 0]
        ),
        "pair": pic.side_by_side(
            pic.draw_neuron(2, 3, -1), pic.draw_activation(lc.tanh), title="a"
        ),
        "matrix": pic.draw_matrix(fruit.layers[1], [1.25, -0.35, 0, 2], row=2),
        "large matrix": pic.draw_matrix(reader.layers[0], digits.X_test[0], row=9),
        "collapse": pic.draw_collapse(lc.fruit_net(lc.identity)),
        "blocked collapse": pic.draw_collapse(fruit),
        "large collapse": pic.draw_collapse(lc.random_network([9] * 9, lc.identity)),
        "huge collapse": pic.draw_collapse(lc.random_network([2] * 3, lc.identity, 0, 1e100)),
        "activations": pic.draw_activation(lc.relu, lc.sigmoid, lc.tanh, at=-0.8),
        "odd activations": pic.draw_activation(np.log, lambda z: 1 / z, lambda z: 0 * z, at=-9),
        "curves": pic.draw_curves(x, {"sin": np.sin(x)}, points=(x, np.cos(x)), faint=[x], at=1),
        "log curves": pic.draw_curves(x, {LONG: 9.0 ** (9 * x), "b": x}, log=True, y_label=LONG),
        "flat curve": pic.draw_curves([5, 5], [1e20, 1e20], x_label=LONG),
        "odd curve": pic.draw_curves(ODD, ODD[::-1], at=0),
        "odd log curve": pic.draw_curves(range(7), ODD, log=True),
        "probabilities": pic.draw_probabilities(lc.softmax(fruit(PEACH)), "abc", fruit(PEACH)),
        "many probabilities": pic.draw_probabilities(lc.softmax(x)),
        "odd probabilities": pic.draw_probabilities(
            [np.nan, 0, 1, 5e-324, 0.5, 1 - 1e-16, 0], [LONG] * 7, ODD
        ),
        "bars": pic.draw_bars({"one": [1, -2], "two": [0, 3]}, ["a", "b"], limit=2),
        "odd bars": pic.draw_bars(ODD),
        "flat bars": pic.draw_bars([0] * 30),
        "boundary": pic.draw_boundary(scaled([2, 8, 2], 1), X, labels, at=[0, 0]),
        "bare boundary": pic.draw_boundary(scaled([2, 8, 7], 1)),
        "flat boundary": pic.draw_boundary(lc.Layer([[0, 0]], [0]), [[1, 1], [np.nan, 1]], [0, 0]),
        "overflowing boundary": pic.draw_boundary(overflowing, X, labels),
        "heat maps": pic.draw_heat_maps(scaled([2, 20, 5, 2], 1), X),
        "overflowing heat maps": pic.draw_heat_maps(overflowing),
        "pixels": pic.draw_pixels(digits.X_test[0]),
        "large pixels": pic.draw_pixels(np.outer(x, x)),
        "odd pixels": pic.draw_pixels([ODD]),
        "table of units": pic.draw_units(fruit, lc.FRUITS),
        "tiles of units": pic.draw_units(reader, digits.X_train),
        "many units": pic.draw_units(scaled([2, 50, 500, 2], 1), X),
    }
