"""The decision boundary of a network with two inputs."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_code import Layer, Network

from . import style
from .canvas import Canvas, Picture
from .contours import borders
from .notation import count, listed, named, number, percent, vector
from .plot import Axis, Plot, as_range, draw_legend, extent
from .raster import png
from .shapes import box, circle, marker
from .style import INK, MUTED
from .values import Examples, Floats, as_network, as_rows, as_vector, largest

_SIDE, _PLOT_LEFT = 270, 40
_MOST_POINTS = 600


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


def _scores(outputs: Floats, threshold: float) -> Floats:
    """A score for each class. One output makes two classes, parted at the threshold."""
    if outputs.shape[1] > 1:
        return outputs
    return np.hstack([np.full_like(outputs, threshold), outputs])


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
    model, n = as_network(network), 72
    grid, low, high = square(model, X, limits, n)
    outputs = model(grid)
    scores = _scores(outputs, threshold)
    names = model.outputs if names is None and outputs.shape[1] > 1 else names
    if names is None:
        letter, edge = "h" if isinstance(network, Layer) else "ŷ", number(threshold)
        sides = [f"{letter} ≤ {edge}", f"{letter} > {edge}"]
        names = sides if outputs.shape[1] == 1 else [f"class {k}" for k in range(scores.shape[1])]
    classes = named(names, scores.shape[1], "")

    canvas = Canvas(title)
    keys, top = draw_legend(canvas, classes[:10])
    top += 5
    # With one output, the side above the threshold is the positive one, so it is blue.
    hues = [1, 0] if outputs.shape[1] == 1 else list(range(len(classes)))
    marks = [
        f"{style.fill(style.SERIES[h % 5])};stroke:{style.PAPER};stroke-width:.9" for h in hues
    ]
    for k, (x, y) in enumerate(keys):
        canvas.shape(marker(k, x + 6, y, 4.5), marks[k])

    winners, ranked = scores.argmax(axis=1), np.sort(scores, axis=1)
    lead = ranked[:, -1] - ranked[:, -2]
    opacity = 0.1 + 0.3 * np.sqrt(lead / largest(lead, 1e-300))
    image = png(np.take(hues, winners).reshape(n, n), opacity.reshape(n, n))
    canvas.image(_PLOT_LEFT, top, _SIDE, _SIDE, image, smooth=True)
    across = Axis(low, high, _PLOT_LEFT, _PLOT_LEFT + _SIDE)
    plot = Plot(canvas, across, Axis(low, high, top + _SIDE, top))
    plot.grid(6, lines=False)
    canvas.shape(box(_PLOT_LEFT, top, _SIDE, _SIDE), style.BORDER)
    canvas.shape(borders(scores.reshape(n, n, -1), _PLOT_LEFT, top, _SIDE), style.pen(INK, 1.6))
    first, second = named(model.inputs, 2, "x")
    canvas.label(across.end, top + _SIDE + 26, f"{first} →", 90, MUTED, "end")
    canvas.label(across.start + 5, top + 11, f"↑ {second}", 120, INK, "start")

    known = ~np.isnan(scores).any(axis=1)
    shares = np.bincount(winners[known], minlength=len(classes)) / n**2
    areas = listed([f"{c} on {percent(s, False)}" for c, s in zip(classes, shares, strict=True)])
    said, note = f"Across the square from {number(low)} to {number(high)}: {areas}.", ""
    if X is not None:
        points = as_rows(X, "X")
        judged = _scores(model(points), threshold)
        truth = judged.argmax(axis=1) if labels is None else _as_labels(labels, judged.shape)
        radius = 7 if len(points) <= 12 else 3.2
        stride = math.ceil(len(points) / _MOST_POINTS)
        for (x, y), k in zip(points[::stride].tolist(), truth[::stride].tolist(), strict=True):
            if across.holds(x) and plot.y.holds(y):
                mark = marker(k, across.place(x), plot.y.place(y), radius)
                canvas.shape(mark, marks[k] + ";paint-order:stroke")
        if labels is not None:
            right = np.sum((judged.argmax(axis=1) == truth) & ~np.isnan(judged).any(axis=1))
            note = f"{right:,} of {count(len(points), 'point')} right"
    elif labels is not None:
        raise ValueError("labels need their points: give X too.")
    if at is not None:
        point = as_vector(at, "at")
        result = model(point).tolist()
        said += f" At {vector(point.tolist())} the output is {vector(result)}."
        if across.holds(point[0]) and plot.y.holds(point[1]):
            x, y = across.place(point[0]), plot.y.place(point[1])
            canvas.shape(circle(x, y, 6), style.fill(style.PAPER), style.pen(style.FOCUS, 2.5))
    if not known.all():
        note = "blank where the output is NaN"
    if note:
        canvas.text(across.start, top + _SIDE + 26, note, INK, "start", room=175, bold=True)
        said += f" {note.capitalize() if known.all() else 'It is ' + note}."
    return canvas.picture(top + _SIDE + 36, said)


def _as_labels(labels: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.intp]:
    given = as_vector(np.squeeze(labels), "labels")
    if len(given) != shape[0]:
        raise ValueError(f"Got {count(len(given), 'label')} for {count(shape[0], 'point')}.")
    if not np.all((given >= 0) & (given < shape[1]) & (given % 1 == 0)):
        raise ValueError(f"Each label must be a whole number from 0 to {shape[1] - 1}.")
    return given.astype(np.intp)
