import math
from functools import lru_cache
from numbers import Integral

from livecells.controls.panel import declare
from livecells.controls.parts import caption, check_positive, number_field, number_or
from livecells.kernel.markup import start_tag, tag


def slider(
    label: str, low: float, high: float, value: float | None = None, step: float | None = None
) -> float:
    """A number from `low` to `high`, dragged or typed. It is an int if every number given is.

    >>> slider("weight", -2, 2, 0.5)
    0.5
    """
    value = start_of(label, low, high, value)
    whole = all(isinstance(n, Integral) for n in (low, high, value, 1 if step is None else step))
    if step is None:
        step = 1 if whole else 10.0 ** math.floor(math.log10((high - low or 1) / 50))
    check_positive(label, "step", step)
    kind = int if whole else float
    html = track(str(label), *map(kind, (low, high, value, step)))
    number = min(max(number_or(declare("slider", label, kind(value), html), value), low), high)
    return round(number) if whole else float(number)


def start_of(label: str, low: float, high: float, value: float | None) -> float:
    value = low if value is None else value
    if not (math.isfinite(low) and math.isfinite(high) and low <= value <= high):
        raise ValueError(f"{label!r} needs low ≤ value ≤ high, but has {low}, {value} and {high}")
    return value


@lru_cache(maxsize=256, typed=True)  # a demo declares the same controls for every move
def track(label: str, low: float, high: float, value: float, step: float) -> str:
    thumb = start_tag("input", type="range", min=low, max=high, step=step, value=value)
    field = number_field(f"Value of {label}", value, step, signed=low < 0)
    return tag("label", caption(label), thumb) + field
