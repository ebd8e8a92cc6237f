"""What each neuron of a network with two inputs gives across the plane."""

import math

import numpy as np

from lesson_code import Layer, Network, identity

from . import style
from .canvas import LEFT, LINE, RIGHT, Canvas, Picture
from .notation import count, listed, number
from .plane import borders, square
from .raster import heat
from .scene import Scene
from .shapes import box
from .style import INK, MUTED
from .summary import draw_heading
from .values import Examples, Floats, as_network, largest

_MOST_MAPS = 16
_SAMPLES = 28
_GAP = 6


@np.errstate(all="ignore")
def draw_heat_maps(
    network: Network | Layer,
    X: Examples | None = None,
    *,
    limits: tuple[float, float] | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a small map for each neuron: its output over the plane, and the line where z = 0.

    The maps cover the same square as `draw_boundary` does, given the same `X` or `limits`.
    Each has its own scale. The first 16 neurons of a layer are shown.

    >>> from lesson_code import xor_net
    >>> print(draw_heat_maps(xor_net(), limits=(0, 1)).text.replace(". ", ".\\n"))
    Each neuron across the square from 0 to 1.
    Layer 1: h₁ from 0 to 2, h₂ from 0 to 1.
    Layer 2: ŷ from 0 to 1.
    """
    model = as_network(network)
    grid, low, high = square(model, X, limits, _SAMPLES)
    scene = Scene(model, isinstance(network, Layer), probabilities=False)
    widest = max(len(stage.symbols) for stage in scene.stages)
    columns = 4 if widest <= 4 else 6 if widest in (5, 6, 9, 10, 11, 12) else 8
    pitch = (RIGHT - LEFT + _GAP) / columns
    side = pitch - _GAP

    canvas, top = Canvas(title), 0.0
    said = [f"Each neuron across the square from {number(low)} to {number(high)}."]
    for stage, (z, h) in zip(scene.stages, model.trace(grid), strict=True):
        names = (scene.output_names if stage.is_last else stage.symbols)[:_MOST_MAPS]
        size = len(stage.symbols)
        note = count(size, "neuron") if size <= _MOST_MAPS else f"first {_MOST_MAPS} of {size:,}"
        draw_heading(canvas, top, stage.heading, note)
        for i, name in enumerate(names):
            x, y = LEFT + pitch * (i % columns), top + 19 + (side + LINE + 2) * (i // columns)
            _draw_map(canvas, h[:, i].reshape(_SAMPLES, _SAMPLES), x, y, side)
            if stage.layer.activation is not identity:
                scores = np.stack([np.zeros(len(z)), z[:, i]], axis=-1)
                crease = borders(scores.reshape(_SAMPLES, _SAMPLES, 2), x, y, side)
                canvas.shape(crease, style.pen(INK, 1, 0.55))
            canvas.label(x + side / 2, y + side + 8, name, pitch - 2)
        top += 23 + (side + LINE + 2) * math.ceil(len(names) / columns)
        spans = zip(names, h.min(axis=0).tolist(), h.max(axis=0).tolist(), strict=False)
        ranges = [f"{name} from {number(least)} to {number(most)}" for name, least, most in spans]
        said.append(f"Layer {stage.index + 1}: {listed(ranges)}.")
    canvas.text(LEFT, top + 6, "+ above 0", style.POSITIVE, "start")
    canvas.text(LEFT + 68, top + 6, "− below 0", style.NEGATIVE, "start")
    canvas.text(RIGHT, top + 6, "a line marks z = 0", MUTED, "end")
    return canvas.picture(top + LINE, " ".join(said), zoom)


def _draw_map(canvas: Canvas, h: Floats, left: float, top: float, side: float) -> None:
    """One map, with a sign on its highest and lowest spot so that colour is not the only clue."""
    scale = largest(h, 1e-300)
    canvas.image(left, top, side, side, heat(h, scale * 1.3), smooth=True)
    canvas.shape(box(left, top, side, side, 1), style.BORDER)
    if np.isnan(h).any() or not h.any():
        canvas.text(left + side / 2, top + side / 2, "NaN" if h.any() else "0", MUTED)
        return
    for sign, spot, direction in (("+", int(h.argmax()), 1), ("−", int(h.argmin()), -1)):
        if h.flat[spot] * direction > scale / 20:
            y, x = (7 + (side - 14) * k / (_SAMPLES - 1) for k in divmod(spot, _SAMPLES))
            canvas.text(left + x, top + y, sign, bold=True)
