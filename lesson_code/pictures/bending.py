"""A layer of two neurons carrying the plane from its inputs to its outputs."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, clean_trace, identity

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.cues import button
from .drawing.notation import listed, vector
from .drawing.outlines import arrow, box, marker, polyline
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot, extent
from .drawing.style import BODY, INK, MUTED
from .drawing.values import (
    Floats,
    Handles,
    as_handles,
    as_network,
    as_rows,
    as_vector,
    largest,
    name_of,
)

_LINES, _SAMPLES = 7, 31
_MOST_POINTS = 40
_GAP = 30


@np.errstate(all="ignore")
def draw_bending(
    layer: Layer,
    X: ArrayLike,
    labels: ArrayLike,
    progress: float = 100,
    *,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a grid and the points `X` as a layer with 2 inputs and 2 neurons moves them.

    At a `progress` of 0 they are the inputs x, at 50 the sums z, and at 100 the outputs h.
    `labels` gives each point's class, 0 or 1, and a line is drawn wherever one can part the two.
    `handles` may name the control for `"progress"`.

    >>> from lesson_code import xor_net
    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> draw_bending(xor_net().layers[0], corners, [0, 1, 1, 0]).text.split(". ")[-1]
    'One straight line parts the two kinds.'
    """
    if not isinstance(layer, Layer) or layer.W.shape != (2, 2):
        raise ValueError("To bend the plane, give one Layer with 2 inputs and 2 neurons.")
    points, kinds = as_rows(X, "X"), as_vector(labels, "labels")
    if points.shape[1] != 2 or len(points) > _MOST_POINTS or not np.isfinite(points).all():
        raise ValueError(f"X holds up to {_MOST_POINTS} points, each of 2 finite numbers.")
    if len(kinds) != len(points) or set(kinds.tolist()) != {0, 1}:
        raise ValueError("labels needs a 0 or a 1 for each point, and some of each.")
    if not 0 <= progress <= 100:
        raise ValueError(f"progress runs from 0 to 100, so it can't be {progress}.")
    control = as_handles(handles, "progress").get("progress")

    span = extent(points, 0.25)
    lines = np.stack(np.meshgrid(np.linspace(*span, _SAMPLES), np.linspace(*span, _LINES)), -1)
    x = np.concatenate([points, lines.reshape(-1, 2), lines[..., ::-1].reshape(-1, 2)])
    ((z, h),) = clean_trace(as_network(layer), x)
    start, end, share = (x, z, progress / 50) if progress < 50 else (z, h, progress / 50 - 1)
    moved = start * (1 - share) + end * share
    parting = _parting_line(moved[: len(points)], kinds)
    verdict = f"{'No' if parting is None else 'One'} straight line parts the two kinds"
    last = "no activation" if layer.activation is identity else name_of(layer.activation)
    stops = {0: "inputs, x", 50: "sums, z", 100: f"{last}, h"}

    def draw(canvas: Canvas) -> float:
        # A phone has room for one large square, so its copy of the inputs is small.
        side = min((canvas.room - _GAP) * (0.5 if canvas.is_wide else 0.7), 290)
        small = min(canvas.room - _GAP - side, side)
        left, top = canvas.middle - (small + _GAP + side) / 2, 38.0
        pitch = (canvas.room + 6) / 3
        for k, (stop, name) in enumerate(stops.items()):
            outline, is_here = box(canvas.left + pitch * k, 2, pitch - 6, 26, 13), progress == stop
            middle = canvas.left + pitch * (k + 0.5) - 3
            canvas.label(middle, 15, name, pitch - 16, INK, bold=is_here)
            if control:
                button(canvas, outline, f"stop-{stop}", f"Show {name}", {control: stop}, is_here)
            else:
                canvas.shape(outline, style.CHOSEN if is_here else style.BORDER)
        inset = top + (side - small) / 2
        _draw_square(canvas, left, inset, small, x, kinds, _parting_line(points, kinds))
        canvas.text(left + small / 2, inset + small + 11, "before", MUTED)
        canvas.shape(arrow(left + small + 6, left + small + _GAP - 6, top + side / 2), style.AXIS)
        _draw_square(canvas, left + small + _GAP, top, side, moved, kinds, parting)
        canvas.text(canvas.middle, top + side + 28, verdict, size=BODY + 1, bold=True)
        return top + side + 40

    places = listed(moved[: len(points)].tolist(), vector)
    said = f"{progress:g}% of the way through the layer, the points are at {places}. {verdict}."
    return Drawing(draw, said, title, zoom)


def _parting_line(points: Floats, kinds: Floats) -> tuple[Floats, float] | None:
    """The direction d and offset c of the line d·x = c that best parts the kinds, if one does.

    The widest gap lies along the step between two of the points, or square to such a step.
    """
    steps = (points[:, np.newaxis] - points).reshape(-1, 2)
    directions = np.concatenate([steps, steps[:, ::-1] * [1, -1]])
    directions = np.nan_to_num(directions / np.hypot(*directions.T)[:, np.newaxis])
    along = directions @ points.T
    below, above = along[:, kinds == 0].max(axis=1), along[:, kinds == 1].min(axis=1)
    best = np.argmax(above - below)
    if not above[best] - below[best] > 1e-11 * largest(points, 0):
        return None
    return directions[best], (above[best] + below[best]) / 2


def _draw_square(
    canvas: Canvas,
    left: float,
    top: float,
    side: float,
    spots: Floats,
    kinds: Floats,
    parting: tuple[Floats, float] | None,
) -> None:
    """The points, and after them in `spots` the grid, in a view that follows them."""
    low, high = extent(spots, 0.07)
    plot = Plot(canvas, Axis(low, high, left, left + side), Axis(low, high, top + side, top))
    canvas.shape(box(left, top, side, side, 10), style.CARD)
    placed = np.column_stack([plot.x.place(spots[:, 0]), plot.y.place(spots[:, 1])])
    if not np.all(np.abs(placed) < 1e4):
        canvas.text(left + side / 2, top + side / 2, "too large to draw", MUTED, room=side)
        return
    for k, run in enumerate(placed[len(kinds) :].reshape(2 * _LINES, _SAMPLES, 2).tolist()):
        canvas.shape(polyline(run), style.pen(MUTED if k < _LINES else style.FOCUS, 1.2, 0.55))
    if parting is not None:
        direction, offset = parting
        along = np.linspace(-2, 2, 161)[:, np.newaxis] * max(-low, high)
        ends = direction * offset + along * direction[::-1] * [1, -1]
        ends = ends[((ends >= low) & (ends <= high)).all(axis=1)]
        if len(ends):
            plot.curve(ends[[0, -1], 0], ends[[0, -1], 1], style.pen(INK, 2.2))
    canvas.layer()
    for (x, y), kind in zip(placed.tolist(), kinds.tolist(), strict=False):
        colour = style.POSITIVE if kind else style.NEGATIVE
        canvas.shape(marker(int(kind), x, y, 8 if side > 150 else 6), style.spot(colour))
