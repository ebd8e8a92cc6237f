"""Time `lesson_code` beside scikit-learn and SciPy, on the same weights and numbers."""

import statistics
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from scipy import special
from sklearn.neural_network import MLPClassifier

import lesson_code as lc

Function: TypeAlias = Callable[[np.ndarray], Any]

ROUNDS = 15
SCIPY_FORMS: dict[lc.Activation, Function] = {
    lc.relu: lambda z: np.maximum(z, 0),
    lc.leaky_relu: lambda z: np.maximum(z, 0.01 * z),
    lc.sigmoid: special.expit,
    lc.tanh: np.tanh,
    lc.softplus: special.softplus,
    lc.silu: lambda z: z * special.expit(z),
    lc.gelu: lambda z: z * special.ndtr(z),
    lc.gelu_tanh: lambda z: z / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (z + 0.044715 * z * z * z))),
    lc.identity: np.copy,
}


def probabilities(network: lc.Network, X: np.ndarray) -> np.ndarray:
    return lc.softmax(network(X))


def predict_proba_of(network: lc.Network) -> Function:
    """scikit-learn's forward pass, for a ReLU network's weights."""
    model = MLPClassifier([len(layer.b) for layer in network.layers[:-1]])
    n_inputs, classes = network.layers[0].W.shape[1], range(len(network.layers[-1].b))
    model.partial_fit(np.zeros((1, n_inputs)), [0], classes=classes)
    model.coefs_ = [layer.W.T.copy() for layer in network.layers]
    model.intercepts_ = [layer.b for layer in network.layers]
    function: Function = model.predict_proba
    return function


def races() -> Iterator[tuple[str, Function, Function, np.ndarray]]:
    random = np.random.default_rng(0)
    for name, network in [("fruit net", lc.fruit_net()), ("digit reader", lc.digit_reader())]:
        for rows in (1, 100_000):
            X = random.random((rows, network.layers[0].W.shape[1]))
            ours = partial(probabilities, network)
            yield f"{name}, batch of {rows:,}", ours, predict_proba_of(network), X
    z = random.normal(0, 3, 1_000_000)
    for activation, form in SCIPY_FORMS.items():
        yield f"{activation}, {z.size:,} numbers", activation, form, z


def median_seconds(functions: list[Function], X: np.ndarray) -> list[float]:
    """The functions take turns, so that a busy moment slows them all alike."""
    calls = 200 if len(X) == 1 else 1
    rounds = [
        [timeit.timeit(partial(function, X), number=calls) / calls for function in functions]
        for _ in range(ROUNDS)
    ]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def main(_settings: object = None) -> None:
    print(f"Medians of {ROUNDS}. The peer is predict_proba for a network, else SciPy or NumPy.")
    print(f"{'':32}{'ours, ms':>10}{'peer, ms':>10}{'ours / peer':>13}")
    for name, ours, peer, X in races():
        np.testing.assert_allclose(ours(X), peer(X), atol=1e-12)
        our_time, peer_time = median_seconds([ours, peer], X)
        print(f"{name:32}{our_time * 1e3:10.3f}{peer_time * 1e3:10.3f}{our_time / peer_time:13.2f}")


if __name__ == "__main__":
    main()
