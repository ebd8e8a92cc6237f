"""Axes, and the lines and dots drawn between them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import style
from .canvas import Canvas, shortened, text_width
from .notation import exact
from .outlines import circle, line, polyline
from .style import INK, LINE, MUTED
from .values import Floats

Value = TypeVar("Value", float, Floats)

# Beyond this, the distance between two values could overflow.
_FARTHEST = 1e300
_MOST_POINTS = 600


@dataclass(frozen=True)
class Axis:
    """Maps values from `low` to `high` onto positions from `start` to `end`.

    A log axis holds the powers of ten, and differs only in how its ticks are written.
    """

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def place(self, value: Value) -> Value:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    @property
    def rate(self) -> float:
        """How much the value changes for each unit of position: what a drag needs."""
        return (self.high - self.low) / (self.end - self.start)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Round values along the axis, with their labels."""
        rough = (self.high - self.low) / most
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * m for m in (1, 2, 5, 10, 20) if power * m >= rough * (1 - 1e-9))
        step = max(step, 1) if self.log else step
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        values = [i * step for i in range(first, last + 1)]
        return [(v, exact(10.0**v if self.log else v)) for v in values if not self.log or v < 308]


def extent(values: ArrayLike, margin: float = 0) -> tuple[float, float]:
    """A range that holds every finite value, and has some width even if they are all alike."""
    array = np.asarray(values, dtype=float)
    finite = np.clip(array[np.isfinite(array)], -_FARTHEST, _FARTHEST)
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    spare = (high - low) * margin
    if high - low <= max(abs(high) * 1e-5, 1 / _FARTHEST):
        spare = max(abs(high) / 2, 1)
    return low - spare, high + spare


def as_range(limits: Sequence[float], name: str) -> tuple[float, float]:
    """A range that a caller chose."""
    if len(limits) != 2 or not -_FARTHEST <= limits[0] < limits[1] <= _FARTHEST:
        raise ValueError(f"{name} must be two finite numbers, the lower first, not {limits}.")
    return float(limits[0]), float(limits[1])


@dataclass(frozen=True)
class Plot:
    """A rectangle of a canvas, with an axis across it and an axis up it."""

    canvas: Canvas
    x: Axis
    y: Axis

    def grid(self, rows: int = 5, x_labels: bool = True, lines: bool = True) -> None:
        """Draw the ticks' labels and their lines, with a stronger line at zero."""
        left, right, bottom, top = self.x.start, self.x.end, self.y.start, self.y.end
        for value, label in self.x.ticks(max(6, round((right - left) / 55))):
            x = self.x.place(value)
            if lines:
                self.canvas.shape(line(x, top, x, bottom), style.GRID if value else style.BORDER)
            if x_labels:
                room = min(42, 2 * (self.canvas.width - x))
                self.canvas.text(x, bottom + 12, label, MUTED, room=room)
        for value, label in self.y.ticks(rows):
            y, is_zero = self.y.place(value), value == 0 and not self.y.log
            if lines:
                self.canvas.shape(line(left, y, right, y), style.AXIS if is_zero else style.GRID)
            self.canvas.text(left - 5, y, label, MUTED, "end", room=left - 6)

    def curve(self, x: Floats, y: Floats, pen: str) -> None:
        """Join the points. The line breaks where a value is not finite or leaves the plot."""
        if len(x) > _MOST_POINTS:
            x, y = _thinned(x, y)
        top, bottom = self.y.end, self.y.start
        runs: list[list[tuple[float, float]]] = [[]]
        before = (math.nan, math.nan)
        for point in zip(self.x.place(x).tolist(), self.y.place(y).tolist(), strict=True):
            (x0, y0), (x1, y1) = before, point
            if not (top <= y0 <= bottom and top <= y1 <= bottom) and math.isfinite(x0 + y0 + y1):
                edges = (top, bottom) if y0 < y1 else (bottom, top)
                crossed = [e for e in edges if min(y0, y1) <= e <= max(y0, y1) and y0 != y1]
                runs[-1] += [(x0 + (x1 - x0) * ((e - y0) / (y1 - y0)), e) for e in crossed]
            if top <= y1 <= bottom and math.isfinite(x1):
                runs[-1].append(point)
            elif runs[-1]:
                runs.append([])
            before = point
        for run in filter(None, runs):
            # A lone point is drawn as a line of no length, which its round ends make a dot.
            self.canvas.shape(polyline(run if len(run) > 1 else run * 2), pen)

    def dot(self, x: float, y: float, colour: str, radius: float = 4.5) -> None:
        """Mark a point, if it is inside the plot."""
        if self.x.holds(x) and self.y.holds(y):
            outline = circle(self.x.place(x), self.y.place(y), radius)
            self.canvas.shape(outline, style.spot(colour))

    def rule(self, x: float) -> None:
        """Mark a place on the axis across with a dotted line."""
        if self.x.holds(x):
            at = self.x.place(x)
            self.canvas.shape(line(at, self.y.start, at, self.y.end), style.pen(INK, 1, 0.6, "2 3"))


def _thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The ends, and the lowest and highest point of each stretch, so that no spike is lost."""
    stretches = np.array_split(np.arange(len(x)), _MOST_POINTS // 2)
    kept = {int(part[pick(y[part])]) for part in stretches for pick in (np.argmin, np.argmax)}
    order = sorted(kept | {0, len(x) - 1})
    return x[order], y[order]


def series_pen(i: int) -> str:
    """The line of the i-th series. No two of the first 25 have the same colour and dashes."""
    n = len(style.SERIES)
    return style.pen(style.series_colour(i), 2.6, 1, style.DASHES[(i + i // n) % n])


def draw_legend(canvas: Canvas, names: Sequence[str]) -> tuple[list[tuple[float, float]], float]:
    """Write names along the top. Returns the centre of a gap left for each key, and the bottom."""
    x, y, keys = canvas.left, 8.0, []
    for name in names:
        name = shortened(name, canvas.right - 70)
        width = 26 + text_width(name)
        if x + width > canvas.right and x > canvas.left:
            x, y = canvas.left, y + LINE
        keys.append((x + 11, y))
        canvas.text(x + 26, y, name, INK, "start")
        x += width + 10
    return keys, y + 8 if keys else 0
