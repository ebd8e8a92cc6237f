"""Where a neuron with two inputs is on, and the line at the edge of that."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, Network, clean_trace

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.cues import grip
from .drawing.notation import count, number, vector
from .drawing.outlines import box, line, marker, polyline
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot
from .drawing.style import BODY, INK, LARGE, MUTED
from .drawing.values import Floats, Handles, as_handles, as_rows, as_vector, control_names

_REACH = 2.3
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * _REACH
_MOST_POINTS = 8
_LEFT = 28


@np.errstate(all="ignore")
def draw_neuron_map(
    w: ArrayLike,
    b: float,
    X: ArrayLike,
    wanted: ArrayLike,
    *,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw where z = w·x + b is above 0, with the weights as an arrow.

    `X` holds up to 8 points, and `wanted` says of each whether the neuron should be on (1) or
    off (0) there. `handles` may name the controls for `"w"` and `"b"`.

    >>> draw_neuron_map([0.1, 0.2], -0.3, [[0, 0], [1, 1]], [0, 1]).text.split(". ")[1:]
    ['At (0, 0), z = −0.3: off', 'At (1, 1), z = 0: off', '1 of 2 points right.']
    """
    weights, points, goals = as_vector(w, "w"), as_rows(X, "X"), as_vector(wanted, "wanted")
    if len(weights) != 2 or len(points) > _MOST_POINTS:
        raise ValueError(f"A map takes 2 weights, and up to {_MOST_POINTS} points.")
    if len(goals) != len(points) or not set(goals.tolist()) <= {0, 1}:
        raise ValueError(f"wanted needs a 0 or a 1 for each of the {len(points)} points.")
    sums = clean_trace(Network([Layer([weights], [b])]), points)[0].z[:, 0].tolist()
    states = ["on" if z > 0 else "off" for z in sums]
    are_right = [(z > 0) == goal for z, goal in zip(sums, goals.tolist(), strict=True)]
    score = f"{sum(are_right)} of {count(len(points), 'point')} right"
    rows = list(zip(points.tolist(), goals.tolist(), sums, states, are_right, strict=True))
    controls = as_handles(handles, "w", "b")
    w_controls = control_names(controls, "w", 2)

    def draw(canvas: Canvas) -> float:
        side = 330 if canvas.is_wide else min(canvas.room - _LEFT - 8, 316)
        left = _LEFT if canvas.is_wide else (canvas.width + _LEFT - side) / 2 - 4
        across, up = Axis(-_REACH, _REACH, left, left + side), Axis(-_REACH, _REACH, side + 4, 4)
        plot = Plot(canvas, across, up)
        ends = _draw_sides(plot, weights, b)
        for point, goal, *_ in rows:
            if across.holds(point[0]) and up.holds(point[1]):
                _draw_point(canvas, *_placed(plot, point), goal)
        canvas.layer()
        tip = _placed(plot, np.clip(weights, -_REACH, _REACH))
        canvas.shape(line(*_placed(plot, [0, 0]), *tip), style.pen(style.FOCUS, 2.5))
        beside = -1 if tip[0] > left + side - 40 else 1
        canvas.text(tip[0] + 20 * beside, tip[1], "w", style.FOCUS, size=BODY, bold=True, halo=True)
        if w_controls:
            drag = {w_controls[0]: (across.rate, 0.0), w_controls[1]: (0.0, up.rate)}
            grip(canvas, *tip, "w", f"The weights, {vector(weights.tolist())}", drag)
        if "b" in controls and len(ends) == 2:
            # Carrying the line along by d takes w·d from the bias.
            drag = {controls["b"]: (-weights[0] * across.rate, -weights[1] * up.rate)}
            low, high = sorted(ends, key=lambda end: end @ [-weights[1], weights[0]])
            spot = _placed(plot, low + 0.2 * (high - low))
            grip(canvas, *spot, "line", f"The line, with bias {number(b)}", drag)

        if not canvas.is_wide:
            canvas.text(left + side / 2, side + 38, score, size=BODY + 2, bold=True)
            return side + 50
        start, top = left + side + 28, side / 2 - 17 * len(rows) - 10
        room = canvas.right - start
        canvas.text(start, top - 22, score, INK, "start", room=room, size=LARGE, bold=True)
        for row, (point, goal, z, state, is_right) in enumerate(rows):
            y = top + 17 + 34 * row
            canvas.shape(box(start, y - 15, room, 30, 8), style.CARD)
            _draw_point(canvas, start + 16, y, goal)
            canvas.text(start + 32, y, vector(point), INK, "start", room=room * 0.24, size=BODY)
            canvas.text(start + room * 0.43, y, f"z = {number(z)}", INK, "start", room=room * 0.3)
            verdict = f"{state} {'✓' if is_right else '✗'}"
            colour = style.SERIES[2] if is_right else style.NEGATIVE
            canvas.text(canvas.right - 10, y, verdict, colour, "end", size=BODY, bold=True)
        canvas.text(start, y + 32, "Wanted: squares on, circles off", MUTED, "start", room=room)
        return side + 26

    said = [f"At {vector(point)}, z = {number(z)}: {state}." for point, _, z, state, _ in rows]
    opening = f"A neuron with w = {vector(weights.tolist())} and b = {number(b)}."
    return Drawing(draw, " ".join([opening, *said, f"{score}."]), title, zoom)


def _placed(plot: Plot, point: ArrayLike) -> tuple[float, float]:
    x, y = np.asarray(point, dtype=float).tolist()
    return plot.x.place(x), plot.y.place(y)


def _draw_point(canvas: Canvas, x: float, y: float, goal: float) -> None:
    canvas.shape(marker(int(goal), x, y, 7), style.spot(style.POSITIVE if goal else style.NEGATIVE))


def _draw_sides(plot: Plot, w: Floats, b: float) -> list[Floats]:
    """Tint the side where the neuron is on, and name both. Returns the ends of the line."""
    canvas, sums = plot.canvas, (_CORNERS @ w + b).tolist()
    on: list[Floats] = []
    off: list[Floats] = []
    ends = []
    for k, (corner, z) in enumerate(zip(_CORNERS, sums, strict=True)):
        (on if z > 0 else off).append(corner)
        if (z > 0) != (sums[k - 3] > 0) and np.isfinite(share := z / (z - sums[k - 3])):
            ends.append(corner + share * (_CORNERS[k - 3] - corner))
            on.append(ends[-1])
            off.append(ends[-1])
    for name, region, tint in [("on", on, style.glow(1, 1, 0.22)), ("off", off, style.CARD)]:
        if region:
            canvas.shape(polyline(_placed(plot, corner) for corner in region) + "z", tint)
            farthest = _CORNERS[np.argmax(sums) if name == "on" else np.argmin(sums)]
            if (farthest * 0.84 @ w + b > 0) == (name == "on"):
                canvas.text(*_placed(plot, farthest * 0.84), name, size=BODY + 2, bold=True)
    plot.grid(6)
    canvas.text(plot.x.end - 4, plot.y.place(0.0) - 10, "x₁", MUTED, "end")
    canvas.text(plot.x.place(0.0) + 5, plot.y.end + 9, "x₂", MUTED, "start")
    if len(ends) == 2:
        canvas.shape(polyline(_placed(plot, end) for end in ends), style.pen(INK, 2.2))
    return ends
