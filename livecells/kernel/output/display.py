"""Turns a value into the richest output that it offers."""

import sys
from typing import Any

from livecells.kernel.markup import tag
from livecells.kernel.output.pictures import drawing, fitted, image
from livecells.kernel.output.streams import Output
from livecells.kernel.output.transcript import HTML


def display(*values: object) -> None:
    """Show each value as a picture if it has one, and otherwise as text."""
    output = Output.active
    if output is None or output.muted:
        return
    for value in values:
        html = _rich_html(value, output.width)
        if html is None:
            output.write("value", f"{value!r}\n")
        else:
            output.write(HTML, html)


def _rich_html(value: object, width: int | None) -> str | None:
    if (figures := sys.modules.get("matplotlib.figure")) and isinstance(value, figures.Figure):
        from livecells.kernel.output.figures import take_figure

        return take_figure(value)
    if callable(at := getattr(type(value), "_repr_svg_at_", None)):
        return fitted(lambda width: at(value, width), width)
    if (svg := _representation(value, "svg")) is not None:
        return drawing(svg)
    if (html := _representation(value, "html")) is not None:
        return tag("div", html, class_="lc-html")
    for kind in ("png", "jpeg"):
        if (data := _representation(value, kind)) is not None:
            return image(data, f"image/{kind}")
    return None


def _representation(value: object, kind: str) -> Any:
    method = getattr(type(value), f"_repr_{kind}_", None)
    result = method(value) if callable(method) else None
    return result[0] if isinstance(result, tuple) else result  # Jupyter allows (data, metadata)
