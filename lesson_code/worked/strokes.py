"""Turn a drawing into the 8×8 picture that the digit reader expects."""

from collections.abc import Iterable

import numpy as np

from lesson_code.checks.numbers import Numbers, as_finite

# The data set was made by stretching each digit to a fixed box, then counting the ink in each
# of 8×8 blocks. We do the same, on a page of 64×64 dots. All these sizes are in dots.
_PAGE = 64
_PEN_RADIUS = 5
_BOX = np.array([33, _PAGE - 1 - 2 * _PEN_RADIUS])  # the width and height of the pen's path
_MOST_STRETCH = 1.5  # any more, and the wobble in a thin "1" would fill the box
_PEN = np.argwhere(np.hypot(*np.indices([2 * _PEN_RADIUS + 1] * 2) - _PEN_RADIUS) <= _PEN_RADIUS)


def strokes_to_pixels(strokes: Iterable[Numbers]) -> np.ndarray:
    """Centre and scale a drawing. Gives 64 pixels, row by row, from 0 (paper) to 1 (ink).

    A stroke is a list of (x, y) points, with y downwards. Stray taps beside a digit are left out.

    >>> from lesson_code import strokes_to_pixels
    >>> one = strokes_to_pixels([[(0.1, 0.2), (0.1, 0.4)]])
    >>> one.shape, one.reshape(8, 8)[4].round(1)
    ((64,), array([0. , 0. , 0. , 0.6, 0.8, 0. , 0. , 0. ]))
    """
    page = np.zeros((_PAGE, _PAGE), dtype=bool)
    lines = _without_taps([_as_points(stroke) for stroke in strokes])
    if lines:
        for x, y in (_dots_along(line).T for line in _fitted_to_box(lines)):
            page[y, x] = True
        rows, columns = (np.argwhere(page)[:, None] + _PEN - _PEN_RADIUS).T
        page[rows, columns] = True
    return np.ravel(page.reshape(8, _PAGE // 8, 8, _PAGE // 8).mean(axis=(1, 3)))


def _as_points(stroke: Numbers) -> np.ndarray:
    points = as_finite(stroke, "a stroke")
    if points.size and points.shape[1:] != (2,):
        raise ValueError(
            f"a stroke has shape {points.shape}, but must be a list of (x, y) points. "
            "A drawing is a list of strokes: [[(0.5, 0.1), (0.5, 0.9)]]"
        )
    return points


def _without_taps(lines: list[np.ndarray]) -> list[np.ndarray]:
    """Drop strokes that are tiny beside the largest. A drawing of only dots keeps them all."""
    lines = [line for line in lines if line.size]
    sizes = [np.ptp(line, axis=0).max() for line in lines]
    least = 0.05 * max(sizes, default=0)
    return [line for line, size in zip(lines, sizes, strict=True) if size >= least]


def _fitted_to_box(lines: list[np.ndarray]) -> list[np.ndarray]:
    points = np.concatenate(lines)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = _BOX / np.maximum(high - low, 1e-9)
    scale = np.minimum(scale, scale.min() * np.array([_MOST_STRETCH, 3]))
    return [(line - (low + high) / 2) * scale + (_PAGE - 1) / 2 for line in lines]


def _dots_along(line: np.ndarray) -> np.ndarray:
    """Each dot that the pen's centre crosses, however far apart the stroke's points are."""
    travelled = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    stops = np.linspace(0, travelled[-1], int(2 * travelled[-1]) + 2)
    dots = np.column_stack([np.interp(stops, travelled, along) for along in line.T])
    return np.round(dots).astype(int)
