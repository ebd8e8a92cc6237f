"""How a network fares on rows that it never saw, and a list of those rows to press."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import cross_entropy, softmax, squared_error

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.cues import button
from .drawing.notation import exact, named, percent
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture, side_by_side
from .drawing.scores import Choice, confusion_matrix, error_plot
from .drawing.style import INK, MUTED, NEGATIVE, TOUCH
from .drawing.values import Handles, as_handles, as_index, as_rows

_LISTED, _ROW = 3, 28


@np.errstate(all="ignore")
def draw_scores(
    outputs: ArrayLike,
    labels: ArrayLike,
    classes: Sequence[str] | None = None,
    *,
    rows: ArrayLike | None = None,
    chosen: int | None = None,
    handles: Handles | None = None,
    title: str | None = None,
) -> Picture:
    """Score a network's `outputs` for some examples against their true `labels`.

    Logits give a confusion matrix, and a single output gives a plot of its errors. Beside it are
    the examples, worst first, under the numbers in `rows`. With `handles={"chosen": label}`, a
    press on any part sets that control to an example's place, which you pass as `chosen`.

    >>> from lesson_code.pictures import draw_scores
    >>> print(draw_scores([[2, 0], [1, 0], [0, 3]], [0, 1, 1], ["cat", "dog"]).text[:22])
    2 of 3 right, 66.7%. A
    """
    found, truth = as_rows(outputs, "outputs"), np.array(labels, float)
    if not np.isfinite(found).all():
        raise ValueError("The outputs hold NaN or infinity, so they can't be scored.")
    if found.shape[1] > 1:
        names, losses = named(classes, found.shape[1], "ŷ"), cross_entropy(found, truth)
        true, said = truth.astype(int), found.argmax(axis=1)
        wrong, sure = said != true, softmax(found).max(axis=1)
        order = np.lexsort([-losses, ~wrong])
    else:
        names, wrong = [], np.zeros(len(found), bool)
        order = np.argsort(-squared_error(found, truth), kind="stable")
        truth = truth.ravel()
    numbers = np.arange(len(found)) if rows is None else np.array(rows)
    if numbers.shape != order.shape:
        raise ValueError(f"rows needs a number for each of {len(found)} examples.")
    if chosen is not None:
        chosen = as_index(chosen, len(found), "chosen")
    choice = Choice(order, numbers, chosen, as_handles(handles, "chosen").get("chosen"))

    def describe(i: int) -> tuple[str, str, str]:
        if names:
            return f"{numbers[i]}", names[true[i]], f"{names[said[i]]} ({percent(sure[i], False)})"
        return f"{numbers[i]}", exact(truth[i], 4), exact(found[i, 0], 4)

    start = 0 if chosen is None else int(np.flatnonzero(order == chosen)[0]) // _LISTED * _LISTED
    lines = {int(i): describe(i) for i in order[start : start + _LISTED]}
    sentences = {i: "Row {} is {}, and the network says {}.".format(*s) for i, s in lines.items()}

    def draw(canvas: Canvas) -> float:
        span = f"{start + 1:,} to {start + len(lines):,} of {len(order):,}"
        canvas.heading(0, "Press a row" if choice.control else "Rows", f"worst first: {span}")
        room = (canvas.room - 66) / 2
        lefts = (canvas.left + 8, canvas.left + 62, canvas.left + 58 + room)
        for left, heading in zip(lefts, ("row", "truly", "the network says"), strict=True):
            canvas.text(left, 29, heading, MUTED, "start")
        for place, (i, cells) in enumerate(lines.items()):
            y = 40 + _ROW * place
            outline = box(canvas.left, y, canvas.room, _ROW - 4, 6)
            canvas.shape(outline, style.CARD)
            answer = "✗ " * bool(wrong[i]) + cells[2]
            canvas.text(lefts[0], y + 13, cells[0], MUTED, "start", room=48)
            canvas.label(lefts[1], y + 13, cells[1], room - 14, INK, "start")
            canvas.label(lefts[2], y + 13, answer, room, NEGATIVE if wrong[i] else INK, "start")
            if choice.control:
                button(canvas, outline, f"row-{place}", sentences[i], choice.press(i), i == chosen)
        bottom = 40 + _ROW * _LISTED
        if not choice.control or len(order) <= _LISTED:
            return bottom
        for words, x, to in [
            ("‹ worse", canvas.left, start - _LISTED),
            ("better ›", canvas.right - 90, start + _LISTED),
        ]:
            if 0 <= to < len(order):
                name, outline = words.strip("‹› "), box(x, bottom, 90, 26, 13)
                button(canvas, outline, name, f"{name} rows", choice.press(order[to]))
                canvas.text(x + 45, bottom + 13, words, TOUCH, bold=True)
        return bottom + 28

    chart = (
        confusion_matrix(true, said, names, choice)
        if names
        else error_plot(truth, found[:, 0], choice)
    )
    return side_by_side(chart, Drawing(draw, " ".join(sentences.values())), title=title)
