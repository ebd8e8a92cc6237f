"""Turns a value into the richest output that it offers."""

import binascii
import re
import sys
from typing import Any

from livecells.kernel.markup import start_tag, tag
from livecells.kernel.output.streams import Output
from livecells.kernel.output.transcript import HTML

# Sanitising would strip these from inline SVG. In an image they work, and can't touch the page.
_NEEDS_OWN_DOCUMENT = re.compile(r"<(use|style|foreignObject)\b")


def display(*values: object) -> None:
    """Show each value as a picture if it has one, and otherwise as text."""
    output = Output.active
    if output is None or output.muted:
        return
    for value in values:
        html = _rich_html(value)
        if html is None:
            output.write("value", f"{value!r}\n")
        else:
            output.write(HTML, html)


def image(data: bytes, media_type: str, alt: str, **attributes: Any) -> str:
    source = f"data:{media_type};base64,{binascii.b2a_base64(data, newline=False).decode()}"
    return tag("div", start_tag("img", src=source, alt=alt, **attributes), class_="lc-picture")


def _rich_html(value: object) -> str | None:
    figures = sys.modules.get("matplotlib.figure")
    if figures and isinstance(value, figures.Figure):
        from livecells.kernel.output.figures import take_figure

        return take_figure(value)
    if (svg := _representation(value, "svg")) is not None:
        svg = svg[max(svg.find("<svg"), 0) :]
        if _NEEDS_OWN_DOCUMENT.search(svg):
            if "xmlns=" not in svg.partition(">")[0]:
                svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
            return image(svg.encode(), "image/svg+xml", "A picture made by this cell")
        # Material's page changes fail on a plain `href` in SVG, where it is read-only.
        return tag("div", svg.replace(' href="', ' xlink:href="'), class_="lc-picture")
    if (html := _representation(value, "html")) is not None:
        return tag("div", html, class_="lc-html")
    for kind in ("png", "jpeg"):
        if (data := _representation(value, kind)) is not None:
            return image(data, f"image/{kind}", "A picture made by this cell")
    return None


def _representation(value: object, kind: str) -> Any:
    method = getattr(type(value), f"_repr_{kind}_", None)
    result = method(value) if callable(method) else None
    return result[0] if isinstance(result, tuple) else result  # Jupyter allows (data, metadata)
