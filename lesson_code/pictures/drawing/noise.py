"""Takes out rounding noise, so that what is 0 or a tie on paper is 0 or a tie in a picture."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Network, Step

from .values import Floats

_FIGURES = 12


@np.errstate(all="ignore")
def settled(values: ArrayLike, sizes: ArrayLike = 1) -> Floats:
    """Values rounded at the twelfth figure of `sizes`, the size of the terms that made them.

    >>> settled([0.1 + 0.2 - 0.3, 0.1 + 0.2]).tolist()
    [0.0, 0.3]
    """
    array = np.asarray(values, dtype=float)
    scale = 10.0 ** (_FIGURES - np.ceil(np.log10(np.maximum(sizes, np.abs(array)))))
    tidied = np.rint(array * scale) / scale + 0.0
    return np.where(np.isfinite(tidied), tidied, array)


@np.errstate(all="ignore")
def settled_trace(network: Network, x: ArrayLike) -> list[Step]:
    """The forward pass of one input or a batch, with each z settled before its activation."""
    h, steps = np.asarray(x, dtype=float), []
    network.trace(h[:1] if h.ndim == 2 else h)  # for its checks, and their messages
    for layer in network.layers:
        z = settled(h @ layer.W.T + layer.b, abs(h) @ abs(layer.W.T) + abs(layer.b))
        h = layer.activation(z)
        steps.append(Step(z, h))
    return steps


def leaders(scores: ArrayLike) -> list[int]:
    """Where the largest score is: several places in a tie, and none if a score is NaN.

    >>> leaders([0.1 + 0.2, 0.3, 0.2])
    [0, 1]
    """
    array = np.asarray(scores, dtype=float)
    best = array.max()
    slack = abs(best) * 10.0 ** (1 - _FIGURES) if np.isfinite(best) else 0
    return np.flatnonzero(array >= best - slack).tolist()
