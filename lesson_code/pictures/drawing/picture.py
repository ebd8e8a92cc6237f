"""A picture, and how it is fitted to the width that it is given."""

from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from .canvas import Canvas, escaped
from .style import INK, ROOT, TITLE

# A canvas is this many units wide. On a phone a unit is about a pixel; on a projector, several.
NARROWEST, WIDEST = 300, 680
# Most phones share one layout, and so do all wide screens. These are the two that a page stores,
# so a picture keeps its shape when it is first drawn live.
_PHONES = range(340, 420)
_GAP = 20
_TITLE_HEIGHT = 26


class Picture:
    """A drawing. A page or notebook shows its `svg`; anywhere else it reads as its `text`.

    >>> from lesson_code.pictures import draw_bars
    >>> picture = draw_bars([2, -1], ["up", "down"])
    >>> picture.text
    'Bars: up 2, down −1.'
    >>> picture.svg[:4]
    '<svg'
    """

    def __init__(self, svg: str, text: str) -> None:
        self._svg, self.text = svg, text

    @property
    def svg(self) -> str:
        return self._repr_svg_at_(WIDEST)

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_svg_at_(self, width: int) -> str:
        return self._svg

    def __repr__(self) -> str:
        return self.text


class Drawing(Picture):
    """A picture that is laid out when it is shown: `draw` fills a canvas and returns its height.

    `draw` may run many times or never, so numbers are worked out and checked before it.
    """

    def __init__(
        self,
        draw: Callable[[Canvas], float],
        text: str,
        title: str | None = None,
        zoom: float = 1,
        widest: float = WIDEST,
    ) -> None:
        if not 0 < zoom < np.inf:
            raise ValueError(f"zoom must be a finite number above 0, not {zoom}.")
        self.draw, self.title, self.zoom, self.widest = draw, title, zoom, widest
        self.text = text if title is None else f"{title}. {text}"

    @np.errstate(all="ignore")
    def paint(self, width: float) -> tuple[Canvas, float]:
        """The picture on a canvas of at most this width, under its title, and its height."""
        body = Canvas(min(width, self.widest))
        height = self.draw(body)
        if self.title is None:
            return body, height
        canvas = Canvas(body.width)
        room = canvas.room - 4
        canvas.label(canvas.left, 10, str(self.title), room, INK, "start", size=TITLE, bold=True)
        canvas.place(body, 0, _TITLE_HEIGHT)
        return canvas, height + _TITLE_HEIGHT

    def _repr_svg_at_(self, width: int) -> str:
        units = _PHONES.start if width in _PHONES else min(width, WIDEST)
        units = max(round(units / max(self.zoom, 1)), NARROWEST)
        canvas, height = self.paint(units)
        scale = width / units * min(self.zoom, 1)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {canvas.width:g} {height:.0f}" '
            f'width="{canvas.width * scale:.0f}" height="{height * scale:.0f}" '
            f'role="{"group" if canvas.has_handles else "img"}" aria-label="{escaped(self.text)}" '
            f'style="{ROOT}" stroke-linecap="round" stroke-linejoin="round">{canvas.markup()}</svg>'
        )


def side_by_side(
    *pictures: Picture, shares: Sequence[float] | None = None, title: str | None = None
) -> Picture:
    """Put pictures in a row, or one above another where the screen is too narrow.

    `shares` gives their widths in proportion, such as (2, 1).

    >>> from lesson_code.pictures import draw_neuron
    >>> side_by_side(draw_neuron(1, 2, 0), draw_neuron(3, 2, 0)).text.count("A neuron")
    2

    """
    parts = [picture for picture in pictures if isinstance(picture, Drawing)]
    if not parts or len(parts) < len(pictures):
        raise TypeError("side_by_side takes pictures from the draw_ functions, one an argument.")
    weights = np.ones(len(parts)) if shares is None else np.array(shares, dtype=float)
    if weights.shape != (len(parts),) or not np.all((weights > 0) & np.isfinite(weights)):
        raise ValueError(f"shares needs a number above 0 for each picture, not {shares}.")

    def draw(canvas: Canvas) -> float:
        least = np.array([min(part.widest, NARROWEST) for part in parts])
        room = canvas.width - _GAP * (len(parts) - 1)
        if room < least.sum():
            return _stack(canvas, parts)
        wanted = np.maximum(room * weights / weights.sum() - least, 1e-9)
        wanted[least < NARROWEST] = 1e-12  # a small picture has no use for more
        widths = (least + (room - least.sum()) * wanted / wanted.sum()).round(1).tolist()
        lefts = accumulate(widths, lambda left, width: left + width + _GAP, initial=0)
        painted = [part.paint(width) for part, width in zip(parts, widths, strict=True)]
        for (part, _), left, width in zip(painted, lefts, widths, strict=False):
            canvas.place(part, left + (width - part.width) / 2, 0)
        return max(height for _, height in painted)

    return Drawing(draw, " ".join(part.text for part in parts), title)


def _stack(canvas: Canvas, parts: list[Drawing]) -> float:
    top = 0.0
    for part in parts:
        painted, height = part.paint(canvas.width)
        canvas.place(painted, (canvas.width - painted.width) / 2, top)
        top += height + _GAP / 2
    return top - _GAP / 2
