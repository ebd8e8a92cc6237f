"""A layer as a matrix product."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, identity

from .arithmetic import activated, draw_panel, panel_height, weighted_sum
from .canvas import LEFT, RIGHT, WIDTH, Canvas, Picture
from .grids import CAPTION, Grid, shown_indices
from .notation import listed, unit, vector
from .style import MUTED
from .values import as_index, as_network, as_vector, name_of

_SIGN = 15
_MOST_ON_ONE_LINE = 4


@np.errstate(all="ignore")
def draw_matrix(
    layer: Layer,
    x: ArrayLike,
    row: int | None = None,
    *,
    title: str | None = None,
    zoom: float = 1.3,
) -> Picture:
    """Draw W x + b = z → h. Choosing a `row`, from 0, lights that neuron and writes its sum.

    >>> from lesson_code import Layer, relu
    >>> picture = draw_matrix(Layer([[1, 2], [3, -4]], [0, 1], relu), [1, 2], row=1)
    >>> print(picture.text.replace(". ", ".\\n"))
    W has rows (1, 2), (3, −4).
    x = (1, 2), b = (0, 1), z = (5, −4), h = (5, 0).
    z₂ = 3×1 − 4×2 + 1 = −4.
    h₂ = ReLU(−4) = 0.
    """
    if not isinstance(layer, Layer):
        raise TypeError("The matrix view shows one Layer, such as network.layers[0].")
    given = as_vector(x, "x")
    ((z, h),) = as_network(layer).trace(given)
    outputs, inputs = layer.W.shape
    if row is not None:
        row = as_index(row, outputs, "row")
    rows, columns = shown_indices(outputs, 8, row), shown_indices(inputs, 7)
    terms = [
        ("", Grid("W", layer.W, rows, columns)),
        ("×", Grid("x", given, columns)),
        ("+", Grid("b", layer.b, rows)),
        ("=", Grid("z", z, rows)),
        ("→", Grid("h", h, rows)),
    ]
    lines = [terms] if inputs <= _MOST_ON_ONE_LINE else [terms[:3], terms[3:]]
    cells = sum(len(grid.columns) for _, grid in lines[0])
    cell = min(40, (RIGHT - LEFT - _SIGN * (len(lines[0]) - 1)) / cells)

    canvas, top = Canvas(title), 2.0
    for line in lines:
        tallest = max(grid.height for _, grid in line)
        middle = top + CAPTION + tallest / 2
        width = sum(cell * len(grid.columns) + _SIGN * bool(sign) for sign, grid in line)
        left = (WIDTH - width) / 2
        for sign, grid in line:
            if sign:
                canvas.text(left + _SIGN / 2, middle, sign, MUTED, size=13)
                left += _SIGN
            lit = () if row is None else columns if grid.caption == "x" else (row,)
            grid.draw(canvas, left, middle - grid.height / 2, cell, lit)
            shape = "×".join(map(str, grid.values.shape))
            width = cell * len(grid.columns)
            canvas.text(left + width / 2, middle + grid.height / 2 + 9, f"({shape})", MUTED)
            left += width
        top += CAPTION + tallest + 22

    f = layer.activation
    if row is None:
        rule = "h = z, as there is no activation" if f is identity else f"h = {name_of(f)}(z)"
        working = [["z = W x + b"], [rule]]
    else:
        w, b = layer.W[row].tolist(), layer.b[row]
        working = [
            weighted_sum(unit("z", row), w, given.tolist(), b, z[row]),
            activated(unit("h", row), f, z[row], h[row]),
        ]
    height = panel_height(inputs)
    vectors = ", ".join(f"{grid.caption} = {vector(grid.values.tolist())}" for _, grid in terms[1:])
    said = f"W has rows {listed(layer.W.tolist(), vector)}. {vectors}. "
    said += draw_panel(canvas, top, height, working)
    return canvas.picture(top + height + 2, said, zoom)
