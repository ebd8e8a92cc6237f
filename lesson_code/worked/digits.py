"""Handwritten digits, and a network trained to read them. The credit is in data/CREDIT.md."""

from typing import NamedTuple

import numpy as np

from lesson_code.activations import relu
from lesson_code.network import Layer, Network

N_HELD_OUT = 360


class Digits(NamedTuple):
    """Images (one row of 64 pixels each) and labels: some to train on, some held out to test."""

    X_train: np.ndarray
    labels_train: np.ndarray
    X_test: np.ndarray
    labels_test: np.ndarray


def load_digits() -> Digits:
    """1,797 handwritten digits of 8×8 pixels, from 0 (paper) to 1 (ink), split in two.

    The data is by E. Alpaydin and C. Kaynak (1998), under the licence CC BY 4.0.

    >>> from lesson_code import load_digits
    >>> X_train, labels_train, X_test, labels_test = load_digits()
    >>> X_train.shape, X_test.shape
    ((1437, 64), (360, 64))
    """
    letters = np.frombuffer(_read("digits.txt").replace("\n", "").encode(), np.uint8)
    table = letters.reshape(-1, 65).astype(int)
    labels, X = table[:, 0] - ord("0"), (table[:, 1:] - ord("a")) / 16
    return Digits(X[:-N_HELD_OUT], labels[:-N_HELD_OUT], X[-N_HELD_OUT:], labels[-N_HELD_OUT:])


def digit_reader() -> Network:
    """A trained network that gives a logit for each digit. It never saw the held-out images.

    >>> from lesson_code import accuracy, digit_reader, load_digits
    >>> reader, digits = digit_reader(), load_digits()
    >>> reader
    Network([Layer(64 → 16, relu), Layer(16 → 10, identity)])
    >>> accuracy(reader, digits.X_test, digits.labels_test) >= 0.97
    True
    """
    import json  # here, so that pages with no digits start sooner

    hidden, output = json.loads(_read("digit_reader.json"))
    return Network([Layer(**hidden, activation=relu), Layer(**output)], outputs=list("0123456789"))


def _read(name: str) -> str:
    from pathlib import Path  # here, so that pages with no digits start sooner

    return (Path(__file__).parents[1] / "data" / name).read_text(encoding="ascii")
