"""A text's tokens, as chips that flow from line to line."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from .canvas import Canvas, shortened, text_width
from .cues import button
from .outlines import box
from .style import BODY, BORDER, CARD, CHOSEN, MUTED, glow

if TYPE_CHECKING:
    from lesson_code.language import LanguageModel, Reading

_HEIGHT, _GAP, _NARROWEST, _WIDEST = 26, 4, 26, 150
_INVISIBLE = str.maketrans({" ": "·", "\n": "↵", "\t": "→", "\r": "←"})


def as_reading(reading: "Reading") -> "Reading":
    """What `model.read(text)` gives."""
    if not hasattr(reading, "steps"):
        raise TypeError(f"This picture needs model.read(text), not a {type(reading).__name__}.")
    return reading


def as_position(token: int, reading: "Reading") -> int:
    """A token's place. One that the text has grown too short for becomes the last."""
    count = len(reading.tokens)
    return token % count if -count <= token < count else count - 1


def spelling(model: "LanguageModel", token: int) -> str:
    """A token with its spaces made visible. Part of a character is written as its bytes."""
    text = model.decode(token)
    if token == 0:
        return "⟨break⟩"
    if "�" in text or not text.translate(_INVISIBLE).isprintable():
        return f"⟨{model.tokenizer.pieces[token].hex()}⟩"
    return model.word_filter.mask(text).translate(_INVISIBLE)


def spellings(reading: "Reading") -> list[str]:
    """Each token of a text. Those that are part of an offensive word are hidden."""
    model, pieces = reading.model, [reading.model.tokenizer.pieces[t] for t in reading.tokens]
    text = b"".join(pieces).decode()
    spans = [[len(text[:at].encode()) for at in span] for span in model.word_filter.spans(text)]
    ends = accumulate(map(len, pieces))
    return [
        "•••" if any(a < end and end - len(piece) < b for a, b in spans) else spelling(model, token)
        for token, piece, end in zip(reading.tokens, pieces, ends, strict=True)
    ]


def draw_chips(
    canvas: Canvas,
    top: float,
    names: Sequence[str],
    *,
    values: Sequence[float] = (),
    notes: Sequence[str] = (),
    chosen: int | None = None,
    control: str | None = None,
    most_lines: int = 3,
) -> float:
    """Chips shaded by their values, each with a note below. Returns where they end.

    Of a long text, the lines up to the chosen token are shown, or else the last lines.
    """
    widths = [
        min(max(text_width(name, BODY) + 12, text_width(note), _NARROWEST), _WIDEST)
        for name, note in zip(names, [*notes, *[""] * len(names)], strict=False)
    ]
    lines: list[list[tuple[int, float]]] = [[]]
    x = canvas.left
    for i, width in enumerate(widths):
        if x + width > canvas.right:
            lines.append([])
            x = canvas.left
        lines[-1].append((i, x))
        x += width + _GAP
    focus = len(names) - 1 if chosen is None else chosen
    last = next(n for n, line in enumerate(lines) if line[-1][0] >= focus)
    first = max(min(last + 2, len(lines)) - most_lines, 0)
    shown = lines[first : first + most_lines]
    if first:
        canvas.text(canvas.left, top + 6, f"{shown[0][0][0]} more before these", MUTED, "start")
        top += 16
    brightest = float(np.max(np.abs(values), initial=1e-9))
    pitch = _HEIGHT + _GAP + (15 if notes else 0)
    outlines = {}
    for row, line in enumerate(shown):
        for i, x in line:
            y, middle = top + row * pitch, x + widths[i] / 2
            outlines[i] = box(x, y, widths[i], _HEIGHT, 6)
            canvas.shape(outlines[i], glow(values[i], brightest) if i < len(values) else CARD)
            name = shortened(names[i], widths[i] - 6, BODY)
            canvas.text(middle, y + _HEIGHT / 2, name, size=BODY, room=widths[i] - 6)
            canvas.text(middle, y + _HEIGHT + 8, notes[i] if i < len(notes) else "", MUTED)
    canvas.layer()
    for i, outline in outlines.items():
        if control:
            button(
                canvas,
                outline,
                f"token-{i}",
                f"Token {i + 1}, {names[i]}",
                {control: i},
                i == chosen,
            )
        else:
            canvas.shape(outline, CHOSEN if i == chosen else BORDER)
    bottom = top + len(shown) * pitch
    if after := len(names) - 1 - shown[-1][-1][0]:
        canvas.text(canvas.left, bottom + 5, f"{after} more after these", MUTED, "start")
        bottom += 16
    return bottom
