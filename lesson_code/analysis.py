"""Questions to ask of a network: which units are dead, and is it really just one layer?"""

import numpy as np

from lesson_code.activations import identity
from lesson_code.checks.edge import checked
from lesson_code.checks.fit import examples
from lesson_code.checks.numbers import Numbers
from lesson_code.network import Layer, Network


@checked(examples)
def dead_units(network: Network, X: Numbers) -> list[list[int]]:
    """For each hidden layer, the units (counted from 0) that are off on every row of X.

    Off means that the output and the slope are both 0. Some other input may still wake the unit.

    >>> from lesson_code import FRUITS, fruit_net
    >>> network = fruit_net()
    >>> network.layers[0].b[3] = -3
    >>> dead_units(network, list(FRUITS.values()))
    [[3]]
    """
    hidden = zip(network.layers[:-1], network.trace(X), strict=False)
    off = [layer.activation.is_off(step.z) for layer, step in hidden]
    return [np.flatnonzero(rows.all(axis=0)).tolist() for rows in off]


def _nothing_between(network: Network) -> None:
    for number, layer in enumerate(network.layers[:-1], start=1):
        if layer.activation is not identity:
            raise ValueError(
                f"can't collapse: {layer.activation} stands between layers {number} and "
                f"{number + 1}. Layers fold into one only with identity between them"
            )


@checked(_nothing_between)
def collapse(network: Network) -> Layer:
    """Fold a network with no hidden activations into one layer, which keeps the last activation.

    >>> from lesson_code import fruit_net, identity
    >>> collapse(fruit_net(identity)).b
    array([-0.5,  0.5,  0.5])
    """
    W, b = network.layers[0].W, network.layers[0].b
    for layer in network.layers[1:]:
        W, b = layer.W @ W, layer.W @ b + layer.b
    return Layer(W, b, network.layers[-1].activation)
