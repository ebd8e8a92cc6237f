"""Collects shapes, text and handles, and writes them out as a few SVG elements."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from .style import INK, MUTED, PAPER, TEXT

Anchor = Literal["start", "middle", "end"]
# The value that a press gives each control, and how far a drag moves it: a unit right, a unit down.
Press = Mapping[str, object]
Drag = Mapping[str, tuple[float, float]]

_WIDE = 560
_EMS = {
    **dict.fromkeys(" .,:;()'′·iljtfr⁽⁾", 0.31),
    **dict.fromkeys("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", 0.4),
    **dict.fromkeys("+−×÷=≈<>", 0.66),
    **dict.fromkeys("ABCDEGHKNOPQRSUVXYw", 0.72),
    **dict.fromkeys("MWm%…→∞", 0.92),
}
_WIDEST_FONT = (1.15, 1.3)  # how far a font may exceed these widths: plain, and bold
_FIRST_WIDE_CHARACTER = "\u2e80"
# XML has no way at all to write the characters that become spaces here.
_ESCAPES = {
    **dict.fromkeys([*range(32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " "),
    **str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}),
}
_HALO = f";stroke:{PAPER};stroke-width:3;paint-order:stroke"


@lru_cache(maxsize=2048)
def text_width(text: str, size: float = TEXT) -> float:
    """About how wide the text is in a system font."""
    return size * sum(_EMS.get(c, 0.57 if c < _FIRST_WIDE_CHARACTER else 1.1) for c in text)


def shortened(text: str, room: float, size: float = TEXT) -> str:
    """The text, ending in … if it would need much more than the room."""
    if text_width(text, size) <= room * 1.15:
        return text
    text = text[: max(int(room), 0)]
    while text and text_width(text + "…", size) > room:
        text = text[:-1]
    return text + "…"


@lru_cache(maxsize=2048)
def escaped(text: str) -> str:
    """Text that stays text inside an element or an attribute."""
    return text.translate(_ESCAPES)


class Canvas:
    """A drawing in progress. Images lie lowest, then shapes in order of style, then text.

    Shapes of one style become one path, and texts of one style one group, so a page has
    few elements to check and draw.
    """

    def __init__(self, width: float) -> None:
        self.width, self.left, self.right = width, 2.0, width - 2.0
        self.middle, self.room = width / 2, width - 4.0
        self.is_wide, self.has_handles = width >= _WIDE, False
        self._below: list[str] = []
        self._handles: list[str] = []
        self._shapes: defaultdict[str, list[str]] = defaultdict(list)
        self._texts: defaultdict[tuple[str, str, float, bool], list[str]] = defaultdict(list)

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
        room: float | None = None,
        size: float = TEXT,
        bold: bool = False,
        halo: bool = False,
    ) -> None:
        """Write text centred on the height y, squeezed if it is wider than the room.

        A halo of paper keeps it legible over lines.
        """
        if not text:
            return
        room, squeeze = self.room if room is None else max(room, 1), ""
        if (width := text_width(text, size)) * _WIDEST_FONT[bold] > room:
            squeeze = f' textLength="{min(width, room):.0f}" lengthAdjust="spacingAndGlyphs"'
        self._texts[colour + _HALO * halo, anchor, size, bold].append(
            f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}"{squeeze}>{escaped(text)}</text>'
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
        halo: bool = False,
    ) -> None:
        """Write a name, which unlike a number may be cut short."""
        name = shortened(name, room, size)
        self.text(x, y, name, colour, anchor, room=room, size=size, bold=bold, halo=halo)

    def heading(self, top: float, name: str, note: str = "") -> None:
        """A line with a name on the left, and a note on it on the right."""
        taken = min(text_width(note), self.room * 0.6)
        self.label(self.left, top + 8, name, self.room - taken - 12, INK, "start", bold=True)
        self.text(self.right, top + 8, note, MUTED, "end", room=taken)

    def image(
        self, x: float, y: float, width: float, height: float, address: str, smooth: bool = False
    ) -> None:
        """Stretch a PNG over a rectangle."""
        self._below.append(
            f'<image x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'preserveAspectRatio="none" href="{address}" '
            f'style="image-rendering:{"auto" if smooth else "pixelated"}"/>'
        )

    def handle(
        self,
        name: str,
        label: str,
        outline: str,
        *,
        press: Press | None = None,
        drag: Drag | None = None,
        grid: Mapping[str, tuple[int, int, int]] | None = None,
        chosen: bool | None = None,
    ) -> None:
        """Make the inside of an outline touchable. `cues` has the marks that show this.

        A `grid` of (columns, rows, count) sets its control to the square that is pressed.
        """
        marks = {"data-handle": name, "aria-label": label}
        if press:
            marks["data-press"] = json.dumps(dict(press), ensure_ascii=False)
        if drag:
            rates = {control: [float(f"{r:.6g}") for r in rate] for control, rate in drag.items()}
            marks["data-drag"] = json.dumps(rates, ensure_ascii=False)
        if grid:
            marks["data-grid"] = json.dumps(dict(grid), ensure_ascii=False)
        if chosen is not None:
            marks["aria-pressed"] = "true" if chosen else "false"
        attributes = " ".join(f'{key}="{escaped(value)}"' for key, value in marks.items())
        self._handles.append(f'<path {attributes} fill="transparent" d="{outline}"/>')
        self.has_handles = True

    def layer(self) -> None:
        """Put whatever is drawn next on top of all that has been drawn."""
        self._below += [f'<path style="{s}" d="{"".join(d)}"/>' for s, d in self._shapes.items()]
        self._below += [
            f'<g style="fill:{colour}" text-anchor="{anchor}" font-size="{size}" '
            f'font-weight="{600 if bold else 400}">{"".join(texts)}</g>'
            for (colour, anchor, size, bold), texts in self._texts.items()
        ]
        self._shapes.clear()
        self._texts.clear()

    def place(self, part: "Canvas", x: float, y: float) -> None:
        """Lay another canvas on this one, with its top left corner at (x, y)."""
        self.layer()
        self._below.append(f'<g transform="translate({x:.1f} {y:.1f})">{part.markup()}</g>')
        self.has_handles |= part.has_handles

    def markup(self) -> str:
        """The SVG elements."""
        self.layer()
        return "".join(self._below + self._handles)
