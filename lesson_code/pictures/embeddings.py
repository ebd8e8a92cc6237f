"""Tokens, and the rows of numbers that stand for them."""

from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from .drawing.canvas import Canvas
from .drawing.notation import listed, number
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture
from .drawing.raster import heat
from .drawing.style import CHOSEN, INK, MUTED, TOUCH
from .drawing.tokens import as_position, as_reading, draw_chips, spelling, spellings
from .drawing.values import Handles, as_handles

if TYPE_CHECKING:
    from lesson_code.language import Reading

_MOST_ROWS, _ROW, _NAME_WIDTH = 6, 17, 76


def draw_embeddings(
    reading: "Reading",
    token: int = -1,
    *,
    handles: Handles | None = None,
    title: str | None = None,
) -> Picture:
    """Each token's number and its row of the embedding table, from `model.read(text)`.

    It names the tokens whose rows are most like that of `token`, which is a place in the text.
    `handles={"token": label}` lets a press choose it.
    """
    model, names = as_reading(reading).model, spellings(reading)
    control, chosen = as_handles(handles, "token").get("token"), as_position(token, reading)
    E, own = model.embeddings, reading.tokens[chosen]
    likeness = E @ E[own] / np.sqrt(np.einsum("ij,ij->i", E, E))
    likeness[own] = -np.inf
    nearest = [spelling(model, t) for t in islice(model.ranked(likeness), 5)]
    nearest = [] if "•••" in names[chosen] else nearest
    first = max(min(chosen - _MOST_ROWS // 2, len(names) - _MOST_ROWS), 0)
    X = E[reading.tokens[first : first + _MOST_ROWS]].astype(float)
    opening = ", ".join(number(value) for value in E[own, :3].tolist())

    def draw(canvas: Canvas) -> float:
        canvas.heading(0, "Tokens and their numbers")
        if control:
            canvas.text(canvas.right, 8, "Press a token", TOUCH, "end", bold=True)
        numbers = [str(t) for t in reading.tokens]
        top = draw_chips(
            canvas, 22, names, notes=numbers, chosen=chosen, control=control, most_lines=2
        )
        canvas.heading(top + 2, "Their embeddings", f"X is {len(names)} × {E.shape[1]}")
        top, left = top + 24, canvas.left + _NAME_WIDTH + 6
        for i, row in enumerate(X):
            y, here = top + i * _ROW, first + i == chosen
            canvas.image(left, y, canvas.right - left, _ROW - 3, heat(row[None], 0.08))
            canvas.label(left - 6, y + 7, names[first + i], _NAME_WIDTH, INK, "end", bold=here)
            if here:
                canvas.shape(box(left, y - 1, canvas.right - left, _ROW - 1, 2), CHOSEN)
        top += len(X) * _ROW
        canvas.text(canvas.left, top + 8, "Blue is above 0, orange below", MUTED, "start")
        canvas.text(canvas.right, top + 8, f"({opening}, …)", INK, "end")
        if not nearest:
            return top + 20
        canvas.heading(top + 24, f"Rows most like that of {names[chosen]}")
        return draw_chips(canvas, top + 46, nearest)

    text = f"Tokens: {listed(names)}. {names[chosen]} is token {own}, and its row starts {opening}."
    return Drawing(draw, f"{text} Most like it: {listed(nearest) or 'hidden'}.", title)
