from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from livecells.controls.panel import declare, offer_values
from livecells.controls.parts import caption, group, name_of
from livecells.kernel.markup import escape, start_tag, tag

_MAX_RADIOS = 4


def choice(label: str, options: Iterable[Any], value: object = None) -> Any:
    """One of a list's items. Given a dict, it shows the keys and returns the chosen key's value.

    >>> choice("size", {"small": 2, "large": 16}, "large")
    16
    """
    pairs = list(options.items() if isinstance(options, Mapping) else ((o, o) for o in options))
    by_name = {name_of(key): item for key, item in pairs}
    if not pairs or len(by_name) < len(pairs):
        raise ValueError(f"{label!r} needs at least one option, and a different name for each")
    default = next(iter(by_name)) if value is None else name_of(value)
    if default not in by_name:
        raise ValueError(f"{default!r} is not an option of {label!r}: {', '.join(by_name)}")
    moved = declare("choice", label, default, _html(str(label), default, *by_name))
    offer_values(label, by_name)
    return by_name.get(str(moved), by_name[default])


@lru_cache(maxsize=64)  # a demo declares the same controls for every move
def _html(label: str, value: str, *options: str) -> str:
    if len(options) > _MAX_RADIOS:
        items = (tag("option", escape(o), value=o, selected=o == value) for o in options)
        return tag("label", caption(label), tag("select", *items, aria_label=label))
    radios = (
        start_tag("input", type="radio", name=f"choice {label}", value=o, checked=o == value)
        + escape(o)
        for o in options
    )
    return group(label, *(tag("label", radio, class_="lc-chip") for radio in radios))
