"""Line charts: activations with their slopes, and any other curves."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import as_activation
from lesson_code.activation import Formula

from . import style
from .canvas import LEFT, LINE, RIGHT, Canvas, Picture
from .notation import count, equals, listed, number, rounded
from .plot import Axis, Plot, as_range, draw_legend, extent, series_pen
from .shapes import circle, line
from .style import INK, MUTED
from .values import Floats, as_vector, name_of

_PLOT_LEFT, _PLOT_RIGHT = 40, RIGHT - 8
_MOST_NAMED = 10


def _draw_keys(canvas: Canvas, names: Sequence[str]) -> float:
    keys, bottom = draw_legend(canvas, names)
    for i, (x, y) in enumerate(keys):
        canvas.shape(line(x - 10, y, x + 10, y), series_pen(i))
    return bottom


@np.errstate(all="ignore")
def draw_activation(
    *activations: Formula,
    at: float | None = None,
    slopes: bool = True,
    z_range: tuple[float, float] = (-4, 4),
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw activations against z and, unless `slopes` is false, their slopes underneath.

    `at` marks one z on each curve, with its tangent, and writes out the values there.
    A plain function of an array works too: its slope is then estimated.

    >>> from lesson_code import sigmoid
    >>> draw_activation(sigmoid, at=0)
    For z from −4 to 4: sigmoid goes from 0.02 to 0.98. sigmoid(0) = 0.5, slope 0.25.
    """
    if not 1 <= len(activations) <= _MOST_NAMED:
        raise ValueError(f"Give 1 to {_MOST_NAMED} activations to draw, such as relu.")
    across = Axis(*as_range(z_range, "z_range"), _PLOT_LEFT, _PLOT_RIGHT)
    # Points on both sides of zero keep a kink sharp, and a jump in the slope upright.
    beside_zero = [v for v in (-1e-5, 1e-5) if across.holds(v)]
    z = np.sort(np.append(np.linspace(across.low, across.high, 65), beside_zero))
    functions = [as_activation(f) for f in activations]
    names = [name_of(f) for f in functions]
    if len(set(names)) < len(names):
        names = [f.name for f in functions]
    heights = [f(z) for f in functions]

    canvas = Canvas(title)
    top = _draw_keys(canvas, names) + 6
    upper = _draw_panel(canvas, across, top, 130 if slopes else 170, "f(z)", z, heights)
    upper.grid(5 if slopes else 6, x_labels=not slopes)
    lower = upper
    if slopes:
        rises = [f.slope(z) for f in functions]
        lower = _draw_panel(canvas, across, upper.y.start + 8, 64, "slope", z, rises)
        lower.grid(3)
    bottom = lower.y.start + 34
    canvas.text((across.start + across.end) / 2, bottom - 9, "z", MUTED)
    ends = [_course(name, h) for name, h in zip(names, heights, strict=True)]
    said = [f"For z from {number(z[0])} to {number(z[-1])}: {listed(ends, between='; ')}."]

    for i, f in enumerate(functions):
        if at is None:
            break
        z0, h, slope = float(at), f(at), f.slope(at)
        reading = f"{names[i]}({number(z0)}) {equals(rounded(h), h)} {number(h)}"
        upper.rule(z0)
        if slopes:
            reading += f", slope {number(slope)}"
            near = np.clip(z0 + np.array([-1, 1]) * (z[-1] - z[0]) / 8, z[0], z[-1])
            upper.curve(near, h + slope * (near - z0), style.pen(INK, 1.2, 0.8))
            lower.rule(z0)
            lower.dot(z0, slope, style.series_colour(i))
        upper.dot(z0, h, style.series_colour(i))
        canvas.text((LEFT + RIGHT) / 2, bottom + 8, reading, style.series_colour(i), bold=True)
        said.append(reading + ".")
        bottom += LINE
    return canvas.picture(bottom + 2, " ".join(said), zoom)


def _draw_panel(
    canvas: Canvas, across: Axis, top: float, height: float, name: str, z: Floats, ys: list[Floats]
) -> Plot:
    canvas.text(across.start, top + 7, name, MUTED, "start")
    low, high = extent(np.append(ys, [0, 1]), 0.06)
    plot = Plot(canvas, across, Axis(low, high, top + LINE + height, top + LINE))
    for i, y in enumerate(ys):
        plot.curve(z, y, series_pen(i))
    return plot


def _course(name: str, y: Floats) -> str:
    return f"{name} goes from {number(y[0])} to {number(y[-1])}"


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
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw one curve, or a dict of named curves, against `x`.

    - `y_range` holds the axis still, and `log` spaces it in powers of ten.
    - `at` marks one x on each curve.
    - `points` is a pair (xs, ys) of data to show as dots.
    - `faint` holds more curves, one a row, to draw thinly behind: the pieces of a sum, say.

    >>> draw_curves([0, 1, 2], {"loss": [0.9, 0.4, 0.25]}, x_label="step")
    For step from 0 to 2: loss goes from 0.9 to 0.25.
    """
    xs = as_vector(x, "x")
    given = curves if isinstance(curves, Mapping) else {y_label or "y": curves}
    series = {str(name): _beside(xs, y, str(name)) for name, y in given.items()}
    if not 1 <= len(series) <= _MOST_NAMED:
        raise ValueError(f"Name 1 to {_MOST_NAMED} curves, and give any others as `faint`.")
    dot_xs = dot_ys = np.empty(0)
    if points is not None:
        dot_xs = as_vector(points[0], "the points' xs")
        dot_ys = _beside(dot_xs, points[1], "the points' ys")

    def height(y: ArrayLike) -> Floats:
        numbers: Floats = np.asarray(y, dtype=float)
        return np.log10(numbers) if log else numbers

    heights = height(np.concatenate([*series.values(), dot_ys]))
    low, high = extent(heights, 0.05)
    if y_range is not None:
        if log and y_range[0] <= 0:
            raise ValueError(f"A log axis starts above 0, so y_range can't be {y_range}.")
        low, high = height(as_range(y_range, "y_range")).tolist()
    elif log:
        low, high = float(np.floor(low)), float(np.ceil(high))

    canvas = Canvas(title)
    top = _draw_keys(canvas, list(series) if isinstance(curves, Mapping) else []) + 6 + LINE
    bottom = max(204, top + 100)
    across = Axis(*extent(np.append(xs, dot_xs)), _PLOT_LEFT, _PLOT_RIGHT)
    plot = Plot(canvas, across, Axis(low, high, bottom, top, log))
    plot.grid(6)
    canvas.label((across.start + across.end) / 2, bottom + 26, x_label, 270)
    canvas.label(
        across.start, top - 11, y_label + (" (log scale)" if log else ""), 165, MUTED, "start"
    )
    for y in np.atleast_2d(np.asarray(faint, dtype=float)) if np.size(faint) else ():
        plot.curve(xs, height(_beside(xs, y, "a faint curve")), style.pen(MUTED, 1, 0.45))
    for px, py in zip(dot_xs.tolist(), height(dot_ys).tolist(), strict=True):
        if across.holds(px) and plot.y.holds(py):
            canvas.shape(circle(across.place(px), plot.y.place(py), 2.5), style.fill(MUTED, 0.8))
    for i, y in enumerate(series.values()):
        plot.curve(xs, height(y), series_pen(i))
    if at is not None:
        plot.rule(at)
        order = np.argsort(xs)
        for i, y in enumerate(series.values()):
            plot.dot(at, float(np.interp(at, xs[order], height(y)[order])), style.series_colour(i))

    courses = listed([_course(name, y) for name, y in series.items()], between="; ")
    said = f"For {x_label or 'x'} from {number(xs[0])} to {number(xs[-1])}: {courses}."
    if lost := int(np.sum(~np.isfinite(heights))):
        canvas.text(across.end, top - 11, f"{lost:,} not drawable", style.NEGATIVE, "end")
        said += f" Not drawn: {count(lost, 'value')} with no place on the axis."
    return canvas.picture(bottom + 36, said, zoom)


def _beside(x: Floats, y: ArrayLike, name: str) -> Floats:
    """One y for each x. A network with one output gives a column, which is taken as a row."""
    values = as_vector(np.squeeze(y), name)
    if values.shape != x.shape:
        raise ValueError(f"x has shape {x.shape}, but {name} has shape {values.shape}.")
    return values
