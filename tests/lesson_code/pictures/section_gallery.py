"""The pictures of the later sections, with their handles, and with awkward values."""

import numpy as np

import lesson_code as lc
from lesson_code import pictures as pic

CORNERS, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
LONG = "a name that is far too long to fit in any picture at all, however it is set"


def training(sizes, steps, rate=0.1, at=None):
    X, labels, *test = lc.hold_out(*lc.circles(40))
    start = lc.random_network(sizes)
    run = lc.training_run(start, X, labels, learning_rate=rate, steps=steps, held_out=test)
    return pic.draw_training(run, X, labels, held_out=test, at=at, handles={"at": "point"})


def section_gallery():
    image, line = lc.load_digits().X_test[0], {"w": "w", "b": "b", "at": "x"}
    return {
        "softmax": pic.draw_softmax([-1.5, 0.4, 1.6], "abc", limit=5, handles={"z": "z"}),
        "level softmax": pic.draw_softmax([5, 5, 5], [LONG] * 3, temperature=0.1),
        "huge softmax": pic.draw_softmax([1000, 1001, -np.inf]),
        "tiny softmax": pic.draw_softmax([-1000, -1001], limit=5),
        "bars to drag": pic.draw_bars([4, -4, 0], limit=4, handles={"values": "z"}),
        "descent": pic.draw_descent(np.cos, 1, learning_rate=0.5, steps=3, handles={"start": "w"}),
        "runaway descent": pic.draw_descent(lambda w: w * w, 2, learning_rate=9, steps=300),
        "line to drag": pic.draw_boundary(lc.Layer([[1, 2]], [0]), at=[1, 1], handles=line),
        "no line to drag": pic.draw_boundary(lc.Layer([[0, 0]], [0]), handles=line),
        "reader": pic.draw_reader(lc.digit_reader(), image, handles={"unit": "unit"}),
        "blank reader": pic.draw_reader(lc.digit_reader(), 0 * image, 5),
        "untrained": training([2, 6, 6, 2], 0),
        "training with a point": training([2, 10, 10, 10, 2], 50, at=[0.2, -0.4]),
        "runaway training": training([2, 1, 2], 50, rate=1e13),
    }
