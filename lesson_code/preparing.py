"""Getting data ready for training: hold some rows out, and scale the rest."""

from typing import Any

import numpy as np

from lesson_code.checks.edge import checked
from lesson_code.checks.fit import a_number_an_input, rows_to_share
from lesson_code.checks.numbers import Numbers, as_finite, as_share, as_table
from lesson_code.network import Layer, Network


@checked(rows_to_share, share=as_share)
def hold_out(X: Numbers, labels: Numbers, share: float = 0.25, seed: int = 0) -> tuple[Any, ...]:
    """Keep a random share of the rows back for a fair test.

    Gives `X_train, labels_train, X_test, labels_test`. Each class gives the same share.

    >>> from lesson_code import circles, hold_out
    >>> X_train, labels_train, X_test, labels_test = hold_out(*circles(100))
    >>> len(X_train), len(X_test)
    (75, 25)
    """
    shuffled = np.random.default_rng(seed).permutation(len(X))
    by_label = shuffled[labels[shuffled].argsort(kind="stable")]
    n_held = min(max(1, round(share * len(X))), len(X) - 1)
    held = np.zeros(len(X), bool)
    held[by_label[((np.arange(n_held) + 0.5) * len(X) / n_held).astype(np.intp)]] = True
    return X[~held], labels[~held], X[held], labels[held]


@checked(X=as_table)
def mean_and_spread(X: Numbers) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation, so that `(X - mean) / spread` is scaled.

    A column that never changes gets a spread of 1.

    >>> from lesson_code import mean_and_spread
    >>> mean_and_spread([[1, 3000, 7], [3, 5000, 7]])[1].tolist()
    [1.0, 1000.0, 1.0]
    """
    return X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)


@checked(a_number_an_input, mean=as_finite, spread=as_finite)
def fold_scaling(network: Network, mean: Numbers, spread: Numbers) -> Network:
    """From a network that takes `(x - mean) / spread`, make one that takes x itself.

    >>> from lesson_code import Layer, Network, fold_scaling
    >>> network = Network([Layer([[2]], [1])])
    >>> fold_scaling(network, mean=[100], spread=[10])([130]), network([3])
    (array([7.]), array([7.]))
    """
    first, *rest = network.layers
    W = first.W / spread
    layers = [Layer(W, first.b - W @ mean, first.activation)]
    layers += [Layer(layer.W, layer.b, layer.activation) for layer in rest]
    return Network(layers, network.inputs, network.outputs)
