"""A small network in full: a card for each neuron, with each connection ending at its weight."""

from lesson_code import identity

from . import style
from .canvas import LEFT, RIGHT, Canvas
from .notation import number, percent, unit
from .scene import Scene, Stage
from .shapes import box, circle, line, link
from .style import INK, MUTED
from .values import largest

_ROW = 14
_HEADING = 20
_GAP = 7
_RADIUS = 17
_INPUT_HEIGHT = 2 * _RADIUS + _ROW + 4
_WEIGHTS_WIDTH = 33
_CARD_WIDTH = 93
_BAND_GAP = 16
_TALLEST = 900

Point = tuple[float, float]


def _bands(scene: Scene) -> list[list[Stage]]:
    """Two layers fit across a phone, so a deeper network carries on underneath."""
    return [scene.stages[i : i + 2] for i in range(0, len(scene.stages), 2)]


def _rows(scene: Scene, stage: Stage, i: int) -> list[tuple[str, str]]:
    """What a card says beside its weights, as (symbol, value). The last row is its result."""
    z, h = (number(stage.z[i]), number(stage.h[i])) if i < len(stage.z) else ("?", "?")
    rows = [("b", number(stage.layer.b[i]))]
    if stage.is_last and scene.network.outputs:
        rows.insert(0, (scene.output_names[i], ""))
    if not scene.x:
        return [*rows, (stage.symbols[i], "dead" if i in stage.dead else "")]
    rows.append((unit("z", i), z))
    if i in stage.dead or i in stage.off:
        h = f"{h} {'dead' if i in stage.dead else 'off'}"
    if not (stage.is_last and scene.ends_in_softmax):
        return [*rows, (stage.symbols[i], h)]
    if stage.layer.activation is not identity:
        rows.append((stage.symbols[i], h))
    return [*rows, (unit("p", i), percent(scene.p[i]) if scene.p else "?")]


def _card_height(scene: Scene, stage: Stage) -> float:
    return max(stage.layer.W.shape[1] * _ROW + 6, len(_rows(scene, stage, 0)) * (_ROW + 1) + 5)


def _band_height(scene: Scene, band: list[Stage]) -> float:
    columns = [len(stage.symbols) * (_card_height(scene, stage) + _GAP) for stage in band]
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
        lefts = (86, RIGHT - _CARD_WIDTH) if len(band) == 2 else (170,)
        for stage, left in zip(band, lefts, strict=True):
            canvas.label(left + _CARD_WIDTH / 2, top + 8, stage.heading, _CARD_WIDTH + 4)
            height = _card_height(scene, stage)
            tops = _spread(len(stage.symbols), height, top, bottom)
            for i, y in enumerate(tops):
                _draw_weights(canvas, scene, stage, i, sources, (left, y), height)
                _draw_card(canvas, scene, stage, i, (left, y), height)
            sources = [(left + _CARD_WIDTH, y + height / 2) for y in tops]
        top = bottom + _BAND_GAP
    return top - _BAND_GAP


def _spread(n: int, height: float, top: float, bottom: float) -> list[float]:
    """The tops of n things, spaced evenly in a column under its heading."""
    slot = (bottom - top - _HEADING + _GAP) / n
    return [top + _HEADING + slot * i + (slot - _GAP - height) / 2 for i in range(n)]


def _draw_inputs(
    canvas: Canvas, scene: Scene, stage: Stage, top: float, bottom: float
) -> list[Point]:
    """The circles that feed a band. Returns the points that their connections leave from."""
    names, values, heading = scene.input_names, scene.x, "input"
    if stage.index:
        before = scene.stages[stage.index - 1]
        names, values, heading = before.symbols, before.h, f"layer {stage.index}"
    x, scale = 21 if stage.index + 1 < len(scene.stages) else 74, largest(values)
    canvas.text(x, top + 8, heading, MUTED)
    points = []
    for i, y in enumerate(_spread(len(names), _INPUT_HEIGHT, top, bottom)):
        middle = y + _INPUT_HEIGHT / 2 - 4
        value = values[i] if i < len(values) else 0
        canvas.shape(circle(x, middle, _RADIUS), style.glow(value, scale), style.BORDER)
        if scene.x:
            shown = number(value) if i < len(values) else "?"
            canvas.text(x, middle, shown, room=2 * _RADIUS - 3, bold=True)
        elif scene.network.inputs and not stage.index:
            canvas.text(x, middle, unit("x", i))
        if scene.x or (scene.network.inputs and not stage.index):
            canvas.label(x, middle + _RADIUS + 8, names[i], 42, INK)
        else:
            canvas.text(x, middle, names[i])
        points.append((x + _RADIUS, middle))
    return points


def _draw_weights(
    canvas: Canvas,
    scene: Scene,
    stage: Stage,
    i: int,
    sources: list[Point],
    corner: Point,
    height: float,
) -> None:
    """One neuron's connections. Those that carry nothing, or are out of focus, fade."""
    left, top = corner
    has_focus = any(other.focus is not None for other in scene.stages)
    scale = largest(stage.layer.W)
    for j, weight in enumerate(stage.layer.W[i].tolist()):
        y = top + 3 + (height - 6) * (j + 0.5) / len(sources)
        if has_focus:
            opacity = 1 if stage.focus == i else 0.16
        else:
            opacity = 0.7 if not scene.x or (i < len(stage.z) and stage.inputs[j]) else 0.2
        canvas.shape(link(*sources[j], left - 1, y), style.edge(weight, scale, opacity))
        x, colour = left + _WEIGHTS_WIDTH / 2 + 0.5, style.sign_colour(weight)
        canvas.text(x, y, number(weight), colour, room=_WEIGHTS_WIDTH - 3)


def _draw_card(
    canvas: Canvas, scene: Scene, stage: Stage, i: int, corner: Point, height: float
) -> None:
    left, top = corner
    start, end = left + _WEIGHTS_WIDTH, left + _CARD_WIDTH
    border = style.DEAD if i in stage.dead else style.BORDER
    outline = box(left, top, _CARD_WIDTH, height, 7)
    canvas.shape(outline, style.CARD, style.CHOSEN if stage.focus == i else border)
    canvas.shape(line(start, top + 5, start, top + height - 5), style.GRID)

    rows = _rows(scene, stage, i)
    first = top + height / 2 - (_ROW + 1) * (len(rows) - 1) / 2
    result = stage.h[i] if i < len(stage.h) else 0
    scale = largest(stage.h)
    if stage.is_last and scene.ends_in_softmax:
        result, scale = scene.p[i] if scene.p else 0, 1
    for row, (symbol, value) in enumerate(rows):
        y, is_result = first + (_ROW + 1) * row, row == len(rows) - 1
        is_lit = is_result and abs(result) > 0
        if is_lit:
            canvas.shape(box(start + 1, y - 7.5, end - start - 3, 15, 5), style.glow(result, scale))
        if row == 0 and stage.is_last and scene.network.outputs:
            canvas.label(start + 4, y, symbol, end - start - 8, INK, "start", bold=True)
            continue
        canvas.text(start + 4, y, symbol, INK if is_lit else MUTED, "start")
        if value:
            colour = MUTED if value == "?" or value.endswith("off") else INK
            canvas.text(end - 4, y, value, colour, "end", room=38, bold=is_lit)
