"""A square of the input plane, and the lines between its regions."""

import numpy as np
from numpy.typing import NDArray

from lesson_code import Network

from .plot import as_range, extent
from .values import Examples, Floats, as_rows


def square(
    network: Network, X: Examples | None, limits: tuple[float, float] | None, n: int
) -> tuple[Floats, float, float]:
    """An n × n grid of inputs, row by row from the top left, and its lowest and highest value."""
    if (inputs := network.layers[0].W.shape[1]) != 2:
        raise ValueError(f"A plane has 2 inputs, but this network takes {inputs}.")
    low, high = (-2.0, 2.0) if X is None else extent(as_rows(X, "X"), 0.12)
    if limits is not None:
        low, high = as_range(limits, "limits")
    steps = np.linspace(low, high, n)
    return np.column_stack([np.tile(steps, n), np.repeat(steps[::-1], n)]), low, high


def roomy_spot(region: NDArray[np.bool_], height: int, width: int) -> int | None:
    """The flat index of a point near a region's middle, with a window of the region round it."""
    totals = np.pad(region.cumsum(axis=0).cumsum(axis=1), (1, 0))
    strips = totals[height:] - totals[:-height]
    corners = np.argwhere(strips[:, width:] - strips[:, :-width] == height * width)
    if not len(corners):
        return None
    i, j = corners[np.abs(corners - corners.mean(axis=0)).sum(axis=1).argmin()]
    return int((i + height // 2) * region.shape[1] + j + width // 2)


def borders(scores: Floats, left: float, top: float, side: float) -> str:
    """Path data for the borders in scores of shape (n, n, classes), laid over a square.

    This is marching squares. A border crosses each side of a cell whose ends have different
    winners, at the point where their two scores would be equal.
    """
    winners = scores.argmax(axis=-1)
    corner, others = winners[:-1, :-1], [winners[:-1, 1:], winners[1:, :-1], winners[1:, 1:]]
    i, j = np.nonzero((corner != others).any(axis=0))
    # Each side runs from (i0, j0) to (i1, j1). These have shape (cells, 4).
    i0, j0 = np.add.outer(i, [0, 0, 1, 0]), np.add.outer(j, [0, 0, 0, 1])
    i1, j1 = np.add.outer(i, [0, 1, 1, 1]), np.add.outer(j, [1, 0, 1, 1])
    first, second = winners[i0, j0], winners[i1, j1]
    lead = scores[i0, j0, first] - scores[i0, j0, second]
    lag = scores[i1, j1, second] - scores[i1, j1, first]
    along = lead / (lead + lag)
    crossed = (first != second) & np.isfinite(along)
    points = np.stack([j0 + along * (j1 - j0), i0 + along * (i1 - i0)], axis=-1)
    points = points * (side / (len(scores) - 1)) + [left, top]

    crossings = crossed.sum(axis=1)
    pairs = points[crossed & (crossings == 2)[:, None]].reshape(-1, 4)
    # Where three or four regions meet in a cell, their borders run to its middle.
    cell, which = np.nonzero(crossed & (crossings > 2)[:, None])
    middles = np.where(crossed[cell, :, None], points[cell], 0).sum(axis=1) / crossings[cell, None]
    segments = np.concatenate([pairs, np.hstack([points[cell, which], middles])])
    return ("M{:.1f} {:.1f} {:.1f} {:.1f}" * len(segments)).format(*segments.ravel().tolist())
