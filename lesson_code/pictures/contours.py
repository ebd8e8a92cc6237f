"""The lines between regions of a grid, where the highest of several scores changes hands."""

import numpy as np

from .values import Floats


def borders(scores: Floats, left: float, top: float, side: float) -> str:
    """Path data for the borders in scores of shape (n, n, classes), laid over a square.

    This is marching squares. A border crosses each side of a cell whose ends have different
    winners, at the point where their two scores would be equal.
    """
    winners = scores.argmax(axis=-1)
    corner = winners[:-1, :-1]
    mixed = (
        (corner != winners[:-1, 1:]) | (corner != winners[1:, :-1]) | (corner != winners[1:, 1:])
    )
    i, j = np.nonzero(mixed)
    # Each side runs from (i0, j0) to (i1, j1). These have shape (cells, 4).
    i0, j0 = i[:, None] + [0, 0, 1, 0], j[:, None] + [0, 0, 0, 1]
    i1, j1 = i[:, None] + [0, 1, 1, 1], j[:, None] + [1, 0, 1, 1]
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
