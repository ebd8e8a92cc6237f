"""A large network from top to bottom: a tile for each unit, or stripes that open into tiles."""

import math
from itertools import count as counting

import numpy as np

from .. import style
from ..canvas import Canvas
from ..cues import button
from ..grids import shown_indices
from ..notation import count, number, percent
from ..outlines import box, line, polyline
from ..raster import heat
from ..style import INK, LINE, MUTED
from ..values import largest
from .scene import Scene, Stage

_MOST_TILES, _MOST_PARTS, _MOST_LAYERS = 20, 10, 6
_TILE_WIDTH, _TILE_HEIGHT = 34, 38
_STRIP, _MOST_STRIPES = 26, 300
_GAP = 8


def draw_summary(canvas: Canvas, scene: Scene) -> float:
    """Draw the network, and return the height used."""
    inputs, top = len(scene.input_names), 20.0
    canvas.heading(0, "input", count(inputs, "number"))
    if inputs <= _MOST_PARTS:
        for i, (x, y, width) in enumerate(_tiles(canvas, top, inputs)):
            value = scene.x[i] if scene.x else 0
            outline = box(x, y, width, _TILE_HEIGHT - 3, 6)
            canvas.shape(outline, style.glow(value, largest(scene.x)), style.BORDER)
            _write(canvas, x, y, width, scene.input_names[i], number(value) if scene.x else "")
        top = y + _TILE_HEIGHT
    else:
        top = _draw_stripes(canvas, top, scene.x, range(inputs), 16)
    before = 0
    for index in shown_indices(len(scene.stages), _MOST_LAYERS, scene.focus and scene.focus[0]):
        if index is None:
            outline = box(canvas.middle - 60, top + _GAP, 120, _STRIP, 13)
            canvas.text(canvas.middle, top + _GAP + _STRIP / 2, "… more layers …", MUTED)
            if scene.press:
                press = scene.press((before + 1, 0))
                button(canvas, outline, f"after-{before}", f"Layer {before + 2}", press)
            top += _GAP + _STRIP
        else:
            top, before = _draw_stage(canvas, scene, scene.stages[index], top + _GAP), index
    if scene.x:
        return top
    canvas.shape(line(canvas.left, top + _GAP, canvas.right, top + _GAP), style.GRID)
    canvas.heading(top + _GAP + 5, "in all", count(scene.network.n_parameters, "parameter"))
    return top + _GAP + 5 + LINE


def _draw_stage(canvas: Canvas, scene: Scene, stage: Stage, top: float) -> float:
    size, inputs = stage.W.shape
    tallies = [f"{len(stage.z) - len(stage.off):,} on"] if stage.off else []
    tallies += [f"{len(stage.dead):,} dead"] if stage.dead else []
    note = ", ".join(tallies) or count(stage.W.size + size, "parameter")
    canvas.heading(top, stage.heading, f"{inputs:,} → {size:,} · {note}")
    is_softmax = stage.is_last and scene.ends_in_softmax
    values, units, top = scene.p if is_softmax else stage.h, range(size), top + 20
    chosen = scene.focus[1] if scene.focus and scene.focus[0] == stage.index else None
    while len(units) > _MOST_TILES:
        bottom = _draw_stripes(canvas, top, values, units, _STRIP)
        opened = _draw_parts(canvas, scene, stage, top, units, chosen)
        if opened is None:
            return bottom
        units, top = opened, bottom + 12

    scale, names = largest(values), scene.output_names if stage.is_last else stage.symbols
    for i, (x, y, width) in zip(units, _tiles(canvas, top, len(units)), strict=True):
        value, shown = 0.0, "?" if scene.x else ""
        if i < len(values):
            value = values[i]
            shown = percent(value, width > 45) if is_softmax else number(value)
        outline = box(x, y, width, _TILE_HEIGHT - 3, 6)
        canvas.shape(outline, style.glow(value if abs(value) > scale / 200 else 0, scale))
        scene.ring(canvas, stage, i, outline)
        name = names[i] if size < 100 or (stage.is_last and scene.has_classes) else str(i + 1)
        _write(canvas, x, y, width, name, "dead" if i in stage.dead and not value else shown)
    return y + _TILE_HEIGHT


def _tiles(canvas: Canvas, top: float, n: int) -> list[tuple[float, float, float]]:
    """The left, top and width of n tiles, in rows of equal length."""
    across = math.ceil(n / math.ceil(n / (canvas.room // _TILE_WIDTH)))
    pitch = (canvas.room + 3) / across
    return [
        (canvas.left + pitch * (i % across), top + _TILE_HEIGHT * (i // across), pitch - 3)
        for i in range(n)
    ]


def _write(canvas: Canvas, left: float, top: float, width: float, name: str, value: str) -> None:
    canvas.label(left + width / 2, top + (10.5 if value else 17.5), name, width - 4, INK)
    canvas.text(left + width / 2, top + 25, value, room=width - 3, bold=value != "0")


def _draw_stripes(
    canvas: Canvas, top: float, values: list[float], units: range, height: float
) -> float:
    """A stripe for each of the units, blank for those not yet reached. Returns the bottom edge."""
    if part := values[units.start : units.stop]:
        # Of the units that share a stripe, the strongest shows.
        each = math.ceil(len(units) / _MOST_STRIPES)
        shared = np.pad(part, (0, len(units) - len(part) + -len(units) % each)).reshape(-1, each)
        stripes = shared[np.arange(len(shared)), np.abs(shared).argmax(axis=1)]
        image = heat(stripes[np.newaxis], largest(values, 1e-300))
        canvas.image(canvas.left, top, canvas.room, height, image)
    canvas.shape(box(canvas.left, top, canvas.room, height, 2), style.CARD, style.BORDER)
    return top + height


def _draw_parts(
    canvas: Canvas, scene: Scene, stage: Stage, top: float, units: range, chosen: int | None
) -> range | None:
    """Divide stripes into runs to press. Returns the run that holds the chosen unit, if any."""
    sizes = (m * 10**power for power in counting(1) for m in (1, 2, 5))
    size = next(size for size in sizes if size * _MOST_PARTS >= len(units))
    starts = list(units[::size])
    if len(starts) > 1 and units.stop - starts[-1] < len(units) / 12:
        starts.pop()  # too narrow to press, so it joins the run before
    opened, pitch = None, canvas.room / len(units)
    for start, stop in zip(starts, [*starts[1:], units.stop], strict=True):
        left, width = canvas.left + pitch * (start - units.start), pitch * (stop - start)
        outline, is_open = box(left, top, width, _STRIP, 3), chosen in range(start, stop)
        if scene.press:
            label = f"Neurons {start + 1:,} to {stop:,} of layer {stage.index + 1}"
            name = f"units-{stage.index}-{start}-{stop}"
            button(canvas, outline, name, label, scene.press((stage.index, start)), is_open)
        if is_open:
            opened, y = range(start, stop), top + _STRIP
            funnel = [(left, y), (left + width, y), (canvas.right, y + 11), (canvas.left, y + 11)]
            canvas.shape(polyline(funnel) + "z", style.fill(style.FOCUS, 0.2))
    return opened
