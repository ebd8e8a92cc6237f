"""A small greyscale image, such as a digit."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .drawing.canvas import Canvas
from .drawing.notation import number
from .drawing.picture import Drawing, Picture
from .drawing.tiles import draw_tiles
from .drawing.values import largest

_SIDE = 160


def draw_pixels(image: ArrayLike, *, title: str | None = None) -> Picture:
    """Draw a table of numbers as pixels, the largest strongest. A flat row is made square.

    >>> draw_pixels([0, 1, 0.5, 0])
    An image of 2 by 2 pixels, from 0 to 1, with 2 that are not 0.
    """
    pixels = np.array(image, dtype=float)
    if pixels.ndim == 1 and math.isqrt(pixels.size) ** 2 == pixels.size:
        pixels = pixels.reshape(math.isqrt(pixels.size), math.isqrt(pixels.size))
    if pixels.ndim != 2 or pixels.size == 0:
        raise ValueError(f"An image is a table or a square's worth of numbers, not {pixels.shape}.")

    def draw(canvas: Canvas) -> float:
        return draw_tiles(canvas, pixels, 2, 2, _SIDE, largest(pixels, 1e-300)) + 2

    said = (
        f"An image of {pixels.shape[0]} by {pixels.shape[1]} pixels, from {number(pixels.min())} "
        f"to {number(pixels.max())}, with {np.count_nonzero(pixels):,} that are not 0."
    )
    return Drawing(draw, said, title, widest=_SIDE + 4)
