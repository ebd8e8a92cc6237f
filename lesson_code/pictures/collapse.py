"""A stack of layers beside the one layer that equals it, if there is one."""

from lesson_code import Layer, Network, collapse, identity

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.grids import CAPTION, CELL_HEIGHT, Grid, shown_indices
from .drawing.notation import count, listed, of_layer, vector
from .drawing.outlines import box, line
from .drawing.picture import Drawing, Picture
from .drawing.style import INK, LINE, MUTED
from .drawing.values import as_network, name_of

_MOST_COLUMNS, _MOST_ROWS, _MOST_LAYERS = 4, 6, 5
_BIAS_GAP = 5
_JOINT = 34


def draw_collapse(network: Network, *, title: str | None = None, zoom: float = 1) -> Picture:
    """Draw a network's layers beside the one equal layer, or show the activation in the way.

    >>> from lesson_code import identity, tiny_mlp
    >>> draw_collapse(tiny_mlp(identity))
    2 layers equal one layer. W′ has rows (0.59, 0.34), and b′ = (−0.14).
    >>> draw_collapse(tiny_mlp())
    2 layers do not fold into one: ReLU is in the way.
    """
    layers = [Layer(layer.W, layer.b, layer.activation) for layer in as_network(network).layers]
    in_the_way = [name_of(a.activation) for a in layers[:-1] if a.activation is not identity]
    one = None if in_the_way else collapse(Network(layers))
    widths = [min(layer.W.shape[1], _MOST_COLUMNS) + 1 for layer in layers]

    def draw(canvas: Canvas) -> float:
        between = 70 if canvas.is_wide else 34
        cell = min(72, (canvas.room - between - 2 * _BIAS_GAP) / (max(widths) + widths[0]))
        edge = canvas.left + cell * max(widths) + _BIAS_GAP
        bottom = max(_draw_stack(canvas, layers, (canvas.left + edge) / 2, cell), 110)
        canvas.shape(f"M{edge + 3:.1f} {CAPTION}q5 0 5 5V{bottom - 5:.1f}q0 5-5 5", style.BORDER)
        left, middle = edge + between, (bottom + CAPTION) / 2
        centre, room = (left + canvas.right) / 2, canvas.right - left
        canvas.text(left - between / 2 + 4, middle, "=" if one else "≠", size=style.LARGE)
        if one:
            height = CELL_HEIGHT * min(len(one.b), _MOST_ROWS)
            end = _draw_layer(canvas, one, "′", centre, middle - height / 2 - CAPTION, cell)
            canvas.text(centre, end + 12, "one layer", MUTED)
        else:
            canvas.shape(box(left, middle - 40, room, 80, 8), style.CARD, style.DEAD)
            canvas.text(centre, middle - LINE - 2, "no folded layer:", room=room - 6)
            canvas.label(centre, middle, in_the_way[0], room - 10, style.NEGATIVE, bold=True)
            canvas.text(centre, middle + LINE + 2, "is in the way", room=room - 6)
        return bottom + 14

    if one:
        rows = listed(one.W.tolist(), vector)
        said = f"equal one layer. W′ has rows {rows}, and b′ = {vector(one.b.tolist())}."
    else:
        said = f"do not fold into one: {in_the_way[0]} is in the way."
    return Drawing(draw, f"{count(len(layers), 'layer')} {said}", title, zoom)


def _draw_stack(canvas: Canvas, layers: list[Layer], centre: float, cell: float) -> float:
    """The layers, one above the next. Returns the bottom edge."""
    top = 2.0
    for i in shown_indices(len(layers), _MOST_LAYERS):
        if i is None:
            canvas.text(centre, top + 6, f"… {len(layers) - _MOST_LAYERS + 1} more layers …", MUTED)
            top += LINE + 4
            continue
        top = _draw_layer(canvas, layers[i], of_layer("", i), centre, top, cell)
        if i < len(layers) - 1:
            _draw_joint(canvas, layers[i], centre, top)
            top += _JOINT
    return top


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
    chip = box(x - 47, y - 9, 94, 18, 9)
    canvas.shape(
        line(x, top + 2, x, y - 9) + line(x, y + 9, x, y + 16) + "m-3-3 3 3 3-3", style.AXIS
    )
    if blocks:
        canvas.shape(chip, style.fill(style.NEGATIVE, 0.16), style.pen(style.NEGATIVE, 1.3))
        canvas.label(x, y, name_of(layer.activation), 80, INK, bold=True)
    else:
        canvas.shape(chip, style.BORDER)
        canvas.text(x, y, "no activation", MUTED)
