"""Signed values as bars, alone or side by side."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from .drawing import style
from .drawing.canvas import Canvas, text_width
from .drawing.cues import grip
from .drawing.notation import listed, named, number
from .drawing.outlines import box, line
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, draw_legend
from .drawing.style import INK, LINE, MUTED
from .drawing.values import Handles, as_handles, as_vector, control_names, largest
from .probabilities import draw_probabilities as draw_probabilities

_MOST_ROWS = 20


def draw_bars(
    values: Mapping[str, ArrayLike] | ArrayLike,
    names: Iterable[object] | None = None,
    *,
    limit: float | None = None,
    handles: Handles | None = None,
    title: str | None = None,
) -> Picture:
    """Draw signed bars. To compare several series, give `values` as a dict of them.

    `limit` is the value of a full bar. Give it to hold the scale still as the values move.
    With `handles={"values": [a label for each bar]}`, the first series' bars can be dragged.

    >>> draw_bars({"two layers": [3.3, -1.4], "one layer": [3.3, -1.4]}, ["banana", "apple"])
    Bars for two layers: banana 3.3, apple −1.4. Bars for one layer: banana 3.3, apple −1.4.
    """
    given = values if isinstance(values, Mapping) else {"": values}
    series = {str(key): as_vector(row, str(key) or "values").tolist() for key, row in given.items()}
    lengths = {key: len(row) for key, row in series.items()}
    if len(set(lengths.values())) != 1:
        raise ValueError(f"Give one or more series of the same length, not {lengths}.")
    if limit is not None and not 0 < limit < np.inf:
        raise ValueError(f"limit must be a finite number above 0, not {limit}.")
    size = max(lengths.values())
    labels = named(range(1, size + 1) if names is None else names, size, "")
    controls = control_names(as_handles(handles, "values"), "values", size)
    reach = limit or largest(list(series.values()), 1e-300)

    def draw(canvas: Canvas) -> float:
        keys, top = draw_legend(canvas, list(series) if isinstance(values, Mapping) else [])
        for i, (x, y) in enumerate(keys):
            canvas.shape(box(x - 9, y - 5, 18, 10, 3), *_bar_styles(i))
        room = min(max(map(text_width, labels[:_MOST_ROWS])) + 4, 96)
        axis = Axis(-1, 1, canvas.left + room + 16, canvas.right - 12)
        top, zero, pitch = top + 4, axis.place(0.0), 19 * len(series) + 11
        gap, tips = 17 if controls else 7, []
        for row, label in enumerate(labels[:_MOST_ROWS]):
            canvas.label(canvas.left, top + pitch / 2, label, room, INK, "start")
            if row:
                canvas.shape(line(canvas.left, top, canvas.right, top), style.GRID)
            for i, numbers in enumerate(series.values()):
                y, value = top + 15 + 19 * i, numbers[row]
                tip = axis.place(float(np.clip(np.nan_to_num(value / reach), -1, 1)))
                styles = _bar_styles(i) if keys else (style.fill(style.sign_colour(value)),)
                if tip != zero:
                    canvas.shape(box(min(zero, tip), y - 7, abs(tip - zero), 14, 3), *styles)
                # The number goes across the axis from its bar, where there is always room.
                if value < 0:
                    canvas.text(zero + gap, y, number(value), INK, "start")
                else:
                    canvas.text(zero - gap, y, number(value), INK, "end")
                if i == 0:
                    tips.append((tip, y))
            top += pitch
        canvas.shape(line(zero, top - pitch * len(tips), zero, top), style.AXIS)
        canvas.layer()
        for row, ((tip, y), control) in enumerate(zip(tips, controls, strict=False)):
            whole = box(min(zero, tip) - 15, y - 14, abs(tip - zero) + 30, 28, 14)
            drag = {control: (axis.rate * reach, 0.0)}
            grip(canvas, tip, y, f"bar-{row}", f"The bar for {labels[row]}", drag, outline=whole)
        if size > _MOST_ROWS:
            canvas.text(canvas.left, top + 8, f"and {size - _MOST_ROWS:,} more", MUTED, "start")
        return top + 2 + LINE * (size > _MOST_ROWS)

    said = []
    for key, numbers in series.items():
        bars = listed([f"{label} {number(v)}" for label, v in zip(labels, numbers, strict=True)])
        said.append(f"Bars{' for ' + key if key else ''}: {bars}.")
    return Drawing(draw, " ".join(said), title)


def _bar_styles(i: int) -> tuple[str, ...]:
    """Series are solid and hollow by turns. Orange is left out, as it would suggest a sign."""
    colour = (style.POSITIVE, style.FOCUS, style.SERIES[2], MUTED)[i % 4]
    return (style.fill(colour, 0.2), style.pen(colour, 1.3)) if i % 2 else (style.fill(colour),)
