"""A bar for each class's probability."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .drawing import style
from .drawing.canvas import Canvas, text_width
from .drawing.noise import leaders, settled
from .drawing.notation import exact, listed, named, number, percent
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture
from .drawing.style import INK, LINE, MUTED
from .drawing.values import as_vector

_MOST_ROWS = 20


def draw_probabilities(
    p: ArrayLike,
    names: Iterable[object] | None = None,
    logits: ArrayLike | None = None,
    *,
    title: str | None = None,
) -> Picture:
    """Draw a bar for each probability, with its logit beside it if `logits` are given.

    Each must be from 0 to 1. Of more than 20 classes, the likeliest 20 are shown.

    >>> draw_probabilities([0.731, 0.269], ["cat", "dog"], logits=[2, 1])
    Probabilities: cat 73.1% (logit 2), dog 26.9% (logit 1).
    """
    shares = as_vector(p, "p")
    if len(outside := shares[(settled(shares) < 0) | (settled(shares) > 1)]):
        raise ValueError(
            f"A probability is from 0 to 1, but p holds {exact(outside[0], 13)}. "
            "If these are logits, draw softmax(p), or use draw_bars."
        )
    shares = shares.clip(0, 1)
    labels, winners = named(names, len(shares), "p"), leaders(shares)
    scores = None if logits is None else as_vector(logits, "logits")
    if scores is not None and scores.shape != shares.shape:
        raise ValueError(f"p has shape {shares.shape}, but logits has shape {scores.shape}.")
    rows = list(range(len(shares)))
    if rest := max(len(rows) - _MOST_ROWS, 0):
        rows = np.argsort(-shares, kind="stable")[:_MOST_ROWS].tolist()

    def draw(canvas: Canvas) -> float:
        top, pitch = 2, 26 if len(rows) <= 5 else 20
        room = min(max(text_width(labels[k]) for k in rows) + 6, canvas.room * 0.3)
        start, end = canvas.left + room + 8, canvas.right - 50
        if scores is not None:
            top, start = LINE + 2, start + 44
            canvas.text(start - 10, 8, "logit", MUTED, "end")
            canvas.text(start, 8, "probability", MUTED, "start")
        for row, k in enumerate(rows):
            y, share, wins = top + pitch * (row + 0.5), float(shares[k]), k in winners
            canvas.label(canvas.left, y, labels[k], room, INK, "start", bold=wins)
            canvas.text(canvas.right, y, percent(share), INK, "end", room=46, bold=wins)
            bar_top, thickness = y - pitch * 0.32, pitch * 0.64
            canvas.shape(box(start, bar_top, end - start, thickness, 4), style.fill(INK, 0.07))
            if share > 0:
                bar = box(start, bar_top, (end - start) * share, thickness, 4)
                canvas.shape(bar, style.fill(style.POSITIVE, 1 if wins else 0.62))
            if scores is not None:
                score = float(scores[k])
                canvas.text(start - 10, y, number(score), style.sign_colour(score), "end", room=38)
        bottom = top + pitch * len(rows)
        if rest:
            canvas.text(canvas.left, bottom + 8, f"and {rest:,} less likely", MUTED, "start")
        return bottom + 2 + LINE * bool(rest)

    def spoken(k: int) -> str:
        logit = "" if scores is None else f" (logit {number(scores[k])})"
        return f"{labels[k]} {percent(shares[k])}{logit}"

    return Drawing(draw, f"Probabilities: {listed(rows, spoken)}.", title)
