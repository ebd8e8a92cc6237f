"""Which hidden units are on, off or dead over a set of examples."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lesson_code import Network, clean_trace

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.notation import count, listed, number, percent, unit
from .drawing.outlines import box, cross
from .drawing.picture import Drawing, Picture
from .drawing.style import INK, LINE, MUTED
from .drawing.values import Examples, Floats, as_network, as_rows, largest, layer_heading

_TABLE_ROWS, _TABLE_COLUMNS = 8, 6
_MOST_TILES, _MOST_SQUARES = 32, 512
_ROW = 24


@dataclass(frozen=True)
class _Hidden:
    heading: str
    h: Floats
    times_on: list[int]
    dead: list[bool]

    @property
    def tally(self) -> str:
        asleep = sum(not (n or dead) for n, dead in zip(self.times_on, self.dead, strict=True))
        return f"{sum(self.dead):,} of {len(self.dead):,} dead" + f", {asleep:,} never on" * (
            asleep > 0
        )

    def fate(self, i: int) -> str:
        return f"{unit('h', i)} " + ("dead" if self.dead[i] else f"on for {self.times_on[i]:,}")


def draw_units(network: Network, X: Examples, *, title: str | None = None) -> Picture:
    """Draw how each hidden unit fares on the examples `X`, a table or a dict of named inputs.

    A few examples give a table of every h. More give each unit's share of examples that turn
    it on, by lifting its z above 0. A unit whose output and slope are always 0 is marked dead.

    >>> from lesson_code import xor_net
    >>> draw_units(xor_net(), [[0, 0], [0, 1], [1, 0]])
    Over 3 examples. Layer 1: 1 of 2 dead; h₁ on for 2, h₂ dead.
    """
    model, rows = as_network(network), as_rows(X, "X")
    if len(model.layers) < 2:
        raise ValueError("A network of one layer has no hidden units to draw.")
    few = rows[:_TABLE_ROWS]
    names = [str(k) for k in X] if isinstance(X, Mapping) else [f"row {i}" for i in range(len(few))]
    layers = []
    for i, (z, h) in enumerate(clean_trace(model, rows)[:-1]):
        dead = model.layers[i].activation.is_off(z).all(axis=0)
        heading = layer_heading(i, model.layers[i])
        layers.append(_Hidden(heading, h, np.sum(z > 0, axis=0).tolist(), dead.tolist()))

    def draw(canvas: Canvas) -> float:
        top, has_shares = 0.0, False
        for layer in layers:
            canvas.heading(top, layer.heading, layer.tally)
            if len(rows) <= _TABLE_ROWS and len(layer.dead) <= _TABLE_COLUMNS:
                top = _draw_table(canvas, top + 20, layer, names)
            else:
                in_shares = _draw_tiles if len(layer.dead) <= _MOST_TILES else _draw_squares
                top, has_shares = in_shares(canvas, top + 22, layer) + 6, True
        if has_shares:
            key = f"How often each z is above 0, over {count(len(rows), 'example')}"
            canvas.text(canvas.left, top + 6, key, MUTED, "start")
        return top + LINE * has_shares

    said = (
        f"Layer {n}: {layer.tally}; {listed(range(len(layer.dead)), layer.fate)}."
        for n, layer in enumerate(layers, start=1)
    )
    return Drawing(draw, " ".join([f"Over {count(len(rows), 'example')}.", *said]), title)


def _draw_table(canvas: Canvas, top: float, layer: _Hidden, names: list[str]) -> float:
    """Every h, with a row for each example and a column for each unit."""
    start, scale, height = canvas.left + 60, largest(layer.h), _ROW * len(layer.h)
    pitch = (canvas.right - start) / len(layer.dead)
    for row, name in enumerate(names):
        canvas.label(canvas.left, top + LINE + _ROW * (row + 0.5), name, 56, INK, "start")
    for i, dead in enumerate(layer.dead):
        left, middle = start + pitch * i, start + pitch * (i + 0.5)
        canvas.text(middle, top + 7, unit("h", i) + " dead" * dead, room=pitch - 2, bold=True)
        for row, value in enumerate(layer.h[:, i].tolist()):
            y, colour = top + LINE + _ROW * row, INK if value else MUTED
            canvas.shape(box(left + 2, y + 1, pitch - 4, _ROW - 2, 4), style.glow(value, scale))
            canvas.text(middle, y + _ROW / 2, number(value), colour, room=pitch - 6)
        if dead:
            canvas.shape(box(left + 1, top + LINE, pitch - 2, height, 5), style.DEAD)
    return top + LINE + height + 4


def _draw_tiles(canvas: Canvas, top: float, layer: _Hidden) -> float:
    """A tile for each unit, lit by the share of examples that turn it on."""
    columns = 8 if canvas.is_wide or len(layer.dead) > 16 else 4
    pitch, height = (canvas.room + 4) / columns, 40
    for i, (times, dead) in enumerate(zip(layer.times_on, layer.dead, strict=True)):
        x, y = canvas.left + pitch * (i % columns), top + height * (i // columns)
        middle, share = x + pitch / 2 - 2, times / len(layer.h)
        styles = (style.CARD, style.DEAD) if dead else (style.glow(share, 1),)
        canvas.shape(box(x, y, pitch - 4, height - 4, 6), *styles)
        canvas.text(middle, y + 10, unit("h", i))
        shown = "dead" if dead else percent(share, decimal=False)
        canvas.text(middle, y + 26, shown, room=pitch - 7, bold=dead)
    return top + height * math.ceil(len(layer.dead) / columns)


def _draw_squares(canvas: Canvas, top: float, layer: _Hidden) -> float:
    """Too many for tiles: a small square each, crossed if it is dead."""
    pitch, shown = 13, min(len(layer.dead), _MOST_SQUARES)
    columns = int(canvas.room // pitch)
    for i in range(shown):
        x, y = canvas.left + pitch * (i % columns), top + pitch * (i // columns)
        canvas.shape(box(x, y, 11, 11, 2), style.glow(layer.times_on[i] / len(layer.h), 1, 0.9))
        if layer.dead[i]:
            canvas.shape(cross(x + 5.5, y + 5.5, 3), style.pen(INK, 1.3))
    bottom = top + pitch * math.ceil(shown / columns)
    if rest := len(layer.dead) - shown:
        canvas.text(canvas.left, bottom + 8, f"and {rest:,} more", MUTED, "start")
    return bottom + LINE * bool(rest)
