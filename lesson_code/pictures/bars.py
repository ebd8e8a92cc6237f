"""Bar charts: probabilities, and signed values side by side."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import style
from .canvas import LEFT, LINE, RIGHT, Canvas, Picture, text_width
from .notation import listed, named, number, percent
from .plot import Axis, draw_legend
from .shapes import box, line
from .style import INK, MUTED
from .values import as_vector, largest

_MOST_ROWS = 20


def _names_width(names: list[str]) -> float:
    return min(max(text_width(name) for name in names[:200]) + 4, 96)


def _draw_rest(canvas: Canvas, top: float, rest: int, note: str) -> float:
    """Own up to the rows that were left out. Returns the bottom edge."""
    if rest <= 0:
        return top
    canvas.text(LEFT, top + 8, f"and {rest:,} {note}", MUTED, "start")
    return top + LINE


def draw_probabilities(
    p: ArrayLike,
    names: Iterable[object] | None = None,
    logits: ArrayLike | None = None,
    *,
    title: str | None = None,
) -> Picture:
    """Draw a bar for each probability, with its logit beside it if `logits` are given.

    Of more than 20 classes, the likeliest 20 are shown.

    >>> draw_probabilities([0.731, 0.269], ["cat", "dog"], logits=[2, 1])
    Probabilities: cat 73.1% (logit 2), dog 26.9% (logit 1).
    """
    shares = as_vector(p, "p")
    labels = named(names, len(shares), "p")
    scores = None if logits is None else as_vector(logits, "logits")
    if scores is not None and scores.shape != shares.shape:
        raise ValueError(f"p has shape {shares.shape}, but logits has shape {scores.shape}.")
    rows = list(range(len(shares)))
    if len(rows) > _MOST_ROWS:
        rows = np.argsort(-shares, kind="stable")[:_MOST_ROWS].tolist()

    canvas, top, pitch = Canvas(title), 2, 26 if len(rows) <= 5 else 19
    names_end = LEFT + _names_width(labels)
    start, end = names_end + 8, RIGHT - 46
    if scores is not None:
        top, start = LINE + 2, start + 42
        canvas.text(start - 10, 8, "logit", MUTED, "end")
        canvas.text(start, 8, "probability", MUTED, "start")
    said, best = [], shares.max()
    for row, k in enumerate(rows):
        y, share, wins = top + pitch * (row + 0.5), float(shares[k]), bool(shares[k] == best)
        canvas.label(LEFT, y, labels[k], names_end - LEFT, INK, "start", bold=wins)
        canvas.text(RIGHT, y, percent(share), INK, "end", room=42, bold=wins)
        bar_top, thickness = y - pitch * 0.32, pitch * 0.64
        canvas.shape(box(start, bar_top, end - start, thickness, 4), style.fill(INK, 0.07))
        if share > 0:
            bar = box(start, bar_top, (end - start) * min(share, 1), thickness, 4)
            canvas.shape(bar, style.fill(style.POSITIVE, 1 if wins else 0.62))
        said.append(f"{labels[k]} {percent(share)}")
        if scores is not None:
            score = float(scores[k])
            canvas.text(start - 10, y, number(score), style.sign_colour(score), "end", room=36)
            said[-1] += f" (logit {number(score)})"
    bottom = _draw_rest(canvas, top + pitch * len(rows), len(shares) - len(rows), "less likely")
    return canvas.picture(bottom + 2, f"Probabilities: {listed(said)}.")


def draw_bars(
    values: Mapping[str, ArrayLike] | ArrayLike,
    names: Iterable[object] | None = None,
    *,
    limit: float | None = None,
    title: str | None = None,
) -> Picture:
    """Draw signed bars. To compare several series, give `values` as a dict of them.

    `limit` is the value of a full bar. Give it to hold the scale still as the values move.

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
    labels = named(names, max(lengths.values()), "")
    if names is None:
        labels = [str(i + 1) for i in range(len(labels))]
    reach = limit or largest(list(series.values()), 1e-300)

    canvas = Canvas(title)
    keys, top = draw_legend(canvas, list(series) if isinstance(values, Mapping) else [])
    for i, (x, y) in enumerate(keys):
        canvas.shape(box(x - 9, y - 5, 18, 10, 3), *_bar_styles(i))
    top += 4
    names_end = LEFT + _names_width(labels)
    axis, pitch = Axis(-1, 1, names_end + 8, RIGHT), 15 * len(series) + 9
    zero = axis.place(0.0)
    for row, label in enumerate(labels[:_MOST_ROWS]):
        canvas.label(LEFT, top + pitch * (row + 0.5), label, names_end - LEFT, INK, "start")
        if row:
            canvas.shape(line(LEFT, top + pitch * row, RIGHT, top + pitch * row), style.GRID)
        for i, numbers in enumerate(series.values()):
            y, value = top + pitch * row + 12 + 15 * i, numbers[row]
            if abs(value) > 0:
                tip = axis.place(max(-1.0, min(value / reach, 1.0)) * 0.98)
                styles = _bar_styles(i) if keys else (style.fill(style.sign_colour(value)),)
                canvas.shape(box(min(zero, tip), y - 5.5, abs(tip - zero), 11, 3), *styles)
            # The number goes across the axis from its bar, where there is always room.
            if value < 0:
                canvas.text(zero + 6, y, number(value), INK, "start")
            else:
                canvas.text(zero - 6, y, number(value), INK, "end")
    bottom = top + pitch * min(len(labels), _MOST_ROWS)
    canvas.shape(line(zero, top, zero, bottom), style.AXIS)
    bottom = _draw_rest(canvas, bottom, len(labels) - _MOST_ROWS, "more")

    said = []
    for key, numbers in series.items():
        bars = listed([f"{label} {number(v)}" for label, v in zip(labels, numbers, strict=True)])
        said.append(f"Bars{' for ' + key if key else ''}: {bars}.")
    return canvas.picture(bottom + 2, " ".join(said))


def _bar_styles(i: int) -> tuple[str, ...]:
    """Series are solid and hollow by turns. Orange is left out, as it would suggest a sign."""
    colour = (style.POSITIVE, style.FOCUS, style.SERIES[2], MUTED)[i % 4]
    return (style.fill(colour, 0.2), style.pen(colour, 1.3)) if i % 2 else (style.fill(colour),)
