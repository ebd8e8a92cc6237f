"""The HTML of a picture in a cell's output."""

import binascii
import re
from collections.abc import Callable
from typing import Any

from livecells.kernel.markup import start_tag, tag

# Stored output is laid out for a phone and for a laptop. `output.css` shows one, scaled to fit.
STORED_WIDTHS = {"lc-narrow": 340, "lc-wide": 800}

_ALT = "A picture made by this cell"
# Sanitising would strip these from inline SVG. In an image they work, and can't touch the page.
_NEEDS_OWN_DOCUMENT = re.compile(r"<(use|style|foreignObject)\b")
_OWN_WIDTH = re.compile(r"""<svg\b[^>]*?\swidth=["'](\d+(?:\.\d+)?)(?:px)?["']""")
_ID_OR_MENTION = re.compile(r"""(\sid=["']|url\(["']?#|href=["']#)(?=[^<>]*>)""")


def image(data: bytes, media_type: str) -> str:
    return tag("div", img(data, media_type, _ALT), class_="lc-picture")


def drawing(svg: str) -> str:
    return tag("div", _embedded(svg), class_="lc-picture")


def fitted(svg_at: Callable[[int], str], width: int | None) -> str:
    """A drawing that lays itself out. The width is unknown in the build, and 0 out of sight."""
    if width:
        layouts = [_layout(svg_at(width), width, data_width=width)]
    else:
        layouts = [
            _layout(_with_own_ids(svg_at(stored), name), stored, class_=name)
            for name, stored in STORED_WIDTHS.items()
        ]
    return tag("div", *layouts, class_="lc-picture lc-fitted")


def _layout(svg: str, room: int, **attributes: Any) -> str:
    """It keeps its share of the room when the room changes."""
    own = _OWN_WIDTH.search(svg)
    share = min(float(own[1]) / room, 1) if own else 1
    return tag("div", _embedded(svg), style=f"--share:{share:.4g};--room:{room}", **attributes)


def _with_own_ids(svg: str, prefix: str) -> str:
    """Otherwise both layouts would use the first one's gradients and clips, hidden or not."""
    return svg if _NEEDS_OWN_DOCUMENT.search(svg) else _ID_OR_MENTION.sub(rf"\1{prefix}-", svg)


def _embedded(svg: str) -> str:
    svg = svg[max(svg.find("<svg"), 0) :]
    if not _NEEDS_OWN_DOCUMENT.search(svg):
        # Material's page changes fail on a plain `href` in SVG, where it is read-only.
        return svg.replace(' href="', ' xlink:href="')
    if "xmlns=" not in svg.partition(">")[0]:
        svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return img(svg.encode(), "image/svg+xml", _ALT)


def img(data: bytes, media_type: str, alt: str, **attributes: Any) -> str:
    source = f"data:{media_type};base64,{binascii.b2a_base64(data, newline=False).decode()}"
    return start_tag("img", src=source, alt=alt, **attributes)
