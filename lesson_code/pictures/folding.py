"""A stack of layers beside the one layer that equals it, if there is one."""

import numpy as np

from lesson_code import Layer, Network, collapse, identity

from . import style
from .canvas import LEFT, LINE, RIGHT, Canvas, Picture
from .grids import CAPTION, CELL_HEIGHT, Grid, shown_indices
from .notation import count, listed, of_layer, vector
from .shapes import box, line
from .style import INK, MUTED
from .values import as_network, name_of

_MOST_COLUMNS, _MOST_ROWS, _MOST_LAYERS = 4, 6, 5
_BIAS_GAP = 5
_MIDDLE = 34
_JOINT = 34


@np.errstate(all="ignore")
def draw_collapse(network: Network, *, title: str | None = None, zoom: float = 1.3) -> Picture:
    """Draw a network's layers beside the one equal layer, or show the activation in the way.

    >>> from lesson_code import identity, tiny_mlp
    >>> draw_collapse(tiny_mlp(identity))
    2 layers equal one layer. W′ has rows (0.59, 0.34), and b′ = (−0.14).
    >>> draw_collapse(tiny_mlp())
    2 layers do not fold into one: ReLU is in the way.
    """
    layers = as_network(network).layers
    widths = [min(layer.W.shape[1], _MOST_COLUMNS) + 1 for layer in layers]
    cell = min(38, (RIGHT - LEFT - _MIDDLE - 2 * _BIAS_GAP) / (max(widths) + widths[0]))
    stack_width = cell * max(widths) + _BIAS_GAP
    centre = LEFT + stack_width / 2

    canvas, top = Canvas(title), 2.0
    for i in shown_indices(len(layers), _MOST_LAYERS):
        if i is None:
            canvas.text(centre, top + 6, f"… {len(layers) - _MOST_LAYERS + 1} more layers …", MUTED)
            top += LINE + 4
            continue
        top = _draw_layer(canvas, layers[i], of_layer("", i), centre, top, cell)
        if i < len(layers) - 1:
            _draw_joint(canvas, layers[i], centre, top)
            top += _JOINT
    bottom = max(top, 110)

    edge, middle = LEFT + stack_width + 3, (bottom + CAPTION) / 2
    canvas.shape(f"M{edge:.1f} {CAPTION}q5 0 5 5V{bottom - 5:.1f}q0 5-5 5", style.BORDER)
    left = LEFT + stack_width + _MIDDLE
    centre = (left + RIGHT) / 2
    in_the_way = [layer.activation for layer in layers[:-1] if layer.activation is not identity]
    canvas.text(left - 13, middle, "≠" if in_the_way else "=", size=20)
    said = count(len(layers), "layer")
    if in_the_way:
        name = name_of(in_the_way[0])
        canvas.shape(box(left, middle - 38, RIGHT - left, 76, 8), style.CARD, style.DEAD)
        canvas.text(centre, middle - LINE, "one folded layer", bold=True)
        canvas.label(centre, middle + 3, name, RIGHT - left - 10, style.NEGATIVE, bold=True)
        canvas.text(centre, middle + 3 + LINE, "is in the way", MUTED)
        said += f" do not fold into one: {name} is in the way."
    else:
        one = collapse(as_network(network))
        height = CELL_HEIGHT * min(len(one.b), _MOST_ROWS)
        end = _draw_layer(canvas, one, "′", centre, middle - height / 2 - CAPTION, cell)
        canvas.text(centre, end + 11, "one layer", MUTED)
        rows = listed(one.W.tolist(), vector)
        said += f" equal one layer. W′ has rows {rows}, and b′ = {vector(one.b.tolist())}."
    return canvas.picture(bottom + 14, said, zoom)


def _draw_layer(
    canvas: Canvas, layer: Layer, mark: str, centre: float, top: float, cell: float
) -> float:
    """Draw W and b side by side. Returns the bottom edge."""
    rows = shown_indices(len(layer.b), _MOST_ROWS)
    weights = Grid("W" + mark, layer.W, rows, shown_indices(layer.W.shape[1], _MOST_COLUMNS))
    width = cell * len(weights.columns)
    left = centre - (width + _BIAS_GAP + cell) / 2
    weights.draw(canvas, left, top + CAPTION, cell)
    Grid("b" + mark, layer.b, rows).draw(canvas, left + width + _BIAS_GAP, top + CAPTION, cell)
    return top + CAPTION + weights.height


def _draw_joint(canvas: Canvas, layer: Layer, x: float, top: float) -> None:
    """What stands between a layer and the next."""
    y, blocks = top + _JOINT / 2, layer.activation is not identity
    chip = box(x - 44, y - 9, 88, 18, 9)
    canvas.shape(
        line(x, top + 2, x, y - 9) + line(x, y + 9, x, y + 16) + "m-3-3 3 3 3-3", style.AXIS
    )
    if blocks:
        canvas.shape(chip, style.fill(style.NEGATIVE, 0.16), style.pen(style.NEGATIVE, 1.3))
        canvas.label(x, y, name_of(layer.activation), 80, INK, bold=True)
    else:
        canvas.shape(chip, style.BORDER)
        canvas.text(x, y, "no activation", MUTED)
