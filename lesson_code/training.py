"""Where weights come from: start at random, then step downhill on the cross-entropy loss."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lesson_code.activation import Formula
from lesson_code.activations import identity, relu
from lesson_code.arrays import Numbers, as_count, as_finite, as_labels
from lesson_code.network import Layer, Network

# Training stops at weights this large, while the network can still be run and drawn.
_RUNAWAY_WEIGHT = 1e12


def random_network(
    sizes: Sequence[int], activation: Formula = relu, seed: int = 0, scale: float | None = None
) -> Network:
    """An untrained network, with biases of 0 and no activation on its last layer.

    `sizes` gives the number of inputs, then each layer's width. The weights are normal draws
    with a spread (standard deviation) of `scale`: by default He's √(2 / the layer's inputs).

    >>> random_network([2, 8, 3])
    Network([Layer(2 → 8, relu), Layer(8 → 3, identity)])
    """
    if np.ndim(sizes) != 1 or len(sizes) < 2:
        raise ValueError(f"sizes must list the inputs, then the widths, like [2, 8, 3]: {sizes}")
    if scale is not None and not 0 <= scale < math.inf:
        raise ValueError(f"scale must be a finite number, at least 0, not {scale}")
    random, layers = np.random.default_rng(seed), []
    for n_in, n_out in pairwise([as_count(size, "each size", least=1) for size in sizes]):
        spread = math.sqrt(2 / n_in) if scale is None else scale
        layers.append(Layer(random.normal(0, spread, (n_out, n_in)), np.zeros(n_out), activation))
    layers[-1].activation = identity
    return Network(layers)


def accuracy(network: Network, X: Numbers, labels: Numbers) -> float:
    """The share of the rows of X whose largest output is the true class.

    >>> from lesson_code import FRUITS, fruit_net
    >>> accuracy(fruit_net(), list(FRUITS.values()), labels=[0, 1, 2, 1])
    0.75
    """
    outputs, classes = _outputs_and_classes(network, X, labels)
    return float(np.mean(outputs.argmax(axis=-1) == classes))


class Gradient(NamedTuple):
    """How fast the loss rises with each of one layer's weights and biases."""

    W: np.ndarray
    b: np.ndarray


def gradients(network: Network, X: Numbers, labels: Numbers) -> list[Gradient]:
    """For each layer, the slope of the mean cross-entropy loss along its `W` and its `b`.

    >>> from lesson_code import FRUITS, fruit_net
    >>> first, last = gradients(fruit_net(), FRUITS["peach"], labels=2)
    >>> last.b.round(3)
    array([ 0.033,  0.224, -0.257])
    """
    with np.errstate(over="ignore", under="ignore"):
        return _backpropagate(network.layers, *_as_columns(network, X, labels))[1]


def train(
    network: Network,
    X: Numbers,
    labels: Numbers,
    *,
    learning_rate: float,
    steps: int,
    momentum: float = 0.0,
) -> tuple[Network, np.ndarray]:
    """Gradient descent on all of X at once. Gives a new network, and the losses on the way.

    `losses[k]` is the mean cross-entropy after k steps, so there are `steps + 1` of them.
    With `momentum`, each step also repeats that share of the step before; 0.9 is usual.
    If the weights run away, you get the last network that worked, and the later losses are inf.

    >>> from lesson_code import xor_points
    >>> X, labels = xor_points(100)
    >>> network, losses = train(random_network([2, 8, 2]), X, labels, learning_rate=1, steps=100)
    >>> accuracy(network, X, labels), bool(losses[-1] < losses[0])
    (1.0, True)
    """
    if not 0 <= learning_rate < math.inf:
        raise ValueError(f"learning_rate must be a finite number, at least 0, not {learning_rate}")
    if not 0 <= momentum < 1:
        raise ValueError(f"momentum must be at least 0 and below 1, not {momentum}")
    losses = np.full(as_count(steps, "steps", least=0) + 1, np.inf)
    inputs, targets = _as_columns(network, X, labels)
    parameters, layers = _share_parameters(network)
    move, last_good = np.zeros_like(parameters), parameters.copy()
    with np.errstate(all="ignore"):
        for step in range(len(losses)):
            loss, slopes = _backpropagate(layers, inputs, targets)
            if not (math.isfinite(loss) and abs(parameters).max() < _RUNAWAY_WEIGHT):
                break
            losses[step], last_good = loss, parameters.copy()
            move = momentum * move - learning_rate * _flatten(slopes)
            parameters += move
    parameters[:] = last_good
    return Network(layers, network.inputs, network.outputs), losses


def _flatten(layers: Sequence[Layer | Gradient]) -> np.ndarray:
    return np.concatenate([part.ravel() for layer in layers for part in (layer.W, layer.b)])


def _share_parameters(network: Network) -> tuple[np.ndarray, list[Layer]]:
    """Copy the layers so that all their W and b are views of one vector, to move in one go."""
    parameters, start = _flatten(network.layers).astype(float), 0
    layers = [Layer(layer.W, layer.b, layer.activation) for layer in network.layers]
    for layer in layers:
        own = parameters[start : start + layer.n_parameters]
        W, b = own[: layer.W.size].reshape(layer.W.shape), own[layer.W.size :]
        vars(layer).update(W=W, b=b)  # plain assignment would make copies
        start += layer.n_parameters
    return parameters, layers


def _outputs_and_classes(
    network: Network, X: Numbers, labels: Numbers
) -> tuple[np.ndarray, np.ndarray]:
    outputs = network(X)
    if outputs.size == 0:
        raise ValueError("X has no rows, but at least one example is needed")
    return outputs, as_labels(labels, outputs.shape)


def _as_columns(network: Network, X: Numbers, labels: Numbers) -> tuple[np.ndarray, np.ndarray]:
    """The inputs and one-hot targets, checked once, with one *column* for each example.

    Examples far outnumber units, and NumPy is quickest when its rows are long.
    """
    outputs, classes = _outputs_and_classes(network, X, labels)
    inputs = as_finite(X, "X").reshape(classes.size, -1).T.astype(float, order="C")
    return inputs, (np.arange(outputs.shape[-1])[:, None] == classes.ravel()).astype(float)


def _backpropagate(
    layers: list[Layer], h: np.ndarray, targets: np.ndarray
) -> tuple[float, list[Gradient]]:
    """The mean loss and its gradients. This runs on every step, so it repeats no checks."""
    seen = []
    for layer in layers:
        z = np.dot(layer.W, h) + layer.b[:, None]
        seen.append((layer, h, z))
        h = layer.activation.formula(z)
    logits, n_examples = h - h.max(axis=0), h.shape[1]
    powers = np.exp(logits)
    total = powers.sum(axis=0)
    loss = (np.log(total).sum() - np.vdot(targets, logits)) / n_examples
    # The chain rule, from the last layer back. At the logits, the loss's slope is p − y.
    slope, found = (powers / total - targets) / n_examples, []
    for depth, (layer, x, z) in reversed(list(enumerate(seen))):
        slope *= layer.activation.slope_formula(z)
        found.append(Gradient(np.dot(slope, x.T), slope.sum(axis=1)))
        if depth > 0:
            slope = np.dot(layer.W.T, slope)
    return float(loss), found[::-1]
