"""Collects shapes and text, and writes them out as one small SVG."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from .style import INK, MUTED, ROOT

# A phone shows this width at 300 px, where this text is still over 10.5 px.
WIDTH = 320
TEXT = 11.5
LINE = 16
LEFT, RIGHT = 2, WIDTH - 2

Anchor = Literal["start", "middle", "end"]

_EMS = {
    **dict.fromkeys(" .,:;()'′·iljtfr⁽⁾", 0.31),
    **dict.fromkeys("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", 0.4),
    **dict.fromkeys("ABCDEGHKNOPQRSUVXYw", 0.72),
    **dict.fromkeys("MWm%…→∞", 0.92),
}
_FIRST_WIDE_CHARACTER = "\u2e80"
# XML has no way at all to write the characters that become spaces here.
_ESCAPES = {
    **dict.fromkeys([*range(32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " "),
    **str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}),
}


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing. A page or notebook shows its `svg`; anywhere else it reads as its `text`.

    >>> from lesson_code.pictures import draw_bars
    >>> picture = draw_bars([2, -1], ["up", "down"])
    >>> picture.text
    'Bars: up 2, down −1.'
    >>> picture.svg[:4]
    '<svg'
    """

    svg: str
    text: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self.text


@lru_cache(maxsize=2048)
def text_width(text: str, size: float = TEXT) -> float:
    """About how wide the text is in a system font."""
    return size * sum(_EMS.get(c, 0.57 if c < _FIRST_WIDE_CHARACTER else 1.1) for c in text)


def shortened(text: str, room: float) -> str:
    """The text, ending in … if it would need much more than the room."""
    if text_width(text) <= room * 1.15:
        return text
    text = text[: int(room)]
    while text and text_width(text + "…") > room:
        text = text[:-1]
    return text + "…"


def _escaped(text: str) -> str:
    return text.translate(_ESCAPES)


class Canvas:
    """A drawing in progress. Images lie lowest, then shapes in order of style, then text.

    Shapes of one style become one path, and texts of one style one group, so a page has
    few elements to check and draw. The title goes above y = 0.
    """

    def __init__(self, title: str | None = None, width: float = WIDTH) -> None:
        self.title = title
        self.width = width
        self._images: list[str] = []
        self._shapes: defaultdict[str, list[str]] = defaultdict(list)
        self._texts: defaultdict[tuple[str, str, float, bool], list[str]] = defaultdict(list)
        if title is not None:
            self.label(LEFT, -13, str(title), width - 20, INK, "start", size=12.5, bold=True)

    def shape(self, outline: str, *styles: str) -> None:
        """Draw an outline in each of the styles."""
        for style in styles:
            self._shapes[style].append(outline)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = INK,
        anchor: Anchor = "middle",
        *,
        room: float = WIDTH - 4,
        size: float = TEXT,
        bold: bool = False,
    ) -> None:
        """Write text centred on the height y, squeezed if it is wider than the room."""
        if not text:
            return
        squeeze = ""
        if text_width(text, size) > room:
            squeeze = f' textLength="{room:.0f}" lengthAdjust="spacingAndGlyphs"'
        self._texts[colour, anchor, size, bold].append(
            f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}"{squeeze}>{_escaped(text)}</text>'
        )

    def label(
        self,
        x: float,
        y: float,
        name: str,
        room: float,
        colour: str = MUTED,
        anchor: Anchor = "middle",
        *,
        size: float = TEXT,
        bold: bool = False,
    ) -> None:
        """Write a name, which unlike a number may be cut short."""
        self.text(x, y, shortened(name, room), colour, anchor, room=room, size=size, bold=bold)

    def image(
        self, x: float, y: float, width: float, height: float, address: str, smooth: bool = False
    ) -> None:
        """Stretch a PNG over a rectangle."""
        self._images.append(
            f'<image x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'preserveAspectRatio="none" href="{address}" '
            f'style="image-rendering:{"auto" if smooth else "pixelated"}"/>'
        )

    def picture(self, height: float, description: str, zoom: float = 1) -> Picture:
        """Finish the drawing. With room to spare, it is shown `zoom` times as large."""
        top = 0
        if self.title is not None:
            top, description = -24, f"{self.title}. {description}"
        height = round(height - top)
        paths = (f'<path style="{style}" d="{"".join(d)}"/>' for style, d in self._shapes.items())
        groups = (
            f'<g style="fill:{colour}" text-anchor="{anchor}" font-size="{size}" '
            f'font-weight="{600 if bold else 400}">{"".join(texts)}</g>'
            for (colour, anchor, size, bold), texts in self._texts.items()
        )
        return Picture(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {top} {self.width:g} {height}" '
            f'width="{self.width * zoom:.0f}" height="{height * zoom:.0f}" role="img" '
            f'aria-label="{_escaped(description)}" style="{ROOT}" stroke-linecap="round" '
            f'stroke-linejoin="round">{"".join([*self._images, *paths, *groups])}</svg>',
            description,
        )
