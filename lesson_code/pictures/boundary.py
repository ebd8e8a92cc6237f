"""The decision boundary of a network with two inputs."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_code import Layer, Network

from . import style
from .canvas import Canvas, Picture
from .notation import count, listed, named, number, percent, vector
from .plane import borders, roomy_spot, square
from .plot import Axis, Plot, draw_legend
from .raster import png
from .shapes import box, circle, marker
from .style import INK, MUTED
from .values import Examples, Floats, as_network, as_rows, as_vector, largest

_SIDE, _LEFT = 270, 40
_SAMPLES = 80
_MOST_POINTS, _MOST_NAMED = 600, 10
_NO_CLASS = -1


@np.errstate(all="ignore")
def draw_boundary(
    network: Network | Layer,
    X: Examples | None = None,
    labels: ArrayLike | None = None,
    *,
    threshold: float = 0.5,
    limits: tuple[float, float] | None = None,
    at: ArrayLike | None = None,
    names: Iterable[object] | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw which class a network with two inputs picks at each point, and the line between.

    With several outputs, the largest wins. With one, class 1 is where it is above `threshold`.

    - `X` holds points to show, and `labels` their true classes, counted from 0.
    - `limits` is the range of both axes. It defaults to fit `X`, or else to (−2, 2).
    - `at` rings one point, and `names` names the classes.

    >>> from lesson_code import xor_net
    >>> picture = draw_boundary(xor_net(), [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> picture.text.split(". ")[-1]
    '4 of 4 points right.'
    """
    if X is None and labels is not None:
        raise ValueError("labels need their points: give X too.")
    model = as_network(network)
    grid, low, high = square(model, X, limits, _SAMPLES)
    scores = _scores(model, grid, threshold)
    if names is None and len(model.layers[-1].b) == 1:
        letter = "h" if isinstance(network, Layer) else "ŷ"
        names = [f"{letter} {sign} {number(threshold)}" for sign in "≤>"]
    elif names is None:
        names = model.outputs or [f"class {k}" for k in range(scores.shape[1])]
    classes = named(names, scores.shape[1], "")

    canvas = Canvas(title)
    keys, top = draw_legend(canvas, classes[:_MOST_NAMED])
    for k, (x, y) in enumerate(keys):
        canvas.shape(marker(k, x + 6, y, 4.5), _spot(k))
    top += 6
    plot = Plot(canvas, Axis(low, high, _LEFT, _LEFT + _SIDE), Axis(low, high, top + _SIDE, top))
    _draw_regions(plot, scores, named(model.inputs, 2, "x"))

    winners = _winners(scores)
    areas = [f"{c} on {percent(np.mean(winners == k), False)}" for k, c in enumerate(classes)]
    said, note = f"Across the square from {number(low)} to {number(high)}: {listed(areas)}.", ""
    if X is None:
        _name_regions(plot, grid, winners, classes)
    else:
        note = _draw_points(plot, model, as_rows(X, "X"), labels, threshold)
    if at is not None:
        point = as_vector(at, "at").tolist()
        said += f" At {vector(point)} the output is {vector(model(point).tolist())}."
        if plot.x.holds(point[0]) and plot.y.holds(point[1]):
            ring = circle(plot.x.place(point[0]), plot.y.place(point[1]), 6)
            canvas.shape(ring, style.fill(style.PAPER), style.pen(style.FOCUS, 2.5))
    if _NO_CLASS in winners:
        note = "Blank where the output is NaN"
    if note:
        canvas.text(_LEFT, top + _SIDE + 26, note, INK, "start", room=200, bold=True)
        said += f" {note}."
    return canvas.picture(top + _SIDE + 36, said, zoom)


def _scores(network: Network, points: Floats, threshold: float) -> Floats:
    """A score for each class. One output makes two classes, parted at the threshold."""
    outputs = network(points)
    if outputs.shape[1] > 1:
        return outputs
    return np.hstack([np.full_like(outputs, threshold), outputs])


def _winners(scores: Floats) -> NDArray[np.intp]:
    return np.where(np.isnan(scores).any(axis=1), _NO_CLASS, scores.argmax(axis=1))


def _hue(k: int) -> int:
    """Class 1 is the side above a threshold, so it takes the blue of positive numbers."""
    return 1 - k if k < 2 else k


def _spot(k: int) -> str:
    return style.spot(style.series_colour(_hue(k)))


def _draw_regions(plot: Plot, scores: Floats, inputs: list[str]) -> None:
    """Tint each region, more strongly where its class leads by more, and draw the borders."""
    canvas, top, shape = plot.canvas, plot.y.end, (_SAMPLES, _SAMPLES)
    ranked = np.sort(scores, axis=1)
    lead = ranked[:, -1] - ranked[:, -2]
    opacity = 0.1 + 0.24 * np.sqrt(np.minimum(lead / largest(lead, 1e-300), 1))
    hues = np.take([_hue(k) for k in range(scores.shape[1])], scores.argmax(axis=1))
    canvas.image(_LEFT, top, _SIDE, _SIDE, png(hues.reshape(shape), opacity.reshape(shape)), True)
    canvas.shape(box(_LEFT, top, _SIDE, _SIDE), style.BORDER)
    canvas.shape(borders(scores.reshape(*shape, -1), _LEFT, top, _SIDE), style.pen(INK, 1.6))
    plot.grid(6, lines=False)
    canvas.label(_LEFT + _SIDE, top + _SIDE + 26, f"{inputs[0]} →", 66, MUTED, "end")
    canvas.label(_LEFT + 5, top + 10, f"↑ {inputs[1]}", 120, INK, "start")


def _name_regions(plot: Plot, grid: Floats, winners: NDArray[np.intp], classes: list[str]) -> None:
    """With no points to show by their shapes which class is where, write it in the region."""
    for k, name in enumerate(classes[:_MOST_NAMED]):
        if (spot := roomy_spot((winners == k).reshape(_SAMPLES, _SAMPLES), 8, 18)) is not None:
            x, y = grid[spot].tolist()
            plot.canvas.label(plot.x.place(x), plot.y.place(y), name, 56, INK, bold=True)


def _draw_points(
    plot: Plot, network: Network, X: Floats, labels: ArrayLike | None, threshold: float
) -> str:
    """Mark each point with its true class, or else the one picked. Returns a note on the score."""
    finite = np.isfinite(np.abs(X).max(axis=1))
    scores = _scores(network, np.where(finite[:, np.newaxis], X, 0), threshold)
    picked = _winners(scores)
    classes = np.maximum(picked, 0) if labels is None else _as_labels(labels, *scores.shape)
    radius, stride = 7 if len(X) <= 12 else 3, math.ceil(len(X) / _MOST_POINTS)
    # A stride through each class, as one through all the rows could miss classes that alternate.
    for k in sorted(set(classes.tolist())):
        for x, y in X[classes == k][::stride].tolist():
            if plot.x.holds(x) and plot.y.holds(y):
                plot.canvas.shape(marker(k, plot.x.place(x), plot.y.place(y), radius), _spot(k))
    notes = [] if finite.all() else [f"{np.sum(~finite):,} not finite"]
    if labels is not None:
        right = np.sum((picked == classes) & finite)
        notes.insert(0, f"{right:,} of {count(len(X), 'point')} right")
    return ", ".join(notes)


def _as_labels(labels: ArrayLike, n_points: int, n_classes: int) -> NDArray[np.intp]:
    given = as_vector(np.squeeze(labels), "labels")
    if len(given) != n_points:
        raise ValueError(f"Got {count(len(given), 'label')} for {count(n_points, 'point')}.")
    if not np.all((given >= 0) & (given < n_classes) & (given % 1 == 0)):
        raise ValueError(f"Each label must be a whole number from 0 to {n_classes - 1}.")
    return given.astype(np.intp)
