from collections.abc import Iterable

from livecells.controls.panel import declare
from livecells.controls.parts import finite, group
from livecells.kernel.markup import button, tag

Stroke = list[tuple[float, float]]

_KEYS = "Arrow keys move the pen. Space lowers and lifts it. Delete clears."


def pad(label: str, strokes: Iterable[Iterable[tuple[float, float]]] = ()) -> list[Stroke]:
    """A square to draw on. Returns strokes: lists of (x, y) from 0 to 1, with y downwards.

    >>> pad("digit", [[(0.5, 0.1), (0.5, 0.9)]])
    [[(0.5, 0.1), (0.5, 0.9)]]
    """
    default = _strokes(strokes)
    moved = declare("pad", label, default, _html(label, default))
    try:
        return _strokes(moved)
    except (TypeError, ValueError):  # saved by another kind of control
        return default


def _strokes(strokes: Iterable[Iterable[tuple[float, float]]]) -> list[Stroke]:
    return [[(finite(x), finite(y)) for x, y in stroke] for stroke in strokes]


def _html(label: str, strokes: list[Stroke]) -> str:
    path = "".join(f"M{' '.join(f'{x} {y}' for x, y in stroke)}h0" for stroke in strokes if stroke)
    sheet = tag("svg", tag("path", d=path), tag("circle"), viewBox="0 0 1 1", aria_hidden="true")
    name = f"{label}. {_KEYS}"
    surface = tag("div", sheet, class_="lc-pad", role="application", tabindex=0, aria_label=name)
    return group(label, surface, button("Clear", "clear"), tag("span", _KEYS, class_="lc-keys"))
