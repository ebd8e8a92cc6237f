"""Where controls meet the run that they belong to."""

import math
from typing import Any

MAX_CONTROLS = 100


class Control:
    def __init__(self, kind: str, label: str, default: Any, settings: dict[str, Any]) -> None:
        self.kind = kind
        self.label = label
        self.default = default
        self.settings = settings


class Panel:
    """The values that the reader has set, and the controls that one run declares."""

    active: "Panel | None" = None

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.controls: dict[str, Control] = {}

    def __enter__(self) -> "Panel":
        self._outer, Panel.active = Panel.active, self
        return self

    def __exit__(self, *_: object) -> None:
        Panel.active = self._outer

    def check_presets(self) -> None:
        for control in self.controls.values():
            for values in (
                control.settings["settings"].values() if control.kind == "presets" else ()
            ):
                if unknown := values.keys() - self.controls.keys():
                    raise ValueError(
                        f"the presets {control.label!r} set {min(unknown)!r}, "
                        "but no control has that label"
                    )


def declare(kind: str, label: str, default: Any, **settings: Any) -> Any:
    """Add a control to the running cell. Returns what the reader set, unchecked, or None."""
    panel = Panel.active
    if panel is None:
        return None
    label = str(label).strip()
    if label in panel.controls:
        raise ValueError(f"two controls are labelled {label!r}; give each its own label")
    if len(panel.controls) == MAX_CONTROLS:
        raise ValueError(f"a cell can have at most {MAX_CONTROLS} controls")
    panel.controls[label] = Control(kind, label, default, settings)
    return panel.values.get(label)


def number_or(value: object, fallback: float) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        return value
    return fallback
