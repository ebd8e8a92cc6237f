"""Questions to ask of a network: which units are dead, and is it really just one layer?"""

import numpy as np

from lesson_code.activations import identity
from lesson_code.arrays import Numbers
from lesson_code.network import Layer, Network


def dead_units(network: Network, X: Numbers) -> list[list[int]]:
    """For each hidden layer, the units (counted from 0) that are off on every row of X.

    Off means that the output and the slope are both 0. Some other input may still wake the unit.

    >>> from lesson_code import FRUITS, fruit_net
    >>> network = fruit_net()
    >>> network.layers[0].b[3] = -3
    >>> dead_units(network, list(FRUITS.values()))
    [[3]]
    """
    steps = network.trace(X)
    if steps[0].z.size == 0:
        raise ValueError("X has no rows, so there is nothing to try the units on")
    dead = []
    for layer, (z, h) in zip(network.layers[:-1], steps[:-1], strict=True):
        off = (h == 0) & (layer.activation.slope(z) == 0)
        dead.append(np.flatnonzero(off.reshape(-1, len(layer.b)).all(axis=0)).tolist())
    return dead


def collapse(network: Network) -> Layer:
    """Fold a network with no hidden activations into one layer: W′ = W2·W1, b′ = W2·b1 + b2.

    The last layer's activation isn't in the way, so the result keeps it.

    >>> from lesson_code import fruit_net, identity
    >>> collapse(fruit_net(identity)).b
    array([-0.5,  0.5,  0.5])
    """
    first, *rest = network.layers
    folded = Layer(first.W, first.b, first.activation)
    for number, layer in enumerate(rest, start=1):
        if folded.activation is not identity:
            raise ValueError(
                f"can't collapse: {folded.activation} stands between layers {number} and "
                f"{number + 1}. Layers fold into one only with identity between them"
            )
        folded = Layer(layer.W @ folded.W, layer.W @ folded.b + layer.b, layer.activation)
    return folded
