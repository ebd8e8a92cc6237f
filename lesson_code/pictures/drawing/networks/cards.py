"""A small network with every number showing: a card for each neuron, beside its weights."""

from lesson_code import identity

from .. import style
from ..canvas import Canvas
from ..notation import named, number, percent, unit
from ..outlines import box, circle, line, link
from ..style import INK, MUTED
from ..values import largest
from .scene import Scene, Stage

Point = tuple[float, float]

_HEADING, _GAP, _BAND_GAP = 34, 7, 16
_RADIUS = 18
_INPUT_HEIGHT = 2 * _RADIUS + 18
_CHIP = 35
_ROW, _LINE = 15, 16
_TALLEST = 900


def fits_cards(canvas: Canvas, scene: Scene) -> bool:
    """Whether the network is small enough to draw in full."""
    few = all(stage.W.size <= 36 for stage in scene.stages)
    return few and sum(_band_height(scene, band) for band in _bands(canvas, scene)) <= _TALLEST


def draw_cards(canvas: Canvas, scene: Scene) -> float:
    """Draw the network, and return the height used."""
    top, width = 0.0, _CHIP + (90 if canvas.is_wide else 68)
    for band in _bands(canvas, scene):
        bottom = top + _band_height(scene, band)
        if top:
            rule = top - _BAND_GAP / 2
            canvas.shape(line(canvas.left, rule, canvas.right, rule), style.GRID)
        margin = canvas.room * (0.03 if len(band) > 1 else 0.14) * (2 if canvas.is_wide else 0.5)
        first = canvas.left + 22 + margin
        pitch = (canvas.right - margin - first - _RADIUS) / len(band)
        sources = _draw_inputs(canvas, scene, band[0], first, top, bottom)
        for column, stage in enumerate(band, start=1):
            left = first + _RADIUS + pitch * column - width
            canvas.label(left + width / 2, top + 8, stage.heading, width + 4, INK, bold=True)
            canvas.text(left + _CHIP - 1, top + 23, "weights", MUTED, "end")
            neurons = "neuron" if len(stage.b) == 1 else "neurons"
            canvas.text(left + (_CHIP + width) / 2, top + 23, neurons, MUTED)
            height, ends = _card_height(scene, stage), []
            for i, y in enumerate(_spread(len(stage.b), height, top, bottom)):
                _draw_weights(canvas, scene, stage, i, sources, (left, y), height)
                ends.append(_draw_card(canvas, scene, stage, i, (left + _CHIP, y), left + width))
            sources = ends
        top = bottom + _BAND_GAP
    return top - _BAND_GAP


def _bands(canvas: Canvas, scene: Scene) -> list[list[Stage]]:
    """Two layers fit across a phone, so a deeper network carries on underneath."""
    across = 3 if canvas.is_wide else 2
    return [scene.stages[i : i + across] for i in range(0, len(scene.stages), across)]


def _band_height(scene: Scene, band: list[Stage]) -> float:
    columns = [len(stage.b) * (_card_height(scene, stage) + _GAP) for stage in band]
    return _HEADING + max(*columns, band[0].W.shape[1] * (_INPUT_HEIGHT + _GAP)) - _GAP


def _card_height(scene: Scene, stage: Stage) -> float:
    return max(stage.W.shape[1] * _ROW + 6, len(_rows(scene, stage, 0)) * _LINE + 5)


def _spread(n: int, height: float, top: float, bottom: float) -> list[float]:
    """The tops of n things, spaced evenly in a column under its heading."""
    slot = (bottom - top - _HEADING + _GAP) / n
    return [top + _HEADING + slot * i + (slot - _GAP - height) / 2 for i in range(n)]


def _rows(scene: Scene, stage: Stage, i: int) -> list[tuple[str, str]]:
    """What a card says beside its weights, as (symbol, value). The last row is its result."""
    z, h = (number(stage.z[i]), number(stage.h[i])) if i < len(stage.z) else ("?", "?")
    rows = [("b", number(stage.b[i]))]
    if stage.is_last and scene.has_classes:
        rows.insert(0, (scene.output_names[i], ""))
    if not scene.x:
        return [*rows, (stage.symbols[i], "dead" if i in stage.dead else "")]
    rows.append((unit("z", i), z))
    if i in stage.off:
        h += " dead" if i in stage.dead else " off"
    elif i in stage.dead and i < len(stage.h):
        h += " on"  # dead on the data, yet this input wakes it
    if not (stage.is_last and scene.ends_in_softmax):
        return [*rows, (stage.symbols[i], h)]
    if stage.activation is not identity:
        rows.append((stage.symbols[i], h))
    return [*rows, (unit("p", i), percent(scene.p[i]) if scene.p else "?")]


def _draw_inputs(
    canvas: Canvas, scene: Scene, stage: Stage, x: float, top: float, bottom: float
) -> list[Point]:
    """The circles that feed a band. Returns the points that their connections leave from."""
    names, values, heading = scene.input_names, scene.x, "input"
    symbols = named(None, len(names), "x")
    if stage.index:
        before = scene.stages[stage.index - 1]
        names = symbols = before.symbols
        values, heading = before.h, f"layer {stage.index}"
    scale = largest(values)
    canvas.text(x, top + 8, heading, bold=True)
    points: list[Point] = []
    for i, y in enumerate(_spread(len(names), _INPUT_HEIGHT, top, bottom)):
        middle = y + _INPUT_HEIGHT / 2 - 5
        value = values[i] if i < len(values) else 0
        canvas.shape(circle(x, middle, _RADIUS), style.glow(value, scale), style.BORDER)
        inside = number(value) if i < len(values) else "?" if scene.x else symbols[i]
        canvas.text(x, middle, inside, room=2 * _RADIUS - 3, bold=bool(scene.x))
        if inside != names[i]:
            canvas.label(x, middle + _RADIUS + 9, names[i], 2 * x - 4, INK)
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
    scale = largest(stage.W)
    for j, weight in enumerate(stage.W[i].tolist()):
        y = top + 3 + (height - 6) * (j + 0.5) / len(sources)
        if scene.focus:
            opacity = 1 if scene.focus == (stage.index, i) else 0.13
        else:
            opacity = 0.6 if not scene.x or (i < len(stage.z) and stage.inputs[j]) else 0.16
        canvas.shape(link(*sources[j], left, y), style.edge(weight, scale, opacity))
        chip = box(left, y - 7, _CHIP - 1, 14, 4)
        canvas.shape(chip, style.glow(weight, scale, 0.3 if opacity > 0.5 else 0.12))
        canvas.text(left + _CHIP / 2 - 0.5, y, number(weight), room=_CHIP - 3)


def _draw_card(
    canvas: Canvas, scene: Scene, stage: Stage, i: int, corner: Point, end: float
) -> Point:
    """One neuron's numbers. Returns the point where its result leaves."""
    (start, top), height = corner, _card_height(scene, stage)
    scene.ring(canvas, stage, i, box(start + 1, top, end - start - 1, height, 7))
    rows = _rows(scene, stage, i)
    first = top + height / 2 - _LINE * (len(rows) - 1) / 2
    result, scale = stage.h[i] if i < len(stage.h) else 0, largest(stage.h)
    if stage.is_last and scene.ends_in_softmax:
        result, scale = scene.p[i] if scene.p else 0, 1
    for row, (symbol, value) in enumerate(rows):
        y = first + _LINE * row
        is_lit = row == len(rows) - 1 and abs(result) > 0
        if is_lit:
            canvas.shape(box(start + 3, y - 7.8, end - start - 5, 16, 5), style.glow(result, scale))
        if row == 0 and stage.is_last and scene.has_classes:
            canvas.label(start + 6, y, symbol, end - start - 10, INK, "start", bold=True)
            continue
        canvas.text(start + 6, y, symbol, INK if is_lit else MUTED, "start")
        colour = MUTED if value == "?" or value.endswith("off") else INK
        canvas.text(end - 4.5, y, value, colour, "end", room=end - start - 26, bold=is_lit)
    return end, y
