"""One neuron: its inputs, its weights, the sum and the activation."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Activation, Layer, Network, as_activation, clean_trace, identity, neuron
from lesson_code.activations import Formula

from .drawing import style
from .drawing.arithmetic import activated, draw_panel, panel_height, spoken, weighted_sum
from .drawing.canvas import Canvas
from .drawing.cues import PILL_WIDTH, pill, scrubber
from .drawing.grids import shown_indices
from .drawing.notation import number, unit, vector
from .drawing.outlines import arrow, box, circle, line, link
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot, extent
from .drawing.style import BODY, INK, MUTED
from .drawing.values import Handles, as_handles, as_vector, control_names, largest, name_of

_HALF = PILL_WIDTH / 2
_HEADINGS = ("inputs", "weights", "sum", "activation", "output")
# Where each heading's column stands, as a share of the width.
_NARROW, _WIDE = (0.104, 0.325, 0.535, 0.735, 0.925), (0.07, 0.26, 0.49, 0.71, 0.93)


@np.errstate(all="ignore")
def draw_neuron(
    x: ArrayLike,
    w: ArrayLike,
    b: float,
    activation: Formula = identity,
    *,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw one neuron at work, with its arithmetic underneath.

    `handles` may name the controls for `"x"`, `"w"` and `"b"`, so that they can be dragged.

    >>> from lesson_code import relu
    >>> draw_neuron([2, 1], [0.5, -0.3], 0.1, relu)
    A neuron with x = (2, 1). z = 0.5×2 − 0.3×1 + 0.1 = 0.8. h = ReLU(0.8) = 0.8.
    """
    inputs, weights = as_vector(x, "x").tolist(), as_vector(w, "w").tolist()
    neuron(inputs, weights, b)  # for its checks, whose messages speak of one neuron
    f, b = as_activation(activation), np.asarray(b).item()
    z = clean_trace(Network([Layer([weights], [b])]), inputs)[0].z.item()
    h, controls = f(z), as_handles(handles, "x", "w", "b")
    x_controls, w_controls = (control_names(controls, part, len(inputs)) for part in "xw")
    working = [weighted_sum("z", weights, inputs, b, z), activated("h", f, z, h)]
    rows = shown_indices(len(inputs), 6)
    zs = np.linspace(*extent([-3, 3, z, -z]), 41)
    hs = f(zs)

    def draw(canvas: Canvas) -> float:
        columns = [canvas.width * share for share in (_WIDE if canvas.is_wide else _NARROW)]
        at_x, at_w, at_z, at_f, at_h = columns
        radius, half = (30, 56) if canvas.is_wide else (20, canvas.width * 0.082)
        pitch = 52 if len(rows) > 3 else 100 if canvas.is_wide and len(rows) < 3 else 72
        bottom = 24 + max(pitch * len(rows), 2 * radius + 120)
        middle = (bottom + 34) / 2
        for column, heading in zip(columns, _HEADINGS, strict=True):
            canvas.text(column, 8, heading, MUTED)
        for row, i in enumerate(rows):
            y = middle + pitch * (row - (len(rows) - 1) / 2)
            if i is None:
                canvas.text(at_x, y, "⋮", MUTED)
                continue
            wire = line(at_x + _HALF, y, at_w - _HALF, y)
            wire += link(at_w + _HALF, y, at_z - radius, middle)
            canvas.shape(wire, style.edge(weights[i], largest(weights), 0.85))
            _draw_number(canvas, at_x, y, unit("x", i), inputs[i], x_controls[i : i + 1], 0.05)
            _draw_number(canvas, at_w, y, unit("w", i), weights[i], w_controls[i : i + 1], 0.02)
        above = middle - radius - 38
        _draw_number(canvas, at_z, above, "b", b, [controls["b"]] if "b" in controls else [], 0.02)
        canvas.shape(line(at_z, above + 14, at_z, middle - radius), style.edge(b, largest(b), 0.85))
        for column, symbol, value in [(at_z, "z", z), (at_h, "h", h)]:
            canvas.shape(circle(column, middle, radius), style.glow(value, 3), style.BORDER)
            size = 18 if canvas.is_wide else BODY
            canvas.text(column, middle, number(value), room=2 * radius - 4, size=size, bold=True)
            canvas.text(column, middle + radius + 12, symbol, size=BODY)
        canvas.shape(arrow(at_z + radius + 3, at_f - half - 3, middle), style.AXIS)
        canvas.shape(arrow(at_f + half + 3, at_h - radius - 3, middle), style.AXIS)

        plot = _draw_axes(canvas, at_f, middle, half, f, extent(zs), extent([hs, -hs]))
        plot.curve(zs, hs, style.pen(style.POSITIVE, 2.2))
        plot.dot(z, h, style.FOCUS, 5.5)
        height = panel_height(canvas, len(inputs))
        draw_panel(canvas, bottom, height, working)
        return bottom + height + 2

    return Drawing(draw, f"A neuron with x = {vector(inputs)}. {spoken(working)}", title, zoom)


def _draw_number(
    canvas: Canvas, x: float, y: float, symbol: str, value: float, controls: list[str], rate: float
) -> None:
    """An input, a weight or the bias, under its symbol. It can be dragged if it has a control."""
    canvas.shape(pill(x, y), style.glow(value, 3, 0.36))
    canvas.text(x, y - 24, symbol, size=BODY)
    canvas.text(x, y, number(value), room=32 if controls else 48, size=BODY, bold=True)
    if controls:
        scrubber(canvas, x, y, symbol, f"{symbol}, {number(value)}", controls[0], rate)
    else:
        canvas.shape(pill(x, y), style.BORDER)


def _draw_axes(
    canvas: Canvas,
    x: float,
    y: float,
    half: float,
    activation: Activation,
    across: tuple[float, float],
    up: tuple[float, float],
) -> Plot:
    """A small square to show the activation in, with its name below."""
    arm = half - 6
    canvas.shape(box(x - half, y - half, 2 * half, 2 * half, 8), style.CARD, style.BORDER)
    canvas.shape(line(x - arm, y, x + arm, y) + line(x, y - arm, x, y + arm), style.BORDER)
    name = "none" if activation is identity else name_of(activation)
    canvas.label(x, y + half + 12, name, 2 * half + 36, INK)
    return Plot(canvas, Axis(*across, x - arm, x + arm), Axis(*up, y + arm, y - arm))
