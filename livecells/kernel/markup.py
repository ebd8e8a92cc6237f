"""Small helpers for the HTML that the kernel and the build write."""

import json
import re
from typing import Any

_COLOUR_CODES = re.compile("\x1b\\[[0-9;]*[A-Za-z]")


def escape(text: str) -> str:
    # Not html.escape: importing it loads the whole table of entities at start-up.
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("\0", "␀")


def start_tag(name: str, /, **attributes: Any) -> str:
    """`class_` becomes class, and `aria_label` aria-label. None and False leave one out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{name}{written}>"


def tag(name: str, /, *children: str, **attributes: Any) -> str:
    """An element around children that are already HTML."""
    return f"{start_tag(name, **attributes)}{''.join(children)}</{name}>"


def button(text: str, action: str, **attributes: Any) -> str:
    return tag("button", escape(text), type="button", data_action=action, **attributes)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def terminal_text(text: str) -> str:
    return escape(_COLOUR_CODES.sub("", text))


def sentence(text: str) -> str:
    """Plain text in which `backticks` mark code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def note(text: str) -> str:
    return tag("p", sentence(text), class_="lc-note")


def shorten(text: str, limit: int) -> str:
    """Keep both ends of a long text."""
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-limit // 2 :]}"
