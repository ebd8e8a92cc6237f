"""A network with two inputs, drawn with each neuron as a heat map of its output."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lesson_code import Layer, Network, clean_trace, identity

from . import style
from .canvas import Canvas
from .notation import listed, named, number
from .outlines import box, circle, line, link
from .plane import borders, square
from .raster import heat
from .style import INK, LINE, MUTED
from .values import Examples, Floats, as_network, largest, name_of, unit_names

MOST_MAPS = 16
_SAMPLES = 24
_LARGEST = 72

Corners = list[tuple[float, float]]


@dataclass(frozen=True)
class _Row:
    """The inputs or one layer. `h` and `z` hold a square of samples for each neuron shown."""

    heading: str
    names: list[str]
    h: Floats
    z: Floats | None = None
    W: Floats | None = None
    at: Floats | None = None


class _Layout:
    """Where each map goes. A layer's maps are one image, with `blank` samples between them."""

    def __init__(self, canvas: Canvas, height: float, sizes: list[int]) -> None:
        most, gaps = max(sizes), len(sizes) - 1
        across = min((height - 20) / most - 5, canvas.room / (1.6 * gaps + 1), _LARGEST)
        down = min(canvas.room / most / 1.1, max(height / (1.6 * gaps + 1), 32), _LARGEST)
        self.is_down = down > across * 1.25
        self.side = side = down if self.is_down else across
        room = canvas.room if self.is_down else height - 20 - LINE
        space = min((room - side) / (most - 1) - side, LINE + 6)
        self.blank = max(int(space / side * _SAMPLES), 2)
        pitch = side * (1 + self.blank / _SAMPLES)
        self.has_names = not self.is_down and pitch - side >= LINE - 2
        breadth = pitch * (most - 1) + side
        offsets = [[pitch * (i + (most - size) / 2) for i in range(size)] for size in sizes]
        if self.is_down:
            step = min(max((height - side) / gaps, 1.6 * side), side + 48)
            left, self.height = canvas.middle - breadth / 2, step * gaps + side + 4
            self.corners = [
                [(left + x, 2 + step * n) for x in row] for n, row in enumerate(offsets)
            ]
        else:
            step, self.height = (
                (canvas.room - 16 - side) / gaps,
                22 + breadth + LINE * self.has_names,
            )
            self.corners = [[(10 + step * n, 20 + y) for y in row] for n, row in enumerate(offsets)]


class Maps:
    """With a point `at`, each map also shows its neuron's output there."""

    @np.errstate(all="ignore")
    def __init__(
        self,
        model: Network | Layer,
        X: Examples | None,
        limits: tuple[float, float] | None,
        at: Floats | None = None,
        outputs: list[str] | None = None,
    ) -> None:
        network = as_network(model)
        grid, self.low, self.high = square(network, X, limits, _SAMPLES)
        self.rows = [_Row("inputs", named(network.inputs, 2, "x"), _squares(grid), at=at)]
        there = None if at is None else clean_trace(network, at)
        for i, (layer, (z, h)) in enumerate(zip(network.layers, network.trace(grid), strict=True)):
            is_last = i == len(network.layers) - 1
            names = list((is_last and (outputs or network.outputs)) or unit_names(model, i))
            bends = layer.activation is not identity
            heading = (
                name_of(layer.activation) if bends else "output" if is_last else f"layer {i + 1}"
            )
            W, value = layer.W[:MOST_MAPS, :MOST_MAPS].copy(), there[i].h if there else None
            self.rows.append(
                _Row(heading, names, _squares(h), _squares(z) if bends else None, W, value)
            )

    def describe(self) -> str:
        said = [f"Each neuron across the square from {number(self.low)} to {number(self.high)}."]
        for n, row in enumerate(self.rows[1:], start=1):
            spans = zip(
                row.h.min(axis=(1, 2)).tolist(), row.h.max(axis=(1, 2)).tolist(), strict=True
            )
            words = [f"from {number(least)} to {number(most)}" for least, most in spans]
            if row.at is not None:
                words = [f"is {number(value)} at the point" for value in row.at.tolist()]
            said.append(
                f"Layer {n}: {listed([' '.join(w) for w in zip(row.names, words, strict=False)])}."
            )
        return " ".join(said)

    def draw(self, canvas: Canvas, height: float) -> float:
        """Left to right, or downwards if that gives much larger maps. Returns the height used."""
        layout = _Layout(canvas, height, [len(row.h) for row in self.rows])
        placed = list(zip(self.rows, layout.corners, strict=True))
        for (before, starts), (row, ends) in pairwise(placed):
            _draw_wires(canvas, layout, before, row, starts, ends)
        for row, corners in placed:
            _draw_maps(canvas, layout, row, corners)
            _draw_names(canvas, layout, row, corners)
            self._draw_marks(canvas, row, corners, layout.side)
        return layout.height

    def _draw_marks(self, canvas: Canvas, row: _Row, corners: Corners, side: float) -> None:
        """The chosen point and each output there. With none, signs say what the colours do."""
        if row.at is not None and (point := self.rows[0].at) is not None:
            right, up = np.clip((point - self.low) / (self.high - self.low), 0, 1).tolist()
            for (x, y), value in zip(corners, row.at.tolist(), strict=False):
                dot = circle(x + side * right, y + side * (1 - up), 2.6)
                canvas.shape(dot, style.spot(style.FOCUS))
                y += side - 8 if up > 0.5 else 8
                canvas.text(x + side / 2, y, number(value), room=side - 1, bold=True, halo=True)
            return
        for (x, y), h in zip(corners, row.h, strict=True):
            highest, lowest = int(h.argmax()), int(h.argmin())
            top, bottom = h.flat[highest], h.flat[lowest]
            if np.isnan(top) or top == bottom == 0:
                canvas.text(x + side / 2, y + side / 2, number(top), MUTED, room=side - 2)
            for sign, place, size in (("+", highest, top), ("−", lowest, -bottom)):
                if size > max(top, -bottom) / 20 and side >= 28:
                    i, j = (7 + (side - 14) * k / (_SAMPLES - 1) for k in divmod(place, _SAMPLES))
                    canvas.text(x + j, y + i, sign, bold=True)


def _squares(values: Floats) -> Floats:
    return values[:, :MOST_MAPS].T.reshape(-1, _SAMPLES, _SAMPLES)


def _strip(squares: Floats, layout: _Layout) -> Floats:
    """The squares in a line, with NaN between them."""
    blank, is_down = layout.blank, layout.is_down
    padded = np.full((len(squares), _SAMPLES + blank, _SAMPLES), np.nan)
    padded[:, :_SAMPLES] = squares.transpose(0, 2, 1) if is_down else squares
    column = padded.reshape(-1, _SAMPLES)[:-blank]
    return column.T if is_down else column


def _draw_maps(canvas: Canvas, layout: _Layout, row: _Row, corners: Corners) -> None:
    """Each map on its own scale, with a line where its z is 0."""
    side = layout.side
    scales = np.maximum(abs(row.h).max(axis=(1, 2), keepdims=True), 1e-300)
    shades, cell = _strip(row.h / scales, layout), side / _SAMPLES
    (left, top), (rows, columns) = corners[0], shades.shape
    canvas.image(left, top, cell * columns, cell * rows, heat(shades, 1.15), smooth=True)
    canvas.shape("".join(box(x, y, side, side, 2) for x, y in corners), style.AXIS)
    if row.z is not None:
        z = _strip(row.z, layout)
        creases = borders(
            np.stack([0 * z, z], -1), left + cell / 2, top + cell / 2, cell * (rows - 1)
        )
        canvas.shape(creases, style.pen(INK, 1, 0.55))


def _draw_names(canvas: Canvas, layout: _Layout, row: _Row, corners: Corners) -> None:
    """Every name if there is room, and otherwise those of a pair, on its outer sides."""
    side, (x, y), (last_x, last_y) = layout.side, corners[0], corners[-1]
    if layout.is_down:
        if len(corners) <= 2 and x > 40:
            canvas.label(x - 6, y + side / 2, row.names[0], x - 10, MUTED, "end")
            for name in row.names[1:]:
                canvas.label(last_x + side + 6, y + side / 2, name, x - 10, MUTED, "start")
        return
    canvas.label(x + side / 2, 8, row.heading, side + 12, INK, bold=True)
    heights = [top + side + 8 for _, top in corners] if layout.has_names else []
    if not heights and len(corners) <= 2 and y > 40:
        heights = [y - 9, last_y + side + 9]
    for name, height in zip(row.names, heights, strict=False):
        canvas.label(x + side / 2, height, name, side + 12, halo=True)


def _draw_wires(
    canvas: Canvas, layout: _Layout, before: _Row, row: _Row, starts: Corners, ends: Corners
) -> None:
    """A wire is as thick as its weight or, with a point chosen, as what it carries."""
    assert row.W is not None
    side = layout.side
    W = row.W if before.at is None else row.W * before.at[:MOST_MAPS]
    # Few enough strengths that wires share their styles.
    levels = np.nan_to_num(np.ceil(abs(W) / largest(W, 1e-300) * 5).clip(0, 5) * np.sign(W))
    pens = {k: style.edge(k, 5, 0.12 + 0.12 * abs(k)) if k else style.GRID for k in range(-5, 6)}
    for (x2, y2), weights in zip(ends, levels.astype(int).tolist(), strict=True):
        for (x1, y1), level in zip(starts, weights, strict=True):
            if layout.is_down:
                wire = line(x1 + side / 2, y1 + side, x2 + side / 2, y2)
            else:
                wire = link(x1 + side, y1 + side / 2, x2, y2 + side / 2)
            canvas.shape(wire, pens[level])
