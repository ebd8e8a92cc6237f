"""Where weights come from: start at random, then step downhill on the loss."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np

from lesson_code.activations import Formula, identity, relu
from lesson_code.checks.edge import checked, unchecked
from lesson_code.checks.fit import labelled_examples
from lesson_code.checks.numbers import Numbers, as_count, as_share, as_size, as_widths
from lesson_code.network import Layer, Network, Step
from lesson_code.vectors import cross_entropy, softmax, squared_error

# Training stops at weights or outputs this large, while the network can still be run and drawn.
_RUNAWAY_WEIGHT, _RUNAWAY_OUTPUT = 1e12, 1e150


@checked(sizes=as_widths, scale=as_size)
def random_network(
    sizes: Sequence[int], activation: Formula = relu, seed: int = 0, scale: float | None = None
) -> Network:
    """An untrained network, with biases of 0 and no activation on its last layer.

    `sizes` gives the number of inputs, then each layer's width. The weights are normal draws
    with a spread (standard deviation) of `scale`: by default He's √(2 / the layer's inputs).

    >>> from lesson_code import random_network
    >>> random_network([2, 8, 3])
    Network([Layer(2 → 8, relu), Layer(8 → 3, identity)])
    """
    random, layers = np.random.default_rng(seed), []
    for n_in, n_out in pairwise(sizes):
        spread = math.sqrt(2 / n_in) if scale is None else scale
        layers.append(Layer(random.normal(0, spread, (n_out, n_in)), np.zeros(n_out), activation))
    return Network([*layers[:-1], Layer(layers[-1].W, layers[-1].b, identity)])


@checked(labelled_examples)
def accuracy(network: Network, X: Numbers, labels: Numbers) -> float:
    """The share of the rows of X whose largest output is the true class.

    >>> from lesson_code import FRUITS, accuracy, fruit_net
    >>> accuracy(fruit_net(), list(FRUITS.values()), labels=[0, 1, 2, 1])
    0.75
    """
    return float(np.mean(network(X).argmax(axis=-1) == labels))


class Gradient(NamedTuple):
    """How fast the loss rises with each of one layer's weights and biases."""

    W: np.ndarray
    b: np.ndarray


@checked(labelled_examples)
def gradients(network: Network, X: Numbers, labels: Numbers) -> list[Gradient]:
    """For each layer, the slope of the mean cross-entropy loss along its `W` and its `b`.

    >>> from lesson_code import FRUITS, fruit_net, gradients
    >>> first, last = gradients(fruit_net(), FRUITS["peach"], labels=2)
    >>> last.b.round(3)
    array([ 0.033,  0.224, -0.257])
    """
    steps = network.trace(X)
    return backpropagate(network, X, steps, p_minus_y(steps[-1].h, labels))


def p_minus_y(logits: Numbers, labels: Numbers) -> Numbers:
    """The slope of cross-entropy along the logits. y is 1 for the true class, and 0 elsewhere."""
    return unchecked(softmax)(logits) - (labels[:, None] == np.arange(logits.shape[1]))


# The slope of each loss along the network's outputs.
_SLOPES: dict[Callable[..., Any], Callable[..., Any]] = {
    cross_entropy: p_minus_y,
    squared_error: lambda outputs, targets: 2 * (outputs - targets),
}


def backpropagate(net: Network, X: Numbers, steps: list[Step], slope: Numbers) -> list[Gradient]:
    """The chain rule: carry the loss's `slope` back from the outputs, a layer at a time."""
    inputs, found = [X, *(step.h for step in steps[:-1])], []
    for layer, x, step in zip(net.layers[::-1], inputs[::-1], steps[::-1], strict=True):
        slope = slope * layer.activation.slope(step.z)
        found.append(Gradient(W=slope.T @ x / len(x), b=slope.sum(axis=0) / len(x)))
        slope = slope @ layer.W
    return found[::-1]


def descend(
    network: Network,
    batches: Iterable[Any],
    learning_rate: float,
    momentum: float,
    loss: Callable[..., Any] = cross_entropy,
) -> Iterator[tuple[Network, float]]:
    """Give the network and its loss on each batch, then take a step. Ends if it runs away."""
    weights, move = _flat(network.layers), np.zeros(1)
    for X, labels in batches:
        if not abs(weights).max() < _RUNAWAY_WEIGHT:
            return
        steps = (network := _with_weights(network, weights)).trace(X)
        if not abs(outputs := steps[-1].h).max() < _RUNAWAY_OUTPUT:
            return
        slopes = backpropagate(network, X, steps, _SLOPES[loss](outputs, labels))
        yield network, unchecked(loss)(outputs, labels).sum() / len(X)
        move = momentum * move - learning_rate * _flat(slopes)
        weights = weights + move


@checked(labelled_examples, learning_rate=as_size, steps=as_count, momentum=as_share)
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

    >>> from lesson_code import accuracy, random_network, train, xor_points
    >>> X, labels = xor_points(100)
    >>> network, losses = train(random_network([2, 8, 2]), X, labels, learning_rate=1, steps=100)
    >>> accuracy(network, X, labels), bool(losses[-1] < losses[0])
    (1.0, True)
    """
    losses = np.full(steps + 1, np.inf)
    descent = descend(network, repeat((X, labels), steps + 1), learning_rate, momentum)
    for k, reached in enumerate(descent):
        network, losses[k] = reached
    return copy_of(network), losses


def copy_of(network: Network) -> Network:
    return _with_weights(network, _flat(network.layers))


def _flat(layers: Sequence[Layer | Gradient]) -> np.ndarray:
    """Every W and b, end to end in one vector."""
    return np.concatenate([part.ravel() for layer in layers for part in (layer.W, layer.b)])


def _with_weights(network: Network, weights: np.ndarray) -> Network:
    layers = []
    for old in network.layers:
        W, b = weights[: old.W.size], weights[old.W.size : old.n_parameters]
        layers.append(Layer(W.reshape(old.W.shape), b, old.activation))
        weights = weights[old.n_parameters :]
    return Network(layers, network.inputs, network.outputs)
