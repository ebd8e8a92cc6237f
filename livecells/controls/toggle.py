from livecells.controls.panel import declare, offer_values
from livecells.controls.parts import caption
from livecells.kernel.markup import start_tag, tag


def toggle(label: str, value: bool = False) -> bool:
    """A switch that is on or off.

    >>> toggle("show the slope")
    False
    """
    box = start_tag("input", type="checkbox", checked=bool(value))
    moved = declare("toggle", label, bool(value), tag("label", box, caption(label)))
    offer_values(label, [False, True])
    return moved if isinstance(moved, bool) else bool(value)
