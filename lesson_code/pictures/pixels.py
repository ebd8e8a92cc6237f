"""A small greyscale image, such as a digit."""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import style
from .canvas import Canvas, Picture
from .notation import number
from .raster import heat
from .shapes import box
from .values import largest

_SIDE = 160
_MOST_TILES = 16


@np.errstate(all="ignore")
def draw_pixels(image: ArrayLike, *, title: str | None = None) -> Picture:
    """Draw a table of numbers as pixels, the largest strongest. A flat row is made square.

    >>> draw_pixels([0, 1, 0.5, 0])
    An image of 2 by 2 pixels, from 0 to 1, with 2 that are not 0.
    """
    pixels = np.asarray(image, dtype=float)
    if pixels.ndim == 1 and math.isqrt(pixels.size) ** 2 == pixels.size:
        pixels = pixels.reshape(math.isqrt(pixels.size), math.isqrt(pixels.size))
    if pixels.ndim != 2 or pixels.size == 0:
        raise ValueError(f"An image is a table or a square's worth of numbers, not {pixels.shape}.")
    rows, columns = pixels.shape
    pitch, scale = _SIDE / max(rows, columns), largest(pixels, 1e-300)

    canvas = Canvas(title, _SIDE + 4)
    if max(rows, columns) > _MOST_TILES:
        canvas.image(2, 2, pitch * columns, pitch * rows, heat(pixels, scale))
        canvas.shape(box(2, 2, pitch * columns, pitch * rows), style.BORDER)
    else:
        for (i, j), value in np.ndenumerate(pixels):
            x, y = 2 + pitch * j, 2 + pitch * i
            tile = box(x + 0.6, y + 0.6, pitch - 1.2, pitch - 1.2, 2.5)
            canvas.shape(tile, style.glow(float(value), scale, 1))
            if not value >= 0:
                canvas.text(x + pitch / 2, y + pitch / 2, "−" if value < 0 else "?")
    return canvas.picture(
        pitch * rows + 4,
        f"An image of {rows} by {columns} pixels, from {number(pixels.min())} to "
        f"{number(pixels.max())}, with {np.count_nonzero(pixels):,} that are not 0.",
    )
