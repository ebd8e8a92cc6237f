"""The HTML of a picture in a cell's output."""

import binascii
import re
from typing import Any

from livecells.kernel.markup import start_tag, tag

_ALT = "A picture made by this cell"
# Sanitising would strip these from inline SVG. In an image they work, and can't touch the page.
_NEEDS_OWN_DOCUMENT = re.compile(r"<(use|style|foreignObject)\b")


def image(data: bytes, media_type: str, alt: str = _ALT, **attributes: Any) -> str:
    source = f"data:{media_type};base64,{binascii.b2a_base64(data, newline=False).decode()}"
    return tag("div", start_tag("img", src=source, alt=alt, **attributes), class_="lc-picture")


def drawing(svg: str) -> str:
    svg = svg[max(svg.find("<svg"), 0) :]
    if _NEEDS_OWN_DOCUMENT.search(svg):
        if "xmlns=" not in svg.partition(">")[0]:
            svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        return image(svg.encode(), "image/svg+xml")
    # Material's page changes fail on a plain `href` in SVG, where it is read-only.
    return tag("div", svg.replace(' href="', ' xlink:href="'), class_="lc-picture")
