"""What line charts share: their keys, a marked place, and a curve in words."""

from collections.abc import Sequence

from .canvas import Canvas
from .cues import grip
from .notation import number
from .outlines import line
from .plot import Plot, draw_legend, series_pen
from .style import series_colour
from .values import Floats

MOST_NAMED = 10


def draw_keys(canvas: Canvas, names: Sequence[str]) -> float:
    """Write each curve's name beside a piece of its line. Returns the bottom edge."""
    keys, bottom = draw_legend(canvas, names)
    for i, (x, y) in enumerate(keys):
        canvas.shape(line(x - 10, y, x + 10, y), series_pen(i))
    return bottom


def mark(plot: Plot, x: float, ys: Sequence[float], control: str | None = None) -> None:
    """Mark one x on each curve. Given a control, the first curve's mark can be dragged."""
    plot.canvas.layer()
    plot.rule(x)
    for i, y in enumerate(ys):
        plot.dot(x, y, series_colour(i), 5.5)
    if control and plot.x.holds(x):
        y = plot.y.place(ys[0]) if plot.y.holds(ys[0]) else plot.y.start
        label = f"The point at {number(x)}"
        grip(plot.canvas, plot.x.place(x), y, f"at-{control}", label, {control: (plot.x.rate, 0)})


def course(name: str, y: Floats) -> str:
    """Where a curve starts and ends."""
    return f"{name} goes from {number(y[0])} to {number(y[-1])}"
