import json
from typing import Any

from livecells.controls.panel import declare


def picked(label: str, default: Any = None) -> Any:
    """A value with no input of its own: a picture's handles set it, or presets do.

    It is anything that JSON can hold, so a tuple comes back as a list.

    >>> picked("unit", (0, 2))
    [0, 2]
    """
    try:
        plain = json.loads(json.dumps(default, allow_nan=False, default=lambda n: n.tolist()))
    except (AttributeError, TypeError, ValueError):
        raise ValueError(
            f"{label!r} can hold None, finite numbers, text, and lists or dicts of those, "
            f"but not {default!r}"
        ) from None
    return declare("picked", label, plain)
