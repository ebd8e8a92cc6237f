"""Which class a network with two inputs picks across a square, and how its points fare."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_code import Layer, Network, clean_trace

from . import style
from .canvas import Canvas
from .notation import count, listed, named, number, percent
from .outlines import box, circle, marker
from .plane import borders, square
from .plot import Axis, Plot
from .raster import png
from .values import Examples, Floats, as_network, as_rows, as_vector, largest

SAMPLES = 64
NO_CLASS = -1
_MOST_POINTS = 600


class Regions:
    """With several outputs, the largest wins. One output is parted at the threshold."""

    @np.errstate(all="ignore")
    def __init__(
        self,
        model: Network | Layer,
        X: Examples | None = None,
        limits: tuple[float, float] | None = None,
        threshold: float = 0.5,
        names: Iterable[object] | None = None,
    ) -> None:
        self.network, self.threshold = as_network(model), threshold
        self.grid, self.low, self.high = square(self.network, X, limits, SAMPLES)
        self.scores = self.as_scores(self.network(self.grid))
        self.winners = winners_of(self.scores)
        if names is None and len(self.network.layers[-1].b) == 1:
            letter = "h" if isinstance(model, Layer) else "ŷ"
            names = [f"{letter} {sign} {number(threshold)}" for sign in "≤>"]
        elif names is None:
            names = self.network.outputs or [f"class {k}" for k in range(self.scores.shape[1])]
        self.classes = named(names, self.scores.shape[1], "")

    def as_scores(self, outputs: Floats) -> Floats:
        """A score for each class."""
        if outputs.shape[1] > 1:
            return outputs
        return np.hstack([np.full_like(outputs, self.threshold), outputs])

    def describe(self) -> str:
        shares = (percent(np.mean(self.winners == k), False) for k in range(len(self.classes)))
        areas = [f"{name} on {share}" for name, share in zip(self.classes, shares, strict=True)]
        return f"Across the square from {number(self.low)} to {number(self.high)}: {listed(areas)}."

    def draw(self, canvas: Canvas, left: float, top: float, side: float) -> Plot:
        """Tint each region, more strongly where its class leads by more, and draw the borders."""
        best, second = np.full((2, len(self.scores)), -np.inf)
        for score in self.scores.T:
            best, second = np.maximum(best, score), np.maximum(second, np.minimum(best, score))
        lead, shape = best - second, (SAMPLES, SAMPLES)
        opacity = 0.06 + 0.3 * np.sqrt(np.minimum(lead / largest(lead, 1e-300), 1))
        hues = np.take([_hue(k) for k in range(len(self.classes))], self.winners)
        canvas.image(left, top, side, side, png(hues.reshape(shape), opacity.reshape(shape)), True)
        canvas.shape(box(left, top, side, side), style.BORDER)
        lines = borders(self.scores.reshape(*shape, -1), left, top, side)
        canvas.shape(lines, style.pen(style.INK, 2))
        across = Axis(self.low, self.high, left, left + side)
        return Plot(canvas, across, Axis(self.low, self.high, top + side, top))


class Points:
    """Examples, each marked with its true class, or else with the one picked for it."""

    def __init__(self, regions: Regions, X: Examples, labels: ArrayLike | None) -> None:
        self.X = as_rows(X, "X")
        finite = np.isfinite(np.abs(self.X).max(axis=1))
        steps = clean_trace(regions.network, np.where(finite[:, np.newaxis], self.X, 0))
        scores = regions.as_scores(steps[-1].h)
        picked = winners_of(scores)
        self.classes = np.maximum(picked, 0) if labels is None else _labels(labels, *scores.shape)
        self.right = int(np.sum((picked == self.classes) & finite))
        notes = [] if labels is None else [f"{self.right:,} of {count(len(finite), 'point')} right"]
        self.note = ", ".join(
            notes if finite.all() else [*notes, f"{np.sum(~finite):,} not finite"]
        )

    def __hash__(self) -> int:
        return hash((self.X.tobytes(), self.classes.tobytes()))

    def __eq__(self, other: object) -> bool:
        """Points are equal if they look the same."""
        if not isinstance(other, Points):
            return NotImplemented
        return np.array_equal(self.X, other.X) and np.array_equal(self.classes, other.classes)

    def draw(
        self, plot: Plot, radius: float, hollow: bool = False, at: Floats | None = None
    ) -> None:
        """Mark the points where they are, or else `at` other places."""
        X, stride = self.X if at is None else at, math.ceil(len(self.X) / _MOST_POINTS)
        inside = ((plot.x.low <= X) & (plot.x.high >= X)).all(axis=1)
        places = np.column_stack([plot.x.place(X[:, 0]), plot.y.place(X[:, 1])])
        # A stride through all the rows at once could miss classes that alternate.
        for k in sorted(set(self.classes.tolist())):
            spots = places[inside & (self.classes == k)][::stride].tolist()
            plot.canvas.shape("".join(marker(k, x, y, radius) for x, y in spots), spot(k, hollow))


def winners_of(scores: Floats) -> NDArray[np.intp]:
    """The class with the largest score in each row."""
    winners: NDArray[np.intp] = scores.argmax(axis=1)
    if np.isnan(scores).any():
        winners[np.isnan(scores).any(axis=1)] = NO_CLASS
    return winners


def spot(k: int, hollow: bool = False) -> str:
    """The style of a class's mark."""
    colour = style.series_colour(_hue(k))
    return f"fill:{style.PAPER};stroke:{colour};stroke-width:1.2" if hollow else style.spot(colour)


def ring(plot: Plot, point: Floats) -> None:
    """Single out one place in the plane."""
    x, y = point.tolist()
    if plot.x.holds(x) and plot.y.holds(y):
        plot.canvas.shape(circle(plot.x.place(x), plot.y.place(y), 8), style.CHOSEN)


def _hue(k: int) -> int:
    """Class 1 is the side above a threshold, so it takes the blue of positive numbers."""
    return 1 - k if k < 2 else k


def _labels(labels: ArrayLike, n_points: int, n_classes: int) -> NDArray[np.intp]:
    given = as_vector(np.squeeze(labels), "labels")
    if len(given) != n_points:
        raise ValueError(f"Got {count(len(given), 'label')} for {count(n_points, 'point')}.")
    if not np.all((given >= 0) & (given < n_classes) & (given % 1 == 0)):
        raise ValueError(f"Each label must be a whole number from 0 to {n_classes - 1}.")
    return given.astype(np.intp)
