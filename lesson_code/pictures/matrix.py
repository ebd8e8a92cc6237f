"""A layer as a matrix product."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, clean_trace, identity

from .drawing.arithmetic import activated, draw_panel, panel_height, spoken, weighted_sum
from .drawing.canvas import Canvas
from .drawing.cues import button
from .drawing.grids import CAPTION, Grid, shown_indices
from .drawing.notation import listed, unit, vector
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture
from .drawing.style import MUTED, TITLE
from .drawing.values import Handles, as_handles, as_index, as_network, as_vector, name_of

_LEAST_CELL = 29


@np.errstate(all="ignore")
def draw_matrix(
    layer: Layer,
    x: ArrayLike,
    row: int | None = None,
    *,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw W x + b = z → h. Choosing a `row`, from 0, lights that neuron and writes its sum.

    With `handles={"neuron": label}`, a press on a row sets that control to its number, from 1.

    >>> from lesson_code import clean_trace, Layer, relu
    >>> picture = draw_matrix(Layer([[1, 2], [3, -4]], [0, 1], relu), [1, 2], row=1)
    >>> print(picture.text.replace(". ", ".\\n"))
    W has rows (1, 2), (3, −4).
    x = (1, 2), b = (0, 1), z = (5, −4), h = (5, 0).
    z₂ = 3×1 − 4×2 + 1 = −4.
    h₂ = ReLU(−4) = 0.
    """
    if not isinstance(layer, Layer):
        raise TypeError("The matrix view shows one Layer, such as network.layers[0].")
    given, W, b, f = as_vector(x, "x"), layer.W.copy(), layer.b.copy(), layer.activation
    ((z, h),) = clean_trace(as_network(layer), given)
    outputs, inputs = W.shape
    control = as_handles(handles, "neuron").get("neuron")
    if row is None:
        rule = "h = z, as there is no activation" if f is identity else f"h = {name_of(f)}(z)"
        working = [["z = W x + b"], [rule]]
    else:
        row = as_index(row, outputs, "row")
        working = [
            weighted_sum(unit("z", row), W[row].tolist(), given.tolist(), b[row], z[row]),
            activated(unit("h", row), f, z[row], h[row]),
        ]
    rows, columns = shown_indices(outputs, 8, row), shown_indices(inputs, 7)
    vectors = {"x": given, "b": b, "z": z, "h": h}

    def draw(canvas: Canvas) -> float:
        pitch = 26 if len(rows) > 5 else 40 if canvas.is_wide else 34
        grids = [Grid("W", W, rows, columns, pitch)]
        grids += [
            Grid(k, v, columns if k == "x" else rows, (0,), pitch) for k, v in vectors.items()
        ]
        terms = list(zip(["", *"×+=→"], grids, strict=True))
        gap = max(15, canvas.width * 0.1 - 22)
        fits = (len(columns) + 4) * _LEAST_CELL + 4 * gap <= canvas.room
        lines, top = [terms] if fits else [terms[:3], terms[3:]], 2.0
        cells = sum(len(grid.columns) for _, grid in lines[0])
        cell = min(80, (canvas.room - gap * (len(lines[0]) - 1)) / cells)
        for line in lines:
            tallest = max(grid.height for _, grid in line)
            middle = top + CAPTION + tallest / 2
            width = sum(cell * len(grid.columns) + gap * bool(sign) for sign, grid in line)
            left = (canvas.width - width) / 2
            for sign, grid in line:
                if sign:
                    canvas.text(left + gap / 2, middle, sign, MUTED, size=TITLE + 2)
                    left += gap
                corner, width = middle - grid.height / 2, cell * len(grid.columns)
                lit = () if row is None else columns if grid.caption == "x" else (row,)
                grid.draw(canvas, left, corner, cell, lit)
                for down, i in enumerate(() if sign else rows):
                    if control and i is not None:
                        outline = box(left, corner + pitch * down + 1, width, pitch - 2, 5)
                        label = f"Row of neuron {i + 1}"
                        button(canvas, outline, f"row-{i}", label, {control: i + 1}, i == row)
                shape = "×".join(map(str, grid.values.shape))
                canvas.text(left + width / 2, corner + grid.height + 11, f"({shape})", MUTED)
                left += width
            top += CAPTION + tallest + 26
        height = panel_height(canvas, inputs)
        draw_panel(canvas, top, height, working)
        return top + height + 2

    values = ", ".join(f"{name} = {vector(v.tolist())}" for name, v in vectors.items())
    said = f"W has rows {listed(W.tolist(), vector)}. {values}. {spoken(working)}"
    return Drawing(draw, said, title, zoom)
