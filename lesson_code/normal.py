"""The bell curve, and the area under it, which NumPy lacks."""

import math

import numpy as np

from lesson_code.checks.numbers import Numbers


def normal_pdf(z: Numbers) -> Numbers:
    """φ(z): the height of the standard bell curve."""
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def normal_cdf(z: Numbers) -> Numbers:
    """Φ(z): the chance that a standard normal draw is below z."""
    return np.vectorize(math.erfc, otypes=[float])(-z / math.sqrt(2)) / 2
