"""A large network in brief: each layer's shape, and a dot or a stripe for each of its units."""

import math
from collections.abc import Collection

import numpy as np

from . import style
from .canvas import LEFT, LINE, RIGHT, Canvas
from .notation import count, number, percent
from .raster import heat
from .scene import Scene, Stage
from .shapes import box, circle, cross, line
from .style import INK, MUTED
from .values import largest

_ROOM = RIGHT - LEFT
_DOTS_A_ROW = 16
_MOST_DOTS = 64
_MOST_LABELLED = 10
_MOST_LAYERS = 7
_STRIP = 16
_GAP = 10


def draw_summary(canvas: Canvas, scene: Scene) -> float:
    """Draw the network from top to bottom, and return the height used."""
    inputs = len(scene.input_names)
    draw_heading(canvas, 0, "input", count(inputs, "number"))
    top = draw_strip(canvas, 18, scene.x, inputs) + _GAP
    skipped = scene.stages[_MOST_LAYERS - 3 : -2] if len(scene.stages) > _MOST_LAYERS else []
    for stage in scene.stages:
        if not skipped or not skipped[0].index <= stage.index <= skipped[-1].index:
            top = _draw_stage(canvas, scene, stage, top) + _GAP
        elif stage is skipped[0]:
            canvas.text(LEFT + _ROOM / 2, top + 6, f"… {len(skipped):,} more layers …", MUTED)
            top += LINE + _GAP
    if scene.x:
        return top - _GAP
    canvas.shape(line(LEFT, top, RIGHT, top), style.GRID)
    draw_heading(canvas, top + 5, "in all", count(scene.network.n_parameters, "parameter"))
    return top + 5 + LINE


def draw_heading(canvas: Canvas, top: float, name: str, note: str) -> None:
    """A layer's name on the left, and a note on it on the right."""
    canvas.label(LEFT, top + 8, name, 125, INK, "start", bold=True)
    canvas.text(RIGHT, top + 8, note, MUTED, "end", room=185)


def draw_strip(canvas: Canvas, top: float, values: list[float], size: int) -> float:
    """A stripe for each of `size` values, blank past those given. Returns its bottom edge."""
    if not values:
        canvas.text(LEFT + _ROOM / 2, top + _STRIP / 2, count(size, "value"), MUTED)
    elif size <= _MOST_LABELLED:
        for i, value in enumerate(values):
            left, width = LEFT + _ROOM * i / size, _ROOM / size
            canvas.shape(box(left, top, width, _STRIP), style.glow(value, largest(values)))
            canvas.text(left + width / 2, top + _STRIP / 2, number(value), room=width - 3)
    else:
        padded = np.pad(values, (0, size - len(values)))
        canvas.image(LEFT, top, _ROOM, _STRIP, heat(padded[np.newaxis], largest(values, 1e-300)))
    canvas.shape(box(LEFT, top, _ROOM, _STRIP, 2), style.CARD, style.BORDER)
    return top + _STRIP


def draw_dots(
    canvas: Canvas,
    top: float,
    values: list[float],
    size: int,
    dead: Collection[int],
    focus: int | None = None,
) -> float:
    """A dot for each unit, lit by its value and crossed out if dead. Returns the bottom edge."""
    if size > _MOST_DOTS:
        return draw_strip(canvas, top, values, size)
    pitch, scale = _ROOM / _DOTS_A_ROW, largest(values)
    for i in range(size):
        x = LEFT + pitch * (i % _DOTS_A_ROW + 0.5)
        y = top + pitch * (i // _DOTS_A_ROW + 0.5)
        value = values[i] if i < len(values) else 0
        border = style.CHOSEN if i == focus else style.BORDER
        canvas.shape(circle(x, y, 8), style.glow(value, scale, 1), border)
        if i in dead and not value:
            canvas.shape(cross(x, y, 3.5), style.pen(INK, 1.3))
        elif value < 0:
            canvas.shape(line(x - 3, y, x + 3, y), style.pen(INK, 1.3))
    return top + pitch * math.ceil(size / _DOTS_A_ROW)


def _draw_stage(canvas: Canvas, scene: Scene, stage: Stage, top: float) -> float:
    size, inputs = stage.layer.W.shape
    tallies = [f"{len(stage.z) - len(stage.off):,} on"] if stage.off else []
    tallies += [f"{len(stage.dead):,} dead"] if stage.dead else []
    note = ", ".join(tallies) or count(stage.layer.n_parameters, "parameter")
    draw_heading(canvas, top, stage.heading, f"{inputs:,} → {size:,} · {note}")
    if stage.is_last and size <= _MOST_LABELLED and scene.x:
        return _draw_outputs(canvas, scene, stage, top + 19)
    values = scene.p if stage.is_last and scene.ends_in_softmax else stage.h
    return draw_dots(canvas, top + 18, values, size, stage.dead, stage.focus)


def _draw_outputs(canvas: Canvas, scene: Scene, stage: Stage, top: float) -> float:
    """A tile for each output, with its name and value."""
    values = scene.p if scene.ends_in_softmax else stage.h
    pitch, scale = min(_ROOM / len(stage.symbols), 80), largest(values)
    for i, name in enumerate(scene.output_names):
        x, value, shown = LEFT + pitch * (i + 0.5), 0.0, "?"
        if i < len(values):
            value = values[i]
            shown = percent(value, pitch > 45) if scene.ends_in_softmax else number(value)
        border = style.CHOSEN if scene.is_chosen(stage, i) else style.BORDER
        tile = box(x - pitch / 2 + 1, top, pitch - 2, 36, 6)
        canvas.shape(tile, style.glow(value, scale) if abs(value) > 0.005 else style.CARD, border)
        canvas.label(x, top + 11, name, pitch - 6, INK, size=12.5, bold=True)
        canvas.text(x, top + 26, shown, room=pitch - 4)
    return top + 36
