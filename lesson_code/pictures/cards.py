"""One neuron of a network: a chip for each weight, beside a card of its numbers."""

from lesson_code import identity

from . import style
from .canvas import Canvas
from .notation import number, percent, unit
from .scene import Scene, Stage
from .shapes import box, link
from .style import INK, MUTED
from .values import largest

WEIGHTS_WIDTH = 33
CARD_WIDTH = 95
_ROW = 14
_LINE = 15

Point = tuple[float, float]


def _rows(scene: Scene, stage: Stage, i: int) -> list[tuple[str, str]]:
    """What a card says beside its weights, as (symbol, value). The last row is its result."""
    z, h = (number(stage.z[i]), number(stage.h[i])) if i < len(stage.z) else ("?", "?")
    rows = [("b", number(stage.layer.b[i]))]
    if stage.is_last and scene.network.outputs:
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
    if stage.layer.activation is not identity:
        rows.append((stage.symbols[i], h))
    return [*rows, (unit("p", i), percent(scene.p[i]) if scene.p else "?")]


def card_height(scene: Scene, stage: Stage) -> float:
    """The height of each of a layer's cards."""
    return max(stage.layer.W.shape[1] * _ROW + 6, len(_rows(scene, stage, 0)) * _LINE + 5)


def draw_card(
    canvas: Canvas, scene: Scene, stage: Stage, i: int, sources: list[Point], corner: Point
) -> Point:
    """Draw neuron i, wired to its sources. Returns the point where its result leaves."""
    height = card_height(scene, stage)
    _draw_weights(canvas, scene, stage, i, sources, corner, height)
    return _draw_numbers(canvas, scene, stage, i, corner, height)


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
            opacity = 1 if stage.focus == i else 0.13
        else:
            opacity = 0.6 if not scene.x or (i < len(stage.z) and stage.inputs[j]) else 0.16
        canvas.shape(link(*sources[j], left, y), style.edge(weight, scale, opacity))
        chip = box(left, y - 6.5, WEIGHTS_WIDTH - 1, 13, 4)
        canvas.shape(chip, style.glow(weight, scale, 0.3 if opacity > 0.5 else 0.12))
        canvas.text(left + WEIGHTS_WIDTH / 2 - 0.5, y, number(weight), room=WEIGHTS_WIDTH - 3)


def _draw_numbers(
    canvas: Canvas, scene: Scene, stage: Stage, i: int, corner: Point, height: float
) -> Point:
    left, top = corner
    start, end = left + WEIGHTS_WIDTH, left + CARD_WIDTH
    border = style.DEAD if i in stage.dead else style.BORDER
    outline = box(start + 1, top, end - start - 1, height, 7)
    canvas.shape(outline, style.CHOSEN if scene.is_chosen(stage, i) else border)

    rows = _rows(scene, stage, i)
    first = top + height / 2 - _LINE * (len(rows) - 1) / 2
    result = stage.h[i] if i < len(stage.h) else 0
    scale = largest(stage.h)
    if stage.is_last and scene.ends_in_softmax:
        result, scale = scene.p[i] if scene.p else 0, 1
    for row, (symbol, value) in enumerate(rows):
        y, is_result = first + _LINE * row, row == len(rows) - 1
        is_lit = is_result and abs(result) > 0
        if is_lit:
            canvas.shape(box(start + 3, y - 7.3, end - start - 5, 15, 5), style.glow(result, scale))
        if row == 0 and stage.is_last and scene.network.outputs:
            canvas.label(start + 6, y, symbol, end - start - 10, INK, "start", bold=True)
            continue
        canvas.text(start + 6, y, symbol, INK if is_lit else MUTED, "start")
        colour = MUTED if value == "?" or value.endswith("off") else INK
        canvas.text(end - 4.5, y, value, colour, "end", room=38, bold=is_lit)
    return end, y
