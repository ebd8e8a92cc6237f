"""Questions to ask of a network: which units are dead, and is it really just one layer?"""

import numpy as np

from lesson_code.activations import identity
from lesson_code.checks.edge import checked
from lesson_code.checks.fit import examples
from lesson_code.checks.numbers import Numbers, as_finite
from lesson_code.network import Layer, Network, Step


@np.errstate(all="ignore")
def clean_trace(network: Network, x: Numbers) -> list[Step]:
    """Like `network.trace(x)`, with each z rounded to 12 digits of the terms that it adds up.

    A sum that is 0 on paper is then exactly 0, and sums that are equal on paper are equal.

    >>> from lesson_code import clean_trace, fruit_net
    >>> clean_trace(fruit_net(), [0, 0.4, 0.7])[0].z.tolist()
    [-2.1, 0.0, 1.2, 1.1]
    """
    h, steps = as_finite(x, "x").astype(float), []
    for layer in network.layers:
        z, size = layer.step(h).z, abs(h) @ abs(layer.W).T + abs(layer.b)
        scale = 10 ** (12 - np.ceil(np.log10(size)))
        z = np.where(np.isfinite(z * scale), np.round(z * scale) / scale, z) + 0.0
        steps.append(Step(z, h := layer.activation(z)))
    return steps


@checked(examples)
def dead_units(network: Network, X: Numbers) -> list[list[int]]:
    """For each hidden layer, the units (counted from 0) that are off on every row of X.

    Off means that the output and the slope are both 0. Some other input may still wake the unit.

    >>> from lesson_code import FRUITS, dead_units, fruit_net
    >>> network = fruit_net()
    >>> network.layers[0].b[3] = -3
    >>> dead_units(network, list(FRUITS.values()))
    [[3]]
    """
    hidden = zip(network.layers[:-1], clean_trace(network, X), strict=False)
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

    >>> from lesson_code import collapse, fruit_net, identity
    >>> collapse(fruit_net(identity)).b
    array([-0.5,  0.5,  0.5])
    """
    W, b = network.layers[0].W, network.layers[0].b
    for layer in network.layers[1:]:
        W, b = layer.W @ W, layer.W @ b + layer.b
    return Layer(W, b, network.layers[-1].activation)
