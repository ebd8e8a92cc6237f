"""What a language model expects to come next."""

from itertools import islice
from typing import TYPE_CHECKING

from lesson_code import softmax

from .drawing.canvas import Canvas
from .drawing.cues import button
from .drawing.notation import count, listed, percent
from .drawing.outlines import box, line
from .drawing.picture import Drawing, Picture
from .drawing.style import BODY, BORDER, CARD, INK, MUTED, POSITIVE, TOUCH, fill, pen
from .drawing.tokens import as_reading, draw_chips, spelling, spellings
from .drawing.values import Handles, as_handles

if TYPE_CHECKING:
    from lesson_code.language import Reading

_ROW, _NAME_WIDTH = 31, 112


def draw_next_tokens(
    reading: "Reading",
    temperature: float = 1,
    *,
    before: "Reading | None" = None,
    n: int = 6,
    show_text: bool = True,
    handles: Handles | None = None,
    title: str | None = None,
) -> Picture:
    """A text's tokens, and the `n` likeliest to follow, from `model.read(text)`.

    `before` is the same text read by the unchanged model, to compare with.
    With `handles={"text": label}`, pressing a token adds it to that control's text.
    """
    model, names = as_reading(reading).model, spellings(reading)
    control = as_handles(handles, "text").get("text")
    p = softmax(reading.logits, temperature)
    tokens = list(islice(model.ranked(reading.logits, reading.tokens), n))
    was = None
    if before is not None and (as_reading(before).logits != reading.logits).any():
        was = softmax(before.logits, temperature)
        favourite = next(model.ranked(before.logits, before.tokens))
        tokens = tokens if favourite in tokens else [*tokens[:-1], favourite]
    rest = max(1 - float(p[tokens].sum()), 0)

    def worded(token: int) -> str:
        return percent(float(p[token])) + (
            "" if was is None else f", was {percent(float(was[token]))}"
        )

    def draw(canvas: Canvas) -> float:
        top = 0.0
        if show_text:
            canvas.heading(0, "The text", count(len(names), "token"))
            top = draw_chips(canvas, 22, names, most_lines=2) + 6
        canvas.heading(top, "What comes next?")
        if control:
            canvas.text(canvas.right, top + 8, "Press one to add it", TOUCH, "end", bold=True)
        left = canvas.left + _NAME_WIDTH + 8
        length = canvas.right - left - (50 if was is None else 116)
        for row, token in enumerate(tokens):
            y, name = top + 22 + row * _ROW, spelling(model, token)
            canvas.shape(box(left, y + 4, length, 18, 4), CARD)
            canvas.shape(
                box(left, y + 4, max(length * float(p[token]), 1), 18, 4), fill(POSITIVE, 0.85)
            )
            if was is not None:
                at = left + length * float(was[token])
                canvas.shape(line(at, y, at, y + 26), pen(INK, 1.5))
            canvas.text(canvas.right, y + 13, worded(token), INK, "end", bold=row == 0)
            canvas.label(
                canvas.left + _NAME_WIDTH / 2, y + 13, name, _NAME_WIDTH - 10, INK, size=BODY
            )
            chip, piece = box(canvas.left, y, _NAME_WIDTH, 26, 6), model.decode(token)
            if control and "�" not in piece:
                button(canvas, chip, f"next-{row}", f"Add {name}", {control: reading.text + piece})
            else:
                canvas.shape(chip, BORDER)
        bottom = top + 22 + len(tokens) * _ROW
        others = f"The other {len(p) - len(tokens):,} share {percent(rest)}"
        canvas.text(canvas.right, bottom + 7, others, MUTED, "end")
        return bottom + 18

    guesses = "; ".join(f"{spelling(model, token)} {worded(token)}" for token in tokens)
    return Drawing(draw, f"Likeliest next: {guesses}. Tokens: {listed(names)}.", title)
