from collections.abc import Iterable
from typing import Any

from livecells.controls.panel import declare
from livecells.controls.parts import check_positive, finite, group, number_field, number_or
from livecells.kernel.markup import tag

MAX_MATRIX_ENTRIES = 400


def matrix(label: str, value: Iterable[Any], step: float = 0.1) -> list[Any]:
    """A table of numbers to edit: a list of rows, or one flat list. Arrow keys move by `step`.

    >>> matrix("W", [[1, 0], [0, 2]])
    [[1.0, 0.0], [0.0, 2.0]]
    """
    items = list(value)
    flat = not any(isinstance(item, Iterable) for item in items)
    rows = [[finite(n) for n in row] for row in ([items] if flat else items)]
    width = len(rows[0])
    if any(len(row) != width for row in rows) or not 0 < width * len(rows) <= MAX_MATRIX_ENTRIES:
        raise ValueError(
            f"{label!r} needs rows of equal length, and 1 to {MAX_MATRIX_ENTRIES} numbers in all"
        )
    check_positive(label, "step", step)
    default = [n for row in rows for n in row]
    fields = (
        number_field(f"{label}, row {i // width + 1}, column {i % width + 1}", number, step)
        for i, number in enumerate(default)
    )
    grid = tag("div", *fields, class_="lc-grid", style=f"--columns:{width}")
    moved = declare("matrix", label, default, group(label, grid))
    if not isinstance(moved, list) or len(moved) != len(default):
        moved = default
    numbers = [float(number_or(new, old)) for new, old in zip(moved, default, strict=True)]
    return numbers if flat else [numbers[i : i + width] for i in range(0, len(numbers), width)]
