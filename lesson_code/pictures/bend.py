"""A layer moving the plane, with the rest of the network's boundary before and after."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, Network, identity

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.notation import listed, percent, vector
from .drawing.outlines import arrow, box, polyline
from .drawing.picture import Drawing, Picture
from .drawing.plot import Plot, extent
from .drawing.regions import Points, Regions
from .drawing.style import INK, MUTED
from .drawing.values import Examples, Floats, as_network, as_rows, name_of

_LINES, _POINTS_A_LINE = 9, 33
_GAP = 26


def draw_bend(
    network: Network,
    X: Examples,
    labels: ArrayLike | None = None,
    *,
    progress: float = 1,
    threshold: float = 0.5,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a grid over the points `X`, and where a first layer of two neurons moves it to.

    As `progress` runs from 0 to ½ the weights and biases act, and from ½ to 1 the activation.
    Both sides show what the later layers would make of the plane at that moment.

    >>> from lesson_code import xor_net
    >>> picture = draw_bend(xor_net(), [[0, 0], [0, 1], [1, 1]], [0, 1, 0])
    >>> print(picture.text.replace(". ", ".\\n"))
    Weights and biases 100% applied, ReLU 100%.
    The points move to (0, 0), (1, 0), (2, 1).
    3 of 3 points right.
    """
    first, *rest = as_network(network).layers
    if first.W.shape != (2, 2) or not rest:
        raise ValueError(
            "This picture needs 2 inputs, a first layer of 2 neurons, and one after it."
        )
    if not 0 <= progress <= 1:
        raise ValueError(f"progress runs from 0 to 1, so it can't be {progress}.")
    moved, bent = min(2 * progress, 1), max(2 * progress - 1, 0)
    f, rows = first.activation, as_rows(X, "X")
    W = (1 - moved) * np.eye(2) + moved * first.W
    part = Layer(W, moved * first.b, lambda z: (1 - bent) * z + bent * f(z))

    before = Regions(Network([part, *rest]), rows, threshold=threshold)
    points = Points(before, rows, labels)
    low, high = extent(rows)
    lines = np.stack(
        np.meshgrid(np.linspace(low, high, _POINTS_A_LINE), np.linspace(low, high, _LINES)), -1
    )
    grid = np.concatenate([lines, lines[..., ::-1]])
    sums = grid @ first.W.T + first.b
    after = Regions(Network(rest), None, extent([grid, sums, f(sums)], 0.06), threshold)
    carried, new_grid = part(rows), part(grid)
    stages = [
        ("weights and biases", moved),
        ("no activation" if f is identity else name_of(f), bent),
    ]

    def draw(canvas: Canvas) -> float:
        small = min((canvas.room - _GAP) * 0.4, 250)
        large = min(canvas.room - _GAP - small, 330)
        left, top = canvas.right - large, 20 + (large - small) / 2
        canvas.text(canvas.left, top - 11, "the inputs", INK, "start", bold=True)
        canvas.text(left, 9, "after the layer", INK, "start", bold=True)
        canvas.text(canvas.left, top + small + 13, points.note, INK, "start", room=small + 16)
        canvas.shape(arrow(canvas.left + small + 6, left - 6, 20 + large / 2), style.AXIS)
        plots = before.draw(canvas, canvas.left, top, small), after.draw(canvas, left, 20, large)
        radius = (7 if canvas.is_wide else 5) if len(rows) <= 12 else 2.5
        for plot, lines, places in zip(plots, (grid, new_grid), (rows, carried), strict=True):
            _draw_grid(plot, lines)
            points.draw(plot, radius, at=places)
        half = (canvas.room - 8) / 2
        for k, (name, done) in enumerate(stages):
            x, y = canvas.left + (half + 8) * k, large + 34
            canvas.shape(box(x, y, half, 5, 2.5), style.fill(INK, 0.1))
            canvas.shape(box(x, y, half * done, 5, 2.5), style.fill(style.FOCUS))
            canvas.label(x + half / 2, y + 17, f"{k + 1}. {name}", half, INK if done else MUTED)
        return large + 62

    applied, name = percent(moved, False), stages[1][0]
    said = (
        f"Weights and biases {applied} applied, {name} {percent(bent, False)}. "
        f"The points move to {listed(carried.tolist(), vector)}."
    )
    return Drawing(draw, f"{said} {points.note}." if points.note else said, title, zoom)


def _draw_grid(plot: Plot, lines: Floats) -> None:
    inside = np.clip(np.nan_to_num(lines), plot.x.low, plot.x.high)
    across, up = plot.x.place(inside[..., 0]).tolist(), plot.y.place(inside[..., 1]).tolist()
    for x, y in zip(across, up, strict=True):
        plot.canvas.shape(polyline(zip(x, y, strict=True)), style.pen(INK, 1, 0.4))
