"""A neuron's arithmetic, written out under a picture."""

import math
from collections.abc import Sequence

import numpy as np

from lesson_code import identity

from .canvas import LEFT, LINE, RIGHT, Canvas, text_width
from .notation import equals, number, percent, rounded, unit
from .shapes import box
from .style import CARD, INK
from .values import Function, name_of

# A statement is a list of pieces. A line may break between pieces, never inside one.
Statement = list[str]

_MOST_TERMS = 8
_PIECES_A_LINE = 3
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
    return [*terms, _signed(b), f"{equals(rounded(z), total)} {number(z)}"]


def activated(symbol: str, activation: Function, z: float, h: float) -> Statement:
    """h₁ = ReLU(1.6) = 1.6."""
    if activation is identity:
        return [f"{symbol} = {number(h)}, as there is no activation"]
    of_shown = float(activation(np.array([rounded(z)]))[0])
    return [
        f"{symbol} = {name_of(activation)}({number(z)}) {equals(rounded(h), of_shown)} {number(h)}"
    ]


def softmax_share(logits: Sequence[float], k: int, share: float) -> Statement:
    """p₁ = exp(2) / (exp(2) + exp(1)) ≈ 73.1%."""
    terms = [f"exp({number(z)})" for z in logits[:3]] + ["…"] * (len(logits) > 3)
    pieces = [f"({terms[0]}", *(f"+ {term}" for term in terms[1:])]
    pieces[-1] += ")"
    return [f"{unit('p', k)} = exp({number(logits[k])}) /", *pieces, f"≈ {percent(share)}"]


def panel_height(inputs: int) -> int:
    """Room for a neuron with this many inputs, whatever its numbers turn out to be."""
    terms = inputs if inputs <= _MOST_TERMS else 4
    return LINE * (math.ceil((terms + 2) / _PIECES_A_LINE) + 1) + 10


def _wrapped(statement: Statement) -> list[str]:
    lines = [[statement[0]]]
    for piece in statement[1:]:
        if len(lines[-1]) < _PIECES_A_LINE or text_width(" ".join([*lines[-1], piece])) <= _ROOM:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [" ".join(pieces) for pieces in lines]


def draw_panel(canvas: Canvas, top: float, height: float, statements: Sequence[Statement]) -> str:
    """Write the statements in a shaded panel, and return them as sentences."""
    canvas.shape(box(LEFT, top, RIGHT - LEFT, height, 8), CARD)
    lines = [line for statement in statements for line in _wrapped(statement)]
    first = top + height / 2 - LINE * (len(lines) - 1) / 2
    for i, line in enumerate(lines):
        canvas.label((LEFT + RIGHT) / 2, first + LINE * i, line, _ROOM, INK)
    return " ".join(" ".join(statement).rstrip(".") + "." for statement in statements)
