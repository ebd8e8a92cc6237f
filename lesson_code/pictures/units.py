"""Which hidden units are on, off or dead over a set of examples."""

import math
from collections.abc import Mapping

import numpy as np

from lesson_code import Network

from . import style
from .canvas import LEFT, LINE, RIGHT, Canvas, Picture
from .notation import count, listed, number, percent
from .scene import Scene, Stage
from .shapes import box
from .style import INK, MUTED
from .summary import draw_dots, draw_heading
from .values import Examples, Floats, as_network, as_rows, is_off, largest

_TABLE_ROWS, _TABLE_COLUMNS = 8, 6
_TILES_A_ROW, _MOST_TILES = 8, 32
_ROW = 23


@np.errstate(all="ignore")
def draw_units(network: Network, X: Examples, *, title: str | None = None) -> Picture:
    """Draw how each hidden unit fares on the examples `X`, a table or a dict of named inputs.

    A few examples give a table of every h. More give each unit's share of examples that turn
    it on. A unit that none turns on is marked dead.

    >>> from lesson_code import xor_net
    >>> draw_units(xor_net(), [[0, 0], [0, 1], [1, 0]])
    Over 3 examples. Layer 1: 1 of 2 dead; h₁ on for 2, h₂ dead.
    """
    model, rows = as_network(network), as_rows(X, "X")
    if len(model.layers) < 2:
        raise ValueError("A network of one layer has no hidden units to draw.")
    scene = Scene(model, is_lone_layer=False, probabilities=False)
    scene.mark_dead(rows)
    few = rows[:_TABLE_ROWS]
    names = [str(k) for k in X] if isinstance(X, Mapping) else [f"row {i}" for i in range(len(few))]

    canvas, top, said = Canvas(title), 0.0, [f"Over {count(len(rows), 'example')}."]
    has_shares = False
    for stage, (z, h) in zip(scene.stages[:-1], model.trace(rows), strict=False):
        size = len(stage.symbols)
        is_on = ~is_off(stage.layer.activation, z, h)
        tally = f"{len(stage.dead):,} of {size:,} dead"
        draw_heading(canvas, top, stage.heading, tally)
        shares = is_on.mean(axis=0).tolist()
        if len(rows) <= _TABLE_ROWS and size <= _TABLE_COLUMNS:
            top = _draw_table(canvas, top + 20, stage, names, h) + 8
        elif size <= _MOST_TILES:
            top, has_shares = _draw_tiles(canvas, top + 20, stage, shares) + 6, True
        else:
            top, has_shares = draw_dots(canvas, top + 18, shares, size, stage.dead) + 8, True
        fates = [
            f"{symbol} dead" if i in stage.dead else f"{symbol} on for {times:,}"
            for i, (symbol, times) in enumerate(zip(stage.symbols, is_on.sum(axis=0), strict=True))
        ]
        said.append(f"Layer {stage.index + 1}: {tally}; {listed(fates)}.")
    if has_shares:
        key = f"How often each unit is on, over {count(len(rows), 'example')}"
        canvas.text(LEFT, top + 6, key, MUTED, "start")
        top += LINE
    return canvas.picture(top, " ".join(said))


def _draw_table(canvas: Canvas, top: float, stage: Stage, names: list[str], h: Floats) -> float:
    """Every h, with a row for each example and a column for each unit."""
    start, scale = LEFT + 58, largest(h)
    pitch, bottom = (RIGHT - start) / h.shape[1], top + LINE + _ROW * len(h)
    for row, name in enumerate(names):
        canvas.label(LEFT, top + LINE + _ROW * (row + 0.5), name, 54, INK, "start")
    for i, symbol in enumerate(stage.symbols):
        left, middle = start + pitch * i, start + pitch * (i + 0.5)
        canvas.text(middle, top + 6, symbol, bold=True)
        for row, value in enumerate(h[:, i].tolist()):
            y = top + LINE + _ROW * row
            canvas.shape(box(left + 2, y + 1, pitch - 4, _ROW - 2, 4), style.glow(value, scale))
            canvas.text(
                middle, y + _ROW / 2, number(value), INK if value else MUTED, room=pitch - 6
            )
        if i in stage.dead:
            canvas.shape(box(left + 1, top + LINE, pitch - 2, _ROW * len(h), 5), style.DEAD)
            canvas.text(middle, bottom + 9, "dead", bold=True)
    return bottom + 12


def _draw_tiles(canvas: Canvas, top: float, stage: Stage, shares: list[float]) -> float:
    """A tile for each unit, lit by the share of examples that turn it on."""
    pitch, height = (RIGHT - LEFT + 3) / _TILES_A_ROW, 36
    for i, share in enumerate(shares):
        x, y = LEFT + pitch * (i % _TILES_A_ROW), top + (height + 3) * (i // _TILES_A_ROW)
        middle, is_dead = x + (pitch - 3) / 2, i in stage.dead
        tile = box(x, y, pitch - 3, height, 4)
        canvas.shape(tile, *((style.CARD, style.DEAD) if is_dead else (style.glow(share, 1),)))
        canvas.text(middle, y + 11, stage.symbols[i])
        shown = "dead" if is_dead else percent(share, decimal=False)
        canvas.text(middle, y + 26, shown, room=pitch - 6, bold=is_dead)
    return top + (height + 3) * math.ceil(len(shares) / _TILES_A_ROW)
