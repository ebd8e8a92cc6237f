"""How a network reads a small image: what each hidden unit looks for, and how it votes."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Network, clean_trace, softmax

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.cues import button, hint
from .drawing.noise import leaders
from .drawing.notation import listed, named, number, percent, vector
from .drawing.notation import unit as symbol
from .drawing.outlines import arrow, box, line
from .drawing.picture import Drawing, Picture
from .drawing.raster import png
from .drawing.style import INK, MUTED
from .drawing.tiles import draw_tiles
from .drawing.values import Floats, Handles, as_handles, as_index, as_network, as_vector, largest

_MOST_UNITS, _MOST_CLASSES = 32, 12


@dataclass(frozen=True)
class _Reading:
    image: Floats
    weights: Floats  # an image for each hidden unit
    h: Floats
    chosen: int
    votes: Floats  # the chosen unit's, one for each class
    p: Floats
    winners: list[int]
    names: list[str]


def draw_reader(
    network: Network,
    x: ArrayLike,
    unit: int | None = None,
    *,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a two-layer network reading a square image, with one hidden unit's weights and votes.

    A unit's votes are what it adds to each logit. `unit` defaults to the one that adds most to
    the winner's. With `handles={"unit": label}`, each unit can be pressed.

    >>> from lesson_code import Layer, Network, relu
    >>> top_row = Layer([[1, 1, -1, -1]], [0], relu)
    >>> net = Network([top_row, Layer([[1], [-1]], [0, 0])], outputs=["up", "down"])
    >>> print(draw_reader(net, [1, 1, 0, 0]).text.replace(". ", ".\\n"))
    Softmax gives up the largest share, 98.2%.
    Probabilities: up 98.2%, down 1.8%.
    The hidden units give (2).
    h₁ = 2, so its votes are: up 2, down −2.
    """
    model, pixels = as_network(network), as_vector(x, "x")
    steps, side = clean_trace(model, pixels), math.isqrt(len(pixels))
    h, logits = steps[0].h, steps[-1].h
    if (
        len(steps) != 2
        or side**2 != len(pixels)
        or len(h) > _MOST_UNITS
        or len(logits) > _MOST_CLASSES
    ):
        raise ValueError(
            f"This picture needs a square image, one hidden layer of up to {_MOST_UNITS} units, "
            f"and up to {_MOST_CLASSES} classes. For {model}, use draw_network."
        )
    control, p = as_handles(handles, "unit").get("unit"), softmax(logits)
    votes, winners = model.layers[1].W * h, leaders(p)
    chosen = int(votes[winners[0]].argmax()) if unit is None else as_index(unit, len(h), "unit")
    names = named(model.outputs or range(len(p)), len(p), "")
    image, weights = pixels.reshape(side, side), model.layers[0].W.reshape(-1, side, side).copy()
    reading = _Reading(image, weights, h, chosen, votes[:, chosen], p, winners, names)
    verdict = f"Softmax gives {names[winners[0]]} the largest share, {percent(p.max())}."
    if len(winners) > 1:
        verdict = f"The largest logits tie: {listed([names[k] for k in winners])}."
    limit = largest(votes, 1e-300)

    def draw(canvas: Canvas) -> float:
        square, gap = (124, 34) if canvas.is_wide else (96, 26)
        start = canvas.left + square + gap
        width = 204 if canvas.is_wide else canvas.right - start
        canvas.text(canvas.left, 8, f"{len(pixels)} pixels", INK, "start", bold=True)
        canvas.text(start, 8, f"{len(h)} units", INK, "start", bold=True)
        if control:
            hint(canvas, start + width - 32, 8, "Press one")
        bottom = _draw_units(canvas, reading, start, width, control)
        middle = max((20 + bottom) / 2, 20 + square / 2)
        draw_tiles(canvas, image, canvas.left, middle - square / 2, square, largest(image))
        canvas.shape(arrow(start - gap + 7, start - 7, middle), style.AXIS)
        bottom = max(bottom, 20 + square)
        if canvas.is_wide:
            canvas.shape(arrow(start + width + 5, start + width + gap - 9, middle), style.AXIS)
            _draw_answer(canvas, reading, start + width + gap, 0, bottom)
        else:
            _draw_answer(canvas, reading, canvas.left, bottom + 2, bottom + 104)
            bottom += 104
        return _draw_chosen(canvas, reading, bottom + 6, square - 8, limit)

    shares = listed([f"{name} {percent(share)}" for name, share in zip(names, p, strict=True)])
    cast = listed([f"{name} {number(v)}" for name, v in zip(names, reading.votes, strict=True)])
    said = (
        f"{verdict} Probabilities: {shares}. The hidden units give {vector(h.tolist())}. "
        f"{symbol('h', chosen)} = {number(h[chosen])}, so its votes are: {cast}."
    )
    return Drawing(draw, said, title, zoom)


def _draw_units(
    canvas: Canvas, reading: _Reading, left: float, width: float, control: str | None
) -> float:
    """Each unit as its weights, faded if it is off, beside a gauge of its output."""
    columns = 4 if len(reading.h) <= 16 else 6
    pitch, rows = width / columns, math.ceil(len(reading.h) / columns)
    side, scale, most = min(pitch - 16, 36), largest(reading.weights, 1e-300), largest(reading.h)
    for i, (weights, h) in enumerate(zip(reading.weights, reading.h.tolist(), strict=True)):
        x, y = left + pitch * (i % columns), 20 + (side + 10) * (i // columns)
        opacity = np.sqrt(abs(weights) / scale) * (1 if h else 0.3)
        canvas.image(x + 3, y + 3, side, side, png(weights < 0, opacity))
        gauge, level = x + (side + pitch - 5) / 2, side * abs(h) / most
        canvas.shape(box(gauge - 2, y + 3, 5, side, 2), style.fill(INK, 0.08))
        canvas.shape(box(gauge - 2, y + 3 + side - level, 5, level, 2), style.fill(INK, 0.85))
        outline, chosen = box(x, y, pitch - 4, side + 6, 5), i == reading.chosen
        if control:
            label = f"{symbol('h', i)}, which gives {number(h)}"
            button(canvas, outline, f"unit-{i}", label, {control: i}, chosen)
        else:
            canvas.shape(outline, style.CHOSEN if chosen else style.BORDER)
    return 20 + (side + 10) * rows


def _draw_answer(canvas: Canvas, reading: _Reading, left: float, top: float, bottom: float) -> None:
    """A column for each class's probability."""
    answer = " or ".join(reading.names[k] for k in reading.winners)
    words, room = f"It reads {answer}: {percent(reading.p.max())}", canvas.right - left
    canvas.label(left, top + 9, words, room, INK, "start", size=style.TITLE + 2, bold=True)
    pitch, base = room / len(reading.p), bottom - 22
    height = base - top - 24
    for k, share in enumerate(reading.p.tolist()):
        x, wins = left + pitch * k, k in reading.winners
        canvas.shape(box(x + 2, base - height, pitch - 4, height, 3), style.fill(INK, 0.06))
        bar = box(x + 2, base - height * share, pitch - 4, height * share, 3)
        canvas.shape(bar, style.fill(style.POSITIVE, 1 if wins else 0.62))
        canvas.label(x + pitch / 2, base + 11, reading.names[k], pitch - 2, INK, bold=wins)


def _draw_chosen(canvas: Canvas, reading: _Reading, top: float, side: float, limit: float) -> float:
    """A card with the chosen unit's weights, and what it adds to each logit."""
    name, h, left = symbol("h", reading.chosen), reading.h[reading.chosen], canvas.left + 10
    bottom, start = top + side + 36, left + side + 18
    canvas.shape(box(canvas.left, top, canvas.room, bottom - top, 10), style.pen(style.FOCUS, 1.4))
    canvas.text(left, top + 14, f"{name}’s weights", INK, "start", bold=True)
    weights = reading.weights[reading.chosen]
    draw_tiles(canvas, weights, left, top + 27, side, largest(reading.weights, 1e-300) * 0.6)
    best, room = reading.winners[0], canvas.right - 10 - start
    words = (
        f"{name} = {number(h)} adds {number(reading.votes[best])} to {reading.names[best]}’s logit"
    )
    words = words if h else f"{name} is off, so it casts no votes"
    canvas.text(start, top + 14, words, INK, "start", room=room, bold=True)
    pitch, reach = room / len(reading.votes), (side - (40 if canvas.is_wide else 14)) / 2
    zero = top + 27 + (side - 14) / 2
    canvas.shape(line(start, zero, start + room, zero), style.AXIS)
    for k, vote in enumerate(reading.votes.tolist()):
        x, tip = start + pitch * (k + 0.5), zero - reach * vote / limit
        bar = box(x - pitch * 0.3, min(zero, tip), pitch * 0.6, abs(tip - zero), 2)
        canvas.shape(bar, style.fill(style.sign_colour(vote)))
        canvas.label(x, bottom - 12, reading.names[k], pitch - 2, INK, bold=k == best)
        if canvas.is_wide and h:
            canvas.text(x, tip + (9 if vote < 0 else -9), number(vote), MUTED, room=pitch - 3)
    return bottom + 2
