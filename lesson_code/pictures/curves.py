"""A line chart of any curves."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.charts import MOST_NAMED, course, draw_keys, mark
from .drawing.notation import count, listed, number
from .drawing.outlines import circle
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot, as_range, extent, series_pen
from .drawing.style import LINE, MUTED
from .drawing.values import Floats, Handles, as_handles, as_vector


@np.errstate(all="ignore")
def draw_curves(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike] | ArrayLike,
    *,
    x_label: str = "",
    y_label: str = "",
    y_range: tuple[float, float] | None = None,
    log: bool = False,
    at: float | None = None,
    points: tuple[ArrayLike, ArrayLike] | None = None,
    faint: ArrayLike = (),
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw one curve, or a dict of named curves, against `x`.

    - `y_range` holds the axis still, and `log` spaces it in powers of ten.
    - `at` marks one x on each curve. With `handles={"at": label}`, it can be dragged.
    - `points` is a pair (xs, ys) of data to show as dots.
    - `faint` holds more curves, one a row, to draw thinly behind: the pieces of a sum, say.

    >>> draw_curves([0, 1, 2], {"loss": [0.9, 0.4, 0.25]}, x_label="step")
    For step from 0 to 2: loss goes from 0.9 to 0.25.
    """
    xs, control = as_vector(x, "x"), as_handles(handles, "at").get("at")
    given = curves if isinstance(curves, Mapping) else {y_label or "y": curves}
    series = {str(name): _beside(xs, y, str(name)) for name, y in given.items()}
    if not 1 <= len(series) <= MOST_NAMED:
        raise ValueError(f"Name 1 to {MOST_NAMED} curves, and give any others as `faint`.")
    dot_xs = dot_ys = np.empty(0)
    if points is not None:
        dot_xs = as_vector(points[0], "the points' xs")
        dot_ys = _beside(dot_xs, points[1], "the points' ys")
    rows = np.atleast_2d(np.asarray(faint, dtype=float)) if np.size(faint) else np.empty(0)
    behind = [_beside(xs, y, "a faint curve") for y in rows]

    def height(y: ArrayLike) -> Floats:
        numbers: Floats = np.asarray(y, dtype=float)
        return np.log10(numbers) if log else numbers

    heights = height(np.concatenate([*series.values(), dot_ys]))
    lost = int(np.sum(~np.isfinite(heights)))
    low, high = extent(heights, 0.05)
    if y_range is not None:
        if log and y_range[0] <= 0:
            raise ValueError(f"A log axis starts above 0, so y_range can't be {y_range}.")
        low, high = height(as_range(y_range, "y_range")).tolist()
    elif log:
        low, high = float(np.floor(low)), float(np.ceil(high))
    place = None if at is None else float(at)

    def draw(canvas: Canvas) -> float:
        top = draw_keys(canvas, list(series) if isinstance(curves, Mapping) else []) + 6 + LINE
        bottom = max(280 if canvas.is_wide else 200, top + 100)
        across = Axis(*extent(np.append(xs, dot_xs)), 42, canvas.right - 14)
        plot, room = Plot(canvas, across, Axis(low, high, bottom, top, log)), canvas.room - 56
        plot.grid(6)
        canvas.label((across.start + across.end) / 2, bottom + 28, x_label, room)
        upright = y_label + (" (log scale)" if log else "")
        canvas.label(across.start, top - 11, upright, room - 110 * bool(lost), MUTED, "start")
        if lost:
            canvas.text(across.end, top - 11, f"{lost:,} not drawable", style.NEGATIVE, "end")
        for y in behind:
            plot.curve(xs, height(y), style.pen(MUTED, 1, 0.45))
        for px, py in zip(dot_xs.tolist(), height(dot_ys).tolist(), strict=True):
            if across.holds(px) and plot.y.holds(py):
                canvas.shape(
                    circle(across.place(px), plot.y.place(py), 2.5), style.fill(MUTED, 0.8)
                )
        for i, y in enumerate(series.values()):
            plot.curve(xs, height(y), series_pen(i))
        if place is not None:
            order = np.argsort(xs)
            ys = [float(np.interp(place, xs[order], height(y)[order])) for y in series.values()]
            mark(plot, place, ys, control)
        return bottom + 38

    courses = listed([course(name, y) for name, y in series.items()], between="; ")
    said = f"For {x_label or 'x'} from {number(xs[0])} to {number(xs[-1])}: {courses}."
    if lost:
        said += f" Not drawn: {count(lost, 'value')} with no place on the axis."
    return Drawing(draw, said, title, zoom)


def _beside(x: Floats, y: ArrayLike, name: str) -> Floats:
    """One y for each x. A network with one output gives a column, which is taken as a row."""
    values = as_vector(np.squeeze(y), name)
    if values.shape != x.shape:
        raise ValueError(f"x has shape {x.shape}, but {name} has shape {values.shape}.")
    return values
