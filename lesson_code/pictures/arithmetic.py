"""A neuron's arithmetic, written out under a picture."""

import math
from collections.abc import Sequence

from lesson_code import Activation, identity

from .canvas import LEFT, LINE, RIGHT, Canvas, shortened, text_width
from .notation import equals, number, rounded, unit
from .shapes import box
from .style import CARD
from .values import name_of

# A statement is a list of pieces. A line may break between pieces, never inside one.
Statement = list[str]

_MOST_TERMS = 7
_PIECES_A_LINE = 3
_SIZE = 12
_PADDING = 8
_ROOM = RIGHT - LEFT - 2 * _PADDING


def _signed(value: float) -> str:
    return f"{'−' if rounded(value) < 0 else '+'} {number(abs(value))}"


def weighted_sum(
    symbol: str, w: Sequence[float], x: Sequence[float], b: float, z: float
) -> Statement:
    """z₁ = 3×0.9 − 1×0.1 − 1 = 1.6, with ≈ if the numbers as shown don't quite give z."""
    factors = [f"({number(v)})" if rounded(v) < 0 else number(v) for v in x[:_MOST_TERMS]]
    terms = [f"{_signed(weight)}×{factor}" for weight, factor in zip(w, factors, strict=False)]
    terms[0] = f"{symbol} = {number(w[0])}×{factors[0]}"
    total = z
    if len(w) > _MOST_TERMS:
        terms[3:] = [f"+ {len(w) - 3:,} more terms"]
    else:
        total = sum(rounded(p) * rounded(q) for p, q in zip(w, x, strict=True)) + rounded(b)
    return [*terms, _signed(b), f"{equals(rounded(z), total, slack=1e-10)} {number(z)}"]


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


def panel_height(inputs: int) -> int:
    """Room for a neuron with this many inputs, whatever its numbers turn out to be."""
    terms = inputs if inputs <= _MOST_TERMS else 4
    return LINE * (math.ceil((terms + 2) / _PIECES_A_LINE) + 1) + 8


def _wrapped(statement: Statement) -> list[str]:
    lines = [[statement[0]]]
    for piece in statement[1:]:
        if (
            len(lines[-1]) < _PIECES_A_LINE
            or text_width(" ".join([*lines[-1], piece]), _SIZE) <= _ROOM
        ):
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [" ".join(pieces) for pieces in lines]


def draw_panel(canvas: Canvas, top: float, height: float, statements: Sequence[Statement]) -> str:
    """Write the statements in a shaded panel, and return them as sentences."""
    canvas.shape(box(LEFT, top, RIGHT - LEFT, height, 8), CARD)
    lines = [line for statement in statements for line in _wrapped(statement)]
    pitch = min(LINE + 2, (height - 8) / len(lines))
    first = top + height / 2 - pitch * (len(lines) - 1) / 2
    for i, line in enumerate(lines):
        canvas.text(
            (LEFT + RIGHT) / 2,
            first + pitch * i,
            shortened(line, 1.5 * _ROOM),
            room=_ROOM,
            size=_SIZE,
        )
    return " ".join(" ".join(statement).rstrip(".") + "." for statement in statements)
