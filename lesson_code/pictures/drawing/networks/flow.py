"""A network as a signal flowing from left to right. A neuron shows its weights when chosen."""

from typing import NamedTuple

from lesson_code import identity

from .. import style
from ..canvas import Canvas
from ..cues import PILL_WIDTH, pill, scrubber
from ..notation import number, percent
from ..outlines import box, circle, link
from ..style import BODY, INK, MUTED, TEXT
from ..values import largest
from .scene import Scene, Stage

_MOST_UNITS = 12
_LEAST_GAP = 80
_HEADING = 24
_RADIUS = 20
_ROOMY, _CLOSE = 59, 27
_DRAG_RATE = 0.01


class Column(NamedTuple):
    """Where a layer's units are. With room, they are circles; without, they are slim."""

    x: float
    ys: list[float]
    is_roomy: bool
    reach: float


def fits_flow(canvas: Canvas, scene: Scene) -> bool:
    """Whether every unit can have a place of its own."""
    first, last = _ends(canvas, scene)
    few = all(max(stage.W.shape) <= _MOST_UNITS for stage in scene.stages)
    return few and (last - first) / len(scene.stages) >= _LEAST_GAP


def draw_flow(canvas: Canvas, scene: Scene) -> float:
    """Draw the network, and return the height used."""
    sizes = [len(scene.input_names), *(len(stage.b) for stage in scene.stages)]
    height = max(min(max(*sizes, 2.6), 4) * _ROOMY, max(sizes) * _CLOSE)
    first, last = _ends(canvas, scene)
    columns = []
    for k, size in enumerate(sizes):
        pitch = min(height / size, 84)
        ys = [_HEADING + height / 2 + pitch * (i - (size - 1) / 2) for i in range(size)]
        x, is_roomy = first + (last - first) * k / len(scene.stages), pitch >= _ROOMY
        ys = [y + 6 * is_roomy for y in ys]
        columns.append(Column(x, ys, is_roomy, _RADIUS if is_roomy and k else PILL_WIDTH / 2))

    for stage in scene.stages:
        _draw_wires(canvas, scene, stage, *columns[stage.index : stage.index + 2])
    canvas.layer()
    _draw_inputs(canvas, scene, columns[0])
    room = (last - first) / len(scene.stages) - 6
    for stage, column in zip(scene.stages, columns[1:], strict=True):
        is_logits = stage.is_last and scene.ends_in_softmax and stage.activation is identity
        heading = "logits" if is_logits else stage.heading
        width = min(room, 2 * (canvas.right - column.x), 60 if is_logits else room)
        canvas.label(column.x, 8, heading, width, MUTED)
        _draw_units(canvas, scene, stage, column)
    if scene.has_classes or scene.ends_in_softmax:
        _draw_answers(canvas, scene, columns[-1])
    if scene.focus:
        _draw_weights(canvas, scene, *columns[scene.focus[0] : scene.focus[0] + 2])
    return _HEADING + height + 2


def _answers_width(canvas: Canvas) -> float:
    """The room for the classes and their bars, on the right."""
    return max(78, canvas.width * 0.235)


def _ends(canvas: Canvas, scene: Scene) -> tuple[float, float]:
    """The middles of the first column and the last."""
    margin = canvas.width * 0.06 * canvas.is_wide
    names = _names_width(canvas, scene)
    right = _answers_width(canvas) if scene.has_classes or scene.ends_in_softmax else margin + 8
    return canvas.left + (names or margin) + PILL_WIDTH / 2 + 1, canvas.right - right - 28


def _names_width(canvas: Canvas, scene: Scene) -> float:
    """Many inputs leave no room above each for its name, which goes on the left."""
    return canvas.width * 0.15 if len(scene.input_names) > 4 else 0


def _draw_wires(canvas: Canvas, scene: Scene, stage: Stage, start: Column, end: Column) -> None:
    """A line for each weight, as strong as the signal that it carries."""
    scale = largest(stage.W)
    signals = stage.W * stage.inputs if scene.x else stage.W
    strongest, carrying = largest(signals, 1e-300), []
    for i, (weights, carried) in enumerate(zip(stage.W.tolist(), signals.tolist(), strict=True)):
        is_chosen = scene.focus == (stage.index, i)
        for weight, signal, y in zip(weights, carried, start.ys, strict=True):
            share = style.strength(signal, strongest) if i < len(stage.z) or not scene.x else 0
            opacity = 0.14 if share == 0 else 0.4 if share < 0.4 else 0.8
            if scene.focus:
                opacity = 0.9 if is_chosen else 0.1
            wire = link(start.x + start.reach, y, end.x - end.reach, end.ys[i])
            canvas.shape(wire, style.edge(weight, scale, opacity))
            if scene.x and (is_chosen and signal if scene.focus else share >= 0.4):
                carrying.append((wire, weight))
    for wire, weight in carrying:
        canvas.shape(wire, style.beads(weight))


def _draw_weights(canvas: Canvas, scene: Scene, start: Column, end: Column) -> None:
    """The chosen neuron's weights, each on its line."""
    assert scene.focus
    layer, i = scene.focus
    left, right = start.x + start.reach, end.x - end.reach
    canvas.layer()
    for weight, y in zip(scene.stages[layer].W[i].tolist(), start.ys, strict=True):
        x, y = left + max((right - left) * 0.3, 22), y + (end.ys[i] - y) * 0.21
        colour = style.sign_colour(weight)
        canvas.shape(box(x - 20, y - 9, 40, 18, 6), style.fill(style.PAPER), style.pen(colour))
        canvas.text(x, y, number(weight), colour, room=34, bold=True)


def _draw_inputs(canvas: Canvas, scene: Scene, column: Column) -> None:
    x, scale, beside = column.x, largest(scene.x), _names_width(canvas, scene)
    canvas.text(x, 8, "inputs", MUTED)
    for i, (name, y) in enumerate(zip(scene.input_names, column.ys, strict=True)):
        value = scene.x[i] if scene.x else 0
        outline = pill(x, y) if not beside else box(x - 28, y - 12, 56, 24, 12)
        canvas.shape(outline, style.glow(value, scale, 0.36))
        canvas.text(x, y, number(value) if scene.x else "", room=32, size=BODY, bold=True)
        if beside:
            canvas.label(x - 33, y, name, beside - 4, INK, "end")
        else:
            canvas.label(x, y - 23 * bool(scene.x), name, min(2 * x - 4, 130), INK, halo=True)
        if scene.input_controls:
            label = f"Input {name}, {number(value)}"
            scrubber(canvas, x, y, f"x-{i}", label, scene.input_controls[i], _DRAG_RATE)
        else:
            canvas.shape(outline, style.BORDER)


def _draw_units(canvas: Canvas, scene: Scene, stage: Stage, column: Column) -> None:
    x, scale = column.x, largest(stage.h)
    is_named = stage.is_last and (scene.has_classes or scene.ends_in_softmax)
    for i, y in enumerate(column.ys):
        value = stage.h[i] if i < len(stage.h) else 0
        outline = circle(x, y, _RADIUS) if column.is_roomy else box(x - 28, y - 12, 56, 24, 12)
        canvas.shape(outline, style.glow(value, scale))
        scene.ring(canvas, stage, i, outline)
        shown = number(value) if i < len(stage.h) else "?" if scene.x else ""
        if i in stage.dead and not value:
            shown = "dead"
        colour, symbol = MUTED if i in stage.off else INK, "" if is_named else stage.symbols[i]
        size = BODY if len(shown) < 4 else TEXT
        if not shown or not symbol:
            canvas.text(x, y, shown or symbol, colour, room=30, size=size, bold=bool(value))
        elif column.is_roomy:
            canvas.text(x, y - _RADIUS - 9, symbol, MUTED, halo=True)
            canvas.text(x, y, shown, colour, room=30, size=size, bold=bool(value))
        else:
            canvas.text(x - 24, y, symbol, INK, "start", room=17)
            canvas.text(x + 24, y, shown, colour, "end", room=29, bold=bool(value))


def _draw_answers(canvas: Canvas, scene: Scene, column: Column) -> None:
    """Each output's name, with a bar for its probability."""
    left = column.x + column.reach + 8
    width = canvas.right - left
    if scene.ends_in_softmax:
        canvas.text(canvas.right, 8, "probability", MUTED, "end", room=width - 6)
    for k, (name, y) in enumerate(zip(scene.output_names, column.ys, strict=True)):
        if not scene.p:
            canvas.label(left, y, name, width, INK, "start")
            continue
        wins, share = k in scene.winners, scene.p[k]
        if column.is_roomy:
            canvas.label(left, y - 16, name, width, INK, "start", size=BODY, bold=wins)
            canvas.text(left, y + 17, percent(share), INK if wins else MUTED, "start", bold=wins)
            top, thickness = y - 5, 11
        else:
            canvas.label(left, y - 4, name, width - 46, INK, "start", bold=wins)
            canvas.text(canvas.right, y - 4, percent(share), INK, "end", room=42, bold=wins)
            top, thickness = y + 5, 5
        canvas.shape(box(left, top, width, thickness, 4), style.fill(INK, 0.08))
        if share > 0:
            bar = box(left, top, width * share, thickness, 4)
            canvas.shape(bar, style.fill(style.POSITIVE, 1 if wins else 0.55))
