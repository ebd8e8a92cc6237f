"""Inputs that a cell puts on the page. Moving one reruns the cell with the new value.

Outside a page, each control returns its default, so the same code runs in a script or notebook.
"""

import math
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

from livecells.controls.panel import declare, number_or

__all__ = ["choice", "download", "matrix", "pad", "presets", "slider", "stepper", "toggle"]

MAX_MATRIX_ENTRIES = 400

Stroke = list[tuple[float, float]]


def slider(
    label: str, low: float, high: float, value: float | None = None, step: float | None = None
) -> float:
    """A number from `low` to `high`, dragged or typed. It is an int if every number given is.

    >>> slider("weight", -2, 2, 0.5)
    0.5
    """
    value = low if value is None else value
    _check_range(label, low, high, value)
    whole = all(isinstance(n, Integral) for n in (low, high, value, 1 if step is None else step))
    if step is None:
        step = 1 if whole else 10.0 ** math.floor(math.log10((high - low or 1) / 50))
    _check_positive(label, "step", step)
    kind = int if whole else float
    moved = declare("slider", label, kind(value), low=kind(low), high=kind(high), step=kind(step))
    number = min(max(number_or(moved, value), low), high)
    return round(number) if whole else float(number)


def stepper(
    label: str, low: int, high: int, value: int | None = None, *, seconds: float = 0.8
) -> int:
    """A whole number with back, play and forward buttons. Playing takes a step every `seconds`.

    >>> stepper("step", 0, 7)
    0
    """
    value = low if value is None else value
    _check_range(label, low, high, value)
    _check_positive(label, "seconds", seconds)
    moved = declare("stepper", label, int(value), low=int(low), high=int(high), seconds=seconds)
    return round(min(max(number_or(moved, value), low), high))


def choice(label: str, options: Iterable[Any], value: object = None) -> Any:
    """One of a list's items. Given a dict, it shows the keys and returns the chosen key's value.

    >>> choice("size", {"small": 2, "large": 16}, "large")
    16
    """
    pairs = list(options.items() if isinstance(options, Mapping) else ((o, o) for o in options))
    by_name = {_name(key): item for key, item in pairs}
    if not pairs or len(by_name) < len(pairs):
        raise ValueError(f"{label!r} needs at least one option, and a different name for each")
    default = next(iter(by_name)) if value is None else _name(value)
    if default not in by_name:
        raise ValueError(f"{default!r} is not an option of {label!r}: {', '.join(by_name)}")
    moved = declare("choice", label, default, options=list(by_name))
    return by_name[moved if isinstance(moved, str) and moved in by_name else default]


def toggle(label: str, value: bool = False) -> bool:
    """A switch that is on or off.

    >>> toggle("show the slope")
    False
    """
    moved = declare("toggle", label, bool(value))
    return moved if isinstance(moved, bool) else bool(value)


def matrix(label: str, value: Iterable[Any], step: float = 0.1) -> list[Any]:
    """A table of numbers to edit: a list of rows, or one flat list. Arrow keys move by `step`.

    >>> matrix("W", [[1, 0], [0, 2]])
    [[1.0, 0.0], [0.0, 2.0]]
    """
    items = list(value)
    flat = not any(isinstance(item, Iterable) for item in items)
    rows = [[_finite(n) for n in row] for row in ([items] if flat else items)]
    width = len(rows[0])
    if any(len(row) != width for row in rows) or not 0 < width * len(rows) <= MAX_MATRIX_ENTRIES:
        raise ValueError(
            f"{label!r} needs rows of equal length, and 1 to {MAX_MATRIX_ENTRIES} numbers in all"
        )
    _check_positive(label, "step", step)
    default = [n for row in rows for n in row]
    moved = declare("matrix", label, default, width=width, step=step)
    if not isinstance(moved, list) or len(moved) != len(default):
        moved = default
    numbers = [float(number_or(new, old)) for new, old in zip(moved, default, strict=True)]
    return numbers if flat else [numbers[i : i + width] for i in range(0, len(numbers), width)]


def presets(label: str, settings: Mapping[str, Mapping[str, Any]]) -> None:
    """Buttons that each set several other controls, named by their labels.

    >>> presets("corner", {"origin": {"x": 0, "y": 0}, "far": {"x": 1, "y": 1}})
    """
    # A choice knows an option by its name, and which controls are choices is not known yet.
    plain = {
        str(name): {
            str(control).strip(): (_plain(value), isinstance(value, Hashable) and _name(value))
            for control, value in values.items()
        }
        for name, values in settings.items()
    }
    declare("presets", label, None, settings=plain)


def pad(label: str, strokes: Iterable[Iterable[tuple[float, float]]] = ()) -> list[Stroke]:
    """A square to draw on. Returns strokes: lists of (x, y) from 0 to 1, with y downwards.

    >>> pad("digit", [[(0.5, 0.1), (0.5, 0.9)]])
    [[(0.5, 0.1), (0.5, 0.9)]]
    """
    default = _strokes(strokes)
    moved = declare("pad", label, default)
    try:
        return _strokes(moved)
    except (TypeError, ValueError):  # nothing drawn yet, or saved by another kind of control
        return default


def download(label: str, filename: str, text: str) -> None:
    """A button that saves `text` as a file.

    >>> download("Save the result", "result.txt", "42")
    """
    declare("download", label, None, filename=str(filename), text=str(text))


def _check_range(label: str, low: float, high: float, value: float) -> None:
    if not (math.isfinite(low) and math.isfinite(high) and low <= value <= high):
        raise ValueError(f"{label!r} needs low ≤ value ≤ high, but has {low}, {value} and {high}")


def _check_positive(label: str, name: str, number: float) -> None:
    if not 0 < number < math.inf:
        raise ValueError(f"the {name} of {label!r} must be above 0, not {number}")


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError(f"a control can hold only finite numbers, not {number}")
    return float(number)


def _name(option: object) -> str:
    return str(getattr(option, "__name__", option))


def _strokes(strokes: Iterable[Iterable[tuple[float, float]]]) -> list[Stroke]:
    return [[(_finite(x), _finite(y)) for x, y in stroke] for stroke in strokes]


def _plain(value: Any) -> Any:
    """A preset's value as JSON can hold it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return _name(value)  # of use only to a choice
    return value if isinstance(value, int | float) else _name(value)
