"""What each neuron of a network with two inputs gives across the plane."""

from lesson_code import Layer, Network

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.maps import MOST_MAPS, Maps
from .drawing.picture import Drawing, Picture
from .drawing.style import LINE, MUTED
from .drawing.values import Examples


def draw_heat_maps(
    network: Network | Layer,
    X: Examples | None = None,
    *,
    limits: tuple[float, float] | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a network with each neuron as a map: its output over the plane, and where z = 0.

    The maps cover the same square as `draw_boundary` does, given the same `X` or `limits`.
    Each has its own scale. The first 16 neurons of a layer are shown.

    >>> from lesson_code import xor_net
    >>> print(draw_heat_maps(xor_net(), limits=(0, 1)).text.replace(". ", ".\\n"))
    Each neuron across the square from 0 to 1.
    Layer 1: h₁ from 0 to 2, h₂ from 0 to 1.
    Layer 2: ŷ from 0 to 1.
    """
    maps = Maps(network, X, limits)

    def draw(canvas: Canvas) -> float:
        top = maps.draw(canvas, 340) + 12
        canvas.text(canvas.left, top, "+ above 0", style.POSITIVE, "start")
        canvas.text(canvas.left + 70, top, "− below 0", style.NEGATIVE, "start")
        canvas.text(canvas.right, top, "a line marks z = 0", MUTED, "end")
        if max(len(row.names) for row in maps.rows) > MOST_MAPS:
            top += LINE
            canvas.text(canvas.left, top, f"The first {MOST_MAPS} of each layer", MUTED, "start")
        return top + 10

    return Drawing(draw, maps.describe(), title, zoom)
