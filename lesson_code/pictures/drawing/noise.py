"""Takes out rounding noise, so that what is 0 or a tie on paper is 0 or a tie in a picture."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import clean_trace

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


settled_trace = clean_trace


def leaders(scores: ArrayLike) -> list[int]:
    """Where the largest score is: several places in a tie, and none if a score is NaN.

    >>> leaders([0.1 + 0.2, 0.3, 0.2])
    [0, 1]
    """
    array = np.asarray(scores, dtype=float)
    best = array.max()
    slack = abs(best) * 10.0 ** (1 - _FIGURES) if np.isfinite(best) else 0
    return np.flatnonzero(array >= best - slack).tolist()
