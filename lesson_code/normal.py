"""The bell curve, and the area under it, which NumPy lacks."""

import math
from functools import cache, wraps

import numpy as np

from lesson_code.checks.functions import Formula
from lesson_code.checks.numbers import Numbers


def _tabulated(formula: Formula) -> Formula:
    """float32 has few digits, so a table from −16 to 16 is as good, and several times quicker."""
    table = cache(lambda: formula(np.arange(-16_384, 16_386) / 1024).astype(np.float32))

    @wraps(formula)
    def look_up(z: Numbers) -> Numbers:
        if z.dtype != np.float32 or z.size < 1000:
            return formula(z)
        place = np.fmin(np.fmax(z, -16), 16) * 1024
        row = (below := np.floor(place)).astype(np.intp) + 16_384
        return (low := table().take(row)) + (place - below) * (table().take(row + 1) - low)

    return look_up


def normal_pdf(z: Numbers) -> Numbers:
    """φ(z): the height of the standard bell curve."""
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


@_tabulated
def normal_cdf(z: Numbers) -> Numbers:
    """Φ(z): the chance that a standard normal draw is below z."""
    return np.vectorize(math.erfc, otypes=[float])(-z / math.sqrt(2)) / 2
