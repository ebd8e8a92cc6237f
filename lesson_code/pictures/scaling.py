"""How far each input of a table reaches, on one shared axis."""

from collections.abc import Sequence

import numpy as np

from .drawing import style
from .drawing.canvas import Canvas, text_width
from .drawing.notation import count, listed, named, number
from .drawing.outlines import circle, line
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, extent
from .drawing.style import INK, MUTED, POSITIVE
from .drawing.values import Examples, as_rows

_MOST_INPUTS, _ROW = 8, 22


@np.errstate(all="ignore")
def draw_scaling(
    X: Examples, names: Sequence[str] | None = None, *, title: str | None = None
) -> Picture:
    """Draw each column of `X` as a bar from its least value to its greatest, with its mean.

    Of many columns, it shows those with the widest ranges and those with the narrowest.

    >>> from lesson_code.pictures import draw_scaling
    >>> draw_scaling([[1, 3000], [2, 5000]], ["age", "grams"])
    Ranges: age 1 to 2, grams 3000 to 5000.
    """
    rows = as_rows(X, "X")
    labels, low, high, mean = (
        named(names, rows.shape[1], "x"),
        rows.min(0),
        rows.max(0),
        rows.mean(0),
    )
    if not np.isfinite(mean).all():
        raise ValueError("X holds NaN or infinity, so its ranges can't be drawn.")
    by_range, half = (high - low).argsort().tolist(), _MOST_INPUTS // 2
    shown = sorted({*by_range[:half], *by_range[-half:]})

    def draw(canvas: Canvas) -> float:
        margin = min(max(text_width(labels[i]) for i in shown) + 12, canvas.width * 0.35)
        x = Axis(*extent([0, *low, *high], 0.04), canvas.left + margin, canvas.right - 8)
        bottom = _ROW * len(shown) + 2
        for value, label in x.ticks(max(3, int((x.end - x.start) / 55))):
            at = x.place(value)
            canvas.shape(line(at, 0, at, bottom), style.GRID if value else style.AXIS)
            canvas.text(at, bottom + 10, label, MUTED, room=min(50, 2 * (canvas.width - at)))
        canvas.layer()
        for place, i in enumerate(shown):
            y = _ROW * (place + 0.5)
            canvas.label(canvas.left, y, labels[i], margin - 10, INK, "start")
            canvas.shape(line(x.place(low[i]), y, x.place(high[i]), y), style.pen(POSITIVE, 8, 0.4))
            canvas.shape(circle(x.place(mean[i]), y, 2.5), style.fill(POSITIVE))
        if len(shown) == len(labels):
            return bottom + 20
        more = f"and {count(len(labels) - len(shown), 'input')} with ranges between these"
        canvas.text(canvas.left, bottom + 28, more, MUTED, "start")
        return bottom + 38

    ranges = [f"{labels[i]} {number(low[i])} to {number(high[i])}" for i in shown]
    return Drawing(draw, f"Ranges: {listed(ranges)}.", title)
