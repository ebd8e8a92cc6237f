"""A small network in full: a card for each neuron, with each connection ending at its weight."""

from . import style
from .canvas import LEFT, RIGHT, WIDTH, Canvas
from .cards import CARD_WIDTH, WEIGHTS_WIDTH, Point, card_height, draw_card
from .notation import named, number
from .scene import Scene, Stage
from .shapes import circle, line
from .style import INK, MUTED
from .values import largest

_HEADING = 32
_GAP = 7
_RADIUS = 17
_INPUT_HEIGHT = 2 * _RADIUS + 18
_BAND_GAP = 16
_TALLEST = 900


def _bands(scene: Scene) -> list[list[Stage]]:
    """Two layers fit across a phone, so a deeper network carries on underneath."""
    return [scene.stages[i : i + 2] for i in range(0, len(scene.stages), 2)]


def _band_height(scene: Scene, band: list[Stage]) -> float:
    columns = [len(stage.symbols) * (card_height(scene, stage) + _GAP) for stage in band]
    return _HEADING + max(*columns, band[0].layer.W.shape[1] * (_INPUT_HEIGHT + _GAP)) - _GAP


def fits_wiring(scene: Scene) -> bool:
    """Whether the network is small enough to draw in full."""
    few = all(stage.layer.W.size <= 36 for stage in scene.stages)
    return few and sum(_band_height(scene, band) for band in _bands(scene)) <= _TALLEST


def draw_wiring(canvas: Canvas, scene: Scene) -> float:
    """Draw the network, and return the height used."""
    top = 0.0
    for band in _bands(scene):
        bottom = top + _band_height(scene, band)
        if top:
            canvas.shape(line(LEFT, top - _BAND_GAP / 2, RIGHT, top - _BAND_GAP / 2), style.GRID)
        sources = _draw_inputs(canvas, scene, band[0], top, bottom)
        lefts = (84, RIGHT - CARD_WIDTH) if len(band) == 2 else (170,)
        for stage, left in zip(band, lefts, strict=True):
            _draw_headings(canvas, stage, left, top)
            tops = _spread(len(stage.symbols), card_height(scene, stage), top, bottom)
            sources = [
                draw_card(canvas, scene, stage, i, sources, (left, y)) for i, y in enumerate(tops)
            ]
        top = bottom + _BAND_GAP
    return top - _BAND_GAP


def _draw_headings(canvas: Canvas, stage: Stage, left: float, top: float) -> None:
    room = 2 * min(55, WIDTH - left - CARD_WIDTH / 2)
    canvas.label(left + CARD_WIDTH / 2, top + 8, stage.heading, room, INK, bold=True)
    canvas.text(left + WEIGHTS_WIDTH - 1, top + 22, "weights", MUTED, "end")
    neurons = "neuron" if len(stage.symbols) == 1 else "neurons"
    canvas.text(left + (WEIGHTS_WIDTH + CARD_WIDTH) / 2, top + 22, neurons, MUTED)


def _spread(n: int, height: float, top: float, bottom: float) -> list[float]:
    """The tops of n things, spaced evenly in a column under its heading."""
    slot = (bottom - top - _HEADING + _GAP) / n
    return [top + _HEADING + slot * i + (slot - _GAP - height) / 2 for i in range(n)]


def _draw_inputs(
    canvas: Canvas, scene: Scene, stage: Stage, top: float, bottom: float
) -> list[Point]:
    """The circles that feed a band. Returns the points that their connections leave from."""
    names, values, heading = scene.input_names, scene.x, "input"
    symbols = named(None, len(names), "x")
    if stage.index:
        before = scene.stages[stage.index - 1]
        names = symbols = before.symbols
        values, heading = before.h, f"layer {stage.index}"
    x, scale = 21 if stage.index + 1 < len(scene.stages) else 74, largest(values)
    canvas.text(x, top + 8, heading, bold=True)
    points: list[Point] = []
    for i, y in enumerate(_spread(len(names), _INPUT_HEIGHT, top, bottom)):
        middle = y + _INPUT_HEIGHT / 2 - 4
        value = values[i] if i < len(values) else 0
        canvas.shape(circle(x, middle, _RADIUS), style.glow(value, scale), style.BORDER)
        inside = number(value) if i < len(values) else "?" if scene.x else symbols[i]
        canvas.text(x, middle, inside, room=2 * _RADIUS - 3, bold=bool(scene.x))
        if inside != names[i]:
            canvas.label(x, middle + _RADIUS + 8, names[i], 42, INK)
        points.append((x + _RADIUS, middle))
    return points
