"""Activations against z, with their slopes."""

import numpy as np

from lesson_code import as_activation
from lesson_code.activations import Formula

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.charts import MOST_NAMED, course, draw_keys, mark
from .drawing.notation import equals, listed, number, rounded
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot, as_range, extent, series_pen
from .drawing.style import BODY, INK, LINE, MUTED
from .drawing.values import Floats, Handles, as_handles, name_of

_AXIS_ROOM = 38


@np.errstate(all="ignore")
def draw_activation(
    *activations: Formula,
    at: float | None = None,
    slopes: bool = True,
    z_range: tuple[float, float] = (-4, 4),
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw activations against z and, unless `slopes` is false, their slopes in a second plot.

    `at` marks one z on each curve, with its tangent, and writes out the values there. With
    `handles={"at": label}`, that point can be dragged. A plain function of an array works too:
    its slope is then estimated.

    >>> from lesson_code import sigmoid
    >>> draw_activation(sigmoid, at=0)
    For z from −4 to 4: sigmoid goes from 0.02 to 0.98. sigmoid(0) = 0.5, slope 0.25.
    """
    if not 1 <= len(activations) <= MOST_NAMED:
        raise ValueError(f"Give 1 to {MOST_NAMED} activations to draw, such as relu.")
    low, high = as_range(z_range, "z_range")
    control = as_handles(handles, "at").get("at")
    # Points on both sides of zero keep a kink sharp, and a jump in the slope upright.
    beside_zero = [v for v in (-1e-5, 1e-5) if low <= v <= high]
    z = np.sort(np.append(np.linspace(low, high, 81), beside_zero))
    functions = [as_activation(f) for f in activations]
    names = [name_of(f) for f in functions]
    if len(set(names)) < len(names):
        names = [f.name for f in functions]
    heights = [f(z) for f in functions]
    rises = [f.slope(z) for f in functions if slopes]
    z0 = 0.0 if at is None else float(at)
    hs = [f(z0) for f in functions if at is not None]
    tilts = [f.slope(z0) for f in functions if at is not None and slopes]
    readings = [
        f"{names[i]}({number(z0)}) {equals(rounded(h), h)} {number(h)}"
        + (f", slope {number(tilts[i])}" if tilts else "")
        for i, h in enumerate(hs)
    ]

    def draw(canvas: Canvas) -> float:
        top, is_split = draw_keys(canvas, names) + 4, slopes and canvas.is_wide
        right = canvas.right - 14
        across = Axis(low, high, _AXIS_ROOM, canvas.middle - 14 if is_split else right)
        height = 240 if canvas.is_wide else 150 if slopes else 200
        plots = [_draw_plot(canvas, across, top, height, "f(z)", z, heights)]
        if is_split:
            beside = Axis(low, high, canvas.middle + _AXIS_ROOM, right)
            plots.append(_draw_plot(canvas, beside, top, height, "slope", z, rises))
        elif slopes:
            plots.append(_draw_plot(canvas, across, plots[0].y.start + 8, 76, "slope", z, rises))
        bottom = plots[-1].y.start + 36
        for plot in plots:
            is_lowest = plot.y.start == plots[-1].y.start
            plot.grid(6 if plot.y.start - plot.y.end > 100 else 3, x_labels=is_lowest)
            if is_lowest:
                canvas.text((plot.x.start + plot.x.end) / 2, bottom - 8, "z", MUTED)
        near = np.clip(z0 + np.array([-1, 1]) * (high - low) / 7, low, high)
        for h, tilt in zip(hs, tilts, strict=False):
            plots[0].curve(near, h + tilt * (near - z0), style.pen(INK, 1.4, 0.8))
        if tilts:
            mark(plots[1], z0, tilts)
        if hs:
            mark(plots[0], z0, hs, control)
        for i, reading in enumerate(readings):
            colour = style.series_colour(i)
            canvas.text(canvas.middle, bottom + 11, reading, colour, size=BODY, bold=True)
            bottom += LINE + 2
        return bottom + 2

    courses = listed(
        [course(name, h) for name, h in zip(names, heights, strict=True)], between="; "
    )
    said = [f"For z from {number(low)} to {number(high)}: {courses}", *readings]
    return Drawing(draw, ". ".join(said) + ".", title, zoom)


def _draw_plot(
    canvas: Canvas, across: Axis, top: float, height: float, name: str, z: Floats, ys: list[Floats]
) -> Plot:
    canvas.text(across.start, top + 7, name, MUTED, "start")
    low, high = extent(np.append(ys, [0, 1]), 0.06)
    plot = Plot(canvas, across, Axis(low, high, top + LINE + height, top + LINE))
    for i, y in enumerate(ys):
        plot.curve(z, y, series_pen(i))
    return plot
