import math
from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from livecells.controls.panel import Panel, declare, offer
from livecells.controls.parts import group, name_of
from livecells.kernel.markup import as_json, button


def presets(label: str, settings: Mapping[str, Mapping[str, Any]]) -> None:
    """Buttons that each set several other controls, named by their labels.

    >>> from livecells.controls import slider
    >>> presets("corner", {"origin": {"x": 0, "y": 0}, "far": {"x": 1, "y": 1}})
    >>> slider("x", 0, 1), slider("y", 0, 1)
    (0, 0)
    """
    buttons = []
    for name, values in settings.items():
        # A choice knows an option by its name, and which controls are choices is not known yet.
        forms = {
            str(control).strip(): (_plain(value), isinstance(value, Hashable) and name_of(value))
            for control, value in values.items()
        }
        buttons.append(button(str(name), "preset", class_="lc-chip", data_values=as_json(forms)))
        offer(partial(_tap, forms))
        if Panel.active:
            Panel.active.wanted |= dict.fromkeys(forms, f"the presets {label!r}")
    declare("presets", label, None, group(label, *buttons))


def _tap(forms: Mapping[str, tuple[Any, Any]], panel: Panel) -> list[dict[str, Any]]:
    return [{label: both[panel.kinds[label] == "choice"] for label, both in forms.items()}]


def _plain(value: Any) -> Any:
    """A preset's value as JSON can hold it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return name_of(value)  # of use only to a choice
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return value if isinstance(value, int | float | None) else name_of(value)
