"""An expression on small arrays, in which the numbers that combine light up together."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .drawing.canvas import Canvas, text_width
from .drawing.cues import button, hint
from .drawing.notation import equals, number, rounded
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture
from .drawing.style import BODY, BORDER, CARD, CHOSEN, INK, MUTED, SERIES_RGB, TITLE, fill, pen
from .drawing.terms import as_term, as_terms
from .drawing.values import Handles, as_handles

_MOST = 6  # rows or columns
_ROW, _GAP = 32, 22
_TINTS = [fill(f"rgb{SERIES_RGB[i]}", 0.4) for i in (0, 1, 2)]
_RESULT = fill(f"rgb{SERIES_RGB[3]}", 0.3)
_COPY = pen(INK, 1, 0.4, "2 3")


class _Table(NamedTuple):
    name: str
    values: np.ndarray
    drawn_shape: tuple[int, ...]
    lit: Collection[tuple[int, ...]]
    tint: str


def draw_arrays(
    expression: str,
    arrays: Mapping[str, ArrayLike],
    entry: int = 0,
    *,
    stretch: bool = False,
    handles: Handles | None = None,
    title: str | None = None,
) -> Picture:
    """The arrays, the result of an expression on them, and the arithmetic of one of its entries.

    The expression is Python, with `+ - * / @`, `.T`, `.sum`, `.mean` and indexing. `entry` counts
    row by row, and `handles={"entry": label}` lets a press choose it. With `stretch`, the copies
    that broadcasting makes are drawn too.

    >>> draw_arrays("W @ x", {"W": [[1, 2], [3, 4]], "x": [5, -1]}, entry=1).text
    'W @ x has shape (2,). Entry [1] is 3×5 + 4×(−1) = 11.'
    """
    control = as_handles(handles, "entry").get("entry")
    given = {name: _small(np.array(array, dtype=float), name) for name, array in arrays.items()}
    terms = _worked(expression, given)
    result = np.reshape([term.value for term in terms.flat], terms.shape)
    place = tuple(
        map(int, np.unravel_index(entry if 0 <= entry < result.size else 0, result.shape))
    )
    term, value = terms[place], float(result[place])
    sum_shown = number(value)
    if term.text != sum_shown:
        sum_shown = f"{term.text} {equals(rounded(value), value)} {sum_shown}"
    elif term.sources:  # a number that has only been moved
        [(source, at)] = term.sources
        sum_shown = f"{source}{list(at) or ''} = {sum_shown}"
    shapes = [array.shape for array in given.values()]
    stretched = np.broadcast_shapes(*shapes) if stretch else None
    tables = [
        _Table(
            name,
            array,
            stretched or array.shape,
            {at for of, at in term.sources if of == name},
            _TINTS[i % 3],
        )
        for i, (name, array) in enumerate(given.items())
    ]
    tables.append(_Table(expression, result, result.shape, {place}, _RESULT))

    def draw(canvas: Canvas) -> float:
        column = 64 if canvas.is_wide else 42
        top = 0.0
        for row in _wrapped(tables, column, canvas.room):
            widths = [_width(table, column) for table in row]
            gap = min((canvas.room - sum(widths)) / max(len(row) - 1, 1), 2.5 * _GAP)
            left, height = canvas.middle - (sum(widths) + gap * (len(row) - 1)) / 2, 0.0
            for table, width in zip(row, widths, strict=True):
                presses = control if table is tables[-1] else None
                height = max(
                    height, _draw_table(canvas, table, left + width / 2, top, column, presses)
                )
                left += width + gap
            top += height + 12
        canvas.shape(box(canvas.left, top, canvas.room, 36, 8), CARD)
        canvas.text(canvas.middle, top + 18, sum_shown, size=TITLE, bold=True)
        if control and result.size > 1:
            hint(canvas, canvas.middle, top + 50, "Press a number in the result")
        return top + 60

    which = f"Entry {list(place)}" if place else "It"
    return Drawing(draw, f"{expression} has shape {result.shape}. {which} is {sum_shown}.", title)


def _small(array: np.ndarray, name: str) -> np.ndarray:
    if array.ndim > 2 or not array.size or max(array.shape, default=1) > _MOST:
        raise ValueError(
            f"{name} has shape {array.shape}. This picture takes 1 to {_MOST} rows and columns."
        )
    return array


@np.errstate(all="ignore")
def _worked(expression: str, arrays: Mapping[str, np.ndarray]) -> np.ndarray:
    """Plain numbers go first, so that a mistake gets NumPy's usual message."""
    _small(np.asarray(eval(expression, {"np": np, **arrays})), expression)
    names: dict[str, Any] = {name: as_terms(name, array) for name, array in arrays.items()}
    try:
        return np.asarray(np.frompyfunc(as_term, 1, 1)(eval(expression, {"np": np, **names})))
    except (TypeError, AttributeError):
        raise ValueError("This picture can write out only + − * / @, sums and means.") from None


def _width(table: _Table, column: float) -> float:
    columns = table.drawn_shape[-1] if table.drawn_shape else 1
    return max(columns * column, text_width(table.name, BODY) * 1.05, 80)


def _wrapped(tables: list[_Table], column: float, room: float) -> list[list[_Table]]:
    rows: list[list[_Table]] = [[]]
    for table in tables:
        if (
            rows[-1]
            and sum(_width(t, column) + _GAP for t in rows[-1]) + _width(table, column) > room
        ):
            rows.append([])
        rows[-1].append(table)
    return rows


def _draw_table(
    canvas: Canvas, table: _Table, middle: float, top: float, column: float, control: str | None
) -> float:
    canvas.text(middle, top + 8, table.name, size=BODY, bold=True)
    canvas.text(middle, top + 25, f"shape {table.values.shape}", MUTED)
    numbering = np.arange(table.values.size).reshape(table.values.shape)
    grid = np.atleast_2d(np.broadcast_to(numbering, table.drawn_shape))
    places, seen = list(np.ndindex(table.values.shape)), set()
    for (row, col), entry in np.ndenumerate(grid):
        x, y = middle + (col - grid.shape[1] / 2) * column, top + 37 + row * _ROW
        outline, lit = box(x + 2, y + 1.5, column - 4, _ROW - 3, 5), places[entry] in table.lit
        shown, is_copy = number(float(table.values[places[entry]])), entry in seen
        seen.add(entry)
        if lit or not is_copy:
            canvas.shape(outline, table.tint if lit else CARD)
        canvas.text(
            x + column / 2,
            y + _ROW / 2,
            shown,
            MUTED if is_copy and not lit else INK,
            room=column - 6,
            size=BODY,
            bold=lit,
        )
        if control:
            label = f"Entry {list(places[entry])}, {shown}"
            button(canvas, outline, f"entry-{entry}", label, {control: int(entry)}, lit)
        else:
            canvas.shape(
                outline, _COPY if is_copy else CHOSEN if lit and table.tint == _RESULT else BORDER
            )
    return 37 + len(grid) * _ROW
