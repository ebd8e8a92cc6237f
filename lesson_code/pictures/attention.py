"""Which tokens each token reads."""

from typing import TYPE_CHECKING

import numpy as np

from .drawing.canvas import Canvas
from .drawing.cues import button, hint
from .drawing.notation import percent
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture, side_by_side
from .drawing.raster import heat
from .drawing.style import BORDER, CARD, CHOSEN, INK, MUTED, POSITIVE, fill
from .drawing.tokens import as_position, as_reading, draw_chips, spellings
from .drawing.values import Handles, as_handles, as_index

if TYPE_CHECKING:
    from lesson_code.language import Reading

_MOST_PIXELS, _MARGIN, _GAP = 32, 48, 5


def draw_attention(
    reading: "Reading",
    token: int = -1,
    head: tuple[int, int] = (0, 0),
    *,
    handles: Handles | None = None,
    title: str | None = None,
) -> Picture:
    """The share that one token takes of each token up to itself, from `model.read(text)`.

    `token` is a place in the text, and `head` is (block, head). Beside it is a small map of every
    head. `handles` may name a control for "token" and one for "head".
    """
    names, controls = spellings(as_reading(reading)), as_handles(handles, "token", "head")
    maps = [step.shares for step in reading.steps]
    chosen = as_position(token, reading)
    block, unit = as_index(head[0], len(maps), "block"), as_index(head[1], len(maps[0]), "head")
    shares = maps[block][unit, chosen, : chosen + 1].tolist()
    notes = [percent(share, decimal=False) for share in shares]
    most = sorted(range(len(shares)), key=lambda i: -shares[i])[:4]
    # The maps show the tokens up to the chosen one, when the text is too long to show whole.
    end = max(chosen + 1, min(len(names), _MOST_PIXELS))
    window = slice(max(end - _MOST_PIXELS, 0), end)

    def draw_shares(canvas: Canvas) -> float:
        canvas.heading(0, f"What {names[chosen]} reads", f"block {block + 1}, head {unit + 1}")
        control, lines = controls.get("token"), 3
        bottom = draw_chips(
            canvas,
            22,
            names,
            values=shares,
            notes=notes,
            chosen=chosen,
            control=control,
            most_lines=lines,
        )
        left, length = canvas.left + 90, canvas.room - 130
        for i in most[: 3 if len(names) <= 12 else 0]:
            canvas.label(left - 6, bottom + 10, names[i], 84, INK, "end")
            canvas.shape(box(left, bottom + 4, length, 12, 3), CARD)
            canvas.shape(box(left, bottom + 4, length * shares[i], 12, 3), fill(POSITIVE, 0.85))
            canvas.text(canvas.right, bottom + 10, notes[i], INK, "end")
            bottom += 18
        if controls:
            hint(canvas, canvas.middle, bottom + 12, "Press a token, or a head")
        return bottom + 20

    def draw_heads(canvas: Canvas) -> float:
        pitch = min((canvas.room - _MARGIN) / len(maps), 50)
        left = canvas.middle - (len(maps) * pitch - _MARGIN) / 2
        canvas.text(left - 6, 8, "block", MUTED, "end")
        for b, heads in enumerate(maps):
            canvas.text(left + b * pitch + (pitch - _GAP) / 2, 8, str(b + 1), MUTED)
            for h, table in enumerate(heads):
                x, y, size = left + b * pitch, 20 + h * pitch, pitch - _GAP
                canvas.image(x, y, size, size, heat(np.sqrt(table[window, window], dtype=float), 1))
                outline, here = box(x, y, size, size, 3), (b, h) == (block, unit)
                if b == 0:
                    canvas.text(left - 4, y + size / 2, f"head {h + 1}", MUTED, "end")
                if control := controls.get("head"):
                    label = f"Block {b + 1}, head {h + 1}"
                    button(canvas, outline, f"head-{b}-{h}", label, {control: [b, h]}, here)
                else:
                    canvas.shape(outline, CHOSEN if here else BORDER)
        return 20 + len(maps[0]) * pitch

    read = ", ".join(f"{names[i]} {notes[i]}" for i in most)
    text = f"In block {block + 1}, head {unit + 1}, {names[chosen]} reads {read}."
    return side_by_side(
        Drawing(draw_shares, text), Drawing(draw_heads, "A map of each head."), title=title
    )
