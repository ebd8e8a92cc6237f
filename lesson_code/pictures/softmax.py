"""Softmax at work: logits become powers of e, which pile up and are shared out."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import softmax

from .drawing import style
from .drawing.canvas import Canvas, text_width
from .drawing.cues import grip
from .drawing.noise import leaders, settled
from .drawing.notation import listed, named, number, percent
from .drawing.outlines import box, line, link
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot
from .drawing.style import INK, MUTED
from .drawing.values import Floats, Handles, as_handles, as_vector, control_names, largest

_MOST_CLASSES = 8
_LEAST_HEIGHT = 8  # of the plot, so that small powers look small
_TOP, _BASE, _ROW = 42, 212, 32
_HUES = (2, 3, 1, 0, 4)


@dataclass(frozen=True)
class _Class:
    name: str
    logit: float
    power: float
    p: float
    wins: bool
    colour: str


def draw_softmax(
    z: ArrayLike,
    names: Iterable[object] | None = None,
    *,
    temperature: float = 1,
    limit: float | None = None,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw each logit's power of e, the pile that the powers make, and each one's share of it.

    `limit` is the logit of a full bar. With `handles={"z": [a label for each logit]}`, the
    bars can be dragged.

    >>> print(draw_softmax([0, 1], ["cat", "dog"]).text.replace("; ", ";\\n"))
    Softmax. cat: logit 0, power 1, share 26.9%;
    dog: logit 1, power 2.72, share 73.1%. The powers add up to 3.72.
    """
    logits = settled(as_vector(z, "z"))
    if len(logits) > _MOST_CLASSES:
        raise ValueError(f"For more than {_MOST_CLASSES} classes, use draw_probabilities.")
    if limit is not None and not 0 < limit < np.inf:
        raise ValueError(f"limit must be a finite number above 0, not {limit}.")
    p, reach = softmax(logits, temperature), min(limit or largest(logits, 3), 1e300)
    controls = control_names(as_handles(handles, "z"), "z", len(logits))
    with np.errstate(all="ignore"):
        powers = np.exp(logits / temperature)
        total, log_total = powers.sum(), np.logaddexp.reduce(logits / temperature)
    log_height, winners = max(log_total, np.log(_LEAST_HEIGHT)), leaders(p)
    classes = [
        _Class(name, logits[k], powers[k], p[k], k in winners, _colour(k))
        for k, name in enumerate(named(names, len(logits), "z"))
    ]

    def draw(canvas: Canvas) -> float:
        column, caption, ribbon = (28, 120, 76) if canvas.is_wide else (18, 62, 36)
        shares = canvas.right - caption - column
        pile, bottom = shares - ribbon - column, _BASE + 4 + _ROW * len(classes)
        across = Axis(-reach, reach, canvas.left + 13, pile - column - 6)
        plot, filled = Plot(canvas, across, Axis(0, 1, _BASE, _TOP)), 1.0
        if log_total < log_height:
            filled = np.exp(log_total - log_height)
        step = "Raise e to each logit" + (f" ÷ {number(temperature)}" if temperature != 1 else "")
        canvas.text(canvas.left, 9, f"1. {step}", INK, "start", room=pile - 30, bold=True)
        canvas.text(pile + column / 2, 9, "2. Add", bold=True)
        canvas.text(shares, 9, "3. Share", INK, "start", room=caption + column, bold=True)
        curve = np.linspace(-reach, reach, 161)
        heights = np.minimum(np.exp(curve / temperature - log_height), 9)
        plot.curve(curve, heights, style.pen(INK, 1.5, 0.55))
        _draw_powers(plot, classes, p * filled, bottom)
        peak = plot.y.place(filled)
        canvas.text(pile + column / 2, peak - 11, number(total), room=56, bold=True)
        _draw_sharing(canvas, classes, (pile, peak), (shares, bottom), column, total)
        _draw_logits(plot, classes, controls)
        return bottom + 22

    def spoken(c: _Class) -> str:
        return f"{c.name}: logit {number(c.logit)}, power {number(c.power)}, share {percent(c.p)}"

    said = f"Softmax. {listed(classes, spoken, '; ')}. The powers add up to {number(total)}."
    return Drawing(draw, said, title, zoom)


def _colour(k: int) -> str:
    return f"rgb{style.SERIES_RGB[_HUES[k % len(_HUES)]]}"


def _tip(plot: Plot, logit: float) -> float:
    return plot.x.place(min(max(logit, plot.x.low), plot.x.high))


def _draw_powers(plot: Plot, classes: list[_Class], heights: Floats, bottom: float) -> None:
    """A post stands on each logit, and reaches up to the curve."""
    canvas, zero = plot.canvas, plot.x.place(0.0)
    canvas.shape(line(plot.x.start, _BASE, plot.x.end, _BASE), style.AXIS)
    canvas.shape(line(zero, _BASE, zero, bottom), style.AXIS)
    canvas.shape(line(zero, _TOP, zero, _BASE), style.GRID)
    for value, label in plot.x.ticks(6):
        canvas.text(plot.x.place(value), bottom + 12, label, MUTED, room=28)
    written: list[tuple[float, float]] = []
    for c, height in sorted(zip(classes, heights, strict=True), key=lambda pair: pair[0].logit):
        x, y = _tip(plot, c.logit), plot.y.place(height)
        canvas.shape(box(x - 6, y, 12, _BASE - y), style.fill(c.colour, 0.9))
        words = number(c.power)
        x = max(x + 3, canvas.left + text_width(words) + 2)
        y = min(
            [y - 11, *(other - 14 for edge, other in written if x - edge < text_width(words) + 4)]
        )
        canvas.text(x, y, words, INK, "end", halo=True)
        written.append((x, y))


def _draw_logits(plot: Plot, classes: list[_Class], controls: list[str]) -> None:
    canvas, zero = plot.canvas, plot.x.place(0.0)
    rows = [(c, _tip(plot, c.logit), _BASE + 4 + _ROW * (k + 0.5)) for k, c in enumerate(classes)]
    for c, tip, y in rows:
        canvas.shape(box(min(zero, tip), y - 7, abs(tip - zero), 14, 3), style.fill(c.colour))
        canvas.shape(line(tip, _BASE, tip, y), style.pen(c.colour, 1.5, 1, "2 4"))
        words, room = f"{c.name[:12]} {number(c.logit)}", plot.x.end - zero - 6
        if c.logit < 0:
            canvas.text(zero + 16, y, words, INK, "start", room=room, halo=True)
        else:
            canvas.text(zero - 16, y, words, INK, "end", room=room, halo=True)
    canvas.layer()
    for k, ((c, tip, y), control) in enumerate(zip(rows, controls, strict=False)):
        whole = box(min(zero, tip) - 15, y - 15, abs(tip - zero) + 30, 30, 15)
        drag = {control: (plot.x.rate, 0.0)}
        grip(canvas, tip, y, f"logit-{k}", f"The logit for {c.name}", drag, outline=whole)


def _draw_sharing(
    canvas: Canvas,
    classes: list[_Class],
    pile: tuple[float, float],
    shares: tuple[float, float],
    column: float,
    total: float,
) -> None:
    """The pile, whose top is given, is stretched to a column, whose bottom is: the whole 100%."""
    (left, peak), (right, bottom) = pile, shares
    edges = np.cumsum([0, *(c.p for c in classes)])
    before, after = peak + (_BASE - peak) * edges, _TOP - 12 + (bottom - _TOP + 12) * edges
    middles = _spread((after[:-1] + after[1:]) / 2, 35, _TOP - 4, bottom)
    x, room = right + column + 8, canvas.right - right - column - 8
    for k, c in enumerate(classes):
        (a, b), (u, v) = before[k : k + 2].tolist(), after[k : k + 2].tolist()
        canvas.shape(
            box(left, a, column, b - a) + box(right, u, column, v - u), style.fill(c.colour)
        )
        upper, lower = link(left + column, a, right, u), link(right, v, left + column, b)
        canvas.shape(f"{upper}L{lower[1:]}z", style.fill(c.colour, 0.25))
        canvas.shape(line(right + column, (u + v) / 2, x - 3, middles[k]), style.pen(c.colour, 1.2))
        lines = c.name, percent(c.p)
        if canvas.is_wide and 0 < total < np.inf:
            lines = f"{c.name} {percent(c.p)}", f"{number(c.power)} ÷ {number(total)}"
        canvas.label(x, middles[k] - 8, lines[0], room, INK, "start", bold=c.wins)
        canvas.text(x, middles[k] + 7, lines[1], INK, "start", room=room)
    canvas.layer()
    for a, u in zip(before[1:-1].tolist(), after[1:-1].tolist(), strict=True):
        parting = line(left, a, left + column, a) + line(right, u, right + column, u)
        canvas.shape(parting, style.pen(style.PAPER, 1))


def _spread(places: Floats, gap: float, first: float, last: float) -> list[float]:
    """Places in order, moved so that they are a gap apart and between the first and the last."""
    steps = gap * np.arange(len(places))
    apart = np.maximum.accumulate(np.maximum(places - steps, first))
    spread: list[float] = (np.minimum(apart, last - steps[-1]) + steps).tolist()
    return spread
