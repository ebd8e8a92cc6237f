"""One neuron: its inputs, its weights, the sum and the activation."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Activation, as_activation, identity, neuron
from lesson_code.activation import Formula

from . import style
from .arithmetic import activated, draw_panel, panel_height, weighted_sum
from .canvas import Canvas, Picture
from .grids import shown_indices
from .notation import number, unit, vector
from .plot import Axis, Plot, extent
from .shapes import arrow, box, circle, line, link
from .style import INK, MUTED
from .values import as_vector, largest, name_of

_ROW = 48
_INPUT, _WEIGHT, _SUM, _CURVE, _OUTPUT = 36, 92, 165, 232, 298


@np.errstate(all="ignore")
def draw_neuron(
    x: ArrayLike,
    w: ArrayLike,
    b: float,
    activation: Formula = identity,
    *,
    title: str | None = None,
    zoom: float = 1.3,
) -> Picture:
    """Draw one neuron at work, with its arithmetic underneath.

    >>> from lesson_code import relu
    >>> draw_neuron([2, 1], [0.5, -0.3], 0.1, relu)
    A neuron with x = (2, 1). z = 0.5×2 − 0.3×1 + 0.1 = 0.8. h = ReLU(0.8) = 0.8.
    """
    inputs, weights = as_vector(x, "x").tolist(), as_vector(w, "w").tolist()
    f, z = as_activation(activation), neuron(inputs, weights, b)
    h, b = f(z), np.asarray(b).item()
    rows = shown_indices(len(inputs), 6)
    canvas = Canvas(title)
    bottom = 20 + _ROW * max(len(rows), 2.5)
    middle = (bottom + 20) / 2
    for left, heading in [(_INPUT, "inputs"), (_WEIGHT, "weights"), (_SUM, "sum")]:
        canvas.text(left, 8, heading, MUTED)
    canvas.text(_CURVE, 8, "activation", MUTED)
    canvas.text(_OUTPUT, 8, "output", MUTED)

    for row, i in enumerate(rows):
        y = middle + _ROW * (row - (len(rows) - 1) / 2)
        if i is None:
            canvas.text(_INPUT, y, "⋮", MUTED)
            continue
        canvas.text(_INPUT - 20, y, unit("x", i), MUTED, "end", room=15)
        _draw_value(canvas, _INPUT, y, 17, inputs[i], largest(inputs))
        wire = line(_INPUT + 18, y, _WEIGHT - 20, y) + link(_WEIGHT + 20, y, _SUM - 22, middle)
        canvas.shape(wire, style.edge(weights[i], largest(weights), 0.85))
        canvas.shape(box(_WEIGHT - 20, y - 10, 40, 20, 6), style.CARD, style.BORDER)
        canvas.text(_WEIGHT, y, number(weights[i]), style.sign_colour(weights[i]), room=36)
        canvas.text(_WEIGHT, y - 19, unit("w", i), MUTED)

    canvas.shape(box(_SUM - 26, middle - 58, 52, 20, 6), style.CARD, style.BORDER)
    canvas.text(_SUM, middle - 48, f"b = {number(b)}", style.sign_colour(b), room=48)
    canvas.shape(line(_SUM, middle - 37, _SUM, middle - 22), style.edge(b, largest(b), 0.85))
    _draw_value(canvas, _SUM, middle, 21, z, 3)
    _draw_curve(canvas, middle, f, z, h)
    _draw_value(canvas, _OUTPUT, middle, 19, h, 3)
    canvas.shape(arrow(_SUM + 24, _CURVE - 30, middle), style.AXIS)
    canvas.shape(arrow(_CURVE + 30, _OUTPUT - 22, middle), style.AXIS)
    canvas.text(_SUM, middle + 37, "z")
    canvas.text(_OUTPUT, middle + 37, "h")

    height = panel_height(len(inputs))
    working = [weighted_sum("z", weights, inputs, b, z), activated("h", f, z, h)]
    said = draw_panel(canvas, bottom, height, working)
    return canvas.picture(bottom + height + 2, f"A neuron with x = {vector(inputs)}. {said}", zoom)


def _draw_value(canvas: Canvas, x: float, y: float, r: float, value: float, scale: float) -> None:
    canvas.shape(circle(x, y, r), style.glow(value, scale), style.BORDER)
    canvas.text(x, y, number(value), room=2 * r - 4, bold=True)


def _draw_curve(canvas: Canvas, middle: float, activation: Activation, z: float, h: float) -> None:
    """The activation in miniature, with a dot where this neuron is on it."""
    zs = np.linspace(*extent([-3, 3, z, -z]), 41)
    hs = activation(zs)
    across = Axis(zs[0], zs[-1], _CURVE - 21, _CURVE + 21)
    plot = Plot(canvas, across, Axis(*extent([hs, -hs]), middle + 21, middle - 21))
    canvas.shape(box(_CURVE - 27, middle - 27, 54, 54, 8), style.CARD, style.BORDER)
    canvas.shape(line(_CURVE - 21, middle, _CURVE + 21, middle), style.BORDER)
    canvas.shape(line(_CURVE, middle - 21, _CURVE, middle + 21), style.BORDER)
    plot.curve(zs, hs, style.pen(style.POSITIVE, 1.8))
    plot.dot(z, h, style.FOCUS)
    name = "none" if activation is identity else name_of(activation)
    canvas.label(_CURVE, middle + 37, name, 90, INK)
