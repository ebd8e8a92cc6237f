"""A neuron's arithmetic, written out in a panel under a picture."""

import math
from collections.abc import Sequence

from lesson_code import Activation, identity

from .canvas import Canvas, shortened, text_width
from .notation import equals, number, rounded, unit
from .outlines import box
from .style import BODY, CARD
from .values import name_of

# A statement is a list of pieces. A line may break between pieces, never inside one.
Statement = list[str]

_MOST_TERMS = 7
_LARGEST_TERMS = 3
_TERM_WIDTH = 88
_PITCH = 19
_PADDING = 8


def _signed(value: float) -> str:
    return f"{'−' if rounded(value) < 0 else '+'} {number(abs(value))}"


def _factor(value: float) -> str:
    return f"({number(value)})" if rounded(value) < 0 else number(value)


def weighted_sum(
    symbol: str, w: Sequence[float], x: Sequence[float], b: float, z: float
) -> Statement:
    """z₁ = 3×0.9 − 1×0.1 − 1 = 1.6, with ≈ if the numbers as shown don't quite give z.

    A long sum keeps its largest terms, and gives the total of the others.
    """
    pairs, others, rest = list(zip(w, x, strict=True)), [], 0.0
    if len(pairs) > _MOST_TERMS:
        pairs.sort(key=lambda pair: -abs(pair[0] * pair[1]))
        rest = sum(p * q for p, q in pairs[_LARGEST_TERMS:])
        others = [f"{_signed(rest)} ({len(pairs) - _LARGEST_TERMS:,} more terms)"]
        del pairs[_LARGEST_TERMS:]
    terms = [f"{_signed(p)}×{_factor(q)}" for p, q in pairs]
    terms[0] = f"{symbol} = {number(pairs[0][0])}×{_factor(pairs[0][1])}"
    total = sum(rounded(p) * rounded(q) for p, q in pairs) + rounded(rest) + rounded(b)
    return [*terms, *others, _signed(b), f"{equals(rounded(z), total, slack=1e-10)} {number(z)}"]


def activated(symbol: str, activation: Activation, z: float, h: float) -> Statement:
    """h₁ = ReLU(1.6) = 1.6."""
    if activation is identity:
        return [f"{symbol} = {number(h)}, as there is no activation"]
    of_shown = activation(rounded(z))
    return [
        f"{symbol} = {name_of(activation)}({number(z)}) {equals(rounded(h), of_shown)} {number(h)}"
    ]


def softmax_share(logits: Sequence[float], k: int) -> Statement:
    """p₁ = exp(2) / (exp(2) + exp(1))."""
    if len(logits) > 3:
        return [f"p = exp({number(logits[k])}) / the sum of exp over {len(logits):,} logits"]
    below = " + ".join(f"exp({number(z)})" for z in logits)
    return [f"{unit('p', k)} = exp({number(logits[k])}) / ({below})"]


def spoken(statements: Sequence[Statement]) -> str:
    """The statements as sentences, for a text alternative."""
    return " ".join(" ".join(statement).rstrip(".") + "." for statement in statements)


def panel_height(canvas: Canvas, inputs: int) -> int:
    """Room for a neuron with this many inputs, whatever its numbers turn out to be."""
    terms = inputs if inputs <= _MOST_TERMS else _LARGEST_TERMS + 2
    return _PITCH * (math.ceil((terms + 1) / (canvas.room // _TERM_WIDTH)) + 1) + 10


def _wrapped(statement: Statement, room: float) -> list[str]:
    lines = [statement[0]]
    for piece in statement[1:]:
        if text_width(f"{lines[-1]} {piece}", BODY) <= room:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def draw_panel(canvas: Canvas, top: float, height: float, statements: Sequence[Statement]) -> float:
    """Write the statements in a shaded panel across the canvas. Gives the last line's height."""
    room = canvas.room - 2 * _PADDING
    canvas.shape(box(canvas.left, top, canvas.room, height, 10), CARD)
    for squeeze in (1, 1.2, 1.5):
        lines = [line for statement in statements for line in _wrapped(statement, room * squeeze)]
        if len(lines) * (BODY + 1) <= height - 6:
            break
    pitch = min(_PITCH, (height - 6) / len(lines))
    first = top + height / 2 - pitch * (len(lines) - 1) / 2
    for i, line in enumerate(lines):
        words = shortened(line, 1.5 * room, BODY)
        canvas.text(canvas.middle, first + pitch * i, words, room=room, size=BODY)
    return first + pitch * (len(lines) - 1)
