"""The lesson's worked networks. Their weights are round numbers chosen to teach, not trained."""

from types import MappingProxyType

from lesson_code.activations import Formula, relu
from lesson_code.network import Layer, Network

FRUITS = MappingProxyType(
    {
        "banana": (0.9, 0.1, 0.2),
        "apple": (0.2, 0.9, 0.1),
        "orange": (0.1, 0.2, 0.9),
        "peach": (0.3, 0.6, 0.7),
    }
)
"""How long, red and orange each fruit is, from 0 to 1. It is read-only."""


def fruit_net(activation: Formula = relu) -> Network:
    """The 3-4-3 network that gives logits for banana, apple and orange. Try it on `FRUITS`.

    >>> from lesson_code import FRUITS, fruit_net
    >>> FRUITS["banana"]
    (0.9, 0.1, 0.2)
    >>> fruit_net()(FRUITS["banana"])
    array([ 3.3, -1.4, -1.4])
    """
    hidden = Layer(
        W=[[3, -1, -1], [-1, 3, -1], [-1, -1, 3], [-1, 1, 1]],
        b=[-1, -0.5, -0.5, 0],
        activation=activation,
    )
    output = Layer(W=[[2, -1, -1, -1], [-1, 2, -1, 0.5], [-1, -1, 2, 0.5]], b=[0.5, 0, 0])
    return Network(
        [hidden, output], inputs=("long", "red", "orange"), outputs=("banana", "apple", "orange")
    )


def tiny_mlp(activation: Formula = relu) -> Network:
    """A 2-2-1 network, small enough to work by hand.

    >>> from lesson_code import tiny_mlp
    >>> tiny_mlp()([1, 0.5])
    array([0.62])
    """
    hidden = Layer(W=[[0.8, -0.5], [0.3, 0.6]], b=[0.1, -0.2], activation=activation)
    return Network([hidden, Layer(W=[[0.4, 0.9]], b=[0])])


def xor_net(activation: Formula = relu) -> Network:
    """1 when exactly one input is 1. With s = x1 + x2, it is relu(s) − 2·relu(s − 1).

    >>> from lesson_code import xor_net
    >>> xor_net()([[0, 0], [0, 1], [1, 0], [1, 1]]).ravel()
    array([0., 1., 1., 0.])
    """
    hidden = Layer(W=[[1, 1], [1, 1]], b=[0, -1], activation=activation)
    return Network([hidden, Layer(W=[[1, -2]], b=[0])])
