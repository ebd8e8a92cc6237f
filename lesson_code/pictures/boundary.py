"""The decision boundary of a network with two inputs."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, Network, clean_trace

from .drawing import style
from .drawing.canvas import Canvas, Drag
from .drawing.cues import grip
from .drawing.notation import named, vector
from .drawing.outlines import box, marker, polyline
from .drawing.picture import Drawing, Picture
from .drawing.plane import roomy_spot
from .drawing.plot import Plot, draw_legend
from .drawing.regions import NO_CLASS, SAMPLES, Points, Regions, ring, spot
from .drawing.style import BODY, INK, LARGE, MUTED, TOUCH
from .drawing.values import Examples, Floats, Handles, as_handles, as_vector, control_names

_MOST_NAMED = 10
_TICKS = 36


def draw_boundary(
    network: Network | Layer,
    X: Examples | None = None,
    labels: ArrayLike | None = None,
    *,
    threshold: float = 0.5,
    limits: tuple[float, float] | None = None,
    at: ArrayLike | None = None,
    names: Iterable[object] | None = None,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw which class a network with two inputs picks at each point, and the line between.

    With several outputs, the largest wins. With one, class 1 is where it is above `threshold`.

    - `X` holds points to show, and `labels` their true classes, counted from 0.
    - `limits` is the range of both axes. It defaults to fit `X`, or else to (−2, 2).
    - `at` rings one point, and `names` names the classes.
    - `handles` may name controls for `at`, and for a lone neuron's `w` and `b`, as in
      `{"w": ["w₁", "w₂"], "b": "b"}`. Its line can then be moved and turned.

    >>> from lesson_code import xor_net
    >>> picture = draw_boundary(xor_net(), [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> picture.text.split(". ")[-1]
    '4 of 4 points right.'
    """
    if X is None and labels is not None:
        raise ValueError("labels need their points: give X too.")
    regions = Regions(network, X, limits, threshold, names)
    points = None if X is None else Points(regions, X, labels)
    model, given = regions.network, as_handles(handles, "w", "b", "at")
    weights, mover = control_names(given, "w", 2), control_names(given, "at", 2)
    if (weights or "b" in given) and ("b" not in given or model.n_parameters != 3):
        raise ValueError("Only a lone neuron's line can be dragged, and handles must name its b.")
    w, inputs = model.layers[0].W[0].copy(), named(model.inputs, 2, "x")

    said, note = regions.describe(), points.note if points else ""
    point = None if at is None else as_vector(at, "at")
    if point is not None:
        output = clean_trace(model, point)[-1].h
        said += f" At {vector(point.tolist())} the output is {vector(output.tolist())}."
    if NO_CLASS in regions.winners:
        note = "Blank where the output is NaN"

    def draw(canvas: Canvas) -> float:
        classes = regions.classes[:_MOST_NAMED]
        if canvas.is_wide:
            left, top, side = _TICKS + 2.0, 6.0, 320.0
            advice = ["Drag the line to move it"] * ("b" in given)
            advice += ["Drag an end to turn it"] * bool(weights)
            _draw_key(canvas, box_left=left + side + 28, height=side, lines=(note, classes, advice))
        else:
            keys, top = draw_legend(canvas, classes)
            for k, (x, y) in enumerate(keys):
                canvas.shape(marker(k, x + 6, y, 4.5), spot(k))
            top, side = top + 8, min(canvas.room - _TICKS - 10, 280)
            left = (canvas.width + _TICKS - 10 - side) / 2
            canvas.text(left, top + side + 30, note, INK, "start", room=side - 70, bold=True)
        plot = regions.draw(canvas, left, top, side)
        plot.grid(6, lines=False)
        canvas.label(left + side, top + side + 30, f"{inputs[0]} →", 66, MUTED, "end")
        canvas.label(left + 5, top + 11, f"↑ {inputs[1]}", 120, INK, "start")
        if points:
            points.draw(plot, 8 if len(points.X) <= 12 else 3.2)
        else:
            _name_regions(plot, regions)
        canvas.layer()
        if "b" in given:
            _draw_grips(plot, _ends_of_line(regions), w, weights, given["b"])
        if point is not None:
            ring(plot, point)
            if mover and plot.x.holds(point[0]) and plot.y.holds(point[1]):
                drag = {mover[0]: (plot.x.rate, 0.0), mover[1]: (0.0, plot.y.rate)}
                grip(canvas, *_place(plot, point), "at", "The input", drag)
        return top + side + 40

    return Drawing(draw, f"{said} {note}." if note else said, title, zoom)


def _draw_key(
    canvas: Canvas, box_left: float, height: float, lines: tuple[str, list[str], list[str]]
) -> None:
    """A card beside the plot, with the score, each class's mark, and what can be dragged."""
    note, classes, advice = lines
    height = min(height, (72 if note else 34) + 22 * len(classes) + 20 * len(advice) + 4)
    canvas.shape(box(box_left, 6, canvas.right - box_left, height, 10), style.CARD)
    x, room = box_left + 18, canvas.right - box_left - 32
    canvas.text(x, 36, note, INK, "start", room=room, size=LARGE, bold=True)
    for k, name in enumerate(classes):
        y = (72 if note else 34) + 22 * k
        canvas.shape(marker(k, x + 7, y, 6), spot(k))
        canvas.label(x + 22, y, name, room - 22, INK, "start", size=BODY)
    for row, words in enumerate(reversed(advice)):
        canvas.text(x, height - 14 - 20 * row, words, TOUCH, "start", room=room, bold=True)


def _name_regions(plot: Plot, regions: Regions) -> None:
    """With no points to show by their shapes which class is where, write it in the region."""
    for k, name in enumerate(regions.classes[:_MOST_NAMED]):
        region = (regions.winners == k).reshape(SAMPLES, SAMPLES)
        if (found := roomy_spot(region, 6, 15)) is not None:
            plot.canvas.label(*_place(plot, regions.grid[found]), name, 56, INK, bold=True)


def _place(plot: Plot, point: Floats) -> tuple[float, float]:
    return plot.x.place(float(point[0])), plot.y.place(float(point[1]))


def _ends_of_line(regions: Regions) -> Floats:
    """The places where the boundary crosses the edge of the square."""
    cells = np.arange(SAMPLES**2).reshape(SAMPLES, SAMPLES)
    edge = np.concatenate([cells[0], cells[:, -1], cells[-1, ::-1], cells[::-1, 0]])
    lead, places = regions.scores[edge, 1] - regions.scores[edge, 0], regions.grid[edge]
    i = np.flatnonzero((lead[:-1] > 0) != (lead[1:] > 0))
    along = lead[i] / (lead[i] - lead[i + 1])
    ends: Floats = places[i] + along[:, np.newaxis] * (places[i + 1] - places[i])
    return ends


def _draw_grips(plot: Plot, ends: Floats, w: Floats, weights: list[str], bias: str) -> None:
    """The line slides with b. Each end swings it round the other, which takes both w and b."""
    if len(ends) != 2 or not np.isfinite(ends).all() or np.allclose(*ends):
        return
    # The ends keep their names as the line turns: seen along w, the first is on the left.
    first, last = sorted(ends, key=lambda end: w[1] * end[0] - w[0] * end[1])
    rise = w * (plot.x.rate, plot.y.rate)  # of z, for a unit rightwards and a unit downwards

    def drag(changes: dict[str, float]) -> Drag:
        return {name: (-change * rise[0], -change * rise[1]) for name, change in changes.items()}

    length = np.linalg.norm(last - first) / plot.x.rate
    aside = w / np.linalg.norm(w) * 14 * plot.x.rate
    band = [first + aside, last + aside, last - aside, first - aside]
    outline = polyline(_place(plot, corner) for corner in band) + "z"
    x, y = _place(plot, (first + last) / 2)
    grip(plot.canvas, x, y, "line", "The line", drag({bias: 1}), outline=outline)
    if weights and length > 100:
        held = [first + (last - first) * share for share in (0.14, 0.86)]
        for k, (end, pivot) in enumerate([held, held[::-1]], start=1):
            turn = (end - pivot) / np.sum((end - pivot) ** 2)
            changes = {weights[0]: turn[0], weights[1]: turn[1], bias: -turn @ pivot}
            x, y = _place(plot, end)
            grip(plot.canvas, x, y, f"end-{k}", f"End {k} of the line", drag(changes))
