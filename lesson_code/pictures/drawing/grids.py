"""Matrices and vectors as tinted grids of numbers, with the middle left out of large ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import style
from .canvas import Canvas
from .notation import number
from .outlines import box
from .style import MUTED
from .values import Floats, largest

CELL_HEIGHT = 26
CAPTION = 18

Indices = Sequence[int | None]


def shown_indices(size: int, most: int, keep: int | None = None) -> Indices:
    """At most `most` of the indices below `size`, with None where a run is left out."""
    if size <= most:
        return range(size)
    if keep is None or keep < most - 2 or keep == size - 1:
        return [*range(most - 2), None, size - 1]
    if keep == size - 2:
        return [*range(most - 3), None, keep, size - 1]
    return [*range(most - 4), None, keep, None, size - 1]


@dataclass(frozen=True)
class Grid:
    """Some rows and columns of a matrix, under a caption."""

    caption: str
    values: Floats
    rows: Indices
    columns: Indices = (0,)
    row_height: float = CELL_HEIGHT

    @property
    def height(self) -> float:
        return self.row_height * len(self.rows)

    def draw(self, canvas: Canvas, left: float, top: float, cell: float, lit: Indices = ()) -> None:
        """Draw the cells from this corner, with the caption above and a ring round `lit` rows."""
        table = self.values.reshape(len(self.values), -1)
        scale, width = largest(table), cell * len(self.columns)
        canvas.text(left + width / 2, top - 10, self.caption, room=width + 14, bold=True)
        for down, i in enumerate(self.rows):
            y = top + self.row_height * down
            for across, j in enumerate(self.columns):
                x, middle = left + cell * (across + 0.5), y + self.row_height / 2
                if i is None or j is None:
                    canvas.text(x, middle, "…" if i is not None else "⋮", MUTED)
                    continue
                value = float(table[i, j])
                tile = box(x - cell / 2 + 1, y + 1, cell - 2, self.row_height - 2, 4)
                canvas.shape(tile, style.glow(value, scale, 0.34))
                canvas.text(x, middle, number(value), room=cell - 3, bold=i in lit)
        places = [down for down, i in enumerate(self.rows) if i is not None and i in lit]
        if places:
            height = self.row_height * (places[-1] - places[0] + 1)
            canvas.shape(
                box(left, top + self.row_height * places[0], width, height, 5), style.CHOSEN
            )
