"""A table of numbers as the pixels of an image."""

import numpy as np

from . import style
from .canvas import Canvas
from .outlines import box, cross, line
from .raster import heat
from .values import Floats

_LEAST_PITCH = 10


def draw_tiles(
    canvas: Canvas, pixels: Floats, left: float, top: float, side: float, scale: float
) -> float:
    """Pixels that are large enough are tiles, with a dash if negative. Returns the bottom edge."""
    rows, columns = len(pixels), len(pixels.T)
    pitch = side / max(rows, columns)
    if pitch < _LEAST_PITCH:
        canvas.image(left, top, pitch * columns, pitch * rows, heat(pixels, scale))
        canvas.shape(box(left, top, pitch * columns, pitch * rows), style.BORDER)
        return top + pitch * rows
    marks = ""
    for (i, j), value in zip(np.ndindex(rows, columns), pixels.ravel().tolist(), strict=True):
        x, y = left + pitch * (j + 0.5), top + pitch * (i + 0.5)
        tile = box(x - pitch / 2 + 0.6, y - pitch / 2 + 0.6, pitch - 1.2, pitch - 1.2, 2.5)
        canvas.shape(tile, style.glow(value, scale, 1))
        if not value >= 0:
            marks += line(x - 2, y, x + 2, y) if value < 0 else cross(x, y, 2.5)
    canvas.layer()
    canvas.shape(marks, style.pen(style.INK, 1, 0.7))
    return top + pitch * rows
